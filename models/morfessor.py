"""Morfessor Baseline. A line's tokens are its atoms, and the option `boundary` marks its cuts.

With `annotated: true` it is semi-supervised, on the targets that spell their source.
"""

import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import morfessor

from corpus import lines
from corpus.record import Record
from eval.tables import write_tsv
from models.engine import Decoding, Training
from models.nbest import Hypothesis

PACKAGES = ("Morfessor",)

morfessor.utils.show_progress_bar = False

Atoms = tuple[str, ...]

_MOST_WORDS = 10_000


def _pieces(target: str, boundary: str) -> list[Atoms]:
    runs = groupby(target.split(), key=lambda token: token == boundary)
    return [tuple(tokens) for is_boundary, tokens in runs if not is_boundary]


def divider(words: Sequence[str], seed: int = 1) -> Callable[[str], list[str]]:
    """Unsupervised. `words` has the commonest first, and only so many are learned from."""
    random.seed(seed)
    model = morfessor.BaselineModel()
    model.load_data((1, word) for word in words[:_MOST_WORDS])
    if words:
        model.train_batch()
    return lambda word: model.viterbi_segment(word)[0] if words else [word]


def segment_list(settings: Record, unlabelled: Path, output: Path) -> None:
    counts = dict(line.split("\t") for line in lines.read(unlabelled / "words.tsv"))
    divide = divider(list(counts))
    rows = ((word, int(count), " ".join(divide(word))) for word, count in counts.items())
    write_tsv([("word", "count", "divided by Morfessor"), *rows], output)


def train(job: Training) -> None:
    random.seed(job.seed)
    pairs, unlabelled = job.pairs("train"), job.data / "unlabelled.src"
    sources = [source for source, _ in pairs] + (
        lines.read(unlabelled) if unlabelled.exists() else []
    )
    model = morfessor.BaselineModel(corpusweight=job.options.get("corpusweight", 1.0))
    # Each word counts once, which is Morfessor's usual setting for morphology.
    model.load_data((1, tuple(source.split())) for source in dict.fromkeys(sources))
    boundary = job.options["boundary"]
    if job.options.get("annotated"):
        annotations: dict[Atoms, list[list[Atoms]]] = {}
        for source, target in Counter(pairs):
            atoms, pieces = tuple(source.split()), _pieces(target, boundary)
            if sum(pieces, ()) == atoms:
                annotations.setdefault(atoms, []).append(pieces)
        if annotations:
            model.set_annotations(annotations)
    model.train_batch()
    saved = {"boundary": boundary, "morphs": model.get_constructions()}
    saved |= {"weight": model.get_corpus_coding_weight()}
    (job.model / "morphs.json").write_text(json.dumps(saved), encoding="utf-8")


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    saved = json.loads((job.model / "morphs.json").read_text(encoding="utf-8"))
    model = morfessor.BaselineModel(corpusweight=saved["weight"])
    model.load_data((count, tuple(morph)) for morph, count in saved["morphs"])
    answers = []
    for source in sources:
        pieces, cost = model.viterbi_segment(tuple(source.split()), **job.options)
        answers.append([Hypothesis(-cost, f" {saved['boundary']} ".join(map(" ".join, pieces)))])
    return answers
