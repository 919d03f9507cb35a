"""Faults to plant in real translations, for `benchmarks.checks`.

A planter gives a sound segment and the same with a fault, or None if the segment does not suit it.
The streams have no markup and no limits, so the planters for those first add them to both sides.
"""

import re

from redraft.store.terms import new_term

# A source term, its target, and a word that is forbidden in its place, with its plural.
_TERMS = {
    "en de": """file Datei Akte Akten; page Seite Blattseite Blattseiten; year Jahr Lenz Lenze;
        country Land Staatsgebiet Staatsgebiete; child Kind Sprössling Sprösslinge;
        package Paket Bündel Bündeln; problem Problem Schwierigkeit Schwierigkeiten;
        cell Zelle Kammer Kammern; government Regierung Obrigkeit Obrigkeiten;
        document Dokument Urkunde Urkunden""",
    "en es": """file archivo legajo legajos; page página plana planas; country país nación naciones;
        package paquete bulto bultos; problem problema dificultad dificultades;
        cell celda casilla casillas; government gobierno régimen regímenes;
        year año anualidad anualidades""",
    "zh en": """政府 government regime regimes; 公司 company firm firms; 警方 police cop cops;
        国家 country nation nations; 问题 problem trouble troubles; 总统 president ruler rulers""",
    "ar en": """حكومة government regime regimes; شركة company firm firms; شرطة police cop cops;
        رئيس president ruler rulers; مدينة city town towns""",
}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[^\W\d_]+")


def _rows(languages):
    return [row.split() for row in _TERMS[" ".join(languages)].split(";")]


def glossary_for(languages):
    wanted = [new_term(languages, source, target) for source, target, *_ in _rows(languages)]
    return wanted + [new_term(languages, "", row[2], forbidden=True) for row in _rows(languages)]


def _edit(pattern, replace):
    """A planter that rewrites one match of a pattern in the target, chosen at random."""

    def planter(segment, languages, rng):
        if not (found := list(re.finditer(pattern, segment.target))):
            return None
        match, text = rng.choice(found), segment.target
        target = text[: match.start()] + replace(match[0], rng) + text[match.end() :]
        return (segment, segment._replace(target=target)) if target != text else None

    return planter


def _shared_number(replace):
    """As `_edit`, for a number that the source has too."""

    def planter(segment, languages, rng):
        shared = [
            n for n in _NUMBER.findall(segment.target) if n in _NUMBER.findall(segment.source)
        ]
        pattern = rf"(?<!\d)(?<!\d[.,])(?:{'|'.join(map(re.escape, shared))})(?![.,]?\d)"
        return _edit(pattern, replace)(segment, languages, rng) if shared else None

    return planter


def _other_digit(number, rng):
    at = rng.choice([n for n, character in enumerate(number) if character.isdigit()])
    return number[:at] + rng.choice([d for d in "0123456789" if d != number[at]]) + number[at + 1 :]


def _marked(sound, *faulty):
    """Puts two marks into both sides, and then one of the `faulty` pairs into the target."""

    def planter(segment, languages, rng):
        def mark(text, marks, places):
            words = text.split(" ")
            first, last = sorted(round(place * len(words)) for place in places)
            return " ".join([*words[:first], marks[0], *words[first:last], marks[1], *words[last:]])

        places = rng.random(), rng.random()
        source = mark(segment.source, sound, places)
        targets = (mark(segment.target, marks, places) for marks in (sound, rng.choice(faulty)))
        return [segment._replace(source=source, target=target) for target in targets]

    return planter


def _term(*, forbidden):
    def planter(segment, languages, rng):
        for source, target, *others in _rows(languages):
            pattern = rf"\b{target}(?:e?[sn]|er?n?)?\b"
            has_source = re.search(rf"(?<![a-z-]){source}s?(?![a-z-])", segment.source)
            if has_source and len(re.findall(pattern, segment.target)) == 1:
                new = rng.choice(others) if forbidden else "Xylophon"
                return segment, segment._replace(target=re.sub(pattern, new, segment.target))
        return None

    return planter


def _copy(segment, languages, rng):
    is_translated = _WORD.findall(segment.source.lower()) != _WORD.findall(segment.target.lower())
    return (segment, segment._replace(target=segment.source)) if is_translated else None


def _half_copy(segment, languages, rng):
    source, target = segment.source.split(), segment.target.split()
    mixed = " ".join(target[: len(target) // 2] + source[len(source) // 2 :])
    return (segment, segment._replace(target=mixed)) if len(source) >= 16 else None


def _noted(note):
    """Gives the target just the room that it needs, and then one word more."""

    def planter(segment, languages, rng):
        sound = segment._replace(note=note(len(segment.target), languages[1]))
        return sound, sound._replace(target=f"{rng.choice(segment.target.split())}, {sound.target}")

    return planter


def _cue(length, lang):
    seconds = (length + 1) / (20 if lang == "en" else 17)
    return f"00:00:00,000 --> 00:{int(seconds // 60):02}:{seconds % 60:06.3f}"


def _swap_letters(word, rng):
    at = rng.randrange(1, len(word) - 2)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


_BOLD, _CODES = ("<b>", "</b>"), ('<x id="1"/>', '<x id="2"/>')
PLANTERS = {
    "Tag lost": ("tags", _marked(_BOLD, ("<b>", ""), ("", "</b>"), ("", ""))),
    "Tag changed": ("tags", _marked(_CODES, (_CODES[0],) * 2, (_CODES[0], '<x id="3"/>'))),
    "Tags out of order": ("tags", _marked(_BOLD, _BOLD[::-1])),
    "Placeholder lost": (
        "placeholders",
        _marked(("{name}", "%1"), ("{Name}", "%1"), ("{name}", "")),
    ),
    "Placeholders moved": ("placeholders", _marked(("%s", "%d"), ("%d", "%s"))),
    "Stray brace": ("placeholders", _marked(("{0}", "{1}"), ("{0}}", "{1}"), ("{0}", "{ {1}"))),
    "Number lost": ("numbers", _shared_number(lambda number, rng: "")),
    "Digit changed": ("numbers", _shared_number(_other_digit)),
    "Number added": ("numbers", _edit(" ", lambda _, rng: f" {rng.randrange(2, 200)} ")),
    "Term replaced": ("terms", _term(forbidden=False)),
    "Forbidden term": ("terms", _term(forbidden=True)),
    "Source copied": ("untranslated", _copy),
    "Half copied": ("untranslated", _half_copy),
    "Word doubled": ("doubled", _edit(r"(?<!\S)[^\W\d_]+(?![\w'’-])", lambda w, rng: f"{w} {w}")),
    "Space doubled": ("doubled", _edit(" ", lambda space, rng: "  ")),
    "End mark lost": ("punctuation", _edit(r"(?<=\w)[.?!:]$", lambda mark, rng: "")),
    "End mark changed": ("punctuation", _edit(r"[.?]$", lambda m, rng: "?" if m == "." else ".")),
    "Two targets": ("consistency", _edit(_WORD, lambda word, rng: word + "x")),
    "Too long": ("length", _noted(lambda length, lang: f"At most {length} characters")),
    "Too quick to read": ("speed", _noted(_cue)),
    "Letters swapped": ("spelling", _edit(r"\b[^\W\d_]{5,}\b", _swap_letters)),
}
