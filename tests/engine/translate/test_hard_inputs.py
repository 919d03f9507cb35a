"""Kinds of input that have broken translation systems, end to end."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from redraft.engine import Engine, Model, Store
from redraft.text.errors import InputError
from redraft.text.tokens.tokenizer import Kind, tokenize
from tests.text.rendering.test_render import MARKUP, SPANS
from tests.toy import NOUNS, VERBS


@pytest.fixture(params=["empty", "trained"])
def engine(request, model):
    return Engine(model if request.param == "trained" else Model.empty("en", "de"))


def translate(engine, text):
    return engine.translate(text).text


def protected(text):
    """A span that touched a word, or took in a stop, would be read as another span."""
    return sorted(token.surface for token in tokenize(text, "en") if token.kind > Kind.NUMBER)


@pytest.mark.parametrize(
    "syntax",
    ["[Enter]", "[X,1]", "[X]", "|||", "<s>", "</s>", "<unk>", "⟦number⟧", "￭", "\\data\\"],
)
def test_grammar_and_lm_syntax_is_text(engine, syntax, tmp_path):
    assert translate(engine, f"Press {syntax} to go on.").count(syntax) == 1
    learner = Engine(engine.model, Store(tmp_path / "store.db"))
    learner.learn(f"Press {syntax} twice.", f"Drücke {syntax} zweimal.")
    reloaded = Engine(engine.model, Store(tmp_path / "store.db"))
    for each in (learner, reloaded):
        assert translate(each, f"Press {syntax} twice!") == f"Drücke {syntax} zweimal!"


@pytest.mark.parametrize(
    "text", ["", " ", "\n\t", "-", "[]", "(((", "...", "%s", "<b></b>", "😆", "\u200b", " * \r\n"]
)
def test_text_without_words_is_unchanged(engine, text):
    assert translate(engine, text) == text


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        (
            'Welcome %1$s, you have <span style="color:%2$s;">%3$d</span> alerts.',
            [" %1$s,", ' <span style="color:%2$s;">%3$d</span> '],
        ),
        ("{{user.name}} lives in {city} since {0}.", ["{{user.name}} ", " {city} ", " {0}"]),
        ("Delete [X7X] files?", [" [X7X] "]),
        ("Total 472,91 €", [" 472,91 €"]),
        ("VAT BE0455550202", [" BE0455550202"]),
        ("Call 0049 030 1234 or open page 007.", ["0049 030 1234", " 007"]),
        (
            "Ask @j_doe or see https://example.org/Help/NjY1?a=1&b=2.",
            [" @j_doe ", " https://example.org/Help/NjY1?a=1&b=2"],
        ),
        ("SAVE THE FILE %s TO ~/new/file.txt", [" %s ", " ~/new/file.txt"]),
        ('Open <a\n  title="the new file">it</a>.', ['<a\n  title="the new file">', "</a>"]),
    ],
)
def test_protected_spans_come_out_once_with_their_spaces(engine, text, spans):
    output = translate(engine, text)
    assert [output.count(span) for span in spans] == [1] * len(spans), output
    assert protected(output) == protected(text)


@settings(max_examples=40)
@given(st.lists(MARKUP | st.sampled_from([*NOUNS, *VERBS, "the", "you can"]), max_size=8))
def test_any_markup_survives_the_decoder(model, pieces):
    text = " ".join(pieces)
    output = translate(Engine(model), text)
    assert [output.count(span) for span in SPANS] == [text.count(span) for span in SPANS]
    tags = [sorted(e.tag for e in etree.fromstring(f"<r>{x}</r>").iter()) for x in (text, output)]
    assert tags[0] == tags[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Red <b><i>green</i></b> <u>blue</u>", r"Rote? <b><i>grüne?</i></b> <u>blaue?</u>"),
        (
            'You can <g id="1">save</g> the <b>new file</b>.',
            r'Sie können die <b>neue Datei</b> <g id="1">speichern</g>\.',
        ),
        ("<p>The door is old. Save the file.</p>", r"<p>Die Tür ist alt\. .*Datei.*\.</p>"),
        (
            "{n, plural, one {The file is new.} other {The list has # lines.}}",
            r"\{n, plural, one \{[\w ]*Datei ist neu\.\} other \{[\w ]*Liste hat # Zeilen\.\}\}",
        ),
        (
            "{n, select,\n  file {The file is new.}\n  other {The list is old.}\n}",
            r"\{n, select,\n  file \{[\w ]*ist neu\.\}\n  other \{[\w ]*ist alt\.\}\n\}",
        ),
    ],
)
def test_markup_stays_around_the_matching_words(model, text, expected):
    assert re.fullmatch(expected, translate(Engine(model), text))


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("It holds six items.", "Es fasst 6 Elemente."),
        ("It holds 6 items.", "Es fasst sechs Elemente."),
        ("Name: ", "Nom\u00a0: "),
        ("Due 12/25/2024", "fällig  am 25.12.2024 😆"),
    ],
)
def test_a_confirmed_target_is_recalled_exactly(engine, source, target):
    engine.learn(source, target)
    assert translate(engine, source) == target
    assert [postedit.target for postedit, _ in engine.store.iter_postedits()] == [target]


@pytest.mark.parametrize(
    ("source", "target", "text", "expected"),
    [
        ("Page 3 of 12", "Seite 3 von 12", "Page 7 of 40", "Seite 7 von 40"),
        ("Page 3 of 3", "Seite 3 von 3", "Page 1 of 2", "Seite 1 von 2"),
        ("Step 3 of 12", "Von 12 Schritt 3", "Step 7 of 40", "Von 40 Schritt 7"),
        ("Pay 1,200.50 €", "Zahle 1.200,50 €", "Pay 3,000.75 €", "Zahle 3.000,75 €"),
        ("Hello {name}!", "Hallo {name}!", "Hello %s!", "Hallo %s!"),
        ("Visit www.a.org", "Besuche www.a.org", "Visit www.b.org", "Besuche www.b.org"),
        ("Click <b>here</b>", "<b>Hier</b> klicken", "Click <i>here</i>", "<i>Hier</i> klicken"),
        ("Name: %s", "Nom\u00a0: %s", "Name: {0} ", "Nom\u00a0: {0} "),
        ("Shut the gate", "Mach das Tor zu", "SHUT THE GATE", "MACH DAS TOR ZU"),
    ],
)
def test_what_is_learned_serves_the_whole_class(engine, source, target, text, expected):
    engine.learn(source, target)
    assert translate(engine, text) == expected


@pytest.mark.parametrize(
    ("source", "target", "text", "kept"),
    [
        ("It holds 6 items.", "Es fasst sechs Elemente.", "It holds 7 items.", "7"),
        ("It holds 6 items.", "Es fasst 8 Elemente.", "It holds 7 items.", "7"),
        ("Hello %s, welcome", "Hallo, willkommen", "Hello {0}, welcome", "{0}"),
        ("Beacon", "Beacon", "The new Beacon is small.", "Beacon"),
        ("iBeacon", "iBeacon", "iBeacon is small.", "iBeacon"),
    ],
)
def test_learning_does_not_cost_a_span_or_a_name(engine, source, target, text, kept):
    engine.learn(source, target)
    assert translate(engine, text).count(kept) == 1


@pytest.mark.parametrize("between", [" ", " 😆 ", "\n", "\r\n\r\n", "\n  "])
def test_every_sentence_is_translated_and_what_parts_them_is_kept(model, between):
    output = translate(Engine(model), f"The file is new.{between}The door is old.")
    assert output == f"Die Datei ist neu.{between}Die Tür ist alt."


def test_a_line_break_survives_learning(engine):
    engine.learn("Good morning", "Guten Morgen")
    engine.learn("See you soon", "Bis bald")
    assert translate(engine, "Good morning\nSee you soon") == "Guten Morgen\nBis bald"


@pytest.mark.parametrize("text", ["Close the door", "You can save the new file."])
def test_capitals_change_no_word(engine, text):
    assert translate(engine, text.upper()) == translate(engine, text).upper()


@pytest.mark.parametrize(
    ("frame", "words"),
    [("{}", 300), ("{}", 1200), ("<b>{}</b>", 300), ("{{n, select, a {{{}}} other {{x}}}}", 300)],
)
def test_a_long_sentence_is_translated_to_its_end(model, frame, words):
    output = translate(Engine(model), frame.format("the door and " * (words // 3) + "ZX-81"))
    head, tail = frame.format("\0").split("\0")
    assert output.count("Tür") == words // 3
    assert output.startswith(head)
    assert output.endswith("ZX-81" + tail)


def test_the_latest_correction_of_a_term_wins(engine):
    for noun, (nomen, article) in list(NOUNS.items())[:10]:
        engine.learn(f"The widget and the {noun}.", f"Das Steuerelement und {article} {nomen}.")
    engine.learn("The widget is new.", "Das Bedienfeld ist neu.")
    assert "Bedienfeld" in translate(engine, "The widget is here.")


@pytest.mark.parametrize("pair", [("", "Tür"), ("door", ""), (" \n", "Tür"), ("door", "\u00a0")])
def test_an_empty_side_is_refused(engine, pair):
    with pytest.raises(InputError):
        engine.learn(*pair)
    assert not list(engine.store.iter_postedits())
