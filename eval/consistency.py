"""Finds the analyses in a person's own data that are likeliest to be inconsistent.

A slip is a rare reading of a morph beside a common one, between morphs where the common
one is used too. A true second meaning tends to keep to surroundings of its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from corpus import leipzig
from corpus.model import Morph, Text

ALIKE = "near-identical glosses"
TWO_WAYS = "word analysed two ways"
SLIP = "likely slip"

_RIVALS = 8
_NUMBERS = re.compile(r"\d+|\b[IVX]+\b")
_SEPARATORS = re.compile(r"[\s._:/-]")


class Place(NamedTuple):
    file: str
    text: str
    sentence: str
    position: int
    """Of the word in its sentence, from 1."""
    word: str

    def __str__(self) -> str:
        return f"{self.file + ': ' if self.file else ''}{self.text}, {self.sentence}: {self.word}"


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str
    """A morph, or a word."""
    odd: str
    """Its rarer gloss, or its rarer division into morphs."""
    usual: str
    usual_count: int
    places: tuple[Place, ...]
    """Each use of `odd`."""
    score: float
    """Higher for a likelier mistake. It is no probability."""


class Evidence(NamedTuple):
    """For one reading against a commoner one."""

    uses: int
    usual_uses: int
    alike: bool = False
    surroundings: float = 0
    """How much better the commoner reading fits the morphs on either side, as a log ratio."""

    @property
    def score(self) -> float:
        # Rounded from a logistic regression on slips planted in the Tsez and Lezgi training files.
        rarity = 0.3 * log(self.usual_uses / self.uses) - 0.9 * log(self.uses)
        return rarity + 1.7 * self.alike + 0.5 * self.surroundings


# Below this, a second reading is a slip too seldom to be worth a person's time.
_LEAST_SCORE = 0

type Reading = tuple[str, str]
"""A morph and its gloss."""
type Analysis = tuple[Reading, ...]


def _folded(gloss: str) -> str:
    return _SEPARATORS.sub("", gloss.casefold())


@lru_cache(maxsize=100_000)
def alike(one: str, other: str) -> bool:
    """Whether two glosses differ by case, dots or a typing error. 1SG and 3SG are two meanings."""
    left, right = _folded(one), _folded(other)
    if left == right:
        return True
    if _NUMBERS.findall(one) != _NUMBERS.findall(other) and _NUMBERS.sub("", one) == _NUMBERS.sub(
        "", other
    ):
        return False
    longest = max(len(left), len(right))
    return longest > 2 and OSA.distance(left, right) <= 1 + (longest > 7)


def _name(morph: Morph) -> str:
    """With its marks, so that a prefix and a suffix that are spelt alike are two morphs."""
    form = morph.form.lower() or "∅"
    return morph.marked(form) if morph.kind else form


def _sides(analysis: Analysis, n: int) -> Iterator[tuple[int, str]]:
    yield -1, analysis[n - 1][0] if n else ""
    yield 1, analysis[n + 1][0] if n + 1 < len(analysis) else ""


class _Tally:
    """Everything is counted once for each distinct analysis, so the time is linear."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.places: dict[Analysis, list[Place]] = defaultdict(list)
        self.divisions: dict[str, dict[str, list[Place]]] = defaultdict(lambda: defaultdict(list))
        for text in texts:
            file = dict(text.others).get("file", "")
            for sentence in text.sentences:
                for position, word in enumerate(sentence.words, 1):
                    if word.segmented:
                        place = Place(file, text.id, sentence.id, position, word.form)
                        self.places[tuple((_name(m), m.gloss) for m in word.morphs)].append(place)
                        division = leipzig.join(word.morphs, (m.form or "∅" for m in word.morphs))
                        self.divisions[word.form.lower()][division.lower()].append(place)
        self.glosses: dict[str, Counter[str]] = defaultdict(Counter)
        self.uses: Counter[str] = Counter()
        self.beside: Counter[tuple[Reading, tuple[int, str]]] = Counter()
        self.found_in: dict[Reading, list[tuple[Analysis, int]]] = defaultdict(list)
        for analysis, places in self.places.items():
            for n, (morph, gloss) in enumerate(analysis):
                if gloss.strip("?*"):
                    self.glosses[morph][gloss] += len(places)
                    self.uses[gloss] += len(places)
                    self.found_in[morph, gloss].append((analysis, n))
                    for side in _sides(analysis, n):
                        self.beside[(morph, gloss), side] += len(places)

    def evidence(self, morph: str, odd: str, usual: str) -> Evidence:
        count, surroundings = self.glosses[morph][odd], 0.0
        for analysis, n in self.found_in[morph, odd]:
            for side in _sides(analysis, n):
                # The word itself is no evidence for its own reading.
                theirs, own = self.beside[(morph, usual), side], self.beside[(morph, odd), side] - 1
                surroundings += len(self.places[analysis]) * log((theirs + 0.5) / (own + 0.5))
        return Evidence(count, self.glosses[morph][usual], alike(odd, usual), surroundings / count)

    def in_one_word(self, morph: str, odd: str, usual: str) -> bool:
        """Whether two analyses differ in nothing but these two glosses."""
        return any(
            (*analysis[:n], (morph, usual), *analysis[n + 1 :]) in self.places
            for analysis, n in self.found_in[morph, odd]
        )

    def places_of(self, morph: str, gloss: str) -> tuple[Place, ...]:
        return tuple(
            p for analysis, _ in self.found_in[morph, gloss] for p in self.places[analysis]
        )


