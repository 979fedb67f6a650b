"""`best` for translation: several phrase-based systems propose, and their consensus is the answer.

The option `members` lists each system's units, and anything else in which it differs from the other
options, which are those of `models.phrase`. Each gives `samples` translations of a sentence.
"""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpus import record
from models.engine import Decoding, Training
from models.nbest import Hypothesis
from models.translation import consensus, counting, extras, pool, style, system, text
from models.translation.neural import Neural
from models.translation.pool import Proposals
from models.translation.system import Design, System
from models.translation.text import Framed
from models.translation.tuning import Tuning

PACKAGES = ("numba", "sentencepiece", "ctranslate2")

_MEMBERS = ({"units": {"source": "stems-5", "target": "pieces-2000"}}, {"units": "words"})
_MOST_DEV = 1000
_ROUNDS = 4


def _member(model: Path, number: int) -> Path:
    return model / f"member-{number + 1}"


def _proposed(members: Sequence[System], source: Framed, samples: int) -> list[Proposals]:
    return [pool.proposals(member, source.words, samples) for member in members]


def train(job: Training) -> None:
    designs = [Design.of(job.options | own) for own in job.options.get("members", _MEMBERS)]
    tuning = Tuning.of({"metric": "chrf"} | job.options, job.seed)
    train, dev = (text.framed_pairs(job.pairs(part)) for part in ("train", "dev"))
    dev, samples = text.some(dev, _MOST_DEV), job.options.get("samples", 30)
    few = text.bare(text.some(dev, tuning.tuning_lines))

    corpus, first, notes = extras.chosen(job.data, text.bare(train), few, designs[0], tuning)
    others = (counting.train(own, corpus, job.seed).tuned(few, tuning) for own in designs[1:])
    members = [first, *others]
    for number, member in enumerate(members):
        member.save(_member(job.model, number))

    references = [text.spaced(target.words).lower() for _, target in dev]
    rate = consensus.rate(text.bare(dev or train))
    usual = [text.spaced(target).lower() for _, target in corpus.own]

    def agreed(proposed: list[list[Proposals]], size: int) -> tuple[consensus.Consensus, list[str]]:
        pools = [pool.pooled(s.words, own) for (s, _), own in zip(dev, proposed, strict=True)]
        tuned = consensus.untuned(size, usual, rate).tuned(
            pools, references, replace(tuning, rounds=_ROUNDS)
        )
        return tuned.shortened(pools, references, tuning.longest)

    proposed = [_proposed(members, source, samples) for source, _ in dev]
    chooser, translations = agreed(proposed, len(members))
    if (job.data / "neural").exists() and dev:
        neural = Neural(job.data / "neural")
        both = [[*own, neural.proposals(s)] for (s, _), own in zip(dev, proposed, strict=True)]
        rival, outputs = agreed(both, len(members) + 1)
        helps, note = extras.verdict("The neural model", references, translations, outputs, tuning)
        notes.append(note)
        if helps:
            chooser, translations = rival, outputs
            shutil.copytree(job.data / "neural", job.model / "neural", dirs_exist_ok=True)
    chooser.save(job.model)
    style.learn(train).tuned(dev, translations).save(job.model)
    record.write({"members": len(members), "samples": samples}, job.model / "translator.json")
    extras.write_notes(notes, job.model / "notes.json")


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    saved = record.read(job.model / "translator.json")
    members = [system.load(_member(job.model, number)) for number in range(saved["members"])]
    neural = [Neural(job.model / "neural")] if (job.model / "neural").exists() else []
    chooser, writing = consensus.load(job.model), style.load(job.model)

    def translate(source: Framed) -> list[tuple[float, str]]:
        proposed = _proposed(members, source, saved["samples"])
        proposed += [model.proposals(source) for model in neural]
        return chooser.choose(pool.pooled(source.words, proposed))

    return [writing.answer(line, translate) for line in sources]
