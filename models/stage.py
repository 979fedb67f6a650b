"""The train and decode jobs, for every engine."""

import json
import logging
import math
import shutil
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from corpus import lines, record, store
from corpus.errors import InputError
from corpus.record import Record
from models import checkpoints, engine, nbest
from models.engine import Decoding, Engine, Training, fits
from models.nbest import NO_ANSWER, Hypothesis

log = logging.getLogger("morphloom")


def train(settings: Record, data: Path, model: Path, parent: Path | None = None) -> None:
    run = record.read(data / "record.json")
    model.mkdir(parents=True, exist_ok=True)
    if twin := _already_trained(run, settings["trained"]):
        shutil.copytree(twin, model, dirs_exist_ok=True)
        record.write(record.read(twin / "record.json") | {"is": run["is"]}, model / "record.json")
        return
    if not run.get("skipped"):
        recipe = run["recipe"]
        trainer = engine.load(recipe["engine"])
        job = Training(
            data=data.resolve(),
            # An optimiser's saved state fits only the device that it was made for.
            work=checkpoints.work_folder(model, f"{run['input']}-{settings['device']}"),
            model=model.resolve(),
            options=engine.scaled(recipe["options"], recipe["updates"], run["examples"]),
            seed=run["seed"],
            device=settings["device"],
            parent=parent.resolve() if parent and run["continues"] else None,
            fast_path=recipe["fast_path"],
            ctranslate2=recipe["ctranslate2"],
        )
        log.info("training on %d lines, on %s", run["examples"], job.device)
        trainer.train(job)
        checkpoints.discard(job.work)
        if (model / "notes.json").exists():
            run["notes"] += json.loads((model / "notes.json").read_bytes())
        run |= {
            "options": job.options,
            "device": job.device,
            "versions": {package: version(package) for package in trainer.PACKAGES},
            "cpu_seconds": record.cpu_seconds() + _seconds(parent),
        }
    record.write(run, model / "record.json")


def _seconds(model: Path | None) -> float:
    """A model costs as well what the model cost that it starts from or learns from."""
    return float(record.read(model / "record.json").get("cpu_seconds", 0)) if model else 0


def _already_trained(run: Record, models: Sequence[str]) -> Path | None:
    """On the split where it was chosen, a chosen system is one of the models it came from."""
    for folder in map(Path, () if run.get("skipped") else models):
        saved = folder / "record.json"
        if saved.exists() and record.read(saved).get("input") == run["input"]:
            return folder
    return None


def answer(decoder: Engine, job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    """Exactly one n-best list for each line, in order. A repeated line is decoded once."""
    distinct = [source for source in dict.fromkeys(sources) if fits(source)]
    found = dict(zip(distinct, decoder.decode(job, distinct), strict=True)) if distinct else {}
    if too_long := sum(bool(source.strip()) and source not in found for source in sources):
        log.info("%d lines of over %d tokens get an empty answer.", too_long, engine.MAX_TOKENS)
    return [found.get(source) or [NO_ANSWER] for source in sources]


def force(
    decoder: Engine, job: Decoding, pairs: Sequence[tuple[str, str]]
) -> list[list[Hypothesis]]:
    """Each given target, with the log-probability that the model gives it."""
    if not hasattr(decoder, "force"):
        raise InputError("Only the neural engines can score a given output.")
    distinct = [pair for pair in dict.fromkeys(pairs) if all(map(fits, pair))]
    found = dict(zip(distinct, decoder.force(job, distinct), strict=True)) if distinct else {}
    return [[Hypothesis(found.get(pair, -math.inf), pair[1])] for pair in pairs]


def _sources(data: Path, part: str) -> list[str]:
    """A system whose lines differ from the split's has its own, as `dev.asked`."""
    asked = data / f"{part}.asked"
    return lines.read(asked if asked.exists() else data / f"{part}.src")


def decode(settings: Record, model: Path, data: Path, output: Path) -> None:
    """`dev.nbest` answers `dev.src`, and `dev.forced` scores `dev.tgt`."""
    run = record.read(model / "record.json")
    answers = []
    if not run.get("skipped"):
        decoder = engine.load(run["recipe"]["engine"])
        job = Decoding(model.resolve(), settings["options"][run["is"]], settings["device"])
        if output.suffix == ".forced":
            answers = force(decoder, job, lines.read_pairs(data / output.stem))
        elif run["recipe"].get("ctranslate2"):
            answers = answer(engine.load("converted"), job, _sources(data, output.stem))
        elif hasattr(decoder, "decode_texts"):
            answers = decoder.decode_texts(job, store.load(data / f"{output.stem}.jsonl"))
        else:
            answers = answer(decoder, job, _sources(data, output.stem))
    nbest.write(answers, output)
