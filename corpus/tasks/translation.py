"""A sentence to its translation, as plain text. An item is a `Word` whose gloss is the translation.

Systems that need smaller units write them with `▁` where a space goes: `▁tax es ▁rose .`
"""

import regex

from corpus.model import Word

NEEDS = "translated sentences"
ITEMS = "sentences"
SPACE = "▁"

# Chinese, Japanese and their punctuation have no spaces, though systems may work on their words.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\uff01-\uff65]"
_NEEDLESS = regex.compile(rf"(?<={_UNSPACED}) | (?={_UNSPACED})")
_UNSPACED_LETTER, _UNSPACED_RUN = regex.compile(_UNSPACED), regex.compile(f"{_UNSPACED}+")


def usable(word: Word) -> bool:
    return bool(word.gloss)


def source(word: Word) -> str:
    return spaced(word.form)


def target(word: Word) -> str:
    return spaced(word.gloss)


def restore(word: Word, line: str) -> Word:
    return Word(word.form, gloss=written(line), status="predicted")


def is_unspaced(text: str) -> bool:
    return 3 * len(_UNSPACED_LETTER.findall(text)) > len(text)


def spaced(line: str) -> str:
    """With spaces between the words of a script that has none."""
    if not _UNSPACED_LETTER.search(line):
        return line
    import rjieba  # its dictionary is slow to load

    return " ".join(
        _UNSPACED_RUN.sub(lambda run: f" {' '.join(rjieba.cut(run[0]))} ", line).split()
    )


def written(line: str) -> str:
    if SPACE in line:
        line = line.replace(" ", "").replace(SPACE, " ")
    return _NEEDLESS.sub("", " ".join(line.split()))
