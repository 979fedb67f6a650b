"""A trained `best`: the one function that both evaluation and `apply` call."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpus.model import Sentence, Word
from models.best.candidates import (
    Choices,
    Proposer,
    Scorer,
    Shortlist,
    Shortlisted,
    flat,
    open_words,
)
from models.best.ranker import Array, Lists, Ranker, yes_or_no

ALTERNATIVES = 5

_SHORTLIST, _FAR_BEHIND = 10, 9
# An analysis that admits to an unknown morph must be this much likelier than a guess, in nats.
_FOR_A_GUESS = 3
_NO_ALTERNATIVE = math.log(0.001)
_PASSAGE_WORDS = 2000


def passages(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """A text in stretches that are analysed together, so that memory does not grow with it."""
    passage: list[Sentence] = []
    words = 0
    for sentence in sentences:
        passage.append(sentence)
        if (words := words + len(sentence.words) + 1) >= _PASSAGE_WORDS:
            yield passage
            passage, words = [], 0
    if passage:
        yield passage


def shortlist(
    ranker: Ranker, passage: Sequence[Sentence], proposed: Sequence[Sequence[Choices]]
) -> list[Shortlisted]:
    ranked = iter(ranker.log_probabilities([c.rows for choices in proposed for c in choices]))

    def cut(word: Word, choices: Choices, scores: Array) -> Shortlist:
        order = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        order = order[scores[order] >= scores[order[0]] - _FAR_BEHIND]
        if choices.kept:
            order = np.append(order, np.setdiff1d(np.arange(choices.kept), order))
            scores = np.maximum(scores, -_FAR_BEHIND)
        analyses = [choices.analyses[n] for n in order.tolist()]
        return Shortlist(word, analyses, scores[order], choices.rows[order[0]].copy())

    return [
        (sentence, list(map(cut, open_words(sentence), choices, ranked)))
        for sentence, choices in zip(passage, proposed, strict=True)
    ]


def question(one: Shortlist) -> Array:
    """Is the right analysis on this shortlist at all?"""
    return yes_or_no([one.scores[0], len(one.scores), *one.features])


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


@dataclass(frozen=True)
class Model:
    task: str
    proposer: Proposer
    ranker: Ranker
    coverage: Ranker
    scorers: Mapping[str, Scorer]
    blend: Array
    """The weights of the ranker's score, and of the scorers' columns."""
    calibration: Array

    def shortlisted(self, passage: Sequence[Sentence]) -> list[Shortlisted]:
        return shortlist(self.ranker, passage, list(self.proposer.propose(passage)))

    def opinions(self, sentences: Sequence[Shortlisted]) -> list[Array]:
        """For each word, a row for each analysis and a column for each model."""
        if not (words := flat(sentences)):
            return []
        first = np.concatenate([one.scores for one in words])[:, None]
        columns = np.hstack([first, *(s.score(sentences) for s in self.scorers.values())])
        return Lists([len(one.scores) for one in words]).split(columns)

    def chances(
        self, words: Sequence[Shortlist], opinions: Sequence[Array]
    ) -> Iterator[list[tuple[int, float]]]:
        """For each word, its analyses' places on the shortlist, best first, with their chances."""
        lists = Lists(list(map(len, opinions)))
        blended = lists.split(lists.log_softmax(np.concatenate(opinions) @ self.blend))
        covered = self.coverage.log_probabilities(list(map(question, words)))
        for one, scores, (listed, _) in zip(words, blended, covered, strict=True):
            complete = list(map(self.proposer.is_complete, one.analyses))
            own = (scores + listed).tolist()
            order = sorted(range(len(own)), key=lambda n: -own[n] - _FOR_A_GUESS * complete[n])
            order[1:] = (n for n in order[1 : ALTERNATIVES + 1] if own[n] > _NO_ALTERNATIVE)
            yield [(n, math.exp(own[n]) * complete[n]) for n in order]

    def analyse(self, passage: Sequence[Sentence], most: int = 1) -> list[list[Word]]:
        """For each open word of the passage, in order, up to `most` analyses, the best first."""
        sentences = self.shortlisted(passage)
        if not (words := flat(sentences)):
            return []
        return [
            [self._finished(one, place, chance) for place, chance in ranked[:most]]
            for one, ranked in zip(
                words, self.chances(words, self.opinions(sentences)), strict=True
            )
        ]

    def _finished(self, one: Shortlist, place: int, chance: float) -> Word:
        slope, shift = self.calibration.tolist()
        confidence = 1 / (1 + math.exp(-slope * log_odds(chance) - shift)) if chance else 0.0
        word = self.proposer.finish(one.word, one.analyses[place])
        return replace(word, status="predicted", confidence=round(confidence, 4))
