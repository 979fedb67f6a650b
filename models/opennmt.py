"""OpenNMT-py, through `onmt_build_vocab`, `onmt_train` and `onmt_translate`."""

import json
import logging
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from corpus import lines
from models import toolkit
from models.engine import MAX_TOKENS, Decoding, Options, Training
from models.nbest import Hypothesis

log = logging.getLogger("morphloom")

PACKAGES = ("OpenNMT-py", "torch")

_STEP = re.compile(r"Step +(\d+)/")
_VALIDATION = re.compile(r"Validation accuracy: (\S+)")
_BLEU = re.compile(r"validation BLEU: (\S+)")
_GOLD_SCORE = re.compile(r"GOLD SCORE: (\S+)")
_ON_A_GPU = {"world_size": 1, "gpu_ranks": 0, "model_dtype": "fp16"}
"""fp16 is torch's mixed precision: the weights stay in fp32, and decode on a CPU as well."""


def _command(tool: str, options: Options) -> list[str]:
    plugin = [sys.executable, "-m", "models.plugins.opennmt_plugin"]
    return [*plugin, toolkit.installed(tool), *toolkit.arguments(options)]


def _checkpoints(work: Path) -> dict[int, Path]:
    return {int(path.stem.split("_")[-1]): path for path in work.glob("model_step_*.pt")}


def _ranked(work: Path) -> list[tuple[float, int, Path]]:
    """The checkpoints that have been validated, with the best last."""
    history = {int(s): float(a) for s, a in map(str.split, lines.read(work / "dev.tsv"))}
    return sorted((history[s], s, path) for s, path in _checkpoints(work).items() if s in history)


def _prune(work: Path) -> None:
    """OpenNMT-py can keep the last few checkpoints, but not the best one beside the last."""
    last = max(_checkpoints(work), default=0)
    for _, step, path in _ranked(work)[:-1]:
        if step != last:
            path.unlink()


def _start(job: Training) -> Options:
    if saved := _checkpoints(job.work):
        log.info("resuming from update %d", max(saved))
        # A checkpoint holds the options of the first model in its line, so ours replace them.
        return {"train_from": saved[max(saved)], "reset_optim": "keep_states"}
    if job.parent:
        # The model keeps its shape, gains any new tokens, and counts its updates from 1.
        return {"train_from": job.parent / "model.pt", "update_vocab": True, "reset_optim": "all"}
    return {}


def train(job: Training) -> None:
    config = {
        "data": {
            name: {"path_src": f"{job.data / part}.src", "path_tgt": f"{job.data / part}.tgt"}
            for name, part in (("corpus_1", "train"), ("valid", "dev"))
        },
        "save_data": "sample",
        "src_vocab": "vocabulary.src",
        "tgt_vocab": "vocabulary.tgt",
        "overwrite": True,
    }
    (job.work / "data.yaml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
    vocabulary = _command("onmt_build_vocab", {"config": "data.yaml", "n_sample": -1})
    toolkit.run(vocabulary, job.work, job.device)

    steps = job.options.get("train_steps", 100_000)
    every = min(job.options.get("valid_steps", max(steps // 10, 1)), steps)
    options: Options = {
        # The default bucket and workers are made for millions of lines.
        "num_workers": 0,
        "bucket_size": max(4096, min(len(job.pairs("train")), 65536)),
        "early_stopping_criteria": "accuracy",
        **(_ON_A_GPU if job.device == "cuda" else {}),
        **job.options,
        "config": "data.yaml",
        "save_model": "model",
        "seed": job.seed,
        "valid_steps": every,
        "save_checkpoint_steps": every,
        "report_every": next(n for n in (50, 20, 10, 5, 2, 1) if every % n == 0),
        **_start(job),
    }
    by_bleu = "valid_metrics" in options
    progress = toolkit.Progress(steps, job.work, *["BLEU {:.1f} on dev"] * by_bleu)
    if max(_checkpoints(job.work), default=0) < steps:
        watch = partial(_follow, progress, _BLEU if by_bleu else _VALIDATION)
        toolkit.run(_command("onmt_train", options), job.work, job.device, watch, job.fast_path)

    accuracy, best, checkpoint = _ranked(job.work)[-1]
    log.info("kept update %d, with %s", best, progress.measure.format(accuracy))
    shutil.copy(job.work / "dev.tsv", job.model)
    shutil.copy(checkpoint, job.model / "model.pt")
    if job.ctranslate2:
        toolkit.run(_command("ct2-opennmt-py-converter", toolkit.CONVERTING), job.model, "cpu")


def _follow(progress: toolkit.Progress, validation: re.Pattern[str], line: str) -> None:
    if match := _STEP.search(line):
        progress.reached(int(match[1]))
    elif match := validation.search(line):
        progress.validated(float(match[1]))
        _prune(progress.history.parent)


def _translate(
    job: Decoding, pairs: Sequence[tuple[str, str]], options: Options
) -> tuple[list[str], list[str]]:
    """The lines that `onmt_translate` wrote, and those that it printed."""
    printed: list[str] = []
    options = {
        "batch_size": 2048,
        "batch_type": "tokens",
        **({"gpu": 0} if job.device == "cuda" else {}),
        **options,
        "model": job.model / "model.pt",
        "src": "input.src",
        "output": "output",
    }
    with tempfile.TemporaryDirectory() as folder:
        lines.write_pairs(pairs, Path(folder, "input"))
        toolkit.run(_command("onmt_translate", options), Path(folder), job.device, printed.append)
        return lines.read(Path(folder, "output")), printed


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    options: Options = {
        # By default an output is cut at 1.25 times the input's length, and may be empty.
        "max_length_ratio": 3,
        "max_length": 2 * MAX_TOKENS,
        "min_length": 1,
        "n_best": 1,
        **job.options,
        "length_penalty": "none",
        "with_score": True,
    }
    written, _ = _translate(job, [(source, "") for source in sources], options)
    found = [Hypothesis(float(s), tokens) for tokens, s in (row.split("\t") for row in written)]
    size = options["n_best"]
    return [found[start : start + size] for start in range(0, len(found), size)]


def force(job: Decoding, pairs: Sequence[tuple[str, str]]) -> list[float]:
    options = {"tgt": "input.tgt", "verbose": True, "beam_size": 1, "max_length": 1}
    _, printed = _translate(job, pairs, options)
    return [float(match[1]) for match in map(_GOLD_SCORE.match, printed) if match]
