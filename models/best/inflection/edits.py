"""A form as edits of its lemma: the letters that are kept, deleted and inserted.

Words are decomposed (NFD) here, so that adding an accent or a tone is one edit on any vowel.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from corpus.model import Word
from corpus.tasks import inflection
from models.best.vowels import find

Cell = frozenset[str]

# A kept consonant gains 1, and a kept vowel less. Inside a word, a changed letter costs `_GAP`, and
# one that is added or lost `_UNEVEN` more. An auxiliary between two words costs `_WORD`.
_VOWEL, _GAP, _UNEVEN, _WORD = 0.5, 0.33, 0.15, 0.5
_REACH, _RECENT = 5, 40


class Request(NamedTuple):
    lemma: str
    cell: Cell


Example = tuple[Request, str]


class Edit(NamedTuple):
    start: int
    old: str
    new: str


def letters(written: str) -> str:
    return unicodedata.normalize("NFD", written)


def request(word: Word) -> Request:
    return Request(letters(word.lemma), inflection.cell(word.features))


def lacks_lemmas(examples: Sequence[Example]) -> bool:
    """Whether nearly every form is a source too, as when texts attest no lemma."""
    forms, sources = {form for _, form in examples}, {lemma for (lemma, _), _ in examples}
    return len(forms & sources) > 0.8 * len(forms)


def changing(examples: Sequence[Example]) -> Sequence[Example]:
    """Without lemmas, a form from itself only says which cell it fills, and would teach copying."""
    if not lacks_lemmas(examples):
        return examples
    return [(request, form) for request, form in examples if request.lemma != form] or examples


@lru_cache(1 << 17)
def between(lemma: str, form: str, vowels: str, strictness: float) -> tuple[Edit, ...]:
    """A local alignment: affixes cost nothing, and so no letter of theirs is matched by chance."""
    paths: list[tuple[float, int, int, Any]] = []
    for i, letter in enumerate(lemma):
        near = [path for path in paths[-_RECENT:] if i - path[1] <= _REACH]
        for j in (j for j, other in enumerate(form) if other == letter):
            best, before = -0.01 * (i + j), None
            for path in near:
                if path[2] >= j or path[0] <= best:
                    continue
                lost, added = i - path[1] - 1, j - path[2] - 1
                cost = strictness * (_GAP * max(lost, added) + _UNEVEN * abs(lost - added))
                inserts_word = not lost and added > 2 and " " in form[j - added : j]
                score = path[0] - (_WORD if inserts_word else cost)
                if score > best:
                    best, before = score, path
            paths.append((best + (_VOWEL if letter in vowels else 1), i, j, before))
    kept, last = [(len(lemma), len(form))], max(paths, key=itemgetter(0), default=None)
    while last:
        kept, last = [last[1:3], *kept], last[3]
    return tuple(
        Edit(a + 1, lemma[a + 1 : i], form[b + 1 : j])
        for (a, b), (i, j) in pairwise([(-1, -1), *kept])
        if i + j > a + b + 2
    )


def strictness(examples: Sequence[Example], vowels: str) -> float:
    """Where edits seldom recur, forms are unlike their lemmas, and stray matches are chance."""
    found = {e[1:] for (lemma, _), form in examples for e in between(lemma, form, vowels, 1)}
    return 4.5 if len(found) > 0.7 * len(examples) > 300 else 1


def mirrored(edits: tuple[Edit, ...], length: int) -> tuple[Edit, ...]:
    """The same edits, for the lemma read from its end."""
    return tuple(Edit(length - e.start - len(e.old), e.old[::-1], e.new[::-1]) for e in edits[::-1])


def vowels(words: Iterable[str]) -> str:
    """Accents count as vowels too."""
    composed = [unicodedata.normalize("NFC", word) for word in words]
    marks = filter(unicodedata.combining, letters("".join(composed)))
    return "".join(sorted({*letters(find(composed)), *marks}))
