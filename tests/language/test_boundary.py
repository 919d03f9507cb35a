"""No folder but `language/` names a language, by its code or by its name.

The source is read for three things: a name such as `German` in an identifier or a string, a tag
such as `pt-BR` as a string, and a bare code where a language is meant. Many codes are also words
(`id`, `to`, `tr`), so a bare one counts only if it is compared with or passed as a language, or
stands in a table of codes. Prose may give examples, so comments and sentences are not read.

What a platform assumes of languages, such as Qt's plural rules or Weblate's codes, is in
`language/` too. A data file outside it may name languages only as properties of something else.
"""

import ast
import json
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from babel import Locale

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = set(PROJECT["tool"]["scikit-build"]["wheel"]["packages"].values()) - {"language"}

CATALOGUES = {"neural/serving/catalogue.toml"}  # It lists models, each with its language pairs.

_NAMES = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
CODES = {*_NAMES, "fil", "yue", "cmn"} - {"id"}  # As a string, that one is always a field.
NAMES = {name.lower() for name in _NAMES.values()} - {"latin"}  # That is a script too.
_TAG = re.compile(r"([a-z]{2,3})[-_](?:[A-Z]{2}|[A-Z][a-z]{3})")
_MEANS_A_LANGUAGE = re.compile(r"(?i)lang|locale|primary|subtags|matches")


@cache
def words_in(identifier):
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", identifier)}


def strings_in(node):
    """Those that it is, or that it lists."""
    items = node.keys if isinstance(node, ast.Dict) else getattr(node, "elts", [node])
    texts = [it.value for it in items if isinstance(it, ast.Constant)]
    return [text for text in texts if isinstance(text, str)]


def is_table(words):
    """A few tag names of HTML are codes too, but not most of a list of them."""
    codes = CODES.intersection(words) - {"to", "no", "as", "is", "or"}
    return len(codes) > 1 and len(codes) > 0.7 * len(set(words))


def named_by(node):
    """The languages that one node of the syntax tree names."""
    for field in ("id", "name", "attr", "arg", "module"):
        if isinstance(identifier := getattr(node, field, None), str):
            yield from words_in(identifier) & NAMES
    if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
        tag = _TAG.fullmatch(text)
        if text.lower() in NAMES or (tag and tag[1] in CODES) or is_table(text.split()):
            yield text
    elif isinstance(node, ast.Dict | ast.Set | ast.List | ast.Tuple) and is_table(strings_in(node)):
        yield " ".join(strings_in(node))
    for context, values in uses_in(node):
        codes = CODES.intersection(it for value in values for it in strings_in(value))
        if codes and _MEANS_A_LANGUAGE.search(
            context if isinstance(context, str) else ast.unparse(context)
        ):
            yield from codes


def uses_in(node):
    """What some values are compared with, passed to or assigned to, and those values."""
    match node:
        case ast.Compare():
            yield node, [node.left, *node.comparators]
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            yield name, node.args
        case ast.keyword(arg=str(name)):
            yield name, [node.value]
        case ast.Assign() | ast.AnnAssign() if node.value:
            yield getattr(node, "target", None) or node.targets[0], [node.value]
        case ast.IfExp() | ast.BoolOp():
            yield node, getattr(node, "values", None) or [node.body, node.orelse]
        case ast.arguments():
            positional = zip(reversed(node.args), reversed(node.defaults), strict=False)
            yield from ((arg.arg, [default]) for arg, default in positional)
        case ast.Match():
            patterns = (it for case in node.cases for it in ast.walk(case.pattern))
            yield node.subject, [it for it in patterns if isinstance(it, ast.Constant)]


def languages_in(code):
    return sorted({name for node in ast.walk(ast.parse(code)) for name in named_by(node)})


def files(pattern):
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob(pattern))
    return {path.relative_to(ROOT).as_posix(): path for path in paths}


def test_no_source_names_a_language():
    found = {
        name: [*words_in(name) & NAMES, *languages_in(path.read_text("utf-8"))]
        for name, path in files("*.py").items()
    }
    assert {name: languages for name, languages in found.items() if languages} == {}


def test_no_data_file_is_keyed_by_language():
    def is_keyed(data):
        if isinstance(data, dict) and is_table([key.partition("-")[0] for key in data]):
            return True
        children = data.values() if isinstance(data, dict) else data
        return isinstance(data, dict | list) and any(map(is_keyed, children))

    readers = {"*.toml": tomllib.loads, "*.json": json.loads}
    keyed = {
        name
        for pattern, read in readers.items()
        for name, path in files(pattern).items()
        if path.stem in CODES or is_keyed(read(path.read_text("utf-8")))
    }
    assert keyed == CATALOGUES


def test_no_script_names_a_language():
    code = rf"""["'](?:{"|".join(CODES)})(?:-\w+)?["']"""
    use = re.compile(rf"(?i)(?:Intl\.\w+\(|locale\w*\(|lang\w* ?(?:[!=]=+|[:=]|\?\?) ?){code}")
    assert [
        name for name, path in files("*.js").items() if use.search(path.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize(
    ("code", "is_named"),
    [
        ('if primary(tag) == "de": pass', True),
        ('if lang in ("fi",): pass', True),
        ('RULES = {"de": 1, "fr": 2}', True),
        ('CASED = "tr az".split()', True),
        ('ALIASES = ["pt-BR"]', True),
        ("class GermanNouns: pass", True),
        ('def run(target_lang="it"): pass', True),
        ('language("ja").spaces', True),
        ('CELLS = ("td", "th", "tr")', False),
        ('"""German joins its nouns."""', False),
    ],
)
def test_what_counts_as_naming_a_language(code, is_named):
    assert bool(languages_in(code)) == is_named
