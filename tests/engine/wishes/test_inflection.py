"""The lexicons alone, with no model to judge and none to align."""

# ruff: noqa: E501

import re
from functools import cache
from random import Random

import pytest

from redraft.engine import Engine, InputError, Model
from redraft.engine.wishes.address import Readdressing
from redraft.engine.wishes.find import Wish
from redraft.engine.wishes.judge import Judges
from redraft.engine.wishes.reader import Reader
from redraft.engine.wishes.substitution import Substitution
from redraft.engine.wishes.wording import Wording
from redraft.language.address import Address, manners
from tests.engine.editing import set_address
from tests.engine.wishes.test_terms import add

PROTECTED = re.compile(r"</?b>|12|\{0\}")
PLURALS = {"étapes", "fichiers", "Arten", "Räumen", "ilustracji", "imagini"}
NO_JUDGES = Judges(None, None, None, has_bitext=False)

# The language and the term, a draft with the old words in brackets, and what it should become.
TERMS = """
de erstellen | Neue Modelle [anlegen] | Neue Modelle erstellen
de erstellen | [Legen] Sie ein Modell an. | Erstellen Sie ein Modell.
de anlegen | [Erstellen] Sie ein Modell und speichern Sie es. | Legen Sie ein Modell an und speichern Sie es.
de anlegen | Klicken Sie, um ein Modell zu [erstellen]. | Klicken Sie, um ein Modell anzulegen.
de erstellen | Klicken Sie, um ein Modell [anzulegen]. | Klicken Sie, um ein Modell zu erstellen.
de anlegen | Das System [erstellt] ein Modell. | Das System legt ein Modell an.
de anlegen | Das Modell wurde [erstellt]. | Das Modell wurde angelegt.
de sichern | Die [gespeicherten] Daten fehlen. | Die gesicherten Daten fehlen.
de technischer Benutzer | Mit dem [Konto] | Mit dem technischen Benutzer
de Typ | Neue [Kategorie] anlegen | Neuen Typ anlegen
de Zone | Die Größe dieses [Raumes] | Die Größe dieser Zone
fr station | Il faut un nouvel [appareil]. | Il faut une nouvelle station.
fr pièce | Les [fichiers] sont supprimés après un jour. | Les pièces sont supprimées après un jour.
es modelo | Cree una nueva [plantilla]. | Cree un nuevo modelo.
es área | El nombre del [espacio] bloqueado | El nombre del área bloqueada
es despliegue | Persistencia e [implementación] | Persistencia y despliegue
es guardar | [Grábelo] ahora. | Guárdelo ahora.
es comentarios | Envíe su [opinión]. | Envíe sus comentarios.
fr stade | Les [étapes] de traitement suivantes sont prêtes. | Les stades de traitement suivants sont prêts.
fr ordre | La date de la [commande] | La date de l'ordre
fr présentation | Le titre du [récit] | Le titre de la présentation
fr dossier | Le titre de l'[archive] | Le titre du dossier
it raccoglitore | Apri la [cartella]. | Apri il raccoglitore.
it spazio | Il nome della [cartella] | Il nome dello spazio
nl bestand | Open de nieuwe [map]. | Open het nieuwe bestand.
nl bestand | Maak een nieuwe [map]. | Maak een nieuw bestand.
pl katalog | Plik jest w [folderze]. | Plik jest w katalogu.
pl ilustracja | [Obraz], który tu leży, jest duży. | Ilustracja, która tu leży, jest duża.
pl abonament | Twoja [subskrypcja] wygasła. | Twój abonament wygasł.
pt área | Quando o [espaço] é bloqueado, nada muda. | Quando a área é bloqueada, nada muda.
ru каталог | Создайте новую [папку]. | Создайте новый каталог.
ru каталог | [Папка] была удалена. | Каталог был удален.
ru деловой партнер | Данные [клиента] | Данные делового партнера
sv katalog | Öppna [mappen]. | Öppna katalogen.
de Typ | Wählen Sie eine der folgenden [Arten] aus. | Wählen Sie einen der folgenden Typen aus.
de Typ | Eine der [Arten] fehlt. | Einer der Typen fehlt.
de Zone | Er ist in einem von diesen [Räumen]. | Er ist in einer von diesen Zonen.
de Zone | Er gibt einem die [Räume]. | Er gibt einem die Zonen.
es modelo | Elija una de las [plantillas]. | Elija uno de los modelos.
es modelo | Compare una con las [plantillas]. | Compare una con los modelos.
fr dossier | Ouvrez l'une des [archives]. | Ouvrez l'un des dossiers.
it raccoglitore | Apri una delle [cartelle]. | Apri uno dei raccoglitori.
pt modelo | Escolha uma das [tabelas]. | Escolha um dos modelos.
ru каталог | Откройте одну из [папок]. | Откройте один из каталогов.
pl katalog | Otwórz jedną z [ilustracji]. | Otwórz jeden z katalogów.
cs soubor | Otevřete jednu ze [složek]. | Otevřete jeden ze souborů.
ca model | Trieu una de les [plantilles]. | Trieu un dels models.
ro model | Alegeți una dintre [imagini]. | Alegeți unul dintre modele.
sv dokument | Öppna en av [filerna]. | Öppna ett av dokumenten.
es modelo | Abra las dos [plantillas]. | Abra los dos modelos.
es modelo | Elija una de las tres [plantillas]. | Elija uno de los tres modelos.
es modelo | Elija una de dos [plantillas]. | Elija uno de dos modelos.
es modelo | Elija una de 15 [plantillas]. | Elija uno de 15 modelos.
fr pièce | Tous les quatre [fichiers] sont prêts. | Toutes les quatre pièces sont prêtes.
it raccoglitore | Apri queste sei [cartelle]. | Apri questi sei raccoglitori.
pt modelo | Escolha uma das duas [tabelas]. | Escolha um dos dois modelos.
de Typ | Wählen Sie eine von zwei [Arten] aus. | Wählen Sie einen von zwei Typen aus.
de Typ | Wählen Sie eine der drei [Arten] aus. | Wählen Sie einen der drei Typen aus.
ru каталог | Откройте одну из трех [папок]. | Откройте один из трех каталогов.
cs soubor | Otevřete tyto dvě [složky]. | Otevřete tyto dva soubory.
es imagen | Guarde el [archivo] bajo otro nombre. | Guarde la imagen bajo otro nombre.
es carga | Un [consumo] bajo, como siempre. | Una carga baja, como siempre.
es carga | Gracias al bajo [consumo]. | Gracias a la baja carga.
es carga | Funciona bajo [consumo]. | Funciona bajo carga.
it freccia | Sposta il [cursore] verso destra. | Sposta la freccia verso destra.
ca model | Obriu les dues [plantilles]. | Obriu els dos models.
es indicador | Defina una [medida] como medida auxiliar. | Defina un indicador como medida auxiliar.
"""

