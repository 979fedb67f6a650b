"""Paradigm tables: long (lemma, form, features) or wide (a row a lemma, a column a cell)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from corpus.model import Text, Word
from postprocess.cells import unprotect
from preprocess import columns, segmented
from preprocess.columns import Table
from preprocess.grid import TITLE_ROWS, Row, Sheet
from preprocess.ids import folded
from preprocess.readers import word_list

_BETWEEN_FEATURES = re.compile(r"[\s;,]+")
_BETWEEN_VARIANTS = re.compile(r"\s*[,;/\n]\s*|\s+~\s+")
_GUESS = re.compile(r"\?.*\(\d+%\)|.+ \(\d+%\)")
_NO_FORM = "-–—?*"
_NOT_A_CELL = re.compile(
    r"(notes?|comments?|remarks?|class|page|stem|root|english|spanish|column \d+)", re.IGNORECASE
)
_WORD_CLASS = re.compile(r"(verb[eo]?|noun|adjective|pronoun|stem|root)s?", re.IGNORECASE)


def cells(table: Table) -> dict[int, str]:
    """The features of each column of a wide table."""
    # A column may have its name, and no form yet.
    headed = {n for n, name in enumerate(table.header.cells if table.header else ()) if name}
    used = sorted(headed.difference(*table.roles.values()).union(table.free()))
    names = {column: table.name(column) for column in used}
    return {
        n: _BETWEEN_FEATURES.sub(";", x) for n, x in names.items() if not _NOT_A_CELL.fullmatch(x)
    }


def is_wide(table: Table) -> bool:
    long = any(map(table.has, ("word", "morphs", "features", "text")))
    return table.has("lemma") and not long and len(cells(table)) > 1


def _is_label(cell: str) -> bool:
    return any(character.isupper() or character.isdigit() for character in cell)


def with_one_header(sheet: Sheet) -> Sheet:
    """Joins a row of merged cells, `PRS` and `PST`, to the `1SG  2SG  1SG  2SG` below it."""
    for number, (upper, lower) in enumerate(pairwise(sheet.rows[:TITLE_ROWS])):
        groups, labels = [upper.cell(n) for n in range(1, len(lower.cells))], lower.cells[1:]
        repeats = len(set(labels)) < len(labels) and all(map(_is_label, labels))
        if repeats and sum(map(bool, groups)) > 1 and not (upper.cell(0) and lower.cell(0)):
            spread: Iterator[str] = accumulate(groups, lambda left, own: own or left)
            names = (f"{x} {label}".strip() for x, label in zip(spread, labels, strict=True))
            last = upper.cells[len(lower.cells) :]
            header = Row(upper.line, (upper.cell(0) or lower.cell(0), *names, *last))
            return replace(sheet, rows=[*sheet.rows[:number], header, *sheet.rows[number + 2 :]])
    return sheet


def is_gap(cell: str) -> bool:
    """Whether a form is unknown, or only a model's guess. A dash says that there is none."""
    return cell in ("", "?") or bool(_GUESS.fullmatch(cell))


def _is_guess(table: Table, row: Row, cell: str) -> bool:
    if guess := bool(_GUESS.fullmatch(cell)):
        table.sheet.set_aside(
            row.line, f'"{cell}" is a guess, and is left out. If it is right, keep just the form.'
        )
    return guess


def forms(table: Table) -> Iterator[Word]:
    """Of a wide table."""
    named = cells(table)
    notes = [column for column in table.free() if column not in named]
    sample = [cell.strip(_NO_FORM) for column in named for cell in table.sample(column)]
    divided = columns.share(lambda form: "-" in form, list(filter(None, sample))) > 0.5
    for row in table.rows:
        if not (lemma := table.value(row, "lemma")):
            table.sheet.set_aside(row.line, "the row has no lemma, and is left out.")
            continue
        gloss = table.value(row, "glosses") or table.value(row, "translation")
        pos, others = table.value(row, "pos"), table.others(row, notes)
        for column, features in named.items():
            if _is_guess(table, row, row.cell(column)):
                continue
            for cell in _BETWEEN_VARIANTS.split(row.cell(column)):
                morphs = segmented.hyphenated(cell) if divided else ()
                form = segmented.joined(morphs) or cell
                if cell.strip(_NO_FORM):
                    yield Word(
                        form, morphs, gloss, pos, lemma=lemma, features=features, others=others
                    )


