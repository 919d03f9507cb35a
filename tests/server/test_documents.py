from datetime import timedelta

from redraft.store import downloads
from tests.formats.documents.office.building import docx, paragraph, run
from tests.formats.documents.translating import sources

FILE = "Preis ä?.docx", docx(paragraph(run("Good morning")))


def test_both_routes_translate_a_document(client, key, monkeypatch):
    headers = key("acme")
    client.post("/postedit", json={"source": "Good morning", "target": "Moin"}, headers=headers)
    answer = client.post("/translate/file", files={"file": FILE}, headers=headers)
    assert sources("a.docx", answer.content) == ["Moin"]

    form = {"source": "en", "target": "de", "api_key": headers["Authorization"].split()[1]}
    sent = client.post("/libretranslate/translate_file", data=form, files={"file": FILE})
    url = sent.json()["translatedFileUrl"]
    assert url.endswith(".Preis_%C3%A4__de.docx")
    assert client.get(url).content == answer.content
    monkeypatch.setattr(downloads, "LIFETIME", timedelta(0))
    assert client.get(url).status_code == 404


def test_libretranslate_names_what_is_wrong_with_a_file(client):
    form = {"source": "en", "target": "de"}
    for files, cause in (({"file": ("a.pdf", b"%PDF")}, "is a damaged PDF file"), (None, "file")):
        answer = client.post("/libretranslate/translate_file", data=form, files=files)
        assert answer.status_code == 400
        assert cause in answer.json()["error"]
