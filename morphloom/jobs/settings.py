"""What the groups of jobs share: the plan, and the way that a job is handed its settings."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from corpus import record
from morphloom.jobs.paths import CORPUS, RUN
from morphloom.plan import Plan
from morphloom.runs import Run

Wildcards = Any
type Settings = dict[str, Any]


class Group:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def _corpora(self, language: str, keys: tuple[str, ...]) -> list[str]:
        folder = CORPUS.format(language=language)
        return [f"{folder}/{key}.jsonl" for key in self.plan.has(language, keys)]

    def _run(self, wildcards: Wildcards, pattern: str = RUN) -> Run:
        return self.plan.runs[pattern.format(**wildcards)]


def saved(settings: Settings) -> str:
    """The path of a file that holds these settings, and is named after them."""
    text = json.dumps(settings)
    path = Path(".snakemake/settings", f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.json")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(text, path)
    return path.as_posix()


def as_file[G: Group](make: Callable[[G, Wildcards], Settings]) -> Callable[[G, Wildcards], str]:
    """Hands a job its settings as a file named after its contents.

    As a parameter, the name reruns exactly the jobs whose settings changed; and a file has neither
    the length limit nor the quoting rules of a command line.
    """

    @wraps(make)
    def settings_file(jobs: G, wildcards: Wildcards) -> str:
        return saved(make(jobs, wildcards))

    return settings_file


def label(run: Run) -> str:
    language, _, task, system, _, split = run.folder.split("/")[1:]
    return f"{language} {task}, {system}, {split}"
