"""Writes the lines that one system sees: its split's, and whatever the system adds to them."""

import math
import random
import shutil
from collections import Counter
from pathlib import Path

from corpus import lines, record, store, tasks
from corpus.record import Record
from corpus.tasks import segmentation
from models.engine import MAX_TOKENS, fits
from preprocess import additions, views
from preprocess.views import Pairs, Unsupported


def thinned(pairs: Pairs) -> Pairs:
    return [pair for pair, n in Counter(pairs).items() for _ in range(math.ceil(math.sqrt(n)))]


def _spelled(pairs: Pairs) -> str:
    return "always" if all(segmentation.spells(*pair) for pair in set(pairs)) else "roughly"


def _parent(settings: Record) -> Record:
    return record.read(Path(settings["extra"]["parent"][0], "record.json"))


def _own(settings: Record, system: Record, split: Path, folder: Path) -> tuple[Pairs, Pairs]:
    """The train and dev lines that come from the split itself."""
    task = tasks.load(settings["task"])
    texts, dev = (store.load(split / f"{part}.jsonl") for part in ("train", "dev"))
    if system.get("canonical"):
        texts, dev = views.canonical(texts), views.canonical(dev, required=False)
    if system.get("untagged"):
        texts, dev = views.untagged(texts), views.untagged(dev, required=False)
        test = views.untagged(store.load(split / "test.jsonl"), required=False)
        for part, asked in (("dev", dev), ("test", test)):
            lines.write(map(task.source, tasks.items(task, asked)), folder / f"{part}.asked")
    if system.get("glosses_for"):
        answers = dict(zip(("train", "dev", "test"), settings["extra"]["morphs"], strict=True))
        parent = _parent(settings)
        cut = {part: views.segmented(split, part, Path(answers[part]), parent) for part in answers}
        for part in ("dev", "test"):
            lines.write(cut[part], folder / f"{part}.asked")
        taken = parent["share"]
        return views.to_gloss(texts, cut["train"], taken), views.to_gloss(dev, cut["dev"], 0)
    texts = views.share(texts, system.get("share", 100))
    if system["untranslated"] and not any(
        sentence.translations for text in texts + dev for sentence in text.sentences
    ):
        raise Unsupported("The data has no translations, so it would be the same as with them.")
    if system["recipe"]["engine"] == "best":
        store.save(texts, folder / "train.jsonl")
        store.save(dev, folder / "dev.jsonl")
    own = views.pairs(task, texts, system.get("tags", 0)), views.pairs(task, dev)
    if system.get("morphs_only"):
        own = views.without_glosses(own[0]), views.without_glosses(own[1])
    if settings["task"] == "inflection":
        own[0].extend(views.reinflections(texts))
    return own


def _write(settings: Record, system: Record, split: Path, folder: Path) -> Record:
    extra = settings["extra"]
    found: Record = {}
    if tasks.translates(settings["task"]):
        from preprocess import translating  # its libraries are slow to load

        own, dev, found = translating.prepare(settings, system, split, folder)
    else:
        own, dev = _own(settings, system, split, folder)
    train = thinned(own) if system.get("thin") else list(own)
    for addition in system.get("add", []) + ["self-labelled"] * bool(system.get("labelled_by")):
        if not (added := additions.added(addition, settings["task"], split, extra)):
            raise Unsupported(f'It would be the same as without "{addition}", which adds no line.')
        train += added
    usable = [pair for pair in train if all(map(fits, pair))]
    if not usable:
        raise Unsupported("No training line is left.")
    # OpenNMT-py reads its corpus in file order, a bucket at a time.
    random.Random(0).shuffle(usable)
    lines.write_pairs(usable, folder / "train")
    lines.write_pairs([pair for pair in dev if all(map(fits, pair))], folder / "dev")
    if system.get("unlabelled"):
        lines.write(filter(fits, additions.words(extra)), folder / "unlabelled.src")
    if system.get("lexicon"):
        shutil.copy(extra["lexicon"][0], folder / "lexicon.jsonl")
    files = filter(Path.is_file, folder.rglob("*"))
    learned = sorted(path for path in files if not path.name.startswith("test."))
    start = [{"input": _parent(settings).get("input")}] if system.get("start_from") else []
    left_out = len(train) - len(usable)
    notes = [f"{left_out} training lines are empty or over {MAX_TOKENS} tokens."] * (left_out > 0)
    return found | {
        "task": settings["task"],
        "recipe": system["recipe"],
        "seed": settings["seed"],
        "examples": len(usable),
        "words": len(own),
        "share": system.get("share", 100),
        "continues": bool(start),
        "canonical": bool(system.get("canonical")),
        "sequential": bool(system.get("glosses_for")),
        "spelled": _spelled(own) if system.get("spelled") else "",
        "input": record.checksum(*learned, *start, system["recipe"], {"seed": settings["seed"]}),
        "notes": found.get("notes", []) + notes,
    }


def _system(settings: Record, split: Path) -> Record:
    extra, candidates = settings["extra"], settings["candidates"]
    if reason := record.read(split / "record.json")["skipped"]:
        raise Unsupported(reason)
    name = record.read(Path(extra["choice"][0]))["system"] if "choice" in extra else min(candidates)
    system = candidates.get(name)
    if not system:
        raise Unsupported("No system was chosen that needs this model.")
    if system["parent"] and (reason := _parent(settings).get("skipped")):
        raise Unsupported(reason)
    return dict(system, name=name)


def save(settings: Record, split: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    try:
        system = _system(settings, split)
        run = _write(settings, system, split, folder) | {"is": system["name"]}
    except Unsupported as reason:
        run = {"skipped": str(reason)}
    record.write(run, folder / "record.json")
