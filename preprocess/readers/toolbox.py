"""Toolbox and Shoebox texts, and the SIGMORPHON glossing task's files, which use such markers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from corpus.model import Named, Sentence, Text, Word
from postprocess import status_line
from preprocess import interlinear, markers, morph_columns
from preprocess.alignment import cells_under
from preprocess.ids import distinct
from preprocess.interlinear import GLOSS_LINE
from preprocess.languages import gloss_language_first
from preprocess.markers import WORD_LINES, Field, Markers
from preprocess.source import PADDING, Source, nfc

FURTHER = "x_"
"""Begins the markers under which the writer puts further tiers, so that none has a meaning."""

_STATUS = status_line.NAME.lower()
_SIGMORPHON = {"t", "m", "p", "g", "l", _STATUS}
_TIERS = (*WORD_LINES, "underlying", "glosses", "morph_pos", *morph_columns.WORD_TIERS)
_TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:[.,]\d+)?)")
_SENTENCE_END = re.compile(r"[.!?…][\s\"'”’»]*$")

type Block = dict[str, Field]
"""The lines that stand under one another, by role."""


@dataclass(frozen=True)
class _Layout:
    """What holds for the whole file."""

    markers: Markers
    sigmorphon: bool
    morph_columns: bool
    colon: bool

    def role(self, field: Field) -> str:
        return self.markers.roles.get(field.marker, "")


def recognises(source: Source) -> bool:
    lines = [line for line in source.raw_text[:20_000].split("\n") if line.strip()]
    marked = sum(bool(markers.MARKER_LINE.match(line)) for line in lines)
    return source.raw_text.startswith("\\_sh ") or marked > len(lines) / 3


def read(source: Source) -> Iterable[Text]:
    fields = markers.fields(source)
    layout = _layout(source, fields)
    texts = [_text(source, layout, *parts) for parts in _documents(fields, layout)]
    texts = [text for text in texts if text.sentences]
    return [replace(t, id=id_) for t, id_ in zip(texts, distinct(t.id for t in texts), strict=True)]


def _layout(source: Source, fields: Sequence[Field]) -> _Layout:
    known = markers.recognise(source, fields)
    roles = known.roles

    def lines(*wanted: str) -> list[str]:
        return [field.value for field in fields if roles.get(field.marker) in wanted]

    if not any(map(str.strip, lines("morphs"))):
        # With no morph line, the words themselves may be hyphenated.
        top = "word" if lines("word") else "text"
        pairs = zip(lines(top), lines("glosses"), strict=False)
        tokens = (t for a, b in pairs for t in zip(a.split(), b.split(), strict=False))
        if interlinear.shows_morphs(tokens):
            roles.update({marker: "morphs" for marker, role in roles.items() if role == top})
    sigmorphon = {field.marker for field in fields} <= _SIGMORPHON
    padded = any("  " in line.strip() for line in lines("text"))
    return _Layout(
        known,
        sigmorphon and not (padded and morph_columns.has_morph_columns(lines("morphs"))),
        morph_columns.has_morph_columns(lines("morphs")),
        interlinear.colon_is_letter(" ".join(lines("morphs") or lines("text")).split()),
    )


def _documents(
    fields: Sequence[Field], layout: _Layout
) -> Iterator[tuple[list[Field], list[list[Field]]]]:
    """Each text's own fields, and its records."""
    roles = [layout.role(field) for field in fields]
    opener = "id" if "id" in roles else next(r for r in roles if r in (*WORD_LINES, "translation"))
    divider = "document" if "document" in roles else "title"
    translated = "translation" in roles and not layout.sigmorphon
    head: list[Field] = []
    records: list[list[Field]] = []
    wrapped = False
    for field, role in zip(fields, roles, strict=True):
        if role == divider and records:
            yield head, records
            head, records = [], []
        if (role == opener and not (wrapped and records)) or (role in WORD_LINES and not records):
            records.append([])
        (records[-1] if records else head).append(field)
        if role == opener and role in WORD_LINES:
            # Without record markers, a sentence runs to its full stop or its translation.
            wrapped = translated and not _SENTENCE_END.search(field.value)
        elif role == "translation":
            wrapped = False
    yield head, records


