"""Kills a run at random moments, and compares its results with those of an undisturbed one.

`python -m tests.kills [SEED]` does so ten times to the whole sample, at effort quick.
"""

import csv
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from corpus import lines
from morphloom import WORKFLOW
from tests import projects

_PROGRESS = re.compile(r"(\d+) of (\d+) steps")


def begin(folder, *options):
    """A run in a process group of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "morphloom", "run", *options],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(WORKFLOW)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
    )


def wait_until(run, jobs_left):
    printed = ""
    for line in run.stdout:
        printed += line
        if (match := _PROGRESS.match(line)) and int(match[2]) - int(match[1]) <= jobs_left:
            return
    raise AssertionError(printed)


def kill(run):
    family = psutil.Process(run.pid).children(recursive=True)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    assert run.returncode == -signal.SIGKILL
    psutil.wait_procs(family, timeout=1)


def results(folder):
    """Predictions, tables and scores, less the time that they took."""
    found = {}
    for path in (folder / "results").rglob("*"):
        # A kill may leave a writer's hidden folder behind, which nothing reads.
        if path.suffix in (".nbest", ".tsv") and not path.parent.name.startswith("."):
            rows = list(csv.reader(lines.read(path), delimiter="\t", quoting=csv.QUOTE_NONE))
            timed = rows[0].index("cpu_seconds") if rows and "cpu_seconds" in rows[0] else None
            found[path.relative_to(folder).as_posix()] = [
                [cell for column, cell in enumerate(row) if column != timed] for row in rows
            ]
    return found


def disturbed(folder, jobs, kills, seed, *options):
    """The results of a run of so many jobs, which was started again after each kill."""
    chance = random.Random(seed)
    # Each restart finishes a job or two, and the last kill must find the run still going.
    for left in sorted(chance.sample(range(2 + kills, jobs), kills), reverse=True):
        run = begin(folder, *options)
        wait_until(run, left)
        time.sleep(chance.uniform(0, 0.3))
        kill(run)
    projects.run(folder, *options)
    return results(folder)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        calm, killed, quick = Path(name, "calm"), Path(name, "killed"), ("--config", "effort=quick")
        for project in (calm, killed):
            projects.python(name, "-m", "morphloom", "init", project)
        total = int(_PROGRESS.search(projects.run(calm, *quick))[2])
        after = disturbed(killed, total, 10, int(sys.argv[1]) if sys.argv[1:] else 1, *quick)
        differing = [path for path, rows in results(calm).items() if after.get(path) != rows]
        print(f"{total} jobs, 10 kills: {len(differing)} of {len(after)} files differ.", *differing)
        sys.exit(bool(differing))
