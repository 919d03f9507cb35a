"""The news for open editors, with no stream around it."""

import sqlalchemy as sa

from redraft.server.editor.watch import Listener, Watch
from redraft.store.documents import Documents
from redraft.store.keys import Keys
from redraft.store.live import heads


def test_a_confirmation_is_read_once_however_many_editors_are_open(team):
    _, id = team.project(a_txt="Open")
    database, statements = team.store.database, []
    document, cursor = Documents(database).get("ours", id), heads(database, [id])[id].cursor
    team.translator.do(id, 0, "confirm", "Öffnen")
    key = Keys(database).all()[0].id
    sa.event.listen(
        database._backend.engine, "before_cursor_execute", lambda *it: statements.append(it[2])
    )

    def cost(editors):
        statements.clear()
        told = Watch(database).read([Listener(document, "", key, cursor) for _ in range(editors)])
        assert ["Öffnen" in events.decode() for _, events in told] == [True] * editors
        return len(statements)

    assert cost(500) == cost(1)
