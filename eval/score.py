"""The scoring jobs. A run's `scores.json` keeps each sentence's counts, for resampling."""

import math
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from corpus import leipzig, lines, record, store, tasks
from corpus.model import Sentence, Text, Word, sentences
from corpus.record import Record
from corpus.tasks import glossing, segmentation
from eval import bootstrap, confidence, metrics, translations
from eval.metric import Counts, Metric
from eval.outside import Pairs, pair
from eval.tables import write_tsv
from models import nbest
from models.nbest import Hypothesis
from postprocess import formats
from postprocess.restore import best_line, restore
from preprocess import views

SIGNATURE = f"metrics:{metrics.VERSION}|bootstrap:{bootstrap.SAMPLES}|seed:{bootstrap.SEED}"


def _counted(
    task: str, chosen: dict[str, Metric], pairs: Pairs
) -> tuple[dict[str, list[Counts]], list[str]]:
    if tasks.translates(task):
        return translations.count([(gold.words[0], given.words[0]) for gold, given in pairs])
    return metrics.count(task, chosen, pairs), []


def scored(
    task: str, pairs: Pairs, training: list[Text] | None = None, suffixes: Sequence[Any] = ()
) -> Record:
    """Each sentence's key, and for each metric its counts, value and interval."""
    chosen = metrics.for_task(task, training)
    pairs = [pair for pair in pairs if any(w.morphs or w.gloss or w.lemma for w in pair[0].words)]
    counts, signatures = _counted(task, chosen, pairs)
    counts |= translations.of_suffixes(suffixes) if suffixes else {}
    keys = [record.checksum({"": gold.skeleton or gold.id}) for gold, _ in pairs]
    formulas = [chosen[name].formula for name in counts]
    estimates = bootstrap.resample([(keys, found) for found in counts.values()], formulas)
    results = {}
    for name, estimate in zip(counts, estimates, strict=True):
        scale = 100 if chosen[name].percentage else 1
        words = counts.get(name if name.startswith("word_accuracy") else "word_accuracy")
        n = int(sum(of for _, of in words)) if words else len(pairs)
        if n and not math.isnan(estimate.value):
            values = [scale * value for value in (estimate.value, *estimate.interval)]
            results[name] = {"counts": counts[name], "values": values, "n": n}
    curve = confidence.curve(task, pairs) if "word_accuracy" in chosen else None
    return {"keys": keys, "metrics": results, "confidence": curve, "signatures": signatures}


def _shown(task: str, word: Word) -> str:
    glosses = "-".join(metrics.glosses(word)) if task == "glossing" else ""
    return f"{leipzig.forms(word.morphs)} {glosses}".strip()


