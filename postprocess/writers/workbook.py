"""The word table as an Excel workbook, in which text stays text."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import ColorScaleRule
from openpyxl.utils import get_column_letter

from corpus.errors import InputError
from corpus.model import Text
from postprocess import word_rows
from postprocess.cells import protect
from postprocess.losses import counted
from postprocess.word_columns import NUMBERS
from postprocess.xml_text import legal

_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767
_WIDE = ("word", "morphs", "glosses", "alternatives", "underlying", "written", "translation")


def text_cell(sheet: Any, value: str, losses: Counter[str]) -> Any:
    # The reader takes a protecting apostrophe off any table's cells, so a real one is doubled.
    value = legal(protect(value) if value.startswith("'") else value, losses)
    losses[f"cells cut to Excel's {_LONGEST_CELL:,} characters"] += len(value) > _LONGEST_CELL
    cell = WriteOnlyCell(sheet, value)
    # The type keeps `=1SG` from being a formula now, and the format when someone edits it.
    cell.data_type, cell.number_format = "s", "@"
    return cell


def _lay_out(sheet: Any, headers: Sequence[str]) -> None:
    sheet.freeze_panes = "D2"
    for number, header in enumerate(headers, 1):
        letter = get_column_letter(number)
        column = sheet.column_dimensions[letter]
        column.width = 28 if header.partition(":")[0] in _WIDE else 12
        if header not in NUMBERS:
            column.number_format = "@"
        if header == "confidence":
            scale = ColorScaleRule(
                "num", 0, "F4B183", end_type="num", end_value=1, end_color="FFFFFF"
            )
            sheet.conditional_formatting.add(f"{letter}2:{letter}{_MOST_ROWS}", scale)


def stream(texts: word_rows.Stream, path: Path) -> list[str]:
    losses: Counter[str] = Counter()
    book = Workbook(write_only=True)
    sheet = book.create_sheet("words")
    count = 1
    with word_rows.table(texts) as (headers, rows):
        _lay_out(sheet, headers)
        sheet.append([text_cell(sheet, header, losses) for header in headers])
        for count, row in enumerate(rows, 2):
            if count > _MOST_ROWS:
                sheet.close()
                raise InputError(f"{path.name}: a sheet holds {_MOST_ROWS:,} rows. Write .tsv.")
            sheet.append(
                (float(cell) if header in NUMBERS else text_cell(sheet, cell, losses))
                if cell
                else None
                for header, cell in zip(headers, row, strict=True)
            )
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headers))}{count}"
    book.save(path)
    return counted(losses)


def write(texts: Sequence[Text], path: Path) -> list[str]:
    return stream(word_rows.whole(texts), path)
