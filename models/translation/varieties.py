"""Sorts sentences into varieties by their spelling: dialects, orthographies or subjects.

Training text is often a mixture, and a weight for each variety lets dev say which to follow.
"""

from collections.abc import Sequence

import numpy as np

from models.translation.grid import numbered

COUNT = 6
_ROUNDS = 12
_MOST_WORDS = 20


def memberships(sentences: Sequence[Sequence[str]], seed: int) -> np.ndarray:
    """A row of chances for each sentence, from a mixture of models of three letters in a row."""
    text = numbered([[word.lower() for word in words[:_MOST_WORDS]] for words in sentences])
    runs = numbered([[f" {w} "[n : n + 3] for n in range(len(w))] for w in text.names])
    sentence_of, word_of = text.sentence_of, runs.sentence_of
    usual = np.bincount(runs.tokens, np.bincount(text.tokens)[word_of])
    chances = np.random.default_rng(seed).dirichlet(np.ones(COUNT), len(sentences)).T
    for _ in range(_ROUNDS):
        scores = np.zeros_like(chances)
        for variety, own in enumerate(chances):
            words = np.bincount(text.tokens, own[sentence_of])
            counts = np.bincount(runs.tokens, words[word_of]) + 0.02 * usual + 0.1
            spelt = np.bincount(word_of, np.log(counts / counts.sum())[runs.tokens])
            scores[variety] = np.bincount(sentence_of, spelt[text.tokens])
        chances = np.exp(scores - np.logaddexp.reduce(scores))
    return chances.T
