"""Which jobs go to SLURM, and what each asks for. rules/cluster.smk reads this."""

import math
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from corpus import record
from morphloom import costs, machine
from morphloom.catalogue import Recipe
from morphloom.errors import ConfigError
from morphloom.jobs.paths import MODEL
from morphloom.jobs.settings import Group, Wildcards
from morphloom.plan import Plan
from morphloom.runs import Run
from morphloom.slurm import in_use

_TRAIN_AT_ONCE = ("lookup", "rules")
_DECODE_AT_ONCE = (*_TRAIN_AT_ONCE, "morfessor", "best")
_LEAST_MINUTES = 15
_MARGIN = 3
"""How many times its estimate a job may take: processors and GPUs differ."""


def device(plan: Plan, must_work: bool) -> str:
    """A login node's own hardware says nothing of the cluster's."""
    if in_use():
        return plan.config.slurm.device(plan.config.device)
    return machine.device(plan.config.device, must_work)


class Cluster(Group):
    def __init__(self, plan: Plan, device_of_run: Callable[[Run], str], in_job: bool) -> None:
        super().__init__(plan)
        self.slurm = plan.config.slurm
        if not self.slurm.partition:
            raise ConfigError(
                "config.yaml: the SLURM profile needs to know where to submit. Add, with your own "
                "names:\nslurm: {account: my-lab, partition: cpu, gpu_partition: gpu}"
            )
        self.device_of_run = device_of_run
        # A job that tried again by itself would have no more time or memory.
        self.retries = 0 if in_job else self.slurm.retries
        if in_job:
            self._use_scratch()
        self.trained = self._systems(but=_TRAIN_AT_ONCE)
        self.decoded = self._systems(but=_DECODE_AT_ONCE)

    def _systems(self, but: Collection[str]) -> str:
        """A pattern for the `system` wildcard."""
        runs = (run for run in self.plan.runs.values() if run.engine not in but)
        return "|".join(sorted({re.escape(run.folder.split("/")[4]) for run in runs})) or "(?!)"

    def _use_scratch(self) -> None:
        """Within a job, where variables such as $SLURM_TMPDIR have their values."""
        # The plug-in starts the job's step without SLURM's variables, so the first answer stands.
        if self.slurm.scratch and "MORPHLOOM_SCRATCH" not in os.environ:
            folder = os.path.expandvars(self.slurm.scratch)
            if "$" in folder:
                raise ConfigError(f'slurm.scratch: "{folder}" has a variable that is not set here.')
            os.environ["MORPHLOOM_SCRATCH"] = str(Path(folder).expanduser().resolve())

    def _cost(self, run: Run, device: str) -> costs.Cost:
        """From the lines that the run was given. A dry run may find none."""
        data = Path(run.folder, "data")
        try:
            prepared = record.read(data / "record.json")
            recipe, lines = Recipe.model_validate(prepared["recipe"]), prepared["examples"]
            tokens = sum(len((data / f"train.{s}").read_bytes().split()) for s in ("src", "tgt"))
        except OSError, KeyError:
            return costs.Cost(0, 0, 1000, 0)
        return costs.of(recipe, run.cut.task, lines, device, tokens / max(lines, 1))

    def _request(self, step: str, wildcards: Wildcards, attempt: int, name: str) -> Any:
        slurm, publishes = self.slurm, step == "publish"
        run = self.plan.products[MODEL.format(**wildcards)] if publishes else self._run(wildcards)
        device = "cpu" if publishes else self.device_of_run(run)
        gpu = device == "cuda"
        if name in ("runtime", "mem_mb"):
            cost, more = self._cost(run, device), 2 ** (attempt - 1)
            if name == "mem_mb":
                # CUDA's libraries take some 2 GB of the host's memory.
                return 100 * math.ceil((2 * cost.memory_mb + 2000 * gpu) * (1 + more) / 200)
            seconds = cost.decode_seconds if step == "decode" else cost.train_seconds
            # A run's parts are decoded in one job, whose time is the sum of theirs.
            most = 60 * slurm.max_hours / (4 if step == "decode" else 1)
            return max(1, int(min((_LEAST_MINUTES + _MARGIN * seconds / 60) * more, most)))
        whole_gpu = gpu and not slurm.gres
        return {
            "slurm_account": slurm.account,
            "slurm_partition": (gpu and slurm.gpu_partition) or slurm.partition,
            "qos": (gpu and slurm.gpu_qos) or slurm.qos,
            "gpu": int(whole_gpu),
            "gpu_model": whole_gpu and slurm.gpu_type,
            "gres": gpu and slurm.gres,
        }[name] or None

    def resources(self, step: str) -> dict[str, Any]:
        """Under the plug-in's names, for `train`, `decode` or `publish`."""

        def resource(name: str) -> Callable[[Wildcards, int], Any]:
            return lambda wildcards, attempt: self._request(step, wildcards, attempt, name)

        names = "slurm_account slurm_partition qos gpu gpu_model gres runtime mem_mb"
        return {name: resource(name) for name in names.split()}
