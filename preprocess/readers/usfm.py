"""USFM books, and folders of USFM or USX books such as a Paratext project.

usfmtc says what each marker is. Its parser is not used, since it drops verse text without a word:
what follows a `|` (a full stop in some scripts), a word that touches its verse number, and every
book of a file but the first.
"""

import re
from dataclasses import replace
from pathlib import Path

from corpus.errors import InputError
from corpus.model import Text
from preprocess import books, xml
from preprocess.readers import usx
from preprocess.source import Source, nfc

_SUFFIXES = (".sfm", ".usfm", ".ptx", ".usx")
_CHAPTER_AND_VERSE = re.compile(r"\\c\s+\d+\s.{0,20000}?\\v\s+\d", re.DOTALL)
_ID = re.compile(r"\s*\\id[ \t]+(\S+)")
_TOOLBOX = re.compile(r"^\\(_sh|tx|mb|ge)\s", re.MULTILINE)
_PART = r"\d+(?:[a-z](?![^\W\d]))?[\u200e\u200f]?"
_TOKEN = re.compile(
    rf"""\\v(?![a-z])\s*(?P<verse>{_PART}(?:[-–,]{_PART})*)?
    | \\c(?![a-z])\s*(?P<chapter>\d*)
    | \\id[ \t]+(?P<id>[^\n\\]*)
    | \\[\w-]+\s*(?:\|[^\\]*)?\\\*                        # a milestone
    | (?:\|[^\\|]*)?\\\+?(?P<end>[a-z]+\d*)\*             # with its attributes
    | \\\+?(?P<start>[a-z]+[\d-]*)\s?
    | (?P<text>[^\\|]+|.)""",
    re.VERBOSE | re.DOTALL,
)


def recognises(source: Source) -> bool:
    suffix, start = source.path.suffix.lower(), source.raw_text[:100_000]
    if suffix == ".usfm" or (suffix == ".sfm" and not start.strip()):
        return True
    if _TOOLBOX.search(start):
        return False
    named = _ID.match(start)
    return bool(
        _CHAPTER_AND_VERSE.search(start) or (named and named[1] == books.book_code(named[1]))
    )


def _code(source: Source, name: str, line: int) -> str:
    in_file_name = re.findall(r"(?=([1-4A-Z][A-Z]{2}))", source.path.stem)
    for candidate in (*name.split()[:1], name, *in_file_name):
        if code := books.book_code(candidate):
            return code
    raise source.error(line, r'the book is not named. Begin the file with a line like "\id MAT".')


class _Reader:
    """Follows the markers, to tell verse text from everything else."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.books: list[books.Book] = []
        self.line = 1
        self.heading = False
        self.aside = ""
        """The marker whose end is awaited: that of a note, a figure or a sidebar."""

    @property
    def book(self) -> books.Book:
        if not self.books:
            self.books.append(books.Book(self.source, _code(self.source, "", 1)))
        return self.books[-1]

    def _leave_aside(self) -> None:
        if self.aside:
            self.source.set_aside(
                self.line, f"\\{self.aside} is not closed: it is taken to end here."
            )
        self.aside = ""

    def _start(self, marker: str) -> None:
        role = books.marker_role(marker)
        if self.aside == "esb":
            self.aside = "" if marker == "esbe" else "esb"
        elif role in ("paragraph", "heading"):
            self._leave_aside()
            self.heading = role == "heading"
            if self.books:
                self.book.add(" ", self.line)
        elif role == "aside" or marker == "esb":
            self.aside = self.aside or marker

    def _place(self, token: re.Match[str]) -> None:
        self._leave_aside()
        self.heading = token.lastgroup == "id"
        if token.lastgroup == "id":
            self.books.append(books.Book(self.source, _code(self.source, token["id"], self.line)))
        elif token.lastgroup == "chapter":
            self.book.chapter(token["chapter"], self.line)
        else:
            self.book.verse(token["verse"] or "", self.line)

    def take(self, token: re.Match[str]) -> None:
        if token.lastgroup == "text":
            if not self.heading and not self.aside and (self.books or token[0].strip()):
                self.book.add(token[0].replace("//", " ").replace("~", " "), self.line)
        elif token.lastgroup == "start":
            self._start(token["start"])
        elif token.lastgroup == "end":
            self.aside = "" if token["end"] == self.aside else self.aside
        elif not token[0].endswith("*") or token.lastgroup:
            self._place(token)
        self.line += token[0].count("\n")


def _file(source: Source) -> list[Text]:
    reader = _Reader(source)
    for token in _TOKEN.finditer(source.raw_text):
        reader.take(token)
    if not source.raw_text.strip():
        source.set_aside(0, "the file is empty.")
    return books.with_verses(source, [book.text() for book in reader.books])


def _settings(source: Source) -> dict[str, str]:
    """Paratext's, if the folder has them."""
    path = source.path / "Settings.xml"
    root = xml.parse(replace(source, path=path)) if path.is_file() else ()
    return {str(element.tag): xml.text(element) for element in root}


def _book_files(folder: Path, ending: str) -> list[Path]:
    endings = (*_SUFFIXES, ending.lower()) if ending else _SUFFIXES
    # Subfolders come second, as Paratext keeps print drafts of the same books in them.
    for pattern in ("*", "*/*", "*/*/*"):
        paths = [
            path
            for path in sorted(folder.glob(pattern))
            if path.name.lower().endswith(endings) and path.name[0] != "." and path.is_file()
        ]
        if paths:
            return paths
    return []


def _folder(source: Source) -> list[Text]:
    settings = _settings(source)
    language = nfc(settings.get("LanguageIsoCode", "").partition(":")[0])
    found: dict[str, Text] = {}
    failures = []
    for path in _book_files(source.path, settings.get("FileNamePostPart", "")):
        file = replace(source, path=path)
        try:
            texts = usx.read(file) if path.suffix.lower() == ".usx" else _file(file)
        except InputError as error:
            failures.append(error)
            continue
        for text in texts:
            if text.id in found:
                file.set_aside(0, f"another file has {text.id} too: the first is kept.")
            found.setdefault(text.id, replace(text, language=language))
    if not found:
        raise (
            failures[0]
            if failures
            else source.error(
                0,
                "this folder holds no USFM or USX book with verses, and no CLDF dataset. "
                f'To read other files in it, name them with a pattern: "{source.path.name}/*.txt".',
            )
        )
    for failure in failures:
        source.set_aside(0, f"a book is left out. {failure}")
    return list(found.values())


def read(source: Source) -> list[Text]:
    return _folder(source) if source.path.is_dir() else _file(source)
