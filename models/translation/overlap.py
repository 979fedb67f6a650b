"""The n-grams that texts share, which is what chrF and BLEU count, fast enough for tuning.

A text here has a space before each token. N-grams are hashed into slots, so counts are all but
exact; the scores that users see come from sacrebleu.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit

from models.translation.grid import offsets

LETTERS, WORDS = 6, 4
KINDS = LETTERS + WORDS
"""The orders of character n-grams, then those of word n-grams."""
_BITS = 20
SLOTS = 1 << _BITS
SPACE = ord(" ")
_MIXER = 0x2545F4914F6CDD1D
_COUNTS = np.zeros(SLOTS, np.int16)


def coded(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The characters of all the texts, and where each starts."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.int32).copy()
    return codes, offsets([len(text) for text in texts])


@njit(cache=True)
def grams(codes: np.ndarray, start: int, found: np.ndarray) -> int:
    """Writes the slot and kind of each n-gram that ends at `start` or later, and counts them."""
    count = 0
    for end in range(start, len(codes)):
        if codes[end] == SPACE:
            continue
        key, kind, place = 0, 0, end
        while place >= 0 and kind < LETTERS:
            if codes[place] != SPACE:
                key = (key + codes[place]) * _MIXER
                found[count, 0], found[count, 1] = (key >> (64 - _BITS)) & (SLOTS - 1), kind
                count, kind = count + 1, kind + 1
            place -= 1
        if end + 1 == len(codes) or codes[end + 1] == SPACE:
            key, kind, place = 1, LETTERS, end
            while place >= 0 and kind < KINDS:
                key = (key + codes[place]) * _MIXER
                if codes[place] == SPACE:
                    found[count, 0], found[count, 1] = (key >> (64 - _BITS)) & (SLOTS - 1), kind
                    count, kind = count + 1, kind + 1
                place -= 1
    return count


@njit(cache=True)
def _statistics(codes: np.ndarray, starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    table = np.zeros((len(starts) - 2, 3, KINDS), np.float32)
    wanted = np.empty((KINDS * starts[1], 2), np.int32)
    found = np.empty((KINDS * len(codes), 2), np.int32)
    size, sizes = grams(codes[: starts[1]], 0, wanted), np.zeros(KINDS)
    for gram in range(size):
        counts[wanted[gram, 0]] += 1
        sizes[wanted[gram, 1]] += 1
    for text in range(len(table)):
        count = grams(codes[starts[text + 1] : starts[text + 2]], 0, found)
        for gram in range(count):
            table[text, 0, found[gram, 1]] += counts[found[gram, 0]] > 0
            table[text, 1, found[gram, 1]] += 1
            counts[found[gram, 0]] -= 1
        for gram in range(count):
            counts[found[gram, 0]] += 1
        for kind in range(KINDS):
            table[text, 2, kind] = sizes[kind]
    for gram in range(size):
        counts[wanted[gram, 0]] = 0
    return table


def statistics(reference: str, texts: Sequence[str]) -> np.ndarray:
    """For each text and kind of n-gram: how many match, how many it has, and the reference has."""
    return _statistics(*coded([reference, *texts]), _COUNTS)


def summed(references: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    rows = (statistics(r, [text])[0] for r, text in zip(references, texts, strict=True))
    return sum(rows, np.zeros((3, KINDS)))


def chrf(totals: np.ndarray) -> np.ndarray:
    matched, own, wanted = (totals[..., row, :LETTERS] for row in range(3))
    precision, recall = ((matched / (side + 1e-9)).mean(-1) for side in (own, wanted))
    return 500 * precision * recall / (4 * precision + recall + 1e-9)


def bleu(totals: np.ndarray) -> np.ndarray:
    """Smoothed, since a small dev set may have no match of four words."""
    matched, own, wanted = (totals[..., row, LETTERS:] + 1 for row in range(3))
    brevity = np.minimum(1 - wanted[..., 0] / own[..., 0], 0)
    return 100 * np.exp(np.log(matched / own).mean(-1) + brevity)


def word_f(totals: np.ndarray) -> np.ndarray:
    """The F-score of words and pairs of words, which is steadier than BLEU when both are low."""
    matched, own, wanted = (totals[..., row, LETTERS : LETTERS + 2] + 0.1 for row in range(3))
    return 100 * np.sqrt((2 * matched / (own + wanted)).prod(-1))


def ratios(totals: np.ndarray) -> np.ndarray:
    """Of the texts' length to the references', in characters and in tokens."""
    return totals[..., 1, [0, LETTERS]] / (totals[..., 2, [0, LETTERS]] + 1e-9)
