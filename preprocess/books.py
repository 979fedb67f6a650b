"""What the Bible readers share: book codes, verse numbers, and a book that collects its verses."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from corpus.model import Sentence, Text
from preprocess.source import Source, nfc

# How other code lists, and English names, begin where that is not Paratext's code.
_OTHER_CODES = {
    "JUDG": "JDG", "JUDI": "JDT", "PHILE": "PHM", "PHLM": "PHM", "1KG": "1KI", "2KG": "2KI",
    "SON": "SNG", "SOL": "SNG", "EZE": "EZK", "JOE": "JOL", "NAH": "NAM", "MAR": "MRK",
    "JOH": "JHN", "PHI": "PHP", "JAM": "JAS", "1JO": "1JN", "2JO": "2JN", "3JO": "3JN",
}  # fmt: skip
_REFERENCE = re.compile(r"(.+) (\d+):(\d+)(?:-(\d+))?")
_NUMBER = re.compile(r"\d+")
_SPACES = re.compile(r"[ \t\n\r]+")


class Verses(NamedTuple):
    """One verse, or several that are translated as one."""

    book: str
    chapter: int
    first: int
    last: int

    def __str__(self) -> str:
        end = f"-{self.last}" if self.last > self.first else ""
        return f"{self.book} {self.chapter}:{self.first}{end}"

    def overlaps(self, later: Verses) -> bool:
        return self[:2] == later[:2] and later.first <= self.last

    def through(self, later: Verses) -> Verses:
        return self._replace(last=max(self.last, later.last))


def reference(sentence_id: str) -> Verses | None:
    """Undoes `str(verses)`."""
    if not (match := _REFERENCE.fullmatch(sentence_id)):
        return None
    return Verses(match[1], int(match[2]), int(match[3]), int(match[4] or match[3]))


@cache
def book_code(name: str) -> str:
    """Paratext's code for `MAT`, `Mar` or `1 John`. Empty if it is not known."""
    from usfmtc.reference import allbooks

    key = name.upper().replace(" ", "")
    other = next((code for start, code in _OTHER_CODES.items() if key.startswith(start)), "")
    return other or (key[:3] if key[:3] in allbooks else "")


@cache
def _marker_categories() -> dict[str, str]:
    from usfmtc.usfmparser import Grammar

    return {marker.rstrip("0123456789"): kind for marker, kind in Grammar.marker_categories.items()}


def marker_role(marker: str) -> str:
    """What a USFM marker or USX style begins: a "paragraph" of verses, a "heading" (or any other
    paragraph that is not Scripture), an "aside" within a verse, or just a "style" of its words.
    """
    marker = marker.rstrip("0123456789-")
    kind = _marker_categories().get(marker, "")
    if marker in ("rq", "fm", "fig", "va", "vp", "ca", "pro", "ndx", "cat", "xt"):
        return "aside"
    if kind in ("footnote", "crossreference"):
        return "aside"
    if marker in ("d", "qa", "lit", "sts", "rem", "cp", "id", "usfm", "periph"):
        return "heading"
    if kind in ("header", "introduction", "sectionpara", "title"):
        return "heading"
    return "paragraph" if kind in ("versepara", "list", "cell") or marker == "tr" else "style"


@dataclass
class _Verse:
    verses: Verses
    label: str
    line: int
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return nfc(_SPACES.sub(" ", "".join(self.pieces)).strip())


class Book:
    """Takes chapters, verses and their text in the file's order."""

    def __init__(self, source: Source, code: str) -> None:
        self.source, self.code = source, code
        self._chapter: int | None = 1
        self._verses: list[_Verse] = []
        self._open: list[str] | None = []  # the introduction goes nowhere

    def chapter(self, label: str, line: int) -> None:
        self._open = None
        self._chapter = int(number[0]) if (number := _NUMBER.match(label)) else None
        if self._chapter is None:
            self.source.set_aside(line, f'"{label}" is no chapter number: its verses are left out.')

    def verse(self, label: str, line: int) -> None:
        """`label` is like `3`, `3-5` or `4b`."""
        self._open = []
        if not (numbers := [int(number) for number in _NUMBER.findall(label)]):
            self.source.set_aside(line, "a verse has no number, and is left out.")
        elif self._chapter is not None:
            verses = Verses(self.code, self._chapter, min(numbers), max(numbers))
            self._verses.append(_Verse(verses, label, line, self._open))

    def add(self, text: str, line: int) -> None:
        if self._open is not None:
            self._open.append(text)
        elif text.strip():
            self.source.set_aside(line, "text before the chapter's first verse is left out.")
            self._open = []

    def _distinct(self) -> list[_Verse]:
        found: dict[tuple[Verses, str], _Verse] = {}
        for verse in self._verses:
            if verse.text and found.setdefault((verse.verses, verse.label), verse) is not verse:
                self.source.set_aside(verse.line, f"{verse.verses} is repeated: the first is kept.")
        return sorted(found.values(), key=lambda verse: verse.verses[:3])

    def text(self, language: str = "") -> Text:
        """In the verses' order, with parts (4a, 4b) and overlapping ranges joined."""
        joined: list[_Verse] = []
        for verse in self._distinct():
            if joined and joined[-1].verses.overlaps(verse.verses):
                joined[-1].verses = joined[-1].verses.through(verse.verses)
                joined[-1].pieces += (" ", *verse.pieces)
            else:
                joined.append(replace(verse, pieces=[*verse.pieces]))
        sentences = tuple(Sentence(str(verse.verses), text=verse.text) for verse in joined)
        return Text(self.code, sentences, language=language)


class Bible:
    """Takes verses that each come with their whole reference."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._books: dict[str, Book] = {}

    def add(self, name: str, chapter: str, label: str, text: str, line: int) -> None:
        code = book_code(name) or name
        if code not in self._books:
            self._books[code] = Book(self._source, code)
        book = self._books[code]
        book.chapter(chapter, line)
        book.verse(label, line)
        book.add(text, line)

    def texts(self, language: str = "") -> list[Text]:
        texts = [book.text(language) for book in self._books.values()]
        if not any(text.sentences for text in texts):
            raise self._source.error(0, "no verse in this file has any text.")
        return [text for text in texts if text.sentences]


def with_verses(source: Source, texts: list[Text]) -> list[Text]:
    """A book that nobody has translated yet is reported, and does not stop the others."""
    for text in texts:
        if not text.sentences:
            source.set_aside(0, f"{text.id} has no verse with any text, and is left out.")
    return [text for text in texts if text.sentences]
