import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.plausibility import language_warning
from tests.formats.reading import pairs


def test_a_belarusian_catalogue_is_not_german(shared):
    data = (shared / "formats/po-belarusian-cp1251.po").read_bytes()
    sides = [(s.source, s.target) for s in open_document(data, "a.po", "en", "de").segments]
    assert "its targets are not German" in language_warning(sides, "de")
    assert language_warning(sides, "be") is None


@pytest.mark.parametrize("lang", ["de", "es"])
@pytest.mark.parametrize("stream", ["news", "lohelp"])
def test_real_text_passes_as_its_own_language_only(shared, lang, stream):
    data = (shared / f"data/en-{lang}/{stream}.test.tsv").read_bytes()
    sides = pairs("a.tsv", data, "en", lang, "stream")[:60]
    passed = [code for code in ("de", "es", "nl", "ru", "ja") if not language_warning(sides, code)]
    assert passed == [lang]
