from redraft.store.feed import Feed
from redraft.store.workspaces import list_workspaces


def changes(store, after, model, limit=10**6):
    """The events of all workspaces after a sequence, in order, as engines read them."""
    until = store.latest()
    feeds = [Feed(store.database, name, model) for name in list_workspaces(store.database)]
    found = (it for feed in feeds for it in feed.changes(after, [], limit) if it.sequence <= until)
    return sorted(found, key=lambda it: it.sequence)[:limit]
