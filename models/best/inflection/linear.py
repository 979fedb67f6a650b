"""A log-linear model of a walk's next action: each feature of the cell, in each of some contexts.

It joins affixes that it has only seen apart, which rules for whole cells cannot do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from models.best.inflection.edits import Example
from models.best.inflection.walks import INSERT, Alphabet, Batch, Ints, Step, Walks
from models.best.ranker import Array

_BITS, _MIX = 20, np.int64(0x2545F4914F6CDD1D)
_EPOCHS, _STEPS_IN_A_BATCH, _MOST_STEPS = 4, 96, 150_000
_AT_ONCE = 64


def _hashed(*columns: Ints) -> Ints:
    total = np.zeros_like(columns[0])
    for column in columns:
        total = (total + column + 1) * _MIX
        total ^= total >> 31
    return total


class _Features:
    def __init__(self, batch: Batch) -> None:
        self.batch, self.lemmas = batch, np.pad(batch.lemmas, ((0, 0), (0, 3)))
        self.names = np.array([crc32(request.lemma.encode()) for request in batch.requests])
        rows = np.arange(len(self.lemmas))
        self.ends = [self.lemmas[rows, batch.lengths - back] for back in (1, 2)]
        places = np.arange(self.lemmas.shape[1])
        ahead = np.where(batch.alphabet.is_vowel[self.lemmas], places, places[-1])
        nearest = np.minimum.accumulate(ahead[:, ::-1], axis=1)[:, ::-1]
        self.vowels = np.take_along_axis(self.lemmas, nearest, 1)
        wanted = (batch.cells > 0) & (batch.cells <= len(batch.alphabet.features))
        whole = _hashed(batch.cells).sum(1, where=wanted) | 1
        self.cells = np.column_stack([np.full_like(whole, -1), whole, batch.cells])

    def contexts(self, walks: Walks) -> Ints:
        owner, place = walks.owner, walks.place
        s0, s1, s2, behind = (self.lemmas[owner, place + n] for n in (0, 1, 2, -1))
        (a1, a2, a3, a4), (w1, w2, w3, _) = walks.actions.T, walks.letters.T
        left, done = np.minimum(self.batch.lengths[owner] - place, 6), np.minimum(place, 4)
        phase = np.sign(left) + 2 * np.sign(done)
        vowel = np.where(walks.vowel * done > 0, walks.vowel, self.vowels[owner, place])
        after_vowel = self.batch.alphabet.is_vowel[w1]
        end1, end2 = (end[owner] for end in self.ends)
        contexts = [
            (phase, np.minimum(a1, INSERT), after_vowel),
            (phase, a1),
            (phase, a1, a2),
            (phase, a1, a2, a3),
            (a1, a2, a3, a4),
            (a1, s0, left),
            (a1, done, s0),
            (a1, s0, s1, left < 3),
            (a1, s0, s1, s2, behind),
            (phase, a1, w1, behind),
            (phase, w1, w2, w3),
            (phase, a1, vowel),
            (phase, a1, end1, end2),
            (a1, place, self.names[owner]),
        ]
        return np.column_stack(
            [_hashed(np.full_like(owner, n), *c) for n, c in enumerate(contexts)]
        )

    def places(self, owners: Ints, contexts: Ints) -> Ints:
        """Where each feature's weights start. Those at 0 stand for no feature, and stay 0."""
        cells = self.cells[owners]
        cells = cells[:, cells.any(0), None]
        mixed = ((contexts[:, None] + cells) * _MIX >> 40) & (1 << _BITS) - 1
        return np.where(cells != 0, mixed, 0).reshape(len(owners), -1)


@dataclass(frozen=True)
class Linear:
    weights: Array

    def on(self, batch: Batch) -> Step:
        features, actions = _Features(batch), batch.alphabet.actions
        windows = sliding_window_view(self.weights, actions)
        widths = np.count_nonzero(batch.cells, axis=1)

        def step(walks: Walks) -> tuple[Array, Array]:
            contexts = features.contexts(walks)
            scores = np.empty((len(contexts), actions), dtype=np.float32)
            # A few at a time stay in the cache, and those with as many features need no padding.
            order = np.argsort(widths[walks.owner], kind="stable")
            for rows in np.array_split(order, 1 + len(order) // _AT_ONCE):
                places = features.places(walks.owner[rows], contexts[rows])
                scores[rows] = windows[places.T].sum(0)
            return scores, walks.memory

        return step

    @classmethod
    def fit(cls, alphabet: Alphabet, examples: Sequence[Example], backward: bool) -> "Linear":
        from models.best.inflection import adagrad

        requests, forms = zip(*alphabet.lessons(examples), strict=True)
        batch, owners = Batch(alphabet, requests, backward, forget=True), np.arange(len(forms))
        _, each, wanted = zip(*batch.follow(owners, batch.scripts(owners, forms)), strict=True)
        walks, actions = (
            Walks(*map(np.concatenate, zip(*each, strict=True))),
            np.concatenate(wanted),
        )
        features = _Features(batch)
        contexts, random = features.contexts(walks), np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(actions)) for _ in range(_EPOCHS)])
        order = order[:_MOST_STEPS]
        weights = np.zeros((1 << _BITS) + alphabet.actions, dtype=np.float32)
        squares = np.full_like(weights, 0.1)
        for rows in np.array_split(order, 1 + len(order) // _STEPS_IN_A_BATCH):
            places = features.places(walks.owner[rows], contexts[rows])
            scores = adagrad.scores(weights, places, alphabet.actions)
            errors = np.exp(batch.log_softmax(walks.only(rows), scores))
            errors[np.arange(len(rows)), actions[rows]] -= 1
            adagrad.update(weights, squares, places, errors)
        return cls(weights.astype(np.float16).astype(np.float32))
