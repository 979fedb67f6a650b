"""Toolbox text: a record for each sentence, with a column for each morph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from corpus.leipzig import BOUNDARIES
from corpus.model import Morph, Named, Sentence, Text, Word
from postprocess import status_line
from postprocess.gloss_lines import tokenized
from postprocess.losses import beyond_lines
from preprocess.morphs import NULL
from preprocess.readers.toolbox import FURTHER

_HELD = (
    *("sentence ids", "divisions between texts", "further translations", "speakers and times"),
    *("notes and further tiers", "word glosses beside morph glosses", "underlying forms"),
    *("parts of speech of words", "parts of speech of morphs"),
)
_SHORT = {("gl", "en"): "ge", ("ft", "en"): "fte"}
_UNKNOWN = "???"
# One space could be part of a cell; two show a reader that the lines are set in columns.
_GAP = 2

type Lines = dict[str, str]
"""By marker."""


def _in_language(marker: str, language: str) -> str:
    code = re.sub(r"\W", "_", language)
    return _SHORT.get((marker, language)) or (f"{marker}_{code}" if code else marker)


def _token(value: str, filler: str, changes: Counter[str]) -> str:
    parts = value.split()
    changes["forms and glosses whose spaces became _ or ."] += len(parts) > 1
    return filler.join(parts)


def _side_by_side(columns: Iterable[Lines], markers: Sequence[str]) -> Lines:
    lines = dict.fromkeys(markers, "")
    for column in columns:
        # Toolbox counts UTF-8 bytes, not letters.
        sizes = {marker: len(column.get(marker, "").encode()) for marker in markers}
        width = max(sizes.values()) + _GAP
        for marker in markers:
            lines[marker] += column.get(marker, "") + " " * (width - sizes[marker])
    return {marker: line.rstrip() for marker, line in lines.items()}


def _marks(morphs: Sequence[Morph]) -> list[list[str]]:
    """Before and after each morph. None has both, which would make it an infix."""
    marks = [["", ""] for _ in morphs]
    for n, morph in enumerate(morphs[1:], 1):
        prefixed = morphs[n - 1].marked("x")[-1] != "x" and not marks[n - 1][0]
        if prefixed:
            marks[n - 1][1] = morph.boundary
        if not prefixed or (morph.kind and morph.marked("x")[0] != "x"):
            marks[n][0] = morph.boundary
    return marks


def _morph_columns(word: Word, gloss: str, changes: Counter[str]) -> Iterator[Lines]:
    for morph, (before, after) in zip(word.morphs, _marks(word.morphs), strict=True):
        values = {"mb": morph.form or NULL, "u": morph.underlying, gloss: morph.gloss}
        column = {}
        for marker, value in (values | {"ps": morph.pos}).items():
            token = _token(value, "_" if marker in ("mb", "u") else ".", changes)
            bare = token.strip(BOUNDARIES) or "_" * bool(token)
            changes["- = ~ left out at the edge of a morph or a gloss"] += bare != token
            column[marker] = bare and before + bare + after
        yield column


def _interlinear(words: Sequence[Word], gloss: str, changes: Counter[str]) -> Lines:
    of_morphs = ("mb", "u", gloss, "ps")
    columns = []
    for word in words:
        own = {"wd": _token(word.form, "_", changes) or _UNKNOWN}
        if not word.punctuation:
            own |= {"wg": _token(word.gloss, ".", changes), "wp": _token(word.pos, ".", changes)}
            own |= _side_by_side(_morph_columns(word, gloss, changes), of_morphs)
        columns.append(own)
    return _side_by_side(columns, ("wd", *of_morphs, "wg", "wp"))


def _further(others: Named) -> Iterator[tuple[str, str]]:
    for name, value in others:
        yield "nt" if name == "note" else FURTHER + re.sub(r"[^\w.-]", "_", name), value


def _fields(fields: Iterable[tuple[str, str]]) -> str:
    tidy = ((marker, " ".join(value.split())) for marker, value in fields)
    return "".join(f"\\{marker} {value}\n" for marker, value in tidy if value)


def _record(sentence: Sentence, gloss: str, changes: Counter[str]) -> str:
    words = tokenized(sentence)
    times = (("ELANBegin", sentence.start), ("ELANEnd", sentence.end))
    above = [
        ("ref", sentence.id or "?"),
        *((marker, f"{time / 1000:.3f}") for marker, time in times if time is not None),
        ("ELANParticipant", sentence.speaker),
        ("tx", sentence.written),
    ]
    below = [
        (status_line.NAME, status_line.line(words)),
        *((_in_language("ft", language), value) for language, value in sentence.translations),
        *_further(sentence.others),
    ]
    lines = _interlinear(words, gloss, changes).items()
    aligned = "".join(f"\\{marker} {line}\n" for marker, line in lines if line)
    return _fields(above) + aligned + _fields(below)


def write(texts: Sequence[Text], path: Path) -> list[str]:
    changes: Counter[str] = Counter()
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        file.write("\\_sh v3.0  400  Text\n")
        for text in texts:
            file.write("\n" + _fields([("id", text.id), *_further(text.others)]))
            gloss = _in_language("gl", text.gloss_language)
            for sentence in filter(tokenized, text.sentences):
                file.write("\n" + _record(sentence, gloss, changes))
    return beyond_lines(texts, changes, _HELD)
