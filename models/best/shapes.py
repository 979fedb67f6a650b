"""What a language's morphs look like, which is all there is to go by for a new stem."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from models.best import units
from models.best.ngrams import Ngrams
from models.best.units import Analysis, Unit

# A stretch in fewer distinct words than this goes by its letters, not by itself.
_COMMON = 5


class Shapes:
    def __init__(self, analyses: Sequence[Analysis], counts: Counter[Unit], vowels: str) -> None:
        self.counts, self.vowels = counts, set(vowels)
        stems = [unit.written for unit, count in counts.items() if count < _COMMON]
        self.words = Ngrams(map(self._skeleton, analyses), 7)
        self.joints = Ngrams(map(self._joints, analyses), 3)
        self.stem_letters = Ngrams(stems, 3)
        self.stem_shapes = Ngrams(map(self._shape, stems), 6)

    def _shape(self, written: str) -> list[bool]:
        return [letter in self.vowels for letter in written]

    def _skeleton(self, analysis: Analysis) -> list[tuple[bool, bool]]:
        """For each letter: is it a vowel, and does a morph end with it?"""
        return [(token[0] in self.vowels, len(token) > 1) for token in units.letters(analysis)]

    def _joints(self, analysis: Analysis) -> list[Hashable]:
        """The common morphs, and the first and last letters of the others."""
        found: list[Hashable] = []
        for unit in analysis:
            edges = [f"<{unit.written[0]}", f"{unit.written[-1]}>"]
            found += [unit] if self.counts[unit] >= _COMMON else edges
        return found

    def evidence(self, analysis: Analysis) -> Iterator[float]:
        stems = [unit.written for unit in analysis if self.counts[unit] < _COMMON]
        yield sum(self.words.log_probabilities(self._skeleton(analysis)))
        yield sum(self.joints.log_probabilities(self._joints(analysis)))
        yield sum(sum(self.stem_letters.log_probabilities(stem)) for stem in stems)
        yield sum(sum(self.stem_shapes.log_probabilities(self._shape(stem))) for stem in stems)
        yield len(stems)
        yield sum(self.counts[unit] == 1 for unit in analysis)
