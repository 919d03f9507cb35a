"""Messages and markup as programs hold them, with the grammar alone and with drafts."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from redraft.engine import Engine, Model
from redraft.neural.serving.masking import Masked
from tests.engine.drafters import Scripted
from tests.engine.editing import translate
from tests.text.markup import MESSAGES, PLACEHOLDERS, decorate
from tests.toy import toy_pairs

LESSONS = {
    "The file is not new.": "Die Datei ist nicht neu.",
    "The user doesn't exist.": "Der Benutzer existiert nicht.",
    "The user %s doesn't exist.": "Der Benutzer %s existiert nicht.",
    "Settings": "Einstellungen",
    "Copy": "Kopieren",
    "Delete": "Löschen",
    "All files": "Alle Dateien",
    "no files": "keine Dateien",
    "one file": "eine Datei",
    "%d files": "%d Dateien",
    "Delete %d file": "%d Datei löschen",
    "Delete %d files": "%d Dateien löschen",
    "Delete %s?": "%s löschen?",
}

# A source, its translation, and a draft that has damaged it as other systems do.
ROWS = [
    ("The file %email% is new.", "Die Datei %email% ist neu.", "Die Datei % E-Mail % ist neu."),
    ("The file %1$s is new.", "Die Datei %1$s ist neu.", "Die Datei % 1 $ s ist neu."),
    ("The file {{a b}} is new.", "Die Datei {{a b}} ist neu.", "Die Datei { { Ein B } } ist neu."),
    ("The file %#@items@ is new.", "Die Datei %#@items@ ist neu.", "Die Datei %#@Zahl @ ist neu."),
    (
        'The file $t(a, {"count": 2}) is new.',
        'Die Datei $t(a, {"count": 2}) ist neu.',
        'Die Datei $T (a, {"Anzahl": 2}) ist neu.',
    ),
    ("The file :ref:`a` is new.", "Die Datei :ref:`a` ist neu.", "Die Datei: ref: `a` ist neu."),
    ("The file 3.2.x is new.", "Die Datei 3.2.x ist neu.", "Die Datei 3,2. x ist neu."),
    ("The book has .5 lines.", "Das Buch hat .5 Zeilen.", "Das Buch hat. 5 Zeilen."),
    (
        "{0,choice,0#no files|1#one file|1<{0} files}",
        "{0,choice,0#keine Dateien|1#eine Datei|1<{0} Dateien}",
        "{0, Auswahl, 0 #keine Dateien | 1 #eine Datei | 1<{0} Dateien}",
    ),
    (
        "{ $n ->\n [one] one file\n *[other] { $n } files\n}",
        "{ $n ->\n [one] eine Datei\n *[other] { $n } Dateien\n}",
        "{$n ->\n [eine] eine Datei\n *[ andere] { $n } Dateien\n}",
    ),
    (
        "{n, plural, one {Delete # file} other {Delete # files}}",
        "{n, plural, one {# Datei löschen} other {# Dateien löschen}}",
        "{n, Plural, eins {# Datei} andere {# Dateien}}",
    ),
    (
        "Delete {n, plural, one {one file} other {# files}}?",
        "{n, plural, one {eine Datei} other {# Dateien}} löschen?",
        "Dateien löschen?",
    ),
    (
        "Delete %d file|Delete %d files",
        "%d Datei löschen|%d Dateien löschen",
        "%d Datei | %d Dateien löschen",
    ),
    (
        "{0} no files|[1,19] %d files|]19,Inf[ All files",
        "{0} keine Dateien|[1,19] %d Dateien|]19,Inf[ Alle Dateien",
        "{0} keine Dateien [1.19] %d Dateien",
    ),
    ("one file |||| {0} files", "eine Datei |||| {0} Dateien", "eine Datei | {0} Dateien"),
    ("The [b]file[/b] is new.", "Die [b]Datei[/b] ist neu.", "Die [ b ] Datei [ / b ] ist neu."),
    ("The file *.txt is new.", "Die Datei *.txt ist neu.", "Die Datei *. txt ist neu."),
    (
        "You can open the [list](https://example.org/a).",
        "Sie können die [Liste](https://example.org/a) öffnen.",
        "Sie können die [Liste] (https://example.org/a) öffnen.",
    ),
    ("The *new* file is old.", "Die *neue* Datei ist alt.", "Die * neue * Datei ist alt."),
    ("The <b>file</b> is new.", "Die <b>Datei</b> ist neu.", "Die < b > Datei < / b > ist neu."),
    (
        "<h2>Delete</h2><p>All files</p>",
        "<h2>Löschen</h2><p>Alle Dateien</p>",
        "Alle Dateien löschen",
    ),
    ("- Delete\n- All files", "- Löschen\n- Alle Dateien", "Löschen\nAlle Dateien"),
    (
        "<p>You can open\nthe new file.</p>",
        "<p>Sie können die\nneue Datei öffnen.</p>",
        "Sie können die neue Datei öffnen.",
    ),
    (
        "We must close the\nsmall window now.\n",
        "Wir müssen das kleine\nFenster jetzt schließen.\n",
        "Wir müssen das kleine Fenster jetzt schließen.",
    ),
    (
        'The file <span translate="no">door</span> is new.',
        'Die Datei <span translate="no">door</span> ist neu.',
        'Die Datei <span translate="no">Tür</span> ist neu.',
    ),
    (
        "The file is new.<script>if (a < b) open(file)</script>",
        "Die Datei ist neu.<script>if (a < b) open(file)</script>",
        "Die Datei ist neu.<script>wenn (a < b) öffnen(Datei)</script>",
    ),
    (
        "The file &lt;size&gt; is new.",
        "Die Datei &lt;size&gt; ist neu.",
        "Die Datei &lt;Größe&gt; ist neu.",
    ),
    (
        "The &lt;red door&gt; is new.",
        "Die &lt;rote Tür&gt; ist neu.",
        "Die &lt;&gt; rote Tür ist neu.",
    ),
    ("&amp;Settings", "&amp;Einstellungen", "Einstellungen"),
    (
        "The user ''{0}'' doesn''t exist.",
        "Der Benutzer ''{0}'' existiert nicht.",
        "Der Benutzer {0} existiert nicht.",
    ),
    ("The user doesn&#39;t exist.", "Der Benutzer existiert nicht.", ""),
    ("The user doesn\\'t exist.", "Der Benutzer existiert nicht.", ""),
    ("Copy\tCtrl+C", "Kopieren\tCtrl+C", "Strg +C Kopieren"),
    ("Copy\\tShift+F5", "Kopieren\\tShift+F5", "Kopieren\\tUmschalt+F5"),
    ("The file \u200fis new.", "Die Datei \u200fist neu.", "Die Datei ist neu."),
    (
        "You can open \u202bthe file\u202c.",
        "Sie können \u202bdie Datei\u202c öffnen.",
        "Sie können die Datei öffnen.",
    ),
]


@pytest.fixture(scope="module")
def taught(model):
    engine = Engine(model)
    for pair in LESSONS.items():
        engine.learn(*pair)
    return engine


@pytest.mark.parametrize(("text", "expected", "damaged"), ROWS)
def test_markup_is_kept_and_its_words_are_translated(taught, text, expected, damaged):
    assert translate(taught, text) == expected
    assert translate(taught, text, draft=expected) == expected
    assert translate(taught, text, draft=damaged) == expected


@pytest.mark.parametrize(("text", "expected", "_"), ROWS)
def test_so_it_is_with_a_model_that_sees_no_markup(taught, text, expected, _):
    def draft(sentence):
        assert "\n" not in sentence
        masked = Masked(sentence, "en", str.isascii)
        assert not re.search(r"[%{<&*\[`\\]|''", masked.text)
        return masked.unmask(translate(taught, masked.text))

    engine = Engine(taught.model, taught.store, drafter=Scripted(draft))
    answer = engine.translate(text)
    assert (answer.text, answer.warnings) == (expected, [])


@pytest.mark.parametrize("message", MESSAGES)
def test_each_block_and_branch_is_as_good_as_when_sent_alone(engine, message):
    sources = [source for source, _ in toy_pairs(message.count("…"), seed=3)]
    drafts = [f"Entwurf {'sehr ' * n}frei." for n in range(len(sources))]
    text = fill(message, sources)
    assert translate(engine, text) == fill(message, [translate(engine, s) for s in sources])
    drafted = [translate(engine, s, draft=d) for s, d in zip(sources, drafts, strict=True)]
    assert translate(engine, text, draft=fill(message, drafts)) == fill(message, drafted)


def fill(message, sentences):
    for sentence in sentences:
        message = message.replace("…", sentence, 1)
    return message


def test_a_draft_of_the_sentence_around_a_message_is_used(engine):
    draft = "Weg mit {n, plural, one {# Akte} other {# Akten}}!"
    assert (
        translate(engine, "Delete {n, plural, one {# file} other {# files}}!", draft=draft) == draft
    )


def test_a_draft_without_the_blocks_is_left_out_with_a_warning(taught):
    [warning] = taught.translate("<h2>Delete</h2><p>All files</p>", draft="Alles weg").warnings
    assert "blocks" in warning


def test_a_correction_in_one_message_serves_the_next(engine):
    message = "{{{0}, plural, one {{{1}}} other {{{2}}}}}".format
    engine.learn(message("n", "# hatch", "# hatches"), message("n", "# Luke", "# Luken"))
    assert translate(engine, message("k", "# hatch", "# hatches")) == message(
        "k", "# Luke", "# Luken"
    )


def test_a_confirmed_block_does_not_make_the_whole_an_exact_match(taught):
    assert taught.translate("Copy").exact_match
    assert not taught.translate("<p>Copy</p>").exact_match


@pytest.mark.parametrize(
    ("prefix", "rest"),
    [
        ("<h2>Weg</", "h2><p>Die Datei ist neu.</p>"),
        ("<h2>Weg</h2><p>", "Die Datei ist neu.</p>"),
        ("<h2>Weg</h2><p>Die Datei i", "st neu.</p>"),
        ("<h2>Weg</h2><p>Neu.</p>", ""),
    ],
)
def test_a_prefix_is_completed_in_the_block_that_it_has_reached(taught, prefix, rest):
    text = "<h2>Delete</h2><p>The file is new.</p>"
    assert translate(taught, text, prefix=prefix) == prefix + rest


def test_links_point_at_the_words_of_blocks_and_branches(taught):
    text = "<p>&amp;Open the door.</p>Delete {n, select, a {The\nbook is old.} other {x}}?"
    answer = taught.translate(text, explain=True)
    links = {(text[slice(*x.source)], answer.text[slice(*x.target)]) for x in answer.alignment}
    assert {("door", "Tür"), ("book", "Buch"), ("old", "alt")} <= links


@pytest.mark.parametrize("escape", ["''", "\\'", "&#39;", "&apos;"])
def test_the_translation_escapes_its_apostrophes_as_the_source_does(escape):
    engine = Engine(Model.empty("en", "fr"))
    engine.learn("The user doesn't exist.", "L'utilisateur n'existe pas.")
    text, expected = f"The user doesn{escape}t exist.", f"L{escape}utilisateur n{escape}existe pas."
    assert translate(engine, text) == expected
    assert translate(engine, text, draft="L'utilisateur n'existe pas.") == expected
    assert translate(engine, f"{text}\nThe user").endswith(f"\nL{escape}utilisateur")


def test_a_shortcut_in_a_sentence_stays_in_one_piece(engine):
    engine.learn("Ctrl + Alt", "Strg + Alt")
    assert "Strg+C" in translate(engine, "You can copy the file Ctrl+C now.")


@pytest.mark.parametrize("joined", ["Acme®", "+49", "⌘S"])
def test_a_sign_stays_joined_to_its_word_though_the_data_parts_them(joined):
    engine = Engine(Model.empty("en", "de"))
    engine.learn(f"Use {joined} now.", f"Nutze {' '.join(re.findall(r'[0-9A-z]+|.', joined))} nun.")
    assert translate(engine, f"Use {joined}") == f"Nutze {joined}"


@pytest.mark.parametrize("text", ["The folder is empty.", "New folder", "Add to folder"])
def test_capitals_and_titles_have_the_words_of_sentence_case(text):
    engine = Engine(Model.empty("en", "de"))
    for source, target in [("a folder", "ein Ordner"), ("my folder", "meine Mappe")]:
        engine.learn(source, target)
    plain = engine.translate(text, explain=True)
    assert "folder" not in plain.text
    for styled in (text.upper(), text.replace("folder", "Folder").replace("empty", "Empty")):
        answer = engine.translate(styled, explain=True)
        assert answer.text.upper() == plain.text.upper()
        assert not any("PassThroughName" in rule.features for rule in answer.rules)


@pytest.mark.parametrize("span", PLACEHOLDERS)
def test_every_kind_of_placeholder_comes_back_with_its_spaces(engine, span):
    assert translate(engine, f"The file {span} is new.").count(f" {span} ") == 1


def check_decorated(engine, pairs, seed):
    rng, markdown = random.Random(seed), MarkdownIt().enable("strikethrough")
    for source, target in pairs:
        text, spans, pair = decorate(source, rng)
        for draft in (None, target):
            output = translate(engine, text, draft=draft)
            for span in (*spans, *pair):
                assert output.count(span) == text.count(span), (text, output)
            for span in map(re.escape, spans):
                assert not re.search(rf"\w{span}|{span}\w", output), (text, output)
            # Code may move into a picture's description, where it would render as no tag.
            rendered = (markdown.renderInline(each.replace("![", "[")) for each in (text, output))
            tags = (re.findall(r"<(\w+)", each) for each in rendered)
            assert sorted(next(tags)) == sorted(next(tags)), (text, output)


def test_placeholders_and_pairs_survive_anywhere_in_a_sentence(engine):
    check_decorated(engine, toy_pairs(120, seed=2), seed=0)


@pytest.mark.slow
def test_they_survive_in_real_sentences(shared):
    lines = (shared / "data/en-de/lohelp.test.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [line.split("\t")[1:] for line in lines]
    pairs = [pair for pair in pairs if re.fullmatch(r"[A-Za-z ,]{20,90}\.", pair[0])]
    engine = Engine(Model.empty("en", "de"))
    for pair in pairs[:150]:
        engine.learn(*pair)
    check_decorated(engine, pairs[100:200], seed=1)
