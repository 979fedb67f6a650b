"""What is added to how Snakemake runs jobs: a lock's owner, care for the disk, a quick start."""

import errno
import logging
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from snakemake.deployment.conda import Conda

from morphloom import slurm
from morphloom.errors import ConfigError
from morphloom.jobs import slurm_plugin
from morphloom.locks import Owner

_ROOM_TO_START_A_JOB = 2_000_000
_ACTIVATION = ("etc/conda/activate.d/*", "etc/conda/env_vars.d/*", "conda-meta/state")
_FULL = "The disk is full. What has finished is kept: make room, then run again."


def has_room() -> bool:
    return shutil.disk_usage(".").free >= _ROOM_TO_START_A_JOB


def _activate_quickly() -> None:
    """Activating an environment takes longer than most jobs do. Most need only their PATH set."""

    def command(conda: Any, address: str, job: str) -> str:
        folder = Path(address)
        has_scripts = any(any(folder.glob(pattern)) for pattern in _ACTIVATION)
        if has_scripts or not (folder / "bin").is_dir():
            return str(stock_command(conda, address, job))
        return f'export PATH={shlex.quote(str(folder / "bin"))}:"$PATH"; {job}'

    stock_command, Conda.shellcmd = Conda.shellcmd, command


class Supervisor:
    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
        self.owner: Owner | None = None
        # Snakemake has no hook before it takes its lock, and the Snakefile is also read by
        # commands such as --unlock, which must not be refused.
        if workflow.is_main_process:
            self._execute, workflow.execute = workflow.execute, self.execute

    def execute(self, **how: Any) -> Any:
        # Else each line that Snakemake's log has no room for prints a traceback.
        logging.raiseExceptions = False
        try:
            if not how["executor_plugin"].common_settings.dryrun_exec:
                self._take_over()
            return self._execute(**how)
        except ConfigError as error:
            print(error, file=sys.stderr)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            print(_FULL, file=sys.stderr)
        raise SystemExit(1)

    def _take_over(self) -> None:
        if self.workflow.execution_settings.lock:
            self.owner = Owner()
            if self.owner.clear_dead_runs():
                print("The last run was killed. Its lock is cleared.", file=sys.stderr)

    def start(self) -> None:
        """Once there is a scheduler, before its first job."""
        scheduler = self.workflow.scheduler
        self._run, scheduler.run = scheduler.run, self.run
        _activate_quickly()
        if self.workflow.local_exec:
            # The limit on submissions leaves a timer running for every job that has finished.
            # A hundred of them take a tenth of a core, and on one machine it serves nothing.
            scheduler.job_rate_limiter = None
        elif hasattr(scheduler._executor, "run_uuid") and slurm.in_use():
            slurm_plugin.mend(scheduler._executor)
            if self.owner:
                self.owner.sign(slurm_name=scheduler._executor.run_uuid)

    def run(self, jobs: Sequence[Any], **how: Any) -> None:
        """Snakemake deletes a job's old outputs, and starts it, before it marks them as unfinished.

        A kill in between would leave half a folder that looks up to date.
        """
        if not has_room():
            raise OSError(errno.ENOSPC, _FULL)
        for job in jobs:
            job.register()
        self._run(jobs, **how)
