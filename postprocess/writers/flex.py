"""Writes `.flextext`, keeping to FieldWorks' FlexInterlinear.xsd.

No text, phrase or word has a GUID. FLEx then makes new ones, and never offers to merge the text
into one that it has, which would replace that text's analyses.
"""

import re
import uuid
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from corpus.model import Morph, Named, Sentence, Text, Word
from postprocess import morph_marks
from postprocess.losses import counted
from postprocess.xml_text import legal
from preprocess.marked import MORPH_TYPES
from preprocess.readers.flex_words import SUPPLIED, TIER_NAMES
from preprocess.xml import Element

_UNLISTED_LANGUAGE = "qaa"
_ITEM_TYPES = {name: kind for kind, name in TIER_NAMES.items()}
_VERNACULAR_ITEMS = ("txt", "cf", "punct")
_TIER_NAME = re.compile(r"(.+):([A-Za-z]{2,3}(?:-[A-Za-z0-9]+)*)")
# What a file's name may hold, but the schema's anyURI may not.
_NOT_URI = re.compile(r"%(?![0-9A-Fa-f]{2})|[\[\]]|#(?=.*#)")
# FLEx's importer looks each item of a text up among the text's properties, and fails on any other.
_TEXT_ITEMS = (
    *("title", "title-abbreviation", "source", "comment", "genre", "text-is-translation"),
    *("date-created", "date-modified", "notebook-record"),
)
_UNANALYSED = "words that FLEx will leave unanalysed"


def _gloss_of_morphs(morphs: Sequence[Morph]) -> str:
    return "".join(morph.boundary + (morph.gloss or "***") for morph in morphs)


