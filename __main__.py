"""Runs one stage of the pipeline: `python FOLDER MODULE.FUNCTION LOG SETTINGS PATH...`.

Started as a folder, Python puts that folder first on its path, so a user's own `eval.py` cannot
shadow ours. The function gets the settings and the paths. What it logs at INFO, and the cause of a
failure, reach the terminal as well as the log.
"""

import argparse
import errno
import json
import logging
import os
import shutil
import sys
from importlib import import_module
from pathlib import Path

from corpus import threads
from corpus.errors import InputError

threads.keep_to_one()

parser = argparse.ArgumentParser()
parser.add_argument("stage")
parser.add_argument("log")
parser.add_argument("settings", type=Path)
parser.add_argument("paths", type=Path, nargs="*")
parser.add_argument("--device", default="cpu")
parser.add_argument("--gpu-slots", type=int, default=0)
given = parser.parse_args()
settings = json.loads(given.settings.read_text(encoding="utf-8")) | {"device": given.device}

terminal = logging.StreamHandler()
terminal.setLevel(logging.INFO)
terminal.setFormatter(logging.Formatter("%(job)s: %(message)s", defaults={"job": settings["job"]}))
log = logging.getLogger("morphloom")
log.setLevel(logging.DEBUG)
log.addHandler(terminal)
# On a full disk, every line that the log cannot take would print a traceback.
logging.raiseExceptions = False

module, _, function = given.stage.rpartition(".")
try:
    log.addHandler(logging.FileHandler(given.log, "w", encoding="utf-8"))
    if scratch := os.environ.get("MORPHLOOM_SCRATCH"):
        Path(scratch).mkdir(parents=True, exist_ok=True)
        os.environ["TMPDIR"] = scratch
    if given.gpu_slots:
        slots = os.environ["MORPHLOOM_GPU_SLOTS"].split(",")
        log.debug("on GPU %s", import_module("models.gpus").claim(slots, given.gpu_slots))
    getattr(import_module(module), function)(settings, *given.paths)
except Exception as error:
    # A toolkit that runs out of room says so in words of its own, or not at all.
    no_room = getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
    if no_room or shutil.disk_usage(".").free < 100_000:
        log.error("failed. The disk is full. Make room, then run again. %s", error)
    else:
        log.error("failed. %s", error, exc_info=not isinstance(error, InputError | OSError))
    sys.exit(1)
