"""IBM model 2 against nltk's: the time to train, and how far their tables differ.

`python -m benchmarks.ibm2 [SOURCE TARGET]`, on two line-aligned files or else on generated text.
"""

import random
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from nltk.translate import AlignedSent, IBMModel2

from corpus import lines
from models import ibm2

type Pairs = Sequence[tuple[list[str], list[str]]]

_ITERATIONS = 5


def generated(count: int) -> Pairs:
    """Words of Zipfian frequency, each with one translation, in a shuffled order."""
    rng, ranks = random.Random(1), range(1, 2000)
    weights = [1 / rank for rank in ranks]
    sentences = [rng.choices(ranks, weights, k=rng.randint(3, 20)) for _ in range(count)]
    return [([f"s{n}" for n in s], [f"t{n}" for n in rng.sample(s, len(s))]) for s in sentences]


def theirs(pairs: Pairs, iterations: int) -> IBMModel2:
    return IBMModel2([AlignedSent(target, source) for source, target in pairs], iterations)


def difference(ours: ibm2.Tables, other: IBMModel2) -> float:
    """The largest between two probabilities, of translation or of distortion."""
    sources, targets = [None, *ours.source.names[1:]], ours.target.names
    pairs = zip(ours.pairs.source_of, ours.pairs.target_of, strict=True)
    gaps = [ours.translation - [other.translation_table[targets[t]][sources[s]] for s, t in pairs]]
    shapes = zip(ours.blocks, ours.source.lengths, ours.target.lengths, strict=True)
    for block, height, width in set(shapes):
        places = np.ndindex(height, width)
        wanted = [other.alignment_table[i][j + 1][height - 1][width] for i, j in places]
        gaps.append(ours.distortion[block : block + height * width] - wanted)
    return float(np.abs(np.concatenate(gaps)).max())


def main(*files: str) -> None:
    sides = [[line.split() for line in lines.read(Path(file))] for file in files]
    pairs = [(s, t) for s, t in zip(*sides, strict=True) if s and t] if files else generated(1000)
    # The first call loads the compiled code.
    ibm2.estimate(pairs[:1], 1)
    start = time.process_time()
    ours = ibm2.estimate(pairs, _ITERATIONS)
    middle = time.process_time()
    other = theirs(pairs, _ITERATIONS)
    fast, slow = middle - start, time.process_time() - middle
    print(f"{len(pairs):,} pairs: {fast:.2f} s against nltk's {slow:.1f} s, {slow / fast:.0f}x")
    print(f"largest difference between the tables: {difference(ours, other):.1e}")


if __name__ == "__main__":
    main(*sys.argv[1:])
