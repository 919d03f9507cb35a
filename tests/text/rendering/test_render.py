import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.rendering.render import render
from redraft.text.tokens.token import Kind
from redraft.text.words.case import Truecaser
from redraft.text.words.forms import CLASS_FORMS
from tests.text.tokens.test_tokenizer import LANGUAGES, TEXTS


def rendered(text, output, lang="de", separators=None):
    """`output` is forms, each with its source tokens after `@`; a bare `@n` copies token n."""
    source = Source(text, "en")
    forms, links = [], []
    for j, item in enumerate(output.split(" ")):
        form, *indices = item.split("@")
        forms.append(form or source.copies[int(indices[0])])
        links += [(int(i), j) for i in indices]
    return render(source, forms, links, lang, separators or {}).text


@pytest.mark.parametrize(
    ("lang", "target"),
    [
        ("de", "Er sagte: „Das ist z. B. eine E-Mail (neu).“ Die Abk. steht am 3. Mai dort!"),
        ("de", "„Wo?“, fragte sie – Ein- und Ausgabe ... a ||| b [X,1]"),
        ("en", "It's the dogs' bone, isn't it? \"Yes\" -- $5, 50% or 3rd."),
        ("fr", "L'homme dit\u00a0: «\u00a0Viens\u202f!\u00a0» à M.\u00a0Roy, page\u00a04."),
        ("es", "¿Qué tal? ¡Muy bien!"),
        ("zh", "他说：“我有3个iPhone手机。”"),
        ("zh", "请使用 Python 运行。"),
        ("ja", "東京のホテルは「高い」です。"),
        ("th", "ฉันชอบแมว เขาชอบหมา"),
        ("ar", "وقال الرئيس: «للبيت بابها»، أليس كذلك؟"),
    ],
)
def test_a_target_comes_back_from_its_own_forms(lang, target):
    source = Source("Some text", "en")
    pair = make_pair(source, target, lang, Truecaser())
    assert render(source, pair.target, pair.anchors, lang, pair.separators).text == target


@pytest.mark.parametrize(
    "text",
    [
        *["", " ", "-", "[]", "(((", "<s> <unk> </s>", "<b></b>", " a\t b  c\n", "a\0b"],
        *["%s%d{0}", "<b>F</b>ile", "<ul> <li>a</li><li>b</li> </ul>", "a<br/>b<b> c </b>d"],
        *["<b><i>a</b></i>", "{n, plural, one {# file} other {# files}}.", "iPhone or NOT THIS"],
        *["_Open", "E&xit now", "R&D", "a && &b", "_a_ ~b", "<b>a ~b</b> ", "&amp;", "Rock&roll"],
        *[", a,, b,", "a-%s-)", '„a“ and "b"', "a ||| b"],
    ],
)
def test_text_that_is_passed_through_is_unchanged(text):
    source = Source(text, "en")
    links = [(i, i) for i in range(len(source.tokens))]
    assert render(source, source.copies, links, "de", {}).text == text


