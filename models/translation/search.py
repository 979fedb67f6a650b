"""Beam search over the ways to cover a sentence with phrases, and samples of what it found."""

from typing import NamedTuple

import numpy as np
from numba import njit

from models.translation.language_model import EDGE, LanguageModel

FEATURES = {"language model": 0.6, "distance": -0.4, "order before": 0.4, "order after": 0.4}
"""Those that depend on a phrase's neighbours, with the weights that tuning starts from."""

FOREIGN = -1
"""A copied word, which the language model neither scores nor remembers."""

WIDEST = 30
"""The widest window whose coverage fits the bits of one number."""

_ARCS = 12
# Of a phrase's score in context, how much may come as a surprise.
_HOPE = 1.0
_GAP, _MASK, _END, _LAST, _STATE, _PHRASE = range(6)


class Phrases(NamedTuple):
    """The ways to translate the parts of one sentence."""

    start: np.ndarray
    stop: np.ndarray
    token_starts: np.ndarray
    tokens: np.ndarray
    order: np.ndarray
    """Log-probabilities: of a jump to the phrase and of none, then of one from it and of none."""


@njit(cache=True)
def advance(model: LanguageModel, state: int, tokens: np.ndarray) -> tuple[float, int]:
    """The log-probability of `tokens`, and the state after them."""
    total = 0.0
    for token in tokens:
        if token == FOREIGN:
            state = 0
            continue
        while state:
            low, high = model.children[state], model.children[state + 1]
            end = high
            while low < high:
                middle = (low + high) >> 1
                if model.token[middle] < token:
                    low = middle + 1
                else:
                    high = middle
            if low < end and model.token[low] == token:
                state = low
                break
            total += model.log_backoff[state]
            state = model.shorter[state]
        else:
            state = 1 + token
        total += model.log_probability[state]
    return total, state


