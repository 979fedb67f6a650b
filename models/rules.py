"""Inflection's baseline: the edit of the words in the same cell whose lemmas end most alike."""

import math
import shutil
from collections.abc import Sequence

from corpus import lines
from models.best.inflection import edits
from models.best.inflection.analogy import Analogies
from models.best.inflection.edits import Request
from models.engine import Decoding, Training
from models.nbest import Hypothesis

PACKAGES = ()


def _request(source: str) -> Request:
    return Request(
        edits.letters(lines.unspell(source)), frozenset(filter(lines.is_tag, source.split()))
    )


def train(job: Training) -> None:
    for side in ("src", "tgt"):
        shutil.copy(job.data / f"train.{side}", job.model)


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    """A lemma stays as it is if no rule fits."""
    pairs = lines.read_pairs(job.model / "train")
    examples = [(_request(source), edits.letters(lines.unspell(form))) for source, form in pairs]
    analogies = Analogies(examples, edits.vowels(form for _, form in examples))
    answers = []
    for request in map(_request, sources):
        chances = analogies.by_ending(request) or {request.lemma: 0.01}
        form = max(chances, key=chances.__getitem__)
        answers.append([Hypothesis(math.log(chances[form]), lines.spell(form))])
    return answers