@pytest.mark.parametrize(
    ("text", "output", "expected"),
    [
        ("Close the door", "die@1 Tür@2 zu@0", "Die Tür zu"),
        ("close the door", "die@1 Tür@2 zu@0", "die Tür zu"),
        ("CLOSE THE DOOR", "die@1 Tür@2 zu@0", "DIE TÜR ZU"),
        ("3 files went", "es gingen@2 @0 Dateien@1", "Es gingen 3 Dateien"),
        ("Files: 3", "@2 neue Dateien@0", "3 neue Dateien"),
        ("Go; wait", "geh@0 ￭.@1 warte@2", "Geh. Warte"),
        ("Go NEVER there", "geh@0 nie@1 hin@2", "Geh NIE hin"),
        ("Ask NASA", "frag@0 die@1 Behörde@1", "Frag die Behörde"),
        ("My iPhone and Apple", "mein@0 iphone@1 und@2 apple@3", "Mein iPhone und Apple"),
        ("My name", "mein@0 Name@1", "Mein Name"),
        ('Click "New"', "auf@0 „￭@1 neu@2 ￭“@3", "Auf „Neu“"),
        (" Name: ", "Nom@0 \u00a0:@1", " Nom\u00a0: "),
        ("<b>Save</b> the file.", "die@1 Datei@2 sichern@0 @3", "Die Datei <b>sichern</b>."),
        ("<p>Go <b>on</b></p>", "nun weiter@1 gehen@0 ￭!", "<p>Nun <b>weiter</b> gehen!</p>"),
        ("<b>file</b> <i>name</i>", "Dateiname@0@1", "<b>Dateiname</b><i></i>"),
        ("Come *on* in", "komm@0 herein@2", "*Komm* herein"),
        ("Go &quot;on&quot; in", "geh@0 hinein@2", "&quot;on&quot; Geh hinein"),
        (
            "I know **that it runs**",
            "ich@0 weiß@1 ￭,@2 dass@2 es@3 läuft@4",
            "Ich weiß, **dass es läuft**",
        ),
        ("User %s left", "Nutzer￭@0 @1 ging@2", "Nutzer %s ging"),
        ("a \u2068b c\u2069 d", "z@2 y@1 x@0 w@3", "\u2068z y\u2069 x w"),
        ("<b>one</b> two", "eins zwei", "<b>eins</b> zwei"),
        ("<a>x</a>, <b>y</b>", "v@2 ￭,@1 u@0", "<b>v</b>, <a>u</a>"),
        ("One<br/>two", "eins@0 @1 zwei@2", "Eins<br/>zwei"),
        ("Hi <x/>, go", "hallo@0 @1 geh@3", "Hallo <x/> geh"),
        ("a </b> b <i> c", "@3 x @1", "</b> x <i>"),
        ("%s has %d", "@2 hat@1 @0", "%s hat %d"),
        ("%1$s has %2$d", "@2 hat@1 @0", "%2$d hat %1$s"),
        ("www.a.org page", "@0 ￭-￭ Seite@1", "www.a.org Seite"),
        ("www.a.org page", "@0 ￭/￭ Seite@1", "www.a.org /Seite"),
        ("Delete [X7X] files", "@1 ￭-￭ Dateien@2 löschen@0", "[X7X] Dateien löschen"),
        ("A %s-based MP3 file", "ein@0 @1 ￭-￭ naher@3 @4 ￭-￭ Ton@5", "Ein %s-naher MP3-Ton"),
        ("To go (swap):", "￭, um@0 ￭, ￭, (￭ Swap ￭-￭ ￭) ￭, ￭:", "Um, (Swap):"),
        ("Dear Jo,", "hallo@0 Jo@1 ￭,@2", "Hallo Jo,"),
        ("x", "Kern ￭-￭ und Zug ￭-￭ um ￭-￭ Zug", "Kern und Zug-um-Zug"),
        ("one\\ntwo&nbsp;three", "eins@0 @1 zwei@2 @3 drei@4", "eins\\nzwei&nbsp;drei"),
        ("{{#if a}}go{{/if}} on", "@0 geh@1 @2 weiter@3", "{{#if a}}geh{{/if}} weiter"),
        ("%dmin left", "noch@2 @0 Min@1", "Noch %dMin"),
        ("%dmin left", "@0 übrige@2 Min@1", "%d übrige Min"),
        ("<option selected>one</option>", "eins@0", "<option selected>eins</option>"),
        ("_Open the file", "die@1 Datei@2 öffnen@0", "Die Datei _öffnen"),
        ("Save &As...", "speichern@0 unter@1 @2", "Speichern &unter..."),
        ("Cu&t", "ausschneiden@0", "&Ausschneiden"),
        ("Inse~rt", "einfügen@0", "~Einfügen"),
        ("Op&en", "öffnen@0", "Öffn&en"),
        ("the plugin", "das@0 Plug@1 ￭-￭ in@1", "das Plug-in"),
        ("the add-in", "das@0 Add@1 ￭-￭@2 in@3", "das Add-in"),
        ("a plug in it", "ein@0 Stecker@1 ￭-￭ in@2 ihm@3", "ein Stecker in ihm"),
        ("VAT BE04", "MwSt@0 ￭-￭ @1", "MWST BE04"),
        ('"Go", he says', "„￭@0 ￭, geh@1 ￭-￭ ￭, ￭“@2 ￭,@3 sagt@5 er@4", "„Geh“, sagt er"),
        ('"a" or "b"', '„￭ a ￭" oder »￭ b ￭"', "„a“ oder „b“"),
        ("Note: Go on", "Hinweis@0 ￭:@1 geh@2", "Hinweis: Geh"),
        ("See [X,1]", "siehe@0 @1 x@2 @3 @4 @5", "Siehe [X,1]"),
        ("Now <b>save</b>", "jetzt@0 zu sichern", "Jetzt zu <b>sichern</b>"),
        (
            "Got {n, plural, one {# file} other {# files}}",
            "habe@0 @4 @1 @7 Dateien@6 @2 @5 Datei@3",
            "Habe {n, plural, one {# Datei} other {Dateien #}}",
        ),
        (
            "{n, plural, one {One file} other {# files}}",
            "@0 eine@1 Datei@2 @3 @4 Dateien@5 @6",
            "{n, plural, one {Eine Datei} other {# Dateien}}",
        ),
    ],
)
def test_case_spaces_and_tags(text, output, expected):
    assert rendered(text, output) == expected


