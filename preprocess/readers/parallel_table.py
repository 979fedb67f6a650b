"""Parallel text with a row for each pair of sentences."""

from corpus.model import Sentence, Text
from preprocess import columns
from preprocess.columns import Table


def _names_languages(table: Table, sides: list[int]) -> bool:
    """Whether the first row is like `es  quy`: single words above columns of sentences."""
    first, *rest = ([row.cell(column) for column in sides] for row in table.rows[:50])
    spaced = [any(" " in cell for cell in cells) for cells in rest]
    bare = all(cell.replace("-", "").replace("_", "").isalpha() for cell in first)
    return bare and bool(rest) and sum(spaced) >= 0.8 * len(rest)


def _find_sides(table: Table) -> None:
    if table.has("source", "text", "translation") and not table.has("target"):
        del table.roles["source"]  # where the sentence came from
    for role, side in (("text", "target"), ("word", "target"), ("translation", "source")):
        table.rename(role, side)
    table.rename("translation", "target")
    missing = [side for side in ("source", "target") if not table.has(side)]
    if not missing:
        return
    free = table.free()
    sides = free if len(free) == len(missing) else columns.prose(table)
    if len(sides) != len(missing):
        raise columns.unknown(table, "source", "target")
    if not table.header and _names_languages(table, sides):
        columns.take_header(table)
        names = " and ".join(f'"{table.name(column)}"' for column in sides)
        table.sheet.set_aside(0, f"{names} are taken for the headers of source and target.")
    table.roles |= {side: [column] for side, column in zip(missing, sides, strict=True)}


def _complete(table: Table) -> None:
    """A pair with one empty side is kept, as in two aligned files."""
    for side in ("source", "target"):
        if not any(table.value(row, side) for row in table.rows):
            name = table.name(table.roles[side][0])
            raise table.sheet.source.error(0, f'the {side} sentences, in "{name}", are all empty.')
    rows, table.rows = table.rows, []
    for row in rows:
        if table.value(row, "source") or table.value(row, "target"):
            table.rows.append(row)
        else:
            table.sheet.set_aside(row.line, "the row has no sentence, and is left out.")


def read(table: Table) -> Text:
    _find_sides(table)
    _complete(table)
    extra = table.free() + table.roles.get("id", [])
    sentences = (
        Sentence(
            str(number),
            text=table.value(row, "target"),
            translations=(("", table.value(row, "source")),),
            speaker=table.value(row, "speaker"),
            others=table.others(row, extra),
        )
        for number, row in enumerate(table.rows, 1)
    )
    return Text(table.sheet.name, tuple(sentences), running=False)
