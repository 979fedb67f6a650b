"""Sets aside the pairs of sentences that would teach a translator the wrong thing."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import median

from models.translation.text import is_word, words

Pair = tuple[str, str]

_MOST_WORDS = 150
_MOST_SKEW = 3
# Added to both lengths, since the lengths of short lines say little.
_SLACK = 12


def _spelt(line: str) -> list[str]:
    return [word for word in words(line.lower()) if is_word(word)]


def _untranslated(source: list[str], target: list[str]) -> bool:
    """A name or a loan of a word or two may well be its own translation."""
    given = set(source)
    return len(target) > 2 and sum(word in given for word in target) > 0.8 * len(target)


def _fault(pair: Pair) -> str | None:
    if not all(side.strip() for side in pair):
        return "one side is blank"
    source, target = map(_spelt, pair)
    if not (source and target):
        return "one side has no letters or digits"
    if max(len(source), len(target)) > _MOST_WORDS:
        return f"one side has over {_MOST_WORDS} words"
    if _untranslated(source, target):
        return "the translation is mostly a copy of the source"
    return None


def clean(pairs: Iterable[Pair]) -> tuple[list[Pair], dict[str, int]]:
    """The pairs to keep, in order, and how many were set aside for each reason."""
    counts: Counter[str] = Counter()
    sound: dict[Pair, None] = {}
    for pair in pairs:
        if fault := "the same pair came earlier" if pair in sound else _fault(pair):
            counts[fault] += 1
        else:
            sound[pair] = None
    # Lengths are compared at the corpus's own rate: a Chinese character is worth several letters.
    usual = median(len(target) / len(source) for source, target in sound) if sound else 1
    scale, kept = math.sqrt(usual), []
    for source, target in sound:
        skew = (len(target) / scale + _SLACK) / (len(source) * scale + _SLACK)
        if 1 / _MOST_SKEW <= skew <= _MOST_SKEW:
            kept.append((source, target))
        else:
            counts["one side is far too long for the other"] += 1
    return kept, dict(counts)
