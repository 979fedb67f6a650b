"""Networks over the letters of a segmented word."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from models.best import units
from models.best.networks.fitting import descend, exported
from models.best.neural import Letters, by_size
from models.best.units import Analysis
from models.plugins.fast import HAS_BF16

_EMBEDDING = 48


def _log_probability(logits: Tensor, targets: Tensor) -> Tensor:
    return logits.float().log_softmax(-1).gather(-1, targets[..., None]).sum((1, 2))


class _Spelling(nn.Module):
    """A token is a letter and what follows it, and tokens that share either share some weights."""

    def __init__(self, vocabulary: Sequence[str], words: int) -> None:
        super().__init__()
        self.width = 16 * round(by_size(words, 128, 160, 256) / 16)
        self.letters, self.marks = (
            torch.tensor([0, *(sorted(set(parts)).index(part) + 1 for part in parts)])
            for parts in ([t[0] for t in vocabulary], [t[1:] for t in vocabulary])
        )
        self.letter = nn.Embedding(int(self.letters.max()) + 1, _EMBEDDING)
        self.mark = nn.Embedding(int(self.marks.max()) + 1, _EMBEDDING)
        self.dropout = nn.Dropout(by_size(words, 0.4, 0.2, 0.25))


class _LanguageModel(_Spelling):
    def __init__(self, vocabulary: Sequence[str], words: int, backward: bool) -> None:
        super().__init__(vocabulary, words)
        self.backward = backward
        self.lstm = nn.LSTM(_EMBEDDING, self.width, batch_first=True)
        self.output = nn.Linear(self.width, len(vocabulary) + 1)

    def forward(self, tokens: Tensor) -> Tensor:
        edge = torch.zeros_like(tokens[:, :1])
        tokens = torch.cat([edge, tokens.flip(1) if self.backward else tokens, edge], 1)
        embedded = self.letter(self.letters[tokens[:, :-1]]) + self.mark(self.marks[tokens[:, :-1]])
        states, _ = self.lstm(self.dropout(embedded))
        return _log_probability(self.output(self.dropout(states)), tokens[:, 1:])


class _Tagger(_Spelling):
    """Predicts each letter's mark from the whole word and the marks before it."""

    def __init__(self, vocabulary: Sequence[str], words: int) -> None:
        super().__init__(vocabulary, words)
        self.behind = nn.LSTM(_EMBEDDING, self.width * 3 // 4, batch_first=True)
        self.ahead = nn.LSTM(_EMBEDDING, self.width * 3 // 4, batch_first=True)
        self.output = nn.Sequential(
            nn.Linear(self.width * 3 // 2, 64), nn.ReLU(), nn.Linear(64, self.mark.num_embeddings)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        letters, marks = self.letter(self.letters[tokens]), self.marks[tokens]
        before = self.mark(torch.cat([torch.zeros_like(marks[:, :1]), marks[:, :-1]], 1))
        behind, _ = self.behind(self.dropout(letters + before))
        ahead, _ = self.ahead(self.dropout(letters).flip(1))
        states = torch.cat([behind, ahead.flip(1)], -1)
        return _log_probability(self.output(self.dropout(states)), marks)


def _epoch(words: Sequence[list[int]], size: int, order: random.Random) -> Iterator[Tensor]:
    """Each batch has words of one length, so nothing is padded."""
    alike = defaultdict(list)
    for word in order.sample(words, len(words)):
        alike[len(word)].append(word)
    batches = [
        b for own in alike.values() for b in torch.tensor(own).chunk(math.ceil(len(own) / size))
    ]
    yield from order.sample(batches, len(batches))


def train(analyses: Sequence[Analysis], options: dict[str, Any], seed: int) -> Letters:
    vocabulary = sorted({token for analysis in analyses for token in units.letters(analysis)})
    scorer, order = Letters(vocabulary, ()), random.Random(seed)
    words = list(map(scorer.encode, analyses))
    wanted = round(options["epochs"] * by_size(len(words), 2 / 3, 1))
    epochs = min(wanted, math.ceil(options["most_words"] / len(words)))
    copies = min(options["copies"], max(options["most_words"] // (epochs * len(words)), 1))
    size = round(by_size(len(words), 32, 32, 64))

    def loss(network: nn.Module, batch: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BF16):
            return -network(batch).sum() / size

    torch.manual_seed(seed)
    graphs = []
    for kind in Letters.KINDS * copies:
        network = (
            _Tagger(vocabulary, len(words))
            if kind == "tagger"
            else _LanguageModel(vocabulary, len(words), kind == "backward")
        )
        batches = [batch for _ in range(epochs) for batch in _epoch(words, size, order)]
        descend(network, batches, loss, 0.01)
        graphs.append(exported(network, [torch.ones((1, 3), dtype=torch.long)], [(0, 1)]))
    return replace(scorer, graphs=graphs)
