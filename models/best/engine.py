"""`best` as an engine of the pipeline. It reads whole sentences, where the others read lines."""

import gc
import math
import shutil
from collections.abc import Sequence
from pathlib import Path

from corpus import lines, record, store, tasks
from corpus.model import Text, sentences
from corpus.tasks import segmentation
from models.best import folder, training
from models.best.candidates import Material, is_open
from models.best.model import ALTERNATIVES, passages
from models.engine import Decoding, Training
from models.nbest import NO_ANSWER, Hypothesis

PACKAGES = ("numpy", "python-crfsuite")

NOT_THE_MODEL = shutil.ignore_patterns("record.json", ".*")


def material(texts: Sequence[Text], lexicon: Sequence[Text], spelt: Sequence[str]) -> Material:
    entries = [word for sentence in sentences(lexicon) for word in sentence.words]
    return Material(sentences(texts), entries, [segmentation.decode(line)[0] for line in spelt])


def _material(data: Path, texts: Sequence[Text]) -> Material:
    lexicon, words = data / "lexicon.jsonl", data / "unlabelled.src"
    return material(
        texts,
        store.load(lexicon) if lexicon.exists() else [],
        lines.read(words) if words.exists() else [],
    )


def train(job: Training) -> None:
    # Training makes millions of lasting objects and no garbage, so collecting only costs time.
    gc.set_threshold(2_000_000)
    if job.parent and not (job.data / "lexicon.jsonl").exists():
        shutil.copytree(job.parent, job.model, dirs_exist_ok=True, ignore=NOT_THE_MODEL)
        return
    texts = store.load(job.data / "train.jsonl")
    given = _material(job.data, texts)
    if job.parent:
        model = training.retrained(folder.load(job.parent), given)
    else:
        task, dev = (
            record.read(job.data / "record.json")["task"],
            store.load(job.data / "dev.jsonl"),
        )
        model = training.train(task, texts, dev, given, job.options, job.seed)
    folder.save(model, job.model)


def decode_texts(job: Decoding, texts: Sequence[Text]) -> list[list[Hypothesis]]:
    """An answer for each of the task's words, scored by the logarithm of its confidence.

    The options `morphs` and `translation` say which tiers the model is shown.
    """
    model = folder.load(job.model)
    task, answers = tasks.load(model.task), []
    for passage in (passage for text in texts for passage in passages(text.sentences)):
        shown = [training.shown(model.task, sentence, **job.options) for sentence in passage]
        analysed = iter(model.analyse(shown, ALTERNATIVES))
        for word in (word for sentence in passage for word in sentence.words):
            found = next(analysed) if is_open(word) else []
            if task.usable(word):
                own = (Hypothesis(math.log(w.confidence or 1e-9), task.target(w)) for w in found)
                answers.append(list(own) or [NO_ANSWER])
    return answers
