"""Parida et al.'s first system: Moses tokens, IBM model 2, and translation word by word.

The options are `iterations`, and `language`, which picks the Moses tokeniser's rules.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from sacremoses import MosesDetokenizer, MosesTokenizer

from corpus import record
from models.engine import Decoding, Training
from models.nbest import Hypothesis
from models.translation.grid import Grid, Side, grid, numbered, offsets

PACKAGES = ("numba", "sacremoses")

NULL = ""
_LEAST = 1e-12


class Tables(NamedTuple):
    source: Side
    """Each sentence starts with `NULL`."""
    target: Side
    pairs: Grid
    translation: np.ndarray
    """For each pair, the chance of its target word given its source word."""
    distortion: np.ndarray
    """For each shape of sentence, the chance of each source place (row) given each target place."""
    blocks: np.ndarray
    """Where each sentence's shape starts in `distortion`."""


@njit(cache=True, error_model="numpy")
def _expect(
    cells: np.ndarray,
    shapes: np.ndarray,
    target: np.ndarray,
    translation: np.ndarray,
    distortion: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    pair_counts, place_counts = np.zeros(len(translation)), np.zeros(len(distortion))
    # As in nltk, a word that is twice in a sentence shares one total between both places.
    totals = np.zeros(len(target))
    cell = first = 0
    for sentence in range(len(shapes)):
        height, width, block = shapes[sentence, 0], shapes[sentence, 1], shapes[sentence, 2]
        for counting in (False, True):
            for row in range(height):
                for j in range(width):
                    pair, place = cells[cell + row * width + j], block + row * width + j
                    chance = translation[pair] * distortion[place]
                    if counting:
                        pair_counts[pair] += chance / totals[target[first + j]]
                        place_counts[place] += chance / totals[target[first + j]]
                    else:
                        totals[target[first + j]] += chance
        for j in range(width):
            totals[target[first + j]] = 0
        cell, first = cell + height * width, first + width
    return pair_counts, place_counts


def estimate(pairs: Sequence[tuple[Sequence[str], Sequence[str]]], iterations: int) -> Tables:
    """Twice `iterations` of model 1, then `iterations` of model 2, as nltk's `IBMModel2` does."""
    source = numbered([[NULL, *words] for words, _ in pairs])
    target = numbered([words for _, words in pairs])
    meetings = grid(source, target)
    lengths = np.column_stack([source.lengths, target.lengths])
    sizes, shape_of = np.unique(lengths, axis=0, return_inverse=True)
    starts = offsets(sizes.prod(1))
    blocks = starts[shape_of.ravel()]
    shapes = np.column_stack([lengths, blocks])
    translation, distortion = np.ones(len(meetings.source_of)), np.ones(starts[-1])
    for iteration in range(3 * iterations):
        counts, places = _expect(meetings.cells, shapes, target.tokens, translation, distortion)
        totals = np.bincount(meetings.source_of, counts)
        translation = np.maximum(counts / totals[meetings.source_of], _LEAST)
        if iteration >= 2 * iterations:
            for size, block in zip(sizes, np.split(places, starts[1:-1]), strict=True):
                columns = block.reshape(size)
                columns /= columns.sum(0)
            distortion = np.maximum(places, _LEAST)
    return Tables(source, target, meetings, translation, distortion, blocks)


def _likeliest(tables: Tables) -> dict[str, tuple[str, float]]:
    sources, targets = tables.pairs.source_of, tables.pairs.target_of
    highest = np.zeros(len(tables.source.names))
    np.maximum.at(highest, sources, tables.translation)
    # Of equally likely words, the one that was met first is written last.
    best = np.flatnonzero(tables.translation == highest[sources])[::-1]
    return {
        tables.source.names[s]: (tables.target.names[t], round(math.log(highest[s]), 4))
        for s, t in zip(sources[best], targets[best], strict=True)
    }


def train(job: Training) -> None:
    language = job.options.get("language", "es")
    tokenize = MosesTokenizer(language).tokenize
    pairs = [
        (tokenize(source, escape=False), tokenize(target, escape=False))
        for source, target in job.pairs("train")
    ]
    words = _likeliest(estimate(pairs, job.options.get("iterations", 5)))
    record.write({"language": language, "words": words}, job.model / "words.json")


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    """A word that training did not see is copied."""
    saved = record.read(job.model / "words.json")
    tokenizer, detokenizer = MosesTokenizer(saved["language"]), MosesDetokenizer(saved["language"])
    answers = []
    for source in sources:
        found = [saved["words"].get(w, (w, 0.0)) for w in tokenizer.tokenize(source, escape=False)]
        text = detokenizer.detokenize([word for word, _ in found], unescape=False)
        answers.append([Hypothesis(sum(score for _, score in found), text)])
    return answers
