"""Word alignment: a Bayesian HMM with fertility, sampled in each direction, then symmetrised.

The model is that of Östling and Tiedemann (2016). Its sparse prior keeps a rare word from claiming
every token that it meets, which is what spoils EM on a small corpus.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from models.translation.grid import Grid, Side, grid, numbered

_PRIOR = 0.001
_SAME_SPELLING = 0.5
_UNALIGNED = 0.2
_FARTHEST = 24
_FERTILITIES = 8
# The sweeps over a corpus visit about this many cells, within these bounds.
_VISITS, _FEWEST_SWEEPS, _MOST_SWEEPS = 2e8, 12, 60


class _Chain(NamedTuple):
    """A sampler's state, in which each emitted token has chosen a given token, or -1 for none."""

    given: np.ndarray
    given_starts: np.ndarray
    emitted: np.ndarray
    emitted_starts: np.ndarray
    chosen: np.ndarray
    fertility: np.ndarray
    pair_counts: np.ndarray
    given_counts: np.ndarray
    """The last is that of no token."""
    unaligned_counts: np.ndarray


@njit(cache=True, error_model="numpy")
def _sweep(
    chain: _Chain,
    cells: np.ndarray,
    starts: np.ndarray,
    forward: bool,
    jumps: np.ndarray,
    growth: np.ndarray,
    draws: np.ndarray,
    beliefs: np.ndarray,
) -> np.ndarray:
    """Draws every link again, and counts the jumps. Without `jumps`, it favours the diagonal."""
    given, given_starts, emitted, emitted_starts, chosen, fertility, pairs, totals, loose = chain
    seen, weights = np.zeros(2 * _FARTHEST + 1), np.empty(len(given))
    for sentence in range(len(starts) - 1):
        first, origin = given_starts[sentence], emitted_starts[sentence]
        size, length = given_starts[sentence + 1] - first, emitted_starts[sentence + 1] - origin
        step, before = length if forward else 1, -1
        for j in range(length):
            place, cell = origin + j, starts[sentence] + (j if forward else j * size)
            old, after = chosen[place], size
            if old >= 0:
                pairs[cells[cell + old * step]] -= 1
                totals[given[first + old]] -= 1
                fertility[first + old] -= 1
            else:
                loose[emitted[place]] -= 1
                totals[-1] -= 1
            for later in range(place + 1, origin + length):
                if chosen[later] >= 0:
                    after = chosen[later]
                    break
            total = 0.0
            for i in range(size):
                token = given[first + i]
                weight = (pairs[cells[cell + i * step]] + _PRIOR) / totals[token]
                if len(jumps):
                    weight *= jumps[_jump(i - before)] * jumps[_jump(after - i)]
                    weight *= growth[token, min(fertility[first + i], _FERTILITIES - 1)]
                else:
                    weight *= (1.2 - abs((i + 0.5) / size - (j + 0.5) / length)) ** 3 / size
                weights[i] = weight
                total += weight
            none = _UNALIGNED * (loose[emitted[place]] + _PRIOR) / totals[-1]
            total += none * jumps[_jump(after - before)] if len(jumps) else none
            if len(beliefs):
                for i in range(size):
                    beliefs[cell + i * step] += weights[i] / total
            new, left = 0, draws[place] * total
            while new < size and left >= weights[new]:
                left -= weights[new]
                new += 1
            if new < size:
                pairs[cells[cell + new * step]] += 1
                totals[given[first + new]] += 1
                fertility[first + new] += 1
                seen[_jump(new - before)] += 1
                chosen[place] = before = new
            else:
                loose[emitted[place]] += 1
                totals[-1] += 1
                chosen[place] = -1
    return seen


@njit(cache=True, inline="always")
def _jump(distance: int) -> int:
    return min(max(distance, -_FARTHEST), _FARTHEST) + _FARTHEST


def _growth(chain: _Chain) -> np.ndarray:
    """For each token and number of links, how much likelier it is to have one more."""
    kinds = _FERTILITIES + 1
    keys = chain.given * kinds + np.minimum(chain.fertility, _FERTILITIES)
    counts = np.bincount(keys, minlength=len(chain.given_counts) * kinds).reshape(-1, kinds)
    usual = counts.sum(0) + 0.5 ** np.arange(kinds)
    smoothed = counts + 10 * usual / usual.sum()
    return np.minimum(smoothed[:, 1:] / smoothed[:, :-1], 4)


