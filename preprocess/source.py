"""What a reader is given: a file, the user's settings for it, and a place to report problems."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import webencodings

from corpus.errors import InputError
from preprocess import limits

_LINE_END = re.compile(r"\r\n?")

PADDING = " \t\n\u00a0\u200b\u200e\u200f\ufeff"
"""What editors leave unseen at the ends of a value, and which would make one morph into two."""


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True, slots=True)
class SetAside:
    """Something in a file that is not used as it stands, and why."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{_place(self.file, self.line)}: {self.reason}"


def _place(file: str, line: int) -> str:
    return f"{file}, line {line}" if line else file


@dataclass(frozen=True)
class Source:
    path: Path
    key: str = ""
    """The config key that named the file (`igt`, `bible`, ...); empty on the command line."""
    encoding: str = "utf-8"
    gloss_language: str = ""
    tiers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each role (`morphs`, `glosses`, ...), the markers, tiers or columns that may hold it."""
    set_asides: list[SetAside] = field(default_factory=list)

    @cached_property
    def raw_text(self) -> str:
        """The file's text, not yet in NFC: column alignment needs it so."""
        if reason := limits.of_file(self.path):
            raise self.error(0, reason)
        return self.decoded(self.path.read_bytes())

    def decoded(self, content: bytes) -> str:
        """With Unix line ends, and plain spaces for no-break ones."""
        try:
            text, _ = webencodings.decode(content, self.encoding, errors="strict")
        except LookupError:
            raise self.error(0, f'"{self.encoding}" is no encoding; try windows-1252.') from None
        except UnicodeDecodeError as error:
            raise self.error(
                error.object.count(b"\n", 0, error.start) + 1,
                f"this is not {self.encoding} text. Save the file as UTF-8, or name its encoding: "
                f'"encoding: {{{self.path.name}: windows-1252}}" under the language in '
                "config.yaml, or --encoding on the command line.",
            ) from None
        text = _LINE_END.sub("\n", text).replace("\u00a0", " ")
        for number, line in enumerate(text.split("\n"), 1):
            if reason := limits.of_line(line):
                raise self.error(number, reason)
        return text

    def lines(self) -> list[str]:
        """The file's lines in NFC, without their ends. Line n is `lines()[n - 1]`."""
        return nfc(self.raw_text).removesuffix("\n").split("\n") if self.raw_text else []

    def set_aside(self, line: int, reason: str) -> None:
        """Report a word, row or record that is left out or left unanalysed. Line 0 is no line."""
        self.set_asides.append(SetAside(str(self.path), line, reason))

    def error(self, line: int, message: str) -> InputError:
        """The exception to raise when the file as a whole cannot be read."""
        return InputError(f"{_place(str(self.path), line)}: {message}")
