"""The CSV file of one CLDF table, also after a spreadsheet has saved it in a dialect of its own."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from csvw import Column, Dialect, Table

from preprocess.grid import DELIMITERS, FENCE, TITLE_ROWS
from preprocess.source import PADDING, Source

type Records = list[tuple[int, list[str]]]
"""The line on which each starts, and its cells."""

_NOT_NAME = re.compile(r"[\W_]+")


def _key(header: str) -> str:
    return _NOT_NAME.sub("", header.casefold())


def _text(file: Source, metadata: Source) -> str:
    if file.path.is_file():
        return file.raw_text
    try:  # CLDF allows a large table to be zipped
        with zipfile.ZipFile(f"{file.path}.zip") as archive:
            name = next(name for name in archive.namelist() if name.endswith(file.path.name))
            return file.decoded(archive.read(name))
    except OSError, zipfile.BadZipFile, StopIteration:
        raise file.error(0, f"there is no such file, but {metadata.path.name} names it.") from None


def _records(file: Source, text: str, dialect: Dialect) -> Records:
    """Cells keep the tabs at their ends, which stand for a list's empty values."""
    style = dialect.as_python_formatting_parameters() | {"skipinitialspace": True, "strict": False}
    reader = csv.reader(io.StringIO(text), **style)
    records, line = [], 1
    try:
        for cells in reader:
            comment = dialect.commentPrefix and "".join(cells).startswith(dialect.commentPrefix)
            if "".join(cells).strip(PADDING) and not comment:
                records.append((line, [cell.strip(" ") for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise file.error(line, "a quotation mark in this row is never closed.") from None
    return records


def _header(text: str, declared: str, columns: dict[str, Column]) -> tuple[int, str]:
    """The line and the delimiter that give the most of the declared columns."""
    lines = text.split("\n", TITLE_ROWS)[:TITLE_ROWS]
    known = {
        (number, mark): sum(_key(cell) in columns for cell in line.split(mark))
        for number, line in enumerate(lines, 1)
        for mark in (declared, *DELIMITERS)
    }
    return max(known, key=known.__getitem__)


def _values(header: Sequence[Column | str], cells: Sequence[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for number, column in enumerate(header):
        cell = cells[number] if number < len(cells) else ""
        if isinstance(column, str):
            values[column] = cell
            continue
        try:
            values[column.header] = column.read(cell)
        except ValueError as error:
            raise ValueError(f"in the column {column.header}, {error}") from None
    return values | {f"column {n}": x for n, x in enumerate(cells, 1) if n > len(header)}


def rows(metadata: Source, table: Table, dialect: Dialect) -> Iterator[tuple[Source, int, Any]]:
    """The file, and the line and the values of each valid row."""
    file = replace(metadata, path=Path(table.url.resolve(table.base)))
    if not dialect.encoding.lower().startswith("utf-8"):
        file = replace(file, encoding=dialect.encoding)
    text = FENCE.sub("", _text(file, metadata))
    stored = [column for column in table.tableSchema.columns if not column.virtual]
    named = {_key(str(c.titles)): c for c in stored if c.titles}
    named |= {_key(column.header): column for column in stored}
    start, delimiter = _header(text, dialect.delimiter, named)
    records = _records(file, text, replace(dialect, delimiter=delimiter))
    header: Sequence[Column | str] = stored
    if dialect.header and records:
        while records[1:] and records[0][0] < start:
            line, cells = records.pop(0)
            file.set_aside(line, f'"{" ".join(cells).strip()}" is taken for a title.')
        line, cells = records.pop(0)
        exact = {column.header: column for column in stored}
        header = [
            exact.get(cell) or named.get(_key(cell)) or cell or f"column {n}"
            for n, cell in enumerate(cells, 1)
        ]
        found = {column.header for column in header if not isinstance(column, str)}
        if missing := [c.header for c in stored if c.inherit("required") and c.header not in found]:
            raise file.error(
                line,
                f"the header is missing required columns: {', '.join(missing)}. "
                f"Name the columns as {metadata.path.name} does.",
            )
    virtual = [c for c in table.tableSchema.columns if c.virtual and c.valueUrl]
    for line, cells in records:
        try:
            values = _values(header, cells)
        except ValueError as error:
            file.set_aside(line, f"the row is left out: {error}.")
        else:
            yield file, line, values | {c.header: c.valueUrl.expand(**values) for c in virtual}
