"""Finds the few changes of letters that bring one orthography close to another.

A Bible is often spelt otherwise than a language's other texts: `qu` for `k`, or `ü` for `+`.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex

from models.translation.text import is_word, spaced

Change = tuple[str, str]

# Words are compared by their beginnings, since their endings vary.
_SHORTEST, _BEGINNING = 4, 7
# A script with more signs spells words or syllables, and to change one changes the meaning.
_LARGEST_ALPHABET = 200
_LEAST_GAIN = 6


def respelt(words: Iterable[str], changes: Iterable[Change]) -> list[str]:
    text = spaced(words).lower()
    for old, new in changes:
        text = text.replace(old, new)
    return text.split()


def _rates(text: str) -> Counter[str]:
    """Of each letter with its accents, and of each pair of them."""
    letters = regex.findall(r"\X", text)
    counts = Counter(letters) + Counter(map(str.__add__, letters, letters[1:]))
    return Counter({spelling: n for spelling, n in counts.items() if " " not in spelling})


def _peculiar(own: Counter[str], other: Counter[str], times: float) -> list[str]:
    """The spellings that one text has far more of: the commonest letters, and some pairs."""
    scale = own.total() / other.total()
    found = [s for s, n in own.most_common() if n > times * (other[s] + 2) * scale]
    single = [s for s in found if regex.fullmatch(r"\X", s)]
    return single[:10] + [s for s in found if s not in single][:6]


def _beginnings(text: str) -> set[str]:
    return {word[:_BEGINNING] for word in text.split() if len(word) >= _SHORTEST}


def learn(words: Iterable[str], models: Iterable[str], most: int) -> list[Change]:
    """At most `most` changes, to be made in order, that spell `words` more like `models`.

    A change must turn many different words into words of `models`. To ask only that it make the
    letters' frequencies alike would let in any nonsense.
    """
    text, model = (
        spaced(dict.fromkeys(word.lower() for word in side if is_word(word)))
        for side in (words, models)
    )
    wanted, known = _rates(model), _beginnings(model)
    changes: list[Change] = []
    while len(changes) < most and known and text and len(set(model)) <= _LARGEST_ALPHABET:
        found, vocabulary, matched = _rates(text), text.split(), _beginnings(text) & known
        # One letter may stand for two of the other spelling: k for both c and qu.
        lacking = dict.fromkeys([*_peculiar(wanted, found, 1.5), *(new for _, new in changes)])
        gains = {}
        for old in _peculiar(found, wanted, 3):
            touched = spaced(word for word in vocabulary if old in word[: _BEGINNING + 1])
            lost = sum(old in word for word in matched)
            for new in (*lacking, unicodedata.normalize("NFD", old)[0], old[-1], ""):
                gained = (_beginnings(touched.replace(old, new)) & known) - matched
                gains[old, new] = len(gained) - 2 * lost
        if max(gains.values(), default=0) < max(_LEAST_GAIN, 0.05 * len(matched)):
            break
        changes.append(max(gains, key=gains.__getitem__))
        text = text.replace(*changes[-1])
    return changes