class _TextWriter:
    def __init__(self, text: Text, losses: Counter[str]) -> None:
        self.text = text
        self.losses = losses
        self.vernacular = text.language or _UNLISTED_LANGUAGE
        self.analysis = text.gloss_language or "en"
        self.is_vernacular = {self.vernacular: True}
        named = (text.others, *(sentence.others for sentence in text.sentences))
        locations = (value for others in named for name, value in others if name == "media")
        self.media = {location: str(uuid.uuid4()) for location in dict.fromkeys(locations)}
        if not text.language:
            losses[f'texts with no writing-system code, written as "{self.vernacular}"'] += 1
        if not text.running:
            losses["lists, written as running texts"] += 1

    def legal(self, value: str) -> str:
        return legal(value, self.losses)

    def item(self, parent: Element, kind: str, value: str, language: str = "", **more: str) -> None:
        if not value:
            return
        vernacular = kind in _VERNACULAR_ITEMS
        language = self.legal(language) or (self.vernacular if vernacular else self.analysis)
        self.is_vernacular[language] = vernacular or self.is_vernacular.get(language, False)
        item = etree.SubElement(parent, "item", type=self.legal(kind), lang=language, **more)
        item.text = self.legal(value)

    def others(self, parent: Element, others: Named, **more: str) -> None:
        for name, value in others:
            match = _TIER_NAME.fullmatch(name)
            tier, language = match.groups() if match else (name, "")
            # A phrase's `gls` is its translation.
            kind = (
                tier if (parent.tag, tier) == ("phrase", "gloss") else _ITEM_TYPES.get(tier, tier)
            )
            self.item(parent, kind, value, language, **more)

    def morph(self, parent: Element, morph: Morph, form: str, linkable: bool) -> None:
        element = etree.SubElement(parent, "morph")
        if morph.kind in MORPH_TYPES:
            element.set("type", morph.kind)
        else:
            self.losses["morphs with no type that FLEx knows, written without one"] += 1
        others = dict(morph.others)
        gloss = morph.gloss.removeprefix(others.get("glsPrepend", ""))
        gloss = gloss.removesuffix(others.get("glsAppend", ""))
        self.item(element, "txt", form)
        # FLEx keeps a morph's gloss only as the sense of the entry that `cf` names.
        supplied = form if linkable and morph.gloss and not morph.underlying else ""
        self.item(element, "cf", morph_marks.spelled(morph, morph.underlying) or supplied)
        self.item(element, "hn", morph.homograph, self.vernacular)
        self.item(element, "gls", gloss)
        self.others(element, morph.others)
        self.item(element, "msa", morph.pos)
        self.item(element, SUPPLIED, supplied and "cf", self.vernacular)

    def word(self, parent: Element, word: Word) -> None:
        element = etree.SubElement(parent, "word")
        self.item(element, "punct" if word.punctuation else "txt", word.form)
        guess = word.status == "predicted" and not word.punctuation
        status = {"analysisStatus": "guess" if guess else "humanApproved"}
        if word.morphs or guess:
            morphemes = etree.SubElement(element, "morphemes", status)
            for morph, form in zip(word.morphs, morph_marks.forms(word.morphs), strict=True):
                # An affix without its marks would be linked to a stem that is spelt like it.
                linkable = not guess and (morph.kind in MORPH_TYPES or len(word.morphs) == 1)
                self.morph(morphemes, morph, form, linkable)
        # For a word that is new to it, FLEx makes an analysis only to hold a word gloss.
        supplied = "" if word.gloss or not word.segmented else _gloss_of_morphs(word.morphs)
        self.item(element, "gls", word.gloss or supplied, **status)
        self.item(element, "pos", word.pos, **status)
        self.others(element, word.others, **(status if guess else {}))
        self.item(element, "lemma", word.lemma, self.vernacular)
        self.item(element, "features", word.features)
        self.item(element, "confidence", "" if word.confidence is None else str(word.confidence))
        self.item(element, "status", "reviewed" * (word.status == "reviewed"))
        self.item(element, SUPPLIED, supplied and "gls")
        self.losses["words given their morphs' glosses as a word gloss, which FLEx needs"] += bool(
            supplied
        )
        self.losses["alternative analyses left out"] += bool(word.alternatives)
        if guess:
            self.losses[f"{_UNANALYSED}, as nobody has accepted their analysis"] += 1
        elif not (word.punctuation or word.morphs or word.gloss):
            self.losses[f"{_UNANALYSED}, as they have no analysis"] += 1

    def phrase(self, parent: Element, sentence: Sentence) -> None:
        element = etree.SubElement(parent, "phrase")
        for name, time in (("begin", sentence.start), ("end", sentence.end)):
            if time is not None:
                element.set(f"{name}-time-offset", str(time))
        if sentence.speaker:
            element.set("speaker", self.legal(sentence.speaker))
        only_media = next(iter(self.media)) if len(self.media) == 1 and element.attrib else ""
        if location := dict(sentence.others).get("media", only_media):
            element.set("media-file", self.media[location])
        elif element.attrib:
            self.losses["sentences whose speaker and times FLEx ignores, having no recording"] += 1
        self.item(element, "txt", sentence.text)
        self.item(element, "segnum", sentence.id)
        words = etree.SubElement(element, "words")
        for word in sentence.words:
            self.word(words, word)
        for language, translation in sentence.translations:
            self.item(element, "gls", translation, language)
        self.others(
            element, tuple(o for o in sentence.others if o[0] not in ("media", "paragraph"))
        )

    def paragraph(self, sentences: Sequence[Sentence]) -> Element:
        element = etree.Element("paragraph")
        phrases = etree.SubElement(element, "phrases")
        for sentence in sentences:
            self.phrase(phrases, sentence)
        return element

    def opening(self) -> list[Element]:
        holder = etree.Element("interlinear-text")
        others = [other for other in self.text.others if other[0] not in ("media", "file")]
        known = tuple(other for other in others if other[0].partition(":")[0] in _TEXT_ITEMS)
        self.losses["texts' further tiers left out"] += len(others) - len(known)
        self.others(holder, known)
        title = holder.find("item[@type='title']")
        if title is None:
            self.item(holder, "title", self.text.id)
        else:
            title.text = self.legal(self.text.id)
        return list(holder)

    def closing(self) -> list[Element]:
        languages = etree.Element("languages")
        for code, vernacular in self.is_vernacular.items():
            etree.SubElement(languages, "language", lang=code, vernacular=str(vernacular).lower())
        files = etree.Element("media-files", {"offset-type": ""})
        for location, guid in self.media.items():
            uri = _NOT_URI.sub(lambda match: quote(match[0]), self.legal(location))
            etree.SubElement(files, "media", guid=guid, location=uri)
        return [languages, files] if self.media else [languages]


def _paragraphs(text: Text) -> list[list[Sentence]]:
    runs = groupby(text.sentences, lambda s: dict(s.others).get("paragraph") or object())
    return [list(sentences) for _, sentences in runs]


def write(texts: Sequence[Text], path: Path) -> list[str]:
    losses: Counter[str] = Counter()
    with path.open("wb") as file, etree.xmlfile(file, encoding="utf-8") as out:
        out.write_declaration()
        with out.element("document", version="2"):
            for text in texts or [Text(path.stem, ())]:  # the schema wants at least one
                writer = _TextWriter(text, losses)
                with out.element("interlinear-text"):
                    out.write("\n", *writer.opening(), pretty_print=True)
                    with out.element("paragraphs"):
                        for sentences in _paragraphs(text):
                            out.write(writer.paragraph(sentences), pretty_print=True)
                    out.write("\n", *writer.closing(), pretty_print=True)
    return counted(losses)
