"""A split as one system sees it: a share of it, another tier, tags, or one step of two."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from corpus import lines, paradigms, tasks
from corpus.draws import draw
from corpus.model import Sentence, Text, Word
from corpus.record import Record
from corpus.tasks import Task, glossing, inflection
from models import nbest
from postprocess.restore import best_line

type Pairs = list[tuple[str, str]]


class Unsupported(Exception):
    """The data cannot support this system. The report shows the reason."""


def _within(sentence: Sentence, percent: float) -> bool:
    """A smaller share is always part of a larger one."""
    return draw(sentence.skeleton, "share") < percent / 100


def share(texts: Iterable[Text], percent: float) -> list[Text]:
    return [
        replace(text, sentences=tuple(s for s in text.sentences if _within(s, percent)))
        for text in texts
    ]


def _changed(texts: Sequence[Text], change: Callable[[Word], Word]) -> list[Text]:
    def sentence(old: Sentence) -> Sentence:
        return replace(old, words=tuple(map(change, old.words)))

    return [replace(text, sentences=tuple(map(sentence, text.sentences))) for text in texts]


def untagged(texts: Sequence[Text], required: bool = True) -> list[Text]:
    changed = _changed(texts, inflection.untagged)
    if required and changed == list(texts):
        raise Unsupported("The data has no parts of speech.")
    return changed


def canonical(texts: Sequence[Text], required: bool = True) -> list[Text]:
    changed = _changed(texts, glossing.canonical)
    if required and changed == list(texts):
        raise Unsupported("The data has one tier of morphs, so surface and canonical are the same.")
    return changed


def pairs(task: Task, texts: Iterable[Text], tagged: float = 0) -> Pairs:
    """`tagged` percent of the words are followed by their part of speech: `t a x e s <N>`."""
    words = list(tasks.items(task, texts))
    tags = [glossing.part_of_speech(word) if tagged else "" for word in words]
    if tagged and words and not any(tags):
        raise Unsupported("The data has no parts of speech.")
    tags = [tag if tag and draw(str(n), "tag") < tagged / 100 else "" for n, tag in enumerate(tags)]
    return [
        (task.source(word) + (f" <{lines.escape(tag)}>" if tag else ""), task.target(word))
        for word, tag in zip(words, tags, strict=True)
    ]


def reinflections(texts: Iterable[Text]) -> Pairs:
    words = paradigms.from_other_forms(tasks.items(inflection, texts))
    return [(inflection.source(word), inflection.target(word)) for word in words]


def without_glosses(joint: Pairs) -> Pairs:
    return [(source, glossing.morphs_only(target)) for source, target in joint]


def segmented(split: Path, part: str, answers: Path, segmenter: Record) -> list[str]:
    """A segmenter's morphs for each word of a part. A word that got no answer stays whole."""
    found = zip(lines.read(split / f"{part}.src"), nbest.read(answers), strict=True)
    return [
        best_line(glossing, word, hypotheses, segmenter["spelled"]) or word.replace(" ", "") + "#"
        for word, hypotheses in found
    ]


def to_gloss(texts: Sequence[Text], morphs: Sequence[str], taken: float) -> Pairs:
    """From a segmenter's morphs to gold glosses, outside the share that it has `taken`."""
    words = (
        (word, _within(sentence, taken))
        for text in texts
        for sentence in text.sentences
        for word in filter(glossing.usable, sentence.words)
    )
    return [
        (line, glossing.glosses_only(glossing.target(word)))
        for (word, seen), line in zip(words, morphs, strict=True)
        if not seen
    ]
