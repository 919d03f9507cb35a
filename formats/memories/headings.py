"""What a column's heading says that it holds, in the words of the tools and of their users."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from redraft.formats.languages import Languages
from redraft.formats.unit import PROPERTIES


def plain(text: str) -> str:
    """Without case, accents, spaces and punctuation: `Not_Recommended` gives `notrecommended`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def by_word(table: dict[str, str]) -> dict[str, str]:
    """From each meaning's words, which commas separate, to the meaning of each plain word."""
    return {plain(word): meaning for meaning, words in table.items() for word in words.split(",")}


_ROLES = by_word(
    {
        "source": "source, src, original, msgid, source term, Quelle, Quelltext, "
        "Ausgangstext, Originaltext, origen, fuente, origem",
        "target": "target, tgt, trg, translation, translated, msgstr, target term, equivalent, "
        "Ziel, Zieltext, Übersetzung, cible, traduction, destino, traducción, "
        "traduzione, tradução, vertaling, tłumaczenie, перевод, 译文, 訳語, 訳文",
        "source_language": "source language, source lang, source locale, src lang, "
        "Ausgangssprache, Quellsprache, langue source",
        "target_language": "target language, target lang, target locale, tgt lang, Zielsprache, "
        "langue cible",
        "term": "term, terms, word, headword, expression, phrase, Begriff, Benennung, Terminus, "
        "Fachbegriff, Wort, terme, mot, término, palabra, termine, termo, термин, 术语, 用語",
        "note": "note, notes, comment, comments, definition, description, explanation, remark, "
        "remarks, usage, usage note, meaning, translator comments, Anmerkung, Bemerkung, Hinweis, "
        "Notiz, Kommentar, Beschreibung, Erklärung, commentaire, remarque, nota, notas, "
        "comentario, definición, descripción",
        "status": "status, state, usage status, administrative status, info, statut, estado",
        "fuzzy": "fuzzy, needs review, needs editing, unverified",
        "approved": "approved, confirmed",
        "forbidden": "forbidden, is forbidden, prohibited, banned, deprecated, do not use, avoid, "
        "verboten, nicht verwenden, interdit, prohibido",
        "preferred": "preferred, bevorzugt",
        "untranslatable": "untranslatable, non-translatable, do not translate, DNT, "
        "nicht übersetzen, ne pas traduire, no traducir",
        "translatable": "translatable, translate, translation needed",
        "variants": "variants, variant, synonyms, synonym, alternatives, variations, Varianten, "
        "Synonyme, variantes, sinónimos, target synonyms, target variants",
        "match_case": "match case, case sensitive, case sensitivity",
        "msgctxt": "context, Kontext, contexte, contexto",
        "synonyms": "source synonyms, source synonym, source variants, source variant",
        "subject_field": "domains, subject, subject field, subject area, Fachgebiet, Sachgebiet, "
        "Domäne, domaine, dominio",
        "sense": "sense, sense number",
        "gender": "gender, grammatical gender, target gender, Genus, genre, género",
        "part_of_speech": "part of speech, POS, word class, Wortart, catégorie grammaticale",
        "enforced": "enforced, enforce, mandatory, verbindlich, obligatoire, obligatorio",
        "other": "type, category, example, key, location, tags, developer comments, source gender, "
        "Beispiel, Kategorie",
    }
)
_FILLERS = {"text", "term", "terms", "segment", "sentence", "string", "begriff", "terme"}


class Heading(NamedTuple):
    role: str = ""  # Empty for a heading that names only a language, or nothing that is known.
    language: str = ""


def read_headings(cells: Sequence[str], languages: Languages) -> list[Heading]:
    """`Source language` heads the texts, or names their language if another column has them."""
    headings = [_read_heading(cell, languages) for cell in cells]
    has_texts = {"source", "target"} <= {heading.role for heading in headings}
    roles = {f"{side}_language": side + "_lang" * has_texts for side in ("source", "target")}
    return [heading._replace(role=roles.get(heading.role, heading.role)) for heading in headings]


def _read_heading(cell: str, languages: Languages) -> Heading:
    """`Source text (en-US)`, `Term [de]` and `de_description` name both a role and a language."""
    heading = " ".join(cell.replace("(", " (").split())
    if heading.lower() in ("source_lang", "target_lang", *PROPERTIES):
        return Heading(heading.lower())
    # Programs join a heading's words, as in `SourceTerm`.
    words = [word for word in re.split(r"[\s_():\[\]]+|(?<=[a-z]{3})(?=[A-Z])", heading) if word]
    if len(words) > 6:
        return Heading()
    if role := _role(words):
        return Heading(role)
    # The longest name of a language at either end, with a role for the rest.
    for size in range(len(words) - 1, 0, -1):
        for name, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if (role := _role(rest)) and (code := languages.named("_".join(name))):
                return Heading(role, code)
    return Heading("", languages.named(heading) or "")


def _role(words: list[str]) -> str:
    telling = [word for word in words if plain(word) not in _FILLERS]
    if words and not telling:
        return "term"
    return _ROLES.get(plain("".join(words))) or _ROLES.get(plain("".join(telling)), "")
