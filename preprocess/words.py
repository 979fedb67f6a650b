"""The word list of a language's Bible and other unanalysed text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from corpus import lines
from corpus.keys import ANNOTATED, UNLABELLED
from corpus.model import Text
from corpus.record import Record
from preprocess import items, tokenizer


def counted(texts: Sequence[Text], divider: tokenizer.Tokenizer) -> Counter[str]:
    """Word counts, with a capital at the start not making another word, and without numerals."""
    counts: Counter[str] = Counter()
    for form, count in divider.count_words(texts).items():
        if any(map(str.isalpha, form)):
            counts[lines.decapitalised(form)] += count
    return counts


def learned_tokenizer(corpora: Mapping[str, Sequence[Text]]) -> tokenizer.Tokenizer:
    keys = (*ANNOTATED, *UNLABELLED)
    return tokenizer.learn([text for key in keys for text in corpora.get(key, ())])


def save(settings: Record, folder: Path, *paths: Path) -> None:
    """`words.tsv` has each word and its count, commonest first; `words.src` spells them out."""
    corpora = items.load(paths)
    unlabelled = [text for key in UNLABELLED for text in corpora.get(key, ())]
    counts = counted(unlabelled, learned_tokenizer(corpora)).most_common()
    folder.mkdir(parents=True)
    lines.write((f"{form}\t{count}" for form, count in counts), folder / "words.tsv")
    lines.write((lines.spell(form) for form, _ in counts), folder / "words.src")
