from contextlib import closing
from pathlib import Path

from redraft.engine import Context, Engine, Model, Store
from redraft.neural.serving.versions import Version, Versions


def test_workspaces_are_listed_and_deleted_with_their_adapted_models(terminal):
    with closing(Store("s.db")) as store:
        for name in "zenith", "acme":
            Engine(Model.empty("en", "de"), store).learn("Open", "Auf", Context(name))
            (folder := Versions(Path("s.db.adapted"), name, "en", "de").folder / "1").mkdir(
                parents=True
            )
            Version(name, "t5", "0", 0.5, 1, 1, "2031-05-04").save(folder)
    terminal.run("workspaces delete zenith --store s.db")
    listed = terminal.run("workspaces list --store s.db").out
    assert listed == "acme\tprojects: 0\tpost-edits: 1\tterms: 0\tkeys: 0\n"
    assert list(Path("s.db.adapted").iterdir()) == [folder.parent]
    assert "no workspace zenith" in terminal.fail("workspaces delete zenith --store s.db")
