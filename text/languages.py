"""What is known of particular languages. One that is not listed gets the general rules."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=256)
def primary(lang: str) -> str:
    """`de` for `de-AT`, `DE` or `de_AT`."""
    return lang.replace("_", "-").partition("-")[0].lower()


CHINESE = _words("zh cmn yue zho")
NO_SPACES = CHINESE | _words("ja")
CAPITAL_NOUNS = _words("de lb")
HYPHENATED_COMPOUNDS = _words("de lb nl")
ELISION = _words("ca fr it")
DECIMAL_POINT = CHINESE | _words("ar bn en fa ga he hi ja ko ms mt sw ta te th tl ur")
ORDINAL_DOT = _words("bs cs da de et fi fo hr hu is lb lv nb nn no pl sk sl sr tr")

# Acronyms that case folding would merge with a common word.
ACRONYMS = {"en": _words("IT US WHO")}

# Pronouns whose capital means "you", and the source words that show that it is meant.
POLITE = {"de": _words("Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres")}
SECOND_PERSON = _words("you your yours vous votre vos usted ustedes 您 你")

# The words that say no.
NEGATIONS = {
    "de": _words(
        "nicht nichts kein keine keinem keinen keiner keines keinerlei "
        "nie niemals niemand nirgends weder ohne"
    ),
    "en": _words("not n't cannot no none nothing never nobody nowhere neither nor without"),
    "es": _words("no nunca jamás nada nadie ningún ninguno ninguna ni sin tampoco"),
    "fr": _words("ne n' non pas jamais rien aucun aucune ni sans"),
    "it": _words("non no mai niente nulla nessun nessuno nessuna né senza"),
    "nl": _words("niet niets geen nooit niemand nergens noch zonder"),
    "pt": _words("não nunca jamais nada ninguém nenhum nenhuma nem sem"),
}

# Never names or nouns, so they lose a sentence's capital even before any text has been seen.
FUNCTION_WORDS = {
    "de": _words(
        "aber alle als am an auf aus bei bitte da dann das dem den der des die dies diese diesem "
        "diesen dieser dieses du ein eine einem einen einer er es für hier ich im in ist jede "
        "jeder kein keine mein meine mit nach nicht nur ob so um und unser unsere von vor wann "
        "warum was wenn wer wie wir wo zu zum zur"
    ),
    "en": _words(
        "a after all an and are as at but by do each for from he her his how if in is it its my "
        "no not of on our please she that the their there these they this to we what when with "
        "you your"
    ),
    "es": _words(
        "a al como con cuando de del el ella en es esa ese esta estas este esto estos hay la las "
        "lo los me mi no para pero por que se si sin su sus tu un una y yo"
    ),
    "fr": _words(
        "au avec c' ce ces cette dans de des du elle en et il ils j' je l' la le les ma mais mon "
        "ne nous on par pour si son sur un une votre vous à"
    ),
    "it": _words("a con da di e gli i il in l' la le lo ma non per questa questo se si un una"),
    "nl": _words("als dat de deze die dit een en er het hij ik in je met op u van voor we wij"),
    "pt": _words("a as com de do ela ele em esta este eu mas na no não o os para por se um uma"),
}

# Words whose translation follows the grammar around them, so that no correction fixes it.
CLOSED_CLASS = {
    lang: FUNCTION_WORDS.get(lang, frozenset()) | _words(more)
    for lang, more in {
        "de": "auch bin bis damit dass durch einen eines gibt habe haben hat hatte hatten ihm ihn "
        "ihnen ihr ihre ihrem ihren ihrer kann können könnte man mich mir muss müssen noch oder "
        "sehr sei sein seine seinem seinen seiner sich sie sind soll sollte über uns unter vom "
        "waren war weil welche werden wird wurde wurden würde ab ja je",
        "en": "about also any been being can could did does had has have here him into just may "
        "more must off one only other out over should some such than them then those through "
        "very was were where which while who will would am be ca me or so up us wo n't "
        "against although among because between during might shall since though until whether "
        "whom whose why within without",
        "es": "entre era está están fue han más muy nos puede ser sobre son también tiene uno "
        "él ha he le mí ni os sí te ti tú ya esos esas ningún ninguna algún alguna algunos algunas "
        "cada mis tus nuestro nuestra nuestros nuestras unos unas varios varias cualquier",
        "fr": "aux est été leur leurs ont pas peut plus que qui ses sont vos être "
        "ai as ci d' es eu là me m' n' ni ou où qu' s' sa se ta te tu "
        "aucun aucune chaque cet mes ton tes notre nos quel quelle quels quelles plusieurs "
        "quelques",
        "it": "ad al ci ed ha ho io ne mi su te ti tu vi",
        "nl": "af al is me na nu of om te ze zo",
        "pt": "ao às da há já me ou só te tu",
    }.items()
}

# Words whose dot does not end a sentence. Single letters and `e.g` need no entry.
_SHARED = "ca cf co corp dr etc inc jr ltd mr mrs ms prof sr st vs "
ABBREVIATIONS = {
    "": _words(_SHARED),
    "de": _words(
        _SHARED + "abb abk abs allg bspw bzgl bzw dt ehem einschl engl evtl exkl fr geb gem ggf "
        "hr inkl jh kap max min mind mio mrd nr sog std str tel usw vgl zzgl"
    ),
    "en": _words(
        _SHARED + "al approx apr aug ave blvd capt col dec dept esp feb fig ft gen gov hon incl "
        "jan lt messrs mt nov oct ph.d rep resp rev sen sep sept sgt"
    ),
    "es": _words(_SHARED + "aprox av avda dra dña ee ej lic núm pág sra sres srta ud uds uu"),
    "fr": _words(_SHARED + "av bd chap env ex mlle mm mme ste tél"),
    "it": _words(_SHARED + "avv dott ecc es ing on pag sig"),
    "nl": _words(_SHARED + "bijv blz dhr drs enz ir mevr nr"),
    "pl": _words(_SHARED + "godz inż mgr np nr ok tj tzn tzw ul"),
    "pt": _words(_SHARED + "av dra ex exmo pág sra"),
    "ru": _words(_SHARED + "гг др им млн млрд проф рис руб см стр тыс ул"),
}

# A dotted number after one of these is a label, not a quantity.
LABELS = _words(
    "appendix article build chapter clause example fig figure firmware item kernel level paragraph "
    "release rev revision rule section step table update v ver version versions 版本"
)
CURRENCIES = _words("AUD BRL CAD CHF CNY DKK EUR GBP INR JPY MXN NOK PLN SEK USD")
