"""Tries each source of extra data on dev, with one system, and says in words what came of it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus import lines
from models.translation import counting, overlap, respelling
from models.translation.counting import Corpus
from models.translation.system import Design, System
from models.translation.text import Pairs, bare, framed, framed_pairs, spaced
from models.translation.tuning import Tuning

_PARALLEL = {"more": "The further parallel text", "lexicon": "The dictionary", "bible": "The Bible"}
_MOST_CHANGES = 8


def verdict(
    name: str,
    references: Sequence[str],
    without: Sequence[str],
    with_it: Sequence[str],
    tuning: Tuning,
) -> tuple[bool, str]:
    """Whether the translations with something are better than those without, and a note."""
    before, after = (overlap.summed(references, texts) for texts in (without, with_it))
    helps = bool(tuning.goal(after) > tuning.goal(before))
    scores = (f"chrF {overlap.chrf(t):.1f} and BLEU {overlap.bleu(t):.1f}" for t in (after, before))
    return helps, (
        f"{name} is {'used' if helps else 'not used'}: a trial on dev, blind to case, scored "
        f"{next(scores)} with it, and {next(scores)} without."
    )


def _offered(data: Path, own: Pairs) -> Iterator[tuple[str, Corpus, list[respelling.Change]]]:
    """Each extra source, spelt as far as may be like the training text."""
    found = {
        name: bare(framed_pairs(lines.read_pairs(data / stem)))
        for stem, name in _PARALLEL.items()
        if (data / f"{stem}.src").exists()
    }
    if (unlabelled := data / "unlabelled.tgt").exists():
        found["The untranslated text"] = [([], framed(s).words) for s in lines.read(unlabelled)]
    for name, pairs in found.items():
        words, models = ([word for _, target in side for word in target] for side in (pairs, own))
        changes = respelling.learn(words, models, _MOST_CHANGES)
        pairs = [(source, respelling.respelt(target, changes)) for source, target in pairs]
        if words:
            parallel, alone = [p for p in pairs if all(p)], [t for s, t in pairs if t and not s]
            yield name, Corpus((), parallel, alone), changes


def chosen(
    data: Path, own: Pairs, dev: Pairs, design: Design, tuning: Tuning
) -> tuple[Corpus, System, list[str]]:
    """The data to train on, the system of `design` trained on it, and notes for users."""
    references = [spaced(target).lower() for _, target in dev]

    def tried(corpus: Corpus) -> tuple[Corpus, System, list[str]]:
        trained = counting.train(design, corpus, tuning.seed).tuned(dev, tuning)
        return corpus, trained, [trained.best(source) for source, _ in dev]

    (corpus, trained, outputs), notes = tried(Corpus(own)), []
    for name, more, changes in _offered(data, own):
        if not dev:
            notes.append(f"{name} is not used: there is no dev set to try it on.")
            continue
        rival = tried(
            Corpus(own, [*corpus.extra, *more.extra], [*corpus.unlabelled, *more.unlabelled])
        )
        helps, note = verdict(name, references, outputs, rival[2], tuning)
        notes.append(note)
        if helps:
            corpus, trained, outputs = rival
        if helps and changes:
            listed = ", ".join(f'"{old}" to "{new}"' for old, new in changes)
            notes.append(f"{name} was respelt to match the training text: {listed}.")
    return corpus, trained, notes


def write_notes(notes: Sequence[str], path: Path) -> None:
    path.write_text(json.dumps(notes, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
