"""Inflects by analogy: with other words in the same cell, and with the word's own known forms."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache

from models.best.inflection import edits
from models.best.inflection.edits import Cell, Edit, Example, Request

Rule = tuple[Edit, ...]
"""Its edits' starts count from the word's start, or if negative from beyond its end."""
Known = Counter[tuple[Cell, str]]

_EDGE, _MOST_RULES, _NEAREST, _FARTHEST, _MOST_KNOWN = 6, 40, 6, 4, 200


@lru_cache(1 << 16)
def _rules(word: str, form: str, vowels: str) -> tuple[Rule, ...]:
    """An edit inside the word is tried both as far from the start, and as far from the end."""

    def anchored(edit: Edit, to_end: bool) -> Edit:
        last = edit.start + len(edit.old) == len(word)
        return edit._replace(
            start=edit.start - (len(word) + 1) * (edit.start > 0 and (last or to_end))
        )

    found = edits.between(word, form, vowels, 1)
    return tuple(dict.fromkeys(tuple(anchored(e, way) for e in found) for way in (True, False)))


def _applied(rule: Rule, word: str) -> str:
    """Empty if the rule does not fit."""
    form, place = "", 0
    for start, old, new in rule:
        start += (len(word) + 1) * (start < 0)
        if start < place or not word.startswith(old, start):
            return ""
        form, place = form + word[place:start] + new, start + len(old)
    return form + word[place:]


def _endings(word: str) -> list[str]:
    return [f"{word[len(word) - n :]}$" for n in range(min(len(word), _EDGE) + 1)]


def _beginnings(word: str) -> list[str]:
    return [f"^{word[:n]}" for n in range(min(len(word), _EDGE // 2) + 1)]


def _nearest(known: Known, cell: Cell) -> list[tuple[Cell, str]]:
    near = (entry for entry in known if len(entry[0] ^ cell) <= _FARTHEST)
    return heapq.nsmallest(_NEAREST, near, key=lambda entry: len(entry[0] ^ cell))


class Analogies:
    def __init__(self, examples: Sequence[Example], vowels: str) -> None:
        self.forms: defaultdict[str, Known] = defaultdict(Counter)
        self.sources: defaultdict[str, list[str]] = defaultdict(list)
        self.edges: Counter[tuple[Cell, str]] = Counter()
        counts: defaultdict[Hashable, Counter[Rule]] = defaultdict(Counter)

        def count(kind: Hashable, edges: Iterable[str], word: str, form: str) -> None:
            for edge in edges:
                for rule in _rules(word, form, vowels):
                    counts[kind, edge][rule] += 1

        for (lemma, cell), form in examples:
            self.forms[lemma][cell, form] += 1
            self.sources[form].append(lemma)
            self.edges.update((cell, edge) for edge in (*_endings(form), *_beginnings(form)))
        for (lemma, cell), form in edits.changing(examples):
            count(cell, _endings(lemma) + _beginnings(lemma), lemma, form)
        pairs = dict.fromkeys(
            (one, other)
            for known in self.forms.values()
            for few in [Counter(dict(known.most_common(_MOST_KNOWN)))]
            for one in few
            for other in _nearest(few, one[0])
            if other != one
        )
        for (cell, form), (near, word) in pairs:
            count((near - cell, cell - near), _endings(word)[:3], word, form)
        self.rules = {key: found.most_common(_MOST_RULES) for key, found in counts.items()}

    def _chances(self, kind: Hashable, edges: Iterable[str], word: str) -> dict[str, float]:
        """Words that share more of an edge have the last say."""
        chances: dict[str, float] = {}
        for rules in filter(None, (self.rules.get((kind, edge)) for edge in edges)):
            votes: dict[str, int] = {}
            for rule, count in rules:
                if form := _applied(rule, word):
                    votes[form] = max(votes.get(form, 0), count)
            total = sum(votes.values()) + 1
            chances = {f: (votes.get(f, 0) + chances.get(f, 0)) / total for f in chances | votes}
        return chances

    def by_ending(self, request: Request) -> dict[str, float]:
        return self._chances(request.cell, _endings(request.lemma), request.lemma)

    def likeness(self, cell: Cell, form: str) -> Iterator[float]:
        """How far it ends, and then begins, as the cell's other forms do."""
        for edges in (_endings(form), _beginnings(form)):
            total, *counts = (self.edges.get((cell, edge), 0) for edge in edges)
            yield sum((count / total) ** 0.5 for count in counts if count)

    def known(self, lemma: str) -> Known:
        """The word's forms. Where any form may stand for a lemma, those of its forms too."""
        own = self.forms.get(lemma, Counter())
        related = [lemma, *self.sources.get(lemma, ()), *(form for _, form in own)]
        found: Known = Counter()
        for other in list(dict.fromkeys(related))[:_MOST_KNOWN]:
            found.update(self.forms.get(other, ()))
        return Counter(dict(found.most_common(_MOST_KNOWN)))

    def opinions(self, request: Request, known: Known) -> Iterator[dict[str, float]]:
        """Each form's chance: by the lemma's end, its start, near forms, and the cell's own."""
        lemma, cell = request
        yield self.by_ending(request)
        yield self._chances(cell, _beginnings(lemma), lemma)
        together: defaultdict[str, float] = defaultdict(float)
        for near, word in _nearest(known, cell):
            kind = (near - cell, cell - near)
            for form, chance in self._chances(kind, _endings(word)[:3], word).items():
                together[form] += chance / (1 + len(near ^ cell))
        yield together
        own = {form: count for (other, form), count in known.items() if other == cell}
        yield {form: count / (sum(own.values()) + 0.5) for form, count in own.items()}
