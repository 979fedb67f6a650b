"""How often an ambiguous word had each reading beside the same neighbours.

The counts are kept by checksum, so a model folder holds no running text.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from corpus.model import Sentence, Word
from models.best.candidates import open_words
from models.best.inventory import Labels, labels_of

# Of five words with this one in the middle: with the one before, the one after, both, and all.
_SPANS = ((1, 3), (2, 4), (1, 4), (0, 5))
FEATURES = len(_SPANS)


def settings(words: Sequence[Word]) -> list[tuple[int, ...]]:
    forms = ["", "", *(word.form.lower() for word in words), "", ""]
    return [
        tuple([crc32(" ".join(forms[n + a : n + b]).encode(), a) for a, b in _SPANS])
        for n in range(len(words))
    ]


def _key(setting: int, glosses: bytes = b"") -> str:
    return f"{crc32(glosses, setting):x}"


def _encoded(labels: Labels) -> bytes:
    return "".join([f"#{gloss}" for _, gloss in labels]).encode()


def learn(sentences: Sequence[Sentence]) -> dict[str, int]:
    readings: defaultdict[str, set[Labels]] = defaultdict(set)
    cases = []
    for words in (list(open_words(sentence)) for sentence in sentences):
        for word, around in zip(words, settings(words), strict=True):
            if word.analysed:
                own = readings[word.form.lower()]
                own.add(labels := labels_of(word))
                cases.append((own, around, _encoded(labels)))
    return Counter(
        _key(setting, wanted)
        for own, around, glosses in cases
        if len(own) > 1
        for setting in around
        for wanted in (b"", glosses)
    )


def evidence(
    counts: Mapping[str, int], around: Sequence[int], readings: Iterable[Labels]
) -> list[list[float]]:
    """A row for each reading; none if training has the word in none of these settings."""
    totals = [(setting, counts.get(_key(setting), 0)) for setting in around]
    return [
        [
            total and math.log((counts.get(_key(setting, glosses), 0) + 0.3) / (total + 0.3) * 2)
            for setting, total in totals
        ]
        for glosses in (map(_encoded, readings) if any(n for _, n in totals) else ())
    ]