@njit(cache=True)
def fluencies(model: LanguageModel, starts: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """The log-probability of each phrase by itself."""
    found = np.zeros(len(starts) - 1)
    for phrase in range(len(found)):
        found[phrase] = advance(model, 0, tokens[starts[phrase] : starts[phrase + 1]])[0]
    return found


@njit(cache=True, inline="always")
def _order(order: np.ndarray, previous: int, phrase: int, jump: int) -> tuple[float, float]:
    straight = 1 if jump == 0 else 0
    return order[phrase, straight], order[previous, 2 + straight] if previous >= 0 else 0.0


@njit(cache=True, inline="always")
def _lowest(values: np.ndarray) -> int:
    lowest = 0
    for place in range(len(values)):
        if values[place] < values[lowest]:
            lowest = place
    return lowest


@njit(cache=True)
def explore(
    model: LanguageModel,
    phrases: Phrases,
    ranked: np.ndarray,
    spans: np.ndarray,
    scores: np.ndarray,
    estimates: np.ndarray,
    worth: np.ndarray,
    weights: np.ndarray,
    beam: int,
    window: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The search graph: for each node, some (previous node, phrase) and their scores.

    `ranked` lists phrases by span, best `estimates` first. A row of `spans` is a range of it.
    `worth` has running sums of what each source token is likely to score. There are `beam` nodes
    for each number of tokens covered. A phrase out of order ends within `window` of the first gap.
    """
    length = len(worth) - 1
    size = (length + 1) * beam
    nodes, best = np.zeros((size, 6), np.int64), np.full(size, -np.inf)
    # Nodes compete on their score less the worth of what they cover.
    merit, spent = np.full(size, -np.inf), np.zeros(size)
    arcs, arc_scores = np.zeros((size, _ARCS, 2), np.int32), np.full((size, _ARCS), -np.inf)
    weakest, edge = np.arange(length + 1) * beam, np.full(1, EDGE, np.int32)
    nodes[0, _STATE], nodes[0, _PHRASE], best[0] = 1 + EDGE, -1, 0.0
    first_span = np.zeros(length + 1, np.int64)
    for span in range(len(spans)):
        first_span[phrases.start[ranked[spans[span, 0]]] + 1 :] = span + 1
    waiting = -best
    for turn in range(length * beam):
        covered = turn // beam
        if turn % beam == 0:
            for node in range(turn, turn + beam):
                waiting[node] = -merit[node] if node else 0.0
        node = covered * beam + _lowest(waiting[covered * beam : (covered + 1) * beam])
        if waiting[node] == np.inf:
            continue
        waiting[node] = np.inf
        gap, mask = nodes[node, _GAP], nodes[node, _MASK]
        for span in range(first_span[gap], first_span[min(gap + max(window, 1), length)]):
            start, stop = (
                phrases.start[ranked[spans[span, 0]]],
                phrases.stop[ranked[spans[span, 0]]],
            )
            bits = ((1 << min(stop - start, 32)) - 1) << (start - gap)
            if mask & bits or (start > gap and stop - gap > window):
                continue
            new_gap, new_mask = (gap, mask | bits) if start > gap else (stop, 0)
            if start == gap and mask:
                new_mask = mask >> (stop - gap)
                while new_mask & 1:
                    new_gap, new_mask = new_gap + 1, new_mask >> 1
            stack, jump = covered + stop - start, abs(start - nodes[node, _END])
            base = best[node] + weights[1] * jump
            used = spent[node] + worth[stop] - worth[start]
            handicap = used - weights[1] * abs(stop - new_gap)
            for rank in range(spans[span, 0], spans[span, 1]):
                phrase, floor = ranked[rank], merit[weakest[stack]]
                if base + estimates[phrase] + _HOPE - handicap < floor:
                    break
                before, after = _order(phrases.order, nodes[node, _PHRASE], phrase, jump)
                score = base + scores[phrase] + weights[2] * before + weights[3] * after
                own = phrases.tokens[
                    phrases.token_starts[phrase] : phrases.token_starts[phrase + 1]
                ]
                fluency, state = advance(model, nodes[node, _STATE], own)
                if stack == length:
                    fluency += advance(model, state, edge)[0]
                score += weights[0] * fluency
                # Paths merge on their last token alone, which leaves far more of them to sample.
                last, into = own[-1] if len(own) else nodes[node, _LAST], -1
                for other in range(stack * beam, (stack + 1) * beam):
                    same = nodes[other, _LAST] == last and nodes[other, _END] == stop
                    if same and nodes[other, _GAP] == new_gap and nodes[other, _MASK] == new_mask:
                        into = other
                        break
                if into < 0:
                    if score - handicap <= floor:
                        continue
                    into = weakest[stack]
                    best[into], spent[into], arc_scores[into] = -np.inf, used, -np.inf
                    nodes[into, _GAP], nodes[into, _MASK] = new_gap, new_mask
                    nodes[into, _END], nodes[into, _LAST] = stop, last
                arc = _lowest(arc_scores[into])
                if score > arc_scores[into, arc]:
                    arcs[into, arc, 0], arcs[into, arc, 1] = node, phrase
                    arc_scores[into, arc] = score
                if score > best[into]:
                    best[into], merit[into] = score, score - handicap
                    nodes[into, _STATE], nodes[into, _PHRASE] = state, phrase
                    weakest[stack] = stack * beam + _lowest(
                        merit[stack * beam : (stack + 1) * beam]
                    )
    return arcs, arc_scores


@njit(cache=True, inline="always")
def _draw(scores: np.ndarray, temperature: float, chance: float) -> int:
    top = 0
    for place in range(len(scores)):
        if scores[place] > scores[top]:
            top = place
    if temperature == 0:
        return top
    total = 0.0
    for score in scores:
        total += np.exp((score - scores[top]) / temperature) if score > -np.inf else 0
    for place in range(len(scores)):
        chance -= np.exp((scores[place] - scores[top]) / temperature) / total
        if chance < 0:
            return place
    return top


@njit(cache=True)
def sample(
    model: LanguageModel,
    phrases: Phrases,
    arcs: np.ndarray,
    arc_scores: np.ndarray,
    beam: int,
    temperature: float,
    draws: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The best path, then random ones: their phrases, after some -1, and their `FEATURES`."""
    count, length = draws.shape
    paths, features = np.full((count, length), -1), np.zeros((count, 4))
    scores, edge = arc_scores.ravel(), np.full(1, EDGE, np.int32)
    for path in range(count):
        node, width, place = length * beam, beam * _ARCS, length
        while node:
            place -= 1
            choices = scores[node * _ARCS : node * _ARCS + width]
            arc = _draw(choices, temperature if path else 0.0, draws[path, place])
            node, arc, width = node + arc // _ARCS, arc % _ARCS, _ARCS
            node, paths[path, place] = arcs[node, arc, 0], arcs[node, arc, 1]
        state, previous = 1 + EDGE, -1
        for phrase in paths[path, place:]:
            own = phrases.tokens[phrases.token_starts[phrase] : phrases.token_starts[phrase + 1]]
            fluency, state = advance(model, state, own)
            jump = abs(phrases.start[phrase] - (phrases.stop[previous] if previous >= 0 else 0))
            before, after = _order(phrases.order, previous, phrase, jump)
            features[path, 0] += fluency
            features[path, 1] += jump
            features[path, 2] += before
            features[path, 3] += after
            previous = phrase
        features[path, 0] += advance(model, state, edge)[0]
    return paths, features