# The language, a source, and its formal and informal translation.
ADDRESSES = """
de | Do you know him? | Kennen Sie ihn? | Kennst du ihn?
de | If you are rich, we call you. | Wenn Sie reich sind, rufen wir Sie an. | Wenn du reich bist, rufen wir dich an.
de | Sign in with your name. | Melden Sie sich mit Ihrem Namen an. | Melde dich mit deinem Namen an.
de | Look at the list. | Sehen Sie sich die Liste an. | Sieh dir die Liste an.
fr | Log in and type your name. | Connectez-vous et saisissez votre nom. | Connecte-toi et saisis ton nom.
fr | Type your name and click OK. | Saisissez votre nom et cliquez sur OK. | Saisis ton nom et clique sur OK.
fr | We work with you. | Nous travaillons avec vous. | Nous travaillons avec toi.
fr | Have you seen them? | Les avez-vous vus ? | Les as-tu vus ?
fr | We send you your image. | Nous vous envoyons votre image. | Nous t'envoyons ton image.
fr | Your appointment is today. | Votre rendez-vous est aujourd'hui. | Ton rendez-vous est aujourd'hui.
es | We work with you. | Trabajamos con usted. | Trabajamos contigo.
es | Close the door. | Cierre la puerta. | Cierra la puerta.
es | Do you like the book? | ¿Le gusta el libro? | ¿Te gusta el libro?
it | Can you open your file? | Può aprire il suo file? | Puoi aprire il tuo file?
pt | You can open your file. | Pode abrir o seu ficheiro. | Podes abrir o teu ficheiro.
nl | Do you see your name? | Ziet u uw naam? | Zie je je naam?
ru | If you are ready, open your file. | Если вы готовы, откройте ваш файл. | Если ты готов, открой твой файл.
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@cache
def engine_for(lang):
    return Engine(Model.empty("en", lang))


@pytest.mark.parametrize(("term", "draft", "expected"), rows(TERMS))
def test_a_term_takes_the_old_words_form_and_the_rest_agrees(term, draft, expected):
    lang, target = term.split(maxsplit=1)
    wording = Wording(draft.replace("[", "").replace("]", ""), lang)
    place = [j for j, (start, _) in enumerate(wording.spans) if start == draft.index("[")]
    wish = Wish((0, 1), target, plural=wording.words[place[0]] in PLURALS)
    assert Substitution(wording, wish, place, NO_JUDGES).made() == expected


@pytest.mark.parametrize(("lang", "source", "formal", "informal"), rows(ADDRESSES))
def test_the_address_changes_either_way_and_a_right_one_stays(lang, source, formal, informal):
    for address, expected in ("formal", formal), ("informal", informal):
        for draft in formal, informal:
            answer = engine_for(lang).translate(source, draft=draft, address=address)
            assert (answer.text, answer.warnings) == (expected, [])


def test_a_sentence_that_cannot_be_readdressed_whole_stays_with_a_warning():
    draft = "Veuillez vous connecter à votre compte."
    answer = engine_for("fr").translate(
        "Please log in to your account.", draft=draft, address="informal"
    )
    assert answer.text == draft
    assert "form of address" in answer.warnings[0]


def test_the_address_is_refused_for_a_language_with_no_table():
    engine = Engine(Model.empty("en", "hu"))
    with pytest.raises(InputError, match=r"cannot be set for Hungarian.*\bde, es"):
        engine.translate("Thank you.", address="informal")
    with pytest.raises(InputError, match="cannot be set for Hungarian"):
        set_address(engine, "informal")


def test_a_noun_is_not_put_in_for_a_verb_but_offered():
    engine, draft = Engine(Model.empty("en", "fr")), "Vous pouvez afficher les données."
    engine.learn("display", "afficher")
    add(engine, "display", "affichage")
    answer = engine.translate("You can display the data.", draft=draft)
    assert answer.text == draft
    assert answer.warnings == ["The term “display” did not fit, so it was not put in: “affichage”."]
    assert [(hint.old, hint.new) for hint in answer.hints] == [("afficher", "affichage")]


def test_a_term_is_not_placed_by_position_alone():
    engine, draft = Engine(Model.empty("en", "es")), "Están en la planificación y no ven la lista."
    add(engine, "schedule", "programación")
    answer = engine.translate("They are in the schedule and do not see the list.", draft=draft)
    assert (answer.text, len(answer.warnings)) == (draft, 1)


@pytest.mark.parametrize(
    ("lang", "term", "source", "draft"),
    [
        ("it", ("delete", "eliminare"), "Delete it from the list.", "Eliminalo dalla lista."),
        (
            "de",
            ("silence", "stummschalten"),
            "Only silence an alarm.",
            "Schalten Sie einen Alarm nur stumm.",
        ),
        (
            "de",
            ("silence", "stummschalten"),
            "of all silenced alarms",
            "aller stummgeschalteten Alarme",
        ),
    ],
)
def test_a_term_is_met_in_any_form(lang, term, source, draft):
    engine = Engine(Model.empty("en", lang))
    add(engine, *term)
    answer = engine.translate(source, draft=draft)
    assert (answer.text, answer.warnings) == (draft, [])


@pytest.mark.parametrize("lang", ["de", "es", "fr", "nl", "ru", "sv"])
def test_any_words_in_any_order_keep_their_tags_and_numbers(lang):
    texts = [text for row in rows(TERMS) if row[0][:2] == lang for text in (row[0][3:], row[2])]
    texts += [text for row in rows(ADDRESSES) if row[0] == lang for text in row[2:]]
    words = [*" ".join(texts).split(), "-", "„", "12", "<b>x</b>", "{0}", "l'", "(", "A-B"]
    random, source = Random(lang), Wording("Do you see your file? Open it.", "en")
    for _ in range(80):
        wording = Wording(" ".join(random.choices(words, k=random.randint(1, 7))), lang)
        reader = Reader(source, len(wording.words), None)
        results = [
            wording.edited(
                Readdressing(wording, reader, known, it, NO_JUDGES).changes(guesses=True) or {}
            )
            for it in Address
            if (known := manners(lang))
        ]
        wish = Wish((0, 1), " ".join(random.choices(words[:-8], k=random.randint(1, 2))))
        for j in filter(wording.is_content, wording.positions):
            results.append(Substitution(wording, wish, [j], NO_JUDGES).made() or wording.text)
        for text in results:
            assert PROTECTED.findall(text) == PROTECTED.findall(wording.text)
