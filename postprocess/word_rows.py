"""The word table's rows, for the writers of TSV, xlsx and the review page."""

import marshal
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from corpus import leipzig
from corpus.model import Morph, Named, Sentence, Text, Word
from postprocess import word_columns as columns
from preprocess.ids import folded

type Stream = Iterable[tuple[Text, Iterable[Sentence]]]
"""Each text, and the sentences that stand in for its own."""

type Cells = dict[str, str]
type Row = tuple[Cells, dict[str, Named]]
"""The cells under fixed headers, and the further tiers of each level that has any."""


class Layout:
    """The columns that some rows need. Those of further tiers keep every row's own order."""

    def __init__(self) -> None:
        self._used = {*columns.REQUIRED, "order"}
        self._orders: dict[tuple[str, tuple[str, ...]], list[int]] = {}
        self._fixed: list[str] = []
        self.headers: list[str] = []

    def add(self, row: Row) -> None:
        self._used.update(header for header, cell in row[0].items() if cell)
        for level, named in row[1].items():
            self._orders.setdefault((level, tuple(name for name, _ in named)), [])

    def close(self) -> None:
        self._fixed = [name for name in columns.FIXED if name in self._used - {"order"}]
        self.headers = list(self._fixed)
        for level in columns.NAMED:
            orders = [order for its_level, order in self._orders if its_level == level]
            names: list[str] = []
            for order in sorted(orders, key=len, reverse=True):
                _place(names, order)
            for order in orders:
                self._orders[level, order] = [len(self.headers) + n for n in _place(names, order)]
            bare = level == "translation"
            self.headers += (level if bare and not name else f"{level}:{name}" for name in names)
        self.headers.append("order")

    def cells(self, row: Row, order: int | None = None) -> list[str]:
        cells = [row[0].get(header, "") for header in self._fixed]
        cells += [""] * (len(self.headers) - len(cells) - 1) + [_number(order)]
        for level, named in row[1].items():
            places = self._orders[level, tuple(name for name, _ in named)]
            for place, (_, value) in zip(places, named, strict=True):
                cells[place] = value
        return cells


def _place(names: list[str], order: Sequence[str]) -> list[int]:
    """Where each of `order` stands in `names`, which gains what it needs to have them in order."""
    places, start = [], 0
    for name in order:
        if name not in names[start:]:
            names.insert(start, name)
        start = names.index(name, start) + 1
        places.append(start - 1)
    return places


def _strings(item: object, tiers: dict[str, str]) -> Cells:
    return {header: value for header, name in tiers.items() if (value := getattr(item, name))}


def _number(value: float | None) -> str:
    return "" if value is None else str(value)


def _further(**levels: Named) -> dict[str, Named]:
    return {level: named for level, named in levels.items() if named}


def _further_morph_tiers(morphs: Sequence[Morph]) -> Named:
    orders = [[name for name, _ in morph.others] for morph in morphs]
    names: list[str] = []
    for order in sorted(orders, key=len, reverse=True):
        _place(names, order)
    each = [
        dict(zip(_place(names, order), (value for _, value in morph.others), strict=True))
        for morph, order in zip(morphs, orders, strict=True)
    ]
    return tuple(
        (name, leipzig.join(morphs, (values.get(place, "") for values in each)))
        for place, name in enumerate(names)
    )


@lru_cache(maxsize=4096)
def _morph_cells(morphs: tuple[Morph, ...]) -> tuple[Cells, Named]:
    if not morphs:
        return {}, ()
    tiers = {header: [getattr(m, name) for m in morphs] for header, name in columns.MORPH.items()}
    cells = {header: leipzig.join(morphs, tier) for header, tier in tiers.items() if any(tier)}
    return cells | {"morphs": columns.morphs_cell(morphs)}, _further_morph_tiers(morphs)


def word_row(word: Word) -> Row:
    of_morphs, further = _morph_cells(word.morphs)
    cells = _strings(word, columns.WORD) | of_morphs
    cells |= {"word": word.form, "confidence": _number(word.confidence), "status": word.status}
    if word.alternatives:
        cells["alternatives"] = columns.alternatives_cell(word.alternatives)
    if word.punctuation != columns.looks_like_punctuation(word.form, bool(word.morphs)):
        cells["punctuation"] = "yes" if word.punctuation else "no"
    return cells, _further(morph=further, word=word.others)


def _identity(level: str, name: str, seen: Counter[str]) -> Cells:
    seen[key := folded(name)] += 1
    return {level: name, f"{level}_repeat": str(seen[key]) if seen[key] > 1 else ""}


class Placed(NamedTuple):
    row: Row
    word: Word | None
    """None in the one row of an empty text, or of a sentence without words."""
    opens: Sentence | None
    """The sentence, in its first row."""


def _sentence_rows(sentence: Sentence) -> Iterator[Placed]:
    times = {"start": _number(sentence.start), "end": _number(sentence.end)}
    own = _strings(sentence, columns.SENTENCE) | times
    named = _further(translation=sentence.translations, sentence=sentence.others)
    first = sentence.words[0] if sentence.words else None
    cells, further = word_row(first) if first else ({}, {})
    yield Placed((cells | own, further | named), first, sentence)
    yield from (Placed(word_row(word), word, None) for word in sentence.words[1:])


def rows(texts: Stream) -> Iterator[Placed]:
    seen_texts: Counter[str] = Counter()
    for text, sentences in texts:
        identity = _identity("text", text.id, seen_texts)
        first = _strings(text, columns.TEXT) | {"running": "" if text.running else "no"}
        further = _further(text=text.others)
        seen: Counter[str] = Counter()
        for sentence in sentences:
            place = identity | _identity("sentence", sentence.id, seen)
            for placed in _sentence_rows(sentence):
                placed.row[0].update(place | first)
                placed.row[1].update(further)
                yield placed
                first, further = {}, {}
        if not seen:
            yield Placed((identity | first, further), None, None)


def whole(texts: Iterable[Text]) -> Stream:
    return ((text, text.sentences) for text in texts)


@contextmanager
def table(texts: Stream) -> Iterator[tuple[list[str], Iterator[list[str]]]]:
    """The headers and the rows. These wait on disk, as only the last one settles the headers."""
    layout, count = Layout(), 0
    with tempfile.TemporaryFile() as spool:
        for placed in rows(texts):
            layout.add(placed.row)
            packed = marshal.dumps(placed.row)
            spool.write(len(packed).to_bytes(4, "big") + packed)
            count += 1
        layout.close()
        spool.seek(0)
        kept = (spool.read(int.from_bytes(spool.read(4), "big")) for _ in range(count))
        yield layout.headers, (layout.cells(marshal.loads(r), n) for n, r in enumerate(kept, 1))
