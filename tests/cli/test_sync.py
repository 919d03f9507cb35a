import json
import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from string import ascii_uppercase

import pytest

from redraft.cli.sync_ends import StoreEnd
from redraft.formats.documents.opening import open_document
from redraft.language.paths import names
from redraft.store.store import Store
from tests.projects.office import Office
from tests.projects.sync.checkout import Tilde
from tests.projects.sync.layouts import BILINGUAL, MONOLINGUAL

ONE = "sync locales/en.json --out 'locales/{lang}.json' --source en --target de"
SETTINGS = """
source = "en"
targets = ["de", "pt-BR", "he"]

[[files]]
source = "web/en.json"
target = "web/{lang}.json"

[[files]]
source = "res/values/strings.xml"
target = "res/values-{android}/strings.xml"

[[files]]
source = "po/app.pot"
target = "po/{posix}.po"
"""
LANGS = {"de": ("de", "de"), "pt-BR": ("pt-rBR", "pt_BR"), "he": ("iw", "he")}
SOURCES = {"json": "web/en.json", "xml": "res/values/strings.xml", "po": "po/app.pot"}


@pytest.fixture(autouse=True)
def no_ci(monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME"):
        monkeypatch.delenv(name, raising=False)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def git(*arguments):
    identity = (
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    )
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def tree():
    files = (it for it in Path().rglob("*") if it.is_file() and it.parts[0] != ".git")
    return {it: it.read_bytes() for it in files if ".db" not in it.name}


class History:
    """A repository whose strings change, and every translation that a person has made in it."""

    def __init__(self, terminal, office):
        self.terminal, self.office, self.chance = terminal, office, random.Random(31)
        self.sources = {
            suffix: {f"app.k{n}": f"Text {suffix} {n}" for n in range(10, 60, 10)}
            for suffix in SOURCES
        }
        self.human = {}  # By format, language and source.
        self.branch = "main"

    def path(self, suffix, lang):
        android, posix = LANGS[lang]
        return Path(
            {
                "json": f"web/{lang}.json",
                "xml": f"res/values-{android}/strings.xml",
                "po": f"po/{posix}.po",
            }[suffix]
        )

    def texts(self, suffix, lang):
        path = self.path(suffix, lang)
        segments = open_document(
            path.read_bytes(), path.name, "en" if suffix == "po" else lang, lang
        ).segments
        return {it.key.replace("_", "."): it.target or it.source for it in segments}

    def change_source(self, suffix, step):
        strings = self.sources[suffix]
        key, kind = (
            self.chance.choice(list(strings)),
            self.chance.choice(["add", "reword", "rename", "remove"]),
        )
        text = strings[key] if kind == "add" else strings.pop(key)
        if kind != "remove":
            new = key if kind == "reword" else f"app.k{11 + 2 * step}"
            strings[new] = text if kind == "rename" else f"New {suffix} {step}"

    def translate(self, suffix, lang, step, *, in_git):
        key, source = self.chance.choice(list(self.sources[suffix].items()))
        text, path = f"{source} by {lang} {ascii_uppercase[step]}", self.path(suffix, lang)
        self.human[suffix, lang, source] = text
        if in_git:
            old = rf'(?<=[">]){re.escape(self.texts(suffix, lang)[key])}(?=["<])'
            path.write_text(re.sub(old, text, path.read_text()))
            return
        actor = self.office.reviewer.actor
        [project] = actor.projects.all(actor.workspace, name=f"App ({self.branch})")
        [opened] = actor.open_all(project=project.id, name=SOURCES[suffix], target_lang=lang)
        [position] = (it.position for it in opened.segments() if it.source == source)
        self.office.reviewer.do(opened.document.id, position, "approve", text)

    def commit(self):
        for suffix, strings in self.sources.items():
            pairs = {key: (text, "") for key, text in sorted(strings.items())}
            write(SOURCES[suffix], (MONOLINGUAL | BILINGUAL)[suffix](pairs))
        command = "sync --store store.db --workspace ours --project App"
        notes = json.loads(self.terminal.run(f"{command} --format json").out)
        assert {it["kind"] for it in notes} <= {"untranslated"}  # No conflict, and no stray key.
        before = tree()
        assert (self.terminal.run(command).err, tree()) == ("All is up to date.\n", before)
        for suffix, strings in self.sources.items():
            for lang in LANGS:
                expected = {
                    key: self.human.get((suffix, lang, it), f"~{it}") for key, it in strings.items()
                }
                assert self.texts(suffix, lang) == expected
        git("add", ".")
        git("commit", "--allow-empty", "--message", "Change the strings")


def test_twenty_changes_with_hand_edits_reviews_and_a_merge(terminal, monkeypatch):
    monkeypatch.setattr("redraft.engine.Engine", Tilde)
    git("init", "--initial-branch", "main")
    write("redraft.toml", SETTINGS)
    write(".gitignore", "store.db*\n")
    with closing(Store("store.db")) as store:
        history, langs = History(terminal, Office(store)), list(LANGS)
        history.commit()
        for step in range(20):
            if step == 10:
                git("switch", "--create", "feature")
                history.branch, on_main = "feature", dict(history.sources["json"])
                history.commit()
            suffix = "json" if 10 <= step < 13 else list(SOURCES)[step % 3]
            history.translate(suffix, langs[step // 2 % 3], step, in_git=step % 2)
            if step % 4 == 0 or 10 <= step < 13:
                history.commit()  # Else the source changes in the same commit.
            history.change_source(
                suffix if 10 <= step < 13 else list(SOURCES)[(step + 1) % 3], step
            )
            history.commit()
            if step == 12:
                git("switch", "main")
                theirs = history.sources["json"]
                history.branch, history.sources["json"] = "main", on_main
                history.translate("xml", "de", 25, in_git=True)
                git("commit", "--all", "--message", "Mend a translation")
                terminal.run("sync --store store.db --workspace ours --project App")
                git("commit", "--all", "--message", "Sync")
                git("merge", "feature", "--no-edit")
                history.sources["json"] = theirs
                history.commit()
        terminal.run("sync --check --store store.db --workspace ours --project App")
        # What is in no file, since its source has changed, is still in the memory.
        assert set(history.human.values()) <= set(history.office.learned())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("de", "de de de de"),
        ("pt-BR", "pt_BR pt_BR pt-rBR pt-BR"),
        ("zh-TW", "zh_TW zh_TW zh-rTW zh-Hant"),
        ("zh-Hans", "zh_Hans zh_CN b+zh+Hans zh-Hans"),
        ("sr-Latn", "sr_Latn sr@latin b+sr+Latn sr-Latn"),
        ("es-419", "es_419 es_419 b+es+419 es-419"),
        ("id", "id id in id"),
    ],
)
def test_each_platform_has_its_name_for_a_language(code, expected):
    assert [names(code)[it] for it in ("locale", "posix", "android", "apple")] == expected.split()


def test_a_pattern_does_not_take_translations_for_sources(terminal):
    write("docs/a/b.md", "One\n")
    write(
        "redraft.toml",
        'source = "en"\ntargets = ["pt-BR"]\n[[files]]\nsource = "docs/**/*.md"\n'
        'target = "docs/{lang}/{path}.md"\nnames = { pt-BR = "br" }\n',
    )
    terminal.run("sync --store s.db")
    terminal.run("sync --store s.db")
    assert sorted(it.as_posix() for it in Path("docs").rglob("*.md")) == [
        "docs/a/b.md",
        "docs/br/a/b.md",
    ]


def test_a_check_changes_nothing_and_speaks_to_ci(terminal, capsys):
    write("locales/en.json", '{"a": "Hi {name}", "b,\\n::c": "Two"}')
    write("locales/de.json", '{\n"a": "Hallo"}')
    before, said = tree(), {}
    for format in ("text", "github", "gitlab", "json"):
        assert terminal._exit(f"{ONE} --check --store s.db --format {format}", b"") == 1
        said[format] = capsys.readouterr().out.splitlines()
    assert (tree(), Path("s.db").exists()) == (before, False)
    assert said["text"][0] == r"locales/de.json:1: error: b,\n::c: missing: It has no translation."
    assert said["github"][0].endswith("b,%0A::c: missing: It has no translation.")
    assert said["github"][1].startswith("::error file=locales/de.json,line=2,title=placeholders::")
    assert json.loads(said["gitlab"][0])[1]["location"] == {
        "path": "locales/de.json",
        "lines": {"begin": 2},
    }
    assert [it["key"] for it in json.loads(said["json"][0])] == ["b,\n::c", "a"]


def test_an_edit_during_a_sync_is_not_overwritten(terminal, monkeypatch):
    write("locales/en.json", '{"a": "One"}')
    run = StoreEnd.run

    def slowly(*arguments, **options):
        write("locales/de.json", '{"a": "Eins"}')
        return run(*arguments, **options)

    monkeypatch.setattr(StoreEnd, "run", slowly)
    assert "changed during the sync" in terminal.fail(f"{ONE} --store s.db")
    assert Path("locales/de.json").read_text() == '{"a": "Eins"}'


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        (ONE, "", "give --url for a server, or --store"),
        (f"{ONE} --target fr --out a.json", "", "put {lang} in its name"),
        (f"{ONE} --source en.", "", "is no language tag"),
        (f"{ONE} --source de", "", "other than de"),
        (f"{ONE} --target ../x", "", "is no language tag"),
        (f"{ONE} --out '{{lng}}.json'", "", "{lng} is none of {lang}"),
        (f"{ONE} --store s.db --url http://localhost", "", "leave out --store"),
        ("sync --store s.db", "", "list the files in redraft.toml"),
        ("sync", "target = 1", "target: there is no such setting"),
        ("sync", "source = en", "line 1"),
    ],
)
def test_a_mistake_is_named(terminal, command, settings, cause):
    write("locales/en.json", '{"a": "One"}')
    write("redraft.toml", settings)
    assert cause in terminal.fail(command)


def test_the_example_hook_checks_what_is_staged(terminal, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    git("init")
    shutil.copy(Path(__file__).parents[2] / "examples/pre-commit", ".git/hooks")
    write("redraft.toml", SETTINGS.partition('\n[[files]]\nsource = "res')[0])
    write("web/en.json", '{"a": "One"}')
    git("add", ".")
    terminal.run("sync --store .git/store.db")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        git("commit", "--message", "Add a string")
    assert b"web/de.json:1: error: a: missing" in refusal.value.stderr
    git("add", ".")
    git("commit", "--message", "Add a string")
