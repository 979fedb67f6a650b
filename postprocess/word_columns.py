"""The word table's columns, as its writer and its reader both know them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from corpus import leipzig
from corpus.model import Morph, Word

REQUIRED = ("text", "sentence", "word", "morphs", "glosses")

# Header: attribute, for the tiers that are plain strings.
MORPH = {
    "glosses": "gloss",
    "underlying": "underlying",
    "morph_pos": "pos",
    "morph_type": "kind",
    "homograph": "homograph",
}
WORD = {"word_gloss": "gloss", "pos": "pos", "lemma": "lemma", "features": "features"}
SENTENCE = {"written": "text", "speaker": "speaker"}
TEXT = {"language": "language", "gloss_language": "gloss_language"}

# `word:note` holds the word's further tier "note"; `translation:es` its sentence's translation.
NAMED = ("morph", "word", "translation", "sentence", "text")

NUMBERS = ("confidence", "start", "end", "text_repeat", "sentence_repeat", "order")

FIXED = (
    *REQUIRED,
    "confidence",
    "status",
    "alternatives",
    *list(MORPH)[1:],
    *WORD,
    "punctuation",
    *SENTENCE,
    "start",
    "end",
    *TEXT,
    "running",
    "text_repeat",
    "sentence_repeat",
    "order",
)

DOUBTFUL = 0.8
"""A prediction with less confidence is one to look at."""

NULL = "∅"
"""Under `morphs`, a word whose one morph is null. An empty cell means that it has no morphs."""

ALTERNATIVE = re.compile(r"(.*?) ‘(.*?)’(?: (\d\.\d+))?(?: \| |$)")
"""The morphs, glosses and confidence of one entry under `alternatives`."""


def morphs_cell(morphs: Sequence[Morph]) -> str:
    forms = leipzig.forms(morphs)
    return "\\" + forms if forms == NULL else forms or NULL


@lru_cache(1 << 15)
def _alternative(morphs: tuple[Morph, ...]) -> str:
    return f"{morphs_cell(morphs)} ‘{leipzig.glosses(morphs)}’"


def alternatives_cell(alternatives: Sequence[Word]) -> str:
    """`tax-es ‘levy-3SG’ 0.12 | taxes ‘duties’ 0.03`"""
    return " | ".join(
        _alternative(word.morphs) + ("" if word.confidence is None else f" {word.confidence:.2f}")
        for word in alternatives
        if word.morphs
    )


def looks_like_punctuation(form: str, segmented: bool) -> bool:
    """What a row is taken to be where its `punctuation` cell is empty."""
    return bool(form) and not segmented and not any(map(str.isalnum, form))
