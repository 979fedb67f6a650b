"""Writes forms by walking along their lemmas, many at once, under any model of the next step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.best.inflection import edits, stems
from models.best.inflection.edits import Example, Request
from models.best.ranker import Array, Lists

Ints = NDArray[np.int64]

END, COPY, DELETE, INSERT = range(4)
"""The actions. `INSERT + n` writes the alphabet's letter n."""

# What an action costs, in nats, that writes a letter which training never added.
_STRANGE = 12
_REMEMBERED_STEPS, _MOST_ADDED, _HOPELESS = 4, 60, 12


def _from_stems(examples: Sequence[Example], guessed: Mapping[str, str]) -> list[Example]:
    more = ((Request(guessed[f], cell), f) for (_, cell), f in examples if guessed.get(f, f) != f)
    return [*examples, *dict.fromkeys(more)]


@dataclass(frozen=True)
class Alphabet:
    letters: str
    """Those that some edit adds come first."""
    added: int
    vowels: str
    features: Sequence[str]
    sources: dict[str, list[str]]
    """Where any form may stand for a lemma, each known form's own features."""
    stems: dict[str, str]
    strictness: float

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Alphabet":
        lemmaless = edits.lacks_lemmas(examples)
        guessed = stems.guess(examples) if lemmaless else {}
        examples = _from_stems(examples, guessed)
        words = sorted({word for (lemma, _), form in examples for word in (lemma, form)})
        vowels = edits.vowels(words)
        strictness = 1 if lemmaless else edits.strictness(examples, vowels)
        changes = (edits.between(lemma, form, vowels, strictness) for (lemma, _), form in examples)
        added = sorted({letter for own in changes for edit in own for letter in edit.new})
        letters = "".join(dict.fromkeys([*added, *sorted(set("".join(words)))]))
        features = sorted({feature for (_, cell), _ in examples for feature in cell})
        sources = {form: sorted(cell) for (_, cell), form in examples if lemmaless}
        return cls(letters, len(added), vowels, features, sources, guessed, strictness)

    def between(self, lemma: str, form: str) -> tuple[edits.Edit, ...]:
        return edits.between(lemma, form, self.vowels, self.strictness)

    def lessons(self, examples: Sequence[Example]) -> list[Example]:
        """Those that teach edits."""
        changing = set(edits.changing(examples))
        every = enumerate(_from_stems(examples, self.stems))
        return [example for n, example in every if n >= len(examples) or example in changing]

    def views(self, requests: Sequence[Request]) -> list[Sequence[Request]]:
        """As they are; and where stems are guessed, from those."""
        bare = [Request(self.stems.get(lemma, lemma), cell) for lemma, cell in requests]
        return [requests, bare] if self.stems else [requests]

    @cached_property
    def ids(self) -> dict[str, int]:
        """0 is the edge of a word, and 1 a new letter. An added letter's id is its action."""
        return {letter: number for number, letter in enumerate(self.letters, INSERT)}

    @property
    def actions(self) -> int:
        return INSERT + self.added

    @cached_property
    def is_vowel(self) -> NDArray[np.bool_]:
        return np.array([False] * INSERT + [letter in self.vowels for letter in self.letters])


def _padded(rows: Sequence[Sequence[int]], more: int = 0) -> Ints:
    table = np.zeros((len(rows), max(1, *map(len, rows)) + more), dtype=np.int64)
    for cells, row in zip(table, rows, strict=True):
        cells[: len(row)] = row
    return table


class Walks(NamedTuple):
    owner: Ints
    """Which request each walk answers."""
    place: Ints
    actions: Ints
    """The last few, the latest first; and so are the `letters` written."""
    letters: Ints
    vowel: Ints
    memory: Array
    """Whatever the model carries from step to step."""

    def only(self, rows: NDArray[Any]) -> "Walks":
        return Walks(*(column[rows] for column in self))


Step = Callable[[Walks], tuple[Array, Array]]
"""A score for each walk's possible next actions, and its new memory."""


