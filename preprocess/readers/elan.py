"""ELAN annotation files: one text, its speakers' sentences in order of time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from corpus.leipzig import BOUNDARIES
from corpus.model import Morph, Named, Sentence, Text, Word
from postprocess import status_line
from preprocess import xml
from preprocess.ids import distinct
from preprocess.interlinear import colon_is_letter, pair_lines, shows_morphs
from preprocess.languages import choose_gloss_language, gloss_language_first, tier_name
from preprocess.marked import MORPH_TYPES, tokens
from preprocess.morphs import Report
from preprocess.readers.elan_roles import Level, layouts
from preprocess.readers.elan_tiers import Annotation, Tier, top_tiers
from preprocess.source import Source, nfc

ABOUT_THE_TEXT = "interlinear-text-"
MADE_UP = "made-up times"
"""The tier on which the writer says which of a sentence's times its source did not have."""

_LINES = ("morphs", "underlying", "glosses", "pos", "word_gloss")


class _Cells:
    """What the tiers of one level say about one annotation. Each value is taken once."""

    def __init__(self, level: Level, annotation: Annotation, gloss_language: str) -> None:
        self.gloss_language = gloss_language
        self.values: dict[Tier, str] = {}
        for tier, route in level.tiers:
            # Several glosses under one morph are the parts of one gloss.
            joiner = "." if tier.role == "glosses" and route and route[-1].divides else " "
            self.values[tier] = joiner.join(a.value for a in annotation.on(route) if a.value)

    def take(self, role: str) -> str:
        for tier in self.values:
            if tier.role == role and (role != "glosses" or tier.language == self.gloss_language):
                return self.values.pop(tier)
        return ""

    def take_all(self, role: str) -> Named:
        taken = [(tier, self.values.pop(tier)) for tier in list(self.values) if tier.role == role]
        return tuple((tier.language, value.replace("\t", " ")) for tier, value in taken if value)

    def rest(self) -> Named:
        return tuple((_name(tier), v.replace("\t", " ")) for tier, v in self.values.items() if v)


def _name(tier: Tier) -> str:
    if tier.role == "glosses" and tier.language:
        return tier_name("gloss", tier.language)
    return tier.label


def _split(line: str) -> list[str]:
    return [cell for cell in line.split("\t") if cell] if "\t" in line else line.split()


def _morph(cells: _Cells) -> Morph:
    surface, lexical, kind = cells.take("morphs"), cells.take("underlying"), cells.take("kind")
    return Morph(
        form=surface or lexical,
        gloss=cells.take("glosses"),
        kind=kind.lower() if kind.lower() in MORPH_TYPES else "",
        underlying=lexical if surface else "",
        pos=cells.take("pos"),
        homograph=cells.take("homograph"),
        others=cells.rest() + (("type", kind),) * (kind.lower() not in {"", *MORPH_TYPES}),
    )


def _by_word(morphs: Iterable[Morph]) -> list[list[Morph]]:
    """With no word tier, only the marks show which morphs belong together: `na-`, `bit`."""
    words: list[list[Morph]] = []
    for morph in morphs:
        marks = tuple(BOUNDARIES)
        if words and (morph.form.startswith(marks) or words[-1][-1].form.endswith(marks)):
            words[-1].append(morph)
        else:
            words.append([morph])
    return words


def _line_tokens(levels: list[Level], *roles: str) -> Iterator[str]:
    tiers = (tier for level in levels for tier in level.all_tiers() if tier.role in roles)
    return (token for tier in tiers for value in tier.values() for token in value.split())


def _glossed_words(sentences: Level, language: str) -> Iterator[tuple[str, str]]:
    """The (word, gloss) pairs of a speaker who has no tier of single morphs."""
    level = sentences.below or sentences
    for annotation in () if level.below else level.route[-1].annotations:
        cells = _Cells(level, annotation, language)
        words = _split(cells.take("word") or cells.take("text"))
        yield from zip(words, _split(cells.take("glosses")), strict=False)


