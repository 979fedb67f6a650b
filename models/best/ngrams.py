"""An n-gram model over any symbols, with interpolated Kneser-Ney smoothing."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat

Gram = tuple[Hashable, ...]

EDGE = None
_DISCOUNT = 0.8


class Ngrams:
    def __init__(self, sequences: Iterable[Sequence[Hashable]], order: int) -> None:
        self.order = order
        level = Counter(gram for sequence in sequences for gram in self._grams(sequence))
        self.counts: dict[Gram, int] = {}
        self.contexts: dict[Gram, tuple[int, int]] = {}
        for _ in range(order):
            self.counts |= level
            for gram, count in level.items():
                total, kinds = self.contexts.get(gram[:-1], (0, 0))
                self.contexts[gram[:-1]] = (total + count, kinds + 1)
            level = Counter(gram[1:] for gram in level)
        self.uniform = 1 / (self.contexts.get((), (0, 0))[1] + 1)
        self.start = (EDGE,) * (order - 1) if self.contexts else ()
        self.step = lru_cache(1 << 15)(self._step)

    def _grams(self, sequence: Sequence[Hashable]) -> Iterable[Gram]:
        padded = (EDGE,) * (self.order - 1) + (*sequence, EDGE)
        return [padded[start : start + self.order] for start in range(len(sequence) + 1)]

    def _step(self, context: Gram, symbol: Hashable) -> tuple[float, float, Gram]:
        """The probability that counts give the symbol, and the share left for new symbols.

        Then the next context, cut back to what training has, so that few distinct steps are taken.
        """
        own, spare, following = self.step(context[1:], symbol) if context else (0.0, 1.0, ())
        if not self.contexts:
            return own, spare, following
        (total, kinds), gram = self.contexts[context], (*context, symbol)
        share, count = _DISCOUNT * kinds / total, self.counts.get(gram)
        if not count:
            return share * own, share * spare, following
        following = gram if gram in self.contexts else following
        return (count - _DISCOUNT) / total + share * own, share * spare, following

    def log_probabilities(
        self, sequence: Sequence[Hashable], priors: Sequence[float] | None = None
    ) -> list[float]:
        """Of each symbol, then of the end. `priors` says how likely each is as a new symbol."""
        context: Gram = self.start
        found, step = [], self.step
        as_new = (*priors, self.uniform) if priors else repeat(self.uniform)
        for symbol, prior in zip((*sequence, EDGE), as_new, strict=bool(priors)):
            own, spare, context = step(context, symbol)
            found.append(math.log(own + spare * prior))
        return found
