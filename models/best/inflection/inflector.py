"""Proposes forms for a lemma and a cell, and describes each with numbers for the ranker."""

import heapq
import math
import random
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from corpus import lines, paradigms
from corpus.model import Sentence, Word
from corpus.tasks import inflection
from models.best.candidates import Choices, Material, open_words
from models.best.inflection import edits
from models.best.inflection.analogy import Analogies
from models.best.inflection.edits import Example, Request
from models.best.inflection.linear import Linear
from models.best.inflection.transducers import Transducers
from models.best.inflection.walks import Alphabet, Batch
from models.best.ngrams import Ngrams
from models.best.ranker import Lists

_BEAM, _BY_ANALOGY = 8, 4
_MOST_EXAMPLES, _MOST_UNLABELLED = 40_000, 100_000


@dataclass(frozen=True)
class Known:
    """All that an inflector has learned, besides its networks."""

    words: Sequence[Word]
    attested: Sequence[str]
    """The words of the language's texts."""
    linear: Sequence[Linear]
    """From the lemma's start, and from its end."""


def examples(words: Sequence[Word]) -> list[Example]:
    every = (*words, *paradigms.from_other_forms(words), *paradigms.from_roots(words))
    found = list(dict.fromkeys((edits.request(word), edits.letters(word.form)) for word in every))
    return found if len(found) <= _MOST_EXAMPLES else random.Random(0).sample(found, _MOST_EXAMPLES)


def _words(material: Material) -> list[Word]:
    return [w for s in material.sentences for w in open_words(s) if inflection.usable(w)]


def learn(material: Material) -> Known:
    words = _words(material)
    own = examples(words)
    alphabet = Alphabet.of(own)
    linear = [Linear.fit(alphabet, own, backward) for backward in (False, True)]
    return Known(words, material.unlabelled[:_MOST_UNLABELLED], linear)


def questions(
    material: Material, folds: Sequence[list[Sentence]], most: int
) -> list[list[Sentence]]:
    """Up to `most` of each fold's items, from all over the list, that are like new ones."""
    if edits.lacks_lemmas(examples(_words(material))):
        folds = [[s for s in own if all(w.lemma != w.form for w in s.words)] for own in folds]
    return [own[:: 1 + len(own) // most] for own in folds]


def _trigrams(word: str) -> set[str]:
    return {f"^{word}$"[n : n + 3] for n in range(len(word))}


class Inflector:
    def __init__(self, known: Known, networks: Transducers | None = None) -> None:
        self.known, self.networks, self.examples = known, networks, examples(known.words)
        self.alphabet = Alphabet.of(self.examples)
        self.analogies = Analogies(self.examples, self.alphabet.vowels)
        self.cells = Counter(cell for (_, cell), _ in self.examples)
        self.attested = set(map(edits.letters, known.attested))
        words = dict.fromkeys(w for (lemma, _), form in self.examples for w in (lemma, form))
        self.spelling, self.harmony = Ngrams(words, 4), Ngrams(map(self._vowels, words), 3)

    def know(self, words: Sequence[Word]) -> None:
        """Further forms to draw analogies from."""
        if words:
            self.analogies = Analogies([*self.examples, *examples(words)], self.alphabet.vowels)

    def is_right(self, gold: Word, form: str) -> bool:
        return edits.letters(gold.form) == form

    is_fallback = is_right

    def is_complete(self, form: str) -> bool:
        return True

    def finish(self, word: Word, form: str) -> Word:
        return replace(word, form=unicodedata.normalize("NFC", form))

    def _vowels(self, word: str) -> list[str]:
        return [letter for letter in word if letter in self.alphabet.vowels]

    def _fluency(self, word: str) -> tuple[float, float]:
        letters = self.spelling.log_probabilities(word)
        return sum(letters), sum(self.harmony.log_probabilities(self._vowels(word)))

    def _described(self, request: Request, proposed: Sequence[str]) -> dict[str, list[float]]:
        (lemma, cell), known = request, self.analogies.known(request.lemma)
        opinions = list(self.analogies.opinions(request, known))
        likely = (f for own in opinions for f in heapq.nlargest(_BY_ANALOGY, own, own.__getitem__))
        forms = {form for _, form in known}
        given, fluency = _trigrams(lemma), self._fluency(lemma)
        familiar = given.union(*map(_trigrams, forms))
        shared = [math.log1p(self.cells[cell]), math.log1p(len(known))]
        shared += [len(cell.difference(self.alphabet.features))]
        return {
            form: [
                *(math.log(own.get(form, 0) + 0.002) for own in opinions),
                *(own.get(form, 0) for own in opinions),
                *(own - base for own, base in zip(self._fluency(form), fluency, strict=True)),
                *self.analogies.likeness(cell, form),
                len(new & familiar),
                len(new - familiar),
                len(form) - len(lemma),
                len(self.alphabet.between(lemma, form)),
                form == lemma,
                form in forms,
                lines.decapitalised(form) in self.attested,
                *shared,
            ]
            for form in dict.fromkeys([*proposed, *likely] or [lemma])
            for new in [_trigrams(form) - given]
        }

    def _choices(self, requests: Sequence[Request]) -> Iterator[Choices]:
        walkers = [
            (batch := Batch(self.alphabet, view, bool(backward)), model.on(batch))
            for view in self.alphabet.views(requests)
            for backward, model in enumerate(self.known.linear)
        ]
        neural = self.networks.propose(requests) if self.networks else [[]] * len(requests)
        found = zip(neural, *(batch.likeliest(step, _BEAM) for batch, step in walkers), strict=True)
        described = list(map(self._described, requests, map(list, map(chain.from_iterable, found))))
        lists = Lists(list(map(len, described)))
        owners = np.repeat(np.arange(len(requests)), lists.sizes)
        forms = [form for own in described for form in own]
        each = [batch.log_probabilities(step, owners, forms) for batch, step in walkers]
        scores = np.maximum(each, -30).reshape(-1, 2, len(forms)).mean(0)
        rest = np.array([row for own in described for row in own.values()], dtype=np.float32)
        rows = lists.split(np.column_stack([*scores, rest]))
        return map(Choices, map(list, described), rows, map(len, neural))

    def propose(self, passage: Sequence[Sentence]) -> Iterator[list[Choices]]:
        requests = [edits.request(word) for sentence in passage for word in open_words(sentence)]
        choices = self._choices(requests) if requests else iter(())
        return ([next(choices) for _ in open_words(sentence)] for sentence in passage)
