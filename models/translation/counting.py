"""Makes an untuned phrase-based system from a corpus."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corpus.errors import InputError
from models.translation import alignment, language_model, table, units, varieties
from models.translation.grid import Side, numbered
from models.translation.system import STEM, STEMS, Design, System, streams_of
from models.translation.text import Pairs, Words, spaced
from models.translation.units import factors


class Corpus(NamedTuple):
    own: Pairs
    extra: Pairs = ()
    """Pairs of another kind, whose phrases are weighed apart."""
    unlabelled: Sequence[Words] = ()


def _copying(pairs: Pairs) -> dict[str, float]:
    seen: Counter[str] = Counter()
    copied: Counter[str] = Counter()
    for source, target in pairs:
        words, text = spaced(source).lower().split(), spaced(target).lower() + " "
        seen.update(words)
        # A longer word may have taken a suffix.
        copied.update(w for w in words if (f" {w}" if len(w) > 3 else f" {w} ") in text)
    return {
        word: round(np.log((copied[word] + 0.1) / (n + 1) / 0.1), 1) for word, n in seen.items()
    }


def _renamed(side: Side, rename: Callable[[str], str]) -> Side:
    new = numbered([list(map(rename, side.names))])
    return Side(new.tokens[side.tokens], side.starts, new.names)


def _origins(corpus: Corpus, seed: int) -> np.ndarray:
    lengths = np.log([len(source) for source, _ in (*corpus.own, *corpus.extra)])
    own = varieties.memberships([target for _, target in corpus.own], seed)
    extra = np.arange(len(lengths)) >= len(own)
    own = np.pad(own - own.mean(0), ((0, len(corpus.extra)), (0, 0)))
    return np.column_stack([extra, lengths - lengths.mean(), own])


def train(design: Design, corpus: Corpus, seed: int) -> System:
    if not corpus.own:
        raise InputError("No training pair has words on both sides, so there is nothing to learn.")
    pairs = [*corpus.own, *corpus.extra]
    sources, targets = [s for s, _ in pairs], [*(t for _, t in pairs), *corpus.unlabelled]
    source_units = units.learn(design.source, sources)
    target_units = units.learn(design.target, targets)
    # No unit is empty, so the language model's edge is token 0 and no other.
    text = numbered([target_units.of(words) for words in targets], [""])
    starts = text.starts[: len(pairs) + 1]
    target = text._replace(tokens=text.tokens[: starts[-1]], starts=starts)
    sides: list[Side] = []
    for stream in zip(*(streams_of(source_units, words) for words in sources), strict=True):
        sides.append(numbered(stream, sides[-1].names if sides else ()))
    stems = _renamed(sides[-1], lambda name: f" {name[1:]}" if name[0] == STEM else name)
    # Whole words are too rare to align well, so their beginnings stand in for them.
    cut = STEMS.size + 1 if target_units.kind == "words" else None
    links = alignment.links(stems, _renamed(target, lambda name: name[:cut]), seed)
    if design.source == "given":
        pairs = [([factors(word)[0] for word in source], words) for source, words in pairs]
    return System(
        design,
        source_units,
        sides[-1].names,
        text.names,
        _copying(pairs),
        table.extract(sides, target, links, _origins(corpus, seed)),
        language_model.estimate(text, design.order),
    )
