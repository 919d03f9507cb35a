import pytest

from redraft.neural.serving.masking import Masked
from redraft.neural.serving.spelling import GAP, fill_gaps


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Mail {name} in São Paulo", "Mail X1 in X2 Paulo"),
        ("Press <b>OK</b> 3 times", "Press OK 3 times"),
        ("one<br/>two{a}{b}3", "one X1 two X2 3"),
        ("soft\u00adware", "software"),
        ("DELETE {N} FILES ON X5", "delete X1 files on X2"),
        ("WHO", "WHO"),
        ("Add to Folder", "Add to folder"),
        ("Open Microsoft Word", "Open Microsoft Word"),
        ("Microsoft Word", "Microsoft Word"),
        ("It doesn''t run", "It doesn't run"),
    ],
)
def test_what_the_model_sees(text, masked):
    assert Masked(text, "en", str.isascii).text == masked


@pytest.mark.parametrize(
    ("translation", "restored"),
    [
        ("X2 von X1.", "%s von {n}."),
        ("Nur X2.", "Nur %s {n}."),
        ("X1-Dateien von X2 .", "{n} Dateien von %s."),
        ("Nichts", "Nichts {n} %s"),
        ("X1 X2 X1 X7", "{n} %s"),
    ],
)
def test_each_original_comes_back_once(translation, restored):
    assert Masked("{n} of %s.", "en", str.isascii).unmask(translation) == restored


def test_a_hyphen_stays_after_code_or_where_the_source_has_it():
    masked = Masked("%s-based MP3 files", "en", str.isascii)
    assert masked.unmask("X1-basierte X2-Dateien") == "%s-basierte MP3-Dateien"


def test_capitals_come_back_but_leave_placeholders_alone():
    assert Masked("CLOSE {name}", "en", str.isascii).unmask("X1 schließen") == "{name} schließen"
    assert Masked("CLOSE %s NOW", "en", str.isascii).unmask("X1 schließen") == "%s SCHLIESSEN"


@pytest.mark.parametrize(
    ("lang", "lacking", "text"),
    [
        ("de", "ÄÖ", "Ärzte, Ältere und Ästheten: Änderungen der Ära in Ägypten und Äthiopien"),
        ("de-AT", "ÄÖ", "Öffnen Sie das Öl, Ökonomen Österreichs! Örtliche Öfen der ÖVP"),
        ("fr", "ÀÇÊœëï", "À Noël, ma sœur naïve dit : Ça va. Êtes-vous en Israël ?"),
        ("ro", "ȘȚ", "Știu. Și Țara Românească"),
    ],
)
def test_letters_that_t5_lacks_are_restored(lang, lacking, text):
    assert fill_gaps(text.translate(dict.fromkeys(map(ord, lacking), GAP)), "", lang) == text


def test_a_name_is_spelled_as_in_the_source():
    assert fill_gaps(f"Herr Erdo{GAP}an", "Mr Erdogan", "de") == "Herr Erdogan"


@pytest.mark.parametrize(
    ("target", "masked"),
    [
        ("Mail an {name} (3/4) – 50 %!", "Mail an X1 (3/4) – 50 %!"),
        ("{name}{names} und {name}", "X1X2 und {name}"),
        ("<b>Mail</b> an **{name}**", "Mail an X1"),
        ("[Mail](a.html) an [b]{name}[/b]", "Mail an X1"),
        ("_Caf&eacute; an {name}", "Café an X1"),
        ("Cafe\u0301\u00a0l''ami", "Café l'ami"),
    ],
)
def test_a_reference_gets_the_stand_ins_and_loses_its_markup(target, masked):
    assert Masked("Mail {name} or {names}", "en", bool).mask_target(target, "de") == masked
