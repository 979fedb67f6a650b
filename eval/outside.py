"""Pairs an outside system's predictions with the gold sentences, or refuses them."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from rapidfuzz.distance import Indel

from corpus import lines, tasks
from corpus.model import Sentence, Text, Word, sentences
from corpus.tasks import inflection
from postprocess.restore import restore
from preprocess import formats, grid
from preprocess.source import Source

type Pairs = list[tuple[Sentence, Sentence]]

# This many items in a row that resemble another item more than their own mean that lines slipped.
_SLIPPED = 6


def _bare(word: Word) -> str:
    return Sentence("", (word,)).skeleton


def _check_words(source: Source, gold: Sequence[Word], given: Sequence[Word]) -> None:
    """Lines that don't repeat their word can only be checked by how well their morphs spell it."""
    if len(gold) != len(given):
        raise source.error(
            0, f"it has {len(given)} predictions for {len(gold)} words. Give one line for each."
        )
    wanted = [_bare(word) for word in gold]
    spelt = [_bare(Word("".join(morph.form for morph in word.morphs))) for word in given]
    streak = 0
    for number, own in enumerate(spelt):
        fit = Indel.normalized_similarity(own, wanted[number])
        near = wanted[max(0, number - 5) : number + 6]
        elsewhere = max(Indel.normalized_similarity(own, other) for other in near)
        astray = own and (elsewhere > fit or fit < 0.5)
        streak = streak + 1 if astray else 0 if own and fit == 1 else streak
        if streak >= min(_SLIPPED, len(gold)):
            raise source.error(
                number + 1,
                f'this and the lines before it belong to other words ("{gold[number].form}" '
                "is expected here). Give one line for each word, in the split's order.",
            )


def _from_lines(source: Source, task: str, gold: Sequence[Text]) -> Pairs:
    encoding = tasks.load(task)
    words = list(tasks.items(encoding, gold))
    targets = _answers(source, [len(words)], "words")
    given = [encoding.restore(Word(""), target) for target in targets]
    _check_words(source, words, given)
    return list(zip(sentences(gold), sentences(restore(encoding, gold, targets)), strict=True))


def _from_analyses(source: Source, task: str, gold: Sequence[Text], given: list[Text]) -> Pairs:
    encoding, wanted, found = tasks.load(task), sentences(gold), sentences(given)
    words = list(tasks.items(encoding, gold))
    is_list = not any(text.running for text in given) and all(len(s.words) == 1 for s in found)
    if is_list and (len(found) != len(wanted) or any(len(s.words) == 1 for s in wanted)):
        listed = [sentence.words[0] for sentence in found]
        _check_words(source, words, listed)
        restored = restore(encoding, gold, list(map(encoding.target, listed)))
        return list(zip(wanted, sentences(restored), strict=True))
    for number, (expected, actual) in enumerate(zip(wanted, found, strict=False), 1):
        if expected.skeleton != actual.skeleton:
            raise source.error(
                0,
                f'sentence {number} is "{actual.written[:60]}", '
                f'but the gold one is "{expected.written[:60]}".',
            )
    if len(found) != len(wanted):
        raise source.error(0, f"it has {len(found)} sentences, but the gold has {len(wanted)}.")
    return list(zip(wanted, found, strict=True))


def _answers(source: Source, counts: Sequence[int], unit: str) -> list[str]:
    """The file's lines, if they are as many as one of `counts`, but for empty ones at the end."""
    found = source.lines()
    while len(found) not in counts and found and not found[-1].strip():
        found.pop()
    if len(found) not in counts:
        raise source.error(
            0, f"it has {len(found)} predictions for {min(counts)} {unit}. Give one line for each."
        )
    return found


def _translations(source: Source, task: str, gold: Sequence[Text]) -> Pairs:
    """A line for each sentence; those whose reference is blank may have one, or none."""
    encoding, wanted = tasks.load(task), sentences(gold)
    usable = [encoding.usable(sentence.words[0]) for sentence in wanted]
    found = _answers(source, (len(usable), sum(usable)), "sentences")
    found = list(compress(found, usable)) if len(found) == len(usable) else found
    return list(zip(wanted, sentences(restore(encoding, gold, found)), strict=True))


def _forms(source: Source, gold: Sequence[Text]) -> Pairs:
    """A table of lemmas, forms and features in any order; or a line for each form."""
    words = list(tasks.items(inflection, gold))
    if source.path.suffix.lower() in (".csv", *formats.NOT_LINES) or "\t" in source.raw_text:
        table = (word for s in sentences(formats.read(source)) for word in s.words)
        given = {(w.lemma, inflection.cell(w.features)): w.form for w in table if w.lemma}
        if not given:
            return []
        if lost := [w for w in words if (w.lemma, inflection.cell(w.features)) not in given]:
            first = f'"{lost[0].lemma} {lost[0].features}"'
            raise source.error(0, f"it lacks {len(lost)} of the forms, the first of them {first}.")
        found = [lines.spell(given[w.lemma, inflection.cell(w.features)]) for w in words]
    else:
        found = _answers(source, [len(words)], "forms")
        found = found if grid.is_spaced(found) else [lines.spell(form.strip()) for form in found]
    return list(zip(sentences(gold), sentences(restore(inflection, gold, found)), strict=True))


def _encoded_task(source: Source) -> str:
    """The task whose target lines the file holds, if it holds such lines."""
    if source.path.is_dir() or source.path.suffix.lower() in formats.NOT_LINES:
        return ""
    tokens = source.raw_text.split()
    if sum("#" in token for token in tokens) > 0.9 * len(tokens):
        return "glossing"
    spelt = sum(len(token) == 1 or token[0] in "%<" for token in tokens)
    return "segmentation" if spelt > 0.9 * len(tokens) and "\t" not in source.raw_text else ""


def pair(path: Path, task: str, gold: Sequence[Text]) -> Pairs:
    """The file holds a target line for each of the task's words, or the sentences in any format.

    There are no pairs if it holds nothing for this task, as a segmenter's output has no glosses.
    """
    source = Source(path, "outputs")
    if not path.exists():
        raise source.error(0, "there is no such file.")
    if tasks.translates(task):
        return _translations(source, task, gold)
    if task == "inflection":
        return _forms(source, gold)
    if encoded := _encoded_task(source):
        return _from_lines(source, task, gold) if encoded == task else []
    given = formats.read(source)
    words = [word for s in sentences(given) for word in s.words if not word.punctuation]
    glossed = any(word.gloss or any(morph.gloss for morph in word.morphs) for word in words)
    if not glossed and not any(word.morphs for word in words):
        raise source.error(0, "it holds no analyses. docs/results.md lists the forms it may take.")
    if not (glossed if task == "glossing" else any(word.morphs for word in words)):
        return []
    return _from_analyses(source, task, gold, given)
