"""What is known of one of Snakemake's jobs that failed."""

from pathlib import Path
from typing import Any

from corpus import record
from morphloom.jobs.settings import Settings

_FAILED = "\nfailed. "
"""How a stage's log gives the cause."""


def members(job: Any) -> list[Any]:
    return list(job.jobs) if job.is_group() else [job]


def settings_of(job: Any) -> Settings:
    return record.read(Path(job.params.settings))


def cause(job: Any) -> str:
    """Empty if the job had no time to say."""
    log = Path(job.log[0])
    said = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    _, failed, rest = f"\n{said}".rpartition(_FAILED)
    return rest.partition("\nTraceback")[0].strip() if failed else ""


def add_cause(job: Any, text: str) -> None:
    log = Path(job.log[0])
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a", encoding="utf-8") as file:
        print(_FAILED, text, sep="", file=file)