def _fill_down(table: Table) -> None:
    """People write a lemma once, beside the first of its forms, or merge the cells."""
    column, lemma = table.roles["lemma"][0], ""
    if 3 * table.sample(column).count("") < len(table.sample(column)):
        return
    for number, row in enumerate(table.rows):
        lemma = row.cell(column) or lemma
        before = (row.cell(n) for n in range(column))
        table.rows[number] = row._replace(cells=(*before, lemma, *row.cells[column + 1 :]))


def _complete(table: Table) -> None:
    """Leaves out the rows of a long table that lack one of its three parts."""
    rows, table.rows = table.rows, []
    needed = ["lemma", "features", "word" if table.has("word") else "morphs"]
    for row in rows:
        if missing := [role for role in needed if not table.value(row, role)]:
            table.sheet.set_aside(row.line, f"the row has no {missing[0]}, and is left out.")
        elif not _is_guess(table, row, table.value(row, "word")):
            table.rows.append(row)


def _find_labels(table: Table) -> None:
    """Takes a first row like `verb  1SG  2SG  PST` for the header."""
    line, names = table.rows[0]
    lemma = next((n for n, cell in enumerate(names) if _WORD_CLASS.fullmatch(cell)), 0)
    labels = names[:lemma] + names[lemma + 1 :]
    if len(labels) < 2 or not all(map(_is_label, labels)):
        return
    columns.take_header(table)
    table.roles["lemma"] = [lemma]
    if names[lemma] and not _WORD_CLASS.fullmatch(names[lemma]):
        table.sheet.set_aside(line, f'the column "{names[lemma]}" is taken to hold the lemmas.')


def _report_retyped_features(table: Table) -> None:
    """They are left as they are, since `A` and `a` may well be two features."""
    tags = [(row.line, x) for row in table.rows for x in table.value(row, "features").split(";")]
    first_lines = {tag: line for line, tag in reversed(tags)}
    usual: dict[str, str] = {}
    for tag, _ in Counter(tag for _, tag in tags).most_common():
        if (other := usual.setdefault(folded(tag.strip()), tag)) != tag:
            table.sheet.set_aside(
                first_lines[tag],
                f'the feature "{tag}" is elsewhere "{other}". They count as two: if they are one, '
                "spell them alike.",
            )


def settle(table: Table) -> bool:
    """Finds the columns that a header or the cells show, and says whether the table is wide."""
    table.rows = [row._replace(cells=tuple(map(unprotect, row.cells))) for row in table.rows]
    if not table.has("morphs"):
        columns.find_features(table)
    if not table.roles and len(table.rows) > 1:
        _find_labels(table)
    if table.header and not table.has("features"):
        table.rename("word", "lemma")
    if table.has("lemma", "features") and not table.has("word"):
        columns.find_segmentation(table)
        if not table.has("word") and not table.has("morphs") and len(table.free()) == 1:
            table.roles["word"] = table.free()
    return is_wide(table)


def requests(table: Table) -> list[Word]:
    """A long table's rows, whose forms may be missing. Without a header, its empty lines too."""
    if not table.roles and len(free := table.free()) == 2:
        table.roles = {"lemma": free[:1], "features": free[1:]}
    if not table.has("lemma", "features"):
        raise columns.unknown(table, "lemma", "features")
    _fill_down(table)
    rows = {row.line: row for row in table.rows}
    words = []
    for line in rows if table.header else range(min(rows), max(rows) + 1):
        roles = ("lemma", "word", "features", "pos", "word_gloss")
        lemma, form, features, pos, gloss = (
            table.value(rows.get(line, Row(line, ())), r) for r in roles
        )
        if line in rows and not (lemma and features):
            table.sheet.set_aside(line, "the row needs a lemma and features, and gets no form.")
        words.append(
            Word("" if is_gap(form) else form, (), gloss, pos, lemma=lemma, features=features)
        )
    return words


def read(table: Table) -> Text:
    if settle(table):
        return segmented.as_list(table.sheet.name, forms(table))
    if not table.has("lemma", "features") or not (table.has("word") or table.has("morphs")):
        raise columns.unknown(table, "lemma", "word", "features")
    _fill_down(table)
    _complete(table)
    _report_retyped_features(table)
    return word_list.read(table)
