"""fairseq, through `fairseq-preprocess`, `fairseq-train` and `fairseq-generate`."""

import json
import logging
import math
import re
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from corpus import lines
from models import toolkit
from models.engine import Decoding, Options, Training
from models.nbest import Hypothesis

log = logging.getLogger("morphloom")

PACKAGES = ("fairseq", "torch")

_SIDES = {"src": "srcdict", "tgt": "tgtdict"}
_LOGGED = re.compile(r"\| (train_inner|valid) \| (\{.*\})$")
_NEVER = 10**9


def _command(tool: str, options: Options, *positional: str) -> list[str]:
    common = {
        "user-dir": toolkit.PLUGINS / "fairseq_plugin",
        "source-lang": "src",
        "target-lang": "tgt",
        "dataset-impl": "mmap",
    }
    return [toolkit.installed(tool), *positional, *toolkit.arguments(common | options)]


def _extended_dictionaries(job: Training, parent: Path) -> Options:
    """The parent's tokens in their places, then any new ones; the plug-in adds rows for those."""
    for side in _SIDES:
        entries = lines.read(parent / f"dict.{side}.txt")
        known = {entry.split()[0] for entry in entries}
        tokens = {t for line in lines.read(job.data / f"train.{side}") for t in line.split()}
        entries += [f"{token} 1" for token in sorted(tokens - known)]
        lines.write(entries, job.work / f"dict.{side}.txt")
    return {option: f"dict.{side}.txt" for side, option in _SIDES.items()}


def train(job: Training) -> None:
    shutil.rmtree(job.work / "bin", ignore_errors=True)
    preprocess = {
        "trainpref": job.data / "train",
        "validpref": job.data / "dev",
        "destdir": "bin",
        "padding-factor": 1,
        **(_extended_dictionaries(job, job.parent) if job.parent else {}),
    }
    toolkit.run(_command("fairseq-preprocess", preprocess), job.work, job.device)

    updates = job.options.get("max-update", 10_000)
    every = job.options.get("validate-interval-updates", max(updates // 10, 1))
    if every == "epoch":
        every = math.ceil(len(job.pairs("train")) / job.options["batch-size"])
    options: Options = {
        "num-workers": 0,
        "required-batch-size-multiple": 1,
        "best-checkpoint-metric": "accuracy",
        "maximize-best-checkpoint-metric": True,
        "max-update": updates,
        "cpu": job.device == "cpu",
        "amp": job.device == "cuda",
        "distributed-world-size": 1,
        **job.options,
        "task": "morphloom",
        "seed": job.seed,
        "save-dir": ".",
        # An epoch here is a few updates, so checkpoints and validation go by updates alone.
        "no-epoch-checkpoints": True,
        "save-interval": _NEVER,
        "validate-interval": _NEVER,
        "save-interval-updates": every,
        "validate-interval-updates": every,
        "keep-interval-updates": 1,
        "log-format": "json",
        "log-interval": min(10, every),
        "finetune-from-model": job.parent and job.parent / "model.pt",
    }
    if (job.work / "checkpoint_last.pt").exists():
        log.info("resuming from the last checkpoint")
    metric = options["best-checkpoint-metric"]
    measure = () if metric == "accuracy" else (metric + " {:.2f} on dev",)
    watch = partial(_follow, toolkit.Progress(updates, job.work, *measure), metric)
    command = _command("fairseq-train", options, "bin")
    toolkit.run(command, job.work, job.device, watch, job.fast_path)
    shutil.copy(job.work / "dev.tsv", job.model)
    shutil.copy(job.work / "checkpoint_best.pt", job.model / "model.pt")
    for side in _SIDES:
        shutil.copy(job.work / "bin" / f"dict.{side}.txt", job.model)
    if job.ctranslate2:
        plugin = {"data_dir": ".", "user_dir": toolkit.PLUGINS / "fairseq_plugin"}
        languages = {"source_lang": "src", "target_lang": "tgt"}
        converter = [
            toolkit.installed("ct2-fairseq-converter"),
            *toolkit.arguments(toolkit.CONVERTING | plugin | languages),
        ]
        toolkit.run(converter, job.model, "cpu")


def _follow(progress: toolkit.Progress, metric: str, line: str) -> None:
    if match := _LOGGED.search(line):
        logged = {name.removeprefix("valid_"): v for name, v in json.loads(match[2]).items()}
        progress.reached(int(logged["num_updates"]))
        if match[1] == "valid":
            progress.validated(float(logged[metric]))


def _generate(
    job: Decoding, pairs: Sequence[tuple[str, str]], options: Options
) -> list[list[Hypothesis]]:
    options = {
        "max-tokens": 4096,
        **options,
        "task": "morphloom",
        "path": "model.pt",
        "dataset-impl": "raw",
        "results-path": ".",
        "cpu": job.device == "cpu",
        "num-workers": 0,
        "required-batch-size-multiple": 1,
        "no-progress-bar": True,
        "unnormalized": True,
    }
    answers: list[list[Hypothesis]] = [[] for _ in pairs]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Linked in, because fairseq splits its paths at colons.
        for file in ("model.pt", "dict.src.txt", "dict.tgt.txt"):
            (folder / file).symlink_to(job.model / file)
        lines.write_pairs(pairs, folder / "test.src-tgt")
        toolkit.run(_command("fairseq-generate", options, "."), folder, job.device)
        printed = lines.read(folder / "generate-test.txt")
    # Sentences come in any order, each as `H-n score tokens`, then `P-n` and its tokens' scores.
    tokens = ""
    for line in printed:
        name, _, rest = line.partition("\t")
        if name.startswith("H-"):
            tokens = rest.partition("\t")[2]
        elif name.startswith("P-"):
            score = sum(map(float, rest.split())) * math.log(2)
            answers[int(name[2:])].append(Hypothesis(score, tokens))
    return answers


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    options = {"max-len-a": 2, "max-len-b": 10, "unkpen": "inf", **job.options}
    return _generate(job, [(source, "") for source in sources], options)


def force(job: Decoding, pairs: Sequence[tuple[str, str]]) -> list[float]:
    return [answer[0].score for answer in _generate(job, pairs, {"score-reference": True})]
