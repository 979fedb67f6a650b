"""The largest file, line and word that are read. Each function gives a refusal's reason, or ""."""

from pathlib import Path

import regex

from corpus.model import Sentence

FILE_MEGABYTES = 500
FLEX_MEGABYTES = 4_000
"""FLEx exports take some 800 bytes a word, but are never held in memory."""
LINE_CHARACTERS = 100_000
WORD_CHARACTERS = 1_000

# Punctuation ends a word too, since some scripts have no spaces.
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{Co}'’=~-]+")


def of_file(path: Path, megabytes: int = FILE_MEGABYTES) -> str:
    size = path.stat().st_size
    if size <= megabytes * 10**6:
        return ""
    return (
        f"the file has {size / 10**6:,.0f} MB, and the limit is {megabytes:,} MB. "
        "Divide it into several files, and name them all."
    )


def of_line(line: str) -> str:
    if len(line) <= WORD_CHARACTERS:
        return ""
    if len(line) > LINE_CHARACTERS:
        return (
            f'"{line[:20]}..." has {len(line):,} characters, and the limit for a line or sentence '
            f"is {LINE_CHARACTERS:,}. Divide it into sentences."
        )
    word = max(_WORD.findall(line), key=len, default="")
    if len(word) > WORD_CHARACTERS:
        return (
            f'"{word[:20]}..." has {len(word):,} characters, and the limit for a word is '
            f"{WORD_CHARACTERS:,}. Put spaces between its words, or remove it."
        )
    return ""


def of_sentence(sentence: Sentence) -> str:
    """For XML and workbooks, whose lines mean nothing."""
    words = " ".join([word.form for word in sentence.words])
    lines = (sentence.text, words, *(line for _, line in sentence.translations))
    return next(filter(None, map(of_line, lines)), "")
