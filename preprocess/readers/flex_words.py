"""The `<word>` elements of a FLEx export.

A corpus repeats its words, so each distinct analysis is read once and shared. Which writing system
and gloss language are the main ones is known only at the end, and so Words are built then.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from sys import intern
from typing import NamedTuple

from lxml import etree

from corpus.model import Morph, Named, Status, Word
from preprocess import xml
from preprocess.languages import tier_name
from preprocess.marked import Piece, assembled, unmarked
from preprocess.morphs import known
from preprocess.source import Source

TIER_NAMES = {"txt": "form", "cf": "underlying", "gls": "gloss", "lit": "literal"}
"""The corpus model's names for FLEx's item types. The other types keep theirs."""

SUPPLIED = "supplied"
"""The type of an item that names another, which the writer added only for FLEx's importer."""


class Item(NamedTuple):
    type: str
    language: str
    value: str
    guessed: bool


type Items = tuple[Item, ...]


@dataclass(frozen=True)
class Languages:
    vernacular: str
    gloss: str

    def named(self, items: Iterable[Item]) -> Named:
        """Items as further tiers. A gloss always says its language, a note only an unusual one."""
        return tuple(
            (
                tier_name(TIER_NAMES.get(kind, kind), language, self.gloss * (kind != "gls")),
                value,
            )
            for kind, language, value, _ in items
        )


def _is_guess(element: xml.Element | dict[str, str]) -> bool:
    # `guessByHumanApproved` too: a person approved that analysis, but somewhere else.
    return element.get("analysisStatus", "humanApproved") != "humanApproved"


@lru_cache(maxsize=20_000)
def _item(value: str, *attributes: tuple[str, str]) -> Item:
    given = dict(attributes)
    kind, language = intern(given.get("type", "")), intern(given.get("lang", ""))
    return Item(kind, language, xml.tidy(value), _is_guess(given))


def items_of(element: xml.Element) -> Items:
    items = [
        _item(xml.text(item) if len(item) else item.text or "", *item.items())
        for item in element.iterchildren("{*}item")
    ]
    if items and items[-1].type == SUPPLIED:
        supplied = items.pop()
        take(items, supplied.value, supplied.language, or_any=False)
    return tuple([item for item in items if item.value])


def take(items: list[Item], kind: str, language: str, *, or_any: bool = True) -> str:
    """Remove and return the value of this type in this language, else in any language."""
    found = None
    for item in items:
        if item.type == kind:
            if item.language == language:
                found = item
                break
            if or_any and found is None:
                found = item
    if found is None:
        return ""
    items.remove(found)
    return found.value


def _piece(kind: str, given: Items, languages: Languages) -> Piece:
    items = list(given)
    surface = take(items, "txt", languages.vernacular)
    lexical = take(items, "cf", languages.vernacular)
    gloss = take(items, "gls", languages.gloss, or_any=False)
    # An irregular form's inflection stands beside the gloss. It stays in `others` as well, so
    # that the writer can give FLEx the lexicon's gloss back.
    edges = {item.type: item.value for item in items if gloss and item.language == languages.gloss}
    morph = Morph(
        form=surface or lexical,
        gloss=edges.get("glsPrepend", "") + gloss + edges.get("glsAppend", ""),
        kind=kind,
        underlying=lexical if surface else "",
        pos=take(items, "msa", languages.gloss),
        homograph=take(items, "hn", languages.vernacular),
        others=languages.named(items),
    )
    return unmarked(morph)


def _confidence(value: str) -> float | None:
    try:
        return float(value) if math.isfinite(float(value)) else None
    except ValueError:
        return None


class _Analysis(NamedTuple):
    items: Items
    morphs: tuple[int, ...]
    guessed: bool


