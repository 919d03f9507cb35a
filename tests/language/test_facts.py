import pytest

from redraft.language.facts import all_languages, in_any_language, language
from redraft.language.tables import described, listed, tables
from redraft.language.tags import matches, primary, region_of, script_of


def test_every_file_loads_and_has_the_shared_words():
    assert len(all_languages()) > 50
    assert all("etc" in each.abbreviations for each in all_languages())


@pytest.mark.parametrize("tag", ["de", "DE", "de_AT", "deu", "de-CH.UTF-8"])
def test_any_tag_of_a_language_finds_its_facts(tag):
    assert primary(tag) == "de"
    assert language(tag).capital_nouns


def test_an_unknown_language_has_the_defaults():
    assert language("../de") == language("tlh") == language("und")
    assert language("tlh").spaces


def test_a_language_may_start_from_another():
    assert language("yue").segmenter == language("cmn").segmenter == "jieba"


def test_lists_are_joined():
    assert language("en").function_words < language("en").closed_class
    assert {"you", "vous"} <= in_any_language("second_person")


def test_the_second_person_is_part_of_what_the_tables_list():
    for lang in described():
        source = tables(lang).source
        assert language(lang).second_person <= {*listed(source.you), *listed(source.your)}


def test_scripts_and_regions_are_inferred():
    assert (script_of("zh-TW"), region_of("zh-Hant"), region_of("de")) == ("hant", "TW", "DE")
    assert matches("zh-CN", "zh-Hans")
    assert not matches("zh-TW", "zh-Hans")
