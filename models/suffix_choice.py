"""Mi et al.'s log-linear model, which keeps or deletes each suffix of a sentence to translate."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean

import numpy as np

from corpus.model import Word
from models.best import crf, segmenter, units
from models.best.candidates import is_open
from models.best.ranker import fit_weights, yes_or_no

Divided = Sequence[tuple[str, ...]]
"""A sentence's words, each as its stem and then its suffixes."""
Labels = Sequence[bool | None]
"""Whether to keep each suffix of a sentence, where that is known."""
Translated = Sequence[tuple[Divided, Sequence[str]]]

_L2 = 1


class Analyser:
    """A CRF segmenter. A word's first morph is taken for its stem."""

    def __init__(self, words: Sequence[Word]) -> None:
        analyses = units.align(list(dict.fromkeys(map(segmenter.example, filter(is_open, words)))))
        self._cutter = crf.Cutter(crf.train((units.word_of(a), units.cuts_of(a)) for a in analyses))
        self.stems = Counter(analysis[0].written for analysis in analyses)
        self.morphs = Counter(unit.written for analysis in analyses for unit in analysis)
        self.divide = cache(self._divide)

    def _divide(self, word: str) -> tuple[str, ...]:
        if not (is_open(Word(word)) and any(map(str.isalpha, word))):
            return (word,)
        return tuple(word[start:end] for start, end in pairwise((0, *self._cutter.likeliest(word))))


def _linked(sentences: Sequence[Sequence[str]], pairs: Translated) -> list[list[set[int]]]:
    """For each token of each sentence, the places in its translation that it is aligned to."""
    from models.translation.alignment import align  # numba is slow to load

    found: list[list[set[int]]] = [[set() for _ in tokens] for tokens in sentences]
    links = align(list(zip(sentences, (target for _, target in pairs), strict=True)))
    for own, places in zip(found, links, strict=True):
        for source, target in places:
            own[source].add(target)
    return found


def labels(pairs: Translated) -> list[Labels]:
    """A suffix is worth keeping where a word of the translation renders it, and not its stem.

    These links are of single morphs, in each sentence itself. The bilingual feature is not their
    copy: it counts links of whole words, over other sentences.
    """
    tokens = [[f"+{m}" if n else m for word in s for n, m in enumerate(word)] for s, _ in pairs]
    found: list[Labels] = []
    for (sentence, _), linked in zip(pairs, map(iter, _linked(tokens, pairs)), strict=True):
        each = ([next(linked) for _ in word] for word in sentence)
        found.append([bool(own - stem) for stem, *suffixes in each for own in suffixes])
    return found


class Evidence:
    """The paper's three kinds of feature. The last two are counted in `news`."""

    def __init__(self, analyser: Analyser, news: Translated, kinds: Sequence[str]) -> None:
        self.analyser, self.kinds = analyser, kinds
        self.many: defaultdict[str, list[bool]] = defaultdict(list)
        self.words: Counter[str] = Counter()
        self.together: Counter[tuple[str, str]] = Counter()
        written = [["".join(word) for word in sentence] for sentence, _ in news]
        for (sentence, _), words, linked in zip(news, written, _linked(written, news), strict=True):
            for morphs, word, own in zip(sentence, words, linked, strict=True):
                for key in (word, *(f"+{suffix}" for suffix in morphs[1:])):
                    self.many[key].append(len(own) > 1)
            owners = {(s, w) for morphs, w in zip(sentence, words, strict=True) for s in morphs[1:]}
            self.words.update(set(words))
            self.together.update({(s, w) for s, owner in owners for w in words if w != owner})
        self._one_to_many = cache(lambda key: fmean(self.many.get(key) or [0]))

    def _features(
        self, kind: str, morphs: Sequence[str], suffix: str, others: Sequence[str]
    ) -> list[float]:
        if kind == "crf":
            stems, every = self.analyser.stems, self.analyser.morphs
            as_stem = [(stems[m] + 0.5) / (every[m] + 1) for m in (suffix, morphs[0])]
            return [*as_stem, math.log1p(every[suffix])]
        if kind == "bilingual":
            word = self._one_to_many("".join(morphs))
            return [word / (len(morphs) - 1), self._one_to_many(f"+{suffix}")]
        beside = [self.together[suffix, word] / (self.words[word] + 1) for word in others] or [0]
        return [fmean(beside), max(beside)]

    def rows(self, sentence: Divided) -> Iterator[list[float]]:
        words = ["".join(morphs) for morphs in sentence]
        for place, morphs in enumerate(sentence):
            others = words[:place] + words[place + 1 :]
            for suffix in morphs[1:]:
                yield [
                    f for kind in self.kinds for f in self._features(kind, morphs, suffix, others)
                ]


def fit(
    evidence: Evidence, sentences: Sequence[Divided], wanted: Sequence[Labels]
) -> Callable[[Divided], list[bool]]:
    """With no label to learn from, every suffix is kept."""
    known = [
        (row, label)
        for sentence, own in zip(sentences, wanted, strict=True)
        for row, label in zip(evidence.rows(sentence), own, strict=True)
        if label is not None
    ]
    if not known:
        return lambda sentence: [True for _ in evidence.rows(sentence)]
    table = np.array([row for row, _ in known])
    mean, scale = table.mean(0), table.std(0) + 1e-6
    examples = [(yes_or_no((row - mean) / scale), [label, not label]) for row, label in known]
    weights = fit_weights(examples, [0] * (table.shape[1] + 1), _L2)
    return lambda sentence: [
        bool(yes_or_no((row - mean) / scale)[0] @ weights > 0) for row in evidence.rows(sentence)
    ]
