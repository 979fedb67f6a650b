"""`model.json`, which says what a model folder is for, and that it is whole.

docs/applying.md lists the files. A change to them, or to what any feature means, needs a new
FORMAT and a way to open the old one.
"""

from pathlib import Path

from corpus import record
from corpus.errors import InputError
from corpus.record import Record

FORMAT = 1


def seal(folder: Path, task: str, about: Record) -> None:
    files = (p for p in folder.rglob("[!.]*") if p.is_file() and p.suffix != ".md")
    names = sorted({path.relative_to(folder).as_posix() for path in files} - {"model.json"})
    checksums = {name: record.checksum(folder / name) for name in names}
    head = {"format": FORMAT, "task": task, **about, "files": checksums}
    record.write(head, folder / "model.json")


def describe(folder: Path, verify: bool = True) -> Record:
    """What `model.json` says, once the folder is known to be whole and of a format that we read."""
    try:
        head = record.read(folder / "model.json")
        if head["format"] > FORMAT:
            raise InputError(
                f"{folder} is a model of format {head['format']}, and this morphloom reads up to "
                f"format {FORMAT}. Install a newer morphloom."
            )
        if "skipped" in head:
            raise InputError(f"{folder} holds no model. {head['skipped']}")
        for name, checksum in head["files"].items() if verify else ():
            inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if not inside or record.checksum(folder / name) != checksum:
                raise InputError(
                    f"{folder / name} has changed since training. Copy the model again."
                )
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(
            f"{folder} is not a whole model folder: it has no {Path(error.filename).name}. "
            "A run leaves its models in results/LANGUAGE/models/TASK/."
        ) from None
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{folder / 'model.json'} is not a morphloom model's.") from None
    return head
