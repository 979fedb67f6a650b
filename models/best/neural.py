"""The small recurrent scorers, run through ONNX: they need no torch, and hold no code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from models.best import cues, translations, units
from models.best.candidates import Shortlisted, flat
from models.best.ranker import Array
from models.best.segmenter import REMEMBERED
from models.best.units import Analysis

Ids = NDArray[np.int64]

# What a letter costs, in nats, if training never saw it with this mark after it.
_STRANGE = 5
_WORD_FEATURES, _READING_FEATURES, _TRANSLATION_WORDS = 24, 24, 24


def by_size(words: int, small: float, *larger: float) -> float:
    """The values for 600, 2,200 and perhaps 16,000 distinct training words; between, by ratio."""
    sizes = [600, 2200, 16_000][: 1 + len(larger)]
    return float(np.interp(np.log(words), np.log(sizes), [small, *larger]))


@dataclass(frozen=True)
class Networks:
    KEEPS_MEMORY: ClassVar[bool] = True
    vocabulary: Sequence[Any]
    graphs: Sequence[bytes]

    @cached_property
    def ids(self) -> dict[Any, int]:
        """0 stands for nothing, or for something new."""
        return {token: number for number, token in enumerate(self.vocabulary, 1)}

    @cached_property
    def _sessions(self) -> list[Any]:
        import onnxruntime  # slow to load, and a quick model has no need of it

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        options.enable_cpu_mem_arena = options.enable_mem_pattern = self.KEEPS_MEMORY
        cpu = ["CPUExecutionProvider"]
        return [onnxruntime.InferenceSession(graph, options, cpu) for graph in self.graphs]

    def outputs(self, graph: int, *inputs: NDArray[Any]) -> list[Array]:
        session = self._sessions[graph]
        return session.run(None, {i.name: inputs[int(i.name[1:])] for i in session.get_inputs()})

    def run(self, *inputs: NDArray[Any]) -> Array:
        """A row for each network."""
        return np.array([self.outputs(graph, *inputs)[0] for graph in range(len(self.graphs))])


@dataclass(frozen=True)
class Letters(Networks):
    """Models of the segmented word: left to right, right to left, and of its cuts alone."""

    KINDS: ClassVar = ("forward", "backward", "tagger")
    _scores: dict[Analysis, Array] = field(default_factory=dict)

    def encode(self, analysis: Analysis) -> list[int]:
        """A change that training never saw on this letter goes by the bare cut."""
        return [self.ids.get(t) or self.ids.get(t[:2], 0) for t in units.letters(analysis)]

    def score(self, sentences: Sequence[Shortlisted]) -> Array:
        if len(self._scores) > 4 * REMEMBERED:
            self._scores.clear()
        wanted = [analysis for one in flat(sentences) for analysis in one.analyses]
        new = {a: self.encode(a) for a in wanted if a not in self._scores}
        for _, group in groupby(sorted(new, key=lambda a: len(new[a])), lambda a: len(new[a])):
            alike = list(group)
            scores = self.run(np.array([new[analysis] for analysis in alike], dtype=np.int64))
            by_kind = scores.reshape(-1, len(self.KINDS), len(alike)).mean(0)
            strange = [sum(t not in self.ids for t in units.letters(a)) for a in alike]
            by_kind -= np.float32(_STRANGE) * np.array(strange, dtype=np.float32)
            self._scores.update(zip(alike, by_kind.T, strict=True))
        return np.array([self._scores[analysis] for analysis in wanted])


def translation_bag(shortlisted: Shortlisted) -> list[tuple[int, float]]:
    words = translations.words_of(shortlisted[0])
    return [(cues.bag([f"'{word.text.lower()}"])[0], word.place) for word in words]


@dataclass(frozen=True)
class Passages(Networks):
    """Models that read the passage and its translations, and say how well each reading fits."""

    # Its inputs are large and never of one shape, so memory kept for the next would only pile up.
    KEEPS_MEMORY: ClassVar[bool] = False

    def _padded(self, bags: Iterable[Sequence[int]], width: int) -> Ids:
        distinct: dict[tuple[int, ...], int] = {}
        places = [distinct.setdefault(tuple(bag), len(distinct)) for bag in bags]
        table = np.zeros((len(distinct), width), dtype=np.int64)
        for row, bag in zip(table, distinct, strict=True):
            known = list(filter(None, map(self.ids.get, bag)))[:width]
            row[: len(known)] = known
        return table[places]

    def encode(self, sentences: Sequence[Shortlisted]) -> tuple[Ids, Ids, Array, Ids, Ids]:
        """For each word: its features, and the translation's nearest words with their distances.

        Then for each reading: its features, and whose it is.
        """
        words = flat(sentences)
        near = np.zeros((len(words), _TRANSLATION_WORDS), dtype=np.int64)
        distances, start = np.zeros(near.shape, dtype=np.float32), 0
        for shortlisted in sentences:
            size = len(shortlisted[1])
            known = [(self.ids[f], at) for f, at in translation_bag(shortlisted) if f in self.ids]
            if known and size:
                ids, places = map(np.array, zip(*known, strict=True))
                apart = np.abs(places - (np.arange(size)[:, None] + 0.5) / size)
                order = np.argsort(apart, kind="stable")[:, :_TRANSLATION_WORDS]
                cells = np.s_[start : start + size, : order.shape[1]]
                near[cells], distances[cells] = ids[order], np.take_along_axis(apart, order, 1)
            start += size
        return (
            self._padded((bag for s in sentences for bag in cues.of_words(s)), _WORD_FEATURES),
            near,
            distances,
            self._padded(
                (cues.of_reading(r) for w in words for r in w.analyses), _READING_FEATURES
            ),
            np.repeat(np.arange(len(words), dtype=np.int64), [len(w.analyses) for w in words]),
        )

    def score(self, sentences: Sequence[Shortlisted]) -> Array:
        words, near, distances, readings, owners = self.encode(sentences)
        return self.run(words[None], near[None], distances[None], readings, owners).mean(0)[:, None]
