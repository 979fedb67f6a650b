"""Runs an inflection model folder on lines of lemmas and features, or on a paradigm table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus.model import Sentence, Word
from corpus.tasks import inflection
from models.best import folder, training
from models.best.candidates import open_words
from models.best.inflection.inflector import Inflector
from models.best.model import passages
from postprocess.paradigm_sheet import Cell, Sheet
from postprocess.word_columns import DOUBTFUL
from preprocess import columns, grid
from preprocess.columns import Table
from preprocess.readers import paradigms
from preprocess.source import Source

type Key = tuple[str, frozenset[str]]

_MOST_COLUMNS = 30


class Filler:
    def __init__(self, path: Path) -> None:
        self.model = folder.load(path)
        assert isinstance(self.model.proposer, Inflector)
        self.inflector, words = self.model.proposer, self.model.proposer.known.words
        self.features = {f for word in words for f in inflection.features(word.features)}
        self._in_any_case = {feature.casefold(): feature for feature in sorted(self.features)}
        self.lemmas = {word.form: word.lemma for word in words} | {w.lemma: w.lemma for w in words}
        self.attested: defaultdict[Key, dict[str, None]] = defaultdict(dict)
        self._note(words)
        self.unknown: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()

    def _note(self, words: Iterable[Word]) -> None:
        for word in words:
            self.attested[word.lemma, inflection.cell(word.features)][word.form] = None

    def _as_known(self, word: Word) -> Word:
        """With training's spelling of its features, and training's lemma if it is a known form."""
        each = inflection.features(word.features)
        each = [f if f in self.features else self._in_any_case.get(f.casefold(), f) for f in each]
        return replace(word, lemma=self.lemmas.get(word.lemma, word.lemma), features=";".join(each))

    def know(self, given: Sequence[Word]) -> None:
        """The forms that a table has are evidence for those that it lacks."""
        words = list(map(self._as_known, given))
        self._note(words)
        self.inflector.know(words)

    def fill(self, asked: Sequence[Word]) -> Iterator[Cell]:
        items = (Sentence("", (replace(self._as_known(w), form=w.lemma),)) for w in asked)
        shown = [training.shown("inflection", item) for item in items]
        new = {
            word: item
            for item in shown
            for word in open_words(item)
            if (word.lemma, inflection.cell(word.features)) not in self.attested
        }
        answers = (one for some in passages(new.values()) for one in self.model.analyse(some, 3))
        found = dict(zip(new, answers, strict=True))
        return (self._cell(word, found.get(word, [])) for item in shown for word in item.words)

    def _cell(self, word: Word, found: Sequence[Word]) -> Cell:
        cell = inflection.cell(word.features)
        if known := self.attested.get((word.lemma, cell)):
            self.counts["attested"] += 1
            return Cell(next(iter(known)), attested=True)
        # The model has no way to express a feature that it never saw.
        strange = cell - self.features
        self.unknown.update(strange)
        confidence = 0 if strange or not found else found[0].confidence or 0
        self.counts.update(predicted=1, doubtful=confidence < DOUBTFUL)
        return Cell(
            found[0].form if found else "", False, confidence, tuple(w.form for w in found[1:])
        )

    def summary(self) -> str:
        counts = self.counts
        said = f"Predicted {counts['predicted']:,} forms; {counts['doubtful']:,} are doubtful."
        if counts["attested"]:
            said += f" {counts['attested']:,} more are attested in the model's data."
        if self.unknown:
            known = ", ".join(sorted(self.features)[:60])
            said += (
                f" Training never saw {', '.join(sorted(self.unknown)[:20])}, so forms with "
                f"those features have confidence 0. It has {known}."
            )
        return said


def _wide(filler: Filler, table: Table) -> Sheet:
    """The table as it was given, with its empty cells filled. A dash says that there is no form."""
    filler.know(list(paradigms.forms(table)))
    cells, header = paradigms.cells(table), table.header.cells if table.header else ()
    width = max(len(header), *(len(row.cells) for row in table.rows))
    rows = [[Cell(row.cell(n), n in cells) for n in range(width)] for row in table.rows]
    gaps = [
        (own, column, Word("", lemma=lemma, features=features))
        for own, row in zip(rows, table.rows, strict=True)
        if (lemma := table.value(row, "lemma"))
        for column, features in cells.items()
        if paradigms.is_gap(row.cell(column))
    ]
    for (own, column, _), cell in zip(gaps, filler.fill([word for *_, word in gaps]), strict=True):
        own[column] = cell
    return Sheet(table.sheet.name, header, rows)


def _pivoted(filler: Filler, name: str, words: Sequence[Word]) -> Iterator[Sheet]:
    """A sheet for each part of speech: a row for each lemma, and a column for each usual cell.

    A cell stays blank unless its features go with the lemma's in some paradigm: a noun has no past.
    """
    tags = {word.lemma: tag for word in words if (tag := inflection.part_of_speech(word))}
    kinds: defaultdict[str, list[Word]] = defaultdict(list)
    had: defaultdict[str, set[str]] = defaultdict(set)
    for word in words:
        kinds[tags.get(word.lemma, name)].append(word)
        had[word.lemma] |= inflection.cell(word.features)
    company: defaultdict[str, set[str]] = defaultdict(set)
    for features in set(map(frozenset, had.values())):
        for feature in features:
            company[feature] |= features
    for kind, own in kinds.items():
        usual = [cell for cell, _ in Counter(w.features for w in own).most_common(_MOST_COLUMNS)]
        glosses = {word.lemma: word.gloss for word in own}
        asked = [
            Word("", lemma=lemma, features=cell)
            for lemma in glosses
            for cell in usual
            if all(company[feature] & had[lemma] for feature in inflection.cell(cell))
        ]
        filled = {(w.lemma, w.features): c for w, c in zip(asked, filler.fill(asked), strict=True)}
        rows = [
            [Cell(lemma), Cell(gloss), *(filled.get((lemma, cell), Cell("")) for cell in usual)]
            for lemma, gloss in glosses.items()
        ]
        yield Sheet(kind, ("lemma", "gloss", *usual), rows)


def _long(filler: Filler, table: Table) -> Iterator[Sheet]:
    """Lines to inflect; or, if every line has its form, paradigms whose other cells are wanted."""
    words = paradigms.requests(table)
    filler.know([word for word in words if word.form and word.lemma and word.features])
    if all(word.form for word in words):
        yield from _pivoted(filler, table.sheet.name, words)
        return
    cells = filler.fill([word for word in words if not word.form and inflection.usable(word)])
    rows = [
        [
            Cell(w.lemma),
            next(cells) if not w.form and inflection.usable(w) else Cell(w.form, True),
            Cell(w.features),
        ]
        for w in words
    ]
    yield Sheet(table.sheet.name, ("lemma", "form", "features"), rows, lines=not table.header)


def sheets(filler: Filler, source: Source) -> list[Sheet]:
    found: list[Sheet] = []
    for sheet in grid.sheets(source):
        table = columns.table(paradigms.with_one_header(sheet))
        if table.rows:
            found += [_wide(filler, table)] if paradigms.settle(table) else _long(filler, table)
    if not found:
        raise source.error(0, "the file holds no lemma to inflect.")
    return found
