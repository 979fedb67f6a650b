"""A network that reads a passage and its translations, and picks among the ranker's shortlists."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from models.best import cues
from models.best.candidates import Shortlisted
from models.best.networks.fitting import descend, exported
from models.best.neural import Passages, translation_bag

_WIDTH, _DROPOUT, _FORGOTTEN = 64, 0.2, 0.1
_WINDOW, _WINDOWS = 24, 12
_MOST_FEATURES = 30_000


class _Reader(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(features + 1, _WIDTH, padding_idx=0)
        self.embedding.weight.data *= 0.1
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.query = nn.Linear(2 * _WIDTH, _WIDTH)
        self.fit = nn.Sequential(
            nn.Linear(4 * _WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def _summed(self, bags: Tensor) -> Tensor:
        if not self.training:
            # One place of the bags at a time: all at once would outgrow the processor's cache.
            return reduce(torch.add, map(self.embedding, bags.unbind(-1)))
        kept = bags * (torch.rand(bags.shape) >= _FORGOTTEN)
        summed = nn.functional.embedding_bag(
            kept.flatten(0, -2), self.embedding.weight, mode="sum", padding_idx=0
        )
        return summed.view(*bags.shape[:-1], -1) / (1 - _FORGOTTEN)

    def forward(
        self, words: Tensor, near: Tensor, distances: Tensor, readings: Tensor, owners: Tensor
    ) -> Tensor:
        own = self._summed(words)
        states = self.dropout(self.lstm(self.dropout(own))[0])
        translated = self.embedding(near)
        attention = (
            (translated * self.query(states)[:, :, None]).sum(-1)
            - 3 * distances
            - 3.0 * (near == 0)
        )
        attended = (attention.softmax(-1)[..., None] * translated).sum(-2)
        wanted = self.fit(torch.cat([states, self.dropout(own), 3 * self.dropout(attended)], -1))
        return (wanted.reshape(-1, _WIDTH)[owners] * self._summed(readings)).sum(-1)


def _vocabulary(sentences: Sequence[Shortlisted]) -> list[int]:
    """A feature that few sentences have would only be memorised."""
    counts: Counter[int] = Counter()
    for shortlisted in sentences:
        bags = [*cues.of_words(shortlisted), [word for word, _ in translation_bag(shortlisted)]]
        bags += [cues.of_reading(reading) for one in shortlisted[1] for reading in one.analyses[:3]]
        counts.update({feature for bag in bags for feature in bag})
    return [feature for feature, count in counts.most_common(_MOST_FEATURES) if count > 4]


def train(
    sentences: Sequence[Shortlisted],
    wanted: Sequence[Sequence[bool]],
    options: dict[str, Any],
    seed: int,
) -> Passages:
    scorer, order = Passages(_vocabulary(sentences), ()), random.Random(seed)
    words, near, distances, readings, owners = map(torch.from_numpy, scorer.encode(sentences))
    sizes = torch.bincount(owners)
    listed = torch.arange(int(sizes.max())) < sizes[:, None]
    rows = torch.zeros(listed.shape, dtype=torch.long).masked_scatter(
        listed, torch.arange(len(owners))
    )
    right = torch.from_numpy(np.concatenate(wanted))[rows] & listed
    # It is not told the ranker's scores: an opinion of its own adds more to the blend.
    teaches = right.any(1) & (sizes > 1)
    window = min(_WINDOW, len(words))
    updates = math.ceil(options["epochs"] * len(words) / (_WINDOWS * window))

    def loss(network: nn.Module, starts: list[int]) -> Tensor:
        taken = torch.tensor(starts)[:, None] + torch.arange(window)
        (used,) = teaches[taken.flatten()].nonzero(as_tuple=True)
        own = taken.flatten()[used]
        present = listed[own]
        given = readings[rows[own][present]], used.repeat_interleave(sizes[own])
        found = network(words[taken], near[taken], distances[taken], *given)
        total = torch.full(present.shape, -1e4).masked_scatter(present, found)
        lost = total.logsumexp(1) - total.masked_fill(~right[own], -1e4).logsumexp(1)
        return lost.sum() / taken.numel()

    torch.manual_seed(seed)
    graphs = []
    for _ in range(options["copies"]):
        network = _Reader(len(scorer.vocabulary))
        batches = [
            order.choices(range(len(words) - window + 1), k=_WINDOWS) for _ in range(updates)
        ]
        descend(network, batches, loss, 0.005)
        example = [words[None, :1], near[None, :1], distances[None, :1], readings[:1], owners[:1]]
        graphs.append(exported(network, example, [(1,), (1,), (1,), (0,), (0,)]))
    return replace(scorer, graphs=graphs)
