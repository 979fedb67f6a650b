"""Tells apart the ids of a file's texts, or of a text's sentences."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize


def distinct(ids: Iterable[str]) -> list[str]:
    """An empty id becomes its position, and a repeated one `7 (2)`, `7 (3)`."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for position, given in enumerate(ids, 1):
        name = base = given or str(position)
        while name in taken:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        taken[name] = None
    return list(taken)


def folded(name: str) -> str:
    """The same for the ways in which a person retypes an id or a tag: `Story`, `story.`, `１`."""
    return normalize("NFKC", name).casefold().removesuffix(".")
