import json

from redraft.formats.documents.segment import Edit
from tests.formats.documents.translating import opened, translated

QT = """<!DOCTYPE TS>
<TS version="2.1">
<context>
    <name>Window</name>
    <message>
        <source>Open</source>
        <extracomment>A verb</extracomment>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
    </message>
    <message><source>Old</source><translation type="vanished">Stary</translation></message>
</context>
</TS>
"""


def test_qt_gets_translations_with_their_states_and_plural_forms():
    document = opened("a.ts", QT, "pl")
    assert [segment.source for segment in document.segments] == ["Open", *["%n file(s)"] * 3]
    assert document.segments[0].note == "Window\nA verb"
    assert document.write({}) == QT.encode()
    written = document.write({0: Edit("<Otwórz>", True), 1: Edit("plik"), 3: Edit("plików")})
    assert b'<TS version="2.1" language="pl">' in written
    assert [(s.target, s.confirmed) for s in opened("a.ts", written, "pl").segments] == [
        ("<Otwórz>", True),
        ("plik", False),
        ("", False),
        ("plików", False),
    ]
    assert not any(segment.target for segment in opened("a.ts", written, "de").segments)


def unit(value, state="translated"):
    return {"stringUnit": {"state": state, "value": value}}


def catalog(**strings):
    content = {"sourceLanguage": "en", "strings": strings, "version": "1.0"}
    return json.dumps(content, indent=2, separators=(",", " : "), sort_keys=True)


def test_a_string_catalog_gains_the_target_language():
    def plural(**forms):
        return {"variations": {"plural": forms}}

    english = plural(one=unit("a file"), other=unit("files"))
    files = unit("FILES", "needs_review")
    polish = plural(one=unit("A FILE", "needs_review"), few=files, many=files, other=files)
    kept = {"shouldTranslate": False}
    before = catalog(Open={"comment": "A verb"}, Brand=kept, n={"localizations": {"en": english}})
    assert translated("a.xcstrings", before, target="pl") == catalog(
        Open={"comment": "A verb", "localizations": {"pl": unit("OPEN", "needs_review")}},
        Brand=kept,
        n={"localizations": {"en": english, "pl": polish}},
    )
