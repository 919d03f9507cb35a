from contextlib import contextmanager, suppress
from itertools import count

import sqlalchemy as sa


class CrashError(Exception):
    pass


@contextmanager
def crashing(store, at):
    """The store dies at its `at`-th writing statement, and takes no write until the block ends.

    Gives a list, which is empty afterwards if the block ended before that.
    """
    statements, crashed = count(1), []

    def run(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")) and next(statements) >= at:
            crashed.append(statement)
            raise CrashError

    engine = store.database._backend.engine
    sa.event.listen(engine, "before_cursor_execute", run)
    try:
        with suppress(CrashError):
            yield crashed
    finally:
        sa.event.remove(engine, "before_cursor_execute", run)
