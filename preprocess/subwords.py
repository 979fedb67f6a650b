"""Divides sentences into the units that a neural translator reads and writes: `▁tax es ▁rose .`"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import sentencepiece

from corpus.model import Sentence, Text, Word
from corpus.tasks.translation import SPACE
from models import morfessor
from models.best import engine, training
from models.best.candidates import is_open
from models.translation.units import byte_pairs
from preprocess.views import Pairs, Unsupported

type Encoder = Callable[[str], str]
type Divider = Callable[[str], Sequence[str]]

PIECES = "spm.model"


def learn_pieces(pairs: Pairs, size: int, folder: Path) -> int:
    """Byte-pair encoding of both sides. Returns its size, which a small corpus may hold down."""
    sentences = [line for pair in pairs for line in pair]
    model = byte_pairs(sentences, max(size, len(set("".join(sentences))) + 10))
    (folder / PIECES).write_bytes(model)
    return len(sentencepiece.SentencePieceProcessor(model_proto=model))


def by_pieces(folder: Path) -> Encoder:
    model = sentencepiece.SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
    return lambda line: " ".join(model.encode(line, out_type=str))


def _encoder(divide: Divider) -> Encoder:
    encode = cache(lambda written: SPACE + " ".join(divide(written)))
    return lambda line: " ".join(map(encode, line.split()))


by_characters = _encoder(list)


@cache
def _moses() -> Divider:
    from sacremoses import MosesTokenizer  # slow to load

    tokenizer = MosesTokenizer("es")

    def tokens(written: str) -> Sequence[str]:
        found = [written] if written.isalpha() else tokenizer.tokenize(written, escape=False)
        return found if "".join(found) == written else [written]

    return tokens


def by_words(divide: Divider = lambda word: [word]) -> Encoder:
    """Moses's tokens, each divided further by `divide`."""
    return _encoder(lambda written: [part for word in _moses()(written) for part in divide(word)])


def by_morfessor(sentences: Iterable[str], seed: int) -> Encoder:
    counts = Counter(word for line in sentences for one in line.split() for word in _moses()(one))
    return by_words(morfessor.divider([word for word, _ in counts.most_common()], seed))


def by_segmenter(annotated: Sequence[Text], seed: int) -> Encoder:
    """Where `best`, without its networks, would cut each word."""
    material = engine.material(annotated, [], [])
    if not any(word.segmented for sentence in material.sentences for word in sentence.words):
        raise Unsupported("The data has no words divided into morphs.")
    options = {"practice": {"segmentation": 3000}}
    model = training.train("segmentation", annotated, [], material, options, seed)

    def divide(word: str) -> Sequence[str]:
        if not (is_open(Word(word)) and any(map(str.isalpha, word))):
            return [word]
        ((_, (found,)),) = model.shortlisted([Sentence("", (Word(word),))])
        first, *rest = (unit.written for unit in found.analyses[0])
        return [word[: len(first)], *rest]

    return by_words(divide)
