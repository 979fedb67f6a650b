"""What a task's proposer offers to the ranking that all tasks share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from corpus.model import Sentence, Word
from models.best.ranker import Array

MAX_LETTERS = 100
"""A longer token is no word of any language. It is not learned from, and is left unanalysed."""


class Choices(NamedTuple):
    analyses: Sequence[Any]
    rows: Array
    """The features of each. The first is the proposer's own score."""
    kept: int = 0
    """How many of the first come from networks, and so stay whatever the cheap models think."""


class Shortlist(NamedTuple):
    """A word's likeliest analyses by the cheap models, the best first."""

    word: Word
    analyses: Sequence[Any]
    scores: Array
    features: Array
    """Of the best."""


Shortlisted = tuple[Sentence, list[Shortlist]]


@dataclass(frozen=True)
class Material:
    """What a proposer learns from."""

    sentences: Sequence[Sentence]
    lexicon: Sequence[Word] = ()
    unlabelled: Sequence[str] = ()


class Proposer(Protocol):
    def propose(self, passage: Sequence[Sentence]) -> Iterator[list[Choices]]:
        """For each sentence, and each of its `open_words`, one analysis or more."""

    def is_right(self, gold: Word, analysis: Any) -> bool: ...

    def is_complete(self, analysis: Any) -> bool:
        """False for one that admits to not knowing a morph."""

    def is_fallback(self, gold: Word, analysis: Any) -> bool:
        """Whether it is right in all that it claims: the one to pick if none is wholly right."""

    def finish(self, word: Word, analysis: Any) -> Word:
        """`word` with every tier that the training data has."""


class Scorer(Protocol):
    """A model of the second stage."""

    def score(self, sentences: Sequence[Shortlisted]) -> Array:
        """A row for each analysis of each shortlist, with a column for each opinion."""


def flat(sentences: Iterable[Shortlisted]) -> list[Shortlist]:
    return [one for _, shortlists in sentences for one in shortlists]


def is_open(word: Word) -> bool:
    return not word.punctuation and 0 < len(word.form) <= MAX_LETTERS >= len(word.lemma)


def open_words(sentence: Sentence) -> Iterator[Word]:
    return filter(is_open, sentence.words)
