"""Picks a writer by the output's extension."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import chain, groupby
from pathlib import Path
from types import ModuleType

from corpus.errors import InputError
from corpus.model import Sentence, Text

WRITERS = {
    ".html": "review",
    ".tsv": "word_table",
    ".xlsx": "workbook",
    ".flextext": "flex",
    ".eaf": "elan",
    ".tbt": "toolbox",
    ".txt": "sigmorphon",
    ".json": "cldf",
    ".tex": "latex",
}


def writer(path: Path) -> ModuleType:
    """Refuses an unknown extension, so a long job can ask before it starts."""
    name = WRITERS.get(path.suffix.lower())
    if name is None:
        raise InputError(
            f"{path}: the output's extension must be one of {', '.join(WRITERS)}. "
            "The review page is .html, and Toolbox is .tbt."
        )
    return import_module(f"postprocess.writers.{name}")


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        yield Path(folder, path.name)
        for written in Path(folder).iterdir():
            shutil.move(written, path.with_name(written.name))


def write(texts: Sequence[Text], path: Path) -> list[str]:
    """Write `path` whole or not at all. Returns a line for each thing the format could not hold."""
    module = writer(path)
    with draft(path) as unfinished:
        return list(module.write(texts, unfinished))


def _text_of(chunks: Iterator[Text]) -> tuple[Text, Iterable[Sentence]]:
    first = next(chunks)
    return first, chain(first.sentences, (s for chunk in chunks for s in chunk.sentences))


def write_chunks(chunks: Iterable[Text], path: Path) -> list[str]:
    """As `write`, for texts that come in pieces: neighbours with one id are one text.

    The word table and the workbook never hold more than one piece in memory.
    """
    module, texts = writer(path), (_text_of(run) for _, run in groupby(chunks, lambda c: c.id))
    if not hasattr(module, "stream"):
        return write([replace(text, sentences=tuple(own)) for text, own in texts], path)
    with draft(path) as unfinished:
        return list(module.stream(texts, unfinished))