@dataclass
class _Reader:
    source: Source
    gloss_language: str
    colon: bool
    text_is_segmented: bool
    morphs_have_edges: bool

    def report(self, annotation: Annotation) -> Report:
        return partial(self.source.set_aside, annotation.line)

    def cells(self, level: Level, annotation: Annotation) -> _Cells:
        return _Cells(level, annotation, self.gloss_language)

    def paired(self, lines: dict[str, list[str]], at: Annotation) -> tuple[tuple[Word, ...], Named]:
        if not any(lines["morphs"]):
            lines["morphs"] = lines.pop("underlying")
        if not any(lines["morphs"]) and any(lines["glosses"]) and self.text_is_segmented:
            lines["morphs"] = lines.pop("word")
        return pair_lines(lines, self.report(at), self.colon)

    def word(self, level: Level, annotation: Annotation) -> Iterable[Word]:
        cells = self.cells(level, annotation)
        form = cells.take("word") or cells.take("text")
        if level.below is None:
            lines = {"word": [form], **{role: [cells.take(role)] for role in _LINES}}
            lines |= {name: [value] for name, value in cells.rest()}
            return self.paired(lines, annotation)[0]
        below = level.below
        morphs = tuple(_morph(self.cells(below, morph)) for morph in annotation.on(below.route))
        gloss = cells.take("word_gloss") or cells.take("glosses")
        word = Word(form, morphs, gloss, cells.take("pos"), others=cells.rest())
        return tokens(word, self.report(annotation))

    def words(self, level: Level, sentence: Annotation) -> list[Word]:
        annotations = sentence.on(level.route)
        if level.route[-1].role in _LINES and level.below is None and self.morphs_have_edges:
            groups = _by_word(_morph(self.cells(level, morph)) for morph in annotations)
            return [w for g in groups for w in tokens(Word("", tuple(g)), self.report(sentence))]
        return [word for annotation in annotations for word in self.word(level, annotation)]

    def sentence(self, level: Level, annotation: Annotation) -> Sentence:
        cells = self.cells(level, annotation)
        text = cells.take("text")
        words = tuple(self.words(level.below, annotation)) if level.below else ()
        unpaired: Named = ()
        if not words:
            lines = {role: _split(cells.take(role)) for role in ("word", *_LINES)}
            if any(lines.values()):
                lines["word"] = lines["word"] or _split(text)
                words, unpaired = self.paired(lines, annotation)
        return Sentence(
            cells.take("id"),
            words,
            text.replace("\t", " "),
            gloss_language_first(cells.take_all("translation"), self.gloss_language),
            cells.take("speaker") or level.route[-1].speaker or level.route[0].speaker,
            annotation.start,
            annotation.end,
            cells.rest() + unpaired,
        )

    def sentences(self, level: Level) -> Iterator[Sentence]:
        for top in level.route[0].annotations:
            for annotation in top.on(level.route[1:]):
                sentence = self.sentence(level, annotation)
                if sentence.start is None:
                    sentence = replace(sentence, start=top.start, end=top.end)
                if sentence.written or sentence.translations or sentence.others:
                    yield sentence


def _uses(tiers: list[Tier], *roles: str) -> Counter[str]:
    uses: Counter[str] = Counter()
    for tier in tiers:
        if tier.role in roles:
            uses[tier.language] += sum(1 for _ in tier.values())
    return uses


def _about_the_text(tiers: list[Tier]) -> Iterator[tuple[str, str]]:
    """FLEx's title, source and comment come in tiers named like `interlinear-text-title-en`."""
    for top in tiers:
        for tier in (top, *top.children):
            name = re.sub("-(?!abbreviation)", ":", tier.name.removeprefix(ABOUT_THE_TEXT), count=1)
            yield from ((name, value) for value in tier.values())


def _with_status(word: Word) -> Word:
    given = dict(word.others).get(status_line.NAME) if word.others else None
    if given is None:
        return word
    others = tuple(other for other in word.others if other[0] != status_line.NAME)
    return status_line.with_token(replace(word, others=others), given)


def _finished(sentence: Sentence, name: str) -> Sentence:
    """With what the writer's own tiers say."""
    made_up = dict(sentence.others).get(MADE_UP, "")
    return replace(
        sentence,
        id=name,
        words=tuple(map(_with_status, sentence.words)),
        start=None if "start" in made_up else sentence.start,
        end=None if "end" in made_up else sentence.end,
        others=tuple(other for other in sentence.others if other[0] != MADE_UP),
    )


def read(source: Source) -> list[Text]:
    root = xml.parse(source)
    tops = top_tiers(source, root)
    media = (xml.attribute(e, "MEDIA_URL") for e in root.iterfind("HEADER/MEDIA_DESCRIPTOR"))
    about = [tier for tier in tops if tier.name.startswith(ABOUT_THE_TEXT)]
    others = (*_about_the_text(about), *(("media", location) for location in media if location))
    levels = layouts(source, [tier for tier in tops if tier not in about])
    tiers = [tier for level in levels for tier in level.all_tiers()]
    language = choose_gloss_language(source, _uses(tiers, "glosses"), _uses(tiers, "translation"))
    reader = _Reader(
        source,
        language,
        colon_is_letter(_line_tokens(levels, "word", "morphs")),
        shows_morphs(pair for level in levels for pair in _glossed_words(level, language)),
        any(token != token.strip(BOUNDARIES) for token in _line_tokens(levels, *_LINES[:2])),
    )
    sentences = [sentence for level in levels for sentence in reader.sentences(level)]
    sentences.sort(key=lambda sentence: sentence.start or 0)
    ids = distinct(sentence.id for sentence in sentences)
    return [
        Text(
            next((v for name, v in others if name.startswith("title:")), nfc(source.path.stem)),
            tuple(map(_finished, sentences, ids, strict=True)),
            language=next(filter(None, _uses(tiers, "word", "text")), ""),
            gloss_language=language,
            others=others,
        )
    ]
