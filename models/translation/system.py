"""One phrase-based system: its units, table, language model and weights."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from corpus import record
from corpus.errors import InputError
from models.engine import Options
from models.translation import search, table
from models.translation.grid import offsets, spread
from models.translation.language_model import LanguageModel
from models.translation.table import Table
from models.translation.text import Pairs, Words, is_word, spaced
from models.translation.tuning import Tuning, fit
from models.translation.units import Units, factors

_SHAPE = {"phrases": -0.3, "characters": 0.35, "words": 0.3, "suffix first": -0.5}
_OFF_TABLE = {
    "skipped": -9.0,
    "copied": -7.0,
    "copied name": 4.0,
    "copied mark": 3.0,
    "copied unknown": 1.0,
    "copied before": 1.0,
    "copied characters": -0.3,
}
FEATURES = table.FEATURES | _OFF_TABLE | _SHAPE | search.FEATURES
_FIRST_WEIGHTS = np.array(list(FEATURES.values()))
# Sets a stem apart from a word that is spelt the same.
STEM = "|"
STEMS = Units("stems-5")


@dataclass(frozen=True)
class Design:
    source: str
    target: str
    order: int = 5
    """Of the language model."""
    window: int = 4
    """How many source units a reordering may span. With 0, phrases keep their order."""
    beam: int = 16

    def __post_init__(self) -> None:
        if (self.source == "given") != (self.target == "given") or self.target.startswith("stems"):
            raise InputError(
                f"Units of {self.source} cannot be translated into units of {self.target}. Stems "
                "are for the source only, and given units for both sides or neither."
            )

    @classmethod
    def of(cls, options: Options) -> "Design":
        named = options.get("units", "words")
        sides = (named, named) if isinstance(named, str) else (named["source"], named["target"])
        return cls(*sides, **{n: options[n] for n in ("order", "window", "beam") if n in options})


class Menu(NamedTuple):
    """A sentence's phrases, with all about them that no weight changes."""

    phrases: search.Phrases
    texts: list[str]
    features: np.ndarray
    fluencies: np.ndarray
    word_starts: np.ndarray
    """Where each source word starts among the units, and then where the last ends."""


class Samples(NamedTuple):
    paths: list[list[int]]
    """Each translation's phrases. The first is the best that the search found."""
    texts: list[str]
    features: np.ndarray


