"""Opens a CLDF dataset, and gives the rows of its examples with each column under its role."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from csvw import Dialect, TableGroup
from pycldf import Dataset

from preprocess import numerals
from preprocess.readers import cldf_csv
from preprocess.source import Source
from preprocess.xml import tidy

NO_GLOSS = "…"
"""CLDF's gloss for a word that has none."""
NO_LANGUAGE = "und"
TOKEN_COLUMNS = {
    "word": "Word",
    "underlying": "Underlying",
    "morph_pos": "Morph_POS",
    "word_gloss": "Word_Gloss",
    "pos": "Part_Of_Speech",
}
"""Columns beyond CLDF's own that have a value for each token."""

# Each role's CLDF property, then the names under which datasets add it.
COLUMNS = {
    "row": ("id",),
    "id": ("Label", "Sentence_Number"),
    "text": ("primaryText",),
    "morphs": ("analyzedWord",),
    "glosses": ("gloss",),
    "translation": ("translatedText",),
    "language": ("languageReference",),
    "meta": ("metaLanguageReference",),
    "note": ("comment",),
    "judgement": ("grammaticalityJudgement",),
    "story": ("Text_ID", "contributionReference"),
    "phrase": ("Phrase_Number",),
    "speaker": ("Speaker", "Speaker_ID"),
    "start": ("Start_ms",),
    "end": ("End_ms",),
    "kinds": ("Token_Type",),
    "statuses": ("Status",),
    "confidences": ("Confidence",),
    **{role: (name,) for role, name in TOKEN_COLUMNS.items()},
}
_LINKS = ("url", "tableSchema", "dialect", "@base")


class Row(NamedTuple):
    cells: dict[str, Any]
    """By role, and any further columns by name."""
    file: Source
    number: int = 0

    def report(self, reason: str) -> None:
        self.file.set_aside(self.number, reason)

    def text(self, role: str) -> str:
        value = self.cells.get(role)
        values = value if isinstance(value, list) else [value]
        return tidy(" ".join(str(each) for each in values if each is not None))

    def line(self, role: str) -> list[str]:
        value = self.cells.get(role) or []
        if not isinstance(value, list):
            value = str(value).split("\t" if "\t" in str(value) else None)
        cells = ("" if each is None else tidy(str(each)) for each in value)
        return ["" if role == "glosses" and cell == NO_GLOSS else cell for cell in cells]

    def time(self, role: str) -> int | None:
        cell = self.text(role)
        value = numerals.milliseconds(cell)
        if cell and value is None:
            self.report(f'{role} "{cell}" is not a whole number of milliseconds, and is left out.')
        return value


def metadata_file(source: Source) -> Source:
    if not source.path.is_dir():
        return source
    found = sorted(source.path.glob("*metadata.json"))
    # cldfbench leaves a plain metadata.json that describes no tables.
    found = [path for path in found if path.name != "metadata.json"] or found
    if len(found) != 1:
        names = ", ".join(path.name for path in found)
        raise source.error(0, f"the folder holds several CLDF datasets. Name one of: {names}.")
    return replace(source, path=found[0])


def open_dataset(source: Source) -> Dataset:
    def local(entry: dict[str, Any]) -> dict[str, Any]:
        for link in (entry.get(name) for name in _LINKS):
            if isinstance(link, str) and "://" in link:
                raise source.error(0, f"nothing is downloaded: put a copy of {link} beside it.")
        return entry

    try:
        description = json.loads(source.raw_text, object_hook=local)
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, f"this is not valid JSON: {error.msg}.") from None
    if not isinstance(description, dict) or "tables" not in description:
        raise source.error(0, "this is not CLDF metadata, the only JSON that morphloom reads.")
    try:
        dataset = Dataset(TableGroup.from_file(source.path, description))
        if "ExampleTable" in dataset:
            return dataset
    except (ValueError, TypeError, KeyError, AttributeError, OSError) as error:
        raise source.error(0, f"the CLDF metadata is not valid: {error}") from None
    raise source.error(0, "the dataset has no ExampleTable, and so no glossed text.")


def _table(source: Source, dataset: Dataset, table: Any) -> Iterator[Row]:
    dialect = table.dialect or dataset.tablegroup.dialect or Dialect()
    return (Row(cells, file, line) for file, line, cells in cldf_csv.rows(source, table, dialect))


def example_rows(source: Source, dataset: Dataset) -> Iterator[Row]:
    roles: dict[str, str] = {}
    for role, names in COLUMNS.items():
        columns = (dataset.get(("ExampleTable", n)) for n in (*source.tiers.get(role, ()), *names))
        if column := next(
            (c for c in columns if c is not None and c.name.lower() not in roles), None
        ):
            roles[column.name.lower()] = role
    for given in _table(source, dataset, dataset["ExampleTable"]):
        row = given._replace(cells={})
        for name, value in given.cells.items():
            role = roles.get(name.strip().lower(), name)
            row.cells[role] = row.cells.get(role) or value
        starred = row.text("text").startswith("*") and "kinds" not in row.cells
        if starred or row.text("judgement"):
            row.report("the example is marked as ungrammatical or doubtful, and was left out.")
        else:
            yield row


def text_rows(source: Source, dataset: Dataset) -> dict[str, Row]:
    """The rows of the table of texts, by id."""
    names = {c.name for n in COLUMNS["story"] if (c := dataset.get(("ExampleTable", n)))}
    for key in dataset["ExampleTable"].tableSchema.foreignKeys:
        table = dataset.get(str(key.reference.resource))
        if table is not None and names & set(key.columnReference):
            column = key.reference.columnReference[0]
            return {row.text(column): row for row in _table(source, dataset, table)}
    return {}
