"""Phrase-based translation, with its weights tuned on dev.

The option `units` is one name from `models.translation.units`, or a `source` and a `target`. With
`given`, lines are taken and written as tokens, with no change to their case or punctuation. The
other options are `order`, `window` and `beam` (see `Design`), and `metric`, `longest`, `rounds` and
`tuning_lines` (see `Tuning`).
"""

from collections.abc import Sequence

from models.engine import Decoding, Training
from models.nbest import Hypothesis
from models.translation import counting, style, system, text
from models.translation.counting import Corpus
from models.translation.system import Design
from models.translation.tuning import Tuning

PACKAGES = ("numba", "sentencepiece")

_SAMPLES = 20


def train(job: Training) -> None:
    design, tuning = Design.of(job.options), Tuning.of(job.options, job.seed)
    given = design.source == "given"
    train, dev = (text.framed_pairs(job.pairs(part), given) for part in ("train", "dev"))
    dev = text.some(dev, tuning.tuning_lines)
    trained = counting.train(design, Corpus(text.bare(train)), job.seed)
    trained = trained.tuned(text.bare(dev), tuning)
    trained.save(job.model)
    if not given:
        translations = [trained.best(source.words) for source, _ in dev]
        style.learn(train).tuned(dev, translations).save(job.model)


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    trained = system.load(job.model)
    if trained.design.source == "given":
        given = (trained.scored(source.split(), _SAMPLES) for source in sources)
        return [style.ranked(found, str.strip, s) for found, s in zip(given, sources, strict=True)]
    writing = style.load(job.model)
    return [
        writing.answer(s, lambda source: trained.scored(source.words, _SAMPLES)) for s in sources
    ]
