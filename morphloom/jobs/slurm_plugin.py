"""Changes to Snakemake's SLURM plug-in, made as a run starts."""

import subprocess
import sys
from typing import Any

from morphloom.jobs import failures


def _end_waiting(plugin: Any) -> None:
    """It would wait for ever on `PREEMPTED`, and on sacct's `CANCELLED by 1000`."""

    async def query(*arguments: Any) -> Any:
        statuses, seconds = await stock_query(*arguments)
        for job, status in (statuses or {}).items():
            if status.startswith(("CANCELLED", "PREEMPTED")):
                statuses[job] = "CANCELLED"
        return statuses, seconds

    stock_query, plugin.query_job_status = plugin.query_job_status, query


def _do_without_accounting(executor: Any, plugin: Any) -> None:
    """It would wait for ever on a `sacct` that is installed, but has no database to ask."""
    query = plugin.query_job_status_sacct(executor.run_uuid)
    if subprocess.run(query, shell=True, capture_output=True).returncode:
        executor.get_status_command = lambda: "squeue"


def _tell_causes(executor: Any) -> None:
    """A submitted job cannot reach the terminal, and one that SLURM stops writes no cause."""

    def report(submitted: Any, msg: str = "", **more: Any) -> None:
        said = msg.partition("sbatch call:")[0].partition("Detailed failure")[0].strip()
        if logs := more.get("aux_logs"):
            said += f" Its output is in {logs[0]}."
        for job in failures.members(submitted.job):
            if not failures.cause(job):
                failures.add_cause(job, said)
            name = failures.settings_of(job)["job"]
            print(f"{name}: failed. {failures.cause(job)}", file=sys.stderr)
        stock_report(submitted, msg=msg, **more)

    stock_report, executor.report_job_error = executor.report_job_error, report


def mend(executor: Any) -> None:
    plugin = sys.modules[type(executor).__module__]
    _end_waiting(plugin)
    _do_without_accounting(executor, plugin)
    _tell_causes(executor)
