"""Texts, sentences, words and morphs: what every reader yields and every writer takes.

All strings are NFC, and an empty string means that the source does not have that tier.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Named = tuple[tuple[str, str], ...]
"""(name, value) pairs, in the source's order."""

Status = Literal["", "predicted", "reviewed"]
"""Who made an analysis: a person (""), a program, or a program and then a person who checked it."""

# The marks that FLEx and Toolbox put before and after a morph of each type.
_MARKS = {
    "prefix": ("", "-"),
    "prefixing interfix": ("", "-"),
    "suffix": ("-", ""),
    "suffixing interfix": ("-", ""),
    "infix": ("-", "-"),
    "infixing interfix": ("-", "-"),
    "proclitic": ("", "="),
    "enclitic": ("=", ""),
}


@dataclass(frozen=True, slots=True)
class Morph:
    """One piece of a word. No tier holds boundary marks: `boundary` and `kind` stand for them."""

    form: str
    """The surface morph, or the only form that the source gives. Empty for a null morph."""
    gloss: str = ""
    boundary: str = ""
    """What joins it to the morph before it: "-", "=" or "~". Empty only in a word's first morph."""
    kind: str = ""
    """FLEx's morph type ("root", "prefix", "enclitic", ...), where the source shows it."""
    underlying: str = ""
    """The lexicon form, only where the source has it as well as the surface morph."""
    pos: str = ""
    homograph: str = ""
    others: Named = ()
    """Further tiers, such as ("gloss:es", "ahora")."""

    def marked(self, form: str) -> str:
        """`form` with this morph's marks, as in a dictionary: `na-`, `bit`, `-ien`, `=tsu`."""
        before, after = _MARKS.get(self.kind) or ("" if self.kind else self.boundary, "")
        return before + form + after


@dataclass(frozen=True, slots=True)
class Word:
    """One token: a word as written, or punctuation."""

    form: str
    morphs: tuple[Morph, ...] = ()
    """In reading order. Empty if nobody has segmented the word."""
    gloss: str = ""
    """The gloss of the word as a whole. Punctuation has one only if the gloss line repeats it."""
    pos: str = ""
    punctuation: bool = False
    status: Status = ""
    confidence: float | None = None
    lemma: str = ""
    features: str = ""
    """The paradigm cell, UniMorph style: `V;PST;3;SG`."""
    others: Named = ()
    alternatives: tuple["Word", ...] = ()
    """A program's other analyses of this word, likeliest first, each with its own confidence."""

    @property
    def segmented(self) -> bool:
        """Whether a person has divided it into morphs (one morph is a division too)."""
        return bool(self.morphs) and not self.punctuation and self.status != "predicted"

    @property
    def analysed(self) -> bool:
        """Whether a person has also glossed every morph."""
        return self.segmented and all(morph.gloss for morph in self.morphs)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, a verse, a numbered example, or one entry of a list."""

    id: str
    """Unique within its text. A verse's is `MAT 1:1`, or `MAT 1:2-3` for merged verses."""
    words: tuple[Word, ...] = ()
    """Empty for running text that has not been through the tokenizer."""
    text: str = ""
    """The sentence as written, where the source has more than its tokens."""
    translations: Named = ()
    """(language, translation), the gloss language's first. The language may be empty."""
    speaker: str = ""
    start: int | None = None
    """Milliseconds into the recording."""
    end: int | None = None
    others: Named = ()

    @property
    def written(self) -> str:
        return self.text or " ".join(word.form for word in self.words)

    @property
    def skeleton(self) -> str:
        """Its bare letters: the same for duplicates that differ in case, accents or punctuation."""
        written = "".join(word.form for word in self.words) or self.text
        return "".join(filter(str.isalnum, unicodedata.normalize("NFD", written.casefold())))


@dataclass(frozen=True, slots=True)
class Text:
    """A story, a conversation, a book of the Bible, or a list."""

    id: str
    """Its title, else the file's name without the extension."""
    sentences: tuple[Sentence, ...]
    running: bool = True
    """False for a list of unrelated items: a word list, a lexicon, a grammar's examples."""
    language: str = ""
    """The vernacular writing system's code, where the source gives one."""
    gloss_language: str = ""
    others: Named = ()


def sentences(texts: Iterable[Text]) -> list[Sentence]:
    return [sentence for text in texts for sentence in text.sentences]


def boundary_between(left_kind: str, right_kind: str) -> str:
    """The boundary that two neighbouring morph types imply."""
    clitic = left_kind in ("proclitic", "clitic") or right_kind in ("enclitic", "clitic")
    return "=" if clitic else "-"
