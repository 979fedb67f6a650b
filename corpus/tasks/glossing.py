"""`t a x e s` to `tax#levy -es#PL`: one joint label for each morph, with its boundary marks."""

import re
from dataclasses import replace
from itertools import zip_longest

from corpus import leipzig, lines
from corpus.model import Morph, Word, boundary_between
from corpus.tasks.segmentation import source as source

NEEDS = "words whose morphs are all glossed"
ITEMS = "words"

_LABEL = re.compile(r"([-=~]?)([^-=~#]*)([-=]?)#(.*)")
_KINDS = {
    ("", ""): "stem",
    ("", "-"): "prefix",
    ("-", "-"): "infix",
    ("-", ""): "suffix",
    ("", "="): "proclitic",
    ("=", ""): "enclitic",
}


def usable(word: Word) -> bool:
    return word.analysed


def target(word: Word) -> str:
    return " ".join(
        f"{morph.marked(lines.escape(morph.form, leipzig.BOUNDARIES))}#{lines.escape(morph.gloss)}"
        for morph in word.morphs
    )


def restore(word: Word, line: str) -> Word:
    morphs: list[Morph] = []
    for label in filter(None, map(_LABEL.fullmatch, line.split())):
        before, form, after, gloss = label.groups()
        kind = _KINDS.get((before, after), "")
        boundary = (before or boundary_between(morphs[-1].kind, kind)) if morphs else ""
        morphs.append(Morph(lines.unescape(form), lines.unescape(gloss), boundary, kind))
    return Word(word.form, tuple(morphs), status="predicted")


def morphs_only(line: str) -> str:
    """`tax# -es#`: what a sequential system's segmenter writes, and its glosser reads."""
    return " ".join(f"{label.partition('#')[0]}#" for label in line.split())


def glosses_only(line: str) -> str:
    """`#levy #PL`: what its glosser writes."""
    return " ".join(f"#{label.partition('#')[2]}" for label in line.split())


def rejoined(morphs: str, glosses: str) -> str:
    """Joint labels again. If the two differ in number, the surplus has no partner."""
    pairs = zip_longest(morphs.split(), glosses.split(), fillvalue="#")
    return " ".join(morph.rstrip("#") + gloss for morph, gloss in pairs)


def canonical(word: Word) -> Word:
    """With underlying forms for morphs. Both parts of a circumfix then have its one form."""
    return replace(word, morphs=tuple(replace(m, form=m.underlying or m.form) for m in word.morphs))


def part_of_speech(word: Word) -> str:
    """The word's own; else its stem's. A morph whose tag repeats its gloss is an affix."""
    stems = (m for m in word.morphs if m.pos != m.gloss and not (m.kind and m.marked("")))
    return word.pos or next(stems, word.morphs[0]).pos