def _beliefs(
    given: Side, emitted: Side, meetings: Grid, forward: bool, alike: np.ndarray, seed: int
) -> np.ndarray:
    """For each cell, the chance that its emitted token comes from its given one."""
    totals = np.full(len(given.names) + 1, _PRIOR * len(emitted.names))
    totals[-1] += len(emitted.tokens)
    chain = _Chain(
        given.tokens,
        given.starts,
        emitted.tokens,
        emitted.starts,
        np.full(len(emitted.tokens), -1),
        np.zeros(len(given.tokens), np.int64),
        (alike * _SAME_SPELLING).astype(np.float32),
        totals,
        np.bincount(emitted.tokens).astype(float),
    )
    sweeps = int(np.clip(_VISITS / len(meetings.cells), _FEWEST_SWEEPS, _MOST_SWEEPS))
    third, random = sweeps // 3, np.random.default_rng(seed)
    beliefs, jumps = np.zeros(len(meetings.cells), np.float32), np.zeros(0)
    for sweep in range(sweeps):
        kept = beliefs if sweep >= sweeps - third else beliefs[:0]
        draws = random.random(len(emitted.tokens))
        seen = _sweep(chain, *meetings[:2], forward, jumps, _growth(chain), draws, kept) + 0.5
        if sweep + 1 >= third:
            # The outermost counts are of all longer jumps together.
            seen[0], seen[-1] = seen[1], seen[-2]
            jumps = seen / seen.sum()
    beliefs /= third
    return beliefs


@njit(cache=True)
def _symmetrised(
    forward: np.ndarray, backward: np.ndarray, sources: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """Grow-diag-final-and: the links of both directions, then those of one that adjoin them."""
    links = np.empty((3 * (sources[-1] + targets[-1]), 2), np.int64)
    source_used, target_used = np.zeros(sources[-1], np.bool_), np.zeros(targets[-1], np.bool_)
    offered, cell, count = np.empty_like(links), 0, 0
    for sentence in range(len(sources) - 1):
        first, offers = count, 0
        for i in range(sources[sentence], sources[sentence + 1]):
            for j in range(targets[sentence], targets[sentence + 1]):
                if min(forward[cell], backward[cell]) > 0.35:
                    links[count, 0], links[count, 1] = i, j
                    source_used[i] = target_used[j] = True
                    count += 1
                elif max(forward[cell], backward[cell]) > 0.4:
                    offered[offers, 0], offered[offers, 1] = i, j
                    offers += 1
                cell += 1
        for turn in range(4):
            for offer in range(offers):
                i, j = offered[offer, 0], offered[offer, 1]
                wanted = turn == 3 and not (source_used[i] or target_used[j])
                if not (source_used[i] and target_used[j]):
                    for link in range(first, count):
                        wanted |= abs(links[link, 0] - i) <= 1 and abs(links[link, 1] - j) <= 1
                if wanted:
                    links[count, 0], links[count, 1] = i, j
                    source_used[i] = target_used[j] = True
                    count += 1
    return links[:count]


def links(source: Side, target: Side, seed: int) -> np.ndarray:
    """A row for each link, with its places in `source.tokens` and `target.tokens`."""
    meetings = grid(source, target)
    if not len(meetings.cells):
        return np.zeros((0, 2), np.int64)
    numbers = {name: number for number, name in enumerate(target.names)}
    twins = np.array([numbers.get(name, -1) for name in source.names], np.int32)
    alike = twins[meetings.source_of] == meetings.target_of
    forward = _beliefs(source, target, meetings, True, alike, seed)
    backward = _beliefs(target, source, meetings, False, alike, seed)
    return _symmetrised(forward, backward, source.starts, target.starts)


def align(
    pairs: Sequence[tuple[Sequence[str], Sequence[str]]], seed: int = 1
) -> list[list[tuple[int, int]]]:
    """For each pair of token lists, its links as (source index, target index), in order."""
    source, target = (numbered([pair[side] for pair in pairs]) for side in (0, 1))
    found = links(source, target, seed)
    sentences = source.sentence_of[found[:, 0]]
    found -= np.column_stack([source.starts[sentences], target.starts[sentences]])
    aligned: list[list[tuple[int, int]]] = [[] for _ in pairs]
    for sentence, (i, j) in zip(sentences.tolist(), found.tolist(), strict=True):
        aligned[sentence].append((i, j))
    return [sorted(own) for own in aligned]
