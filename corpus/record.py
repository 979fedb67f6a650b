"""What each stage writes beside its output: checksums, versions, time spent, or why it is empty."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def read(path: Path) -> Record:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def write_text(text: str, path: Path) -> None:
    """Whole or not at all, since some records are read by jobs that do not wait for them."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_text(text, encoding="utf-8")
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write(record: Record, path: Path) -> None:
    write_text(json.dumps(record, ensure_ascii=False) + "\n", path)


def checksum(*parts: Path | Record) -> str:
    """Of files' contents and of settings, in order."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else json.dumps(part).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


def cpu_seconds() -> float:
    """The CPU time of this process and of the commands that it has waited for."""
    return sum(os.times()[:4])
