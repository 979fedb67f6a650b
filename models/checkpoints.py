"""Where a training job keeps what it would resume from."""

import os
import shutil
from pathlib import Path

from corpus import record


def work_folder(model: Path, key: str) -> Path:
    """Snakemake deletes a failed job's outputs, so checkpoints are kept in a folder of their own.

    It is beside the model, or on the cluster's scratch space. Those of other inputs are removed.
    """
    home = model.resolve().parent
    if scratch := os.environ.get("MORPHLOOM_SCRATCH"):
        home = Path(scratch, f"morphloom-{record.checksum({'run': str(home)})}")
    work = home / f"training-{key}"
    for earlier in home.glob("training-*"):
        if earlier != work:
            discard(earlier)
    work.mkdir(parents=True, exist_ok=True)
    return work


def discard(work: Path) -> None:
    # Renamed first, so that a kill leaves no half-empty folder to resume from.
    shutil.rmtree(work.rename(work.with_name(f"training-discarded-{os.getpid()}")))
    if work.parent.name.startswith("morphloom-") and not any(work.parent.iterdir()):
        work.parent.rmdir()
