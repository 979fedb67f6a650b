"""Each task is a module that turns a word into a line of tokens, and a line into an analysis."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol

from corpus.model import Text, Word


class Task(Protocol):
    NEEDS: str
    """What a language must have for this task, in a user's words."""
    ITEMS: str

    def usable(self, word: Word) -> bool:
        """Whether the word has the gold answer that this task learns and is scored on."""

    def source(self, word: Word) -> str: ...

    def target(self, word: Word) -> str: ...

    def restore(self, word: Word, line: str) -> Word:
        """`word` with the analysis in `line`, which may be anything that a model wrote."""


def load(name: str) -> Task:
    """`reverse-translation` is translation, with the sides of its items exchanged."""
    return import_module(f"corpus.tasks.{name.removeprefix('reverse-')}")


def translates(name: str) -> bool:
    return name.removeprefix("reverse-") == "translation"


def items(task: Task, texts: Iterable[Text]) -> Iterator[Word]:
    """The words that have a line in the task's files, in those files' order."""
    return (w for text in texts for s in text.sentences for w in s.words if task.usable(w))
