"""OpenNMT-tf, through `onmt-build-vocab` and `onmt-main`.

An option's name is its path in the toolkit's configuration, as in `train.max_step`. Those under
`model` are the arguments of its Transformer.
"""

import json
import logging
import re
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path

from corpus import lines, record
from models import toolkit
from models.engine import Decoding, Options, Training
from models.nbest import Hypothesis

log = logging.getLogger("morphloom")

PACKAGES = ("OpenNMT-tf", "tensorflow")

_STEP = re.compile(r"Step = (\d+)")
_EVALUATION = re.compile(r"Evaluation result for step (\d+):.* bleu = (\S+)")
_SIDES = {"features": "src", "labels": "tgt"}


def _nested(options: Options) -> Options:
    tree: Options = {}
    for path, value in options.items():
        *branches, leaf = path.split(".")
        reduce(lambda node, name: node.setdefault(name, {}), branches, tree)[leaf] = value
    return tree


def _command(folder: Path, options: Options, flags: Options, *action: str) -> list[str]:
    vocabularies = {f"data.{side}_vocabulary": "vocabulary" for side in ("source", "target")}
    config = _nested(options | vocabularies | {"model_dir": "run"})
    record.write(config.pop("model", {}), folder / "shape.json")
    (folder / "run.yaml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
    flags = flags | {
        "model": toolkit.PLUGINS / "opennmt_tf_model.py",
        "config": "run.yaml",
        "auto_config": True,
        "intra_op_parallelism_threads": 1,
        "inter_op_parallelism_threads": 1,
        "gpu_allow_growth": True,
    }
    return [toolkit.installed("onmt-main"), *toolkit.arguments(flags), *action]


def train(job: Training) -> None:
    """It resumes from its folder by itself."""
    files = {
        f"data.{use}_{side}_file": f"{job.data / part}.{extension}"
        for use, part in (("train", "train"), ("eval", "dev"))
        for side, extension in _SIDES.items()
    }
    training = [path for name, path in files.items() if "train_" in name]
    vocabulary = [toolkit.installed("onmt-build-vocab"), "--save_vocab", "vocabulary", *training]
    toolkit.run(vocabulary, job.work, job.device)
    options = {
        "train.keep_checkpoint_max": 1,
        "train.average_last_checkpoints": 0,
        "train.save_summary_steps": 10,
        **job.options,
        **files,
        "eval.scorers": "bleu",
        "eval.export_on_best": "bleu",
        "eval.export_format": "checkpoint",
        "eval.max_exports_to_keep": 1,
    }
    flags = {"seed": job.seed, "mixed_precision": job.device == "cuda"}
    progress = toolkit.Progress(
        job.options.get("train.max_step", 500_000), job.work, "BLEU {:.1f} on dev"
    )
    command = _command(job.work, options, flags, "train", "--with_eval")
    toolkit.run(command, job.work, job.device, partial(_follow, progress))
    best = max((job.work / "run" / "export").iterdir(), key=lambda path: int(path.name))
    log.info("kept update %s", best.name)
    shutil.copytree(best, job.model / "checkpoint", dirs_exist_ok=True)
    for name in ("vocabulary", "shape.json", "dev.tsv"):
        shutil.copy(job.work / name, job.model)


def _follow(progress: toolkit.Progress, line: str) -> None:
    if match := _STEP.search(line) or _EVALUATION.search(line):
        progress.reached(int(match[1]))
        if match.re is _EVALUATION:
            progress.validated(float(match[2]))


def decode(job: Decoding, sources: Sequence[str]) -> list[list[Hypothesis]]:
    shape = {f"model.{name}": v for name, v in record.read(job.model / "shape.json").items()}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(job.model / "vocabulary", folder)
        # TensorFlow would read a path's brackets and stars as a pattern.
        (folder / "checkpoint").symlink_to(job.model / "checkpoint")
        lines.write(sources, folder / "input")
        options = job.options | shape | {"infer.with_scores": True, "infer.n_best": 1}
        action = ("infer", "--features_file", "input", "--predictions_file", "output")
        flags = {"checkpoint_path": "checkpoint/ckpt"}
        toolkit.run(_command(folder, options, flags, *action), folder, job.device)
        rows = (line.partition(" ||| ") for line in lines.read(folder / "output"))
        return [[Hypothesis(float(score), tokens)] for score, _, tokens in rows]
