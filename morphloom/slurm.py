"""The `slurm` key of `config.yaml`, and what is asked of SLURM's own commands."""

import os
import subprocess
from typing import Annotated

from pydantic import AfterValidator, NonNegativeInt, PositiveFloat

from morphloom.schema import Schema


def _gpu_type(name: str) -> str:
    if not all(character.isalnum() or character in "_." for character in name):
        raise ValueError('can hold only letters, digits, "_" and ".", for the SLURM plug-in.')
    return name


class Slurm(Schema):
    account: str = ""
    partition: str = ""
    gpu_partition: str = ""
    qos: str = ""
    gpu_qos: str = ""
    gpu_type: Annotated[str, AfterValidator(_gpu_type)] = ""
    gres: str = ""
    """Asked for in place of one whole GPU, such as `shard:1`."""
    max_hours: PositiveFloat = 24
    retries: NonNegativeInt = 3
    scratch: str = ""

    def device(self, wanted: str) -> str:
        return wanted if wanted != "auto" else "cuda" if self.gpu_partition else "cpu"


def in_use() -> bool:
    """Whether this run, or the one that submitted this job, has profiles/slurm."""
    return os.environ.get("MORPHLOOM_CLUSTER") == "slurm"


def has_jobs(name: str) -> bool:
    """Whether any job of this name is waiting or running. Without an answer, there may be one."""
    try:
        listed = subprocess.run(["squeue", "--noheader", "--name", name], capture_output=True)
    except OSError:
        return True
    return bool(listed.returncode or listed.stdout.strip())
