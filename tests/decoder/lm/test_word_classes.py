import numpy as np

from redraft.decoder.lm.word_classes import RARE, word_classes


def test_words_share_a_class_by_case_and_ending_unless_frequent_or_rare():
    frequent = [f"{n}en" for n in range(300)]
    others = ["roten", "alten", "Karten", "rote", "einmaligen"]
    text = np.array([*range(1, 301)] * 3 + [*range(301, 305)] * 2 + [305, 0], np.uint32)
    boundary, *classes = word_classes(frequent + others, text)
    red, old, cards, other_ending, once = classes[300:]

    assert (boundary, once) == (0, RARE)
    assert red == old
    assert len({*classes[:300], red, cards, other_ending, RARE}) == 304
