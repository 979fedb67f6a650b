"""The word table, as morphloom wrote it or as a spreadsheet saved it after corrections."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from corpus import leipzig
from corpus.model import Morph, Named, Sentence, Status, Text, Word
from postprocess import word_columns as columns
from postprocess.cells import unprotect
from preprocess import numerals
from preprocess.columns import Table, share
from preprocess.grid import Row, Sheet
from preprocess.ids import folded
from preprocess.morphs import is_placeholder
from preprocess.segmented import joined

_NO = ("no", "n", "false", "0")
_ALIASES = {"gloss": "glosses", "morph": "morphs", "morphemes": "morphs"}
_TIME = (numerals.milliseconds, "a whole number of milliseconds")
_NUMBERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "confidence": (numerals.share, "a number from 0 to 1"),
    "order": (numerals.count, "a number"),
    "start": _TIME,
    "end": _TIME,
}
_NO_CONTENT = {"text", "sentence", *columns.NUMBERS}


def _header(cell: str) -> tuple[str, str]:
    """A fixed column and "", or a level with its colon and the name of a further tier."""
    level, colon, name = cell.partition(":")
    level = level.strip().lower().replace(" ", "_")
    level = level if colon else _ALIASES.get(level, level)
    if level in columns.FIXED and not colon:
        return level, ""
    if level == "translation" or (colon and level in columns.NAMED):
        return level + ":", name.lower() if cell.isupper() else name
    return "word:", cell


def recognises(table: Table) -> bool:
    """By its header. Where `text` is missing, `sentence` must hold ids and not the sentences."""
    headers = [_header(cell)[0] for cell in table.header.cells] if table.header else []
    has_words = "word" in headers or {"morphs", "order"} <= set(headers)
    if not has_words or "sentence" not in headers:
        return False
    ids = table.sample(headers.index("sentence"))
    return "text" in headers or share(lambda cell: " " in cell, ids) < 0.5


@dataclass(slots=True)
class _Record:
    """The cells of a row that hold something."""

    sheet: Sheet
    line: int
    fixed: dict[str, str]
    further: list[tuple[str, int, str, str]]
    """Level, column, name, value."""
    order: float = 0

    def get(self, header: str) -> str:
        return self.fixed.get(header, "")

    def number(self, header: str) -> Any:
        if not (cell := self.get(header)):
            return None
        parse, wanted = _NUMBERS[header]
        if (value := parse(cell)) is None:
            self.report(f'{header} "{cell}" is not {wanted}, and is left out.')
        return value

    def report(self, reason: str) -> None:
        self.sheet.set_aside(self.line, reason)


def _records(sheet: Sheet, header: Row, rows: Iterable[Row]) -> Iterator[_Record]:
    headers = [_header(cell or f"column {n}") for n, cell in enumerate(header.cells, 1)]
    records = []
    for row in rows:
        headers += (("word:", f"column {n + 1}") for n in range(len(headers), len(row.cells)))
        record = _Record(sheet, row.line, {}, [])
        for column, cell in enumerate(row.cells):
            level, name = headers[column]
            if cell and level.endswith(":"):
                record.further.append((level[:-1], column, name, unprotect(cell)))
            elif cell:
                record.fixed[level] = unprotect(cell)
        records.append(record)
    above = _Record(sheet, 0, {}, [])
    for record in _without_totals(records):
        _continue_from(above, record)
        yield (above := record)


def _without_totals(records: Sequence[_Record]) -> Iterator[_Record]:
    """A row of only ids and numbers must be counted in by `order`, or head the rows below it."""
    orders = cache(lambda: {0, *(numerals.count(record.get("order")) for record in records)})
    for record, below in zip(records, [*records[1:], *records[-1:]], strict=True):
        if not record.further and record.fixed.keys() <= _NO_CONTENT:
            order = numerals.count(record.get("order"))
            heading = any(record.get(x) and not below.get(x) for x in ("text", "sentence"))
            if not heading and (order is None or order - 1 not in orders()):
                record.report("the row has no word, and is left out.")
                continue
        yield record


def _continue_from(above: _Record, record: _Record) -> None:
    """A row that a person inserted belongs where the row above it does."""
    order = record.number("order")
    record.order = above.order if order is None else order
    if order is None:
        for level in ("text", "sentence"):
            if record.get(level) and record.get(level) != above.get(level):
                break
            record.fixed[level] = above.get(level)
            record.fixed.setdefault(f"{level}_repeat", above.get(f"{level}_repeat"))


def _strings(records: Sequence[_Record], tiers: dict[str, str]) -> dict[str, Any]:
    return {
        tiers[header]: cell
        for record in reversed(records)
        for header, cell in record.fixed.items()
        if header in tiers
    }


def _named(records: Sequence[_Record], level: str) -> Named:
    found = {
        column: (name, value)
        for record in reversed(records)
        for its_level, column, name, value in record.further
        if its_level == level
    }
    return tuple(found[column] for column in sorted(found))


def _values(record: _Record, header: str, cell: str, count: int) -> list[str]:
    """One for each morph. A tier that a correction has left behind gives empty ones."""
    values = [value for _, value in leipzig.split(cell)]
    if len(values) == count:
        return values
    record.report(f'{header} "{cell}" does not fit the {count} morphs, and is left out.')
    return [""] * count


def _morphs(record: _Record) -> tuple[Morph, ...]:
    forms, glosses = record.get("morphs"), record.get("glosses")
    if not forms:
        return ()
    pieces = leipzig.split({columns.NULL: "", "\\" + columns.NULL: columns.NULL}.get(forms, forms))
    count = len(pieces)
    if glosses and (found := len(leipzig.split(glosses))) != count:
        record.report(
            f'"{forms}" has {count} morphs but "{glosses}" has {found} glosses. '
            "The word is left unanalysed."
        )
        return ()
    tiers: dict[str, Any] = {
        name: _values(record, header, cell, count)
        for header, name in columns.MORPH.items()
        if (cell := record.get(header))
    }
    if glosses:
        tiers["gloss"] = ["" if is_placeholder(gloss) else gloss for gloss in tiers["gloss"]]
    further = [
        (name, _values(record, f"morph:{name}", cell, count))
        for name, cell in _named([record], "morph")
    ]
    return tuple(
        Morph(
            form,
            boundary=boundary,
            others=tuple((name, values[n]) for name, values in further if values[n]),
            **{name: values[n] for name, values in tiers.items()},
        )
        for n, (boundary, form) in enumerate(pieces)
    )


def _status(record: _Record) -> Status:
    status = record.get("status").lower()
    if status == "reviewed":
        return "reviewed"
    if status not in ("", "predicted"):
        record.report(f'the status "{status}" is not "reviewed", so the row counts as predicted.')
    return "predicted" if status or record.get("confidence") else ""


def _alternatives(record: _Record, form: str) -> Iterator[Word]:
    """They are only suggestions, so what a person has typed over is passed over."""
    for morphs, glosses, confidence in columns.ALTERNATIVE.findall(record.get("alternatives")):
        if morphs and (not glosses or len(leipzig.split(morphs)) == len(leipzig.split(glosses))):
            own = _Record(record.sheet, record.line, {"morphs": morphs, "glosses": glosses}, [])
            sure = float(confidence) if confidence else None
            yield Word(form, _morphs(own), status="predicted", confidence=sure)


def _word(record: _Record) -> Word:
    form, morphs = record.get("word"), _morphs(record)
    tiers, others = _strings([record], columns.WORD), _named([record], "word")
    if not morphs:
        tiers.setdefault("gloss", record.get("glosses"))
        if record.get("morphs"):
            others += (("morphs", record.get("morphs")),)
    said = record.get("punctuation").lower()
    return Word(
        form or joined(morphs),
        morphs,
        punctuation=said not in _NO if said else columns.looks_like_punctuation(form, bool(morphs)),
        status=_status(record),
        confidence=record.number("confidence"),
        others=others,
        alternatives=tuple(_alternatives(record, form)),
        **tiers,
    )


def _words(records: Iterable[_Record]) -> Iterator[Word]:
    for record in records:
        word = _word(record)
        if word.form or word.morphs or word.lemma:
            yield word
        elif word != Word(""):
            record.report("the row has no word, and is left out.")


def _milliseconds(records: Sequence[_Record], header: str) -> int | None:
    return next((record.number(header) for record in records if record.get(header)), None)


def _sentence(name: str, records: Sequence[_Record]) -> Sentence:
    return Sentence(
        name,
        tuple(_words(records)),
        translations=_named(records, "translation"),
        start=_milliseconds(records, "start"),
        end=_milliseconds(records, "end"),
        others=_named(records, "sentence"),
        **_strings(records, columns.SENTENCE),
    )


def _grouped(records: Iterable[_Record], level: str) -> list[tuple[str, list[_Record]]]:
    groups = defaultdict(list)
    for record in records:
        groups[folded(record.get(level)), record.get(f"{level}_repeat")].append(record)
    return [(_name(group, level), group) for group in groups.values()]


def _name(records: Sequence[_Record], level: str) -> str:
    """The id as most of the rows spell it."""
    spellings = Counter(record.get(level) for record in records)
    name = max(spellings, key=lambda spelling: (spellings[spelling], spelling.isascii()))
    for record in records if len(spellings) > 1 else ():
        if record.get(level) != name and spellings.pop(record.get(level), 0):
            record.report(f'{level} "{record.get(level)}" is taken for "{name}".')
    return name


def read(sheet: Sheet, header: Row, rows: Iterable[Row]) -> Iterator[Text]:
    # Reviewers sort by confidence or by word, and `order` puts the text back.
    ordered = sorted(_records(sheet, header, rows), key=lambda record: record.order)
    for name, records in _grouped(ordered, "text"):
        sentences = (_sentence(*group) for group in _grouped(records, "sentence"))
        yield Text(
            name or sheet.name,
            tuple(sentence for sentence in sentences if sentence != Sentence("")),
            running=not any(record.get("running").lower() in _NO for record in records),
            others=_named(records, "text"),
            **_strings(records, columns.TEXT),
        )
