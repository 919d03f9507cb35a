""".NET's resource files."""

from redraft.formats.documents.core.elements import elements
from redraft.formats.documents.core.monolingual import XmlDocument
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.xml_patches import escape
from redraft.formats.documents.strings.fallback import FallbackDocument


class ResxDocument(FallbackDocument, XmlDocument):
    name = "RESX"
    extensions = (".resx", ".resw")
    media_type = "application/xml"

    def _read(self, skeleton: Skeleton) -> None:
        def spell(text: str) -> str:
            return escape(text).replace("\n", skeleton.newline)

        for data in elements(skeleton, {"data"}):
            key, value, comment = data.get("name"), data.find("value"), data.find("comment")
            note = comment.text if comment else data.comment
            is_string = data.get("type").partition(",")[0] in ("", "System.String")
            # The form designer keeps the names and classes of its controls under `>>`.
            is_setting = key.startswith(">>") or data.get("mimetype") or "{Locked}" in note
            if value and is_string and not is_setting:
                self.messages.append(data.span)
                skeleton.add_string(value.inner, value.text, spell, key=key, note=note)