@pytest.mark.parametrize(
    ("lang", "target", "forms"), [("de", "Ö_ffnen…", "Öffnen"), ("zh", "打开(_O)…", "打开")]
)
def test_an_access_key_is_not_learned_as_a_word(lang, target, forms):
    source = Source("_Open…", "en")
    assert (source.forms, source.spans) == (["open", "..."], [(0, 5), (5, 6)])
    assert make_pair(source, target, lang, Truecaser()).target == [forms, "￭…"]


def test_a_chinese_label_names_its_access_key_in_brackets():
    assert rendered("_Open file...", "打开@0 文件@1 @2", "zh") == "打开文件(_O)..."


@pytest.mark.parametrize("learned", ["„Ja“", "»Ja«", "«\u00a0Ja\u00a0»", '"Ja"'])
def test_quotes_follow_what_was_learned(learned):
    separators = make_pair(Source('"Yes"', "en"), learned, "de", Truecaser()).separators
    output = rendered('"No"', '„￭@0 nein@1 ￭"@2', separators=separators)
    assert output == learned.replace("Ja", "Nein")


SPANS = ["%1$s", "{city}", "{{a.b}}", "<x id='9'/>", "https://a.org/B?c=1", "ZX-81", "😆", "47,25"]
MARKUP = st.recursive(
    st.sampled_from([*SPANS, "word", "WORD", ",", ".", "(", "a-b"]),
    lambda inner: st.tuples(st.sampled_from(["b", "i", "g", ""]), st.lists(inner, max_size=4)).map(
        lambda x: f"<{x[0]}>{' '.join(x[1])}</{x[0]}>" if x[0] else " ".join(x[1])
    ),
)


def shuffled(source, data):
    """Any order; class forms keep their one link, and words get any links or none."""
    order = data.draw(st.permutations(range(len(source.tokens))))
    links = []
    for j, i in enumerate(order):
        is_class = source.copies[i] in CLASS_FORMS
        linked = [i] if is_class else data.draw(st.sets(st.sampled_from(order), max_size=2))
        links += [(k, j) for k in linked]
    return [source.copies[i] for i in order], links


@given(st.lists(MARKUP, max_size=5).map(" ".join), st.data())
def test_no_protected_span_is_lost_doubled_or_altered(text, data):
    source = Source(text, "en")
    output = render(source, *shuffled(source, data), "de", {}).text
    for span in [*SPANS, "<b>", "</b>", "<i>", "</i>", "<g>", "</g>"]:
        assert output.count(span) == text.count(span)
    etree.fromstring(f"<root>{output}</root>")  # Raises unless the tags nest.


@given(TEXTS, LANGUAGES, st.data())
def test_any_text_renders_with_a_span_for_each_form(text, lang, data):
    source = Source(text, lang)
    forms, links = shuffled(source, data)
    result = render(source, forms, links, lang, {})
    pieces = [result.text[start:end] for start, end in result.spans]
    protected = [piece for piece, form in zip(pieces, forms, strict=True) if form in CLASS_FORMS]
    assert sorted(protected) == sorted(t.surface for t in source.tokens if t.kind >= Kind.NUMBER)
    assert len(make_pair(source, text, lang, Truecaser()).anchors) == len(protected)
