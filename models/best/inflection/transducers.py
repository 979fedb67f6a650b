"""The small networks that walk along a lemma, run through ONNX."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from models.best.candidates import Shortlisted, flat
from models.best.inflection import edits
from models.best.inflection.edits import Request
from models.best.inflection.walks import Alphabet, Batch, Ints, Step, Walks
from models.best.neural import Networks
from models.best.ranker import Array

_BEAM = 4


def mirror(batch: Batch) -> Ints:
    """For each place in each lemma, the place as far from the other end."""
    return np.maximum(batch.lengths[:, None] - np.arange(batch.lemmas.shape[1]), 0)


@dataclass(frozen=True)
class Transducers(Networks):
    """Each has a graph to read the lemma and one to take a step. Every other runs backward."""

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet(*self.vocabulary)

    def _on(self, number: int, requests: Sequence[Request]) -> tuple[Batch, Step]:
        batch = Batch(self.alphabet, requests, bool(number % 2))
        states, cells, blank = self.outputs(2 * number, batch.lemmas, mirror(batch), batch.cells)

        def step(walks: Walks) -> tuple[Array, Array]:
            own = walks.owner
            given = (states[own, walks.place, None], cells[own], walks.actions[:, :1])
            memory = walks.memory if walks.memory.size else blank[own]
            scores, memory = self.outputs(2 * number + 1, *given, walks.letters[:, :1], memory)
            return scores[:, 0], memory

        return batch, step

    def propose(self, requests: Sequence[Request]) -> list[list[str]]:
        views = self.alphabet.views(requests)
        found = [Batch.likeliest(*self._on(n, view), _BEAM) for view in views for n in (0, 1)]
        return [list(dict.fromkeys(chain(*own))) for own in zip(*found, strict=True)]

    def score(self, sentences: Sequence[Shortlisted]) -> Array:
        words = flat(sentences)
        requests = [edits.request(one.word) for one in words]
        owners = np.repeat(np.arange(len(words)), [len(one.analyses) for one in words])
        forms = [form for one in words for form in one.analyses]
        scores = [
            Batch.log_probabilities(*self._on(number, view), owners, forms)
            for view in self.alphabet.views(requests)
            for number in range(len(self.graphs) // 2)
        ]
        return np.column_stack([np.mean(scores[way::2], axis=0) for way in (0, 1)])
