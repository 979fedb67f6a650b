"""What one sentence's translation says about the glosses of its words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from models.best.inventory import Inventory, Labels
from models.best.segmenter import REMEMBERED
from models.best.translations import Dictionary, Token, fold, lexical_parts, likeness

SUPPORT_FEATURES, GUESS_FEATURES = 12, 14


class Match(NamedTuple):
    strength: float = 0
    chance: float = 0
    likeness: float = 0
    place: int = -1


class Meanings:
    """The glosses that a translation's word suggests for a stem."""

    def __init__(self, dictionary: Dictionary, inventory: Inventory) -> None:
        self.dictionary, self.inventory = dictionary, inventory
        self.by_start: defaultdict[str, set[str]] = defaultdict(set)
        for form, found in inventory.types.items():
            for gloss in found:
                for part in lexical_parts(gloss) if inventory.is_stem((form, gloss)) else ():
                    self.by_start[part[:3]].add(gloss)
        self.of = lru_cache(REMEMBERED)(self._of)

    def _of(self, word: str, main: bool) -> tuple[float, dict[str, list[float]]]:
        """How likely the word is to be some stem's gloss at all; and each gloss, with features."""
        lower, known = word.lower(), self.inventory.glosses
        table = self.dictionary.glosses.get(lower, {})
        chances = {gloss: chance for gloss, chance in table.items() if lexical_parts(gloss)}
        alike = {
            gloss: max(likeness(part, fold(word)) for part in parts) / len(parts) ** 0.5
            for gloss in sorted(self.by_start.get(fold(word)[:3], ()))
            for parts in [lexical_parts(gloss)]
        }
        lemma, seen = self.dictionary.lemma(lower), self.dictionary.counts.get(lower, 0)
        glosses = [gloss for gloss in list(chances)[:2] if chances[gloss] > 0.08]
        glosses += [g for g in sorted(alike, key=lambda g: -alike[g])[:2] if alike[g] > 0.6]
        glosses += [lemma, lower, word] if main and (seen < 4 or not glosses) else []
        content = max([*chances.values(), 0.01]) + 1 / (1 + seen)
        return content * min(len(word), 5) / 5, {
            gloss: [
                chances.get(gloss, 0),
                alike.get(gloss, 0),
                math.log1p(known[gloss]),
                gloss == lemma,
                gloss == lower,
                math.log1p(seen),
            ]
            for gloss in glosses
        }


class Echoes:
    """Which stems and translation words keep turning up together in the passage being analysed."""

    def __init__(self, sentences: Iterable[tuple[Iterable[str], Sequence[Token]]]) -> None:
        self.stems: defaultdict[str, set[int]] = defaultdict(set)
        self.words: defaultdict[str, set[int]] = defaultdict(set)
        for number, (stems, words) in enumerate(sentences):
            for stem in stems if words else ():
                self.stems[stem].add(number)
            for word in words:
                self.words[fold(word.text)[:5]].add(number)

    def between(self, stem: str, word: str) -> list[float]:
        """In the other sentences: how often they meet, and how seldom each comes alone."""
        stems, words = self.stems[stem], self.words[fold(word)[:5]]
        both = max(len(stems & words) - 1, 0)
        return [
            math.log1p(both),
            (both + 0.3) / (len(stems) or 1),
            (both + 0.3) / (len(words) or 1),
        ]


class Hints:
    def __init__(
        self, meanings: Meanings, echoes: Echoes, words: Sequence[Token], usual: Sequence[Labels]
    ) -> None:
        """`usual` has each word's likeliest labels, which account for parts of the translation."""
        self.meanings, self.echoes, self.words, self.usual = meanings, echoes, words, usual
        self.chances: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        self.by_start: defaultdict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(words):
            self.by_start[fold(word.text)[:3]].append(place)
            for gloss, chance in meanings.dictionary.glosses.get(word.text.lower(), {}).items():
                self.chances[gloss].append((place, chance))
        self._matches: dict[str, list[Match]] = {}
        self.claims: list[dict[int, float]] = [{} for _ in words]
        for number, labels in enumerate(usual):
            for _, gloss in labels:
                best = self._match(gloss, number)
                for match in self._matches[gloss]:
                    self.claims[match.place][number] = match.strength * (
                        1 if match == best else 0.5
                    )

    def _distance(self, place: int, number: int) -> float:
        return abs(self.words[place].place - (number + 0.5) / len(self.usual))

    def _match(self, gloss: str, number: int) -> Match:
        """The word of the translation that best accounts for a gloss of the word at `number`."""
        if (found := self._matches.get(gloss)) is None:
            chances, parts = dict(self.chances.get(gloss, ())), lexical_parts(gloss)
            alike: defaultdict[int, float] = defaultdict(float)
            for part in parts:
                for place in self.by_start.get(part[:3], ()):
                    alike[place] += likeness(part, fold(self.words[place].text)) / len(parts) ** 0.5
            both = ((chances.get(p, 0), alike.get(p, 0), p) for p in sorted({*chances, *alike}))
            found = self._matches[gloss] = [Match(max(c, a**2), c, a, p) for c, a, p in both]
        if len(found) < 2:
            return found[0] if found else Match()
        return max(found, key=lambda m: m.strength - 0.3 * self._distance(m.place, number))

    def _claimed(self, place: int, number: int) -> float:
        own = self.usual[number]
        return min(1, sum(s for n, s in self.claims[place].items() if self.usual[n] != own))

    def support(self, number: int, labels: Labels) -> tuple[int, list[float]]:
        """Which word of the translation renders this reading, if any; and features."""
        if not self.words:
            return -1, [0] * SUPPORT_FEATURES
        top, form, affixes, missed, stems = Match(), "", 0.0, 0.0, 0.0
        for label in labels:
            match = self._match(label[1], number)
            if not match.strength:
                missed += self.meanings.dictionary.anchored.get(label[1], 0)
            elif label in self.meanings.inventory.affixes:
                affixes += match.strength
            else:
                (top, form), stems = max((top, form), (match, label[0])), stems + match.strength
        if not top.strength:
            return -1, [1, affixes, missed, *[0] * (SUPPORT_FEATURES - 3)]
        free, near = 1 - self._claimed(top.place, number), 1 - self._distance(top.place, number)
        found = [top.chance**0.5, top.likeness, top.strength * free, top.strength * near]
        echo = self.echoes.between(form, self.words[top.place].text)
        return top.place, [1, affixes, missed, stems, 1, *found, *echo]

    def guesses(self, number: int, form: str, most: int) -> dict[str, list[float]]:
        """Glosses for a stem, from the `most` words that the other glosses least account for."""
        ranked = []
        for place, word in enumerate(self.words):
            content, glosses = self.meanings.of(word.text, word.main)
            if glosses:
                loan = Indel.normalized_similarity(fold(form), fold(word.text), score_cutoff=0.45)
                claimed, distance = self._claimed(place, number), self._distance(place, number)
                _, of_stem, of_word = self.echoes.between(form, word.text)
                hope = content * (1.03 - claimed) * math.exp(4 * loan - 2 * distance)
                features = [loan, claimed, distance, min(len(word.text), 8), word.name, word.main]
                ranked.append((hope * of_stem * of_word**0.5, place, features, glosses))
        total = sum(hope for hope, *_ in ranked)
        return {
            gloss: [math.log(hope / total), hope / total, *features, *own]
            for hope, _, features, glosses in sorted(ranked)[-most:]
            for gloss, own in glosses.items()
        }
