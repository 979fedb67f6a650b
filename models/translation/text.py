"""Sentences to words and back, by Unicode's classes alone."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import regex

T = TypeVar("T")
Words = Sequence[str]
Pairs = Sequence[tuple[Words, Words]]

# Apostrophes and symbols such as + are letters in many orthographies.
_LETTER = r"(?:[^\s\p{P}]|['’‘])"
_TOKEN = regex.compile(rf"{_LETTER}+(?:(?:[-·_]|(?<=\d)[.,:/](?=\d)){_LETTER}+)*|\.+|\S")
_SPELT = regex.compile(r"[\p{L}\p{N}]")
_FRAMED = regex.compile(r"([¿¡\s]*)(.*?)([\p{Sentence_Terminal}…\s]*)", regex.DOTALL)
_CLOSING = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Pf}…%]+")
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}¿¡]")


class Framed(NamedTuple):
    """A sentence, apart from the marks that open and close it."""

    opening: str
    words: list[str]
    closing: str

    @property
    def tokens(self) -> list[str]:
        return [token for token in (self.opening, *self.words, self.closing) if token]


def words(line: str) -> list[str]:
    """Words, and marks of punctuation."""
    found: list[str] = []
    for piece in line.split():
        found += [piece] if piece.isalnum() else _TOKEN.findall(piece)
    return found


@lru_cache(1 << 16)
def is_word(token: str) -> bool:
    return bool(_SPELT.search(token))


def framed(line: str) -> Framed:
    opening, body, closing = _FRAMED.fullmatch(line).groups()  # type: ignore[union-attr]
    return Framed("".join(opening.split()), words(body), "".join(closing.split()))


def framed_pairs(
    pairs: Iterable[tuple[str, str]], given: bool = False
) -> list[tuple[Framed, Framed]]:
    """Those that have words on both sides. Lines of `given` tokens are only split at spaces."""
    read = (lambda line: Framed("", line.split(), "")) if given else framed
    both = ((read(source), read(target)) for source, target in pairs)
    return [(source, target) for source, target in both if source.words and target.words]


def bare(pairs: Iterable[tuple[Framed, Framed]]) -> list[tuple[list[str], list[str]]]:
    return [(source.words, target.words) for source, target in pairs]


def some(items: Sequence[T], most: int) -> list[T]:
    """At most `most` of `items`, evenly spread."""
    return [items[n * len(items) // most] for n in range(most)] if len(items) > most else [*items]


def spaced(tokens: Iterable[str]) -> str:
    """With a space before each token, which is how phrases and their translations are held."""
    return "".join([f" {token}" for token in tokens])


def joined(tokens: Iterable[str]) -> str:
    """Full-width marks stay apart, like the words of a script that is written without spaces."""
    line, attached, quoting = "", True, False
    for token in tokens:
        opens, closes = bool(_OPENING.fullmatch(token)), bool(_CLOSING.fullmatch(token))
        if token == '"':
            opens, closes, quoting = not quoting, quoting, not quoting
        if unicodedata.east_asian_width(token[0]) in "WF":
            opens = closes = False
        line += token if attached or closes else f" {token}"
        attached = opens
    return unicodedata.normalize("NFC", line)
