"""Xigt corpora: tiers of items that point at each other, or ODIN's bare lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from corpus.model import Morph, Named, Sentence, Text, Word
from preprocess import xml
from preprocess.ids import distinct
from preprocess.interlinear import pair_lines, shows_morphs
from preprocess.marked import MORPH_TYPES, tokens
from preprocess.morphs import Report, pieces, unsegmented
from preprocess.source import Source, nfc

_TYPES = {
    "text": "phrases",
    "word": "words",
    "morphs": "morphemes",
    "glosses": "glosses",
    "pos": "pos",
    "translation": "translations",
}
_ODIN_STATES = ("normalized", "cleaned", "raw")
_SELECTION = re.compile(r"([+,]?)\s*([^\s+,\[\]]+)(?:\[([^\]]*)\])?")
_SPAN = re.compile(r"([+,]?)\s*(-?\d+)?:(-?\d+)?")
_JOINERS = {"": "", "+": "", ",": " "}
_DEEPEST = 8  # items may refer to each other in a circle

type Items = Sequence[xml.Element]


class _Example:
    def __init__(self, source: Source, element: xml.Element) -> None:
        self.source = source
        self.element = element
        self.report: Report = partial(source.set_aside, element.sourceline or 0)
        self.by_id = {item.get("id"): item for item in element.iterfind("{*}tier/{*}item")}

    def tiers(self, role: str) -> list[xml.Element]:
        tiers = [tier for tier in self.element.iterchildren("{*}tier") if len(tier)]
        asked = set(self.source.tiers.get(role, ()))
        named = [tier for tier in tiers if asked & {tier.get("id"), tier.get("type")}]
        return named or [tier for tier in tiers if tier.get("type") == _TYPES[role]]

    def items(self, role: str) -> Items:
        return next((tier.findall("{*}item") for tier in self.tiers(role)), [])

    def _raw(self, item: xml.Element | None, depth: int = 0) -> str:
        # Not normalised: offsets count the characters as they stand in the file.
        if item is None or depth > _DEEPEST:
            return ""
        if (item.text or "").strip():
            return str(item.text)
        value = ""
        expression = item.get("content") or item.get("segmentation", "")
        for joiner, name, spans in _SELECTION.findall(expression):
            whole = self._raw(self.by_id.get(name), depth + 1)
            value += _JOINERS[joiner] + (_selected(whole, spans) if spans else whole)
        return value

    def value(self, item: xml.Element) -> str:
        return xml.tidy(self._raw(item))

    def under(self, role: str, parents: Items) -> list[Items]:
        """For each parent, its items on the first tier of this role that is aligned with them."""
        for tier in self.tiers(role) if parents else ():
            found: dict[str, list[xml.Element]] = {parent.get("id"): [] for parent in parents}
            items = tier.findall("{*}item")
            lost: list[xml.Element] = []
            for item in items:
                targets = (item.get(name, "") for name in ("alignment", "segmentation"))
                names = (name for t in targets for _, name, _ in _SELECTION.findall(t))
                found.get(next((name for name in names if name in found), ""), lost).append(item)
            if len(lost) < len(items):
                for item in filter(self.value, lost):
                    self.report(f'"{self.value(item)}" is aligned with nothing and was left out.')
                return [found[parent.get("id")] for parent in parents]
            aligned = len(items) == len(parents) and not any(i.get("alignment") for i in items)
            if aligned and tier.get("alignment") == parents[0].getparent().get("id", ""):
                return [[item] for item in items]
        return [[] for _ in parents]

    def values_under(self, role: str, parents: Items) -> list[str]:
        return [".".join(filter(None, map(self.value, x))) for x in self.under(role, parents)]

    def odin(self, tag: str) -> str:
        for state in _ODIN_STATES:
            items = self.element.findall(f"{{*}}tier[@type='odin'][@state='{state}']/{{*}}item")
            if lines := [self.value(i) for i in items if i.get("tag", "").split("+")[0] == tag]:
                return " ".join(lines)
        return ""

    @cached_property
    def text(self) -> str:
        return " ".join(map(self.value, self.items("text"))) or self.odin("L")

    @cached_property
    def word_line(self) -> list[str]:
        return list(map(self.value, self.items("word"))) or self.text.split()

    @cached_property
    def gloss_line(self) -> list[str]:
        if any(glosses := self.values_under("glosses", self.items("word"))):
            return glosses
        return (" ".join(map(self.value, self.items("glosses"))) or self.odin("G")).split()

    def segmented_words(self) -> Iterator[Word]:
        words, morphs = self.items("word"), self.items("morphs")
        glosses, tags = (self.values_under(role, morphs) for role in ("glosses", "pos"))
        built = {
            item: Morph(self.value(item), gloss, kind=_kind(item), pos=pos)
            for item, gloss, pos in zip(morphs, glosses, tags, strict=True)
        }
        tiers = (self.values_under(role, words) for role in ("glosses", "pos"))
        for item, under, gloss, pos in zip(words, self.under("morphs", words), *tiers, strict=True):
            word = Word(self.value(item), tuple(built[morph] for morph in under), gloss, pos)
            for token in tokens(word, self.report):
                yield _without_hyphens(token)

    def words(self, segmented: bool) -> tuple[tuple[Word, ...], Named]:
        words = self.items("word")
        if words and self.items("morphs"):
            return tuple(self.segmented_words()), ()
        glosses = self.gloss_line
        if not glosses and not words:
            return (), ()
        first = "morphs" if segmented and glosses else "word"
        lines = {first: self.word_line, "glosses": glosses, "pos": self.values_under("pos", words)}
        if morphs := self.items("morphs"):
            lines["morphs"] = " ".join(map(self.value, morphs)).split()
        return pair_lines(lines, self.report)

    def sentence(self, name: str, segmented: bool) -> Sentence:
        words, others = self.words(segmented)
        given = [self.value(item) for tier in self.tiers("translation") for item in tier]
        translations = tuple(("", value) for value in given or [self.odin("T")] if value)
        return Sentence(name, words, self.text, translations, others=others)


def _selected(whole: str, spans: str) -> str:
    return "".join(
        _JOINERS[joiner] + whole[int(start or 0) : int(end) if end else None]
        for joiner, start, end in _SPAN.findall(spans)
    )


def _kind(item: xml.Element) -> str:
    kind = item.get("type", "").replace("_", " ")
    return kind if kind in MORPH_TYPES else ""


def _without_hyphens(word: Word) -> Word:
    """ODIN's words are the hyphenated line itself, and only they show the boundaries."""
    split = pieces(word.form)
    if len(split) < 2 or [form for _, form in split] != [morph.form for morph in word.morphs]:
        return word
    pairs = zip(word.morphs, split, strict=True)
    morphs = tuple(replace(morph, boundary=boundary) for morph, (boundary, _) in pairs)
    return replace(word, form=unsegmented(word.form), morphs=morphs)


def read(source: Source) -> list[Text]:
    root = xml.parse(source)
    examples = [_Example(source, element) for element in root.iter("{*}igt")]
    kept = [example for example in examples if example.word_line]
    if not kept:
        found = ", ".join(sorted({tier.get("type", "") for tier in root.iter("{*}tier")})) or "none"
        raise source.error(
            0,
            f"no tier holds phrases or words (tier types found: {found}). Name them under the "
            "language in config.yaml:\n  tiers:\n"
            "    word: TYPE\n    morphs: TYPE\n    glosses: TYPE",
        )
    for example in examples:
        if not example.word_line:
            example.report("the example has no phrase and no words.")
    lined = (example for example in kept if not example.items("morphs"))
    segmented = shows_morphs(p for e in lined for p in zip(e.word_line, e.gloss_line, strict=False))
    ids = distinct(xml.attribute(example.element, "id") for example in kept)
    sentences = tuple(e.sentence(name, segmented) for e, name in zip(kept, ids, strict=True))
    running = root.find(".//{*}tier[@type='odin']") is None
    return [Text(nfc(source.path.stem), sentences, running)]
