import hashlib
import os
from zipfile import ZipFile

import pytest

from redraft.engine.offline import starter
from redraft.text.errors import InputError

GERMAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nLanguage: de\n"

msgid "Delete\n    the page"
msgstr "Seite\n    löschen"

msgid "One file"
msgid_plural "%d files"
msgstr[0] "Eine Datei"
msgstr[1] "%d Dateien"

#, fuzzy
msgid "Open"
msgstr "Öffnen"

msgid "Close"
msgstr ""

msgid "Status"
msgstr "Status"

msgid "Nobody has translated this"
msgstr "Nobody has translated this"
"""


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """The only wheel that is wanted, and the only one that pip can find."""
    path = tmp_path / "shop-1.0-py3-none-any.whl"
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "shop-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: shop\nVersion: 1.0\n"
        )
        archive.writestr("shop-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        archive.writestr("shop/locale/de/LC_MESSAGES/a.po", GERMAN)
        archive.writestr("shop/locale/de/LC_MESSAGES/b.po", GERMAN)
        archive.writestr("shop/locale/de_CH/LC_MESSAGES/a.po", 'msgid "Bike"\nmsgstr "Velo"\n')
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    monkeypatch.setattr(starter, "WHEELS", {"shop==1.0": digest})
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return path


def test_reads_each_translated_message_once(wheel):
    assert starter.starter_pairs("de") == [
        ("Delete the page", "Seite löschen"),
        ("One file", "Eine Datei"),
        ("%d files", "%d Dateien"),
        ("Status", "Status"),
    ]


def test_refuses_a_changed_wheel(wheel):
    with ZipFile(wheel, "a") as archive:
        archive.writestr("shop/extra.py", "")
    with pytest.raises(InputError, match="HASHES"):
        starter.starter_pairs("de")


def test_says_what_to_do_without_an_index(wheel):
    wheel.unlink()
    with pytest.raises(InputError, match=r"^pip could not .*shop==1\.0.*start empty.*$"):
        starter.starter_pairs("de")


def test_names_the_languages_that_it_has():
    with pytest.raises(InputError, match="'it': choose de, es, fr"):
        starter.starter_pairs("it")
