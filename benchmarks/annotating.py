"""Simulates a linguist who annotates what `apply` suggests, against one who picks at random.

`python -m benchmarks.annotating sigmorphon-tsez`, with the quick model. Dev is small, so the
last tenth of the training text is scored with it, and is never annotated.
"""

import gc
import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from benchmarks.project import public_texts
from corpus.model import Sentence, Text
from eval import metrics
from models.best import engine, training
from models.best.candidates import is_open, open_words
from models.best.model import Model, passages
from postprocess.annotate_next import Suggestions

RANDOM_WORDS = 10_000
# The first words are random, as there is no model yet. The last round ends a third short.
ROUNDS = (1000, 2500, 4500, RANDOM_WORDS * 2 // 3)
OPTIONS = {"practice": {"glossing": 25_000}}


def taken(sentences: Iterable[Sentence], words: int) -> list[Sentence]:
    chosen = []
    for sentence in sentences:
        if (words := words - len(list(open_words(sentence)))) < 0:
            break
        chosen.append(sentence)
    return chosen


def trained(sentences: Sequence[Sentence]) -> Model:
    texts = [Text("annotated", tuple(sorted(sentences, key=lambda s: int(s.id))))]
    return training.train("glossing", texts, [], engine.material(texts, [], []), OPTIONS, 1)


def predicted(model: Model, sentences: Iterable[Sentence], translation: bool) -> list[Sentence]:
    done = []
    for passage in passages(training.hidden(s, translation=translation) for s in sentences):
        found = (analyses[0] for analyses in model.analyse(passage))
        done += [
            replace(s, words=tuple(next(found) if is_open(w) else w for w in s.words))
            for s in passage
        ]
    return done


def accuracy(model: Model, dev: Text) -> float:
    pairs = zip(dev.sentences, predicted(model, dev.sentences, True), strict=True)
    counts = metrics.count("glossing", metrics.METRICS["glossing"], pairs)["word_accuracy"]
    return 100 * sum(right for right, _ in counts) / sum(of for _, of in counts)


def main(corpus: str) -> None:
    gc.set_threshold(2_000_000)
    train, dev, _ = public_texts(corpus)
    end = len(train.sentences) * 9 // 10
    dev = replace(dev, sentences=(*train.sentences[end:], *dev.sentences))
    pool = [replace(sentence, id=str(n)) for n, sentence in enumerate(train.sentences[:end])]
    orders = [random.Random(seed).sample(pool, len(pool)) for seed in (1, 2)]
    at_random = [accuracy(trained(taken(order, RANDOM_WORDS)), dev) for order in orders]
    print(
        f"{RANDOM_WORDS:,} random words: {fmean(at_random):.1f}% "
        f"({min(at_random):.1f} to {max(at_random):.1f})"
    )
    chosen = taken(orders[0], ROUNDS[0])
    model = trained(chosen)
    for words in ROUNDS[1:]:
        done, suggestions = {sentence.id for sentence in chosen}, Suggestions()
        backlog = predicted(model, (s for s in pool if s.id not in done), translation=False)
        list(suggestions.noting([Text("backlog", tuple(backlog))]))
        chosen = taken([*chosen, *(pool[int(s.sentence)] for s in suggestions.ranked())], words)
        model = trained(chosen)
        print(f"{words:,} suggested words: {accuracy(model, dev):.1f}%")


if __name__ == "__main__":
    main(sys.argv[1])
