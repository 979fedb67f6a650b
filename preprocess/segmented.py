"""The ways in which lists write a segmented word: `tax-es`, `tax+es`, `t a x ! e s`, BMES tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from corpus import leipzig
from corpus.model import Morph, Sentence, Text, Word
from preprocess.grid import SAMPLE, is_spaced
from preprocess.source import nfc

type Morphs = tuple[Morph, ...]
type Notation = Callable[[str], Morphs]

_OTHER_SEPARATORS = ("+", "|", " @@", "@@ ", " ", "!", "/", ".", "·", "_", "–")
_NOT_SPELLING = re.compile(r"[-=~\s∅\u2010\u2011]")
_BOUNDARY = re.compile(r"\s*([-=~])\s*")
_APOSTROPHE = re.compile("['’‘ʼꞌ]")
_TAGGED_MORPH = re.compile("s|bm*e")


def _morphs(forms: Iterable[str]) -> Morphs:
    return tuple(Morph(nfc(form), boundary="-" if n else "") for n, form in enumerate(forms))


def hyphenated(cell: str) -> Morphs:
    tidy = _BOUNDARY.sub(r"\1", cell.replace("\u2010", "-").replace("\u2011", "-"))
    return tuple(Morph(form, boundary=boundary) for boundary, form in leipzig.split(tidy))


def unspaced(cell: str) -> str:
    return nfc("".join(cell.split()))


def spaced(cell: str) -> Morphs:
    """A boundary at the word's end leaves an empty last morph, which published scores count."""
    return _morphs(unspaced(cell).split("!"))


def is_tagged(cells: Sequence[str]) -> bool:
    tags = (tag for cell in cells[:SAMPLE] for tag in cell.lower().split())
    return any(map(str.strip, cells[:SAMPLE])) and all(tag in ("b", "m", "e", "s") for tag in tags)


def tagged(characters: Sequence[str], tags: str, strict: bool) -> Morphs:
    """Morphs from a tag for each character: begin, middle, end, single. Empty if they don't fit."""
    tags = unspaced(tags).lower()
    if strict and (len(tags) != len(characters) or _TAGGED_MORPH.sub("", tags)):
        return ()
    starts = [n for n, tag in enumerate(tags[: len(characters)]) if n and tag in "bs"]
    spans = zip([0, *starts], [*starts, len(characters)], strict=True)
    return _morphs("".join(characters[start:end]) for start, end in spans)


def spelling(text: str) -> str:
    return nfc(_APOSTROPHE.sub("'", _NOT_SPELLING.sub("", text).casefold()))


def joined(morphs: Morphs) -> str:
    return nfc("".join(morph.form for morph in morphs))


def spells(morphs: Morphs, word: str) -> bool:
    return spelling(joined(morphs)) == spelling(word)


def notation(cells: Sequence[str], words: Sequence[str] = ()) -> Notation:
    """How a column is segmented. Any mark but `-`, `=` and `~` must be missing from the words."""
    if is_spaced(cells):
        return spaced
    pairs = list(zip(cells[:SAMPLE], words, strict=False))

    def fits(mark: str) -> int:
        return sum(
            mark in cell and mark not in word and spelling(cell.replace(mark, "")) == spelling(word)
            for cell, word in pairs
        )

    mark = max(("-", *_OTHER_SEPARATORS), key=fits)
    if mark == "-" or (mark == " " and fits("-") + fits("=")):
        return hyphenated
    return lambda cell: _morphs(form.strip() for form in cell.split(mark))


def _with_its_apostrophes(word: Word) -> Word:
    """A word processor curls the apostrophes of one column and not those of the other."""
    own, theirs = _APOSTROPHE.findall(word.form), _APOSTROPHE.findall(joined(word.morphs))
    if own == theirs or len(own) != len(theirs) or not spells(word.morphs, word.form):
        return word
    morphs = (replace(m, form=_APOSTROPHE.sub(lambda _: own.pop(0), m.form)) for m in word.morphs)
    return replace(word, morphs=tuple(morphs))


def without_typos(
    entries: Sequence[tuple[int, Word]], set_aside: Callable[[int, str], None]
) -> list[Word]:
    """Takes the morphs from a word that they misspell, unless the list gives underlying forms.

    It is taken to give them if more than a quarter of its words, and more than one, differ.
    """
    wrong = {
        n
        for n, (_, word) in enumerate(entries)
        if word.morphs and not word.analysed and not spells(word.morphs, word.form)
    }
    words = [_with_its_apostrophes(word) for _, word in entries]
    if len(wrong) <= max(1, len(entries) / 4):
        for n in sorted(wrong):
            line, word = entries[n]
            written = leipzig.forms(word.morphs)
            set_aside(line, f'"{written}" does not spell "{word.form}", which stays unsegmented.')
            words[n] = replace(word, morphs=(), others=(*word.others, ("morphs", written)))
    return words


def as_list(name: str, words: Iterable[Word]) -> Text:
    sentences = (Sentence(str(number), (word,)) for number, word in enumerate(words, 1))
    return Text(name, tuple(sentences), running=False)
