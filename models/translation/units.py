"""What a phrase-based system counts as a token.

| name | a word becomes |
| --- | --- |
| `given` | itself; in the source, `word\\|stem` falls back on its stem |
| `words` | itself, in lower case; in the source it falls back on `stems-5` |
| `stems-5` | its first five letters, without accents: for the source only |
| `pieces-2000` | its subwords, from 2,000 merges of byte-pair encoding |

A unit that starts a word starts with a space, so that joining units gives the text.
"""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import sentencepiece

from corpus.errors import InputError

_NAME = re.compile(r"given|words|(stems|pieces)-[1-9]\d*")


def factors(token: str) -> tuple[str, str]:
    """The word and the stem of `word|stem`. Any other token is its own stem."""
    word, _, stem = token.rpartition("|")
    return (word, stem) if word and stem else (token, token)


class Units:
    def __init__(self, name: str, pieces: bytes = b"") -> None:
        if not _NAME.fullmatch(name):
            raise InputError(
                f'"{name}" is no kind of units. Use given, words, stems-N or pieces-N, '
                "as in pieces-2000."
            )
        self.name, self.pieces = name, pieces
        self.kind, _, size = name.partition("-")
        self.size = int(size or 0)
        self._model = sentencepiece.SentencePieceProcessor(model_proto=pieces) if pieces else None
        self.of_word = lru_cache(1 << 17)(self._of_word)

    def _of_word(self, word: str) -> tuple[str, ...]:
        if self.kind == "given":
            return (f" {word}",)
        word = word.lower()
        if self.kind == "stems" and not word[0].isdigit():
            plain = (c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
            word = unicodedata.normalize("NFC", "".join(plain))[: self.size]
        if self._model and (pieces := self._model.encode(word, out_type=str)):
            return tuple(piece.replace("▁", " ") for piece in pieces)
        return (f" {word}",)

    def of(self, words: Sequence[str]) -> list[str]:
        return [unit for units in map(self.of_word, words) for unit in units]


def byte_pairs(sentences: Iterable[str], size: int, input_format: str = "text") -> bytes:
    """A SentencePiece model of up to `size` pieces."""
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        input_format=input_format,
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        # The default, NFKC, would change letters of some orthographies.
        normalization_rule_name="identity",
        # An apostrophe or a + may be a letter.
        split_by_unicode_script=False,
        num_threads=1,
        minloglevel=2,
    )
    return model.getvalue()


def learn(name: str, sentences: Iterable[Sequence[str]]) -> Units:
    units = Units(name)
    if units.kind != "pieces":
        return units
    counts = Counter(word.lower() for sentence in sentences for word in sentence)
    if not counts:
        return units
    listed = (f"{word}\t{count}" for word, count in counts.items())
    size = units.size + len(set("".join(counts))) + 4
    return Units(name, byte_pairs(listed, size, input_format="tsv"))
