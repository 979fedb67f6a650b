"""`t a x e s` to `t a x ! e s`."""

from collections.abc import Sequence

from corpus import lines
from corpus.model import Morph, Word

NEEDS = "words divided into morphs"
ITEMS = "words"
BOUNDARY = "!"


def usable(word: Word) -> bool:
    return word.segmented


def source(word: Word) -> str:
    return lines.spell(lines.decapitalised(word.form))


def pieces(word: Word) -> list[str]:
    """The morphs as they are learned and scored, where a word's capital is no part of them."""
    forms = [morph.form for morph in word.morphs]
    return [*map(lines.decapitalised, forms[:1]), *forms[1:]]


def encode(forms: Sequence[str]) -> str:
    return " ".join(f" {BOUNDARY} ".join(map(lines.spell, forms)).split())


def decode(line: str) -> list[str]:
    kept = "".join(token for token in line.split() if not lines.is_tag(token))
    return [lines.unescape(form) for form in kept.split(BOUNDARY)]


def target(word: Word) -> str:
    return encode(pieces(word))


def spells(source_line: str, target_line: str) -> bool:
    """Whether the morphs add up to the word."""
    return decode(source_line) == ["".join(decode(target_line))]


def restore(word: Word, line: str) -> Word:
    forms = decode(line) if line else []
    morphs = (Morph(form, boundary="-" if index else "") for index, form in enumerate(forms))
    return Word(word.form, tuple(morphs), status="predicted")
