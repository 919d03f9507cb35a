"""Reading a file that a test spells out."""

from redraft.formats.file import File
from redraft.formats.memories.corpus import read_bitext
from redraft.formats.reading import ColumnChoice, Reading


def read(name, content, source="en", target="de", purpose="memory", **choice):
    """Its units, and the counts of what was skipped."""
    file = File(name, content.encode() if isinstance(content, str) else content)
    reading = Reading(
        purpose, ColumnChoice(*map(choice.get, ("source_column", "target_column", "header")))
    )
    return list(read_bitext(file, source, target, reading)), reading.skipped


def pairs(*arguments, **options):
    return [(unit.source, unit.target) for unit in read(*arguments, **options)[0]]


def tmx(*units, doctype=""):
    """A memory with one unit, on a line of its own, for each mapping from language to segment."""
    rows = [
        "".join(f'<tuv xml:lang="{lang}"><seg>{seg}</seg></tuv>' for lang, seg in unit.items())
        for unit in units
    ]
    body = "".join(f"<tu>{row}</tu>\n" for row in rows)
    return f'{doctype}<tmx version="1.4"><header/><body>\n{body}</body></tmx>'


def xliff(body, languages='source-language="en-US" target-language="de-DE"'):
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">'
        f"<file {languages}><body>{body}</body></file></xliff>"
    )
