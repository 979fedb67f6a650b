"""Where any form may stand for a lemma, a guess at each form's stem.

It lets a word that is attested just once show how its cell is formed.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from models.best.inflection.edits import Cell, Example

_LONGEST_AFFIX, _SHORTEST_STEM, _ROUNDS, _PARTNERS = 5, 2, 3, 8
# An affix is had by this share of the forms with some feature, and by far fewer of the others.
_USUAL, _TIMES_RARER = 0.25, 2.5


def _edges(word: str) -> list[tuple[str, str]]:
    sizes = range(1, min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1)
    return [edge for n in sizes for edge in ((word[:n], ""), ("", word[-n:]))]


def _stripped(cells: Mapping[str, Cell]) -> dict[str, str]:
    """Each round takes one affix off each form, and uses up the feature that it goes with."""
    left = {form: (form, cell) for form, cell in cells.items()}
    for _ in range(_ROUNDS):
        features = Counter(feature for _, cell in left.values() for feature in cell)
        edges = Counter(edge for word, _ in left.values() for edge in _edges(word))
        both = Counter((f, e) for word, cell in left.values() for f in cell for e in _edges(word))
        for form, (word, cell) in left.items():
            affixes = [
                (len("".join(edge)), share, feature, edge)
                for feature in cell
                for edge in _edges(word)
                if (count := both[feature, edge]) > 1
                and (share := count / features[feature]) > _USUAL
                and share > _TIMES_RARER * (edges[edge] - count) / len(left)
            ]
            if affixes:
                *_, feature, (prefix, suffix) = max(affixes)
                left[form] = word.removeprefix(prefix).removesuffix(suffix), cell - {feature}
    return {form: word for form, (word, _) in left.items()}


def _shared(one: str, other: str) -> str:
    start, _, size = SequenceMatcher(None, one, other, autojunk=False).find_longest_match()
    return one[start : start + size]


def guess(examples: Sequence[Example]) -> dict[str, str]:
    """What a form most often shares with others of its paradigm, or else has without affixes."""
    partners: defaultdict[str, list[str]] = defaultdict(list)
    for (source, _), form in examples:
        partners[form] += [source] * (source != form)
    found = _stripped({form: cell for (_, cell), form in examples})
    for form, others in partners.items():
        shared = Counter(_shared(form, other) for other in others[:_PARTNERS])
        votes = {stem: n for stem, n in shared.items() if len(stem) >= _SHORTEST_STEM}
        if votes:
            found[form] = max(votes, key=lambda stem: (votes[stem], -len(stem)))
    return found
