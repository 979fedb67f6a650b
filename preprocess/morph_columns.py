"""Makes words of Toolbox's lines, which give each morph a column of its own: `i- kowamü -'pö`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from corpus.leipzig import BOUNDARIES
from corpus.model import Morph, Named, Word
from preprocess import interlinear, marked
from preprocess.alignment import (
    beyond_doubt,
    by_columns,
    by_hyphens,
    by_spelling,
    cells_under,
    marks,
    out_of_step,
)
from preprocess.interlinear import is_punctuation
from preprocess.morphs import Report, failed_parse, is_placeholder, known
from preprocess.source import nfc

WORD_TIERS = ("word_gloss", "pos")

type Cell = dict[str, str]
"""One morph's value on each line."""


def has_morph_columns(morph_lines: Iterable[str]) -> bool:
    """Whether hyphens stand beside spaces (`tax -es`) at least as often as inside words."""
    tokens = [token for line in morph_lines for token in line.split()]
    inside = sum(any(mark in token[1:-1] for mark in BOUNDARIES) for token in tokens)
    return sum(any(marks(token)) for token in tokens) >= inside


def read_block(lines: Mapping[str, str], report: Report) -> tuple[tuple[Word, ...], Named]:
    """The words of one block of lines, and the lines that could not be paired with them."""
    cells, unpaired = _cells(lines, report)
    morphs = [cell["morphs"] for cell in cells]
    runs = by_hyphens(morphs)
    tokens = nfc(lines.get("word", "")).split()
    if tokens:
        runs = _runs(lines["word"], lines["morphs"], runs)
        if interlinear.report_strays(tokens, morphs, runs, report):
            unpaired = [name for name in lines if name not in ("word", *WORD_TIERS)]
    else:
        tokens = ["".join(morphs[n].strip(BOUNDARIES) for n in run) or "-" for run in runs]
    tiers: list[dict[str, str]] = [{} for _ in tokens]
    for name in (name for name in WORD_TIERS if name in lines):
        values = interlinear.under(tokens, cells_under(lines.get("word", ""), lines[name]))
        unpaired += [name] if values is None else []
        for tier, value in zip(tiers, values or (), strict=False):
            tier[name] = known(value)
    words = (
        word
        for token, run, tier in zip(tokens, runs, tiers, strict=True)
        for word in _words(token, [cells[n] for n in run], tier, report)
    )
    return tuple(words), tuple(interlinear.whole_line(n, nfc(lines[n]).split()) for n in unpaired)


def _cells(lines: Mapping[str, str], report: Report) -> tuple[list[Cell], list[str]]:
    morphs = nfc(lines["morphs"]).split()
    cells = [{"morphs": morph} for morph in morphs]
    unpaired = []
    for name in (name for name in lines if name not in ("word", "morphs", *WORD_TIERS)):
        tokens = cells_under(lines["morphs"], lines[name])
        values = interlinear.under(morphs, tokens)
        if values is None or _slipped(morphs, values):
            unpaired.append(name)
            values = beyond_doubt(morphs, tokens, lambda a, b: marks(a) == marks(b or a))
            if name == "glosses":
                report(
                    f"the morphs and glosses of {interlinear.quoted(morphs)} line up neither by "
                    "columns nor by count. The morphs in doubt were left without glosses."
                )
        for cell, value in zip(cells, values, strict=True):
            cell[name] = value
    return cells, unpaired


def _slipped(morphs: Sequence[str], values: Sequence[str]) -> bool:
    """Whether an affix has a stem's gloss and a stem an affix's."""
    pairs = zip(morphs, values, strict=True)
    affixes = {(any(marks(morph)), any(marks(value))) for morph, value in pairs if value}
    return {(True, False), (False, True)} <= affixes


def _runs(word_line: str, morph_line: str, groups: Sequence[range]) -> list[range]:
    """The morphs of each word: by columns, else by counting, else by spelling."""
    words, morphs = word_line.split(), morph_line.split()
    cells = by_columns(word_line, morph_line)
    if cells is not None and (cells[-1] or len(groups) != len(words)):
        ends = accumulate((len(cell.split()) for cell in cells), initial=0)
        return [range(*pair) for pair in pairwise(ends)]
    if any(not word.strip(BOUNDARIES) for word in words):
        # A dash of the text is repeated on the morph line, where it joins nothing.
        spaced = [morph if morph.strip(BOUNDARIES) else "." for morph in morphs]
        groups = by_hyphens(spaced)
    spelled = ["".join(morphs[n] for n in group) for group in groups]
    paired = interlinear.under(words, spelled)
    if paired is not None and not out_of_step(words, paired):
        if len(words) == len(groups):
            return list(groups)
        rest = (g for g, s in zip(groups, spelled, strict=True) if not is_punctuation(s))
        if not any(map(is_placeholder, spelled)):
            return [range(0) if is_punctuation(word) else next(rest) for word in words]
    return [
        range(groups[run[0]].start, groups[run[-1]].stop) if run else run
        for run in by_spelling(words, spelled)
    ]


def _words(token: str, cells: list[Cell], tiers: Mapping[str, str], report: Report) -> list[Word]:
    if is_punctuation(token):
        return [Word(token, punctuation=True)]
    colon = any(":" in cell["morphs"] for cell in cells)
    before, form, after = interlinear.split_punctuation(token, colon)
    cells = [{k: interlinear.without(v, before, after) for k, v in c.items()} for c in cells]
    word = Word(form, gloss=tiers.get("word_gloss", ""), pos=tiers.get("pos", ""))
    if fault := _fault(form, cells):
        report(fault)
        gloss = " ".join(cell.get("glosses", "") for cell in cells).strip()
        raw = (("morphs", " ".join(cell["morphs"] for cell in cells)),)
        word = replace(word, gloss=word.gloss or known(gloss), others=raw)
    else:
        word = replace(word, morphs=marked.assembled(form, _pieces(cells)))
    return interlinear.punctuated(before, word, after)


def _fault(form: str, cells: Sequence[Cell]) -> str:
    values = [cell.get(name, "") for cell in cells for name in ("morphs", "glosses")]
    if "\N{REPLACEMENT CHARACTER}" in form + "".join(values):
        return f'"{form}" or its analysis has a damaged character. The word was left unanalysed.'
    unglossed = len(cells) == 1 and is_placeholder(values[1])
    return failed_parse(form) if unglossed or any(map(is_placeholder, values[::2])) else ""


def _pieces(cells: Sequence[Cell]) -> list[marked.Piece]:
    # A hyphen that stands alone does not say on which side the affix is.
    sided = all(cell["morphs"].strip(BOUNDARIES) for cell in cells)
    pieces: list[marked.Piece] = []
    for cell in cells:
        form = cell["morphs"]
        if not form.strip(BOUNDARIES):
            if pieces:
                pieces[-1].after = form
            continue
        stem = sided and not any(marks(form)) and (not pieces or bool(pieces[-1].after))
        others = tuple((name, value) for name, value in cell.items() if name.startswith("gloss:"))
        morph = Morph(
            form.removeprefix("*") if stem and form[1:].isalpha() else form,
            cell.get("glosses", ""),
            kind="stem" if stem else "",
            underlying=cell.get("underlying", ""),
            pos=cell.get("morph_pos", "").strip(BOUNDARIES),
            others=others,
        )
        pieces.append(marked.unmarked(morph))
    return pieces