def _values(fields: Iterable[Field], layout: _Layout) -> dict[str, str]:
    """Each role's or other marker's text, with repeated fields joined."""

    def name(field: Field) -> str:
        if layout.role(field) == "translation":
            return "translation:" + layout.markers.languages[field.marker]
        return layout.role(field) or field.marker.removeprefix(FURTHER)

    tidy = ((name(f), " ".join(nfc(f.value).split()).strip(PADDING)) for f in fields)
    return dict(interlinear.merged(tidy))


def _text(source: Source, layout: _Layout, head: list[Field], records: list[list[Field]]) -> Text:
    values = _values(head, layout)
    name = values.pop("document", "") or values.pop("title", "") or nfc(source.path.stem)
    sentences = [s for record in records if (s := _sentence(source, layout, record))]
    ids = distinct(sentence.id for sentence in sentences)
    return Text(
        name,
        tuple(replace(sentence, id=id_) for sentence, id_ in zip(sentences, ids, strict=True)),
        gloss_language=layout.markers.gloss_language,
        others=tuple(values.items()),
    )


def _blocks(record: Sequence[Field], layout: _Layout) -> tuple[list[Block], list[Field]]:
    """The record's blocks of interlinear lines, and its other fields."""
    blocks: list[Block] = []
    rest = []
    for field in record:
        role = layout.role(field)
        if role not in _TIERS and not role.startswith("gloss:"):
            rest.append(field)
        elif field.value.strip():
            if not blocks or _opens_block(role, blocks[-1]):
                blocks.append({})
            if role in blocks[-1] and role != "word":
                field = replace(blocks[-1][role], value=f"{blocks[-1][role].value} {field.value}")
            blocks[-1][role] = field
    return blocks, rest


def _opens_block(role: str, block: Block) -> bool:
    """A second morph line continues its block, unless it is the top line; a second word line
    under one text line is a correction of the first."""
    if role == "text":
        return role in block
    if role == "word":
        return role in block and ("morphs" in block or "text" not in block)
    return role == "morphs" and role in block and not block.keys() & {"text", "word"}


def _words(source: Source, layout: _Layout, block: Block) -> tuple[tuple[Word, ...], Named]:
    report = partial(source.set_aside, min(field.line for field in block.values()))
    lines = {role: field.value for role, field in block.items()}
    if text := lines.pop("text", ""):
        lines.setdefault("word", text)
    if layout.morph_columns and not layout.sigmorphon and "morphs" in lines:
        return morph_columns.read_block(lines, report)
    top = lines.get("morphs") or lines.get("word", "")
    tokens = {role: cells_under(top, line) for role, line in lines.items()}
    words, unpaired = interlinear.pair_lines(tokens, report, layout.colon)
    # The shared task scores gloss lines by position, so one that reading has changed is kept.
    if layout.sigmorphon and "glosses" in lines:
        glosses = nfc(lines["glosses"]).split()
        if interlinear.gloss_tokens(words) != glosses:
            unpaired = tuple((dict(unpaired) | {GLOSS_LINE: " ".join(glosses)}).items())
    return words, unpaired


def _sentence(source: Source, layout: _Layout, record: list[Field]) -> Sentence | None:
    blocks, rest = _blocks(record, layout)
    read = [_words(source, layout, block) for block in blocks]
    words = tuple(word for words, _ in read for word in words)
    if not words:
        source.set_aside(record[0].line, "this record has no text, and was left out.")
        return None
    unpaired = (line for _, lines in read for line in lines)
    values = _values(rest, layout) | dict(interlinear.merged(unpaired))
    translations = [
        (name.partition(":")[2], values.pop(name))
        for name in list(values)
        if name.startswith("translation:")
    ]
    return Sentence(
        values.pop("id", ""),
        status_line.with_line(
            words, values.pop(_STATUS, ""), partial(source.set_aside, record[0].line)
        ),
        _values((block["text"] for block in blocks if "text" in block), layout).get("text", ""),
        gloss_language_first(translations, layout.markers.gloss_language),
        values.pop("speaker", ""),
        _milliseconds(values, "start"),
        _milliseconds(values, "end"),
        tuple(values.items()),
    )


def _milliseconds(values: dict[str, str], name: str) -> int | None:
    """Take a time code out of `values`, where it is one: `75.2` or `00:01:15.200`."""
    match = _TIME.fullmatch(values.get(name, ""))
    if not match:
        return None
    del values[name]
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
    return round(1000 * (3600 * hours + 60 * minutes + seconds))
