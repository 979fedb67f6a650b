"""Divides text into words and punctuation, having learned which marks a language spells with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import regex

from corpus.model import Sentence, Text, Word

# Digits spell sounds (7 is a glottal stop), and new orthographies use private characters.
_LETTER = r"\p{L}\p{M}\p{N}\p{Co}"
_INVISIBLE = r"\s\x1c-\x1f\p{Cf}"
_JOINERS = "\u00ad\u180e\u200c\u200d\u2060"
_APOSTROPHES = "'’"
_INSIDE_BY_DEFAULT = _APOSTROPHES + "-‐‑·"
# These need more evidence than other marks, since annotators leave them clinging to words.
_SENTENCE_MARKS = '.,;?!"“”„«»()[]{}<>…—–¿¡/*'
_SYMBOL = regex.compile(r"\p{S}")
_MARK = regex.compile(rf"[^{_LETTER}{_INVISIBLE}]")
_LETTERS = regex.compile(r"[\p{L}\p{Co}](?:.*[\p{L}\p{M}\p{Co}])?", regex.DOTALL)
_PLACES = ("initial", "medial", "final")


class Token(NamedTuple):
    """`text[start:end]`. Only white space and invisible characters lie between two tokens."""

    start: int
    end: int
    punctuation: bool


def _any_of(marks: str) -> str:
    return f"[{regex.escape(marks, special_only=False)}]" if marks else "(?!)"


@dataclass(frozen=True)
class Tokenizer:
    """The marks that are letters before, between and after a word's other letters."""

    initial: str = ""
    medial: str = _INSIDE_BY_DEFAULT
    final: str = ""

    def to_json(self) -> dict[str, str]:
        return asdict(self)

    @classmethod
    def from_json(cls, plain: Mapping[str, str]) -> Tokenizer:
        return cls(**plain)

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        # A symbol that spells a sound (Wixarika's vowel +) is never punctuation as well.
        symbols = "".join(_SYMBOL.findall(self.initial + self.final))
        letters = rf"(?:[[{_LETTER}]--\p{{Han}}]|{_any_of(symbols)})++"
        before, after = (rf"(?:{_any_of(marks)}\p{{M}}*+)" for marks in (self.initial, self.final))
        inside = rf"(?:{_any_of(self.medial + _JOINERS)}+|(?<=\d)[.,:](?=\d))"
        word = rf"{before}{{0,3}}{letters}(?:{inside}{letters})*+{after}*"
        mark = rf"([^{_INVISIBLE}])\2*\p{{M}}*"
        return regex.compile(rf"(\p{{Han}}\p{{M}}*|{word})|{mark}", regex.VERSION1)

    def tokens(self, text: str) -> list[Token]:
        return [Token(m.start(), m.end(), not m[1]) for m in self._pattern.finditer(text)]

    def words(self, text: str) -> tuple[Word, ...]:
        tokens = self.tokens(text)
        return tuple(Word(text[start:end], punctuation=mark) for start, end, mark in tokens)

    def tokenize(self, texts: Iterable[Text]) -> list[Text]:
        """Fills in `words` where a sentence has only `text`, which it keeps."""
        words = cache(self.words)

        def filled(sentence: Sentence) -> Sentence:
            if sentence.words:
                return sentence
            found = (word for chunk in sentence.text.split() for word in words(chunk))
            return replace(sentence, words=tuple(found))

        return [replace(text, sentences=tuple(map(filled, text.sentences))) for text in texts]

    def count_words(self, texts: Sequence[Text]) -> Counter[str]:
        """How often each word occurs, as written, without punctuation."""
        counts = Counter(word.form for word in _words(texts) if not word.punctuation)
        for chunk, count in _chunks(texts).items():
            for form, _ in self._pattern.findall(chunk):
                if form:
                    counts[form] += count
        return counts


def _words(texts: Sequence[Text]) -> Iterator[Word]:
    return (word for text in texts for sentence in text.sentences for word in sentence.words)


def _chunks(texts: Sequence[Text]) -> Counter[str]:
    """What stands between spaces in the sentences that have no words yet."""
    chunks: Counter[str] = Counter()
    for text in texts:
        chunks.update(" ".join(s.text for s in text.sentences if not s.words).split())
    return chunks


def _places(form: str) -> set[tuple[str, str]]:
    """The (place, mark) of each mark that is in, or touches, a word."""
    letters = None if form.isalpha() else _LETTERS.search(form)
    if not letters:
        return set()
    parts = (form[: letters.start()], letters[0], form[letters.end() :])
    return {
        (place, mark)
        for place, part in zip(_PLACES, parts, strict=True)
        for mark in _MARK.findall(part)
    }


def _tally(forms: Mapping[str, int]) -> Counter[tuple[str, str]]:
    tally: Counter[tuple[str, str]] = Counter()
    for form, count in forms.items():
        for found in _places(form):
            tally[found] += count
    return tally


def _from_words(forms: Counter[str], punctuation: Counter[str]) -> dict[str, set[str]]:
    """For each mark that people wrote in words or as punctuation, where it is a letter."""
    tokens, types = _tally(forms), _tally(dict.fromkeys(forms, 1))
    places: dict[str, set[str]] = {mark: set() for mark in punctuation}
    for (place, mark), count in types.items():
        if mark in _SENTENCE_MARKS:
            # One that spells a sound also turns up inside words.
            common = min(count, types["medial", mark]) >= max(2, len(forms) / 100)
        else:
            common = count >= len(forms) / 1000 or types["medial", mark] >= len(forms) / 100
        at_edges = tokens["initial", mark] + tokens["final", mark]
        if common and (place == "medial" or at_edges > punctuation[mark]):
            inside = ["medial"] if mark in _INSIDE_BY_DEFAULT else []
            places.setdefault(mark, set()).update([place, *inside])
    return places


def _from_running_text(chunks: Counter[str]) -> dict[str, set[str]]:
    """A mark that is common inside words is a letter; at their edges too, if it is no quote."""
    tokens, types = _tally(chunks), _tally(dict.fromkeys(chunks, 1))
    places = {}
    for (place, mark), count in types.items():
        if place != "medial" or mark in _SENTENCE_MARKS or count < max(2, len(chunks) / 50):
            continue
        places[mark] = {"medial"}
        if mark in _APOSTROPHES + "‘" or _SYMBOL.match(mark):
            places[mark] |= {"initial", "final"}
        if mark == ":" and tokens["medial", mark] > tokens["final", mark]:
            places[mark].add("final")
        if mark == "’" and tokens["final", mark] < 2 * tokens["initial", "‘"]:
            places[mark].remove("final")
    return places


def learn(texts: Sequence[Text]) -> Tokenizer:
    """From the words that people divided; for marks that those lack, from the running text."""
    forms: Counter[str] = Counter()
    punctuation: Counter[str] = Counter()
    for word in _words(texts):
        if word.punctuation:
            punctuation.update(set(word.form))
        elif word.status != "predicted":
            forms[word.form] += 1
    annotated = _from_words(forms, punctuation)
    # Word processors swap one apostrophe for the other.
    either = set().union(*(annotated.get(mark, ()) for mark in _APOSTROPHES))
    places = (
        {mark: {"medial"} for mark in _INSIDE_BY_DEFAULT}
        | (dict.fromkeys(_APOSTROPHES, either) if either else {})
        | _from_running_text(_chunks(texts))
        | annotated
    )
    return Tokenizer(*("".join(sorted(m for m in places if at in places[m])) for at in _PLACES))
