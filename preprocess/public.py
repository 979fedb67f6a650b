"""Public corpora: fetched by pinned address and checksum into a cache, and never shipped."""

import csv
import os
from functools import cache
from pathlib import Path

import pooch
from requests import RequestException

from corpus import lines
from corpus.errors import InputError
from corpus.record import Record

MANIFEST = Path(__file__).resolve().parents[1] / "studies" / "data" / "downloads.tsv"


def folder() -> Path:
    return Path(os.environ.get("MORPHLOOM_DATA") or pooch.os_cache("morphloom") / "data")


@cache
def _manifest() -> dict[str, dict[str, str]]:
    return {row["path"]: row for row in csv.DictReader(lines.read(MANIFEST), delimiter="\t")}


def fetch(path: str) -> Path:
    """The file in the cache, downloaded unless it is there with the right checksum."""
    row, place = _manifest()[path], folder() / path
    if not (place.exists() and pooch.file_hash(place) == row["sha256"]):
        try:
            pooch.retrieve(row["url"], row["sha256"], place.name, place.parent)
        except (RequestException, ValueError) as error:
            raise InputError(
                f"{row['url']} could not be downloaded ({type(error).__name__}). Check the "
                f"network, or put the file at {place}; MORPHLOOM_DATA names another folder."
            ) from None
    if path.startswith("bibles/ebible/") and place.name != "vref.txt":
        fetch("bibles/ebible/vref.txt")  # it numbers the lines of the others
    return place


def download(settings: Record, listing: Path) -> None:
    for path in settings["paths"]:
        fetch(path)
    lines.write(("\t".join(_manifest()[path].values()) for path in settings["paths"]), listing)
