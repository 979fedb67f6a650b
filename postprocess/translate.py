"""Runs a translation model folder on a file, line for line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path

import regex

from corpus import lines
from corpus.errors import InputError
from corpus.model import sentences
from corpus.record import Record
from corpus.tasks import translation
from eval.tables import write_tsv
from models import engine, stage
from postprocess import formats
from preprocess import formats as readers
from preprocess.source import Source

EXTENSIONS = (".txt", ".tsv")

_AT_ONCE, _MOST_WORDS = 5000, 100
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal})\s+")


def lines_of(source: Source) -> list[str]:
    """A plain file's own lines, the empty ones too; of any other, its sentences."""
    texts = readers.read(source)
    if readers.recognise(source) == "plain":
        return [" ".join(line.split()) for line in source.lines()]
    return [sentence.written for sentence in sentences(texts)]


def _pieces(line: str) -> list[str]:
    """A paragraph is translated a sentence at a time."""
    if len(line.split()) <= _MOST_WORDS:
        return [line]
    each = (sentence.split() for sentence in _SENTENCE_END.split(line))
    return [" ".join(piece) for own in each for piece in batched(own, _MOST_WORDS, strict=False)]


def translated(model: Path, about: Record, written: Iterable[str]) -> Iterator[str]:
    decoder, job = engine.load(about["engine"]), engine.Decoding(model)
    for batch in batched(written, _AT_ONCE, strict=False):
        some = [_pieces(translation.spaced(line)) for line in batch]
        answers = iter(stage.answer(decoder, job, [piece for own in some for piece in own]))
        yield from (
            translation.written(" ".join(next(answers)[0].tokens for _ in own)) for own in some
        )


def check(output: Path) -> None:
    if output.suffix.lower() not in EXTENSIONS:
        raise InputError(
            f"{output}: a translation is written as .txt, or beside its source as .tsv."
        )


def write(sources: Sequence[str], translations: Iterable[str], output: Path) -> None:
    with formats.draft(output) as draft:
        if output.suffix.lower() == ".txt":
            lines.write(translations, draft)
        else:
            rows = zip(sources, translations, strict=True)
            write_tsv([("source", "machine translation"), *rows], draft)
