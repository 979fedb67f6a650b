"""What a plan is made of, and the folders that each part names."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from morphloom.catalogue import Design, StudyTable
from morphloom.config import Split


def group_name(languages: Sequence[str]) -> str:
    """The folder of a model that several languages share. No language's name has a `+`."""
    name = "+".join(languages)
    short = f"{languages[0]}+{len(languages) - 1}-more-{zlib.crc32(name.encode()):08x}"
    return name if len(name) < 60 and len(languages) > 1 else short


@dataclass(frozen=True)
class Cut:
    """One division of a language's data into train, dev and test."""

    language: str
    task: str
    method: str
    number: int
    of: int
    ratio: tuple[int, int, int]
    domain: str = ""
    design: str = "dev-set"

    @property
    def name(self) -> str:
        ratio = "-".join(map(str, self.ratio))
        base = {
            "texts": "texts" if self.ratio == Split().ratio else f"texts-{ratio}",
            "fixed": f"fixed.{self.number}" if self.number > 1 else "fixed",
            "random": f"random-{ratio}.{self.number}",
        }.get(self.method, f"{self.method}-{self.of}.{self.number}")
        design = "" if self.design == "dev-set" else self.design
        return ".".join(filter(None, (base, self.domain, design)))

    @property
    def folder(self) -> str:
        return f"results/{self.language}/splits/{self.task}/{self.name}"


@dataclass(frozen=True)
class Run:
    """One system, trained once on one cut."""

    cut: Cut
    system: str
    effort: str
    seed: int = 1
    candidates: Mapping[str, Design | None] = field(default_factory=dict)
    """The system itself; or, if it is chosen on dev, each thing that it may turn out to be."""
    engine: str = ""
    neural: bool = False
    parent: Run | None = None
    choice: str = ""
    """The file that says which candidate was chosen."""
    outside: Mapping[str, str] = field(default_factory=dict)
    """For an outside system, its predictions for each part."""

    @property
    def design(self) -> Design | None:
        return self.candidates.get(self.system)

    @property
    def parts(self) -> tuple[str, ...]:
        """What it is scored on."""
        return ("dev",) if self.design and self.design.dev_only else ("dev", "test")

    @property
    def variant(self) -> str:
        shares = {key: getattr(self.design, key, 100) for key in ("share", "tags")}
        return self.system + "".join(f".{key}-{n:g}" for key, n in shares.items() if 0 < n < 100)

    @property
    def folder(self) -> str:
        cut, name = self.cut, self.variant + (f".seed-{self.seed}" if self.seed > 1 else "")
        kind = "outputs" if self.outside else "runs"
        return f"results/{cut.language}/{kind}/{cut.task}/{name}/{self.effort}/{cut.name}"


@dataclass(frozen=True)
class Table:
    name: str
    language: str
    task: str
    spec: StudyTable
    rows: dict[str, list[Run]]
    not_run: dict[str, str]
    note: str = ""
    choice: str = ""
