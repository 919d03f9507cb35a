"""Terms, untranslated text, slips of the hand and spelling."""

import pytest

from redraft.projects.checks.spelling import speller_for
from redraft.store.terms import new_term
from tests.projects.checks.checking import found, messages

PAIR = "en", "de"
TERMS = [
    new_term(PAIR, "file", "Datei", variants=["File"]),
    new_term(PAIR, "file", "Akte", forbidden=True),
    new_term(PAIR, "switch off", "ausschalten"),
    new_term(PAIR, "Redraft", untranslatable=True),
    new_term(PAIR, "", "Ordner", forbidden=True),
    new_term(PAIR, "ring binder", "schmaler Ordner"),
    new_term(PAIR, "page", "Seite"),
    new_term(PAIR, "", "Blattseite", forbidden=True),
]


@pytest.mark.parametrize(
    ("source", "target", "broken"),
    [
        ("Open the files.", "Öffne die Dateien.", []),
        ("Open the log file.", "Öffne die Protokolldatei.", []),
        ("Open the file.", "Öffne das File.", []),
        ("Open the files.", "Öffne die Akten.", ["Datei", "Akte"]),
        ("The file has character.", "Die Datei hat Charakter.", []),
        ("Open the record.", "Öffne die Akte.", []),
        ("She filed it.", "Sie legte es ab.", []),
        ("Switch off the lamp.", "Schalte die Lampe aus.", []),
        ("Start Redraft.", "Starte Neuentwurf.", ["Redraft"]),
        ("In the folders.", "In den Ordnern.", ["Ordner"]),
        ("In the ring binder.", "Im schmalen Ordner.", []),
        ("On the page.", "Auf der Blattseite.", ["Blattseite"]),
    ],
)
def test_terms_count_in_any_form(source, target, broken):
    assert [it.subject for it in found("terms", source, target, terms=TERMS)] == broken


def test_a_chinese_term_need_not_be_a_word_of_its_own():
    options = {"languages": "en zh", "terms": [new_term(("en", "zh"), "file", "文件")]}
    assert not found("terms", "The file system.", "文件系统。", **options)
    assert found("terms", "The file system.", "档案系统。", **options)


@pytest.mark.parametrize(
    ("source", "target", "is_flagged"),
    [
        ("Close the door.", "Close the door.", True),
        ("Preferences", "Preferences", True),
        ("To Insert a Manual Page Break", "To Insert a Manual Page Break", True),
        ("Close it.", " ", True),
        ("Start", "Start", False),
        ("LibreOffice 7.4", "LibreOffice 7.4", False),
        ("https://example.org/help", "https://example.org/help", False),
        ("%s: %d", "%s: %d", False),
        ("Wait, and put the lid on the box.", "Warte, and put the lid on the box.", True),
        ("We saw The Lord Of The Rings Again.", "Wir sahen The Lord Of The Rings Again.", False),
    ],
)
def test_names_and_code_may_stay_untranslated(source, target, is_flagged):
    assert bool(found("untranslated", source, target)) == is_flagged


@pytest.mark.parametrize(
    ("languages", "first", "rest"),
    [
        ("ar en", "انتظر", "ثم ضع الغطاء على الصندوق الكبير"),
        ("zh en", "等等", "然后把盖子放在那个大箱子上"),
    ],
)
def test_half_a_sentence_is_found_in_scripts_without_case(languages, first, rest):
    assert found("untranslated", f"{first}, {rest}", f"Wait, {rest}", languages=languages)


@pytest.mark.parametrize(
    ("target", "doubled"),
    [
        ("Öffne die die Tür.", ["die die"]),
        ("Die die Tür ist zu.", ["die die"]),
        ("Es ist zu zu.", ["zu zu"]),
        ("Öffne  die Tür.", ["  "]),
        ("Leute, die die Tür öffnen.", []),
        ("Türen, die die zu sind.", ["die die"]),
        ("Öffnen Sie sie.", []),
        ("Sehr, sehr gut.", []),
    ],
)
def test_words_and_spaces_come_once(target, doubled):
    assert [it.subject for it in found("doubled", "Open the door.", target)] == doubled


def test_what_the_source_doubles_may_be_doubled():
    assert not found("doubled", "Bye bye.  See you.", "Tschüss tschüss.  Bis bald.")


@pytest.mark.parametrize(
    ("languages", "source", "target", "said"),
    [
        ("en de", "Go.", "Geh", "The source ends with a full stop, and the translation does not."),
        ("en de", "Name", "Name:", "The translation ends with a colon, and the source does not."),
        ("en de", "Why?", "Warum.", "with a question mark, and the translation with a full stop"),
        ("en de", 'Say "go."', "Sag „los“.", None),
        ("en de", "<b>Go.</b>", "<b>Geh</b>.", None),
        ("en de", "Open...", "Öffnen …", None),
        ("en de", "Choose Open.", "Wähle Öffnen…", None),
        ("en de", "In the U.S.", "In den USA", None),
        ("en zh", "Why?", "为什么？", None),
        ("en ar", "Why?", "لماذا؟", None),
        ("en el", "Why?", "Γιατί;", None),
        ("en th", "Go.", "ไป", None),
    ],
)
def test_both_sides_end_alike(languages, source, target, said):
    findings = messages("punctuation", source, target, languages=languages)
    assert said in findings[0] if said else not findings


def test_spelling_spares_names_and_code():
    if not speller_for("de"):
        pytest.skip("needs Enchant and a German Hunspell dictionary")
    target = "Qwertos Druckerwarteschlange bzw. xyzzy.txt ist im iZork fehlerhfat."
    findings = found("spelling", "The queue of Qwerto is faulty.", target, skip=())
    assert [it.subject for it in findings] == ["fehlerhfat"]
    assert found("spelling", "Another source", "fehlerhfat", skip=())[0].id == findings[0].id
    assert speller_for("de-CH-1996").knows("Haus")
    assert speller_for("tlh") is None


def test_a_german_heading_of_steps_may_end_with_a_colon():
    assert not found("punctuation", "To print a page", "So drucken Sie eine Seite:")
    assert found("punctuation", "Printing a page", "Eine Seite drucken:")


def test_any_sense_satisfies_a_term_and_one_that_only_suggests_asks_for_nothing():
    senses = [new_term(("en", "de"), "line", it, domain=it) for it in ("Zeile", "Leitung")]
    terms = [*senses, new_term(("en", "de"), "check", "kontrollieren", enforced=False)]
    for target in ("Prüfe die Zeilen.", "Prüfe die Leitung."):
        assert not found("terms", "Check the line.", target, terms=terms)
    assert messages("terms", "Check the line.", "Prüfe die Linie.", terms=terms) == [
        "The term “Leitung” or “Zeile” (for “line”) is missing."
    ]
