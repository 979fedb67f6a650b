"""What several systems propose for one sentence, cut into pieces that can be exchanged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.translation import overlap
from models.translation.system import Menu, System
from models.translation.text import Words

Chunk = tuple[int, int, str]
"""The first source word, the one after the last, and whole words that translate them."""

Proposals = Counter[tuple[Chunk, ...]]
"""A system's translations, with the weight that it gives each."""

_TEMPERATURE = 1.5


class Pool(NamedTuple):
    codes: np.ndarray
    """Every translation, as in `overlap.coded`."""
    starts: np.ndarray
    members: np.ndarray
    shares: np.ndarray
    """Of its member's weight."""
    chunks: list[Chunk]
    """In order."""
    support: np.ndarray
    """The share of all translations that have each chunk."""
    sizes: np.ndarray
    """The characters before each source word, and in all."""


def _chunks(menu: Menu, paths: Sequence[Sequence[int]]) -> Iterator[tuple[Chunk, ...]]:
    """A path is cut wherever it has translated the first so many words, and is between words."""
    word_at = {unit: word for word, unit in enumerate(menu.word_starts.tolist())}
    starts, stops = menu.phrases.start.tolist(), menu.phrases.stop.tolist()
    for path in paths:
        cuts, text, covered, reached = [(0, 0)], "", 0, 0
        for phrase in path:
            own = menu.texts[phrase]
            if own and own[0] != " ":
                while len(cuts) > 1 and cuts[-1][1] == len(text):
                    cuts.pop()
                own = own if text else f" {own}"
            text += own
            covered, reached = covered + stops[phrase] - starts[phrase], max(reached, stops[phrase])
            if covered == reached and covered in word_at:
                cuts.append((word_at[covered], len(text)))
        yield tuple((first, last, text[a:b]) for (first, a), (last, b) in pairwise(cuts))


def proposals(system: System, words: Words, count: int) -> Proposals:
    menu = system.menu(words)
    return Counter(_chunks(menu, system.samples(menu, count, _TEMPERATURE).paths))


def pooled(words: Words, proposed: Sequence[Proposals]) -> Pool:
    texts, members, shares, support = [], [], [], dict[Chunk, float]()
    for member, own in enumerate(proposed):
        total = own.total()
        for chunks, weight in own.items():
            texts.append("".join([text for _, _, text in chunks]))
            members.append(member)
            shares.append(weight / total)
            for chunk in chunks:
                support[chunk] = support.get(chunk, 0) + weight / total
    listed = sorted(support)
    return Pool(
        *overlap.coded(texts),
        np.array(members),
        np.array(shares),
        listed,
        np.array([support[chunk] for chunk in listed]) / len(proposed),
        np.cumsum([0, *map(len, words)]),
    )
