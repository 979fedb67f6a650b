"""A linear model over every pair of a reading's feature and a feature of its surroundings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.best import cues
from models.best.candidates import Shortlist, Shortlisted, flat
from models.best.glosser import Reading
from models.best.ranker import Array, Lists

_BITS, _MIXER = 21, np.uint32(2654435761)
_RATE, _EPOCHS, _FAR = 0.02, 2, 0.5


class _Case(NamedTuple):
    has: Array
    """Which reading has which of the features that tell them apart."""
    features: NDArray[np.uint32]
    surroundings: NDArray[np.uint32]
    strengths: Array

    def places(self) -> NDArray[np.intp]:
        mixed = (self.features[:, None] ^ self.surroundings) * _MIXER
        return (mixed >> (32 - _BITS)).astype(np.intp)


@lru_cache(1 << 13)
def _differences(readings: tuple[Reading, ...]) -> tuple[Array, NDArray[np.uint32]]:
    bags = [set(cues.of_reading(reading)) for reading in readings]
    telling = sorted(set.union(*bags) - set.intersection(*bags))
    has = np.array([[feature in bag for feature in telling] for bag in bags], dtype=np.float32)
    return has, np.array(telling, dtype=np.uint32) * np.uint32(40503)


@lru_cache(1 << 12)
def _strengths(near: int, far: int) -> Array:
    return np.array([1] * near + [_FAR] * far, dtype=np.float32)


def _cases(sentences: Sequence[Shortlisted]) -> Iterator[_Case | None]:
    before: Sequence[Shortlist] = ()
    for shortlisted in sentences:
        around = cues.surroundings(shortlisted, before)
        for shortlist, own in zip(shortlisted[1], around, strict=True):
            if own:
                has, features = _differences(tuple(shortlist.analyses))
                surroundings = np.array(own.near + own.far, dtype=np.uint32)
                yield _Case(has, features, surroundings, _strengths(len(own.near), len(own.far)))
            else:
                yield None
        before = shortlisted[1]


@dataclass(frozen=True)
class Context:
    weights: Array

    def score(self, sentences: Sequence[Shortlisted]) -> Array:
        scores = [
            case.has @ (self.weights.take(case.places()) @ case.strengths)
            if case
            else np.zeros_like(shortlist.scores)
            for shortlist, case in zip(flat(sentences), _cases(sentences), strict=True)
        ]
        return np.concatenate(scores)[:, None]

    @classmethod
    def fit(
        cls, sentences: Sequence[Shortlisted], right: Sequence[Sequence[bool]], seed: int
    ) -> "Context":
        """AdaGrad, on what the ranker's scores leave to be learned."""
        examples = [
            (case, shortlist.scores, np.array(wanted))
            for shortlist, case, wanted in zip(
                flat(sentences), _cases(sentences), right, strict=True
            )
            if case and any(wanted)
        ]
        weights, squares = np.zeros(1 << _BITS, np.float32), np.full(1 << _BITS, 0.1, np.float32)
        random = np.random.default_rng(seed)
        for _ in range(_EPOCHS):
            for case, scores, wanted in (examples[n] for n in random.permutation(len(examples))):
                places = case.places()
                scores = scores + case.has @ (weights[places] @ case.strengths)
                errors = Lists([len(scores)]).gradient(scores, wanted)
                if errors.max() > 0.01:
                    gradient = np.outer(errors @ case.has, case.strengths)
                    squares[places] = summed = squares[places] + gradient**2
                    weights[places] -= _RATE * gradient / np.sqrt(summed)
        return cls(weights.astype(np.float16).astype(np.float32))
