from tests.formats.reading import tmx, xliff

MEMORY = ("a.tmx", tmx({"en": "red door", "de": "rote Tür"}))


def test_import_translate_and_export(client):
    answer = client.post("/import", files={"file": MEMORY}, data={"domain": "homes"})
    assert (answer.json()["learned"], answer.json()["skipped"]) == (1, 0)
    terms = client.post("/import", files={"file": ("a.csv", "cat;Katze")}, data={"glossary": True})
    assert terms.json()["terms"] == 1

    document = xliff('<trans-unit id="1"><source>red door</source></trans-unit>')
    answer = client.post("/translate/file", files={"file": ("C:\\jobs\\Tür.xlf", document)})
    assert 'state-qualifier="mt-suggestion">rote Tür</target>' in answer.text
    assert answer.headers["content-disposition"] == "attachment; filename*=UTF-8''T%C3%BCr.xlf"

    assert "red door\trote Tür\ten\tde\t\t\thomes" in client.get("/export?format=tsv").text
    assert "<seg>Katze</seg>" in client.get("/export?glossary=true").text


def test_a_key_imports_and_exports_in_its_own_workspace_only(client, key):
    one, two, reader = key("one"), key("two"), key("one", "translate")
    client.post("/import", files={"file": MEMORY}, headers=one)
    backup = client.get("/export?format=jsonl", headers=one).content
    assert client.get("/export?format=jsonl", headers=two).content == b""
    assert client.get("/export?workspace=one", headers=two).status_code == 403
    assert client.get("/export", headers=reader).status_code == 403
    assert client.post("/import", files={"file": MEMORY}, headers=reader).status_code == 403
    answer = client.post("/import", files={"file": ("b.jsonl", backup)}, headers=two)
    assert answer.json()["workspaces"] == ["two"]


def test_refusals_say_what_to_change(client):
    broken = client.post("/import", files={"file": ("a.tmx", MEMORY[1][:-20])})
    mistyped = client.post("/import", files={"file": MEMORY}, data={"domian": "homes"})
    assert (broken.status_code, mistyped.status_code) == (422, 422)
    assert broken.json()["detail"].startswith("a.tmx, line 2: broken")
    assert "did you mean domain" in mistyped.json()["detail"]
    assert client.get("/postedits").json()["total"] == 0


def test_a_catalogue_in_another_language_is_translated_with_a_warning(client):
    po = 'msgid "Open the file"\nmsgstr "Адкрыць гэты файл"\n'
    answer = client.post("/translate/file", files={"file": ("a.po", po)})
    assert answer.headers["redraft-warning"].startswith("its targets are not German")


def test_terminal_codes_come_through_a_translation(client):
    client.post("/postedit", json={"source": "Error", "target": "Fehler"})
    po = 'msgid "\\033[1;31mError\\033[0m\\a"\nmsgstr ""\n'
    answer = client.post("/translate/file", files={"file": ("a.po", po)})
    assert answer.text.endswith('msgstr "\\033[1;31mFehler\\033[0m\\a"\n')


def test_a_file_in_a_code_page_is_read_once_that_is_named(client):
    table = {"file": ("a.csv", "en,de\nThe door,Die Tür\n".encode("cp1252"))}
    refusal = client.post("/import", files=table)
    assert "windows-1252" in refusal.json()["choices"]["encoding"]
    named = {"encoding": "windows-1252"}
    assert client.post("/import", files=table, data=named).json()["learned"] == 1
    text = {"file": ("a.txt", "The door\n£\n".encode("cp1252"))}
    assert client.post("/translate/file", files=text, data=named).text == "Die Tür\n£\n"
