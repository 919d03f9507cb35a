"""Trados Studio's project packages, and the return packages that answer them.

A package holds a project file (`.sdlproj`), a folder of SDLXLIFF files for each language, and
perhaps memories, term bases and reports. A return package is the same archive with the
translations in it, whose project file calls it one.
"""

from collections.abc import Mapping, Sequence

from redraft.formats.archive import Archive
from redraft.formats.documents.agency.bundle import XliffBundle
from redraft.formats.xml import Element, dump, load, local_name
from redraft.language.tags import matches, subtags

KIND = "Trados package"
PACKAGES = (".sdlppx", ".sdlrpx")


class TradosPackage:
    def __init__(self, archive: Archive) -> None:
        self.archive, self._file = archive, archive.file
        if not (names := [name for name in archive.ending(".sdlproj") if "/" not in name]):
            raise self._file.error(f"is not a whole {KIND}: it lacks its project file (.sdlproj)")
        self._project_name, self._project = names[0], load(archive.part(names[0]))
        directions = self._project.findall("{*}LanguageDirections/{*}LanguageDirection")
        if not directions:
            raise self._file.error(f"is not a whole {KIND}: {names[0]} names no languages")
        self.source_lang = directions[0].get("SourceLanguageCode", "")
        langs = (direction.get("TargetLanguageCode", "") for direction in directions)
        self._files = {lang: found for lang in langs if (found := self._work_in(lang))}
        if not self._files:
            raise self._file.error("holds no .sdlxliff file to translate")

    @property
    def target_langs(self) -> list[str]:
        return list(self._files)

    def files(self, source_lang: str, target_langs: Sequence[str]) -> dict[str, list[str]]:
        """The paths of the files to translate, for those of these languages that it has.

        Each of its languages goes to one at most: to that which is spelled the same, if any is.
        """
        taken: dict[str, str] = {}
        for own in self._files if matches(self.source_lang, source_lang) else ():
            same = [lang for lang in target_langs if subtags(lang) == subtags(own)]
            free = [lang for lang in target_langs if not self._has(lang) and matches(own, lang)]
            if (lang := next(iter(same + free), None)) and taken.setdefault(lang, own) != own:
                raise self._file.error(
                    f"has both {taken[lang]} and {own}: name one, and not {lang}"
                )
        if not taken:
            ours = f"{self.source_lang} to {', '.join(self._files)}"
            raise self._file.error(f"is {ours}, and not {source_lang} to {', '.join(target_langs)}")
        return {lang: self._files[own] for lang, own in taken.items()}

    def return_package(self, translated: Mapping[str, bytes]) -> bytes:
        """`translated` holds SDLXLIFF files by their paths."""
        self._project.set("PackageType", "ReturnPackage")
        project = dump(self._project, self.archive.part(self._project_name))
        return self.archive.write({**translated, self._project_name: project})

    def _has(self, lang: str) -> bool:
        return subtags(lang) in map(subtags, self._files)

    def _work_in(self, lang: str) -> list[str]:
        """Its folder may also hold files that are only there to be looked at."""
        folder = f"{lang}/".lower()
        paths = [it for it in self.archive.ending(".sdlxliff") if it.lower().startswith(folder)]
        work, reference = self._assigned(lang, "WorkFile"), self._assigned(lang, "ReferenceFile")
        missing = [path for path in work if not self.archive.has(path)]
        # The archive may spell a name in another code page, and that file is then one too many.
        if len(missing) > len({*paths} - {*work, *reference}):
            raise self._file.error(f"is not a whole {KIND}: it lacks {missing[0]}")
        return [path for path in paths if path in work or path not in reference]

    def _assigned(self, lang: str, purpose: str) -> list[str]:
        """The SDLXLIFF files that the translator's tasks name for this purpose."""
        tasks = self._project.iterfind("{*}Tasks/{*}ManualTask/{*}Files/{*}TaskFile")
        ids = {it.get("LanguageFileGuid") for it in tasks if it.get("Purpose") == purpose}
        files = self._project.iter("{*}LanguageFile")
        paths = (
            _path(it) for it in files if it.get("Guid") in ids and it.get("LanguageCode") == lang
        )
        return [path for path in paths if path.lower().endswith(".sdlxliff")]


def _path(language_file: Element) -> str:
    """Of its latest version."""
    versions = [it for it in language_file.iterfind("*/*") if local_name(it) == "FileVersion"]
    return versions[-1].get("PhysicalPath", "").replace("\\", "/") if versions else ""


class TradosDocument(XliffBundle):
    """All of a package's files of one language. A project makes a document of each instead."""

    name = KIND
    extensions = PACKAGES

    def _open(self, source_lang: str, target_lang: str) -> list[str]:
        self._package = TradosPackage(self.archive)
        return self._package.files(source_lang, [target_lang])[target_lang]

    def _pack(self, translated: Mapping[str, bytes]) -> bytes:
        return self._package.return_package(translated)
