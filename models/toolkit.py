"""Calling a neural toolkit's command-line tools: arguments, environment, progress and failures."""

import logging
import os
import shlex
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from corpus import threads
from corpus.errors import InputError
from models.engine import Options

log = logging.getLogger("morphloom")

ROOT = Path(__file__).resolve().parents[1]
PLUGINS = ROOT / "models" / "plugins"
CONVERTING: Options = {
    "model_path": "model.pt",
    "output_dir": "ctranslate2",
    "quantization": "int8",
    "force": True,
}
"""What CTranslate2's converters are told, in a model's folder."""


def arguments(options: Options) -> list[str]:
    """`{lr: 0.1, fp16: true, betas: [1, 2]}` as `--lr 0.1 --fp16 --betas 1 2`."""
    words = []
    for name, value in options.items():
        if value is not False and value is not None:
            values = [] if value is True else value if isinstance(value, list) else [value]
            words += [f"--{name}", *map(str, values)]
    return words


def installed(tool: str) -> str:
    """The path of a toolkit's command in this environment."""
    path = Path(sys.executable).with_name(tool)
    if not path.exists():
        raise InputError(
            f"{tool} is not installed here. Neural systems run in their own conda environment: "
            'add --use-conda, or set "effort: quick" in config.yaml.'
        )
    return str(path)


def run(
    command: Sequence[str],
    folder: Path,
    device: str,
    watch: Callable[[str], None] = lambda line: None,
    fast_path: bool = True,
) -> None:
    """Run `command` in `folder` on one thread, showing `watch` each line that it prints."""
    environment = os.environ | {
        "PYTHONPATH": str(ROOT),
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "PYTHONWARNINGS": "ignore",
        **threads.ONE,
        "MORPHLOOM_TOOLKIT_DEVICE": device,
        "MORPHLOOM_FAST_PATH": "1" if fast_path else "",
    }
    if device == "cpu":
        environment["CUDA_VISIBLE_DEVICES"] = ""
    if fast_path:
        # glibc would hand each large tensor back to the kernel, and fault its pages in again.
        tunables = ("mmap_max=0", f"trim_threshold={2**34}", "hugetlb=1")
        environment["GLIBC_TUNABLES"] = ":".join(f"glibc.malloc.{name}" for name in tunables)
    log.debug("$ %s", shlex.join(command))
    last: deque[str] = deque(maxlen=4)
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                line = line.rstrip("\n")
                log.debug("%s", line)
                last.append(line[:400])
                watch(line)
        except BaseException:
            # Left running, it would write into the folder that the next attempt resumes from.
            process.kill()
            process.wait()
            raise
    if process.returncode:
        killed = " It was killed, perhaps for lack of memory." if process.returncode == -9 else ""
        raise InputError(f"The toolkit stopped.{killed} Its last words:\n  " + "\n  ".join(last))


class Progress:
    """Tells a person how far training is, often enough to trust and seldom enough to read."""

    def __init__(self, total: int, work: Path, measure: str = "{:.1f}% of dev right") -> None:
        self.total, self.measure = total, measure
        self.history = work / "dev.tsv"
        self.update = 0
        self.first: tuple[int, float] | None = None
        self.shown = time.monotonic()
        self.dev = ""

    def validated(self, accuracy: float) -> None:
        """Also keeps the accuracy on disk, where a resumed job finds it."""
        self.dev = f", {self.measure.format(accuracy)}"
        with self.history.open("a", encoding="utf-8") as history:
            history.write(f"{self.update}\t{accuracy}\n")

    def reached(self, update: int) -> None:
        self.update, now = update, time.monotonic()
        self.first = self.first or (update, now)
        done, seconds = update - self.first[0], now - self.first[1]
        if done and now - self.shown >= max(15, seconds / 10):
            self.shown = now
            minutes = (self.total - update) * seconds / done / 60
            log.info("update %d of %d%s, %.1f min to go", update, self.total, self.dev, minutes)
