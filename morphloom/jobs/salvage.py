"""After a failure: the tables and the report of everything else, naming what is missing.

They are made by their rules' own commands, and stay marked as unfinished for the next run.
"""

import subprocess
import sys
from collections.abc import Set
from pathlib import Path
from typing import Any

from snakemake.shell import shell

from morphloom.jobs.failures import cause, members, settings_of
from morphloom.jobs.settings import Settings, saved
from morphloom.jobs.supervision import has_room

_NAMED_IF_MISSING = ("score", "score_outside", "publish", "publish_on_cluster", "apply")


def _table(settings: Settings, missing: Set[str]) -> Settings:
    lost = [label for label, files in settings["rows"].items() if missing & set(files)]
    return settings | {
        "rows": {label: files for label, files in settings["rows"].items() if label not in lost},
        "not_run": settings["not_run"] | dict.fromkeys(lost, "is missing, because a job failed"),
        "choice": "" if settings["choice"] in missing else settings["choice"],
        "incomplete": bool(lost),
    }


def _report(settings: Settings, missing: Set[str]) -> Settings:
    def made(paths: list[str]) -> list[str]:
        return [path for path in paths if path not in missing]

    return settings | {
        "word_lists": {n: p for n, p in settings["word_lists"].items() if p not in missing},
        "scores": made(settings["scores"]),
        "tables": made(settings["tables"]),
        "applied": {name: made(paths) for name, paths in settings["applied"].items()},
        "surveys": {n: "" if path in missing else path for n, path in settings["surveys"].items()},
        "splits": {
            folder: cut for folder, cut in settings["splits"].items() if folder not in missing
        },
    }


def _run(workflow: Any, job: Any, settings: Settings) -> bool:
    job.register()
    for path in (*job.output, *job.log):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    command = job.shellcmd.replace(job.params.settings, saved(settings))
    in_conda = workflow.deployment_settings.deployment_method and job.conda_env
    try:
        shell("{command}", command=command, conda_env=in_conda and job.conda_env.address)
    except subprocess.CalledProcessError:
        return False
    return True


def report_the_rest(workflow: Any) -> None:
    scheduler, unfinished = workflow.scheduler, list(workflow.dag.needrun_jobs())
    failed = [job for one in scheduler.failed for job in members(one)]
    waiting = [job for job in unfinished if job not in failed]
    report = next((job for job in waiting if job.name == "report"), None)
    interrupted = scheduler.running or scheduler.open_jobs
    if not failed or not report or interrupted or not has_room():
        return
    missing = {str(path) for job in unfinished for path in job.output}
    failures = sorted(
        {
            (settings_of(job)["job"], cause(job) or "It was killed.", str(job.log[0]))
            for job in failed
        }
    )
    lost = sorted(settings_of(job)["job"] for job in waiting if job.name in _NAMED_IF_MISSING)
    for job in waiting:
        if job.name == "compare" and _run(workflow, job, _table(settings_of(job), missing)):
            missing -= set(map(str, job.output))
    settings = _report(settings_of(report), missing) | {"failures": failures, "lost": lost}
    for name, why, log in failures:
        print(f"Failed: {name}. {why} See {log}", file=sys.stderr)
    if _run(workflow, report, settings):
        print(f"{report.output.page} has the rest. The next run tries again.", file=sys.stderr)
