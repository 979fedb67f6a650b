"""What Snakemake and start-up cost: `python -m benchmarks.planning [languages] [studies] [sample]`.

Times are CPU seconds. Each ratio is of two measurements in one run of this command.
"""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir, redirect_stderr
from importlib import import_module
from io import StringIO
from pathlib import Path

import yaml

from benchmarks.project import Project, project
from corpus import record
from morphloom import WORKFLOW, machine

SAMPLE = yaml.safe_load((WORKFLOW / "config.yaml").read_text(encoding="utf-8"))
RUN = ("morphloom", "run")


def _timed(made: Project, *arguments: str) -> tuple[float, int]:
    """The seconds that `python -m ARGUMENTS` takes, and its jobs."""
    if not (made.folder / "sample").exists():
        shutil.copytree(WORKFLOW / "sample", made.folder / "sample")
    # An installed package has its bytecode.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command, before = [sys.executable, "-m", *arguments], record.cpu_seconds()
    done = subprocess.run(command, cwd=made.folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    jobs = re.search(r"^total +(\d+)", done.stdout + done.stderr, re.M)
    return record.cpu_seconds() - before, int(jobs[1]) if jobs else 0


def languages() -> None:
    language = next(iter(SAMPLE["languages"].values()))
    seconds = {}
    for count in (5, 20, 50):
        with project({"languages": {f"l{n}": language for n in range(count)}}) as made:
            seconds[count], jobs = _timed(made, *RUN, "--dry-run")
        print(f"{count} languages: {jobs:,} jobs planned in {seconds[count]:.1f} s")
    early, late = (seconds[20] - seconds[5]) / 15, (seconds[50] - seconds[20]) / 30
    print(f"10x the languages take {seconds[50] / seconds[5]:.1f}x the time.")
    print(f"A language from the 21st to the 50th costs {late / early:.2f}x one from 6th to 20th.")


def studies() -> None:
    names = sorted(path.stem for path in (WORKFLOW / "studies").glob("*.yaml"))
    with project({"effort": "paper", "device": "cpu", "studies": names}) as made:
        seconds, jobs = _timed(made, *RUN, "--dry-run")
    print(f"All {len(names)} studies at effort paper: {jobs:,} jobs planned in {seconds:.1f} s")


def _own_work(folder: Path) -> float:
    """The seconds that a finished run's stages take when called again, in turn, in this process."""
    files = (path for path in (folder / ".snakemake/metadata").rglob("*") if path.is_file())
    jobs = sorted((json.loads(path.read_bytes()) for path in files), key=lambda j: j["starttime"])
    commands = [shlex.split(command) for command in dict.fromkeys(job["shellcmd"] for job in jobs)]
    kept = [path for path in (folder / "results").rglob("*") if path.is_dir()]
    made = {path.parent for path in (folder / "results").rglob(".snakemake_timestamp")}
    shutil.rmtree(folder / "results")
    for path in kept:
        if not made & {path, *path.parents}:
            path.mkdir(parents=True, exist_ok=True)
    for stage in {command[2] for command in commands}:
        import_module(stage.rpartition(".")[0])
    before = record.cpu_seconds()
    with chdir(folder), redirect_stderr(StringIO()):
        for _, *sys.argv in commands:
            log = runpy.run_path(str(WORKFLOW / "__main__.py"))["log"]
            for handler in list(log.handlers):
                log.removeHandler(handler)
                handler.close()
    return record.cpu_seconds() - before


def sample() -> None:
    ways: dict[str, tuple[str, ...]] = {"morphloom run": RUN}
    if machine.runs_toolkits():
        prefix = os.environ.get("SNAKEMAKE_CONDA_PREFIX") or str(WORKFLOW / ".envs")
        bare = ("snakemake", "-s", str(WORKFLOW / "Snakefile"), "--conda-prefix", prefix)
        ways["snakemake --use-conda"] = (*bare, "--use-conda")
    with project(SAMPLE | {"effort": "quick"}) as made:
        seconds = {}
        for name, way in ways.items():
            if "--use-conda" in way:
                _timed(made, *way, "--cores", "1", "--conda-create-envs-only")
            shutil.rmtree(made.folder / "results", ignore_errors=True)
            seconds[name], jobs = _timed(made, *way, "--cores", "1")
        own = _own_work(made.folder)
    print(f"The sample at effort quick: {jobs} jobs, whose own work is {own:.1f} s")
    for name, whole in seconds.items():
        print(f"{name} takes {whole:.1f} s: {whole / own:.2f}x")


if __name__ == "__main__":
    parts: dict[str, Callable[[], None]] = {f.__name__: f for f in (languages, studies, sample)}
    for name in sys.argv[1:] or parts:
        parts[name]()
