"""A sentence and its words' readings as bags of hashed features, for the context models."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple
from zlib import crc32

from models.best import translations
from models.best.candidates import Shortlist, Shortlisted, is_open
from models.best.glosser import Reading
from models.best.translations import Token

Bag = list[int]

_NEAR = 6


@lru_cache(1 << 17)
def _hashed(feature: str) -> int:
    return crc32(feature.encode())


def bag(features: Iterable[str]) -> Bag:
    return list(dict.fromkeys(map(_hashed, features)))


@lru_cache(1 << 15)
def _tagged(tag: str, texts: tuple[str, ...]) -> Bag:
    return bag(tag + text for text in texts)


def of_reading(reading: Reading) -> Bag:
    return _of_reading(Reading(reading.labels, reading.guessed, reading.source))


@lru_cache(1 << 15)
def _of_reading(reading: Reading) -> Bag:
    """A guessed gloss goes by its source, since it is seldom guessed twice."""
    glosses = [reading.source if n == reading.guessed else g for n, g in enumerate(reading.glosses)]
    affixes = [(n, g) for n, g in enumerate(glosses) if not translations.lexical_parts(g)]
    return bag(
        [
            *(f"{form}#{gloss}" for form, gloss in reading.labels),
            *(f"#{gloss}" for gloss in (*glosses, *reading.glosses)),
            *(f".{part}" for gloss in glosses if "." in gloss for part in gloss.split(".")),
            *(f"{left} {right}" for left, right in pairwise(["", *glosses, ""])),
            # Affixes may agree across the stem.
            *(
                f"{left}..{right}"
                for (a, left), (b, right) in combinations(affixes, 2)
                if b > a + 1
            ),
        ]
    )


def _own(shortlist: Shortlist) -> list[str]:
    form = shortlist.word.form.lower()
    return [f"={form}", f"^{form[:2]}", f"{form[-1:]}$", f"{form[-2:]}$", f"{form[-3:]}$"]


def _rendering(shortlist: Shortlist, words: Sequence[Token]) -> list[str]:
    """How the translation puts this word: its ending and neighbours show tense, case and number."""
    anchor = next((r.anchor for r in shortlist.analyses[:3] if r.anchor >= 0), -1)
    if anchor < 0:
        return ["@"] * bool(words)
    text, around = words[anchor].text.lower(), words[anchor].around
    placed = [f"@{place}{piece}" for place, piece in enumerate(around)]
    return [
        f"@={text}",
        f"@${text[-1:]}",
        f"@${text[-3:]}",
        *placed,
        *(f"@<{p}" for p in around[:3]),
    ]


def _marks(shortlisted: Shortlisted) -> Iterator[list[str]]:
    """The punctuation on each side of each word."""
    words = shortlisted[0].words
    marks = ["|", *(word.form if word.punctuation else "" for word in words), "|"]
    return ([f"{marks[n]}_", f"_{marks[n + 2]}"] for n, word in enumerate(words) if is_open(word))


class Surroundings(NamedTuple):
    near: Bag
    """The word itself and its neighbours."""
    far: Bag
    """The rest of the sentence, the sentence before, and the translation."""


def surroundings(
    shortlisted: Shortlisted, before: Sequence[Shortlist]
) -> Iterator[Surroundings | None]:
    """None for a word with one reading, where there is nothing to choose."""
    sentence, shortlists = shortlisted
    forms = ["", *(s.word.form.lower() for s in shortlists), ""]
    glosses = [("",), ("",), *(s.analyses[0].glosses for s in shortlists), ("",), ("",)]
    earlier = bag(f"<<{gloss}" for s in before[-12:] for gloss in s.analyses[0].glosses)
    words = translations.words_of(sentence)
    translated = bag(f"'{word.text.lower()}" for word in words)
    behind, ahead = ([_tagged(side, own) for own in glosses] for side in "<>")
    for n, (shortlist, marks) in enumerate(zip(shortlists, _marks(shortlisted), strict=True)):
        if len(shortlist.analyses) == 1:
            yield None
            continue
        left, right = glosses[n + 1], glosses[n + 3]
        near = ["", *_own(shortlist), *marks, f"-={forms[n]}", f"+={forms[n + 2]}"]
        near += [f"-^{left[0]}", f"-${left[-1]}", f"+^{right[0]}", f"+${right[-1]}"]
        near += [f"--{glosses[n][-1]}", f"++{glosses[n + 4][-1]}"]
        near += [f"-+{left[-1]} {right[-1]}", *_rendering(shortlist, words)]
        far = [*behind[max(2, n + 2 - _NEAR) : n + 2], *ahead[n + 3 : n + 3 + _NEAR]]
        if words:
            place = (n + 0.5) / len(shortlists)
            close = sorted(words, key=lambda word: abs(word.place - place))[:4]
            far.append(bag(f"@{word.text.lower()}" for word in close))
        yield Surroundings(bag(near), [*dict.fromkeys(chain(*far)), *translated, *earlier])


def of_words(shortlisted: Shortlisted) -> list[Bag]:
    """For a network, which sees the neighbours by itself."""
    words = translations.words_of(shortlisted[0])
    return [
        bag([*_own(s), *marks, *(f"#{g}" for g in s.analyses[0].glosses), *_rendering(s, words)])
        for s, marks in zip(shortlisted[1], _marks(shortlisted), strict=True)
    ]
