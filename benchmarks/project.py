"""A throw-away project folder, in which a benchmark runs the pipeline as a user would."""

import csv
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psutil
import yaml

from corpus import lines
from corpus.model import Text
from morphloom import WORKFLOW, files
from morphloom.catalogue import Catalogue
from preprocess import read


@dataclass(frozen=True)
class Project:
    folder: Path

    def write(self, name: str, settings: dict[str, Any]) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(yaml.safe_dump(settings), encoding="utf-8")

    def run(self, *targets: str) -> float:
        """On one core, so that no job slows another. Returns training's peak megabytes."""
        command, peak = [sys.executable, "-m", "morphloom", "run", *targets, "--cores", "1"], 0
        with TemporaryFile("w+") as printed:
            process = psutil.Popen(command, cwd=self.folder, stdout=printed, stderr=printed)
            while process.poll() is None:
                time.sleep(0.5)
                with suppress(psutil.NoSuchProcess):
                    jobs = (
                        p for p in process.children(True) if "models.stage.train" in p.cmdline()
                    )
                    peak = max([peak, *(job.memory_info().rss for job in jobs)])
            printed.seek(0)
            if process.returncode:
                sys.exit(printed.read())
        return peak / 2**20

    def dev_scores(self, metric: str = "word_accuracy") -> list[dict[str, str]]:
        rows = csv.DictReader(lines.read(self.folder / "results/dev-scores.tsv"), delimiter="\t")
        return [row for row in rows if row["metric"] == metric]


def measured(command: Sequence[object], folder: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes, on one thread."""
    given = {"PYTHONPATH": str(WORKFLOW)}
    words, quiet = list(map(str, command)), subprocess.DEVNULL
    process = subprocess.Popen(
        words, cwd=folder, env=os.environ | given, stdout=quiet, stderr=quiet
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{shlex.join(words)} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@contextmanager
def project(config: dict[str, Any]) -> Iterator[Project]:
    with TemporaryDirectory() as folder:
        made = Project(Path(folder))
        made.write("config.yaml", config)
        yield made


def public_texts(name: str) -> list[Text]:
    """The train, dev and test texts of a public corpus with one fixed split."""
    language = Catalogue(Path(), "quick").corpora[name]
    texts, _ = read.read(files.reading(name, language, "igt" if language.igt else "grammar", None))
    return [replace(text, others=()) for text in texts]
