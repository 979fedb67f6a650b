"""What this computer has: cores, GPUs, conda."""

import os
import shutil
import subprocess
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path

from morphloom.errors import ConfigError

SLOT_MB = 4000
"""The GPU memory that is set aside for one small model."""
_MOST_SLOTS = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def has_bf16() -> bool:
    return sys.platform == "linux" and b"avx512_bf16" in Path("/proc/cpuinfo").read_bytes()


def runs_toolkits() -> bool:
    return sys.platform == "linux" and bool(shutil.which("conda"))


@cache
def gpus() -> dict[str, int]:
    """How many small models each GPU holds at once, under its name in CUDA_VISIBLE_DEVICES."""
    if not shutil.which("nvidia-smi"):
        return {}
    query = ["--query-gpu=uuid,memory.total,compute_mode", "--format=csv,noheader,nounits"]
    listing = subprocess.run(["nvidia-smi", *query], capture_output=True, text=True)
    rows = [row for line in listing.stdout.splitlines() if len(row := line.split(", ")) == 3]
    if listing.returncode or not rows:
        return {}
    slots = {
        uuid: min(max(int(memory) // SLOT_MB, 1), _MOST_SLOTS)
        if memory.isdigit() and mode == "Default"
        else 1
        for uuid, memory, mode in rows
    }
    if (visible := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return slots
    # CUDA may number the GPUs in another order than nvidia-smi, so a number may be the smallest.
    names = takewhile(lambda name: name and name != "-1", map(str.strip, visible.split(",")))
    return {n: 1 if n.startswith("MIG") else slots.get(n, min(slots.values())) for n in names}


def device(wanted: str, must_work: bool) -> str:
    """`cpu` or `cuda`. Jobs that parse the Snakefile again inherit the answer."""
    if wanted == "auto":
        if "MORPHLOOM_DEVICE" not in os.environ:
            os.environ["MORPHLOOM_DEVICE"] = "cuda" if gpus() else "cpu"
        return os.environ["MORPHLOOM_DEVICE"]
    if wanted == "cuda" and must_work and not gpus():
        raise ConfigError(
            'config.yaml says "device: cuda", but `nvidia-smi` finds no GPU here. '
            'Say "device: cpu" or "device: auto" to train on the CPU.'
        )
    return wanted