class Batch:
    """Requests as arrays, to be walked from the lemma's start or from its end."""

    def __init__(
        self, alphabet: Alphabet, requests: Sequence[Request], backward: bool, forget: bool = False
    ) -> None:
        """`forget` hides a third of the sources' own features, as a new word's will be."""
        self.alphabet, self.requests, self.order = alphabet, requests, -1 if backward else 1
        spelt = [[alphabet.ids.get(c, 1) for c in lemma[:: self.order]] for lemma, _ in requests]
        self.lemmas, self.lengths = _padded(spelt, 1), np.array(list(map(len, spelt)))
        numbers = {feature: number for number, feature in enumerate(alphabet.features, 1)}
        cells = []
        for number, (lemma, cell) in enumerate(requests):
            own = alphabet.sources.get(lemma, ()) if number % 3 or not forget else ()
            wanted = sorted(filter(None, map(numbers.get, cell)))
            cells.append(wanted + [len(numbers) + numbers[feature] for feature in own])
        self.cells = _padded(cells)

    def start(self, owners: Ints) -> Walks:
        none = np.zeros((len(owners), _REMEMBERED_STEPS), dtype=np.int64)
        return Walks(owners, none[:, 0], none, none, none[:, 0], np.zeros((len(owners), 0), "f"))

    def advance(self, walks: Walks, actions: Ints) -> Walks:
        letter = np.where(actions == COPY, self.lemmas[walks.owner, walks.place], actions)
        wrote = actions != DELETE
        return walks._replace(
            place=walks.place + ((actions == COPY) | (actions == DELETE)),
            actions=np.column_stack([actions, walks.actions[:, :-1]]),
            letters=np.where(
                wrote[:, None], np.column_stack([letter, walks.letters[:, :-1]]), walks.letters
            ),
            vowel=np.where(wrote & self.alphabet.is_vowel[letter], letter, walks.vowel),
        )

    def scripts(self, owners: Ints, forms: Sequence[str]) -> Ints:
        """The actions that write each form. A letter that cannot be added is -1."""
        ids, most, scripts = self.alphabet.ids, self.alphabet.actions, []
        for owner, form in zip(owners.tolist(), forms, strict=True):
            lemma, place = self.requests[owner].lemma, 0
            own, script = self.alphabet.between(lemma, form), []
            for start, old, new in own if self.order > 0 else edits.mirrored(own, len(lemma)):
                script += [COPY] * (start - place) + [DELETE] * len(old)
                script += [n if (n := ids.get(letter, most)) < most else -1 for letter in new]
                place = start + len(old)
            scripts.append(script + [COPY] * (len(lemma) - place))
        return _padded(scripts, 1)

    def follow(self, owners: Ints, scripts: Ints) -> Iterator[tuple[Ints, Walks, Ints]]:
        """For each step: which scripts still run, their walks so far, and their next actions."""
        rows, walks = np.arange(len(owners)), self.start(owners)
        for column in scripts.T:
            actions = column[rows]
            yield rows, walks, actions
            going = actions != END
            rows, actions = rows[going], actions[going]
            if not len(rows):
                return
            walks = self.advance(walks.only(going), np.maximum(actions, END))

    def log_softmax(self, walks: Walks, scores: Array) -> Array:
        """Over the actions that are possible: a walk ends when the lemma does, and not before."""
        left = walks.place < self.lengths[walks.owner]
        scores[left, END] = scores[~left, COPY] = scores[~left, DELETE] = -1e4
        scores -= scores.max(1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(1, keepdims=True))

    def log_probabilities(self, step: Step, owners: Ints, forms: Sequence[str]) -> Array:
        total, memory = np.zeros(len(forms), dtype=np.float32), None
        paths = owners.copy()
        for rows, walks, actions in self.follow(owners, self.scripts(owners, forms)):
            # Forms that have taken the same steps so far are scored once.
            _, first, same = np.unique(paths[rows], return_index=True, return_inverse=True)
            walks = (walks if memory is None else walks._replace(memory=memory)).only(first)
            scores, memory = step(walks)
            chosen = self.log_softmax(walks, scores)[same, actions]
            total[rows] += np.where(actions < 0, -_STRANGE, np.maximum(chosen, -_STRANGE))
            memory = memory[same[actions != END]]
            paths[rows] = same * (self.alphabet.actions + 1) + actions + 1
        return total

    def written(self, owner: int, script: Sequence[int]) -> str:
        lemma, letters = iter(self.requests[owner].lemma[:: self.order]), self.alphabet.letters
        steps = ((a, letters[a - INSERT] if a >= INSERT else next(lemma)) for a in script)
        return "".join(letter for action, letter in steps if action != DELETE)[:: self.order]

    def likeliest(self, step: Step, beam: int) -> list[list[str]]:
        """Up to `beam` forms for each request, the likeliest first."""
        walks = self.start(np.arange(len(self.requests)))
        totals: Array = np.zeros(len(self.requests), dtype=np.float32)
        best = totals - np.inf
        scripts = np.zeros((len(self.requests), 0), dtype=np.int64)
        ended: list[list[tuple[float, str]]] = [[] for _ in self.requests]
        while len(walks.owner) and scripts.shape[1] < self.lemmas.shape[1] + _MOST_ADDED:
            scores, memory = step(walks)
            scores = self.log_softmax(walks, scores) + totals[:, None]
            floor = np.maximum(scores.max(1), best[walks.owner]) - _HOPELESS
            # A request keeps no step that is worse than `beam` steps of one of its walks.
            cut = np.full_like(best, -np.inf)
            if beam <= scores.shape[1]:
                np.maximum.at(cut, walks.owner, np.sort(scores)[:, -beam])
            rows, actions = np.nonzero(
                (scores > floor[:, None]) & (scores >= cut[walks.owner, None])
            )
            owners, totals = walks.owner[rows], scores[rows, actions]
            order = np.lexsort((-totals, owners))
            lists = Lists(np.bincount(owners).tolist())
            kept = order[np.arange(len(order)) - np.repeat(lists.starts, lists.sizes) < beam]
            for n in kept[actions[kept] == END].tolist():
                form = self.written(owners[n], scripts[rows[n]].tolist())
                ended[owners[n]].append((totals[n], form))
                best[owners[n]] = max(best[owners[n]], totals[n])
            kept = kept[actions[kept] != END]
            rows, actions, totals = rows[kept], actions[kept], totals[kept]
            walks = self.advance(walks._replace(memory=memory).only(rows), actions)
            scripts = np.column_stack([scripts[rows], actions])
        ranked = (sorted(own, reverse=True) for own in ended)
        return [list(dict.fromkeys(form for _, form in own if form))[:beam] for own in ranked]
