"""The scorers. Each works from sums over sentences, so one bootstrap serves them all.

docs/results.md defines them.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from corpus import leipzig, tasks
from corpus.model import Sentence, Text, Word
from corpus.record import Record
from corpus.tasks import inflection, segmentation
from eval import translations
from eval.metric import Counts, Metric

VERSION = 1
"""Part of every score's signature. It changes when a definition does."""


def _f1(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Counts:
    return 2 * (Counter(gold) & Counter(predicted)).total(), len(gold) + len(predicted)


def _by_position(gold: Sequence[str], predicted: Sequence[str]) -> Counts:
    return sum(map(str.__eq__, gold, predicted, strict=False)), len(gold)


def _segmented_alike(gold: Word, predicted: Word) -> Counts:
    return segmentation.pieces(gold) == segmentation.pieces(predicted), 1


def _morphs(word: Word) -> list[str]:
    return list(filter(None, segmentation.pieces(word)))


def _distance(gold: Word, predicted: Word) -> Counts:
    return Levenshtein.distance(*(segmentation.target(w).split() for w in (gold, predicted))), 1


def _liu_f1(gold: Word, predicted: Word) -> Counts:
    wanted, given = segmentation.pieces(gold), segmentation.pieces(predicted)
    return 2 * sum(morph in wanted for morph in given), len(wanted) + len(given)


def _liu_distance(gold: Word, predicted: Word) -> Counts:
    return Levenshtein.distance(segmentation.target(gold), segmentation.target(predicted)), 1


def glosses(word: Word) -> list[str]:
    """A system that gives no morphs is scored on the parts of its word gloss."""
    return [m.gloss for m in word.morphs] or [gloss for _, gloss in leipzig.split(word.gloss)]


def _labels(word: Word) -> list[tuple[str, str]]:
    return list(zip(segmentation.pieces(word), glosses(word), strict=False))


def _weighted_f1(gold: Word, predicted: Word) -> Counts:
    """Morphs and glosses each count by themselves, so a gloss can be right on a wrong morph."""
    morphs = _f1(_morphs(gold), _morphs(predicted))
    named = _f1(*(list(filter(None, glosses(word))) for word in (gold, predicted)))
    return morphs[0] + named[0], morphs[1] + named[1]


def _gloss_line(sentence: Sentence, missing: str = "") -> list[str]:
    if line := dict(sentence.others).get("gloss line"):
        return line.split()
    tokens = (
        (leipzig.glosses(w.morphs) if w.morphs else w.gloss) or ("" if w.punctuation else missing)
        for w in sentence.words
    )
    return list(filter(None, tokens))


def _sigmorphon(divide: Callable[[str], list[str]]) -> Callable[[Sentence, Sentence], Counts]:
    def count(gold: Sentence, predicted: Sentence) -> Counts:
        # A word that a system leaves unglossed keeps its place, if the gold line gives it one.
        pairs = zip(gold.words, predicted.words, strict=False)
        if len(gold.words) == len(predicted.words) and not dict(predicted.others).get("gloss line"):
            kept = tuple(given for wanted, given in pairs if wanted.morphs or wanted.gloss)
            predicted = Sentence("", kept) if "gloss line" not in dict(gold.others) else predicted
        lines = _gloss_line(gold), _gloss_line(predicted, missing="?")
        return _by_position(*(divide(" ".join(line)) for line in lines))

    return count


METRICS: dict[str, dict[str, Metric]] = {
    "segmentation": {
        "word_accuracy": Metric("Word accuracy", _segmented_alike),
        "morpheme_f1": Metric("Morpheme F1", lambda g, p: _f1(_morphs(g), _morphs(p))),
        "edit_distance": Metric("Edit distance", _distance, percentage=False),
        "liu_f1": Metric("F1, as Liu et al.", _liu_f1, main=False),
        "liu_distance": Metric("Distance, as Liu et al.", _liu_distance, None, False, False),
    },
    "glossing": {
        "word_accuracy": Metric("Word accuracy", lambda g, p: (glosses(g) == glosses(p), 1)),
        "morpheme_accuracy": Metric(
            "Morpheme accuracy", lambda g, p: _by_position(glosses(g), glosses(p))
        ),
        "label_f1": Metric("Joint-label F1", lambda g, p: _f1(_labels(g), _labels(p))),
        "weighted_f1": Metric("Weighted F1", _weighted_f1, main=False),
        "sigmorphon_word_accuracy": Metric(
            "Word accuracy, as SIGMORPHON", of_sentence=_sigmorphon(str.split), main=False
        ),
        "sigmorphon_morpheme_accuracy": Metric(
            "Morpheme accuracy, as SIGMORPHON",
            of_sentence=_sigmorphon(re.compile(r"[\s-]").split),
            main=False,
        ),
    },
    "inflection": {
        "word_accuracy": Metric("Accuracy", lambda g, p: (g.form == p.form, 1)),
        "edit_distance": Metric(
            "Edit distance", lambda g, p: (Levenshtein.distance(g.form, p.form), 1), None, False
        ),
    },
    "translation": translations.METRICS,
    "reverse-translation": translations.METRICS,
}
"""A task's first is its headline."""

SUBSETS = {
    "seen_word": "Words seen in training",
    "seen_morphs": "New words of seen morphs",
    "unseen_morph": "Words with an unseen morph",
    "seen_1": "Seen once",
    "seen_2_4": "Seen 2-4 times",
    "seen_5_19": "Seen 5-19 times",
    "seen_20": "Seen 20 times or more",
    "new_sentence": "In new sentences",
}
"""Word accuracy is also given for each of these, as `word_accuracy.seen_word` and so on."""

_BANDS = {20: "seen_20", 5: "seen_5_19", 2: "seen_2_4", 1: "seen_1"}


def _of_forms(training: Sequence[Text]) -> dict[str, Metric]:
    words = list(tasks.items(inflection, training))
    lemmas, cells = {w.lemma for w in words}, {inflection.cell(w.features) for w in words}

    def within(label: str, holds: Callable[[Word], bool]) -> Metric:
        return Metric(label, lambda g, p: (holds(g) and g.form == p.form, holds(g)), main=False)

    return {
        "word_accuracy.seen_lemma": within("Lemmas seen in training", lambda w: w.lemma in lemmas),
        "word_accuracy.new_lemma": within("New lemmas", lambda w: w.lemma not in lemmas),
        "word_accuracy.new_cell": within(
            "New bundles of features", lambda w: inflection.cell(w.features) not in cells
        ),
    }


def for_task(task: str, training: Sequence[Text] | None = None) -> dict[str, Metric]:
    """The task's metrics; given the training texts, also its word accuracy on each subset."""
    if training is None or tasks.translates(task):
        return METRICS[task]
    if task == "inflection":
        return METRICS[task] | _of_forms(training)
    units = _labels if task == "glossing" else segmentation.pieces
    words = Counter(tasks.items(tasks.load(task), training))
    forms = Counter(map(segmentation.source, words.elements()))
    morphs = {unit for word in words for unit in units(word)}
    sentences = {sentence.skeleton for text in training for sentence in text.sentences}
    right = METRICS[task]["word_accuracy"].of_word
    assert right

    @cache
    def subsets(gold: Word) -> tuple[str, ...]:
        if seen := forms[segmentation.source(gold)]:
            return "seen_word", next(band for least, band in _BANDS.items() if seen >= least)
        return ("seen_morphs" if morphs.issuperset(units(gold)) else "unseen_morph",)

    def within(subset: str) -> Metric:
        def of_word(gold: Word, predicted: Word) -> Counts:
            return right(gold, predicted) if subset in subsets(gold) else (0, 0)

        def of_sentence(gold: Sentence, predicted: Sentence) -> Counts:
            new = () if gold.skeleton in sentences else word_pairs(task, gold, predicted)
            return sum(right(*pair)[0] for pair in new), len(new)

        if subset == "new_sentence":
            return Metric(SUBSETS[subset], of_sentence=of_sentence, main=False)
        return Metric(SUBSETS[subset], of_word, main=False)

    return METRICS[task] | {f"word_accuracy.{subset}": within(subset) for subset in SUBSETS}


def word_pairs(task: str, gold: Sentence, predicted: Sentence) -> list[tuple[Word, Word]]:
    """Each gold word that the task scores, with the prediction in its place."""
    usable = tasks.load(task).usable
    wanted, given = ([w for w in s.words if not w.punctuation] for s in (gold, predicted))
    return [pair for pair in zip_longest(wanted, given, fillvalue=Word("")) if usable(pair[0])]


def count(
    task: str, metrics: dict[str, Metric], pairs: Iterable[tuple[Sentence, Sentence]]
) -> dict[str, list[Counts]]:
    """Each metric's counts for each pair of a gold and a predicted sentence."""
    counts: dict[str, list[Counts]] = {name: [] for name in metrics}
    for gold, predicted in pairs:
        words = word_pairs(task, gold, predicted)
        for name, metric in metrics.items():
            found = [metric.of_sentence(gold, predicted)] if metric.of_sentence else []
            found += [metric.of_word(*pair) for pair in words] if metric.of_word else []
            counts[name].append((sum(top for top, _ in found), sum(of for _, of in found)))
    return counts


def headline(task: str) -> str:
    return next(iter(METRICS[task]))


def dev_score(run: Record) -> float:
    """What every choice between runs goes by: word accuracy, or as in Parida et al., BLEU."""
    found = run["parts"]["dev"]["metrics"]
    return float(found.get("word_accuracy", found.get("bleu"))["values"][0])
