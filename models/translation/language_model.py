"""A modified Kneser-Ney n-gram model, as an automaton in flat arrays that compiled code can walk.

Node 0 is the empty context, and node `1 + token` that token alone. Longer n-grams are nodes too.
"""

from typing import NamedTuple

import numpy as np

from models.translation.grid import Side

EDGE = 0
"""The token before and after each sentence, which no sentence may hold."""


class LanguageModel(NamedTuple):
    token: np.ndarray
    """Each node's last token."""
    children: np.ndarray
    """Where its continuations start. They are in order of their tokens."""
    shorter: np.ndarray
    """The node without its first token."""
    log_probability: np.ndarray
    log_backoff: np.ndarray


def _discounts(counts: np.ndarray) -> np.ndarray:
    """Chen and Goodman's estimates, kept in bounds for a corpus too small to give them."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    k = np.arange(1, 4)
    estimates = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.concatenate([[0], np.clip(estimates, 0.2 * k, 0.95 * k)])[np.minimum(counts, 3)]


def estimate(text: Side, order: int) -> LanguageModel:
    size, edges = len(text.names), np.repeat(text.starts, 2)[1:-1]
    tokens = np.insert(text.tokens, edges, EDGE).astype(np.int64)
    starts = text.starts[:-1] + 2 * np.arange(len(text.lengths))
    place = np.arange(len(tokens)) - np.repeat(starts, text.lengths + 2)

    # For each order: its n-grams' contexts, last tokens, shorter nodes, and the counts that stand.
    root = np.zeros(size, np.int64)
    plain = np.bincount(tokens[place > 0], minlength=size) * (order == 1)
    levels, bounds, node = [(root, np.arange(size), root, plain)], [1, 1 + size], tokens + 1
    for n in range(2, order + 1):
        ends = np.flatnonzero(place >= n - 1)
        keys, gram, counts = np.unique(
            node[ends - 1] * size + tokens[ends], return_inverse=True, return_counts=True
        )
        example = np.zeros(len(keys), np.int64)
        example[gram] = ends
        # Below the highest order, a count is of the different tokens that came before.
        counts *= (n == order) | (place[example] == n - 1)
        levels.append((keys // size, keys % size, node[example], counts))
        node[ends] = bounds[-1] + gram
        bounds.append(bounds[-1] + len(keys))
    context, token, shorter, count = (np.concatenate([[0], *c]) for c in zip(*levels, strict=True))
    count += np.bincount(shorter[1 + size :], minlength=len(count))

    probability, backoff = np.full(len(count), 1 / size), np.ones(len(count))
    for level in map(slice, bounds, bounds[1:]):
        discounts, own = _discounts(count[level]), context[level]
        totals = np.maximum(np.bincount(own, count[level])[own], 1)
        backoff[own] = np.bincount(own, discounts)[own] / totals
        lower = backoff[own] * probability[shorter[level]]
        probability[level] = (count[level] - discounts) / totals + lower
    children = 1 + np.searchsorted(context[1:], np.arange(len(count) + 1))
    return LanguageModel(
        token.astype(np.int32),
        children.astype(np.int32),
        shorter.astype(np.int32),
        np.log(probability).astype(np.float32),
        np.log(backoff).astype(np.float32),
    )
