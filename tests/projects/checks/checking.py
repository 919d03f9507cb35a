from functools import partial

from redraft.memory.glossary import Glossary
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.finding import Translated
from redraft.projects.checks.terms import demands


def checker(languages="en de", terms=(), skip=("spelling",)):
    glossary = Glossary()
    for term in terms:
        glossary.add(term)
    return Checker(tuple(languages.split()), partial(demands, glossary), skip)


def found(checks, source, target, note="", **options):
    """The findings of the checks that are named, with spaces between."""
    findings = checker(**options).check_one([Translated(source, target, note)], 0)
    return [finding for finding in findings if finding.check in checks.split()]


def messages(*arguments, **options):
    return [finding.message for finding in found(*arguments, **options)]
