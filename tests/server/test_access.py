import re

import pytest

from redraft.server import cat
from redraft.store.keys import Keys

PAIR = {"source": "merger", "target": "Geheimfusion"}
# LibreTranslate's clients fetch a translated file with no key. Its random address is the secret.
OPEN_TO_ALL = {"/", "/health", "/libretranslate/languages", "/libretranslate/download_file/1"}


_routes = []  # Describing an app takes a second, and all apps have the same.


def routes(app):
    """Every documented route and every CAT tool's, with its path filled in."""
    if _routes:
        return _routes
    found = [(verb, path) for path, item in app.openapi()["paths"].items() for verb in item]
    for protocol in cat.PROTOCOLS:
        found += [(verb, route.path) for route in protocol.router.routes for verb in route.methods]
    _routes.extend((verb.upper(), re.sub("{.*?}", "1", path)) for verb, path in found)
    return _routes


def test_once_there_is_a_key_every_route_needs_one(client, key):
    key("acme")
    for headers in ({}, {"Authorization": "Bearer rd_wrong"}):
        let_in = {
            path
            for verb, path in routes(client.app)
            if client.request(verb, path, headers=headers).status_code != 401
        }
        assert "/health" in let_in
        assert let_in <= OPEN_TO_ALL


def test_rights(client, key):
    def allowed(rights):
        headers = key("acme", rights)
        calls = {
            "translate": client.post("/translate", json={"text": "a"}, headers=headers),
            "teach": client.post("/postedit", json=PAIR, headers=headers),
            "terms": client.post("/glossary", json=PAIR, headers=headers),
            "list": client.get("/postedits", headers=headers),
            "forget": client.delete("/postedit/1", headers=headers),
            "metrics": client.get("/metrics", headers=headers),
        }
        return [name for name, answer in calls.items() if answer.status_code != 403]

    assert allowed("translate") == ["translate"]
    assert allowed("postedit") == ["translate", "teach", "terms", "list", "forget"]
    assert allowed("admin") == [*allowed("postedit"), "metrics"]


def test_a_key_for_translating_changes_nothing(client, key):
    headers = key("acme", "translate")
    writes = [(verb, path) for verb, path in routes(client.app) if verb != "GET"]
    let_in = {
        path
        for verb, path in writes
        if client.request(verb, path, headers=headers).status_code != 403
    }
    assert let_in - OPEN_TO_ALL == {
        "/translate",
        "/translate/file",
        "/check",
        "/jobs/1",
        "/libretranslate/translate",
        "/libretranslate/translate_file",
        "/mtrestservice/translatepost",
        "/mtrestservice/preorderbatch",
    }


def test_one_workspace_sees_nothing_of_another(client, key):
    acme, rival = key("acme"), key("rival", "admin")
    client.post("/postedit", json={**PAIR, "id": "1", "domain": "Geheim"}, headers=acme)
    term = client.post("/glossary", json=PAIR, headers=acme).json()["id"]
    client.post("/modernmt/memories", json={"name": "Geheim"}, headers=acme)
    asking = {"text": "the merger", "explain": True, "nbest": 5}
    assert "Geheim" in client.post("/translate", json=asking, headers=acme).text

    answers = [client.post("/translate", json=asking, headers=rival)]
    for verb, path in routes(client.app):
        for query in ("", "?workspace=acme"):
            answers.append(client.request(verb, path + query, headers=rival))
    assert not [answer.url for answer in answers if "Geheim" in answer.text]
    assert (
        client.post("/postedit", json={**PAIR, "workspace": "acme"}, headers=rival).status_code
        == 403
    )
    assert client.delete(f"/glossary/{term}", headers=rival).status_code == 404
    client.post("/postedit", json={"source": "a", "target": "b", "id": "1"}, headers=rival)
    assert client.get("/postedits", headers=acme).json()["items"][0]["target"] == "Geheimfusion"


def test_revoking_the_last_key_does_not_open_the_server(client, key, store):
    headers = key("acme")
    assert client.get("/postedits", headers=headers).status_code == 200
    Keys(store.database).revoke(headers["Authorization"].removeprefix("Bearer "))
    assert client.get("/postedits", headers=headers).status_code == 401
    assert client.get("/postedits").status_code == 401


def test_other_machines_need_a_key_or_leave(connect, key):
    assert connect(address="192.0.2.7").get("/postedits").status_code == 403
    assert connect(address="192.0.2.7", allow_anyone=True).get("/postedits").status_code == 200
    assert connect(address="192.0.2.7").get("/postedits", headers=key("a")).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_pages_of_other_sites_can_neither_read_nor_teach(client, store, headers):
    form = {"q": "a", "s": "b", "source": "en", "target": "de"}
    assert client.post("/libretranslate/suggest", data=form, headers=headers).status_code == 403
    for verb, path in routes(client.app):
        assert client.request(verb, path, headers=headers).status_code == 403
    assert store.latest() == 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"},
        {"Host": "[::1]:8000", "Origin": "http://[::1]:8000"},
        {"Host": "MT.example", "Origin": "https://mt.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_own_pages_and_links_get_in(connect, headers):
    answer = connect(allowed_hosts="a.example, mt.example").get("/postedits", headers=headers)
    assert (answer.status_code, answer.headers["cache-control"]) == (200, "no-store")
