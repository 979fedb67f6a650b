"""Proposes segmentations of a word, and describes each with numbers for the ranker."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpus import lines
from corpus.model import Morph, Sentence, Word
from corpus.tasks import segmentation
from models.best import crf, shapes, units
from models.best.candidates import Choices, Material, is_open, open_words
from models.best.ngrams import Ngrams
from models.best.units import Analysis, Change, Unit, cuts_of, morphs_of, word_of
from models.best.vowels import find

_FROM_LEXICON = 6
# A candidate whose log-probability is this far below the CRF's best is hardly ever right.
_HOPELESS = 13
# A morph in fewer distinct words than this is taken for a stem, and goes by its length alone.
_AFFIX = 8
# A change that fewer than this share of like stretches undergo is not tried on others.
_RARE = 0.02
_MOST_UNLABELLED = 30_000
REMEMBERED = 1 << 15


class Breadth(NamedTuple):
    """How many candidates are worth describing, which is most of what a new word costs."""

    from_crf: int
    most: int
    commonness: float
    """The weight, in picking them, of how common their stretches are."""
    behind: float
    """How far one may trail the first."""
    shapes: bool = False
    """Whether patterns of consonants and vowels are evidence too."""


WIDE = Breadth(24, 32, 0, 1000, shapes=True)
NARROW = Breadth(10, 10, 0.4, 10)
"""For a glosser, which reads on from a word's few best divisions only."""


def example(word: Word) -> tuple[str, tuple[str, ...]]:
    return lines.decapitalised(word.form), tuple(segmentation.pieces(word))


@dataclass(frozen=True)
class Known:
    """All that a segmenter has learned. Its other models are counted afresh from this."""

    analyses: Sequence[tuple[Analysis, int]]
    cutter: bytes
    listed: Sequence[str]
    """The lexicon's morphs."""
    unlabelled: dict[str, crf.Cuts]
    boundaries: dict[str, str]
    """Those morphs that are mostly joined on by another mark than a hyphen."""
    capitals: bool
    """Whether a word's capital stays in its first morph."""
    breadth: Breadth = WIDE
    vowels: str = ""
    """Empty without `breadth.shapes`."""


def learn(material: Material, breadth: Breadth = WIDE) -> Known:
    words = [w for s in material.sentences for w in open_words(s) if w.segmented]
    examples = Counter(map(example, words))
    analyses = dict(zip(units.align(list(examples)), examples.values(), strict=True))
    vowels = find(map(word_of, analyses)) if breadth.shapes else ""
    cutter = crf.Cutter(crf.train(((word_of(a), cuts_of(a)) for a in analyses), vowels), vowels)
    marks = Counter((m.form, m.boundary) for word in words for m in word.morphs[1:])
    usual = dict(pair for pair, _ in reversed(marks.most_common()))
    capitals = Counter(w.morphs[0].form[:1].isupper() for w in words if w.form[0].isupper())
    unlabelled = (word for word in material.unlabelled[:_MOST_UNLABELLED] if is_open(Word(word)))
    return Known(
        list(analyses.items()),
        cutter.model,
        sorted({morph.form for word in material.lexicon for morph in word.morphs}),
        {word: cutter.likeliest(word) for word in unlabelled},
        {form: mark for form, mark in usual.items() if mark != "-"},
        capitals[True] >= capitals[False],
        breadth,
        vowels,
    )


def _usual(changes: Counter[Change]) -> list[tuple[Change, float]]:
    total = changes.total()
    return [(change, n / total) for change, n in changes.most_common(6) if n > _RARE * total]


