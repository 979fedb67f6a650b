"""A conditional random field over a word's letters, which proposes the places to cut it."""

import math
import tempfile
from collections.abc import Iterable
from itertools import pairwise, product
from pathlib import Path

import pycrfsuite

Cuts = tuple[int, ...]
"""The offset at which each piece of a word ends, the last one included."""

_REACH = 5
_SPANS = list(product((1, 2, 3), repeat=2))


def _features(word: str, vowels: str) -> list[list[str]]:
    """For each letter, the substrings that end at, start at and straddle the gap before it.

    With `vowels`, also the pattern of consonants and vowels there, and its place in the word.
    """
    padded, features = f"\2{word}\3", []
    for gap in range(1, len(word) + 1):
        left = [padded[gap - n : gap] for n in range(1, min(gap, _REACH) + 1)]
        right = [padded[gap : gap + n] for n in range(1, min(len(padded) - gap, _REACH) + 1)]
        features.append(
            ["bias", *("<" + text for text in left), *(">" + text for text in right)]
            + [f"|{before}|{after}" for before in left[:2] for after in right[:2]]
        )
    if vowels:
        shape = "^" + "".join("V" if letter in vowels else "C" for letter in word) + "$"
        for gap, own in enumerate(features, 1):
            own += [f"{a}{shape[max(gap - a, 0) : gap]}|{shape[gap : gap + b]}" for a, b in _SPANS]
            own += [f"+{min(gap, 8)}", f"-{min(len(word) - gap, 8)}"]
    return features


def _tags(cuts: Cuts) -> list[str]:
    pieces = (end - start for start, end in pairwise((0, *cuts)))
    return list("".join("B" + "M" * (size - 2) + "E" if size > 1 else "S" for size in pieces))


def train(words: Iterable[tuple[str, Cuts]], vowels: str = "") -> bytes:
    smoothing = 0.2 if vowels else 0.05
    options = {"c2": smoothing, "max_iterations": 60, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer(params=options, verbose=False)
    for word, cuts in words:
        trainer.append(_features(word, vowels), _tags(cuts))
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "crf")))
        return Path(folder, "crf").read_bytes()


class Cutter:
    def __init__(self, model: bytes, vowels: str = "") -> None:
        self.vowels = vowels
        self.model = model  # the tagger reads it in place
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open_inmemory(model)
        self.labels = set(self.tagger.labels())

    def likeliest(self, word: str) -> Cuts:
        tags = self.tagger.tag(_features(word, self.vowels))
        return (*(gap for gap in range(1, len(word)) if tags[gap] in "BS"), len(word))

    def read(self, word: str) -> list[float]:
        """The chance of a cut at each gap. `log_probability` is then of this word."""
        self.tagger.set(_features(word, self.vowels))
        starts = sorted(self.labels & {"B", "S"})
        chances = (sum(self.tagger.marginal(t, gap) for t in starts) for gap in range(1, len(word)))
        return [min(max(chance, 1e-6), 1 - 1e-6) for chance in chances]

    def log_probability(self, cuts: Cuts) -> float:
        tags = _tags(cuts)
        return math.log((self.tagger.probability(tags) if self.labels >= set(tags) else 0) + 1e-20)


def likely_cuts(chances: list[float], count: int) -> list[Cuts]:
    """The `count` likeliest divisions, taking each gap's chance of a cut by itself."""
    beam: list[tuple[float, Cuts]] = [(1.0, ())]
    for gap, chance in enumerate(chances, 1):
        cut = [(p * chance, (*cuts, gap)) for p, cuts in beam]
        beam = sorted(cut + [(p * (1 - chance), cuts) for p, cuts in beam], reverse=True)[:count]
    return [(*cuts, len(chances) + 1) for _, cuts in beam]
