"""`morphloom run [snakemake options]`"""

import os
import subprocess
import sys
from argparse import Namespace
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from platformdirs import user_cache_path

from morphloom import WORKFLOW, machine
from morphloom.errors import ConfigError


def _with_our_profile(given: list[str]) -> list[str]:
    """`--profile slurm` is the profile that comes with the workflow, wherever that is installed."""
    words = [
        part
        for word in given
        for part in (word.split("=", 1) if word.startswith("--profile=") else [word])
    ]
    for place, (option, name) in enumerate(pairwise(words), 1):
        if option == "--profile" and name in ("slurm", "profiles/slurm"):
            if not find_spec("snakemake_executor_plugin_slurm"):
                raise ConfigError(
                    "The SLURM profile needs Snakemake's plug-in: "
                    "`pip install snakemake-executor-plugin-slurm`."
                )
            if not Path(name, "config.yaml").exists():
                words[place] = str(WORKFLOW / "profiles" / "slurm")
    return words


def main(arguments: Namespace) -> int:
    # The user's options come first, so that a target among them is not taken for one of our values.
    given = _with_our_profile(arguments.rest)
    defaults = {"--snakefile": [str(WORKFLOW / "Snakefile")], "--cores": [str(machine.cores())]}
    if machine.runs_toolkits():
        # One copy of the toolkits serves every project.
        shared = os.environ.get("SNAKEMAKE_CONDA_PREFIX") or user_cache_path("morphloom") / "envs"
        defaults |= {"--use-conda": [], "--conda-prefix": [str(shared)]}
    if any(word.startswith(("-c", "-j")) for word in given):
        del defaults["--cores"]
    named = {word.partition("=")[0] for word in given}
    ours = [
        word for name, values in defaults.items() if name not in named for word in (name, *values)
    ]
    command = [sys.executable, "-P", "-m", "snakemake", *given, *ours]
    status = subprocess.call(command, env=os.environ | {"MORPHLOOM_COMMAND": "1"})
    if not status and (report := Path("results/report.html")).exists():
        print(f"The report is {report.resolve()}", file=sys.stderr)
    return status
