"""Recognises a file's format and hands it to that format's reader."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from lxml import etree

from corpus.model import Text
from preprocess import limits, mistaken, xml
from preprocess.source import Source

_BY_XML_ROOT = {
    "document": "flex",
    "annotation_document": "elan",
    "xigt-corpus": "xigt",
    "lift": "lift",
    "usx": "usx",
    "cesdoc": "ces",
    "tmx": "tmx",
}
_XML_SUFFIXES = {".xml", ".flextext", ".eaf", ".lift", ".usx", ".tmx", ".xigt"}
_BY_SUFFIX = {
    ".json": "cldf",
    ".jsonl": "stored",
    ".tex": "latex",
    ".xlsx": "table",
    ".xlsm": "table",
}
NOT_LINES = _XML_SUFFIXES | set(_BY_SUFFIX)
# Asked in turn whether each `recognises` the file; what none claims is plain running text.
_TEXT_FORMATS = ("usfm", "dictionary", "toolbox", "ebible", "examples", "table")


def _reader(name: str) -> ModuleType:
    # Imported on demand: some readers' libraries take longer to load than a file takes to read.
    return import_module(f"preprocess.readers.{name}")


def _xml_format(source: Source) -> str:
    root = xml.opening(source)
    tag = etree.QName(root).localname
    if tag.lower() not in _BY_XML_ROOT:
        raise source.error(
            root.sourceline or 0,
            f"<{tag}> begins no XML format that morphloom reads "
            "(FLEx interlinear, ELAN, Xigt, LIFT, USX, CES, TMX).",
        )
    return _BY_XML_ROOT[tag.lower()]


def _refuse_mistaken(source: Source) -> None:
    if not source.path.exists():
        raise source.error(0, "there is no such file.")
    if reason := mistaken.reason(source.path):
        raise source.error(0, reason)


def recognise(source: Source) -> str:
    """The name of the module in `preprocess.readers` that reads this file or project folder."""
    path = source.path
    _refuse_mistaken(source)
    if path.is_dir():
        return "cldf" if any(path.glob("*metadata.json")) else "usfm"
    suffix = path.suffix.lower()
    if suffix in _XML_SUFFIXES:
        return _xml_format(source)
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    return next((name for name in _TEXT_FORMATS if _reader(name).recognises(source)), "plain")


@contextmanager
def _collector_paused() -> Iterator[None]:
    # A corpus has no cycles, and the collector would walk the growing corpus over and over.
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _refuse_overlong(source: Source, texts: list[Text]) -> None:
    for text in texts:
        for sentence in text.sentences:
            if reason := limits.of_sentence(sentence):
                raise source.error(0, f'in sentence {sentence.id} of "{text.id}", {reason}')


def read(source: Source) -> list[Text]:
    name = recognise(source)
    megabytes = limits.FLEX_MEGABYTES if name == "flex" else limits.FILE_MEGABYTES
    if reason := limits.of_file(source.path, megabytes):
        raise source.error(0, reason)
    with _collector_paused():
        texts = list(_reader(name).read(source))
        if source.path.suffix.lower() in NOT_LINES or source.path.is_dir():
            _refuse_overlong(source, texts)
    return texts


def read_pair(source: Source, target: Source) -> list[Text]:
    """Two line-aligned files: words and their segmentations, or parallel text."""
    _refuse_mistaken(source)
    _refuse_mistaken(target)
    with _collector_paused():
        return list(_reader("pair").read(source, target))
