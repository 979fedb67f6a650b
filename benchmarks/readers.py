"""Reading speed: a million words of FLEx against bare lxml, and each reader at 10x against 1x.

`python -m benchmarks.readers [flex] [growth]`. It needs 1 GB of temporary disk, on Linux or macOS.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lxml import etree

from benchmarks import reader_inputs
from corpus.model import Text, sentences
from preprocess import formats
from preprocess.source import Source

MILLION = 1_000_000
SMALL = 5_000


def _alone(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run in a new process, so that no cache and no memory peak carries over."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def _make(words: int, path: Path) -> None:
    reader_inputs.save(reader_inputs.corpus(words), path)


def _bare_pass(path: Path) -> float:
    start = time.process_time()
    for _, paragraph in etree.iterparse(str(path), tag="paragraph"):
        paragraph.clear()
    return time.process_time() - start


def _read(path: Path, words: int, warm_up: Path | None = None) -> tuple[float, float, int]:
    """CPU seconds, peak megabytes and the number of distinct words."""

    def read(file: Path) -> list[Text]:
        if file.stem == "pair":
            return formats.read_pair(Source(file, "parallel"), Source(file, "parallel"))
        return formats.read(Source(file))

    if warm_up:  # imports are no part of the growth
        read(warm_up)
    start = time.process_time()
    texts = read(path)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    found = sum(len(sentence.words or sentence.text.split()) for sentence in sentences(texts))
    if found != words or path.stem not in ("pair", formats.recognise(Source(path))):
        raise ValueError(f"{path.name}: misread, with {found} words for {words}")
    distinct = len({id(word) for sentence in sentences(texts) for word in sentence.words})
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), distinct


def flex(folder: Path) -> None:
    path = folder / "flex.flextext"
    _alone(_make, MILLION, path)
    bare = _alone(_bare_pass, path)
    seconds, peak, distinct = _alone(_read, path, MILLION)
    print(f"FLEx: {MILLION:,} words, {distinct:,} distinct, {path.stat().st_size / 1e6:.0f} MB")
    print(f"{seconds:.1f} s against bare lxml's {bare:.1f} s: {seconds / bare:.1f}x, {peak:.0f} MB")


def growth(folder: Path) -> None:
    print(f"{'reader':16}{SMALL:>9,} words{10 * SMALL:>9,} words   ratio")
    for name in reader_inputs.NAMES:
        paths = {words: folder / str(words) / name for words in (100, SMALL, 10 * SMALL)}
        for words, path in paths.items():
            path.parent.mkdir(exist_ok=True)
            _make(words, path)
        small, large = (_alone(_read, paths[n], n, paths[100])[0] for n in (SMALL, 10 * SMALL))
        print(f"{name:16}{small:13.3f} s{large:13.3f} s{large / small:7.1f}x", flush=True)


if __name__ == "__main__":
    parts = {"flex": flex, "growth": growth}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as temporary:
            parts[part](Path(temporary))
