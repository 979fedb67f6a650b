"""Divides a language's annotated data into train, dev and test, and writes their files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from corpus import lines, paradigms, record, store, tasks
from corpus.errors import InputError
from corpus.model import Sentence, Text, Word
from corpus.record import Record
from corpus.tasks import Task
from eval.tables import write_tsv
from preprocess import holdout, items
from preprocess.holdout import Parts

PARTS = ("train", "dev", "test")
type Division = dict[str, list[Text]]

# With this many words of running text, lists and a grammar's examples are only trained on.
_ENOUGH_RUNNING = 200
# Beyond this many forms or pairs, dev and test stop growing: each item costs time to decode.
_MOST_TO_DRAW_FROM = 10_000
_FOLDS = {"folds": holdout.fold, "dev-folds": holdout.dev_fold}


def _size(task: Task, sentences: Sequence[Sentence]) -> int:
    return sum(task.usable(word) for sentence in sentences for word in sentence.words)


def _skeletons(texts: Iterable[Text]) -> set[str]:
    return {sentence.skeleton for text in texts for sentence in text.sentences}


def _without(held: set[str], text: Text) -> Text:
    """A fixed split is kept as published, but data added to it must not give its answers."""
    if "part" in dict(text.others):
        return text
    return replace(text, sentences=tuple(s for s in text.sentences if s.skeleton not in held))


def _fixed(texts: Sequence[Text], task: Task, settings: Record) -> tuple[Division, list[Text]]:
    """The dev and test texts that the config fixes, and the texts that are left."""
    several = settings["number"] if settings["method"] == "fixed" else 1
    fixed: Division = {}
    pool = []
    for text in texts:
        part, _, number = dict(text.others).get("part", "").partition(" ")
        if part and int(number) != several:
            continue
        if part in ("dev", "test") and settings["method"] == "fixed":
            if _size(task, text.sentences):
                fixed.setdefault(part, []).append(text)
        else:
            pool.append(text)
    return fixed, pool


def _only_trains(word: Word) -> bool:
    """What a person only checked after a model proposed it would flatter that model in a test.

    And a form that stands for its paradigm's lemma is given with every question.
    """
    return word.status == "reviewed" or (word.form == word.lemma and paradigms.is_drawn(word))


def _assign(
    pool: Sequence[Text], task: Task, settings: Record, needed: Sequence[str], ledger: Parts
) -> tuple[Parts, list[str]]:
    by_text = settings["method"] in ("texts", "fixed")
    running = [text for text in pool if text.running]
    if by_text and sum(_size(task, text.sentences) for text in running) >= _ENOUGH_RUNNING:
        pool = running
    words: Counter[str] = Counter()
    groups = []
    for text in pool:
        own = [s for s in text.sentences if not any(map(_only_trains, s.words))]
        skeletons = [sentence.skeleton for sentence in own]
        for skeleton, sentence in zip(skeletons, own, strict=True):
            words[skeleton] += _size(task, [sentence])
        groups += [skeletons] if by_text and text.running else [[one] for one in skeletons]
    if fold := _FOLDS.get(settings["method"]):
        return fold(list(words), settings["number"], settings["of"]), []
    ratio = dict(zip(PARTS, settings["ratio"], strict=True))
    scale = 1 if task.ITEMS == "words" else max(1, words.total() / _MOST_TO_DRAW_FROM)
    shares = {part: ratio[part] / sum(ratio.values()) / scale for part in needed}
    return holdout.hold_out(
        groups, words, shares, ledger, "" if by_text else str(settings["number"])
    )


def _divide(texts: Sequence[Text], task: Task, settings: Record, ledger: Parts) -> Record:
    fixed, pool = _fixed(texts, task, settings)
    needed = [part for part in ("test", "dev") if part not in fixed]
    parts, cut = _assign(pool, task, settings, needed, ledger) if needed else ({}, [])
    ledger |= parts
    held = _skeletons(text for found in fixed.values() for text in found)
    division: Division = {part: list(fixed.get(part, ())) for part in PARTS}
    repeats = 0
    for text in pool:
        sentences: dict[str, list[Sentence]] = {}
        kept = _without(held, text).sentences if held else text.sentences
        repeats += len(text.sentences) - len(kept)
        for sentence in kept:
            part = ledger.get(sentence.skeleton, "train")
            if part != "train" and any(map(_only_trains, sentence.words)):
                repeats += 1
            else:
                sentences.setdefault(part if part not in fixed else "train", []).append(sentence)
        for part, found in sentences.items():
            division[part].append(replace(text, sentences=tuple(found)))
    notes = [f"There are too few texts to hold any out whole, so {p} is sentences." for p in cut]
    if repeats:
        notes.append(f"{repeats} sentences that repeat held-out ones are not trained on.")
    return {"division": division, "notes": notes}


def _domains(texts: Sequence[Text], patterns: dict[str, list[str]]) -> Division:
    def domain(text: Text) -> str:
        file = dict(text.others)["file"]
        for name, listed in patterns.items():
            for pattern in listed:
                if pattern == text.id or fnmatch(text.id, pattern) or Path(file).match(pattern):
                    return name
        raise InputError(f'"{text.id}" in {file} is in no domain. List its title or file in one.')

    found: Division = {name: [] for name in patterns}
    for text in texts:
        found[domain(text)].append(text)
    for name, members in found.items():
        if not members:
            raise InputError(f'No text\'s title or file name matches the domain "{name}".')
    return found


def divide(texts: Sequence[Text], settings: Record, ledger: Parts) -> tuple[Division, list[str]]:
    """train, dev and test; and `other`, what may be learned from the other domains.

    `ledger` holds the parts that earlier runs gave, and gains those of new sentences.
    """
    task, own = tasks.load(settings["task"]), settings["domain"]
    domains = _domains(texts, settings["domains"]) if own else {own: list(texts)}
    divided = {name: _divide(found, task, settings, ledger) for name, found in domains.items()}
    division, notes = divided.pop(own).values()
    others = {p: [t for found in divided.values() for t in found["division"][p]] for p in PARTS}
    if settings["design"] == "dev-domain":
        division["train"] += division["dev"]
        division["dev"] = others.pop("dev")
    held = _skeletons(division["dev"] + division["test"])
    other = [_without(held, text) for found in others.values() for text in found]
    return division | {"other": [text for text in other if text.sentences]}, notes


def describe(division: Division, task: Task) -> Record:
    """The size of each part, its overlap with train, and why the task cannot run, if it cannot."""
    sources = {part: [task.source(w) for w in tasks.items(task, division[part])] for part in PARTS}
    skeletons = {
        part: [s.skeleton for text in division[part] for s in text.sentences if _size(task, [s])]
        for part in PARTS
    }
    known_words, known_sentences = set(sources["train"]), set(skeletons["train"])
    parts = {
        part: {
            "words": len(sources[part]),
            "sentences": len(skeletons[part]),
            "texts": len(division[part]),
            "words_seen": sum(source in known_words for source in sources[part]),
            "sentences_seen": sum(skeleton in known_sentences for skeleton in skeletons[part]),
        }
        for part in PARTS
    }
    total = sum(map(len, sources.values()))
    skipped = ""
    if not total:
        skipped = f"The data has no {task.NEEDS}."
    elif not all(sources.values()):
        skipped = f"{total} {task.NEEDS} are too few to fill train, dev and test."
    return {"parts": parts, "items": task.ITEMS, "skipped": skipped}


def ledger_path(folder: Path) -> Path:
    """Beside the split, not in it: Snakemake empties the folder before each rerun."""
    return folder.with_name(f"{folder.name}.parts.json")


def read_ledger(folder: Path) -> Parts:
    return record.read(ledger_path(folder)) if ledger_path(folder).exists() else {}


def _together(members: Sequence[str], splits: Sequence[Path]) -> Division:
    """Several languages' splits as one, in which each text names its language."""
    return {
        part: [
            replace(text, language=name)
            for name, folder in zip(members, splits, strict=True)
            for text in store.load(folder / f"{part}.jsonl")
        ]
        for part in PARTS
    }


