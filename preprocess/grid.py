"""A workbook, or a text file with any usual separator, as rows of cells."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import regex

from preprocess.source import PADDING, Source, nfc

SAMPLE = 500
"""How many rows are looked at to tell what kind of table a file is."""

FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
"""Markdown's frame around a pasted table or example."""

DELIMITERS = "\t,;|"
TITLE_ROWS = 12
"""How far down a header is looked for."""

_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_TAGS = re.compile(r"\s[A-Z\d.]+(;[A-Z\d.]+)+(\s|$)")
_WIDE_GAP = re.compile(r"\s{2,}")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """NFC and unpadded, without the empty ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    source: Source
    rows: list[Row]
    """Those that hold something."""
    tab: str = ""
    """Its name, in a workbook with several sheets."""

    @property
    def name(self) -> str:
        return nfc(self.tab or self.source.path.stem)

    def set_aside(self, line: int, reason: str) -> None:
        self.source.set_aside(line, f'in sheet "{self.tab}", {reason}' if self.tab else reason)


def _rows(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    rows = []
    for line, values in numbered:
        cells = [nfc(value.strip(PADDING)) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, tuple(cells)))
    return rows


def _regularity(records: Sequence[Sequence[str]]) -> float:
    """From 0 to 2: the share of records that divide, plus the share of the commonest width."""
    widths = Counter(len(record) for record in records if len(record) > 1)
    return (widths.total() + max(widths.values(), default=0)) / max(len(records), 1)


def _delimiter(lines: Sequence[str]) -> str:
    """Empty if none divides most lines."""
    if 2 * sum("\t" in line for line in lines) > len(lines):
        return "\t"
    scores = {
        d: _regularity([next(csv.reader([x], delimiter=d)) for x in lines]) for d in DELIMITERS
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 1 else ""


def _quoted(text: str, delimiter: str, strict: bool) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, strict=strict, skipinitialspace=True
    )
    records, line = [], 1
    for record in reader:
        records.append((line, record))
        line = reader.line_num + 1
    return records


def _delimited(source: Source, text: str, delimiter: str) -> list[Row]:
    bare = [(n, line.split(delimiter)) for n, line in enumerate(text.split("\n"), 1)]
    if '"' not in text:
        return _rows(bare)
    # Spreadsheets quote cells, but in a file that a script wrote a quotation mark is just text.
    widths = {len(cells) for _, cells in bare if cells != [""]}
    try:
        quoted = _quoted(text, delimiter, strict=True)
    except csv.Error:
        if delimiter == "\t" or len(widths) == 1:
            return _rows(bare)
        return _rows(_line_by_line(source, text, delimiter))
    runs_on = len(quoted) < text.removesuffix("\n").count("\n") + 1
    return _rows(bare if runs_on and len(widths) == 1 and delimiter == "\t" else quoted)


def _line_by_line(source: Source, text: str, delimiter: str) -> Iterable[tuple[int, list[str]]]:
    """So that a quotation mark that is never closed does not swallow the rows below it."""
    for number, line in enumerate(text.split("\n"), 1):
        try:
            yield from ((number, cells) for _, cells in _quoted(line, delimiter, strict=True))
        except csv.Error:
            source.set_aside(number, "a quotation mark does not end its cell: it is read as text.")
            yield number, line.split(delimiter)


def is_spaced(lines: Sequence[str]) -> bool:
    """Whether these are words with a space after each character: `w a ’ s`."""
    tokens = [token for line in lines[:SAMPLE] for token in line.split()]
    single = sum(len(token) == 1 or bool(regex.fullmatch(r"\X", token)) for token in tokens)
    ideographs = sum("\u2e80" <= token[0] <= "\ud7ff" for token in tokens)
    return (
        len(tokens) > len(lines[:SAMPLE])
        and single >= 0.95 * len(tokens)
        and 2 * ideographs < len(tokens)
    )


def _text_rows(source: Source, text: str) -> list[Row]:
    text = FENCE.sub("", text)
    if declared := _DECLARED.match(text):
        return _delimited(source, text[declared.end() - 1 :], declared[1])
    lines = text.split("\n")
    # The csv module refuses a cell of more than 131,072 characters.
    sample = [line[:10_000] for line in islice(filter(str.strip, lines), SAMPLE)]
    delimiter, spaces = _delimiter(sample), _regularity([line.split() for line in sample])
    if delimiter == ";" and spaces > 1.9 and all(map(_TAGS.search, sample[1:])):
        delimiter = ""  # go went V;PST
    if delimiter:
        return _delimited(source, text, delimiter)
    if source.path.suffix.lower() in (".csv", ".tsv") or spaces < 1 or is_spaced(sample):
        return _delimited(source, text, "\t")
    aligned = _regularity([_WIDE_GAP.split(line.strip()) for line in sample])
    if aligned >= max(1.5, spaces):
        return _rows(enumerate((_WIDE_GAP.split(line.strip()) for line in lines), 1))
    return _rows(enumerate(map(str.split, lines), 1))


def _cell_text(sheet: Sheet, line: int, value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        sheet.set_aside(
            line,
            f"a cell holds the date or time {value}. If the spreadsheet made that out of "
            "something like 1-3 or 3-DEC, format the column as text and type it again.",
        )
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("\u00a0", " ")


def _workbook(source: Source) -> list[Sheet]:
    import openpyxl

    sheets = []
    try:
        with source.path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no text
            # Formulas are read as typed: to a linguist `=tsu` is a clitic.
            typed, shown = (
                openpyxl.load_workbook(file, read_only=True, data_only=values).worksheets
                for values in (False, True)
            )
            for formulas, values in zip(typed, shown, strict=True):
                sheet = Sheet(source, [], values.title if len(shown) > 1 else "")
                formulas.reset_dimensions()
                values.reset_dimensions()
                both = zip(formulas.values, values.values, strict=True)
                meant = (map(_meant, *pair, strict=True) for pair in both)
                sheet.rows.extend(
                    _rows(
                        (line, [_cell_text(sheet, line, value) for value in row])
                        for line, row in enumerate(meant, 1)
                    )
                )
                sheets.append(sheet)
    except zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError:
        raise source.error(
            0, "this is not an Excel workbook that can be opened. Save it again as .xlsx or .csv."
        ) from None
    return sheets


def _meant(typed: object, shown: object) -> object:
    """A formula's result; or what was typed, where a spreadsheet took `-PL` for a formula."""
    if isinstance(typed, str) and typed.startswith("=") and shown in (None, "#NAME?"):
        return typed[1:] if typed.startswith(("=-", "=+")) else typed
    return shown


def is_workbook(source: Source) -> bool:
    return source.path.suffix.lower() in (".xlsx", ".xlsm")


def sheets(source: Source) -> list[Sheet]:
    """Those that hold something."""
    if is_workbook(source):
        found = _workbook(source)
    else:
        found = [Sheet(source, _text_rows(source, source.raw_text))]
    return [sheet for sheet in found if sheet.rows]


def preview(source: Source) -> Sheet:
    """The first rows of a text file. Nothing is reported, since it may be no table."""
    quiet = Source(source.path, source.key, tiers=source.tiers)
    start = "\n".join(source.raw_text.split("\n", SAMPLE)[:SAMPLE])
    return Sheet(quiet, _text_rows(quiet, start))
