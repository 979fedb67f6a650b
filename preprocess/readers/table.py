"""CSV, TSV, xlsx and columns of text: tells what kind of table each sheet is, and hands it on."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from corpus.errors import InputError
from corpus.model import Text
from preprocess import columns, grid
from preprocess.columns import Table
from preprocess.readers import paradigms, parallel_table, word_list, word_table
from preprocess.source import Source, nfc

_LISTS = ("grammar", "lexicon", "igt", "outputs")
_RUNNING_TEXT = ("bible", "source_bible", "monolingual")


def _with_contents(table: Table) -> Table:
    """Adds the roles that only the cells show."""
    key = table.sheet.source.key
    if key == "parallel" or (table.has("source", "target") and key not in _LISTS):
        return table
    if key != "paradigms":
        columns.find_segmentation(table)
        columns.find_glosses(table)
    if not table.has("morphs"):
        columns.find_features(table)
    return table


def _is_list_of_segmented_words(sheet: grid.Sheet) -> bool:
    lines = [" ".join(row.cells) for row in sheet.rows]
    key = sheet.source.key
    if grid.is_spaced(lines):
        return any("!" in line for line in lines)
    divided = columns.share(lambda line: "-" in line or "=" in line, lines)
    # Glossed examples of one word each have empty lines between them.
    gaps = sum(below.line > above.line + 1 for above, below in pairwise(sheet.rows))
    unbroken = gaps <= max(1, len(lines) / 10) or gaps == len(lines) - 1
    single = columns.share(lambda line: " " not in line, lines) > 0.8
    return single and unbroken and divided > (0 if key in _LISTS else 0.3) and key != "apply"


def recognises(source: Source) -> bool:
    if source.path.suffix.lower() in (".csv", ".tsv") or source.key in ("paradigms", "parallel"):
        return True
    sheet = grid.preview(source)
    if not sheet.rows or source.key in _RUNNING_TEXT:
        return False
    if _is_list_of_segmented_words(sheet):
        return True
    table = columns.table(sheet)
    widths = [len(row.cells) for row in table.rows]
    if not widths or (table.header and len(table.roles) > 1):
        return bool(widths) and len(table.roles) >= min(len(sheet.rows[0].cells) / 2, 3)
    if widths.count(max(widths, key=widths.count)) < 0.6 * len(widths):
        return False
    table = _with_contents(table)
    # A sentence may well repeat a word, so two like columns are not enough.
    pairs = zip(table.values("word"), table.values("morphs"), strict=True)
    divides = source.key in _LISTS or any(len(morphs) > len(word) for word, morphs in pairs)
    return (
        (table.has("word", "morphs") and divides)
        or table.has("lemma", "features")
        or (table.has("morphs", "glosses") and source.key in ("grammar", "lexicon"))
    )


def _read_sheet(sheet: grid.Sheet, one_of_many: bool) -> Iterable[Text]:
    key = sheet.source.key
    table = columns.table(paradigms.with_one_header(sheet) if key == "paradigms" else sheet)
    if not table.rows:
        raise sheet.source.error(0, "the table has a header but no rows.")
    if table.header and word_table.recognises(table):
        return word_table.read(sheet, table.header, table.rows)
    table = _with_contents(table)
    if key == "parallel" or (table.has("source", "target") and key not in _LISTS):
        return [parallel_table.read(table)]
    if key == "paradigms" or (key != "lexicon" and paradigms.is_wide(table)):
        return [paradigms.read(table)]
    if not key and not table.roles and len(columns.prose(table)) == 2:
        return [parallel_table.read(table)]
    text = word_list.read(table)
    analysed = any(word.morphs for sentence in text.sentences for word in sentence.words)
    if one_of_many and key in ("", *_LISTS) and not table.header and not analysed:
        raise columns.unknown(table, "word", "morphs")  # a cover sheet, or notes
    return [text]


def read(source: Source) -> list[Text]:
    texts: list[Text] = []
    failures = []
    sheets = grid.sheets(source)
    for sheet in sheets:
        try:
            texts += _read_sheet(sheet, len(sheets) > 1)
        except InputError as error:
            failures.append((sheet, error))
    if not texts:
        raise failures[0][1] if failures else source.error(0, "the file is empty.")
    for sheet, _ in failures:
        sheet.set_aside(0, "no column was recognised, so the sheet is left out.")
    if len(texts) == 1 and texts[0].id in (nfc(sheet.tab) for sheet in sheets if sheet.tab):
        return [replace(texts[0], id=nfc(source.path.stem))]  # as without the sheets of notes
    return texts