def save(settings: Record, folder: Path, *inputs: Path) -> None:
    task, ledger = tasks.load(settings["task"]), read_ledger(folder)
    folder.mkdir(parents=True)
    if "members" in settings:
        division, notes = _together(settings["members"], inputs), list[str]()
    else:
        texts = items.for_task(settings["task"], items.load(inputs))
        division, notes = divide(texts, settings, ledger)
        if settings["task"] == "inflection" and inputs[0].stem != "paradigms":
            write_tsv(paradigms.rows(tasks.items(task, texts)), folder / "drawn-paradigms.tsv")
    for part in (*PARTS, "other") if settings["domain"] else PARTS:
        store.save(division[part], folder / f"{part}.jsonl")
        lines.write(map(task.source, tasks.items(task, division[part])), folder / f"{part}.src")
        lines.write(map(task.target, tasks.items(task, division[part])), folder / f"{part}.tgt")
    checksum = record.checksum(*(folder / f"{part}.jsonl" for part in PARTS))
    described = describe(division, task) | {"notes": notes, "checksum": checksum}
    record.write(described, folder / "record.json")
    # A sentence's fold depends on that sentence alone, so folds need no memory.
    if settings["method"] not in _FOLDS:
        record.write(ledger, folder / "parts.json")
        (folder / "parts.json").replace(ledger_path(folder))
