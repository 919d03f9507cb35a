"""The same paragraphs as a web page, a Word file and an XLIFF file.

A paragraph is a list of sentences, which may hold `<b>`, `<i>` and `<a>`.
"""

import re

from lxml import etree, html

from tests.formats.documents.office.building import docx, paragraph, run
from tests.formats.documents.translating import part

_MARKED = r"<(?P<tag>\w)[^>]*>(?P<marked>.*?)</\w>"


def as_html(paragraphs):
    return "".join(f"<p>{' '.join(sentences)}</p>" for sentences in paragraphs)


def as_word(paragraphs):
    def runs(text):
        for plain, tag, marked in re.findall(rf"([^<]+)|{_MARKED}", text):
            if tag == "a":
                yield f'<w:hyperlink w:anchor="guide">{run(marked)}</w:hyperlink>'
            else:
                yield run(plain or marked, tag and f"<w:{tag}/>")

    return docx("".join(paragraph(*runs(" ".join(sentences))) for sentences in paragraphs))


def as_xliff(paragraphs):
    sources = (
        re.sub(_MARKED, r'<g id="1">\g<marked></g>', it)
        for sentences in paragraphs
        for it in sentences
    )
    units = (
        f'<trans-unit id="{n}"><source>{it}</source></trans-unit>' for n, it in enumerate(sources)
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        '<file original="a" source-language="en" target-language="de" datatype="html">'
        f"<body>{''.join(units)}</body></file></xliff>"
    )


FILES = {"a.html": as_html, "b.docx": as_word, "c.xlf": as_xliff}


def read_back(name, content):
    """The text of a download, by another parser than Redraft's. No code may be a stray element."""
    if name.endswith(".xlf"):
        return "".join(etree.fromstring(content).itertext())
    is_word = name.endswith(".docx")
    root = (
        etree.fromstring(part(content, "word/document.xml").encode())
        if is_word
        else html.fromstring(content)
    )
    assert not root.xpath("//*[local-name() = 'g' or local-name() = 'x']")
    return "".join(root.itertext())
