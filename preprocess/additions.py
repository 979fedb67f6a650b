"""Training lines from beyond a split: unanalysed words, another domain, related languages."""

from pathlib import Path

from corpus import lines, store, tasks
from corpus.model import sentences
from corpus.record import Record
from corpus.tasks import segmentation
from models import nbest
from preprocess import items
from preprocess.views import Pairs, pairs

# A whole Bible's words would swamp a small training set, so its commonest stand for it.
_MOST_ADDED_WORDS = 20_000


def words(extra: Record) -> list[str]:
    texts = (text for path in extra.get("texts", ()) for text in store.load(Path(path)))
    return [
        *map(segmentation.source, {w.form: w for s in sentences(texts) for w in s.words}.values()),
        *(line for own in extra.get("words", ()) for line in lines.read(Path(own, "words.src"))),
    ]


def added(addition: str, task: str, split: Path, extra: Record) -> Pairs:
    """A tag ends the source of an auxiliary task's lines; the main task's have none."""
    if addition == "other-domain":
        return lines.read_pairs(split / "other")
    if addition == "copied-words":
        return [(f"{word} <copy>", word) for word in words(extra)[:_MOST_ADDED_WORDS]]
    if addition == "self-labelled":
        answers = zip(words(extra), nbest.read(Path(extra["labels"][0])), strict=True)
        return [(word, best.tokens) for word, (best, *_) in answers][:_MOST_ADDED_WORDS]
    return [
        (f"{source} <{name.split()[1]}>" if addition == "related-tagged" else source, target)
        for name, paths in extra.items()
        if name.startswith("related ")
        for source, target in pairs(tasks.load(task), items.for_task(task, items.load(paths)))
    ]
