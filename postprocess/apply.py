"""Runs a model folder on new text. What people analysed is kept, and only the gaps are filled."""

import atexit
import gc
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corpus import record, tasks
from corpus.model import Sentence, Text, Word, sentences
from corpus.record import Record
from models.best import folder
from models.best.candidates import MAX_LETTERS, is_open
from models.best.model import ALTERNATIVES, passages
from postprocess import formats, given
from postprocess.annotate_next import Suggestions
from postprocess.word_columns import DOUBTFUL
from preprocess import read
from preprocess.tokenizer import Tokenizer

log = logging.getLogger("morphloom")


def _merged(found: Sequence[Word], glossed: bool) -> Word:
    """Analyses that differ only where a person's gloss has replaced theirs are one analysis."""
    first, *rest = found
    if glossed and len({word.morphs for word in found}) < len(found):
        distinct: dict[object, Word] = {}
        for word in found:
            earlier = distinct.get(word.morphs)
            total = (word.confidence or 0) + (earlier.confidence or 0 if earlier else 0)
            distinct[word.morphs] = replace(word, confidence=round(min(total, 1), 4))
        first, *rest = distinct.values()
    return replace(first, alternatives=tuple(rest)) if rest else first


class Analyser:
    def __init__(self, path: Path) -> None:
        # The model and what it remembers are millions of lasting objects, and there is little
        # garbage, so the collector would only visit them again and again, and once more at exit.
        gc.set_threshold(2_000_000)
        atexit.register(gc.freeze)
        self.model = folder.load(path)
        self.about = record.read(path / "model.json")
        self.tokenizer = Tokenizer.from_json(self.about.get("tokenizer", {}))
        self.counts: Counter[str] = Counter()
        self.errors = 0.0

    def _prepared(self, sentence: Sentence) -> Sentence:
        words = tuple(map(given.unpredicted, sentence.words))
        return replace(sentence, words=words or self.tokenizer.words(sentence.text))

    def _filled(self, passage: Sequence[Sentence]) -> Iterator[Sentence]:
        done = tasks.load(self.model.task).usable
        analysed = iter(self.model.analyse(passage, ALTERNATIVES + 1))

        def word(old: Word) -> Word:
            if not is_open(old):
                self.counts["too_long"] += not old.punctuation and len(old.form) > MAX_LETTERS
                return old
            found = next(analysed)
            if done(old) or old.status == "reviewed":
                self.counts["kept"] += 1
                return old
            new = given.noted(_merged(found, any(morph.gloss for morph in old.morphs)), old)
            self.errors += 1 - (new.confidence or 0)
            self.counts["predicted"] += 1
            self.counts["doubtful"] += (new.confidence or 0) < DOUBTFUL
            return new

        for sentence in passage:
            yield replace(sentence, words=tuple(map(word, sentence.words)))

    def chunks(self, texts: Iterable[Text]) -> Iterator[Text]:
        """The texts, analysed, a passage at a time."""
        for text in texts:
            codes = {
                k: getattr(text, k) or self.about.get(k, "") for k in ("language", "gloss_language")
            }
            for passage in passages(map(self._prepared, text.sentences)):
                yield replace(text, sentences=tuple(self._filled(passage)), **codes)

    def summary(self) -> str:
        counts = self.counts
        said = f"Analysed {counts['predicted']:,} words"
        said += f", and kept {counts['kept']:,} analyses by people." if counts["kept"] else "."
        said += f" {counts['doubtful']:,} are doubtful; expect about {self.errors:,.0f} wrong."
        if counts["too_long"]:
            said += f" {counts['too_long']} tokens of over {MAX_LETTERS} letters were left alone."
        return said


def save(settings: Record, summary: Path, suggested: Path, *outputs: Path) -> None:
    """One of the config's `apply` files, by the first of the language's models that exists."""
    reasons = {
        path: record.read(Path(path, "model.json")).get("skipped") for path in settings["models"]
    }
    usable = next((Path(path) for path, reason in reasons.items() if not reason), None)
    texts, set_aside = read.read(settings["reading"])
    for problem in set_aside:
        log.info("%s", problem)
    suggestions = Suggestions()
    if usable:
        analyser = Analyser(usable)
        texts, said = list(suggestions.noting(analyser.chunks(texts))), analyser.summary()
    else:
        texts = Tokenizer().tokenize(texts)
        said = f"Nothing was analysed, as there is no model. {reasons[settings['models'][0]]}"
    for output in outputs:
        for loss in formats.write_chunks(texts, output):
            log.info("%s: %s", output.name, loss)
    suggestions.save(suggested)
    log.info("%s", said)
    translated = [bool(sentence.translations) for sentence in sentences(texts)]
    found = {"sentences": len(translated), "translated": sum(translated)}
    record.write(found | {"said": said, "page": outputs[0].as_posix()}, summary)
