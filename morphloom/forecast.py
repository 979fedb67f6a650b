"""The jobs, time and disk that a whole config needs, for `morphloom check`."""

import shutil
from collections.abc import Mapping, Sized
from dataclasses import dataclass

from corpus.keys import UNLABELLED
from corpus.record import Record
from morphloom import costs, machine
from morphloom.catalogue import TOOLKITS
from morphloom.plan import Plan
from morphloom.runs import Cut

_SECONDS_TO_START_A_JOB = 0.3
_MB_FOR_A_LINE_OF_A_SPLIT = 0.0005
_CHECKPOINTS_WHILE_TRAINING = 4


@dataclass
class Forecast:
    jobs: int
    cpu_seconds: float = 0
    gpu_seconds: float = 0
    longest_seconds: float = 0
    disk_mb: float = 0
    largest_model_mb: float = 0


def _jobs(plan: Plan) -> int:
    once: tuple[Sized, ...] = (
        plan.cuts,
        plan.choices,
        plan.tables,
        plan.products,
        plan.backlog,
        plan.languages,
        plan.word_lists,
    )
    reading = sum(
        len(keys) + bool(plan.has(name, UNLABELLED)) + any(r["public"] for r in keys.values())
        for name, keys in plan.readings.items()
    )
    # Preparing, training and scoring, and decoding each part; then the report, and `all`.
    runs = sum(1 if run.outside else 3 + len(run.parts) for run in plan.runs.values())
    return sum(map(len, once)) + reading + runs + 2


def forecast(plan: Plan, splits: Mapping[Cut, Record], device: str) -> Forecast:
    """From nothing, as if no result were there yet. `splits` is as `preprocess.split` describes."""
    found = Forecast(_jobs(plan))
    found.cpu_seconds = found.jobs * _SECONDS_TO_START_A_JOB
    lines = {
        cut: described["parts"]["train"]["words"]
        for cut, described in splits.items()
        if not described["skipped"]
    }
    found.disk_mb = sum(lines.values()) * _MB_FOR_A_LINE_OF_A_SPLIT
    cpu = "bf16" if machine.has_bf16() and not plan.config.slurm.partition else "cpu"
    for run in plan.runs.values():
        if run.cut in lines and not run.outside:
            on_gpu = device == "cuda" and run.engine in TOOLKITS
            cost = costs.of_run(plan, run, lines[run.cut], "cuda" if on_gpu else cpu)
            seconds = cost.train_seconds + len(run.parts) * cost.decode_seconds
            found.gpu_seconds += seconds * on_gpu
            found.cpu_seconds += seconds * (not on_gpu)
            found.longest_seconds = max(found.longest_seconds, cost.train_seconds)
            found.disk_mb += cost.disk_mb + lines[run.cut] * _MB_FOR_A_LINE_OF_A_SPLIT
            found.largest_model_mb = max(found.largest_model_mb, cost.disk_mb)
    return found


def _round(number: float) -> str:
    """Two figures, of which the second is already too many."""
    return f"{float(f'{number:.2g}'):,g}"


def _time(seconds: float) -> str:
    units = (("days", 86400), ("hours", 3600), ("minutes", 60))
    unit, size = next(((u, s) for u, s in units if seconds >= 2 * s), ("seconds", 1))
    return f"{_round(seconds / size)} {unit}"


def _size(megabytes: float) -> str:
    return f"{_round(megabytes / 1000)} GB" if megabytes >= 1000 else f"{_round(megabytes)} MB"


def device(plan: Plan) -> str:
    """A config that names a partition is taken to run there, not on this machine."""
    slurm, wanted = plan.config.slurm, plan.config.device
    return slurm.device(wanted) if slurm.partition else machine.device(wanted, plan.neural)


def describe(plan: Plan, splits: Mapping[Cut, Record]) -> str:
    found, cores = forecast(plan, splits, device(plan)), machine.cores()
    work = f"{_time(found.cpu_seconds)} of one core"
    work += f" and {_time(found.gpu_seconds)} of one GPU" if found.gpu_seconds else ""
    said = [f"About {found.jobs:,} jobs, {work}, and {_size(found.disk_mb)} of disk."]
    if plan.config.slurm.partition:
        said.append(f"The longest training takes about {_time(found.longest_seconds)}.")
    else:
        gpus = max(len(machine.gpus()), 1)
        shared = (found.cpu_seconds + found.gpu_seconds) / cores, found.gpu_seconds / gpus
        said.append(f"On this machine that is about {_time(max(*shared, found.longest_seconds))}.")
    said.append("Times may be off by a factor of three, and more on a GPU.")
    needed = found.disk_mb + cores * _CHECKPOINTS_WHILE_TRAINING * found.largest_model_mb
    if needed > (free := shutil.disk_usage(".").free / 1e6):
        said.append(f"With checkpoints it may need {_size(needed)}, and {_size(free)} are free.")
    return "\n".join(said)
