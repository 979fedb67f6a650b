"""Proposes glossed analyses for the words of a sentence, and describes each for the ranker."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from corpus import lines
from corpus.model import Morph, Sentence, Word
from models.best import phrases, translations
from models.best.candidates import Choices, Material, open_words
from models.best.hints import GUESS_FEATURES, Echoes, Hints, Meanings
from models.best.inventory import UNKNOWN, Inventory, Labels, company, labels_of
from models.best.ranker import Ranker
from models.best.segmenter import Segmenter, example
from models.best.tiers import Tiers
from models.best.units import morphs_of

SOURCES = ("translation", "similar morph", "spelling")
"""Where a gloss may come from, when training does not have it for that morph."""
GUESSED = "gloss from"
"""The further tier of a morph that names it."""

_MOST_CLOSED, _MOST_OPEN, _MOST_CUTTINGS = 16, 3, 5
# A word that has been seen this often is not given a new meaning from the translation.
_FAMILIAR = 25
_REMEMBERED = 1 << 12
_NO_GUESS = [0.0] * (len(SOURCES) + 3 + GUESS_FEATURES)
_GLOSS = itemgetter(1)


class Reading(NamedTuple):
    labels: Labels
    guessed: int = -1
    """The morph whose gloss comes from `source`."""
    source: str = ""
    anchor: int = -1
    """The word of the translation that renders it."""

    @property
    def glosses(self) -> tuple[str, ...]:
        return tuple(map(_GLOSS, self.labels))

    def with_guess(self, place: int, gloss: str, source: str) -> "Reading":
        labels = list(self.labels)
        labels[place] = (labels[place][0], gloss)
        return Reading(tuple(labels), place, source)


Described = tuple[Reading, list[float]]


@dataclass(frozen=True)
class Known:
    """All that a glosser has learned, besides its segmenter."""

    words: dict[Word, int]
    listed: Sequence[Morph]
    phrases: dict[str, int]
    dictionary: translations.Dictionary


def learn(material: Material) -> Known:
    words = [word for sentence in material.sentences for word in open_words(sentence)]
    partly = (m for w in words if w.segmented and not w.analysed for m in w.morphs)
    listed = [*(morph for word in material.lexicon for morph in word.morphs), *partly]
    # A grammar that glosses its words whole still says what they mean.
    whole = (w for w in words if w.gloss and not w.morphs and w.status != "predicted")
    listed += [Morph(lines.decapitalised(word.form), word.gloss) for word in whole]
    return Known(
        Counter(replace(word, status="", confidence=None) for word in words if word.analysed),
        [morph for morph in dict.fromkeys(listed) if morph.gloss],
        phrases.learn(material.sentences),
        translations.learn(material.sentences),
    )


class Glosser:
    def __init__(self, known: Known, segmenter: Segmenter, cutting: Ranker) -> None:
        self.known, self.segmenter, self.cutting = known, segmenter, cutting
        self.inventory = Inventory(known.words, [(m.form, m.gloss) for m in known.listed])
        self.meanings = Meanings(known.dictionary, self.inventory)
        self.options = lru_cache(_REMEMBERED)(self._options)
        # Without a translation, a word's choices are the same wherever it stands.
        no_hints = Hints(self.meanings, Echoes(()), (), ())
        self.alone = lru_cache(_REMEMBERED)(partial(self._choices, hints=no_hints))
        self.finished = lru_cache(8 * _REMEMBERED)(self._finished)

    @cached_property
    def tiers(self) -> Tiers:
        return Tiers(self.known.words, self.known.listed)

    def is_right(self, gold: Word, reading: Reading) -> bool:
        return reading.glosses == tuple(morph.gloss for morph in gold.morphs)

    def is_fallback(self, gold: Word, reading: Reading) -> bool:
        wanted = labels_of(gold)
        return len(wanted) == len(reading.labels) and all(
            given in (label, (label[0], UNKNOWN))
            for label, given in zip(wanted, reading.labels, strict=True)
        )

    def is_complete(self, reading: Reading) -> bool:
        return UNKNOWN not in map(_GLOSS, reading.labels)

    def finish(self, word: Word, reading: Reading) -> Word:
        return self.finished(word, Reading(*reading[:3]))

    def _finished(self, word: Word, reading: Reading) -> Word:
        done = self.tiers.filled(word, reading.labels)
        if reading.source and not (word.morphs and word.morphs[reading.guessed].gloss):
            morphs, morph = list(done.morphs), done.morphs[reading.guessed]
            others = (*morph.others, (GUESSED, reading.source))
            morphs[reading.guessed] = replace(morph, others=others)
            return replace(done, morphs=tuple(morphs))
        return done

    def _cuttings(self, word: str) -> dict[tuple[str, ...], float]:
        choices = self.segmenter.choices(word)
        (scores,) = self.cutting.log_probabilities([choices.rows])
        seen = self.segmenter.words.get(word, ())
        return {
            morphs_of(choices.analyses[n]): float(scores[n])
            for rank, n in enumerate(np.argsort(-scores, kind="stable"))
            if (rank < _MOST_CUTTINGS and scores[n] > -6) or choices.analyses[n] in seen
        }

    def _options(self, word: str, given: tuple[str, ...]) -> list[Described]:
        """The word's readings without its sentence, the likeliest first."""
        inventory = self.inventory
        seen = inventory.by_word.get(word, Counter())
        found: dict[Labels, tuple[float, float]] = {}
        for forms, cutting in ({given: 0.0} if given else self._cuttings(word)).items():
            own = inventory.by_morphs.get(forms, Counter())
            scores = {labels: score for score, labels in inventory.readings(forms, _MOST_CLOSED)}
            for labels, count in own.most_common(_MOST_CLOSED):
                scores[labels] = math.log((count + 3 * seen[labels]) / own.total() + 0.05)
            best = max(scores, key=scores.__getitem__)
            if seen.total() < _FAMILIAR and all(form in inventory.spread for form in forms):
                # Any stem may have a meaning that training lacks.
                stem = min(range(len(forms)), key=lambda n: inventory.spread[forms[n]])
                scores[Reading(best).with_guess(stem, UNKNOWN, "").labels] = scores[best] - 4
            found |= {labels: (score + cutting, cutting) for labels, score in scores.items()}
        closed: dict[tuple[str, ...], Labels] = {}
        unknown = []
        for labels in sorted(found, key=found.__getitem__, reverse=True):
            if UNKNOWN in (glosses := tuple(map(_GLOSS, labels))):
                unknown.append(labels)
            elif found[labels][0] > -9 or not closed:
                closed.setdefault(glosses, labels)
        kept = [*list(closed.values())[:_MOST_CLOSED], *unknown[: 1 if seen else _MOST_OPEN]]
        return [
            (Reading(labels), [*found[labels], bool(given), *inventory.describe(word, labels)])
            for labels in sorted(kept, key=found.__getitem__, reverse=True)
        ]

    def _guesses(
        self, word: Word, number: int, reading: Reading, hints: Hints
    ) -> Iterator[Described]:
        """`reading` with each gloss that its one unknown morph may have."""
        if reading.glosses.count(UNKNOWN) != 1:
            return
        inventory, place = self.inventory, reading.glosses.index(UNKNOWN)
        form = reading.labels[place][0]
        known = inventory.types.get(form, ())
        capital = word.form[0].isupper()
        spelt = form[:1].upper() + form[1:] if capital and not place else form
        guessed = hints.guesses(number, form, 3 if known else 6)
        found = {gloss: ("translation", own) for gloss, own in guessed.items()}
        nothing = [0.0] * GUESS_FEATURES
        similar = inventory.similar(form) if inventory.spread.get(form, 0) < 4 else {}
        found |= {gloss: ("similar morph", nothing) for gloss in similar if gloss not in found}
        if form and not known:
            found.setdefault(spelt, ("spelling", nothing))
        affixes = company(inventory.classes(reading.labels), place)
        for gloss, (source, features) in found.items():
            if gloss not in known:
                fit = sum(inventory.affinity(gloss, affix) for affix in affixes)
                own = [source == name for name in SOURCES] + [
                    similar.get(gloss, 0),
                    fit,
                    gloss == spelt,
                ]
                yield reading.with_guess(place, gloss, source), [*own, *features]

    def propose(self, passage: Sequence[Sentence]) -> Iterator[list[Choices]]:
        """A word that already has morphs keeps them, and only gets glosses."""
        translated = list(map(translations.words_of, passage))
        options = [
            [self.options(*example(word)) for word in open_words(sentence) if words]
            for sentence, words in zip(passage, translated, strict=True)
        ]
        forms = ({f for own in found for r, _ in own for f, _ in r.labels} for found in options)
        echoes = Echoes(zip(forms, translated, strict=True))
        for sentence, found, tokens in zip(passage, options, translated, strict=True):
            hints = Hints(self.meanings, echoes, tokens, [own[0][0].labels for own in found])
            words = list(open_words(sentence))
            choices = (
                self._choices(word, number, hints) if tokens else self.alone(word, min(number, 1))
                for number, word in enumerate(words)
            )
            yield list(map(self._among_neighbours, choices, phrases.settings(words)))

    def _choices(self, word: Word, number: int, hints: Hints) -> Choices:
        name = word.form[0].isupper() and number > 0
        rows: dict[object, Described] = {}
        for plain, features in self.options(*example(word)):
            for reading, guess in ((plain, _NO_GUESS), *self._guesses(word, number, plain, hints)):
                glosses = reading.glosses
                complete = UNKNOWN not in glosses
                if (key := glosses if complete else reading.labels) not in rows:
                    named = any(map(str.istitle, glosses))
                    anchor, support = hints.support(number, reading.labels)
                    last = [0] * phrases.FEATURES + [complete, named, name, name and named]
                    rows[key] = Reading(*reading[:3], anchor), [*features, *guess, *support, *last]
        readings, table = zip(*rows.values(), strict=True)
        return Choices(readings, np.array(table, dtype=np.float32))

    def _among_neighbours(self, choices: Choices, around: Sequence[int]) -> Choices:
        readings = (reading.labels for reading in choices.analyses)
        if not (evidence := phrases.evidence(self.known.phrases, around, readings)):
            return choices
        rows = choices.rows.copy()
        rows[:, -4 - phrases.FEATURES : -4] = evidence
        return Choices(choices.analyses, rows)