class Segmenter:
    def __init__(self, known: Known) -> None:
        self.known, self.breadth = known, Breadth(*known.breadth)
        analyses = [analysis for analysis, _ in known.analyses]
        self.cutter = crf.Cutter(known.cutter, known.vowels)
        self.listed = set(known.listed)
        self.words: defaultdict[str, Counter[Analysis]] = defaultdict(Counter)
        for analysis, count in known.analyses:
            self.words[word_of(analysis)][analysis] = count
        self.units = Counter(unit for analysis in analyses for unit in analysis)
        self.morphs = Counter(morph for analysis in analyses for morph in morphs_of(analysis))
        self.stretches: defaultdict[str, Counter[Unit]] = defaultdict(Counter)
        changes: defaultdict[str, Counter[Change]] = defaultdict(Counter)
        for unit, count in self.units.items():
            self.stretches[unit.written][unit] = count
            for edge in self._edges(unit.written):
                changes[edge][units.change_of(unit)] += 1
        self.changes = {edge: _usual(seen) for edge, seen in changes.items()}
        self.longest = max(map(len, [*self.stretches, *self.listed]))
        self.total = self.units.total()
        self.spelling = Ngrams((unit.written for unit in self.units), 3)
        self.sequence = Ngrams(analyses, 3)
        self.slots = Ngrams(map(self._classes, analyses), 4)
        spelt = list(map(units.letters, analyses))
        self.forward = Ngrams(spelt, 6)
        self.backward = Ngrams((letters[::-1] for letters in spelt), 6)
        self.shapes = shapes.Shapes(analyses, self.units, known.vowels) if known.vowels else None
        self.elsewhere = Counter(
            word[a:b] for word, cuts in known.unlabelled.items() for a, b in pairwise((0, *cuts))
        )
        self.vocabulary = {*known.unlabelled, *self.words}
        starts = {word[:end] for word in self.vocabulary for end in range(1, len(word) + 1)}
        ends = {word[start:] for word in self.vocabulary for start in range(len(word))}
        self.followers = Counter(start[:-1] for start in starts)
        self.leaders = Counter(end[1:] for end in ends)
        self.readings = lru_cache(REMEMBERED)(self._readings)
        self.prior = lru_cache(REMEMBERED)(self._prior)
        self.commonness = lru_cache(REMEMBERED)(self._commonness)
        self.choices = lru_cache(REMEMBERED // 4)(self._choices)

    def propose(self, passage: Sequence[Sentence]) -> Iterator[list[Choices]]:
        for sentence in passage:
            yield [self.choices(lines.decapitalised(word.form)) for word in open_words(sentence)]

    def is_right(self, gold: Word, analysis: Analysis) -> bool:
        return morphs_of(analysis) == example(gold)[1]

    is_fallback = is_right

    def is_complete(self, analysis: Analysis) -> bool:
        return True

    def finish(self, word: Word, analysis: Analysis) -> Word:
        first, *rest = morphs_of(analysis)
        if self.known.capitals and first[:1] == word.form[0].lower():
            first = word.form[0] + first[1:]
        others = (Morph(form, boundary=self.known.boundaries.get(form, "-")) for form in rest)
        return replace(word, morphs=(Morph(first), *others))

    @staticmethod
    def _edges(written: str) -> tuple[str, ...]:
        return f"{written[-2:]}$", f"{written[-1:]}$", f"^{written[:1]}"

    def _classes(self, analysis: Analysis) -> list[Unit | int]:
        return [u if self.units.get(u, 0) >= _AFFIX else min(len(u.written), 3) for u in analysis]

    def _readings(self, written: str) -> dict[Unit, float]:
        """What a stretch may stand for, with the log-probability of each."""
        guesses: defaultdict[Unit, float] = defaultdict(float, {Unit(written, (written,)): 0.05})
        for edge in self._edges(written):
            for change, share in self.changes.get(edge, ()):
                if written.startswith(change[0]) and written.endswith(change[2]):
                    unit = units.changed(written, change)
                    attested = all(m in self.morphs or m in self.listed for m in unit.morphs)
                    guesses[unit] += (4 if attested else 1) * share
        weights: dict[Unit, float] = dict(self.stretches.get(written, {}))
        guessed, mass = sum(guesses.values()), sum(weights.values()) + 0.5
        for unit, weight in guesses.items():
            weights[unit] = weights.get(unit, 0) + 0.5 * weight / guessed
        likeliest = sorted(weights, key=weights.__getitem__, reverse=True)[:5]
        return {unit: math.log(weights[unit] / mass) for unit in likeliest}

    def _prior(self, unit: Unit) -> float:
        spelt = sum(self.spelling.log_probabilities(unit.written))
        return math.exp(max(spelt + self.readings(unit.written).get(unit, -8.0), -300))

    def _commonness(self, unit: Unit) -> float:
        return math.log((self.units.get(unit, 0) + self.prior(unit) * len(self.units)) / self.total)

    def _from_lexicon(self, word: str) -> list[crf.Cuts]:
        """The likeliest divisions into stretches that training or the lexicon has."""
        paths: list[list[tuple[float, crf.Cuts]]] = [[(0.0, ())]]
        for end in range(1, len(word) + 1):
            reached = []
            for start in range(max(0, end - self.longest), end):
                stretch = word[start:end]
                if paths[start] and (stretch in self.stretches or stretch in self.listed):
                    count = self.stretches[stretch].total() if stretch in self.stretches else 1
                    gain = math.log(count / self.total)
                    reached += [(score + gain, (*cuts, end)) for score, cuts in paths[start]]
            paths.append(sorted(reached, reverse=True)[:_FROM_LEXICON])
        return [cuts for _, cuts in paths[-1]]

    def _read_as(self, word: str, cuts: crf.Cuts, floor: float) -> list[tuple[float, Analysis]]:
        beam: list[tuple[float, Analysis]] = [(0.0, ())]
        for start, end in pairwise((0, *cuts)):
            readings = self.readings(word[start:end]).items()
            beam = [(s + p, (*read, u)) for s, read in beam for u, p in readings if s + p > floor]
            beam = sorted(beam, reverse=True)[:8] if len(beam) > 8 else beam
        return beam

    def _promising(self, scored: list[tuple[float, Analysis]]) -> list[Analysis]:
        most, weight, behind = self.breadth.most, self.breadth.commonness, self.breadth.behind
        if weight:
            scored = [(s + weight * sum(map(self.commonness, one)), one) for s, one in scored]
        best = sorted(scored, reverse=True)[:most]
        return [analysis for score, analysis in best if score > best[0][0] - behind]

    def _choices(self, word: str) -> Choices:
        seen = self.words.get(word, Counter())
        known = [*self._from_lexicon(word), *map(cuts_of, seen)]
        likely = crf.likely_cuts(self.cutter.read(word), self.breadth.from_crf)
        cutting = {cuts: self.cutter.log_probability(cuts) for cuts in likely + known}
        # A word that training has nearly always keeps its analysis, so its rivals need be few.
        floor = max(cutting.values()) - _HOPELESS / (1 + min(seen.total(), 3) / 2)
        scored = [
            (reading + hope, analysis)
            for cuts, score in cutting.items()
            if (hope := max(score, -5) if cuts in known else score) > floor
            for reading, analysis in self._read_as(word, cuts, floor - hope)
        ]
        uncut = (Unit(word, (word,)),)
        cutting.setdefault((len(word),), self.cutter.log_probability((len(word),)))
        distinct: dict[tuple[str, ...], Analysis] = {}
        for analysis in [*seen, *self._promising(scored)] or [uncut]:
            distinct.setdefault(morphs_of(analysis), analysis)
        rows = [
            [
                cutting[cuts_of(analysis)],
                math.log((seen[analysis] + 0.05) / (seen.total() + 0.05)),
                *self._model_scores(analysis),
                *self._lexicon_evidence(analysis, morphs),
                *self._word_list_evidence(word, analysis),
                *(self.shapes.evidence(analysis) if self.shapes else ()),
            ]
            for morphs, analysis in distinct.items()
        ]
        return Choices(list(distinct.values()), np.array(rows, dtype=np.float32))

    def _model_scores(self, analysis: Analysis) -> Iterator[float]:
        priors, classes = list(map(self.prior, analysis)), self._classes(analysis)
        yield sum(self.sequence.log_probabilities(analysis, priors))
        yield sum(self.slots.log_probabilities(classes))
        yield sum(self.commonness(unit) for unit in analysis if unit not in classes)
        letters = units.letters(analysis)
        yield sum(self.forward.log_probabilities(letters))
        yield sum(self.backward.log_probabilities(letters[::-1]))
        yield sum(self.readings(unit.written).get(unit, -8.0) for unit in analysis)

    def _lexicon_evidence(self, analysis: Analysis, morphs: Sequence[str]) -> Iterator[float]:
        # A morph that only the lexicon has counts as seen once.
        counts = [self.morphs.get(morph, morph in self.listed) for morph in morphs]
        new = [morph for morph, count in zip(morphs, counts, strict=True) if not count]
        yield from (len(morphs), len(new), sum(map(len, new)), len(new) > 1, len(morphs) == 1)
        yield from (math.log1p(min(counts)), math.log1p(counts[0]), math.log1p(counts[-1]))
        yield sum(len(morph) for morph, n in zip(morphs, counts, strict=True) if 0 < n < _AFFIX)
        yield sum(len(morph) <= 2 for morph in new)
        yield sum(len(morph) == 1 for morph in morphs)
        yield sum(pair not in self.sequence.counts for pair in pairwise((None, *analysis, None)))

    def _word_list_evidence(self, word: str, analysis: Analysis) -> Iterator[float]:
        """What the language's other words, analysed or not, say of these cuts."""
        cuts = cuts_of(analysis)[:-1]
        yield sum(math.log(self.followers[word[:cut]] + 0.5) for cut in cuts)
        yield sum(math.log(self.leaders[word[cut:]] + 0.5) for cut in cuts)
        yield sum(word[:cut] in self.vocabulary for cut in cuts)
        yield sum(word[cut:] in self.vocabulary for cut in cuts)
        new = [unit.written for unit in analysis if unit not in self.units]
        yield sum(math.log1p(self.elsewhere[written]) for written in new)
