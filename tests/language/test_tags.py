import pytest

from redraft.language.names import full_name_of, name_of
from redraft.language.tags import is_plain_code, region_of, script_of, spelled


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("PT_br", "pt-BR"),
        ("ger-ch", "de-CH"),
        ("iw", "he"),
        ("de_DE.UTF-8", "de-DE"),
        ("sr_RS@latin", "sr-Latn-RS"),
        ("zh-CHT", "zh-Hant"),
        ("es-419", "es-419"),
        ("ca@valencia", "ca-valencia"),
        ("en-x-pseudo", "en-x-pseudo"),
        ("de-ourbigclient", "de-ourbigclient"),
        ("", ""),
    ],
)
def test_a_tag_is_read_as_people_and_tools_write_it(written, tag):
    assert spelled(written) == tag


def test_nothing_is_inferred_for_an_unknown_language():
    assert (script_of("qqq"), region_of("qqq"), name_of("qqq")) == ("", "", "qqq")


def test_names():
    assert (name_of("pt_BR"), full_name_of("pt_BR")) == ("Portuguese", "Portuguese (Brazil)")


def test_a_heading_that_begins_with_a_code_is_none():
    assert [is_plain_code(it) for it in ("zh_Hant_TW", "de_notes", "German")] == [
        True,
        False,
        False,
    ]
