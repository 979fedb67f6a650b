"""What an engine is given, and what it must offer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from corpus import lines
from models.nbest import Hypothesis

Options = dict[str, Any]

MAX_TOKENS = 400
"""A longer line is not trained on and gets no answer: it would outgrow the toolkits' positions."""


@dataclass(frozen=True)
class Training:
    data: Path
    """Holds train.src, train.tgt, dev.src and dev.tgt."""
    work: Path
    """For checkpoints. It outlives a failed job, so that training can resume."""
    model: Path
    options: Options
    seed: int = 1
    device: str = "cpu"
    parent: Path | None = None
    """The model to start from."""
    fast_path: bool = True
    ctranslate2: bool = False
    """Whether the model is also converted, into its folder `ctranslate2`."""

    def pairs(self, part: str) -> list[tuple[str, str]]:
        return lines.read_pairs(self.data / part)


@dataclass(frozen=True)
class Decoding:
    model: Path
    options: Options = field(default_factory=dict)
    device: str = "cpu"


class Engine(Protocol):
    """A module of `models`. Lines that reach it are neither empty nor over-long.

    One that needs whole sentences has `decode_texts(job, texts)` in place of `decode`.
    """

    PACKAGES: tuple[str, ...]
    """Whose versions a run records."""

    def train(self, job: Training) -> None: ...

    def decode(self, job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]: ...

    def force(self, job: Decoding, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The log-probability of each given target. Only the neural engines have it."""


def load(name: str) -> Engine:
    return import_module(
        "models.best.engine" if name == "best" else f"models.{name.replace('-', '_')}"
    )


def fits(line: str) -> bool:
    return 0 < len(line.split()) <= MAX_TOKENS


def scaled(options: Options, budget: Options | None, examples: int) -> Options:
    """`options` with each percentage, such as `60%`, replaced by that share of the updates.

    The budget allows `per_example` updates for each training line, between `least` and `most`.
    """
    if not budget:
        return options
    updates = min(max(budget["per_example"] * examples, budget["least"]), budget["most"])
    # Rounded to hundreds, so that every whole percentage is a whole number of updates.
    hundredth = math.ceil(updates / 100)
    return {
        name: int(value[:-1]) * hundredth if str(value).endswith("%") else value
        for name, value in options.items()
    }
