"""Gives a job its place on one of this machine's GPUs, for as long as its process lives."""

import fcntl
import os
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import IO

_FOLDER = Path(".snakemake/gpus")
_held: list[IO[str]] = []


def _take(number: int) -> IO[str] | None:
    file = (_FOLDER / str(number)).open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def _try(slots: Sequence[str], wanted: int) -> str:
    free: dict[str, list[IO[str]]] = {gpu: [] for gpu in slots}
    for number, gpu in enumerate(slots):
        if file := _take(number):
            free[gpu].append(file)
    size = Counter(slots)
    # A GPU with fewer slots than the job wants will do when it is empty.
    fitting = [gpu for gpu in free if len(free[gpu]) >= min(wanted, size[gpu])]
    chosen = min(fitting, key=lambda gpu: (size[gpu] - len(free[gpu]), -size[gpu]), default="")
    for gpu, files in free.items():
        kept = wanted if gpu == chosen else 0
        _held.extend(files[:kept])
        for file in files[kept:]:
            file.close()
    return chosen


def claim(slots: Sequence[str], wanted: int) -> str:
    """Waits for `wanted` slots on one GPU, the least busy. `slots` names the GPU of each."""
    _FOLDER.mkdir(parents=True, exist_ok=True)
    # Held while waiting, so that small jobs cannot keep a large one out.
    with (_FOLDER / "turn").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        while not (gpu := _try(slots, wanted)):
            time.sleep(0.5)
    # TensorFlow would take all of a GPU's memory at once.
    os.environ.update(CUDA_VISIBLE_DEVICES=gpu, TF_FORCE_GPU_ALLOW_GROWTH="true")
    return gpu
