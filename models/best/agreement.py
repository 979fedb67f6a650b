"""Which parts of a word go together at a distance, as a circumfix's or agreeing affixes do."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from models.best.segmenter import REMEMBERED

Labels = Sequence[tuple[str, str]]
"""Each morph's form and gloss."""

# How many words with the two morphs weigh as much as all that is known of one of them.
_FIRMNESS = 2


def _apart(labels: Labels) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each morph's place and form, with the form of each other morph that is not beside it."""
    for first in range(len(labels) - 2):
        for second in range(first + 2, len(labels)):
            yield first, (labels[first][0], labels[second][0])
            yield second, (labels[second][0], labels[first][0])


class Agreement:
    def __init__(self, words: Iterable[tuple[Labels, Sequence[str]]]) -> None:
        """From the distinct analyses, each with its morphs' classes."""
        self.glosses: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        kinds = []
        for labels, classes in words:
            kinds.append(sorted(set(classes)))
            for place, forms in _apart(labels):
                self.glosses[forms].append(labels[place][1])
        self.words = max(len(kinds), 1)
        self.alone = Counter(kind for own in kinds for kind in own)
        self.together = Counter(pair for own in kinds for pair in combinations(own, 2))
        self.of_classes = lru_cache(REMEMBERED)(self._of_classes)
        self.lift = lru_cache(REMEMBERED)(self._lift)

    def _lift(self, forms: tuple[str, str], gloss: str, chance: float) -> float:
        seen = self.glosses[forms]
        expected = (len(seen) + _FIRMNESS) * chance
        return math.log((seen.count(gloss) + _FIRMNESS * chance) / expected)

    def of_glosses(self, labels: Labels, chances: Sequence[float]) -> float:
        """How much the far morphs add to each gloss's `chances`, which go by its form alone."""
        return sum(
            self.lift(forms, labels[place][1], chances[place])
            for place, forms in _apart(labels)
            if forms in self.glosses
        )

    def _of_classes(self, classes: frozenset[str]) -> tuple[float, float]:
        """The sum and the least of each pair's pointwise mutual information."""
        found = [
            math.log((self.together[a, b] + 0.5) / (by_chance + 0.5))
            for a, b in combinations(sorted(classes), 2)
            for by_chance in [self.alone[a] * self.alone[b] / self.words]
        ]
        return sum(found), min(found, default=0)
