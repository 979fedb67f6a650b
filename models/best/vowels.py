"""Tells vowels from consonants in any script."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise


def find(words: Iterable[str]) -> str:
    """By Sukhotin's method: vowels stand beside consonants more than beside each other."""
    beside = Counter(
        pair
        for word in words
        for a, b in pairwise(word)
        if a != b and " " not in (a, b)
        for pair in ((a, b), (b, a))
    )
    sums: Counter[str] = Counter()
    for (letter, _), count in sorted(beside.items()):
        sums[letter] += count
    found = ""
    while sums and (top := sums.most_common(1)[0])[1] > 0:
        found += top[0]
        del sums[top[0]]
        for letter in sums:
            sums[letter] -= 2 * beside[letter, top[0]]
    return found
