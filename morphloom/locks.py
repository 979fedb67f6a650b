"""Snakemake's locks do not say whose they are. Each run does, so that a dead one's can be cleared.

File locks would be simpler, but a shared file system may silently keep them to one machine.
"""

import atexit
import os
import socket
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

from corpus import record
from corpus.record import Record
from morphloom import slurm
from morphloom.errors import ConfigError

# Snakemake empties this folder at the end of a run, and on --unlock.
_LOCKS = Path(".snakemake/locks")
_INHERITED = "MORPHLOOM_RUN"


def _viewpoint() -> list[object]:
    """Two processes that agree on this see the same process ids."""
    namespace = Path("/proc/self/ns/pid")
    inode = namespace.stat().st_ino if namespace.exists() else 0
    return [socket.gethostname(), os.getuid() if hasattr(os, "getuid") else 0, inode]


def _processes(owner: Record) -> list[int]:
    """The run itself, and any job that has outlived it."""
    found = []
    for process in psutil.process_iter(["pid", "cmdline", "environ"]):
        seen = process.info
        # An id is used again in time, but hardly for the same command.
        itself = seen["pid"] == owner["pid"] and seen["cmdline"] in (owner["command"], None)
        with suppress(psutil.NoSuchProcess):
            if itself or (seen["environ"] or {}).get(_INHERITED) == owner["run"]:
                alive = process.status() != psutil.STATUS_ZOMBIE and process.pid != os.getpid()
                found += [process.pid] * alive
    return found


def _why_it_holds(owner: Record) -> str:
    if owner["viewpoint"] != _viewpoint():
        return (
            f"It was started on {owner['viewpoint'][0]} as process {owner['pid']}, which cannot be "
            "seen from here. Run again there as the same user; or, if you know that it has ended, "
            "run once with --unlock."
        )
    if running := _processes(owner):
        return f"Wait for it to end, or stop it: process {', '.join(map(str, running))}."
    if owner["slurm"] and slurm.has_jobs(owner["slurm"]):
        return (
            "It has ended, but SLURM may still have its jobs. Wait for them, or stop them with "
            f"`scancel --name {owner['slurm']}`. Training then resumes."
        )
    return ""


class Owner:
    """This run's note among the locks."""

    def __init__(self) -> None:
        run = os.environ[_INHERITED] = uuid.uuid4().hex
        self.path = _LOCKS.resolve() / f"{run}.owner"
        self.who = {
            "run": run,
            "viewpoint": _viewpoint(),
            "pid": os.getpid(),
            "command": psutil.Process().cmdline(),
        }
        self.sign()
        atexit.register(self.path.unlink, missing_ok=True)

    def sign(self, slurm_name: str = "") -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        record.write(self.who | {"slurm": slurm_name}, self.path)

    def clear_dead_runs(self) -> bool:
        """Whether there was a lock to clear. Each run signs first, so of two neither clears."""
        # Listed before the owners, so that every lock here has its owner among them.
        locks = list(_LOCKS.glob("*.lock"))
        others = [path for path in _LOCKS.glob("*.owner") if path.name != self.path.name]
        for path in others:
            with suppress(FileNotFoundError):
                if reason := _why_it_holds(record.read(path)):
                    if locks:
                        raise ConfigError(f"Another run holds this folder. {reason}")
                    return False
        for path in (*locks, *others) if others else ():
            path.unlink(missing_ok=True)
        return bool(locks and others)
