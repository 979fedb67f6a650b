"""Trains `best`: the ranker on jackknifed folds, then the scorers, then a few weights on dev."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from corpus import tasks
from corpus.model import Morph, Sentence, Text, Word
from models.best import glosser, jackknife, segmenter
from models.best.candidates import (
    Choices,
    Material,
    Proposer,
    Scorer,
    Shortlisted,
    flat,
    is_open,
    open_words,
)
from models.best.context import Context
from models.best.glosser import Glosser
from models.best.inflection import inflector
from models.best.inflection.inflector import Inflector
from models.best.model import Model, log_odds, passages, question, shortlist
from models.best.neural import by_size
from models.best.ranker import CAUTIOUS, SUPPLE, Example, Ranker, fit_weights, yes_or_no
from models.best.segmenter import Segmenter

log = logging.getLogger("morphloom")

_ENOUGH_DEV = 8000
# Below this many words, a passage is shown both with and without its translation.
_FEW = 15_000
# For each set of scorers, the weights of the ranker and of their columns before dev has its say.
_PRIORS: dict[tuple[str, ...], list[float]] = {
    (): [1],
    ("letters",): [0.2, 0.25, 0.26, 0.14],
    ("transducers",): [0.35, 0.35, 0.3],
    ("context",): [0.85, 0.4],
    ("context", "passages"): [0.8, 0.4, 0.07],
}
# Networks that have learned from a few hundred words deserve less trust.
_SMALL_LETTERS = [0.5, 0.2, 0.18, 0.04]


class Lesson(NamedTuple):
    """A passage as the model would get it, and its open words with their gold analyses."""

    shown: list[Sentence]
    gold: list[Word]


def hidden(sentence: Sentence, morphs: bool = False, translation: bool = True) -> Sentence:
    """The sentence as it would stand in a backlog."""

    def bare(word: Word) -> Word:
        given = word.morphs if morphs and word.segmented else ()
        kept = tuple(Morph(morph.form, boundary=morph.boundary) for morph in given)
        return Word(word.form, kept, punctuation=word.punctuation)

    translations = sentence.translations if translation else ()
    return Sentence(sentence.id, tuple(map(bare, sentence.words)), translations=translations)


def shown(task: str, sentence: Sentence, **tiers: bool) -> Sentence:
    if task != "inflection":
        return hidden(sentence, **tiers)
    asked = (Word(w.lemma * is_open(w), lemma=w.lemma, features=w.features) for w in sentence.words)
    return Sentence(sentence.id, tuple(asked))


def _lessons(task: str, sentences: Sequence[Sentence], few: bool) -> Iterator[Lesson]:
    """One model serves raw text and given morphs, with a translation and without."""
    if task == "segmentation":
        # Every new word matters alike, however often it occurs.
        words = {segmenter.example(w): w for s in sentences for w in open_words(s) if w.segmented}
        sentences = [Sentence("", (word,)) for word in words.values()]
    for number, passage in enumerate(passages(sentences)):
        gold = [word for sentence in passage for word in open_words(sentence)]
        translated = any(sentence.translations for sentence in passage)
        for morphs in (False, True) if task == "glossing" else (False,):
            views = [True, False] if few and translated else [(number + 2 * morphs) % 4 != 3]
            for tiers in ({"morphs": morphs, "translation": view} for view in views):
                yield Lesson([shown(task, sentence, **tiers) for sentence in passage], gold)


def _views(task: str, few: bool) -> int:
    return 1 if task != "glossing" else 4 if few else 2


def _wanted(task: str, proposer: Proposer, gold: Word, analyses: Sequence[Any]) -> list[bool]:
    if not tasks.load(task).usable(gold):
        return [False] * len(analyses)
    right = [proposer.is_right(gold, analysis) for analysis in analyses]
    return right if any(right) else [proposer.is_fallback(gold, one) for one in analyses]


class Practice(NamedTuple):
    """What the ranker made of words that its proposers had not seen."""

    ranker: Ranker
    sentences: list[Shortlisted]
    gold: list[Word]


def _practise(
    task: str, folds: Iterable[tuple[Proposer, Sequence[Lesson]]], few: bool, seeds: range
) -> Practice:
    proposed: list[tuple[Lesson, list[list[Choices]]]] = []
    examples: list[Example] = []
    for proposer, lessons in folds:
        for lesson in lessons:
            proposed.append((lesson, list(proposer.propose(lesson.shown))))
            choices = (one for sentence in proposed[-1][1] for one in sentence)
            examples += [
                (one.rows, _wanted(task, proposer, gold, one.analyses))
                for one, gold in zip(choices, lesson.gold, strict=True)
            ]
    schedule = SUPPLE if task == "glossing" else CAUTIOUS
    ranker = Ranker.mean([Ranker.fit(examples, n, _views(task, few), schedule) for n in seeds])
    sentences = [s for lesson, own in proposed for s in shortlist(ranker, lesson.shown, own)]
    return Practice(ranker, sentences, [word for lesson, _ in proposed for word in lesson.gold])


def _has(task: str, sentences: Iterable[Sentence]) -> bool:
    return any(map(tasks.load(task).usable, (w for s in sentences for w in open_words(s))))


def _segmenter(task: str, material: Material) -> Segmenter:
    breadth = segmenter.NARROW if task == "glossing" else segmenter.WIDE
    return Segmenter(segmenter.learn(material, breadth))


def _first_stage(
    task: str, texts: Sequence[Text], material: Material, few: bool, enough: int, seeds: range
) -> tuple[Proposer, Practice]:
    folds = [fold for fold in jackknife.folds(texts, enough) if all(_has(task, f) for f in fold)]
    # With a single sentence there is nothing to hold out, and the ranker learns to trust training.
    folds = folds or [(list(material.sentences),) * 2]
    # A lexicon has usually seen the held-out words, and would teach the ranker that none is new.
    parts = [replace(material, sentences=rest, lexicon=()) for rest, _ in folds]
    if task == "inflection":
        inflectors = (Inflector(inflector.learn(part)) for part in parts)
        held_out = inflector.questions(material, [own for _, own in folds], 2 * enough)
        held_out = held_out if any(held_out) else [own for _, own in folds]
        asked = (list(_lessons(task, own, few)) for own in held_out)
        practice = _practise(task, zip(inflectors, asked, strict=True), few, seeds)
        return Inflector(inflector.learn(material)), practice
    segmenters = [_segmenter(task, part) for part in parts]
    lessons = (list(_lessons("segmentation", own, few)) for _, own in folds)
    practice = _practise("segmentation", zip(segmenters, lessons, strict=True), few, seeds)
    if task == "segmentation":
        return _segmenter(task, material), practice
    cutting = practice.ranker
    glossers = (Glosser(glosser.learn(part), segmenters.pop(0), cutting) for part in parts)
    lessons = (list(_lessons(task, own, few)) for _, own in folds)
    practice = _practise(task, zip(glossers, lessons, strict=True), few, seeds)
    return Glosser(glosser.learn(material), _segmenter(task, material), cutting), practice


def _prior(model: Model) -> list[float]:
    prior = _PRIORS[tuple(model.scorers)]
    if "letters" in model.scorers and isinstance(model.proposer, Segmenter):
        words = len(model.proposer.known.analyses)
        return [by_size(words, *ends) for ends in zip(_SMALL_LETTERS, prior, strict=True)]
    return prior


def _tuned(model: Model, dev: Sequence[Text]) -> Model:
    """The second stage: a weight for each model, and the calibration."""
    usable = tasks.load(model.task).usable
    lessons: list[Lesson] = []
    for lesson in (one for text in dev for one in _lessons(model.task, text.sentences, False)):
        if sum(len(earlier.gold) for earlier in lessons) < _ENOUGH_DEV * 2:
            lessons.append(lesson)
    cases = [
        (gold, one, opinions)
        for lesson in lessons
        for sentences in [model.shortlisted(lesson.shown)]
        for gold, one, opinions in zip(
            lesson.gold, flat(sentences), model.opinions(sentences), strict=True
        )
        if usable(gold)
    ]
    examples = [(rows, _wanted(model.task, model.proposer, g, s.analyses)) for g, s, rows in cases]
    model = replace(model, blend=fit_weights(examples, _prior(model), 20))
    if not cases:
        return model
    gold, words, opinions = zip(*cases, strict=True)
    answers = [
        (yes_or_no([log_odds(chance)]), [right, not right])
        for word, one, ((place, chance), *_) in zip(
            gold, words, model.chances(words, opinions), strict=True
        )
        for right in [model.proposer.is_right(word, one.analyses[place])]
        if chance
    ]
    return replace(model, calibration=fit_weights(answers, [1, 0], 10))


def train(
    task: str,
    texts: Sequence[Text],
    dev: Sequence[Text],
    material: Material,
    options: dict[str, Any],
    seed: int,
) -> Model:
    few = sum(len(sentence.words) for sentence in material.sentences) < _FEW
    enough, seeds = options["practice"][task], range(seed, seed + options.get("rankers", 1))
    proposer, practice = _first_stage(task, texts, material, few, enough, seeds)
    words, usable = flat(practice.sentences), tasks.load(task).usable
    wanted = [
        _wanted(task, proposer, g, w.analyses) for g, w in zip(practice.gold, words, strict=True)
    ]
    covered = [
        (question(one), [any(right), not any(right)])
        for gold, one, right in zip(practice.gold, words, wanted, strict=True)
        if usable(gold)
    ]
    scorers: dict[str, Scorer] = {}
    if task == "glossing":
        scorers["context"] = Context.fit(practice.sentences, wanted, seed)
    if networks := options.get("networks"):
        log.info("training the small networks")
        from models.best.networks import letters, passages, transducers  # they need torch

        if isinstance(proposer, Segmenter):
            analyses = [analysis for analysis, _ in proposer.known.analyses]
            scorers["letters"] = letters.train(analyses, networks, seed)
        elif isinstance(proposer, Inflector):
            proposer.networks = transducers.train(proposer.examples, networks, seed)
            scorers["transducers"] = proposer.networks
        elif any(any(right) and not all(right) for right in wanted):
            scorers["passages"] = passages.train(practice.sentences, wanted, networks, seed)
    neutral = np.array([1, 0], dtype=np.float32)
    model = Model(
        task,
        proposer,
        practice.ranker,
        Ranker.fit(covered, seed, _views(task, few)),
        scorers,
        neutral,
        neutral,
    )
    return _tuned(model, dev)


def retrained(model: Model, material: Material) -> Model:
    """With its counts and its CRF made again from other data, and its weights as they are."""
    if isinstance(model.proposer, Inflector):
        return replace(
            model, proposer=Inflector(inflector.learn(material), model.proposer.networks)
        )
    proposer: Proposer = _segmenter(model.task, material)
    if isinstance(model.proposer, Glosser) and isinstance(proposer, Segmenter):
        proposer = Glosser(glosser.learn(material), proposer, model.proposer.cutting)
    return replace(model, proposer=proposer)
