"""Made-up texts in every readable format, of any length."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, product
from pathlib import Path

from openpyxl import Workbook

from corpus.model import Morph, Sentence, Text, Word
from postprocess.formats import write

WORDS_IN_A_SENTENCE = 10
_SYLLABLES = ["".join(pair) for pair in product("ptkmnŋslwʔ", "aeiouü")]

type Analysis = tuple[tuple[str, str], ...]
"""Each morph's form and gloss."""
type Lines = list[list[Analysis]]


def corpus(words: int) -> Lines:
    """Sentences of words with one to four morphs, both roots and affixes following Zipf's law."""
    chance = random.Random(1)
    roots = [("".join(chance.choices(_SYLLABLES, k=3)), f"root{n}") for n in range(8000)]
    affixes = [(form, f"AFF{n}") for n, form in enumerate(_SYLLABLES)]
    root_weights = list(accumulate(1 / rank for rank in range(1, len(roots) + 1)))
    affix_weights = list(accumulate(1 / rank**1.5 for rank in range(1, len(affixes) + 1)))
    tokens = [
        (
            root,
            *chance.choices(affixes, cum_weights=affix_weights, k=chance.choice((0, 0, 1, 2, 3))),
        )
        for root in chance.choices(roots, cum_weights=root_weights, k=words)
    ]
    return [tokens[n : n + WORDS_IN_A_SENTENCE] for n in range(0, words, WORDS_IN_A_SENTENCE)]


def _form(word: Analysis, joiner: str = "") -> str:
    return joiner.join(form for form, _ in word)


def _gloss(word: Analysis) -> str:
    return "-".join(gloss for _, gloss in word)


def _tiers(sentence: list[Analysis]) -> tuple[str, str, str]:
    """The words, the morphs and the glosses."""
    morphs = " ".join(_form(word, "-") for word in sentence)
    return " ".join(map(_form, sentence)), morphs, " ".join(map(_gloss, sentence))


def _flex_word(word: Analysis, number: int) -> str:
    def item(kind: str, value: str) -> str:
        language = "qaa" if kind in ("txt", "cf") else "en"
        return f'    <item type="{kind}" lang="{language}">{value}</item>\n'

    morphs = "".join(
        f'  <morph type="{"suffix" if n else "stem"}" guid="{bool(n):036}">\n'
        + item("txt", "-" * bool(n) + form)
        + item("cf", "-" * bool(n) + form)
        + item("gls", gloss)
        + item("msa", "v")
        + "  </morph>\n"
        for n, (form, gloss) in enumerate(word)
    )
    return (
        f'<word guid="{number:036}">\n{item("txt", _form(word))}<morphemes>\n{morphs}</morphemes>\n'
        f"{item('gls', _gloss(word))}{item('pos', 'v')}</word>\n"
    )


def _flex(lines: Lines) -> Iterator[str]:
    yield "<document><interlinear-text><paragraphs>"
    for n, sentence in enumerate(lines):
        words = "".join(_flex_word(word, n * 100 + i) for i, word in enumerate(sentence))
        yield (
            f'<paragraph><phrases><phrase><item type="segnum" lang="en">{n}</item><words>{words}'
            f'</words><item type="gls" lang="en">Line {n}.</item></phrase></phrases></paragraph>'
        )
    yield "</paragraphs></interlinear-text></document>"


def _elan(lines: Lines) -> Iterator[str]:
    def annotation(kind: str, attributes: str, value: str) -> str:
        inner = f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>"
        return (
            f"<ANNOTATION><{kind}_ANNOTATION {attributes}>{inner}</{kind}_ANNOTATION></ANNOTATION>"
        )

    def tier(name: str, parent: str, kind: str, rows: Iterable[tuple[str, str, str]]) -> list[str]:
        return [
            f'<TIER TIER_ID="{name}" PARENT_REF="{parent}" LINGUISTIC_TYPE_REF="{kind}">',
            *(
                annotation("REF", f'ANNOTATION_ID="{i}" ANNOTATION_REF="{r}"', v)
                for i, r, v in rows
            ),
            "</TIER>",
        ]

    words = [(f"w{n}.{i}", f"s{n}", w) for n, s in enumerate(lines) for i, w in enumerate(s)]
    morphs = [(f"{name}.{i}", name, m) for name, _, word in words for i, m in enumerate(word)]
    yield "<ANNOTATION_DOCUMENT><TIME_ORDER>"
    yield from (f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}"/>' for n in range(len(lines) + 1))
    yield '</TIME_ORDER><TIER TIER_ID="tx">'
    for n, sentence in enumerate(lines):
        slots = f'ANNOTATION_ID="s{n}" TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"'
        yield annotation("ALIGNABLE", slots, _tiers(sentence)[0])
    yield "</TIER>"
    yield from tier("wd", "tx", "parts", ((i, above, _form(w)) for i, above, w in words))
    yield from tier("mb", "wd", "parts", ((i, above, m[0]) for i, above, m in morphs))
    yield from tier("ge", "mb", "tags", ((f"g{i}", i, m[1]) for i, _, m in morphs))
    yield '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="parts" CONSTRAINTS="Symbolic_Subdivision"/>'
    yield "</ANNOTATION_DOCUMENT>"


