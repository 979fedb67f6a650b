"""Parallel text as flat arrays, with a cell for each source and target token that meet."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numba import njit


class Side(NamedTuple):
    """The sentences of one language, end to end."""

    tokens: np.ndarray
    starts: np.ndarray
    """Where each sentence starts, and then where the last ends."""
    names: list[str]
    """The token that each number stands for."""

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def sentence_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.starts) - 1), self.lengths)


class Grid(NamedTuple):
    cells: np.ndarray
    """The number of each cell's pair of tokens. A sentence has a row for each source token."""
    starts: np.ndarray
    source_of: np.ndarray
    """Each pair's source token."""
    target_of: np.ndarray


def offsets(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)


def spread(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The indices in each of some ranges, end to end."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


def numbered(sentences: Sequence[Sequence[str]], known: Iterable[str] = ()) -> Side:
    """Tokens are numbered as they come, after the `known` ones."""
    flat = list(chain.from_iterable(sentences))
    numbers = {name: number for number, name in enumerate(dict.fromkeys(chain(known, flat)))}
    tokens = np.fromiter(map(numbers.__getitem__, flat), np.int32, len(flat))
    return Side(tokens, offsets([len(sentence) for sentence in sentences]), list(numbers))


@njit(cache=True)
def _number_pairs(
    rows: np.ndarray, target: np.ndarray, cells: np.ndarray, pairs: np.ndarray, latest: np.ndarray
) -> int:
    """Rows come grouped by source token, so only a target token's latest pair can recur."""
    count = 0
    for row in range(len(rows)):
        token, cell, first, width = rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3]
        for column in range(width):
            other = target[first + column]
            if latest[other, 0] != token:
                latest[other, 0], latest[other, 1] = token, count
                pairs[count, 0], pairs[count, 1] = token, other
                count += 1
            cells[cell + column] = latest[other, 1]
    return count


def grid(source: Side, target: Side) -> Grid:
    starts, sentence = offsets(source.lengths * target.lengths), source.sentence_of
    widths = target.lengths[sentence]
    rows = np.column_stack([source.tokens, offsets(widths)[:-1], target.starts[sentence], widths])
    cells, pairs = np.empty(starts[-1], np.int32), np.empty((starts[-1], 2), np.int32)
    latest = np.full((len(target.names), 2), -1, np.int32)
    rows = rows[np.argsort(source.tokens, kind="stable")]
    count = _number_pairs(rows, target.tokens, cells, pairs, latest)
    return Grid(cells, starts, pairs[:count, 0].copy(), pairs[:count, 1].copy())
