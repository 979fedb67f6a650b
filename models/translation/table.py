"""The phrase table: every pair of short phrases that agrees with the word alignment, scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from models.translation import varieties
from models.translation.grid import Side, offsets, spread

LONGEST_SOURCE = 4
_LONGEST_TARGET = 7
_MOST_TRANSLATIONS = 24
_MOST_ROWS = 400_000
_DISCOUNT = 0.7
_BASE = np.uint64(0x9E3779B97F4A7C15)

FEATURES = {
    "target given source": 0.6,
    "source given target": 0.4,
    "target words given source": 0.3,
    "source words given target": 0.3,
    "rarity": -0.5,
    "dropped": -1.0,
    "from extra pairs": -0.3,
    "from long sentences": 0.0,
    **{f"from variety {n + 1}": 0.0 for n in range(varieties.COUNT)},
}
"""With the weights that tuning starts from."""


class Table(NamedTuple):
    keys: np.ndarray
    """The hash of each row's source phrase, in order."""
    features: np.ndarray
    orderly: np.ndarray
    """How often the phrase follows the one before it in the source, and precedes the one after."""
    starts: np.ndarray
    tokens: np.ndarray
    """The target phrases, end to end."""


def hashes(tokens: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    found = np.zeros(len(starts), np.uint64)
    for place in range(sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > place)
        mixed = (found[longer] + (tokens[starts[longer] + place] + 2).astype(np.uint64)) * _BASE
        found[longer] = mixed ^ (mixed >> np.uint64(29))
    return found


def _reach(own: np.ndarray, other: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last place that each token is linked to."""
    first, last = np.full(size, 1 << 40), np.full(size, -1)
    np.minimum.at(first, own, other)
    np.maximum.at(last, own, other)
    return first, last


def _spans(source: Side, target: Side, links: np.ndarray) -> Iterator[np.ndarray]:
    """Columns of source start, source end, target start and target end."""
    degrees = np.bincount(links[:, 0], minlength=len(source.tokens))
    linked = np.bincount(links[:, 1], minlength=len(target.tokens))
    source_sums, target_sums = offsets(degrees), offsets(linked)
    first, last = _reach(links[:, 0], links[:, 1], len(source.tokens))
    sentence, places = source.sentence_of, np.arange(len(source.tokens))
    loose = places[degrees == 0]
    yield np.stack([loose, loose + 1, 0 * loose, 0 * loose])
    low, high = first, last
    for size in range(1, LONGEST_SOURCE + 1):
        low = np.minimum(low, np.roll(first, 1 - size))
        high = np.maximum(high, np.roll(last, 1 - size))
        start = places[(places + size <= source.starts[sentence + 1]) & (high >= 0)]
        inside = source_sums[start + size] - source_sums[start]
        floor, ceiling = target.starts[sentence[start]], target.starts[sentence[start] + 1]
        # A phrase may take in the unaligned target tokens beside it.
        for left, right in ((0, 0), (0, 1), (1, 0), (0, 2), (1, 1)):
            begin, end = low[start] - left, high[start] + 1 + right
            fits = (begin >= floor) & (end <= ceiling) & (end - begin <= _LONGEST_TARGET)
            fits &= target_sums[np.minimum(end, ceiling)] - target_sums[begin] == inside
            yield np.stack([start, start + size, begin, end])[:, fits]


def _lexical(given: np.ndarray, emitted: np.ndarray, links: np.ndarray) -> np.ndarray:
    """Running sums of each emitted token's log-probability, given the tokens that it links to."""
    degrees = np.bincount(links[:, 1], minlength=len(emitted))
    loose = np.flatnonzero(degrees == 0)
    places = np.concatenate([links[:, 1], loose])
    causes = np.concatenate([given[links[:, 0]] + 1, 0 * loose])
    _, pair, counts = np.unique(
        (causes << 32) + emitted[places], return_inverse=True, return_counts=True
    )
    chances = (counts[pair] - 0.5) / (np.bincount(causes)[causes] + 0.5)
    means = np.bincount(places, chances) / np.maximum(degrees, 1)
    return np.concatenate([[0], np.cumsum(np.log(means))])


def _orderly(source: Side, target: Side, links: np.ndarray, spans: np.ndarray) -> list[np.ndarray]:
    start, stop, begin, end = spans
    first, last = _reach(links[:, 1], links[:, 0], len(target.tokens) + 1)
    sentence = source.sentence_of[start]
    opens, closes = start == source.starts[sentence], stop == source.starts[sentence + 1]
    # One unaligned source token between two phrases leaves them in order.
    follows = np.isin(start - last[begin - 1], (1, 2))
    precedes = np.isin(first[end] - stop, (0, 1))
    return [
        np.where(begin == target.starts[sentence], opens, follows) | (begin == end),
        np.where(end == target.starts[sentence + 1], closes, precedes) | (begin == end),
    ]


def _scored(
    source: Side, target: Side, links: np.ndarray, spans: np.ndarray, origins: np.ndarray
) -> Sequence[np.ndarray]:
    start, stop, begin, end = spans
    keys = hashes(source.tokens, start, stop - start)
    targets = hashes(target.tokens, begin, end - begin)
    _, pair, counts = np.unique(keys * _BASE + targets, return_inverse=True, return_counts=True)
    example = np.zeros(len(counts), np.int64)
    example[pair] = np.arange(len(pair))

    def given(phrases: np.ndarray) -> np.ndarray:
        _, phrase = np.unique(phrases[example], return_inverse=True)
        return np.log((counts - _DISCOUNT) / np.bincount(phrase, counts)[phrase])

    sentence = source.sentence_of[start]
    forward = _lexical(source.tokens, target.tokens, links)
    backward = _lexical(target.tokens, source.tokens, links[:, ::-1])
    features = [
        given(keys),
        given(targets),
        np.bincount(pair, forward[end] - forward[begin]) / counts,
        np.bincount(pair, backward[stop] - backward[start]) / counts,
        1 / counts,
        (begin == end)[example],
        *(np.bincount(pair, origin[sentence]) / counts for origin in origins.T),
    ]
    orderly = [
        (np.bincount(pair, kept) + 2 * (kept.sum() + 1) / (len(kept) + 2)) / (counts + 2)
        for kept in _orderly(source, target, links, spans)
    ]
    columns = (np.column_stack(c).astype(np.float32) for c in (features, orderly))
    # About how often new text will want the row. A single token's rows are the last to go.
    usefulness = np.log(counts) - (stop - start)[example] + 0.1 * features[0]
    usefulness[(stop - start)[example] == 1] += 100
    return keys[example], *columns, begin[example], (end - begin)[example], usefulness


def extract(sources: Sequence[Side], target: Side, links: np.ndarray, origins: np.ndarray) -> Table:
    """`sources` are the same sentences in each of their factors, which share no token's number.

    `origins` has a row for each sentence, of the features that say what a phrase is "from".
    """
    spans = np.concatenate(list(_spans(sources[0], target, links)), axis=1)
    scored = (_scored(source, target, links, spans, origins) for source in sources)
    columns = map(np.concatenate, zip(*scored, strict=True))
    keys, features, orderly, begins, sizes, usefulness = columns
    promise = features[:, 0] + 0.2 * features[:, 1:4].sum(1)
    order = np.lexsort((-promise, keys))
    rank = np.arange(len(order)) - np.searchsorted(keys[order], keys[order])
    kept = order[rank < _MOST_TRANSLATIONS]
    kept = kept[np.sort(np.argsort(-usefulness[kept], kind="stable")[:_MOST_ROWS])]
    tokens = target.tokens[spread(begins[kept], sizes[kept])]
    starts = offsets(sizes[kept]).astype(np.int32)
    halves = (column[kept].astype(np.float16) for column in (features, orderly))
    return Table(keys[kept], next(halves), next(halves), starts, tokens)
