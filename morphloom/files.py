"""Finds the files that a language's data keys name."""

import glob
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from morphloom.config import Entry, Language
from morphloom.errors import ConfigError, nearest

# What a reader opens beside the file that it was given.
_COMPANIONS = {".json": ("*.csv", "*.zip"), ".tex": ("*.tex", "*.sty"), ".txt": ("vref.txt",)}
_SCRIPTURE = (".sfm", ".usfm", ".usx", ".ptx")
_FINGERPRINTED = 1 << 26


def _visible(path: Path) -> bool:
    # Editors leave lock files and backups beside an open document.
    return not path.name.startswith((".", "~$")) and not path.name.endswith("~")


def _opened(path: Path) -> list[Path]:
    """A Paratext or CLDF folder is one source; any other folder stands for the files in it."""
    if not path.is_dir():
        return [path]
    inside = sorted(filter(_visible, path.iterdir()))
    if any(p.suffix.lower() in _SCRIPTURE or p.name.endswith("metadata.json") for p in inside):
        return [path]
    return [file for entry in inside for file in _opened(entry)]


def find(pattern: str, folder: Path, place: str) -> list[Path]:
    typed = folder / Path(pattern.replace("\\", "/")).expanduser()
    matches = [typed]
    if not typed.exists():
        relative = str(Path(pattern.replace("\\", "/")).expanduser())
        found = glob.glob(relative, root_dir=folder, recursive=True)  # noqa: PTH207
        matches = sorted(filter(_visible, (folder / match for match in found)))
    files = list(dict.fromkeys(file for match in matches for file in _opened(match)))
    if not files:
        neighbours = sorted(p.name for p in typed.parent.glob("*") if _visible(p))[:20]
        hint = f" {nearest(typed.name, neighbours)}" if neighbours else ""
        raise ConfigError(f'{place}: no file matches "{typed}".{hint}')
    return [Path(os.path.normpath(file)) for file in files]


def find_one(pattern: str, folder: Path, place: str) -> Path:
    first, *more = find(pattern, folder, place)
    if more:
        raise ConfigError(f'{place}: "{pattern}" should name one file, but names {len(more) + 1}.')
    return first


def _pairs(entry: Entry, folder: Path, place: str) -> list[tuple[Path, Path | None]]:
    targets = find(entry.path, folder, place)
    if not entry.source:
        return [(target, None) for target in targets]
    sources = find(entry.source, folder, place)
    if len(sources) != len(targets):
        raise ConfigError(f"{place}: {len(sources)} source files, but {len(targets)} target files.")
    return list(zip(targets, sources, strict=True))


def fingerprints(paths: Iterable[Path | str]) -> list[list[int]]:
    """For a job's settings: Snakemake goes by times, and a copy may be older than the results."""
    found = []
    for path in map(Path, paths):
        # A file that cannot be opened is left for its reader to report.
        with suppress(OSError), path.open("rb") as file:
            found.append([path.stat().st_size, zlib.crc32(file.read(_FINGERPRINTED))])
    return found


def reading(name: str, language: Language, key: str, folder: Path | None) -> dict[str, Any]:
    """The settings for reading one data key. With no `folder`, paths are in the public cache."""
    files = []
    for entry in getattr(language, key):
        pairs: list[tuple[Path, Path | None]] = (
            _pairs(entry, folder, f"languages.{name}.{key}")
            if folder
            else [(Path(entry.path), Path(entry.source) if entry.source else None)]
        )
        for path, source in pairs:
            named = {"path": path.as_posix(), "source": source.as_posix() if source else ""}
            contents = fingerprints(_sources([named])) if folder else []
            files.append(named | {"part": entry.part, "split": entry.split, "contents": contents})
    return {
        "key": key.removeprefix("more_"),
        "public": folder is None,
        "files": list({(f["path"], f["part"], f["split"]): f for f in files}.values()),
        "beside": fingerprints(_companions(files)) if folder else [],
        "encodings": {
            path: encoding
            for pattern, encoding in language.encoding.items()
            for path in paths(files)
            if fnmatch(Path(path).name, Path(pattern).name)
        },
        "gloss_language": language.gloss_language,
        "tiers": language.tiers,
        "respell": language.respell.get(key, {}),
    }


def paths(files: list[dict[str, Any]]) -> list[str]:
    return [path for file in files for path in (file["source"], file["path"]) if path]


def _sources(files: list[dict[str, Any]]) -> Iterator[Path]:
    for path in map(Path, paths(files)):
        yield from sorted(filter(Path.is_file, path.glob("*"))) if path.is_dir() else [path]


def _companions(files: list[dict[str, Any]]) -> list[Path]:
    kinds = {(path.parent, path.suffix.lower()) for path in _sources(files)}
    patterns = ((parent, p) for parent, suffix in kinds for p in _COMPANIONS.get(suffix, ()))
    return sorted({path for parent, pattern in patterns for path in parent.glob(pattern)})


def watched(files: list[dict[str, Any]]) -> list[str]:
    """Every file whose change should have these sources read again."""
    return sorted(path.as_posix() for path in {*_sources(files), *_companions(files)})


def distinct_names(paths: list[Path]) -> list[str]:
    """Each file's name without its extension; where those clash, with its folders and extension."""
    stems = [path.stem.casefold() for path in paths]
    return [
        "-".join(part for part in path.parts if part not in ("..", path.anchor))
        if stems.count(stem) > 1
        else path.stem
        for path, stem in zip(paths, stems, strict=True)
    ]
