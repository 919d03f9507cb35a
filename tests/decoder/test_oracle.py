from collections import defaultdict

import pytest

from redraft.grammar.features import FEATURE, features
from redraft.grammar.rules import gap
from redraft.native._native import Grammar, StaticModel, Vocabulary, decode
from tests import oracle


@pytest.fixture(scope="module")
def language_model(shared, tmp_path_factory):
    """The oracle's ARPA file, with word ids in place of its words."""
    vocabulary, folder = Vocabulary(), tmp_path_factory.mktemp("lm")
    with (folder / "lm.arpa").open("w") as arpa:
        for line in oracle.lines(shared / "oracle/lm.arpa"):
            fields = line.split("\t")
            if len(fields) > 1:
                fields[1] = " ".join(
                    word if word in ("<s>", "</s>", "<unk>") else str(*vocabulary.encode([word]))
                    for word in fields[1].split()
                )
            print("\t".join(fields), file=arpa)
    StaticModel.compile(str(folder / "lm.arpa"), str(folder / "lm.klm"))
    return vocabulary, StaticModel(str(folder / "lm.klm"), len(vocabulary))


def load_grammar(path, forms, vocabulary):
    by_side = defaultdict(list)
    for (source, target), values in oracle.read_grammar(path).items():
        symbols = [
            gap(int(word[3]) - 1) if word.startswith("[X,") else vocabulary.encode([word])[0]
            for word in target.split()
        ]
        by_side[source].append((symbols, [], features(values), []))
    grammar = Grammar(len(forms))
    for source, rules in by_side.items():
        if sites := oracle.sites_of(source, forms):
            grammar.add(rules, sites)
    for i, word in enumerate(vocabulary.encode(forms)):
        grammar.add([([word], [], features({"PassThrough": 1}), [])], [((i, i + 1), [])])
    return grammar


@pytest.mark.parametrize("condition", ["static", "online"])
@pytest.mark.parametrize("n", range(20))
def test_best_scores_are_cdecs(shared, language_model, condition, n):
    folder, (vocabulary, model) = shared / "oracle", language_model
    forms = oracle.lines(folder / "sentences.txt")[n].split()
    grammar = load_grammar(folder / f"{condition}/grammar.{n}", forms, vocabulary)
    weights = oracle.read_weights(folder)
    without_lm = weights.copy()
    without_lm[[FEATURE["LanguageModel"], FEATURE["LanguageModelOOV"]]] = 0

    for name, chosen, pop_limit in (("1best", weights, 1000), ("1best-nolm", without_lm, 1)):
        [best], _ = decode(grammar, chosen, model, pop_limit=pop_limit)
        expected = float(oracle.lines(folder / f"{condition}.{name}.txt")[n].split(" ||| ")[3])
        assert best.score == pytest.approx(expected, abs=2e-4)
        assert best.features @ chosen == pytest.approx(expected, abs=2e-4)


def test_sentence_probabilities_are_cdecs(shared, language_model):
    vocabulary, model = language_model
    for line in oracle.lines(shared / "oracle/static.1best.txt"):
        _, text, values, _ = line.split(" ||| ")
        words = [*vocabulary.encode(text.split()), 0]
        total = sum(model.log10_probability(words[:i], word) for i, word in enumerate(words))
        assert total == pytest.approx(oracle.parse_features(values)["LanguageModel"], abs=1e-3)
