"""Small packages, memories and PDFs, laid out as the programs that make them lay them out."""

import io
import sqlite3
import zipfile
from contextlib import closing

from tests.formats.reading import xliff


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def sdlxliff(lang, source, locked=False):
    unit = (
        f'<trans-unit id="u"><source>{source}</source>'
        f'<seg-source><mrk mtype="seg" mid="1">{source}</mrk></seg-source>'
        '<target><mrk mtype="seg" mid="1"/></target>'
        f'<sdl:seg-defs><sdl:seg id="1" locked="{str(locked).lower()}"/></sdl:seg-defs>'
        "</trans-unit>"
    )
    return xliff(unit, f'source-language="en-US" target-language="{lang}"')


def trados_parts(langs=("de-DE", "fr-CA")):
    """Two files to translate, one that is locked, and one for reference."""
    sources = {"a": "Open the door.", "sub/ä": "Close the hatch.", "legal": "No.", "old": "Hello."}
    parts, listed, tasks = {}, "", ""
    for lang in langs:
        for name, source in sources.items():
            path = f"{lang}/{name}.docx.sdlxliff"
            parts[path] = sdlxliff(lang, source, locked=name == "legal")
            stored, purpose = path.replace("/", "\\"), "Reference" if name == "old" else "Work"
            listed += (
                f'<LanguageFile Guid="{path}" LanguageCode="{lang}"><FileVersions>'
                f'<FileVersion PhysicalPath="{stored}"/></FileVersions></LanguageFile>'
            )
            tasks += f'<TaskFile LanguageFileGuid="{path}" Purpose="{purpose}File"/>'
    directions = "".join(
        f'<LanguageDirection SourceLanguageCode="en-US" TargetLanguageCode="{it}"/>' for it in langs
    )
    project = (
        f'<PackageProject PackageType="ProjectPackage"><LanguageDirections>{directions}'
        f"</LanguageDirections><ProjectFiles><ProjectFile><LanguageFiles>{listed}</LanguageFiles>"
        f"</ProjectFile></ProjectFiles><Tasks><ManualTask><Files>{tasks}</Files></ManualTask>"
        "</Tasks></PackageProject>"
    )
    return {"Job.sdlproj": project, **parts, "Reports/Analysis.xml": "<task/>"}


def text(value):
    return f"<Text><Value>{value}</Value></Text>"


def tag(kind, anchor, twin=0):
    anchors = f"<Anchor>{anchor}</Anchor><AlignmentAnchor>{twin}</AlignmentAnchor>"
    return f"<Tag><Type>{kind}</Type>{anchors}</Tag>"


def sdltm(*units, lang="de-DE"):
    """A unit is the elements of its source and of its target, and perhaps its status."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"""
            CREATE TABLE translation_memories(id, source_language, target_language);
            CREATE TABLE translation_units(id, translation_memory_id, source_segment,
                target_segment, flags, creation_date, creation_user, change_date, change_user);
            CREATE TABLE attributes(id, name);
            CREATE TABLE string_attributes(translation_unit_id, attribute_id, value);
            INSERT INTO translation_memories VALUES (1, 'en-US', '{lang}');
            INSERT INTO attributes VALUES (1, 'Client');
            INSERT INTO string_attributes VALUES (1, 1, 'Shipyard');""")
        for id, (source, target, *level) in enumerate(units, 1):
            sides = (f"<Segment><Elements>{it}</Elements></Segment>" for it in (source, target))
            marks = "2020-01-02 03:04:05", "a", "2021-02-03 04:05:06", "b"
            row = id, 1, *sides, (level or [2])[0] << 16 | 1, *marks
            database.execute("INSERT INTO translation_units VALUES (?,?,?,?,?,?,?,?,?)", row)
        database.commit()
        return database.serialize()


SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def lines(x, y, *texts, size=10, font="R"):
    """In Courier, so that lines of as many letters are as long. `y` is from the page's top."""
    return "".join(
        f"BT /{font} {size} Tf {x} {842 - y - 1.2 * size * n} Td ({it}) Tj ET\n"
        for n, it in enumerate(texts)
    )


def pdf(*pages):
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>"
        for name, font in (("R", "Courier"), ("B", "Courier-Bold"))
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] >>"]
    for page in pages:
        objects += [
            f"<< /Type /Page /MediaBox [0 0 595 842] /Resources << /Font << {fonts} >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(page)} >>\nstream\n{page}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {len(objects) + 1}\n{table}{end}".encode("cp1252")
