# ruff: noqa: E501
"""Files of each format, written as its tools would, from keys with a source and a translation.

Without `lang` they give the source's file. A key may have one dot, which some formats nest.
"""

import json
from itertools import groupby


def _texts(strings, lang):
    return {key: pair[bool(lang)] for key, pair in strings.items()}


def _groups(strings):
    return [(name, [*keys]) for name, keys in groupby(strings, lambda key: key.split(".")[0])]


def _nested(strings, lang):
    texts = _texts(strings, lang)
    return {
        name: {key.split(".")[1]: texts[key] for key in keys} for name, keys in _groups(strings)
    }


def as_json(strings, lang=""):
    return json.dumps(_nested(strings, lang), indent=4, ensure_ascii=False) + "\n"


def as_yaml(strings, lang=""):
    lines = ["# Strings", f"{lang or 'en'}:"]
    for name, texts in _nested(strings, lang).items():
        lines += [f"  {name}:", *(f'    {key}: "{text}"' for key, text in texts.items())]
    return "\n".join(lines) + "\n"


def _lines(head, line, foot="", between=""):
    def write(strings, lang=""):
        texts = _texts(strings, lang).items()
        return head + between.join(line.format(k.replace(".", "_"), it) for k, it in texts) + foot

    return write


def as_markdown(strings, lang=""):
    marks = {"a": "## ", "b": "", "c": "> "}
    return "\n".join(
        marks.get(key[-1], "") + f"{it}\n" for key, it in _texts(strings, lang).items()
    )


def as_po(strings, lang=""):
    head = f'msgid ""\nmsgstr ""\n"Language: {lang}\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    entry = '\n#: {0}.c\nmsgctxt "{0}"\nmsgid "{1}"\nmsgstr "{2}"\n'
    return head + "".join(entry.format(k, it, new * bool(lang)) for k, (it, new) in strings.items())


def as_xliff(strings, lang=""):
    unit = "    <trans-unit id='{0}'>\n      <source>{1}</source>{2}\n    </trans-unit>\n"
    units = (
        unit.format(k, it, f"\n      <target>{new}</target>" * bool(lang))
        for k, (it, new) in strings.items()
    )
    stated = f' target-language="{lang}"' * bool(lang)
    return f'<xliff version="1.2">\n  <file original="app" source-language="en"{stated}><body>\n{"".join(units)}  </body></file>\n</xliff>\n'


def as_qt(strings, lang=""):
    message = "    <message>\n        <source>{}</source>\n        <translation>{}</translation>\n    </message>\n"
    contexts = (
        f"<context>\n    <name>{name}</name>\n{''.join(message.format(*strings[k]) for k in keys)}</context>\n"
        for name, keys in _groups(strings)
    )
    return f'<TS version="2.1" language="{lang or "en"}">\n{"".join(contexts)}</TS>\n'


MONOLINGUAL = {
    "json": as_json,
    "yml": as_yaml,
    "xml": _lines("<resources>\n", '    <string name="{}">{}</string>\n', "</resources>\n"),
    "strings": _lines("", '/* For {0} */\n"{0}" = "{1}";\n', between="\n"),
    "properties": _lines("# Strings\n", "{} = {}\n"),
    "resx": _lines(
        '<root>\n  <resheader name="version"/>\n',
        '  <data name="{}">\n    <value>{}</value>\n  </data>\n',
        "</root>\n",
    ),
    "stringsdict": _lines(
        "<plist>\n<dict>\n", "  <key>{}</key>\n  <string>{}</string>\n", "</dict>\n</plist>\n"
    ),
    "ftl": _lines("", "# For {0}\n{0} = {1}\n", between="\n"),
    "md": as_markdown,
}
BILINGUAL = {"po": as_po, "xlf": as_xliff, "ts": as_qt}
