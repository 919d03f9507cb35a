"""The smallest Office files that hold some given XML."""

from tests.formats.documents.translating import zipped

_BASE = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_BASE}/officeDocument/2006/relationships"
NAMESPACES = {
    "w": f"{_BASE}/wordprocessingml/2006/main",
    "a": f"{_BASE}/drawingml/2006/main",
    "p": f"{_BASE}/presentationml/2006/main",
    "c": f"{_BASE}/drawingml/2006/chart",
    "m": f"{_BASE}/officeDocument/2006/math",
    "wp": f"{_BASE}/drawingml/2006/wordprocessingDrawing",
    "mc": f"{_BASE}/markup-compatibility/2006",
    "r": _RELATIONSHIPS,
}
_OPEN = {
    name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"
    for name in ("office", "text", "style", "table", "fo", "svg", "draw")
}


def element(name, content, namespaces=NAMESPACES):
    declared = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in namespaces.items())
    return f"<{name}{declared}>{content}</{name}>"


def related(**targets):
    """Each name is a kind of relationship and its id, with a number where the kind repeats."""
    links = "".join(
        f'<Relationship Id="{id}" Type="{_RELATIONSHIPS}/{id.rstrip("12")}" Target="{target}"/>'
        for id, target in targets.items()
    )
    return f'<Relationships xmlns="{_BASE}/package/2006/relationships">{links}</Relationships>'


def run(text, properties="", attributes=""):
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r{attributes}>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def docx(body, **parts):
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    types = f'<Override PartName="/word/document.xml" ContentType="{main}"/>'
    links = "application/vnd.openxmlformats-package.relationships+xml"
    types += f'<Default Extension="rels" ContentType="{links}"/>'
    types = f'<Types xmlns="{_BASE}/package/2006/content-types">{types}</Types>'
    return zipped(
        {
            "[Content_Types].xml": types,
            "_rels/.rels": related(officeDocument="word/document.xml"),
            "word/document.xml": element("w:document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": related(**{kind: f"{kind}.xml" for kind in parts}),
            **{f"word/{kind}.xml": element(f"w:{kind}", xml) for kind, xml in parts.items()},
        }
    )


def odt(body, styles=""):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    content += f"<office:body>{body}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": element("office:document-content", content, _OPEN),
        }
    )
