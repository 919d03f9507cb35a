from redraft.store.keys import Keys, Rights

PAIR = {"source": "Close the hatch.", "target": "Schließe die Luke."}


def test_sharing_and_moving_take_a_key_of_both_workspaces(connect, store):
    client, keys = connect(), Keys(store.database)
    general, acme = (keys.create(it, Rights.ADMIN) for it in ("general", "acme"))
    translator, rival = keys.create("acme"), keys.create("rival", Rights.ADMIN)

    def send(secret, verb, path, **options):
        return client.request(verb, path, headers={"Authorization": f"Bearer {secret}"}, **options)

    def share(secret, key):
        return send(secret, "POST", "/editor/sharing/readers", json={"other": "acme", "key": key})

    def move(key):
        entry = {"kind": "postedit", "id": "1", "other": "general", "key": key}
        return send(translator, "POST", "/editor/sharing/moves", json=entry).status_code

    assert [share(general, it).status_code for it in ("", translator, rival)] == [403] * 3
    assert share(general, acme).json() == {"reads": [], "readers": ["acme"]}
    send(translator, "POST", "/postedit", json=PAIR | {"id": "1", "document": "merger"})
    assert (move(translator), move(general)) == (403, 200)
    [moved] = send(general, "GET", "/postedits").json()["items"]
    assert (moved["target"], moved["document"]) == (PAIR["target"], "")
    assert send(acme, "GET", "/postedits").json()["total"] == 0

    def says():
        return send(translator, "POST", "/translate", json={"text": PAIR["source"]}).json()

    assert says()["exact_match"].startswith("shared:")
    assert send(rival, "DELETE", "/editor/sharing", params={"other": "general"}).status_code == 404
    send(acme, "DELETE", "/editor/sharing", params={"other": "general"}).raise_for_status()
    assert "Luke" not in says()["translation"]