class Vocabulary:
    """Numbers the distinct words of a file as they stream past, and builds them afterwards."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._morphs: dict[tuple[str, Items], int] = {}
        self._words: dict[_Analysis, int] = {}
        self._lines: list[int] = []
        self._uses: Counter[int] = Counter()
        self._by_xml: dict[bytes, int] = {}

    def numbers(self, words: Iterable[xml.Element]) -> list[int]:
        numbers = [self._number(word, is_word=True) for word in words]
        self._uses.update(numbers)
        return numbers

    def _number(self, element: xml.Element, *, is_word: bool) -> int:
        # Serialising in C costs a fraction of walking the children in Python.
        element.attrib.pop("guid", None)
        key = blake2b(etree.tostring(element, encoding="utf-8"), digest_size=16).digest()
        number = self._by_xml.get(key)
        if number is None:
            number = self._by_xml[key] = self._word(element) if is_word else self._morph(element)
        return number

    def _morph(self, element: xml.Element) -> int:
        morph = (xml.attribute(element, "type").lower(), items_of(element))
        return self._morphs.setdefault(morph, len(self._morphs))

    def _word(self, element: xml.Element) -> int:
        morphs: tuple[int, ...] = ()
        guessed = _is_guess(element)
        analyses = list(element.iterchildren("{*}morphemes"))
        if analyses:
            chosen = min(analyses, key=_is_guess)
            guessed = guessed or _is_guess(chosen)
            morphs = tuple(self._number(m, is_word=False) for m in chosen.iterchildren("{*}morph"))
        analysis = _Analysis(items_of(element), morphs, guessed)
        number = self._words.setdefault(analysis, len(self._words))
        if number == len(self._lines):
            self._lines.append(element.sourceline or 0)
            if len(analyses) > 1:
                self._report(number, "a word has several analyses. The first approved one is used.")
        return number

    def _report(self, number: int, reason: str) -> None:
        self._source.set_aside(self._lines[number], reason)

    def languages(self) -> tuple[Counter[str], Counter[str]]:
        """How many tokens use each writing system, and how many glosses each gloss language."""
        written: Counter[str] = Counter()
        glossed: Counter[str] = Counter()
        morph_uses = [0] * len(self._morphs)
        for analysis, number in self._words.items():
            uses = self._uses[number]
            for item in analysis.items:
                if item.type in ("txt", "gls"):
                    (written if item.type == "txt" else glossed)[item.language] += uses
            for morph in analysis.morphs:
                morph_uses[morph] += uses
        by_morphs: Counter[str] = Counter()
        for (_, items), uses in zip(self._morphs, morph_uses, strict=True):
            by_morphs.update({item.language: uses for item in items if item.type == "gls"})
        return written, by_morphs or glossed

    def build(self, languages: Languages) -> list[Word | None]:
        """The Word for each number, or None where the element holds nothing."""
        self._by_xml.clear()
        pieces = [_piece(kind, items, languages) for kind, items in self._morphs]
        guesses = [any(item.guessed for item in items) for _, items in self._morphs]
        words = [
            self._build(
                number,
                list(items),
                [pieces[morph] for morph in morphs],
                guessed or any(guesses[morph] for morph in morphs),
                languages,
            )
            for (items, morphs, guessed), number in self._words.items()
        ]
        if predicted := [n for n, word in enumerate(words) if word and word.status == "predicted"]:
            count = sum(self._uses[number] for number in predicted)
            reason = f"nobody has approved this guess, so it is not learned from ({count} in all)."
            self._report(predicted[0], reason)
        return words

    def _build(
        self, number: int, items: list[Item], pieces: list[Piece], guessed: bool, used: Languages
    ) -> Word | None:
        form = take(items, "txt", used.vernacular)
        if not form and (mark := take(items, "punct", used.vernacular)):
            gloss = take(items, "gls", used.gloss, or_any=False)
            return Word(mark, gloss=gloss, punctuation=True, others=used.named(items))
        form = form or "".join(morph.form for morph in assembled("", pieces))
        if not form:
            if items or pieces:
                self._report(number, "a word has no form. Export the Word line too.")
            return None
        if not guessed and any(item.guessed for item in items):
            items, guessed = (list(_without_guesses(items)), False) if pieces else (items, True)
        gloss = known(take(items, "gls", used.gloss, or_any=False))
        if not all(piece.morph.form for piece in pieces):
            self._report(number, f'a morph of "{form}" has no form, so the word is unanalysed.')
            gloss = gloss or "-".join(piece.morph.gloss for piece in pieces).strip("-")
            pieces = []
        pos = known(take(items, "pos", used.gloss))
        if not items:
            return Word(
                form, assembled(form, pieces), gloss, pos, status="predicted" if guessed else ""
            )
        status: Status = "reviewed" if take(items, "status", "") == "reviewed" else ""
        return Word(
            form,
            assembled(form, pieces),
            gloss,
            pos,
            status="predicted" if guessed else status,
            confidence=_confidence(take(items, "confidence", "")),
            lemma=take(items, "lemma", ""),
            features=take(items, "features", ""),
            others=used.named(items),
        )


def _without_guesses(items: Iterable[Item]) -> Iterator[Item]:
    """FLEx may guess the word gloss of an approved analysis: that becomes a further tier."""
    for item in items:
        yield (
            Item(f"guessed-{item.type}", item.language, item.value, False) if item.guessed else item
        )