def _errors(task: str, pairs: Pairs) -> Record:
    """The commonest wrong words, and the commonest wrong stretches within words."""
    if tasks.translates(task):
        some = [pair for pair in pairs if pair[0].words[0].gloss][:: 1 + len(pairs) // 8]
        return {"examples": list(map(_translated, some))}
    right = metrics.METRICS[task]["word_accuracy"].of_word
    assert right
    wrong = [w for pair in pairs for w in metrics.word_pairs(task, *pair) if not right(*w)[0]]
    if task == "inflection":
        asked = Counter((f"{g.lemma} {g.features}", g.form, given.form) for g, given in wrong)
        changes = Counter(c for g, p in wrong for c in _differences(g.form, p.form, ""))
        return _commonest(asked, changes)
    words = Counter((gold.form, _shown(task, gold), _shown(task, given)) for gold, given in wrong)
    units = metrics.glosses if task == "glossing" else segmentation.pieces
    confused = Counter(c for gold, given in wrong for c in _differences(units(gold), units(given)))
    return _commonest(words, confused)


def _translated(pair: tuple[Sentence, Sentence]) -> tuple[str, str, str]:
    (gold,), (given,) = (sentence.words for sentence in pair)
    return gold.form, gold.gloss, given.gloss


def _commonest(words: Counter[Any], confused: Counter[Any]) -> Record:
    return {
        "words": [[*error, count] for error, count in words.most_common(12)],
        "confusions": [[*error, count] for error, count in confused.most_common(12)],
    }


def _differences(
    gold: Sequence[str], given: Sequence[str], mark: str = "-"
) -> list[tuple[str, str]]:
    changes = SequenceMatcher(None, gold, given, autojunk=False).get_opcodes()
    return [
        (mark.join(gold[a:b]), mark.join(given[c:d])) for op, a, b, c, d in changes if op != "equal"
    ]


def _gold(split: Path, part: str, run: Record) -> list[Text]:
    texts = store.load(split / f"{part}.jsonl")
    return views.canonical(texts, required=False) if run.get("canonical") else texts


def _targets(split: Path, answers: Path, found: list[list[Hypothesis]], run: Record) -> list[str]:
    if run["sequential"]:
        morphs = lines.read(answers.with_name("data") / f"{answers.stem}.asked")
        return [
            glossing.rejoined(m, best.tokens) for m, (best, *_) in zip(morphs, found, strict=True)
        ]
    task, sources = tasks.load(run["task"]), lines.read(split / f"{answers.stem}.src")
    return [best_line(task, *pair, run["spelled"]) for pair in zip(sources, found, strict=True)]


def _save(settings: Record, split: Path, run: Record, pairs: dict[str, Pairs], path: Path) -> None:
    task = settings["task"]
    training = None if tasks.translates(task) else _gold(split, "train", run)
    suffixes = run.pop("suffixes", {})
    parts = {p: scored(task, found, training, suffixes.get(p, ())) for p, found in pairs.items()}
    # Errors are shown for dev alone: whoever reads test errors has begun to tune on test.
    errors = _errors(task, pairs["dev"]) if "dev" in pairs else {}
    described = record.read(split / "record.json")
    found = {"row": settings["row"], "signature": SIGNATURE, "split": described, "errors": errors}
    record.write(run | found | {"parts": parts}, path)


def run(settings: Record, split: Path, model: Path, scores: Path, *answered: Path) -> None:
    """Also writes the predictions as tables, `dev.tsv` and `test.tsv`."""
    trained, task = record.read(model / "record.json"), tasks.load(settings["task"])
    pairs = {}
    for part in ("dev", "test"):
        predicted = []
        if not trained.get("skipped") and part in (path.stem for path in answered):
            gold = _gold(split, part, trained)
            answers = scores.with_name(f"{part}.nbest")
            found = nbest.read(answers)
            calibrated = trained["recipe"]["engine"] == "best"
            chances = [round(math.exp(best.score), 4) for best, *_ in found] if calibrated else []
            predicted = restore(task, gold, _targets(split, answers, found, trained), chances)
            pairs[part] = list(zip(sentences(gold), sentences(predicted), strict=True))
        if tasks.translates(settings["task"]):
            rows = [("source", "reference", "predicted"), *map(_translated, pairs.get(part, ()))]
            write_tsv(rows, scores.with_name(f"{part}.tsv"))
        else:
            formats.write(predicted, scores.with_name(f"{part}.tsv"))
    _save(settings, split, trained, pairs, scores)


def outside(settings: Record, split: Path, scores: Path) -> None:
    skipped = record.read(split / "record.json")["skipped"]
    pairs = {
        part: pair(Path(path), settings["task"], store.load(split / f"{part}.jsonl"))
        for part, path in ({} if skipped else settings["files"]).items()
    }
    if not all(pairs.values()):
        pairs, skipped = {}, f"Its file holds no {settings['task']}."
    _save(settings, split, {"skipped": skipped}, pairs, scores)


def choose(settings: Record, choice: Path, *scores: Path) -> None:
    """The highest score on dev; of equals, the one that is listed first."""
    dev = {
        name: metrics.dev_score(run)
        for name, run in zip(settings["names"], map(record.read, scores), strict=True)
        if not run.get("skipped")
    }
    record.write({"system": max(dev, key=dev.__getitem__, default=""), "dev": dev}, choice)
