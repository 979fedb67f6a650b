"""Makes sentences of a grammar's glossed examples, whether they were typed or set in LaTeX."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from corpus.model import Named, Sentence, Text, Word
from preprocess import interlinear
from preprocess.alignment import likeness
from preprocess.ids import distinct
from preprocess.interlinear import is_punctuation
from preprocess.morphs import NULLS, Report, paired, pieces
from preprocess.source import Source, nfc

type Row = list[str]
"""The cells of one line. A cell may be empty, or hold several words."""
type Tiers = dict[str, Row]

CATEGORY = re.compile(
    r"(?<![^\W\d_])[A-Zᴀ-ᴢꜰꜱɢɪʟɴʀʏʙʜ]{2,}(?![^\W\d_])|\b[123]\.?(?i:sg?|pl?|du?)\b"
    r"|[-=.](?:[A-Z]|sg|pl|du|pst|prs|fut|erg|abs|nom|acc|gen|dat|loc|neg|pfv|ipfv|poss|caus)\b"
)
"""A grammatical gloss: `PST`, `3sg`, `-erg`."""

_JUDGEMENT = re.compile(r"\s*\[?\s*(?:\*(?!\()|[?#%](?=[\s?*\]]|$|\w))")
_STAR = re.compile(r"(?:^|[/(])\*")
_RULED_OUT = re.compile(r"\(\*[^()]*\)\W*")
_LABEL = re.compile(r"\(.*\w.*\)|\[.*\w.*\]|\d+")
OPENING_QUOTE = "[‘'`\"“„‚«‹]"
CLOSING_QUOTE = "[’'\"”“‘»›]"
_QUOTED = re.compile(
    rf"{OPENING_QUOTE}(.+?){CLOSING_QUOTE}(\.?)"
    rf"(?: ?([(\[].{{,500}}[)\]]\.?)| (or {OPENING_QUOTE}.*))?"
)
_STEM = re.compile(r"\\([^\\/]+)/")
_HAS_STEM = "\N{INVISIBLE SEPARATOR}"  # replaces the stem's marks while the lines are paired
_ALIKE = 0.6


@dataclass
class Example:
    source: Source
    line: int
    label: str = ""
    above: str = ""
    """What stands above the aligned lines: a judgement, a heading, or the sentence as spelled."""
    blocks: list[list[Row]] = field(default_factory=list)
    """A long example is wrapped into several blocks of lines."""
    translation: str = ""
    notes: list[str] = field(default_factory=list)


def alike(upper: Row, lower: Row) -> bool:
    """Whether `lower` spells the words of `upper` again."""
    if len(upper) == len(lower):
        upper = [cell for cell, below in zip(upper, lower, strict=True) if below]
    return likeness("".join(upper), "".join(lower)) >= _ALIKE


def hyphenated_alike(upper: Row, lower: Row) -> bool:
    pairs = [pair for pair in zip(upper, lower, strict=False) if all(pair)]
    divided = any(len(pieces(cell)) > 1 for cell, _ in pairs)
    return divided and all(paired(*pair) for pair in pairs)


def as_text(source: Source, examples: Sequence[Example]) -> list[Text]:
    """The grammatical examples, as one list. There is none if there are no such examples."""
    kept = []
    for example in examples:
        blocks = [_tiers(example, rows) for rows in example.blocks]
        if _starred(example, blocks):
            example.source.set_aside(example.line, "this example is marked as unacceptable.")
        else:
            kept.append((example, blocks))
    pairs = [
        pair
        for _, blocks in kept
        for tiers in blocks
        for pair in zip(tiers["morphs"], tiers["glosses"], strict=False)
    ]
    segmented = interlinear.shows_morphs(pairs)
    colon = interlinear.colon_is_letter(word for word, _ in pairs)
    sentences = [_sentence(example, blocks, segmented, colon) for example, blocks in kept]
    sentences = [sentence for sentence in sentences if sentence.words]
    ids = distinct(sentence.id for sentence in sentences)
    named = tuple(replace(s, id=id_) for s, id_ in zip(sentences, ids, strict=True))
    return [Text(nfc(source.path.stem), named, running=False)] if named else []


def _roles(rows: Sequence[Row]) -> list[str]:
    """The lines in the language come first, and the gloss line next."""
    spelled = 1
    while spelled < min(len(rows) - 1, 3) and _respells(*rows[spelled - 1 : spelled + 2]):
        spelled += 1
    roles = [["morphs"], ["word", "morphs"], ["word", "morphs", "underlying"]][spelled - 1]
    if spelled == 2 and rows[0] != rows[1] and all(rows[1]) and hyphenated_alike(rows[0], rows[2]):
        roles = ["morphs", "underlying"]
    return [*roles, "glosses", *(f"line {n + 1}" for n in range(spelled + 1, len(rows)))]


def _respells(upper: Row, row: Row, lower: Row) -> bool:
    if alike(upper, row):
        return True
    # Underlying forms can be far from the spelling, but they pair with the glosses below them.
    below = hyphenated_alike(row, lower) and not hyphenated_alike(upper, row)
    return below and not CATEGORY.search(" ".join(row))


def _tiers(example: Example, rows: Sequence[Row]) -> Tiers:
    tiers = dict(zip(_roles(rows), rows, strict=False))
    width = len(tiers.setdefault("glosses", []))
    if len(tiers["morphs"]) > width:
        tiers["morphs"] = [cell for cell in tiers["morphs"] if cell not in NULLS]
    for name, row in tiers.items():
        tiers[name] = _trimmed(example, row, width)
    width = len(tiers["morphs"])
    if len(tiers["glosses"]) != width:
        tiers["glosses"] = _trimmed(example, tiers["glosses"], width)
    if len(tiers["glosses"]) != width:
        # The author's braces or ties may be what slipped, so count what the reader sees.
        return {name: " ".join(row).split() for name, row in tiers.items()}
    aligned = [name for name, row in tiers.items() if len(row) == width]
    columns = ({name: tiers[name][n] for name in aligned} for n in range(width))
    words = [word for column in columns for word in _words_in(example, column)]
    return tiers | {name: [word[name] for word in words] for name in aligned}


def _trimmed(example: Example, row: Row, width: int) -> Row:
    """A line less what trails beyond the last gloss: empty cells, a label such as `(Tahitian)`."""
    extra = " ".join(row[width:]).strip()
    if not width or (extra and not _LABEL.fullmatch(extra)):
        return row
    example.notes += [extra] if extra else []
    return row[:width]


def _words_in(example: Example, column: dict[str, str]) -> Iterator[dict[str, str]]:
    """A column may be padding, a label, a word that is ruled out, or several words."""
    form = column.get("word") or column["morphs"]
    if _RULED_OUT.fullmatch(form):
        example.source.set_aside(example.line, f'"{form}" is marked as unacceptable here.')
    elif "word" not in column and not column["glosses"] and _LABEL.fullmatch(form):
        example.notes.append(form)
    elif form and (column["glosses"] or form not in NULLS):
        parts = {name: cell.replace("*(", "(").split() for name, cell in column.items()}
        count = len(form.split())
        if len(parts["glosses"]) != count or "word" in column:
            parts, count = {name: [" ".join(cell)] for name, cell in parts.items()}, 1
        for n in range(count):
            yield {name: p[n] if len(p) == count else "" for name, p in parts.items()}


def _starred(example: Example, blocks: Sequence[Tiers]) -> bool:
    tops = [tiers.get("word") or tiers["morphs"] for tiers in blocks]
    first = " ".join(tops[0]) if tops else ""
    repeated = bool(tops) and tops[0][:1] == blocks[0]["glosses"][:1]
    if _JUDGEMENT.match(example.above) or (_JUDGEMENT.match(first) and not repeated):
        return True
    return any(_STAR.search(cell) and not is_punctuation(cell) for top in tops for cell in top)


def _sentence(example: Example, blocks: list[Tiers], segmented: bool, colon: bool) -> Sentence:
    report = partial(example.source.set_aside, example.line)
    spelled = example.above.split()
    morphs = [cell for tiers in blocks for cell in tiers["morphs"]]
    text = ""
    if spelled and likeness(example.above, "".join(morphs)) >= _ALIKE:
        text = example.above
        whole = all("word" not in t and len(t["morphs"]) == len(t["glosses"]) for t in blocks)
        if segmented and whole:
            names = [name for name in blocks[0] if all(name in tiers for tiers in blocks)]
            blocks = [{n: [cell for tiers in blocks for cell in tiers[n]] for n in names}]
            blocks[0]["word"] = spelled
    elif spelled:
        example.notes.insert(0, example.above)
    read = [_words(tiers, segmented, colon, report) for tiers in blocks]
    translation, cited = _unquoted(example.translation)
    note = " ".join([*example.notes, cited]).strip()
    return Sentence(
        example.label,
        tuple(word for words, _ in read for word in words),
        text,
        (("", translation),) if translation else (),
        others=interlinear.merged([("note", note), *(o for _, others in read for o in others)]),
    )


def _words(tiers: Tiers, segmented: bool, colon: bool, report: Report) -> tuple[list[Word], Named]:
    stems = [_STEM.sub(rf"{_HAS_STEM}\1", cell) for cell in tiers["morphs"]]
    tiers = tiers | {"morphs": stems}
    if "word" not in tiers and not segmented:
        tiers["word"] = tiers.pop("morphs")
    elif not segmented and not _segments(tiers["word"], stems):
        tiers["line 2"] = tiers.pop("morphs")
    words, unpaired = interlinear.pair_lines(tiers, lambda reason: report(_plain(reason)), colon)
    return [_whole_if_fused(word) for word in words], tuple((n, _plain(v)) for n, v in unpaired)


def _plain(text: str) -> str:
    return text.replace(_HAS_STEM, "")


def _segments(words: Row, morphs: Row) -> bool:
    """In a book that glosses words whole, a second line is more likely to be phonetic."""
    same = all(likeness(w, m) == 1 for w, m in zip(words, morphs, strict=False) if m)
    return same or any(len(pieces(cell)) > 1 for cell in morphs)


def _whole_if_fused(word: Word) -> Word:
    """`y\\fath/wr` sets off the stem of a word whose affixes are not divided or glossed."""
    forms = [word.form, dict(word.others).get("morphs", ""), *(morph.form for morph in word.morphs)]
    if _HAS_STEM not in "".join(forms):
        return word
    return replace(
        word,
        form=_plain(word.form),
        morphs=(),
        gloss=word.gloss or "".join(morph.boundary + morph.gloss for morph in word.morphs),
        others=tuple((name, _plain(value)) for name, value in word.others),
    )


def _unquoted(translation: str) -> tuple[str, str]:
    """The translation without its quotation marks, and the source or remark after it."""
    match = _QUOTED.fullmatch(translation)
    if not match:
        return translation, ""
    return match[1].strip() + match[2], match[3] or match[4] or ""