def _xigt(sentence: list[Analysis]) -> str:
    words = "".join(f'<item id="w{n}">{_form(word)}</item>' for n, word in enumerate(sentence))
    parts = [(n, f"m{n}.{i}", *m) for n, word in enumerate(sentence) for i, m in enumerate(word)]
    morphs = "".join(f'<item id="{m}" alignment="w{n}">{form}</item>' for n, m, form, _ in parts)
    glosses = "".join(f'<item alignment="{m}">{gloss}</item>' for _, m, _, gloss in parts)
    tiers = zip(("words", "morphemes", "glosses"), (words, morphs, glosses), strict=True)
    return "<igt>" + "".join(f'<tier type="{k}">{items}</tier>' for k, items in tiers) + "</igt>"


def _each(template: str, head: str = "", foot: str = "") -> Callable[[Lines], list[str]]:
    """The template for each sentence, with its tiers as {0} to {2} and its number as {n}."""

    def filled(n: int, sentence: list[Analysis]) -> str:
        chapter, verse = divmod(n, 100)
        starts = f"{chapter + 1}" if verse == 0 else ""
        return template.format(
            *_tiers(sentence),
            n=n + 1,
            chapter=chapter + 1,
            verse=verse + 1,
            usfm=starts and f"\\c {starts}\n\\p\n",
            usx=starts and f'<chapter number="{starts}" style="c"/>',
        )

    return lambda lines: [head, *(filled(n, s) for n, s in enumerate(lines)), foot]


def _words(template: str, head: str = "", foot: str = "") -> Callable[[Lines], list[str]]:
    return lambda lines: _each(template, head, foot)([[word] for s in lines for word in s])


def _model(lines: Lines) -> list[Text]:
    def word(analysis: Analysis) -> Word:
        morphs = (Morph(form, gloss, "-" * bool(n)) for n, (form, gloss) in enumerate(analysis))
        return Word(_form(analysis), tuple(morphs))

    return [Text("t", tuple(Sentence(str(n), tuple(map(word, s))) for n, s in enumerate(lines)))]


def _workbook(lines: Lines, path: Path) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["word", "morphs", "glosses"])
    for word in (word for sentence in lines for word in sentence):
        sheet.append(_tiers([word]))
    book.save(path)


_ENTRY = '<entry><lexical-unit><form lang="qaa"><text>{0}</text></form></lexical-unit><sense>'
_UNIT = '<tu><tuv xml:lang="en"><seg>{2}</seg></tuv><tuv xml:lang="qaa"><seg>{0}</seg></tuv></tu>'
_TEXT: dict[str, Callable[[Lines], Iterable[str]]] = {
    "flex.flextext": _flex,
    "elan.eaf": _elan,
    "xigt.xml": lambda lines: ["<xigt-corpus>", *map(_xigt, lines), "</xigt-corpus>"],
    "lift.lift": _words(
        _ENTRY + '<gloss lang="en"><text>{2}</text></gloss></sense></entry>', "<lift>", "</lift>"
    ),
    "toolbox.txt": _each("\\ref {n}\n\\tx {0}\n\\mb {1}\n\\ge {2}\n\\ft Sentence {n}.\n\n"),
    "dictionary.txt": _words("\\lx {0}\n\\ge {2}\n\n"),
    "examples.txt": _each("({n}) {0}\n{1}\n{2}\n‘Sentence {n}.’\n\n"),
    "latex.tex": _each("\\ea\n\\gll {1}\\\\\n{2}\\\\\n\\glt `Sentence {n}.'\n\\z\n\n"),
    "table.csv": _words("{0},{1},{2}\n", "word,morphs,glosses\n"),
    "plain.txt": _each("{0}.\n"),
    "pair.txt": _each("{0}.\n"),
    "usfm.usfm": _each("{usfm}\\v {verse} {0}.\n", "\\id PSA\n"),
    "usx.usx": _each(
        '{usx}<para style="p"><verse number="{verse}" style="v"/>{0}.</para>',
        '<usx version="3.0"><book code="PSA" style="id"/>',
        "</usx>",
    ),
    "ebible.txt": _each("PSA {chapter}:{verse} {0}.\n"),
    "ces.xml": _each(
        '<seg id="b.PSA.{chapter}.{verse}" type="verse">{0}.</seg>', "<cesDoc>", "</cesDoc>"
    ),
    "tmx.tmx": _each(_UNIT, '<tmx><header srclang="en"/><body>', "</body></tmx>"),
}
NAMES = (*_TEXT, "table.xlsx", "table.tsv", "cldf.json")
"""Each file's name begins with that of the reader that should claim it."""


def save(lines: Lines, path: Path) -> None:
    if path.name in _TEXT:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(_TEXT[path.name](lines))
    elif path.suffix == ".xlsx":
        _workbook(lines, path)
    else:
        write(_model(lines), path)