@dataclass(frozen=True)
class System:
    design: Design
    source_units: Units
    source_names: list[str]
    target_names: list[str]
    copying: dict[str, float]
    """For each source word of training, the log-odds that its translation holds it, over usual."""
    table: Table
    model: LanguageModel
    weights: np.ndarray = field(default_factory=_FIRST_WEIGHTS.copy)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.source_names)}

    def _matches(self, streams: Sequence[Words]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The table's rows for each span, from the first factor that has any: start, stop, row."""
        length = len(streams[0])
        start, size = np.divmod(np.arange(length * table.LONGEST_SOURCE), table.LONGEST_SOURCE)
        start, size = start[start + size < length], size[start + size < length] + 1
        first, count = np.zeros_like(start), np.zeros_like(start)
        for stream in streams:
            keys = table.hashes(np.array([self._numbers.get(u, -1) for u in stream]), start, size)
            low, high = (self.table.keys.searchsorted(keys, side) for side in ("left", "right"))
            first, count = np.where(count, first, low), np.where(count, count, high - low)
        return np.repeat(start, count), np.repeat(start + size, count), spread(first, count)

    def _copy_features(self, word: str, place: int) -> list[float]:
        name = (place > 0 and word[0].isupper()) or word[0].isdigit()
        odds = self.copying.get(word.lower())
        return [0, 1, name, not is_word(word), odds is None, odds or 0, len(word)]

    def menu(self, words: Words) -> Menu:
        """Besides the table's phrases, each unit may be skipped, and each word copied."""
        streams = streams_of(self.source_units, words)
        if given := self.source_units.kind == "given":
            words = [factors(word)[0] for word in words]
        word_starts = offsets([len(self.source_units.of_word(word)) for word in words])
        start, stop, rows = self._matches(streams)
        sizes = self.table.starts[rows + 1] - self.table.starts[rows]
        tokens = self.table.tokens[spread(self.table.starts[rows], sizes)]
        names, bounds = [self.target_names[t] for t in tokens.tolist()], offsets(sizes).tolist()
        texts = ["".join(names[a:b]) for a, b in pairwise(bounds)]
        skips = np.arange(word_starts[-1])
        texts += [""] * len(skips) + [f" {word if given else word.lower()}" for word in words]

        features = np.zeros((len(texts), len(FEATURES) - len(search.FEATURES)), np.float32)
        own, shape = len(table.FEATURES), -len(_SHAPE)
        features[: len(rows), :own] = self.table.features[rows]
        features[len(rows) : -len(words), own] = 1
        features[-len(words) :, own:shape] = list(
            map(self._copy_features, words, range(len(words)))
        )
        spaces = np.array([text.count(" ") for text in texts])
        features[:, shape] = 1
        features[:, shape + 1] = [len(text) for text in texts] - spaces
        features[:, shape + 2] = spaces
        features[:, shape + 3] = [text[:1] not in " " for text in texts]

        orderly = np.full((len(texts), 2), 0.7)
        orderly[: len(rows)] = self.table.orderly[rows].clip(0.01, 0.99)
        phrases = search.Phrases(
            np.concatenate([start, skips, word_starts[:-1]]),
            np.concatenate([stop, skips + 1, word_starts[1:]]),
            offsets(np.concatenate([sizes, 0 * skips, [1] * len(words)])),
            np.concatenate([tokens, np.full(len(words), search.FOREIGN, np.int32)]),
            np.log(np.stack([1 - orderly, orderly], 2).reshape(-1, 4)),
        )
        fluencies = search.fluencies(self.model, phrases.token_starts, phrases.tokens)
        return Menu(phrases, texts, features, fluencies, word_starts)

    def samples(
        self, menu: Menu, count: int, temperature: float = 1.0, random: Generator | None = None
    ) -> Samples:
        own, shared = np.split(self.weights, [-len(search.FEATURES)])
        start, stop, length = menu.phrases.start, menu.phrases.stop, menu.word_starts[-1]
        scores = menu.features @ own
        estimates = scores + shared[0] * menu.fluencies
        span = start * (length + 1) + stop
        ranked = np.lexsort((-estimates, span))
        bounds = np.flatnonzero(np.diff(span[ranked], prepend=-1, append=-1))
        best = ranked[bounds[:-1]]
        sizes, worth = (stop - start)[best], np.full(length, -np.inf)
        np.maximum.at(worth, spread(start[best], sizes), np.repeat(estimates[best] / sizes, sizes))
        graph = search.explore(
            self.model,
            menu.phrases,
            ranked,
            np.column_stack([bounds[:-1], bounds[1:]]),
            scores,
            estimates,
            np.concatenate([[0], np.cumsum(worth)]),
            shared,
            self.design.beam,
            min(self.design.window, search.WIDEST),
        )
        draws = (random or np.random.default_rng(0)).random((count, length))
        padded, contextual = search.sample(
            self.model, menu.phrases, *graph, self.design.beam, temperature, draws
        )
        used = padded >= 0
        summed = np.add.reduceat(menu.features[padded[used]], offsets(used.sum(1))[:-1])
        paths = [path[path.count(-1) :] for path in padded.tolist()]
        texts = ["".join([menu.texts[phrase] for phrase in path]) for path in paths]
        return Samples(paths, texts, np.hstack([summed, contextual]))

    def best(self, words: Words) -> str:
        return self.samples(self.menu(words), 1).texts[0]

    def scored(self, words: Words, count: int) -> list[tuple[float, str]]:
        found = self.samples(self.menu(words), count)
        return list(zip((found.features @ self.weights).tolist(), found.texts, strict=True))

    def tuned(self, dev: Pairs, tuning: Tuning) -> "System":
        menus = [self.menu(source) for source, _ in dev]
        given = self.design.target == "given"
        references = [spaced(target) if given else spaced(target).lower() for _, target in dev]

        def sampler(n: int, weights: np.ndarray, random: Generator) -> tuple[list[str], np.ndarray]:
            return replace(self, weights=weights).samples(menus[n], 24, 1.5, random)[1:]

        weights = fit(self.weights, sampler, references, tuning)
        return replace(self, weights=weights)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        saved = {
            "design": vars(self.design),
            "weights": dict(zip(FEATURES, self.weights.tolist(), strict=True)),
            "source": self.source_names,
            "target": self.target_names,
            "copying": self.copying,
        }
        record.write(saved, folder / "system.json")
        np.savez_compressed(folder / "phrases.npz", **self.table._asdict())
        np.savez_compressed(folder / "ngrams.npz", **self.model._asdict())
        if self.source_units.pieces:
            (folder / "source.model").write_bytes(self.source_units.pieces)


def streams_of(source_units: Units, words: Words) -> list[list[str]]:
    """A sentence's units and, if they are whole words, the stems to fall back on."""
    if source_units.kind == "given":
        both = [factors(word) for word in words]
        return [[f" {word}" for word, _ in both], [STEM + stem for _, stem in both]]
    if source_units.kind == "words":
        return [source_units.of(words), [STEM + stem[1:] for stem in STEMS.of(words)]]
    return [source_units.of(words)]


def load(folder: Path) -> System:
    saved, pieces = record.read(folder / "system.json"), folder / "source.model"
    design = Design(**saved["design"])
    with np.load(folder / "phrases.npz") as phrases, np.load(folder / "ngrams.npz") as ngrams:
        return System(
            design,
            Units(design.source, pieces.read_bytes() if pieces.exists() else b""),
            saved["source"],
            saved["target"],
            saved["copying"],
            Table(**phrases),
            LanguageModel(**ngrams),
            np.array([saved["weights"][name] for name in FEATURES]),
        )
