"""What the cells of a table, and the notes of a term base, say of a pair's standing."""

import re

from redraft.formats.memories.headings import by_word, plain

_STATUSES = by_word(
    {
        "preferred": "preferred, recommended, standardized, legal, regulated, bevorzugt, "
        "Vorzugsbenennung, préféré, preferido",
        "admitted": "admitted, allowed, permitted, synonym, variant, alternative, zulässig, "
        "erlaubt, admis, admitido",
        "forbidden": "forbidden, deprecated, superseded, obsolete, not recommended, prohibited, "
        "banned, blacklisted, do not use, don't use, not allowed, avoid, NonTerm, verboten, "
        "veraltet, abgelehnt, unzulässig, nicht verwenden, interdit, déconseillé, prohibido",
        "untranslatable": "do not translate, don't translate, DNT, not translatable, "
        "untranslatable, non-translatable, nicht übersetzen, ne pas traduire, no traducir",
        "unconfirmed": "fuzzy, draft, new, initial, proposed, pending, rejected, unverified, "
        "unconfirmed, not confirmed, not approved, needs review, needs editing, in review, "
        "needs translation, needs-review-translation, untranslated, not translated, to do, MT, "
        "machine translated, pretranslated, translation rejected, sign-off rejected, Entwurf, "
        "Vorschlag",
        "": "approved, confirmed, accepted, translated, reviewed, proofread, verified, valid, "
        "validated, final, signed off, done, complete, active, OK, freigegeben, bestätigt, "
        "geprüft, übersetzt, validé, aprobado, translation approved",
    }
)
_FLAGS = by_word(
    {
        "yes": "true, yes, y, x, 1, on, wahr, ja, vrai, oui, verdadero, sí, sim, vero",
        "no": "false, no, n, 0, off, falsch, nein, faux, non, falso, não, nee",
    }
)
# Beside a status, Trados writes the match, and memoQ how a term is to be matched.
_NO_STATUS = re.compile(
    r"\((?:\d+%|CM|PM|AT|NMT)\)|\bCase(?:Permissive|Sense|Insense)\b;?"
    r"|\b(?:Half|No)?Prefix\b;?|\b(?:Exact|Custom)\b;?"
)


def read_status(text: str) -> str | None:
    """A `Status`, or `unconfirmed`. None for a word that is not known.

    TBX's endings do not count, as in `deprecatedTerm-admn-sts`.
    """
    text = _NO_STATUS.sub("", text)
    if not (word := plain(text)):
        return "" if text.strip(" -\u2013\n") == "" or read_flag(text) else None
    return _STATUSES.get(re.sub(r"(?<=.)(term)?(admnsts)?$", "", word), _STATUSES.get(word))


def status_in(note: str) -> str:
    """What a remark such as `Brand name; do not translate.` rules, if one of its clauses does."""
    found = map(read_status, re.split(r"[,;.:!()\n]| [-\u2013] ", note))
    return next((status for status in found if status in ("forbidden", "untranslatable")), "") or ""


def read_flag(text: str) -> bool | None:
    """None for a cell that is neither yes nor no."""
    if not {"✓", "✔", "☑"}.isdisjoint(text):
        return True
    return {"yes": True, "no": False}.get(_FLAGS.get(plain(text), ""))