def _glossed_two_ways(tally: _Tally) -> Iterator[Finding]:
    for morph, counts in tally.glosses.items():
        ranked = [gloss for gloss, _ in counts.most_common()]
        for rank, odd in enumerate(ranked[1:], 1):
            rivals = {g: tally.evidence(morph, odd, g) for g in ranked[: min(rank, _RIVALS)]}
            usual, evidence = max(rivals.items(), key=lambda rival: rival[1].score)
            kind = TWO_WAYS if tally.in_one_word(morph, odd, usual) else SLIP
            kind, places = ALIKE if evidence.alike else kind, tally.places_of(morph, odd)
            yield Finding(kind, morph, odd, usual, counts[usual], places, evidence.score)


def _spelt_two_ways(tally: _Tally) -> Iterator[Finding]:
    """`3sg` for `3SG`, on a morph that has no other gloss to give it away."""
    spellings: dict[str, str] = {}
    usual_of = {g: spellings.setdefault(_folded(g), g) for g, _ in tally.uses.most_common()}
    for morph, odd in tally.found_in:
        usual = usual_of[odd]
        if usual != odd and usual not in tally.glosses[morph]:
            places = tally.places_of(morph, odd)
            score = Evidence(tally.uses[odd], tally.uses[usual], alike=True).score
            yield Finding(ALIKE, morph, odd, usual, tally.uses[usual], places, score)


def _divided_two_ways(tally: _Tally) -> Iterator[Finding]:
    for word, divisions in tally.divisions.items():
        (usual, most), *rest = sorted(divisions.items(), key=lambda division: -len(division[1]))
        for odd, places in rest:
            score = Evidence(len(places), len(most)).score
            yield Finding(TWO_WAYS, word, odd, usual, len(most), tuple(places), score)


def findings(texts: Sequence[Text]) -> list[Finding]:
    """The likeliest mistakes first. Predictions are passed over."""
    tally = _Tally(texts)
    found = (*_glossed_two_ways(tally), *_spelt_two_ways(tally), *_divided_two_ways(tally))
    # PST and PAST, each used often, are a habit rather than a slip, and still worth mending.
    kept = (f for f in found if f.score > _LEAST_SCORE or f.kind == ALIKE)
    return sorted(kept, key=lambda finding: -finding.score)
