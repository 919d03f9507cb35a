from redraft.store.keys import Keys, Rights


def test_a_key_opens_its_workspace_until_it_is_revoked(store):
    keys = Keys(store.database)
    assert not keys.in_use()
    secret = keys.create("acme", Rights.TRANSLATE, "website")
    key = keys.verify(secret)
    assert (key.workspace, key.rights, key.name) == ("acme", Rights.TRANSLATE, "website")
    assert keys.all() == [key]
    assert keys.revoke(key.id)
    assert keys.verify(secret) is None
    assert keys.in_use()


def test_only_the_whole_secret_opens(store):
    keys = Keys(store.database)
    secret = keys.create("acme")
    for wrong in (secret[:-1], secret + "0", keys.all()[0].id, "", "\0", "\ud800"):
        assert keys.verify(wrong) is None
    assert not keys.revoke("rd_")


def test_the_secret_is_not_stored(store):
    secret = Keys(store.database).create("acme")
    with store.database.read() as connection:
        assert secret[-32:] not in repr(connection.exec_driver_sql("SELECT * FROM keys").one())
