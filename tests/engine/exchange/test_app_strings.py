"""A translation that was imported comes back string for string, whatever its format."""

import json
import plistlib
import re

import pytest

from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.exporting import ExportFormat, export
from redraft.engine.exchange.files import translate_file
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.file import File

# One source under two keys, and a plural whose forms share a source.
ENGLISH = {"nav": "Archive", "action": "Archive"}, {"one": "One file", "other": "%d files"}
POLISH = (
    {"nav": "Archiwum", "action": "Archiwizuj"},
    {"one": "%d plik", "few": "%d pliki", "many": "%d plików", "other": "%d pliku"},
)


def i18next(strings, forms):
    return json.dumps(strings | {f"files_{name}": text for name, text in forms.items()})


def rails(strings, forms):
    lines = [f'{key}: "{text}"' for key, text in strings.items()]
    return "\n".join([*lines, "files:", *(f'  {name}: "{text}"' for name, text in forms.items())])


def arb(strings, forms):
    branches = " ".join(f"{name} {{{text}}}" for name, text in forms.items() if name != "many")
    return json.dumps(strings | {"files": f"{{n, plural, {branches}}}"}, ensure_ascii=False)


def android(strings, forms):
    items = " ".join(f'<item quantity="{name}">{text}</item>' for name, text in forms.items())
    plain = "".join(f'<string name="{key}">{text}</string>' for key, text in strings.items())
    return f'<resources>{plain}<plurals name="files">{items}</plurals></resources>'


def fluent(strings, forms):
    lines = [f"{key} = {text}" for key, text in strings.items()] + ["files = { $n ->"]
    lines += [f"    {'*' if n == 'other' else ' '}[{n}] {text}" for n, text in forms.items()]
    return "\n".join([*lines, "}"]).replace("%d", "{ $n }")


def stringsdict(strings, forms):
    rule = {
        "NSStringFormatSpecTypeKey": "NSStringPluralRuleType",
        "NSStringFormatValueTypeKey": "d",
    }
    messages = {key: {"NSStringLocalizedFormatKey": text} for key, text in strings.items()}
    messages["files"] = {"NSStringLocalizedFormatKey": "%#@n@", "n": rule | forms}
    return plistlib.dumps(messages, sort_keys=False).decode()


def plain(line):
    return lambda strings, forms: "\n".join(line.format(*item) for item in strings.items())


def resx(strings, forms):
    return f"<root>{plain('<data name={!r}><value>{}</value></data>')(strings, forms)}</root>"


def po(strings, forms):
    entries = [
        'msgid ""\nmsgstr "Language: pl\\nContent-Type: text/plain; charset=UTF-8\\n"',
        *(
            f'msgctxt "{key}"\nmsgid "Archive"\nmsgstr "{strings.get(key, "")}"'
            for key in ENGLISH[0]
        ),
        'msgid "One file"\nmsgid_plural "%d files"',
        *(f'msgstr[{n}] "{forms.get(name, "")}"' for n, name in enumerate(["one", "few", "many"])),
    ]
    return "\n".join(entries) + "\n"


def qt(strings, forms):
    def context(name, message):
        return f"<context><name>{name}</name>{message}</message></context>"

    def translation(text):
        return f"<translation>{text}</translation>"

    plain = "".join(
        context(key, "<message><source>Archive</source>" + translation(strings.get(key, "")))
        for key in ENGLISH[0]
    )
    own = "".join(f"<numerusform>{forms.get(n, '')}</numerusform>" for n in ("one", "few", "many"))
    plural = '<message numerus="yes"><source>%d file(s)</source>' + translation(own)
    return f'<TS language="pl">{plain}{context("list", plural)}</TS>'


def xcstrings(strings, forms):
    def unit(text):
        return {"stringUnit": {"state": "translated", "value": text}}

    catalog = {key: {"localizations": {}} for key in ("nav", "action", "files")}
    for lang, (texts, plural) in {"en": ENGLISH, "pl": (strings, forms)}.items():
        for key, text in texts.items():
            catalog[key]["localizations"][lang] = unit(text)
        if plural:
            varied = {"variations": {"plural": {name: unit(it) for name, it in plural.items()}}}
            catalog["files"]["localizations"][lang] = varied
    return json.dumps({"sourceLanguage": "en", "strings": catalog})


def xcode_xliff(strings, forms):
    units = "".join(
        f'<trans-unit id="{key}"><source>Archive</source><target>{strings.get(key, "")}</target>'
        "</trans-unit>"
        for key in ENGLISH[0]
    )
    languages = 'source-language="en" target-language="pl"'
    return f'<xliff><file original="Main.strings" {languages}><body>{units}</body></file></xliff>'


def taught(files):
    engine = Engine(Model.empty("en", "pl"))
    uploads = [File(name, data.encode()) for name, data in files.items()]
    import_files(engine.replica, uploads, ImportOptions())
    return engine


def translate(engine, name, text):
    return translate_file(engine, text.encode(), name, Context()).data.decode()


@pytest.mark.parametrize(
    ("suffix", "write", "read"),
    [
        (".json", i18next, json.loads),
        (".arb", arb, json.loads),
        (".yml", rails, str),
        (".xml", android, str),
        (".ftl", fluent, str),
        (".stringsdict", stringsdict, str),
        (".strings", plain('"{}" = "{}";'), str),
        (".properties", plain("{} = {}"), str),
        (".resx", resx, str),
    ],
)
def test_a_source_and_its_translation(suffix, write, read):
    source, target = write(*ENGLISH), write(*POLISH)
    engine = taught({f"en{suffix}": source, f"pl{suffix}": target})
    assert read(translate(engine, f"en{suffix}", source)) == read(target)


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.po", po), ("a.ts", qt), ("a.xcstrings", xcstrings), ("a.xlf", xcode_xliff)],
)
def test_a_file_of_both_languages(name, write):
    def polish(text):
        found = re.findall(r"Archi[wz]\w+|%d plik\w*", text.replace("\\u00f3", "ó"))
        return sorted(found) if name == "a.xcstrings" else found  # Xcode sorts its keys.

    engine = taught({name: write(*POLISH)})
    assert polish(translate(engine, name, write({}, {}))) == polish(write(*POLISH))


def test_a_form_learned_in_one_format_serves_another():
    engine = taught({"a.po": po(*POLISH)})
    written = json.loads(translate(engine, "en.json", i18next(*ENGLISH)))
    assert (written["files_few"], written["files_many"]) == ("%d pliki", "%d plików")


def test_a_text_with_no_number_gets_a_form_for_many():
    engine = taught({"en.json": i18next(*ENGLISH), "pl.json": i18next(*POLISH)})
    assert engine.translate("%d files").text == "%d plików"


@pytest.mark.parametrize("format", [ExportFormat.TMX, ExportFormat.CSV, ExportFormat.JSONL])
def test_keys_and_forms_survive_an_export(format):
    first = taught({"en.json": i18next(*ENGLISH), "pl.json": i18next(*POLISH)})
    second = taught({f"memory.{format}": b"".join(export(first.store, format)).decode()})
    assert translate(second, "a.po", po({}, {})) == translate(first, "a.po", po({}, {}))
    assert json.loads(translate(second, "en.json", i18next(*ENGLISH))) == json.loads(
        i18next(*POLISH)
    )
