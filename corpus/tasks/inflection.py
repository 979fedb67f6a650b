"""`w a l k <V> <PST>` to `w a l k e d`. The lemma may be any form of the same word."""

import re
from dataclasses import replace

from corpus import lines
from corpus.model import Word

NEEDS = "forms with a lemma and features"
ITEMS = "forms"

# UniMorph's parts of speech, which stand among a form's features.
_PARTS_OF_SPEECH = re.compile(
    r"N|PROPN|ADJ|PRO|CLF|ART|DET|V(\.(PTCP|MSDR|CVB))?|ADV|AUX|ADP|COMP|CONJ|NUM|PART|INTJ"
)


def features(written: str) -> list[str]:
    return re.findall(r"[^\s;,]+", written)


def cell(written: str) -> frozenset[str]:
    """A paradigm's cell is the same whatever the order of its features."""
    return frozenset(features(written))


def usable(word: Word) -> bool:
    return bool(word.lemma and word.features) and word.status != "predicted"


def source(word: Word) -> str:
    tags = dict.fromkeys([*features(word.pos.replace(" ", "_")), *features(word.features)])
    return " ".join([lines.spell(word.lemma), *(f"<{lines.escape(tag)}>" for tag in tags)])


def target(word: Word) -> str:
    return lines.spell(word.form)


def restore(word: Word, line: str) -> Word:
    return Word(lines.unspell(line), lemma=word.lemma, features=word.features, status="predicted")


def part_of_speech(word: Word) -> str:
    """UniMorph puts it first among the features, and a later `PRO` is something else."""
    first, *rest = features(word.features) or [""]
    return word.pos or (first if rest and _PARTS_OF_SPEECH.fullmatch(first) else "")


def untagged(word: Word) -> Word:
    among_features = not word.pos and part_of_speech(word)
    rest = ";".join(features(word.features)[1:]) if among_features else word.features
    return replace(word, pos="", features=rest)
