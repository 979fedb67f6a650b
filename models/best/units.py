"""An analysis as stretches of the written word, each with the morphs that it stands for.

Where the morphs spell the word, a stretch is its morph. Where they are underlying forms, the
stretch `žek’` may stand for `žek’u`, and a null morph shares the stretch of the morph before it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix


class Unit(NamedTuple):
    written: str
    morphs: tuple[str, ...]

    @property
    def plain(self) -> bool:
        return self.morphs == (self.written,)


Analysis = tuple[Unit, ...]
Change = tuple[str, str, str, str]
"""What a stretch loses and gains at its start, then what it loses and gains at its end."""

_JOIN = "\0"


def morphs_of(analysis: Analysis) -> tuple[str, ...]:
    return tuple([morph for unit in analysis for morph in unit.morphs])


def word_of(analysis: Analysis) -> str:
    return "".join(unit.written for unit in analysis)


def cuts_of(analysis: Analysis) -> tuple[int, ...]:
    """The offset at which each stretch ends."""
    return tuple(accumulate([len(unit.written) for unit in analysis]))


def _stretches(word: str, morphs: Sequence[str], seen: Counter[tuple[str, str]]) -> list[str]:
    """The division of `word` that is the fewest edits from `morphs`, and then the most usual."""
    if "".join(morphs) == word:
        return list(morphs)
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for morph in morphs:
        reached: dict[int, tuple[float, list[str]]] = {}
        for start, (cost, stretches) in best.items():
            last = len(stretches) == len(morphs) - 1
            for end in (
                [len(word)] if last else range(start, min(len(word), start + len(morph) + 6) + 1)
            ):
                stretch = word[start:end]
                total = cost + Levenshtein.distance(stretch, morph) + 0.3 * (not stretch)
                total -= 0.1 * math.log1p(seen[stretch, morph])
                if end not in reached or total < reached[end][0]:
                    reached[end] = (total, [*stretches, stretch])
        best = reached
    return best[len(word)][1]


def _units(stretches: Sequence[str], morphs: Sequence[str]) -> Analysis:
    units: list[Unit] = []
    for stretch, morph in zip(stretches, morphs, strict=True):
        if units and not (stretch and units[-1].written):
            units[-1] = Unit(units[-1].written + stretch, (*units[-1].morphs, morph))
        else:
            units.append(Unit(stretch, (morph,)))
    return tuple(units)


def align(examples: Sequence[tuple[str, tuple[str, ...]]]) -> list[Analysis]:
    """Each word's analysis. A second pass breaks ties alike, by what the first found most often."""
    seen: Counter[tuple[str, str]] = Counter()
    for _ in range(2):
        found = {example: _stretches(*example, seen) for example in dict.fromkeys(examples)}
        seen = Counter(
            p for (_, morphs), cut in found.items() for p in zip(cut, morphs, strict=True)
        )
    analyses = {example: _units(cut, example[1]) for example, cut in found.items()}
    return [analyses[example] for example in examples]


def change_of(unit: Unit) -> Change:
    """How the stretch differs from its morphs, in a form that other stretches can undergo."""
    written, joined = unit.written, _JOIN.join(unit.morphs)
    if written[:1] == joined[:1]:
        kept = Prefix.similarity(written, joined)
        return "", "", written[kept:], joined[kept:]
    kept = Postfix.similarity(written, joined)
    return written[: len(written) - kept], joined[: len(joined) - kept], "", ""


def changed(written: str, change: Change) -> Unit:
    old_start, new_start, old_end, new_end = change
    middle = written[len(old_start) : len(written) - len(old_end)]
    return Unit(written, tuple((new_start + middle + new_end).split(_JOIN)))


@lru_cache(1 << 15)
def _letters(unit: Unit) -> tuple[str, ...]:
    change = "" if unit.plain else "/".join(change_of(unit))
    return *unit.written[:-1], f"{unit.written[-1]}!{change}"


def letters(analysis: Analysis) -> list[str]:
    """Each letter; and with a stretch's last one, a flag and any change that it undergoes."""
    return list(chain.from_iterable(map(_letters, analysis)))
