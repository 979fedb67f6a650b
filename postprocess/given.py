"""Remembers which parts of a predicted word a person gave, so that a later run keeps them.

The word's further tier `given` names them as the word table does: `morphs glosses:1 pos`
is the division into morphs, the first morph's gloss, and the word's part of speech.
"""

from dataclasses import replace

from corpus.model import Morph, Word
from models.best.glosser import GUESSED
from postprocess import word_columns as columns

TIER = "given"

_OF_MORPHS = columns.MORPH | {"others": "others"}
# No model predicts a lemma or features, so those are always a person's.
_OF_WORDS = {"morphs": "morphs", "word_gloss": "gloss", "pos": "pos"}


def noted(filled: Word, partly: Word) -> Word:
    """`filled`, with a note of what the word had before its gaps were filled."""
    names = [header for header, name in _OF_WORDS.items() if getattr(partly, name)]
    for number, morph in enumerate(partly.morphs, 1):
        names += (f"{header}:{number}" for header, n in _OF_MORPHS.items() if getattr(morph, n))
    return replace(filled, others=(*filled.others, (TIER, " ".join(names)))) if names else filled


def unpredicted(word: Word) -> Word:
    """The word as a person left it: an earlier prediction is a gap like any other."""
    if word.status != "predicted":
        return word
    names = dict(word.others).get(TIER, "").split()

    def own(number: int, morph: Morph) -> Morph:
        morph = replace(morph, others=tuple(pair for pair in morph.others if pair[0] != GUESSED))
        kept = (name for header, name in _OF_MORPHS.items() if f"{header}:{number}" in names)
        return Morph(morph.form, boundary=morph.boundary, **{n: getattr(morph, n) for n in kept})

    word = replace(word, morphs=tuple(own(*pair) for pair in enumerate(word.morphs, 1)))
    return Word(
        word.form,
        punctuation=word.punctuation,
        lemma=word.lemma,
        features=word.features,
        others=tuple(pair for pair in word.others if pair[0] != TIER),
        **{name: getattr(word, name) for header, name in _OF_WORDS.items() if header in names},
    )
