"""Rule extraction straight from its definition, and random aligned text to try it on.

Words are strings here. A pair is its source, its target and their links.
"""

import math
from collections import Counter
from itertools import combinations, pairwise, product

MAX_SYMBOLS, MAX_GAPS, MAX_SPAN = 5, 2, 15
NULL = None


def random_pair(rng, lengths=(1, 8), words="abcd"):
    """Mostly word for word, with some words moved, doubled, dropped and added."""
    source = rng.choices(words, k=rng.randint(*lengths))
    slots = [[i] for i in range(len(source)) for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 2]))]
    for _ in range(1 + len(source) // 4):
        at = rng.randint(0, len(slots))
        if rng.random() < 0.3:
            slots.insert(at, rng.sample(range(len(source)), min(len(source), rng.choice([0, 2]))))
        else:
            slots[at : at + 3] = reversed(slots[at : at + 3])
    target = [(source[slot[0]].upper() if slot else "N") + rng.choice("112") for slot in slots]
    return source, target, [(i, j) for j, slot in enumerate(slots) for i in slot]


def phrase_pairs(links):
    """Target spans by source span, inclusive: consistent, and with linked words at the edges."""
    phrases = {}
    linked = {i for i, _ in links}
    for first, last in product(linked, repeat=2):
        if image := [j for i, j in links if first <= i <= last]:
            low, high = min(image), max(image)
            consistent = all(first <= i <= last for i, j in links if low <= j <= high)
            if consistent and max(last - first, high - low) < MAX_SPAN:
                phrases[first, last] = low, high
    return phrases


def occurrences(source):
    """The positions of each pattern's words, and the gaps between them."""
    for size in range(1, MAX_SYMBOLS + 1):
        for words in combinations(range(len(source)), size):
            gaps = [(a + 1, b - 1) for a, b in pairwise(words) if b > a + 1]
            if words[-1] - words[0] < MAX_SPAN and _fits(words, len(gaps)):
                yield words, gaps


def rules_at(pair, phrases, words, inner):
    """At most one for each choice of gaps at the edges: that with the smallest span."""
    source, target, links = pair
    if not any(i in words for i, _ in links):
        return
    first, last = words[0], words[-1]
    for leads, trails in product([False, True], repeat=2):
        if not _fits(words, len(inner) + leads + trails):
            continue
        lefts = range(first - 1, -1, -1) if leads else [first]
        rights = range(last + 1, len(source)) if trails else [last]
        for left, right in product(lefts, rights):
            gaps = [(left, first - 1)] * leads + inner + [(last + 1, right)] * trails
            if all(span in phrases for span in [(left, right), *gaps]):
                images = [phrases[gap] for gap in gaps]
                yield (
                    _side(source, (left, right), gaps),
                    _side(target, phrases[left, right], images),
                )
                break


def extract(pairs):
    """The features of every rule of a bitext, by source and target side."""
    patterns, sides, counts, pattern_of = Counter(), Counter(), Counter(), {}
    for pair in pairs:
        phrases = phrase_pairs(pair[2])
        for words, gaps in occurrences(pair[0]):
            pattern = _side(pair[0], (words[0], words[-1]), gaps)
            patterns[pattern] += 1
            for rule in rules_at(pair, phrases, words, gaps):
                counts[rule] += 1
                sides[rule[0]] += 1
                pattern_of[rule] = pattern
    forward = link_counts(pairs)
    backward = Counter({(e, f): count for (f, e), count in forward.items()})
    return {
        rule: {
            "CoherentP": -math.log10(count / patterns[pattern_of[rule]]),
            "Count": math.log10(1 + count),
            "SampleCount": math.log10(1 + patterns[pattern_of[rule]]),
            "SingletonF": sides[rule[0]] == 1,
            "SingletonFE": count == 1,
            "MaxLexEgivenF": _max_lex(*rule, forward),
            "MaxLexFgivenE": _max_lex(*reversed(rule), backward),
        }
        for rule, count in counts.items()
    }


def link_counts(pairs):
    counts = Counter()
    for source, target, links in pairs:
        counts.update((source[i], target[j]) for i, j in links)
        counts.update((f, NULL) for n, f in enumerate(source) if all(i != n for i, _ in links))
        counts.update((NULL, e) for n, e in enumerate(target) if all(j != n for _, j in links))
    return counts


def _fits(words, gaps):
    return gaps <= MAX_GAPS and len(words) + gaps <= MAX_SYMBOLS


def _side(sentence, span, gaps):
    symbols = dict(enumerate(sentence[span[0] : span[1] + 1], span[0]))
    for k, (first, last) in enumerate(gaps, 1):
        symbols |= dict.fromkeys(range(first, last + 1)) | {first: f"[X,{k}]"}
    return " ".join(filter(None, symbols.values()))


def _max_lex(given_side, side, counts):
    def words(text):
        return [symbol for symbol in text.split() if not symbol.startswith("[X,")]

    totals = {
        given: sum(count for (word, _), count in counts.items() if word == given)
        for given in [*words(given_side), NULL]
    }
    best = [max(counts[g, word] / (totals[g] or 1) for g in totals) for word in words(side)]
    return sum(-math.log10(p) if p else 99 for p in best)
