"""ELAN files, with tiers named as ELAN names those that it imports from FLEx."""

import mimetypes
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from lxml import etree

from corpus.model import Morph, Named, Sentence, Text, Word
from postprocess import morph_marks, status_line
from postprocess.losses import counted
from postprocess.xml_text import legal
from preprocess.readers.elan import ABOUT_THE_TEXT, MADE_UP
from preprocess.readers.elan_roles import FURTHER, NO_LANGUAGE
from preprocess.xml import Element

_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_DIVIDES, _GOES_WITH = "Symbolic_Subdivision", "Symbolic_Association"
_TYPES = {"phrase": "", "word": _DIVIDES, "morph": _DIVIDES, FURTHER: _GOES_WITH}
_TYPES |= {f"{level}-item": _GOES_WITH for level in ("phrase", "word", "morph")}
_WORD_MILLISECONDS = 500

type Parent = tuple[str, str]
"""A tier's name and the id of one of its annotations."""


def _spans(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """ELAN shows no sentence without times, so one that has none follows the one before it."""
    end = 0
    for sentence in sentences:
        length = _WORD_MILLISECONDS * max(len(sentence.written.split()), 2)
        start = end if sentence.end is None or end < sentence.end else max(sentence.end - length, 0)
        start = start if sentence.start is None else sentence.start
        end = start + length if sentence.end is None else sentence.end
        yield start, end


class _Document:
    def __init__(self, text: Text, losses: Counter[str]) -> None:
        self.losses = losses
        self.vernacular = text.language or NO_LANGUAGE
        self.analysis = text.gloss_language or NO_LANGUAGE
        self.tiers: dict[str, Element] = {}
        self.slots: list[tuple[int, Element, str]] = []
        self.ids = count(1)
        self.lanes: dict[tuple[str, int], str] = {}
        self.busy_until: dict[str, int] = {}
        self.lane = self.speaker = ""

    def annotate(self, name: str, kind: str, parent: Parent | None, value: str) -> Element:
        if name not in self.tiers:
            given = {"TIER_ID": name, "LINGUISTIC_TYPE_REF": kind, "PARTICIPANT": self.speaker}
            given["PARENT_REF"] = parent[0] if parent else ""
            attributes = {key: legal(v, self.losses) for key, v in given.items() if v}
            self.tiers[name] = etree.Element("TIER", attributes)
        annotation = etree.SubElement(
            etree.SubElement(self.tiers[name], "ANNOTATION"),
            "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION",
            {"ANNOTATION_ID": f"a{next(self.ids)}"}
            | ({"ANNOTATION_REF": parent[1]} if parent else {}),
        )
        etree.SubElement(annotation, "ANNOTATION_VALUE").text = legal(value, self.losses)
        return annotation

    def timed(self, name: str, value: str, start: int, end: int) -> Parent:
        annotation = self.annotate(name, "phrase", None, value)
        self.slots += [(start, annotation, "TIME_SLOT_REF1"), (end, annotation, "TIME_SLOT_REF2")]
        return name, annotation.get("ANNOTATION_ID")

    def divide(self, level: str, parent: Parent, values: Sequence[str]) -> list[Parent]:
        name = f"{self.lane}_{level}-txt-{self.vernacular}"
        parts: list[Parent] = []
        for value in values:
            annotation = self.annotate(name, level, parent, value)
            if parts:
                annotation.set("PREVIOUS_ANNOTATION", parts[-1][1])
            parts.append((name, annotation.get("ANNOTATION_ID")))
        return parts

    def describe(self, level: str, parent: Parent, items: Named, others: Named) -> None:
        """A tier may say one thing of an annotation, so a repeated name needs a further tier."""
        seen: Counter[str] = Counter()
        for item, value in (pair for pair in items if pair[1]):
            seen[item] += 1
            lane = self.lane + f"_{seen[item]}" * (seen[item] > 1)
            self.annotate(f"{lane}_{level}-{item}", f"{level}-item", parent, value)
        for name, value in (pair for pair in others if pair[1]):
            seen[f"{name}@"] += 1
            repeat = f"-{seen[f'{name}@']}" * (seen[f"{name}@"] > 1)
            self.annotate(f"{name}@{self.lane}-{level}{repeat}", FURTHER, parent, value)

    def morph(self, morph: Morph, at: Parent) -> None:
        glosses = tuple(other for other in morph.others if other[0].startswith("gloss:"))
        items = (
            (f"cf-{self.vernacular}", morph_marks.spelled(morph, morph.underlying)),
            (f"gls-{self.analysis}", morph.gloss),
            *((name.replace("gloss:", "gls-"), value) for name, value in glosses),
            (f"msa-{self.analysis}", morph.pos),
            (f"hn-{self.analysis}", morph.homograph),
            ("type", morph.kind),
        )
        self.describe("morph", at, items, tuple(o for o in morph.others if o not in glosses))

    def word(self, word: Word, at: Parent) -> None:
        items = ((f"gls-{self.analysis}", word.gloss), (f"pos-{self.analysis}", word.pos))
        status = (status_line.NAME, status_line.token(word) if word.status else "")
        cell = (("lemma", word.lemma), ("features", word.features))
        self.describe("word", at, items, (*word.others, *cell, status))
        self.losses["alternative analyses left out"] += bool(word.alternatives)
        parts = self.divide("morph", at, list(morph_marks.forms(word.morphs)))
        for morph, part in zip(word.morphs, parts, strict=True):
            self.morph(morph, part)

    def take_lane(self, speaker: str, start: int, end: int) -> None:
        """Annotations on one tier may not overlap, so a speaker may need a second set of tiers."""
        for attempt in count():
            number = len(self.lanes)
            fresh = chr(ord("A") + number % 26) + str(number // 26 or "")
            self.lane = self.lanes.setdefault((speaker, attempt), fresh)
            if self.busy_until.get(self.lane, 0) <= start:
                break
        self.speaker, self.busy_until[self.lane] = speaker, end

    def sentence(self, sentence: Sentence, start: int, end: int) -> None:
        self.take_lane(sentence.speaker, start, end)
        at = self.timed(f"{self.lane}_phrase-segnum-{self.analysis}", sentence.id, start, end)
        made_up = " ".join(edge for edge in ("start", "end") if getattr(sentence, edge) is None)
        self.losses["sentences without times, given made-up ones"] += bool(made_up)
        items = (
            (f"txt-{self.vernacular}", sentence.text),
            *((f"gls-{code or NO_LANGUAGE}", value) for code, value in sentence.translations),
        )
        self.describe("phrase", at, items, (*sentence.others, (MADE_UP, made_up)))
        parts = self.divide("word", at, [word.form for word in sentence.words])
        for word, part in zip(sentence.words, parts, strict=True):
            self.word(word, part)


def _about(text: Text) -> dict[str, str]:
    about: dict[str, str] = {}
    for name, value in text.others:
        if name != "media":
            about[name] = f"{about[name]} {value}" if name in about else value
    title = f"title:{text.gloss_language or NO_LANGUAGE}"
    return about | {next((name for name in about if name.startswith("title:")), title): text.id}


def _tree(text: Text, losses: Counter[str]) -> Element:
    document, spans = _Document(text, losses), list(_spans(text.sentences))
    last = max((end for _, end in spans), default=_WORD_MILLISECONDS)
    for name, value in _about(text).items():
        document.timed(ABOUT_THE_TEXT + name.replace(":", "-"), value, 0, last)
    for sentence, span in zip(text.sentences, spans, strict=True):
        document.sentence(sentence, *span)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = etree.Element("ANNOTATION_DOCUMENT", AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0")
    root.set(_SCHEMA, "http://www.mpi.nl/tools/elan/EAFv3.0.xsd")
    header = etree.SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    for location in (legal(value, losses) for name, value in text.others if name == "media"):
        kind = mimetypes.guess_type(location)[0] or "unknown"
        etree.SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=location, MIME_TYPE=kind)
    used = etree.SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId")
    used.text = str(next(document.ids) - 1)
    order = etree.SubElement(root, "TIME_ORDER")
    for n, (time, annotation, edge) in enumerate(sorted(document.slots, key=lambda s: s[0]), 1):
        etree.SubElement(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{n}", TIME_VALUE=str(time))
        annotation.set(edge, f"ts{n}")
    root.extend(document.tiers.values())
    for name, constraint in _TYPES.items():
        how = {"CONSTRAINTS": constraint} if constraint else {}
        how["TIME_ALIGNABLE"] = str(not constraint).lower()
        etree.SubElement(root, "LINGUISTIC_TYPE", how, LINGUISTIC_TYPE_ID=name)
    for constraint in (_DIVIDES, _GOES_WITH):
        etree.SubElement(root, "CONSTRAINT", STEREOTYPE=constraint)
    return root


def write(texts: Sequence[Text], path: Path) -> list[str]:
    losses: Counter[str] = Counter()
    for number, text in enumerate(texts or [Text(path.stem, ())], 1):
        own = path.with_stem(f"{path.stem}.text-{number}") if number > 1 else path
        tree = etree.ElementTree(_tree(text, losses))
        own.write_bytes(
            etree.tostring(tree, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        )
    losses[f"further texts, each in a file {path.stem}.text-N{path.suffix}"] = len(texts[1:])
    return counted(losses)
