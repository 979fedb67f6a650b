"""Networks that write a form as edits of its lemma, trained with hallucinated stems."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from models.best.inflection.edits import Example
from models.best.inflection.transducers import Transducers, mirror
from models.best.inflection.walks import COPY, INSERT, Alphabet, Batch
from models.best.networks.fitting import descend, exported
from models.plugins import fast

_LETTER, _READ, _CELL, _WIDTH = 32, 64, 96, 128
_BATCH, _RATE, _DECAY, _DROPOUT, _SMOOTHING = 32, 0.01, 0.3, 0.35, 0.02
_HALLUCINATED = 0.2


class _Reader(nn.Module):
    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__()
        self.letter = nn.Embedding(INSERT + len(alphabet.letters), _LETTER)
        self.feature = nn.Embedding(2 * len(alphabet.features) + 1, _CELL, padding_idx=0)
        self.feature.weight.data *= 0.5
        self.behind, self.ahead = (nn.LSTM(_LETTER, _READ, batch_first=True) for _ in range(2))

    def forward(self, lemmas: Tensor, mirror: Tensor, cells: Tensor) -> tuple[Tensor, ...]:
        """What stands on each side of each place; the cell; and a walk's first memory."""
        drop = partial(fast.dropout, p=_DROPOUT / 2, training=self.training)
        behind, _ = self.behind(drop(self.letter(lemmas)))
        ahead, _ = self.ahead(drop(self.letter(lemmas.gather(1, mirror))))
        ahead = ahead.gather(1, mirror[..., None].expand(-1, -1, _READ))
        cell = self.feature(cells).sum(1)
        return torch.cat([behind, ahead], -1), cell, 0 * cell[:, :1].expand(-1, 2 * _WIDTH)


class _Writer(nn.Module):
    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__()
        self.action = nn.Embedding(INSERT + 1, _LETTER)
        self.letter = nn.Embedding(INSERT + len(alphabet.letters), _LETTER)
        self.place = nn.Linear(2 * _READ, _CELL)
        self.lstm = nn.LSTM(_CELL + _LETTER, _WIDTH, batch_first=True)
        self.cell = nn.Linear(_CELL, _WIDTH)
        self.output = nn.Linear(_WIDTH + _CELL, 128)
        self.actions = nn.Linear(128, alphabet.actions)

    def forward(
        self, states: Tensor, cell: Tensor, actions: Tensor, letters: Tensor, memory: Tensor
    ) -> tuple[Tensor, Tensor]:
        drop = partial(fast.dropout, p=_DROPOUT, training=self.training)
        here = self.place(drop(states)) + cell[:, None]
        last = self.action(actions.clamp(max=INSERT)) + self.letter(letters)
        first = memory[None, :, :_WIDTH].contiguous(), memory[None, :, _WIDTH:].contiguous()
        output, (hidden, kept) = self.lstm(drop(torch.cat([here, last], -1)), first)
        output = drop(output) * (2 * self.cell(cell).sigmoid())[:, None]
        scores = self.actions(self.output(torch.cat([output, here], -1)).relu())
        return scores, torch.cat([hidden[0], kept[0]], -1)


class _Lines(NamedTuple):
    """The examples, a row each."""

    lemmas: Tensor
    mirror: Tensor
    cells: Tensor
    free: Tensor
    """The consonants inside a stem, which an inflection leaves alone and seldom depends on."""
    places: Tensor
    actions: Tensor
    sources: Tensor
    """For each step, the place of the last letter written if it was copied; else minus its id."""
    wanted: Tensor


def _lines(batch: Batch, forms: Sequence[str]) -> _Lines:
    owners = np.arange(len(forms))
    scripts = batch.scripts(owners, forms)
    places, actions, sources = (np.zeros_like(scripts) for _ in range(3))
    wanted, free = np.full_like(scripts, -100), np.zeros(batch.lemmas.shape, dtype=bool)
    for step, (rows, walks, chosen) in enumerate(batch.follow(owners, scripts)):
        last = walks.actions[:, 0]
        places[rows, step], actions[rows, step], wanted[rows, step] = walks.place, last, chosen
        kept = np.where(last >= INSERT, -last, sources[rows, step - 1])
        sources[rows, step] = np.where(last == COPY, walks.place, kept)
        inside = (last == COPY) & (chosen == COPY) & (walks.place < batch.lengths[rows])
        free[rows[inside], walks.place[inside] - 1] = True
    free &= ~batch.alphabet.is_vowel[batch.lemmas]
    columns = (batch.lemmas, mirror(batch), batch.cells, free, places, actions, sources, wanted)
    return _Lines(*map(torch.from_numpy, columns))


def _batches(lines: _Lines, count: int) -> Iterator[Tensor]:
    """Of examples with about as many steps, so that little is padded."""
    steps = (lines.wanted >= 0).sum(1)
    while count > 0:
        alike = (steps + 6 * torch.rand(len(steps))).argsort().split(_BATCH)
        yield from (alike[n] for n in torch.randperm(len(alike))[:count])
        count -= len(alike)


def _trained(batch: Batch, forms: Sequence[str], updates: int) -> list[bytes]:
    lines = _lines(batch, forms)
    consonants = lines.lemmas[lines.free]
    reader, writer = _Reader(batch.alphabet), _Writer(batch.alphabet)

    @torch.autocast("cpu", enabled=fast.HAS_BF16)
    def loss(_: nn.Module, rows: Tensor) -> Tensor:
        letters, steps = int(lines.mirror[rows, 0].max()) + 1, (lines.wanted[rows] >= 0).any(0)
        lemmas, mirror, free = (c[rows, :letters] for c in (lines.lemmas, lines.mirror, lines.free))
        places, actions, sources, wanted = (column[rows][:, steps] for column in lines[-4:])
        if len(consonants):
            swapped = free & (torch.rand(len(rows), 1) < _HALLUCINATED)
            other = consonants[torch.randint(len(consonants), lemmas.shape)]
            lemmas = torch.where(swapped, other, lemmas)
        states, cell, memory = reader(lemmas, mirror, lines.cells[rows])
        states = states.gather(1, places[..., None].expand(-1, -1, 2 * _READ))
        copied = lemmas.gather(1, (sources - 1).clamp(min=0))
        written = torch.where(sources > 0, copied, -sources)
        scores, _ = writer(states, cell, actions, written, memory)
        return (
            nn.functional.cross_entropy(
                scores.flatten(0, 1), wanted.flatten(), reduction="sum", label_smoothing=_SMOOTHING
            )
            / _BATCH
        )

    descend(
        nn.ModuleList([reader, writer]), list(_batches(lines, updates)), loss, _RATE, _DECAY, 0.98
    )
    given = lines.lemmas[:1], lines.mirror[:1], lines.cells[:1]
    states, cell, memory = reader(*given)
    step = states[:, :1], cell, lines.actions[:1, :1], lines.actions[:1, :1], memory
    return [exported(reader, given, [(0, 1)] * 3), exported(writer, step, [(0,)] * 5)]


def train(examples: Sequence[Example], options: dict[str, Any], seed: int) -> Transducers:
    alphabet = Alphabet.of(examples)
    requests, forms = zip(*alphabet.lessons(examples), strict=True)
    updates = options["epochs"] * math.ceil(len(forms) / _BATCH)
    updates = min(max(updates, options["least_updates"]), options["most_updates"])
    torch.manual_seed(seed)
    graphs = [
        graph
        for backward in (False, True) * options["copies"]
        for graph in _trained(Batch(alphabet, requests, backward, forget=True), forms, updates)
    ]
    return Transducers(astuple(alphabet), graphs)
