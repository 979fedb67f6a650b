"""Writes paradigms in which some forms are attested and some predicted: a sheet for a speaker."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus import lines
from corpus.errors import InputError
from postprocess import cells, formats
from postprocess.word_columns import DOUBTFUL


class Cell(NamedTuple):
    text: str
    attested: bool = False
    confidence: float | None = None
    """Only a prediction has one."""
    others: Sequence[str] = ()

    def __str__(self) -> str:
        """`?gelirim (87%)`, which no reader takes for an attested form."""
        return self.text if self.confidence is None else f"?{self.text} ({self.confidence:.0%})"


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    lines: bool = False
    """Whether it answers bare lines of lemmas and features."""


def _text(sheets: Sequence[Sheet], path: Path) -> None:
    if all(sheet.lines for sheet in sheets) and path.suffix.lower() != ".csv":
        rows = (row for sheet in sheets for row in sheet.rows)
        lines.write(("\t".join(cell.text for cell in row) for row in rows), path)
        return
    if len(sheets) > 1:
        raise InputError(f"{path.name}: there are {len(sheets)} tables. Write .xlsx or .html.")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        separator = "," if path.suffix.lower() == ".csv" else "\t"
        writer = csv.writer(file, delimiter=separator, lineterminator="\n")
        for row in (sheets[0].header, *sheets[0].rows):
            writer.writerow(cells.protect(str(cell)) for cell in row)


def _workbook(sheets: Sequence[Sheet], path: Path) -> None:
    from openpyxl import Workbook  # slow to load
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    from postprocess.writers.workbook import text_cell

    book, losses = Workbook(write_only=True), Counter[str]()
    bold, italic = Font(bold=True), Font(italic=True, color="1F5F8B")
    for sheet in sheets:
        tab = book.create_sheet(re.sub(r"[\\/*?:\[\]]", "-", sheet.name)[:28])
        tab.freeze_panes = "B2"
        for number in range(len(sheet.header)):
            tab.column_dimensions[get_column_letter(number + 1)].width = 24
        for row in ([Cell(name) for name in sheet.header], *sheet.rows):
            written = [text_cell(tab, str(cell), losses) for cell in row]
            for cell, own in zip(row, written, strict=True):
                if cell.attested:
                    own.font = bold
                elif cell.confidence is not None:
                    own.font = italic
                    if cell.confidence < DOUBTFUL:
                        own.fill = PatternFill("solid", fgColor="FDE7CF")
            tab.append(written)
    book.save(path)


def _page(sheets: Sequence[Sheet], path: Path) -> None:
    from jinja2 import Template  # slow to load

    page = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    path.write_text(
        Template(page, autoescape=True).render(sheets=sheets, doubtful=DOUBTFUL), "utf-8"
    )


_WRITERS = {".tsv": _text, ".txt": _text, ".csv": _text, ".xlsx": _workbook, ".html": _page}


def writer(path: Path) -> Callable[[Sequence[Sheet], Path], None]:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path}: forms are written as one of {', '.join(_WRITERS)}.")
    return _WRITERS[path.suffix.lower()]


def write(sheets: Sequence[Sheet], path: Path) -> None:
    with formats.draft(path) as draft:
        writer(path)(sheets, draft)
