"""What the rules read: each job's command and environment here, and its inputs in the modules."""

import math
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from morphloom import WORKFLOW, costs, machine, slurm
from morphloom.catalogue import TOOLKITS
from morphloom.errors import ConfigError
from morphloom.jobs.cluster import Cluster, device
from morphloom.jobs.data import Data
from morphloom.jobs.models import Models
from morphloom.jobs.paths import RUN
from morphloom.jobs.products import Products
from morphloom.jobs.results import Results
from morphloom.jobs.settings import Wildcards
from morphloom.plan import Plan
from morphloom.runs import Run

_LINES_TO_FILL_A_BATCH = 10_000
_NEEDS_CONDA = (
    "The neural systems need conda on the PATH, on Linux or WSL2: install Miniforge, or with "
    'micromamba `micromamba install -c conda-forge conda`. Or say "effort: quick" in config.yaml.'
)


class Jobs:
    def __init__(self, workflow: Any) -> None:
        given = workflow.config_settings
        path = Path(os.path.relpath(given.configfiles[-1]) if given.configfiles else "config.yaml")
        try:
            self.plan = Plan(path, given.config)
            trains = self.plan.neural and not workflow.output_settings.dryrun
            self.cluster = (
                Cluster(self.plan, self._device, workflow.remote_exec) if slurm.in_use() else None
            )
            self.device = device(self.plan, trains)
            self.with_conda = bool(workflow.deployment_settings.deployment_method)
            if trains and not self.with_conda and "MORPHLOOM_COMMAND" in os.environ:
                raise ConfigError(_NEEDS_CONDA)
        except ConfigError as error:
            print(error, file=sys.stderr)
            raise SystemExit(1) from None
        self.data, self.models = Data(self.plan), Models(self.plan)
        self.results, self.products = Results(self.plan), Products(self.plan)
        # `morphloom run` has every package that the stages need; a bare Snakemake may not.
        self.own_python = not self.with_conda or bool(os.environ.get("MORPHLOOM_COMMAND"))
        self.core = None if self.with_conda and self.own_python else self._environment("core")
        if "cpu_jobs" not in workflow.global_resources:
            workflow.register_resource("cpu_jobs", machine.cores())
        if self.device == "cuda":
            os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.9")
        self.gpus = machine.gpus() if self.device == "cuda" and not self.cluster else {}
        slots = [gpu for gpu, count in self.gpus.items() for _ in range(count)]
        os.environ["MORPHLOOM_GPU_SLOTS"] = ",".join(slots)
        if slots and "gpu_jobs" not in workflow.global_resources:
            workflow.register_resource("gpu_jobs", len(slots))

    def _environment(self, name: str) -> str:
        return str(WORKFLOW / "envs" / f"{name}.yaml")

    def stage(self, function: str, paths: str = "", python: str = "") -> str:
        """The command that runs `function` of the stages on `paths`."""
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        folder = join([str(WORKFLOW)]).replace("{", "{{").replace("}", "}}")
        python = python or (join([sys.executable]) if self.own_python else "python")
        return f"{python} {folder} {function} {{log:q}} {{params.settings:q}} {paths}"

    def _neural(self, wildcards: Wildcards) -> bool:
        return self.plan.runs[RUN.format(**wildcards)].neural

    def _device(self, run: Run) -> str:
        return self.device if run.engine in TOOLKITS else "cpu"

    # The device and the interpreter are resources, not parameters: a model that a cluster
    # trained is not trained again because the results were copied to a laptop.
    def device_of(self, wildcards: Wildcards) -> str:
        return self._device(self.plan.runs[RUN.format(**wildcards)])

    def python_of(self, wildcards: Wildcards) -> str:
        in_conda = self.with_conda and (self._neural(wildcards) or not self.own_python)
        return "python" if in_conda else sys.executable

    def gpu_jobs(self, wildcards: Wildcards) -> int:
        """The slots that it takes on one of this machine's GPUs."""
        run = self.plan.runs[RUN.format(**wildcards)]
        if not self.gpus or self._device(run) != "cuda":
            return 0
        memory = costs.of_run(self.plan, run, _LINES_TO_FILL_A_BATCH, "cuda").memory_mb
        return min(math.ceil(memory / machine.SLOT_MB), max(self.gpus.values()))

    def resources(self) -> dict[str, Any]:
        """Of training and decoding."""
        functions = {"gpu_jobs": self.gpu_jobs, "device": self.device_of, "python": self.python_of}
        return {"cpu_jobs": 1, **functions}

    def environment(self, wildcards: Wildcards) -> str | None:
        toolkits = "toolkits-cuda" if self.device_of(wildcards) == "cuda" else "toolkits"
        if self.plan.runs[RUN.format(**wildcards)].engine == "opennmt-tf":
            toolkits = toolkits.replace("toolkits", "opennmt-tf")
        return self._environment(toolkits) if self._neural(wildcards) else self.core
