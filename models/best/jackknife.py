"""Divides the training sentences into folds, so that the ranker learns from unseen text."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate

from corpus.draws import draw
from corpus.model import Sentence, Text

# More folds resemble the final model more, but with plenty of data five are as good as ten.
_SMALL = 1500
_ALWAYS_WHOLE = 20_000


def folds(texts: Sequence[Text], enough: int) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    """The other sentences and the fold's own, for as many folds as hold `enough` words.

    Running text is cut into long stretches, since a backlog is new texts. A list may be sorted,
    so its items are dealt out at random.
    """
    running = [s for text in texts if text.running for s in text.sentences]
    listed = [s for text in texts if not text.running for s in text.sentences]
    sentences = running + listed
    count = 10 if len({w.form for s in sentences for w in s.words}) < _SMALL else 5
    ends = list(accumulate(len(sentence.words) for sentence in running))
    numbers = [count * end // (ends[-1] + 1) for end in ends]
    numbers += [int(count * draw(sentence.skeleton, "jackknife")) for sentence in listed]
    held = 0
    for fold in range(count):
        own = [s for s, number in zip(sentences, numbers, strict=True) if number == fold]
        sizes = list(accumulate(len(sentence.words) for sentence in own))
        rest = [s for s, number in zip(sentences, numbers, strict=True) if number != fold]
        # In a large corpus, part of one fold is enough.
        yield rest, own[: bisect(sizes, max(enough, _ALWAYS_WHOLE)) + 1]
        if (held := held + sum(sizes[-1:])) >= enough:
            return
