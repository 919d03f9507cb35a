"""Against the tokenizers of transformers, with the files laid out as the published models' are."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import json
import shutil

import sentencepiece
from transformers import AutoTokenizer, M2M100Config, M2M100Tokenizer
from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.catalogue import M2M_LANGUAGES, listings
from redraft.neural.serving.masking import Masked
from redraft.neural.serving.prefixes import marian_token, t5_prefix
from redraft.neural.serving.subwords import Subwords
from redraft.text.errors import InputError

TEXTS = ["He sees pages.", "Tom  needs 12 drawings, Anna 3!", "Niemand löscht Akten", "a ñ b"]
THAI, PERSIAN = "ทำงาน", "می\N{ZERO WIDTH NON-JOINER}خواهم"


@pytest.mark.parametrize("text", TEXTS)
def test_the_ids_are_those_of_transformers(baseline, subwords, text):
    tokenizer = AutoTokenizer.from_pretrained(baseline.folder)
    task = "German: " if baseline.config()["model_type"] == "t5" else ">>deu<< "
    assert subwords.encode_source(text) == tokenizer(task + text).input_ids
    assert subwords.encode_target(text) == tokenizer(text_target=text).input_ids


@pytest.fixture(scope="module")
def m2m(tmp_path_factory):
    folder = tmp_path_factory.mktemp("m2m")
    with (path := folder / "sentencepiece.bpe.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*TEXTS[:3], THAI, PERSIAN, "m2"] * 20),
            model_writer=file,
            model_type="bpe",
            vocab_size=90,
            hard_vocab_limit=False,
            character_coverage=1.0,
            minloglevel=2,
        )
    model = sentencepiece.SentencePieceProcessor(str(path))
    pieces = [
        "<s>",
        "<pad>",
        "</s>",
        "<unk>",
        *map(model.id_to_piece, range(len(model) - 1, 2, -1)),
    ]
    (folder / "vocab.json").write_text(json.dumps({piece: id for id, piece in enumerate(pieces)}))
    M2M100Config(vocab_size=len(pieces) + 108).save_pretrained(folder)
    return Baseline("m2m", folder, (), "")


@pytest.mark.parametrize(
    ("source", "target"), [("en", "de"), ("nb-NO", "pt-BR"), ("zh-Hans", "zu")]
)
def test_m2m_is_told_both_languages(m2m, source, target):
    codes = [lang[:2].replace("nb", "no") for lang in (source, target)]
    files = (str(m2m.folder / name) for name in ("vocab.json", "sentencepiece.bpe.model"))
    tokenizer, subwords = M2M100Tokenizer(*files, *codes), Subwords(m2m, source, target)
    assert FAIRSEQ_LANGUAGE_CODES["m2m100"] == M2M_LANGUAGES
    for text in TEXTS:
        assert subwords.encode_source(text) == tokenizer(text).input_ids
        written = [*subwords.start, *subwords.encode_target(text)]
        assert written == [tokenizer.eos_token_id, *tokenizer(text_target=text).input_ids]


def test_a_language_that_m2m_lacks_is_refused(m2m):
    with pytest.raises(InputError, match="lacks the language eo"):
        Subwords(m2m, "en", "eo")


def test_letters_that_are_respelled_are_known_but_flattened_signs_are_not(m2m):
    knows = Subwords(m2m, "th", "en").knows
    assert Masked(THAI, "th", knows).text == THAI
    assert Masked(PERSIAN, "fa", knows).text == PERSIAN
    assert "X1" in Masked("3 m²", "en", knows).text


def test_a_marian_with_two_vocabularies_is_refused(marian, tmp_path):
    folder = shutil.copytree(marian.folder, tmp_path / "model")
    settings = folder / "tokenizer_config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"separate_vocabs": True}))
    with pytest.raises(InputError, match="a vocabulary for each language"):
        Subwords(Baseline.find(str(folder)), "en", "de")


@pytest.mark.parametrize(
    ("codes", "target", "code"),
    [
        ("", "de", None),
        ("nld deu", "de-AT", "deu"),
        ("pt_BR pt es", "pt", "pt"),
        ("pt_BR pt es", "pt-br", "pt_BR"),
        ("por pob", "pt-BR", "pob"),
        ("pob por", "pt-PT", "por"),
        ("dan nno nob swe", "no", "nob"),
        ("dan nno nob swe", "nn", "nno"),
        ("yue cmn_Hans cmn_Hant", "zh-TW", "cmn_Hant"),
        ("yue cmn_Hant cmn_Hans", "zh-CN", "cmn_Hans"),
        ("cmn cmn_Hant cmn_Hans", "zh", "cmn_Hans"),
        ("ary ara", "ar", "ara"),
    ],
)
def test_marian_is_told_the_target_language(codes, target, code):
    tokens = [f">>{each}<<" for each in codes.split()]
    found = marian_token("model", {"source_lang": "en"}, ["the", *tokens], "en", target)
    assert found == (code and f">>{code}<<")


def test_a_t5_that_lists_no_task_is_asked_in_words():
    assert t5_prefix("model", {}, "es", "pt-BR") == "translate Spanish to Portuguese: "


@pytest.mark.parametrize(
    ("source", "target", "names"),
    [
        ("en-US", "de-AT", ["opus-mt-en-de", "m2m100_418M", "t5-small"]),
        ("de", "en", ["opus-mt-de-en", "m2m100_418M"]),
        ("en", "pt-BR", ["opus-mt-tc-big-en-pt", "m2m100_418M"]),
        ("en", "uk", ["opus-mt-tc-big-en-zle", "opus-mt-en-uk", "m2m100_418M"]),
        ("en", "ko", ["m2m100_418M"]),
        ("th", "zu", ["m2m100_418M"]),
        ("en", "tlh", []),
    ],
)
def test_the_catalogue_names_the_best_first(source, target, names):
    assert [each.name.partition("/")[2] for each in listings(source, target)] == names
