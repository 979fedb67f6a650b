"""The glossed morphs of the training data, and how well a sequence of them makes a word."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Indel

from corpus import lines
from corpus.model import Word
from corpus.tasks import segmentation
from models.best.agreement import Agreement
from models.best.ngrams import Ngrams
from models.best.segmenter import REMEMBERED
from models.best.translations import fold, lexical_parts

Label = tuple[str, str]
"""A morph's form and its gloss."""
Labels = tuple[Label, ...]
Window = tuple[str | None, str, str | None]
"""A morph's form, between those of its neighbours."""
Tally = defaultdict[Any, Counter]

UNKNOWN = "?"
_STEM, _EDGE = "stem", ""
_NONE: Counter = Counter()


def labels_of(word: Word) -> Labels:
    return tuple(zip(segmentation.pieces(word), (m.gloss for m in word.morphs), strict=True))


def _share(counts: Counter, key: Hashable, prior: float, firmness: float = 1) -> float:
    return (counts.get(key, 0) + firmness * prior) / (sum(counts.values()) + firmness)


def _windows(forms: Sequence[str]) -> Iterator[Window]:
    return zip((None, *forms), forms, (*forms[1:], None), strict=False)


def _contexts(window: Window) -> tuple[Hashable, ...]:
    before, form, after = window
    return (before, form, 0), (0, form, after), (form, before is None, after is None, 0)


def company(classes: Sequence[str], place: int) -> tuple[str, str]:
    """The classes before and after a morph."""
    padded = [_EDGE, *classes, _EDGE]
    return f"{padded[place]}<", f">{padded[place + 2]}"


