import pytest

from redraft.engine import Model
from redraft.grammar.aligned_pair import align
from redraft.native._native import Lexicon, Vocabulary
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from tests.toy import toy_pairs, true_links


class Aligner:
    def __init__(self, model):
        self.model = model
        self.lexicon, self.vocabulary = Lexicon(*model.link_counts), Vocabulary(model.vocabulary)

    def __call__(self, source, target, **options):
        forms = make_pair(Source(source, "en"), target, "de", self.model.truecaser)
        return align(forms, self.lexicon, self.vocabulary, **options)

    def words(self, source, target, **options):
        """The linked words, as they are written."""
        ours, theirs = Source(source, "en").tokens, Source(target, "de").tokens
        links = self(source, target, **options).links
        return {(ours[i].surface, theirs[j].surface) for i, j in links}


@pytest.fixture
def aligner(model):
    return Aligner(model)


@pytest.fixture
def untrained():
    return Aligner(Model.empty("en", "de"))


def test_known_words_get_their_true_links(aligner):
    pairs = toy_pairs(100, seed=1)
    ours = {(n, link) for n, pair in enumerate(pairs) for link in aligner(*pair).links}
    true = {(n, link) for n, pair in enumerate(pairs) for link in true_links(*pair)}
    assert len(ours & true) > 0.98 * len(ours)
    assert len(ours & true) > 0.9 * len(true)


@pytest.mark.parametrize(
    ("source", "target", "new"),
    [
        ("The widget is new.", "Das Bedienfeld ist neu.", {("widget", "Bedienfeld")}),
        ("The door is new.", "Die Pforte ist neu.", {("door", "Pforte")}),
        ("You can shred the file.", "Sie können die Datei häckseln.", {("shred", "häckseln")}),
        (
            "The shiny widget is new.",
            "Das blanke Bedienfeld ist neu.",
            {("shiny", "blanke"), ("widget", "Bedienfeld")},
        ),
        (
            "The picture list is new.",
            "Die Bilderliste ist neu.",
            {("picture", "Bilderliste"), ("list", "Bilderliste")},
        ),
    ],
)
def test_words_never_seen_are_linked(aligner, source, target, new):
    sources = {word for word, _ in new}
    assert {link for link in aligner.words(source, target) if link[0] in sources} == new


def test_with_no_counts_it_follows_the_diagonal(untrained):
    assert untrained("we like tea", "wir mögen Tee").links == [(0, 0), (1, 1), (2, 2)]


def test_with_no_counts_spelling_beats_position(untrained):
    links = untrained.words("configuration of Kubernetes", "Kubernetes zur Konfiguration")
    assert {("configuration", "Konfiguration"), ("Kubernetes", "Kubernetes")} <= links


def test_earlier_postedits_beat_position(untrained):
    for pair in (untrained("rinse", "spülen"), untrained("cups", "Tassen")):
        untrained.lexicon.add(pair.source, pair.target, pair.links)
    assert untrained("rinse cups", "Tassen spülen").links == [(0, 1), (1, 0)]


def test_a_class_token_is_linked_to_its_twin_or_to_nothing(untrained):
    links = untrained.words("step 3 of 12 for %s", "von 12 Schritt 3 für dich")
    assert {link for link in links if not "".join(link).isalpha()} == {("3", "3"), ("12", "12")}


def test_words_inside_the_same_tags_are_linked(untrained):
    assert ("here", "hier") in untrained.words("click <b>here</b>", "<b>hier</b> drücken")


def test_a_prefix_leaves_the_rest_of_the_source_free(aligner):
    links = aligner.words("You can close the red door.", "Sie können die", is_prefix=True)
    assert links == {("You", "Sie"), ("can", "können"), ("the", "die")}


def test_links_depend_neither_on_word_ids_nor_on_forgotten_pairs(model, aligner):
    pairs = [(s.replace("the", "one odd"), t.replace("ie", "ei")) for s, t in toy_pairs(30, seed=2)]
    for texts in reversed(pairs):
        pair = aligner(*texts)
        aligner.lexicon.add(pair.source, pair.target, pair.links)
        aligner.lexicon.remove(pair.source, pair.target, pair.links)
    fresh = Aligner(model)
    assert [aligner(*pair).links for pair in pairs] == [fresh(*pair).links for pair in pairs]


def test_a_long_pair_does_not_underflow(aligner):
    pair = aligner(*(" ".join(side) for side in zip(*toy_pairs(60, seed=3), strict=True)))
    assert len({i for i, _ in pair.links}) > 0.9 * len(pair.source) > 300
