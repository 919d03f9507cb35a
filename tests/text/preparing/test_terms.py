import pytest

from redraft.text.preparing.source import Source
from redraft.text.preparing.terms import TermForms
from redraft.text.rendering.render import render


def apply(term, target, lang, text):
    """Pass the text through, except for the term."""
    forms, sentence = TermForms(term, target, "en", lang), Source(text, "en")
    start = sentence.forms.index(forms.source[0])
    end = start + len(forms.source)
    assert tuple(sentence.forms[start:end]) == forms.source
    rule = forms.at(sentence, start, start + len(forms.source))
    if rule is None:
        return None
    shift = start + len(rule.target) - end
    links = [
        (i, i + shift * (i >= end)) for i in range(len(sentence.forms)) if not start <= i < end
    ]
    links += [(i + start, j + start) for i, j in rule.links]
    output = [*sentence.copies[:start], *rule.target, *sentence.copies[end:]]
    return render(sentence, output, links, lang, {}).text


@pytest.mark.parametrize(
    ("term", "target", "lang", "text", "expected"),
    [
        ("hard disk", "disco duro", "es", "a hard disk", "a disco duro"),
        ("hard disk", "disco duro", "es", "Hard disk full", "Disco duro full"),
        ("hard disk", "disco duro", "es", "HARD DISK FULL", "DISCO DURO FULL"),
        ("Printer", "Impresora", "es", "a printer", "a impresora"),
        ("Printer", "Drucker", "de", "a printer", "a Drucker"),
        ("Germany", "Alemania", "es", "in Germany", "in Alemania"),
        ("e-mail", "E-Mail", "de", "an e-mail.", "an E-Mail."),
        ("Red Hat", "Red Hat", "de", "use Red Hat now", "use Red Hat now"),
        ("Server", "Server", "de", "a server", "a Server"),
        ("Beacon", "Beacon", "es", "a beacon", "a beacon"),
        ("et al.", "u. a.", "de", "Roy et al. said", "Roy u. a. said"),
        ("roughly", "ca.", "de", "took roughly ten", "took ca. ten"),
        ("apt", "apt", "de", "apt works", "apt works"),
        ("Plan 9", "Vorhaben 9", "de", "see Plan 9", "see Vorhaben 9"),
        ("Plan 9", "Vorhaben 9", "de", "see Plan 10", None),
        ("CO2", "Kohlendioxid", "de", "less CO2", "less Kohlendioxid"),
        ("CO2", "Kohlendioxid", "de", "less H2O", None),
        ("carbon dioxide", "CO2", "de", "less carbon dioxide", "less CO2"),
    ],
)
def test_a_term_in_a_sentence(term, target, lang, text, expected):
    assert apply(term, target, lang, text) == expected