class Inventory:
    def __init__(self, words: Mapping[Word, int], listed: Sequence[Label]) -> None:
        """A morph that only the lexicon has counts as seen once."""
        self.by_word: Tally = defaultdict(Counter)
        self.by_morphs: Tally = defaultdict(Counter)
        self.tokens: Tally = defaultdict(Counter)
        self.by_glosses: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        tags: Tally = defaultdict(Counter)
        for word, count in words.items():
            labels = labels_of(word)
            self.by_glosses[tuple(gloss for _, gloss in labels)].append(fold(word.form))
            for label, morph in zip(labels, word.morphs, strict=True):
                for key in (label, label[1]) if morph.pos else ():
                    tags[key][morph.pos] += 1
            self.by_word[lines.decapitalised(word.form)][labels] += count
            self.by_morphs[tuple(form for form, _ in labels)][labels] += count
            for form, gloss in labels:
                self.tokens[form][gloss] += count
        distinct = [labels for found in self.by_morphs.values() for labels in found]
        self.types: Tally = defaultdict(Counter)
        self.beside: Tally = defaultdict(Counter)
        for labels in distinct:
            forms, glosses = zip(*labels, strict=True)
            for window, gloss in zip(_windows(forms), glosses, strict=True):
                self.types[window[1]][gloss] += 1
                for context in _contexts(window):
                    self.beside[context][gloss] += 1
        for form, gloss in listed:
            for counts in (self.types[form], self.tokens[form]):
                counts[gloss] = counts[gloss] or 1
        self.spread = {form: found.total() for form, found in self.types.items()}
        self.forms: list[str] = list(self.types)
        self.folded = list(map(fold, self.forms))
        self.glosses = Counter(gloss for found in self.types.values() for gloss in found)
        votes: Counter[Label] = Counter()
        for labels in distinct:
            stem = min(labels, key=lambda one: (not lexical_parts(one[1]), self.spread[one[0]]))
            votes.update({label: 1 if label == stem else -1 for label in labels})
        self.affixes = {label for label, vote in votes.items() if vote < -1}
        self.class_of = lru_cache(REMEMBERED)(self._class_of)
        self.sequence = Ngrams(distinct, 3)
        self.shape = Ngrams(map(self.classes, distinct), 4)
        self.agreement = Agreement((labels, self.classes(labels)) for labels in distinct)
        self._count_company(distinct)
        self.kinds = {key: self._kind(found) for key, found in self.kept.items()}
        self.kinds |= {key: found.most_common(1)[0][0] for key, found in tags.items()}
        self.fine_shape = Ngrams(map(self._fine_classes, distinct), 3)
        self.usual_company = {
            affix: _share(self.kept[None], affix, 1e-3) for affix in (*self.kept[None], None)
        }
        self.chances = lru_cache(REMEMBERED)(self._chances)
        self.options = lru_cache(REMEMBERED)(self._options)
        self.affinity = lru_cache(REMEMBERED)(self._affinity)
        self.similar = lru_cache(REMEMBERED)(self._similar)

    def is_stem(self, label: Label) -> bool:
        return label[1] == UNKNOWN or (label not in self.affixes and bool(lexical_parts(label[1])))

    def _class_of(self, label: Label) -> str:
        return _STEM if self.is_stem(label) else label[1]

    def classes(self, labels: Labels) -> list[str]:
        return list(map(self.class_of, labels))

    def _kind(self, kept: Counter) -> str:
        """Where no part of speech is given, a stem's commonest neighbour stands for it."""
        affixes = [affix for affix in kept if len(affix) > 1]
        return max(affixes, key=lambda a: (kept[a], self.kept[None][a]), default=_STEM)

    def _fine_classes(self, labels: Labels) -> list[str]:
        return [
            self.kinds.get(label) or self.kinds.get(label[1], _STEM) if kind == _STEM else kind
            for label, kind in zip(labels, self.classes(labels), strict=True)
        ]

    def _count_company(self, distinct: Sequence[Labels]) -> None:
        """Affixes that go with the same stems stand in for the stems' word classes."""
        self.kept: Tally = defaultdict(Counter)
        for labels in distinct:
            classes = self.classes(labels)
            for place, label in enumerate(labels):
                for affix in company(classes, place) if self.is_stem(label) else ():
                    for key in (label, label[1], None):
                        self.kept[key][affix] += 1
        self.together: Tally = defaultdict(Counter)
        for key, found in self.kept.items():
            usual = [affix for affix, _ in found.most_common(12)] if type(key) is tuple else []
            for affix in usual:
                self.together[affix].update(other for other in usual if other != affix)

    def _affinity(self, stem: Label | str, affix: str) -> float:
        """How much likelier than others this stem, or any with this gloss, is to take the affix."""
        if not (
            own := self.kept.get(stem) or self.kept.get(stem[-1] if type(stem) is tuple else 0)
        ):
            return 0
        base, usual = self.usual_company.get(affix, self.usual_company[None]), own.most_common(6)
        alike = sum(n * _share(self.together[other], affix, base, 5) for other, n in usual)
        return math.log(_share(own, affix, alike / sum(n for _, n in usual), 6) / base)

    def _similar(self, form: str) -> dict[str, float]:
        """The glosses of stems that are spelt almost alike, with how alike."""
        found: dict[str, float] = {}
        scorer = Indel.normalized_similarity
        for _, score, n in process.extract(
            fold(form), self.folded, scorer=scorer, score_cutoff=0.66
        ):
            other = self.forms[n]
            for gloss, _ in self.types[other].most_common(2):
                if (other, gloss) not in self.affixes:
                    found.setdefault(gloss, score)
        return found

    def _chances(self, window: Window, gloss: str) -> list[float]:
        """The log-probability of a gloss: by its form alone, then by each thing beside that."""
        base = _share(self.types.get(window[1], _NONE), gloss, 0.02, 0.5)
        beside = [_share(self.beside.get(key, _NONE), gloss, base) for key in _contexts(window)]
        return list(map(math.log, [base, *beside]))

    def _options(self, window: Window) -> list[tuple[float, Label]]:
        known = self.types.get(form := window[1])
        glosses = [gloss for gloss, _ in known.most_common(12)] if known else [UNKNOWN]
        return [(sum(self.chances(window, gloss)) / 3, (form, gloss)) for gloss in glosses]

    def readings(self, forms: Sequence[str], most: int) -> list[tuple[float, Labels]]:
        """The likeliest glosses for these morphs. A morph that training lacks gets UNKNOWN."""
        beam: list[tuple[float, Labels]] = [(0.0, ())]
        for options in map(self.options, _windows(forms)):
            longer = [(s + p, (*labels, label)) for s, labels in beam for p, label in options]
            beam = sorted(longer, reverse=True)[:most]
        return beam

    def describe(self, word: str, labels: Labels) -> Iterator[float]:
        forms, glosses = zip(*labels, strict=True)
        for seen in (self.by_word.get(word, _NONE), self.by_morphs.get(forms, _NONE)):
            count, total = seen.get(labels, 0), seen.total()
            yield from (math.log((count + 0.1) / (total + 0.2)), math.log1p(total), count > 0)
        by_form, *beside = zip(*map(self.chances, _windows(forms), glosses), strict=True)
        yield from map(sum, (by_form, *beside))
        yield self.agreement.of_glosses(labels, list(map(math.exp, by_form)))
        tokens = [_share(self.tokens.get(f, _NONE), gloss, 0.02, 0.5) for f, gloss in labels]
        yield from (sum(map(math.log, tokens)), math.log(min(tokens)))
        counts = [self.tokens.get(form, _NONE).get(gloss, 0) for form, gloss in labels]
        yield from (math.log1p(min(counts)), counts.count(0), len(labels))
        yield sum(len(form) for form in forms if form not in self.spread)
        yield math.log1p(min(self.spread.get(form, 0) for form in forms))
        classes = self.classes(labels)
        yield from self.agreement.of_classes(frozenset(classes))
        yield sum(self.sequence.log_probabilities(labels))
        shape = self.shape.log_probabilities(classes)
        yield from (sum(shape), min(shape), classes.count(_STEM), _STEM in classes)
        yield sum(self.fine_shape.log_probabilities(self._fine_classes(labels)))
        alike = self.by_glosses.get(glosses, ())
        nearest = process.extractOne(fold(word), alike, scorer=Indel.normalized_similarity)
        yield from (nearest[1] if nearest else 0, math.log1p(len(alike)))
        fits = [
            self.affinity(label, affix)
            for place, label in enumerate(labels)
            for affix in (company(classes, place) if classes[place] == _STEM else ())
        ]
        yield from (sum(fits), min(fits, default=0))
