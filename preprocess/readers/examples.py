"""Glossed examples as people type them: three or four lines, perhaps numbered."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from corpus.keys import ANNOTATED
from corpus.model import Text
from preprocess import interlinear, numbered
from preprocess.alignment import cells_under, likeness
from preprocess.grid import FENCE
from preprocess.morphs import paired
from preprocess.numbered import CATEGORY, Example, alike, hyphenated_alike
from preprocess.source import Source

_NUMBER = re.compile(
    r"\s*(?:(?P<number>\(\d[\w.:-]*\)|\[\d+\]|\d+(?:\.\d+)*[a-z]?[.)]|\d+(?=\t))(?:\s+|$|(?=\*)))?"
    r"(?:(?P<letter>\([a-h]\)|[a-h][.)])(?:\s+|(?=\*)))?"
)
_OPENING_QUOTE = re.compile(r"\s*" + numbered.OPENING_QUOTE)
_CLOSING_QUOTE = re.compile(numbered.CLOSING_QUOTE + r"\.?\s*(?:[(\[].*)?$")
_QUOTED_CELLS = re.compile(r'\s*"[^"\n]*"[\t,;]"')
_WORD_TABLE = re.compile(r"text[\t,;]sentence[\t,;]word\b")
_SAMPLE_LINES = 400


@dataclass
class _Chunk:
    """Lines that belong together, up to a blank line, a number or the end of a translation."""

    line: int
    label: str
    lines: list[str] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)


def recognises(source: Source) -> bool:
    # In these tables, a row that begins with a quotation mark would pass for a translation.
    if _QUOTED_CELLS.match(source.raw_text) or _WORD_TABLE.match(source.raw_text):
        return False
    expected = source.key in ANNOTATED
    lines = source.lines() if expected else source.lines()[:_SAMPLE_LINES]
    chunks = list(_chunks(lines))
    glossed = [chunk for chunk in chunks if _is_example(chunk, expected)]
    size, share = (sum(len(chunk.lines) for chunk in some) for some in (chunks, glossed))
    # A paper's examples stand among its prose; elsewhere a stray match must not decide.
    return share > size / 3 or (expected and sum(bool(chunk.quoted) for chunk in glossed) > 1)


def read(source: Source) -> Iterable[Text]:
    examples = []
    for chunk in _chunks(source.lines()):
        if found := list(_examples(source, chunk)):
            examples += found
        elif chunk.lines:
            source.set_aside(chunk.line, "this is not a glossed example, and was left out.")
    return numbered.as_text(source, examples)


def _chunks(lines: Sequence[str]) -> Iterator[_Chunk]:
    chunk, number, after_blank = _Chunk(1, ""), "", True
    for n, line in enumerate(lines, 1):
        if not line.strip() or FENCE.match(line):
            after_blank = True
            continue
        match = _numbered(line)
        label = ""
        if match and not _repeats(chunk, line, after_blank):
            number = (match["number"] or number).strip("()[].")
            label = number + (match["letter"] or "").strip("().")
            line = " " * match.end() + line[match.end() :]  # the columns stay where they were
        if label or not _continues(chunk, line, after_blank, lines[n : n + 1]):
            yield chunk
            chunk = _Chunk(n, label)
        if chunk.quoted or _is_translation(chunk, line, lines[n : n + 1]):
            chunk.quoted.append(line.strip())
        elif line.strip():
            chunk.lines.append(line)
        after_blank = False
    yield chunk


def _numbered(line: str) -> re.Match[str] | None:
    match = _NUMBER.match(line)
    return match if match and match[0].strip() else None


def _repeats(chunk: _Chunk, line: str, after_blank: bool) -> bool:
    """Whether what looks like a number is the first gloss of the line above: `3. go-PST`."""
    return not after_blank and len(chunk.lines) == 1 and _glosses(chunk.lines[0], line)


def _continues(chunk: _Chunk, line: str, after_blank: bool, following: Sequence[str]) -> bool:
    if chunk.quoted:
        return not after_blank and not _CLOSING_QUOTE.search(chunk.quoted[-1])
    if not after_blank or (chunk.label and not chunk.lines):
        return True
    # A blank line may come before the translation, or between the blocks of a numbered example.
    if len(chunk.lines) < 2 or not _glosses(*chunk.lines[-2:]):
        return False
    if following and following[0].strip() and not _numbered(following[0]):
        return bool(chunk.label) and _glosses(line, following[0])
    return bool(_OPENING_QUOTE.match(line))


def _is_translation(chunk: _Chunk, line: str, following: Sequence[str]) -> bool:
    if len(chunk.lines) < 2 or not _OPENING_QUOTE.match(line) or _glosses(chunk.lines[-1], line):
        return False
    # A wrapped example's second block may begin with a glottal stop.
    return bool(_CLOSING_QUOTE.search(line)) or not (following and _glosses(line, following[0]))


def _under(upper: str, lower: str) -> Sequence[str] | None:
    return interlinear.under(upper.lstrip(" *?#").split(), lower.split())


def _glosses(upper: str, lower: str) -> bool:
    """Whether `lower` has a gloss for each word of `upper`, and shows that they are glosses."""
    words, cells = upper.lstrip(" *?#").split(), _under(upper, lower)
    if cells is None or len(CATEGORY.findall(lower)) <= len(CATEGORY.findall(upper)):
        return False
    fitting = sum(bool(paired(word, cell)) for word, cell in zip(words, cells, strict=True))
    return fitting >= len(words) / 2


def _is_example(chunk: _Chunk, expected: bool) -> bool:
    pairs = list(pairwise(chunk.lines))
    if expected and chunk.label and chunk.quoted and any(_under(*pair) for pair in pairs):
        return True
    return sum(_evident(*pair, bool(chunk.quoted)) for pair in pairs) > len(chunk.lines) // 6


def _evident(upper: str, lower: str, quoted: bool) -> bool:
    """Whether two lines could be nothing but words and their glosses."""
    words, glosses = upper.split(), lower.split()
    hyphens = len(words) == len(glosses) and hyphenated_alike(words, glosses)
    if _glosses(upper, lower) and not CATEGORY.search(upper):
        return hyphens or (quoted and not lower.isupper())
    return hyphens and quoted and len(words) > 1 and not alike(words, glosses)


def _respelled(upper: list[str], lower: list[str]) -> bool:
    """Underlying forms may be far from the spelling, but then there is one for each word."""
    return likeness("".join(upper), "".join(lower)) > (0.3 if len(upper) == len(lower) else 0.75)


def _height(lines: Sequence[str], certain: bool) -> int:
    """How many of these lines make the next block. `certain` says that some of them must."""
    for height in range(2, min(len(lines), 4) + 1):
        *spelled, gloss = lines[:height]
        top = spelled[0].split()
        same = all(_respelled(top, line.split()) for line in spelled[1:])
        if same and _glosses(spelled[-1], gloss):
            return height
    if len(lines) > 2 and _under(*lines[:2]) and alike(lines[0].split(), lines[1].split()):
        return 3 if certain or _under(lines[1], lines[2]) else 0
    return 2 if certain and len(lines) > 1 else 0


def _examples(source: Source, chunk: _Chunk) -> Iterator[Example]:
    """There are several only where nothing but their translations sets them apart."""
    above, lines = _heading(chunk)
    example = Example(source, chunk.line, chunk.label, above)
    start = 0
    while start < len(lines):
        height = _height(lines[start : start + 4], _must_be_glossed(chunk, lines, start))
        if height and example.translation:
            yield example
            example = Example(source, chunk.line + start)
        if height:
            block = lines[start : start + height]
            example.blocks.append([cells_under(block[-2], line) for line in block])
        elif not example.blocks:
            return
        elif chunk.quoted:
            example.notes.append(" ".join(lines[start].split()))
        else:
            example.translation = " ".join([*example.translation.split(), *lines[start].split()])
        start += height or 1
    if example.blocks:
        yield replace(example, translation=" ".join(chunk.quoted) or example.translation)


def _heading(chunk: _Chunk) -> tuple[str, list[str]]:
    """A first line that is not aligned with the rest, and the rest."""
    lines = chunk.lines
    if len(lines) < 3 or _height(lines[:4], False):
        return "", lines
    if _height(lines[1:5], False) or (
        chunk.quoted and _under(*lines[1:3]) and not _under(*lines[:2])
    ):
        return " ".join(lines[0].split()), lines[1:]
    return "", lines


def _must_be_glossed(chunk: _Chunk, lines: Sequence[str], start: int) -> bool:
    if len(lines) < start + 2:
        return False
    upper, lower = lines[start : start + 2]
    if start:
        return bool(chunk.quoted and _under(upper, lower))
    shaped = bool(chunk.quoted or chunk.label) or len(lines) in (3, 4)
    evident = CATEGORY.search(lower) and abs(len(upper.split()) - len(lower.split())) < 3
    return shaped and bool(_under(upper, lower) or evident or (chunk.quoted and chunk.label))
