"""Recipes, systems, studies and public corpora: ours, and those in the user's own folders."""

import itertools
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, PositiveInt

from morphloom import WORKFLOW, schema
from morphloom.config import Effort, Language, Name, Split, Task
from morphloom.errors import ConfigError, nearest
from morphloom.schema import Schema

TOOLKITS = ("opennmt", "fairseq", "opennmt-tf")


class Updates(Schema):
    per_example: float = 0
    least: int
    most: int


class Recipe(Schema):
    engine: Literal[
        "opennmt",
        "fairseq",
        "opennmt-tf",
        "morfessor",
        "lookup",
        "rules",
        "best",
        "ibm2",
        "phrase",
        "translator",
    ]
    options: dict[str, Any] = {}
    """The toolkit's own options. A percentage is that share of `updates`."""
    decode: dict[str, Any] = {}
    updates: Updates | None = None
    fast_path: bool = True
    ctranslate2: bool = False
    """Whether a Transformer is converted after training, and decoded by CTranslate2."""

    @property
    def neural(self) -> bool:
        """Whether training needs torch, and so the toolkits' environment."""
        return self.engine in TOOLKITS or bool(self.options.get("networks"))


Addition = Literal["copied-words", "other-domain", "related", "related-tagged"]


class Design(Schema):
    """The keys of a system that an effort may replace."""

    about: str = ""
    recipe: str = ""
    options: dict[str, Any] = {}
    decode: dict[str, Any] = {}
    updates: Updates | None = None
    ctranslate2: bool = True
    """`false` keeps a recipe's model from being converted."""
    add: list[Addition] = []
    unlabelled: bool = False
    """Whether the engine is also given the words of the Bible and other unanalysed text."""
    lexicon: bool = False
    thin: bool = False
    """Whether a line that occurs n times is trained on only the square root of n times."""
    spelled: bool = False
    """Whether to prefer, among its hypotheses, those whose morphs add up to the word."""
    dev_only: bool = False
    """For a system that only informs a choice or a curve, and so is never scored on test."""
    start_from: str = ""
    labelled_by: str = ""
    glosses_for: str = ""
    """A segmenter. This system learns from its output, on the data that it did not train on."""
    choose: list[str] = []
    grid: dict[str, list[Any]] = {}
    share: float = Field(default=100, gt=0, le=100)
    """The percentage of the training sentences that it sees."""
    tags: float = Field(default=0, ge=0, le=100)
    """The percentage of the training words that come with their part of speech."""
    canonical: bool = False
    """Whether it learns, and is scored on, underlying forms."""
    morphs_only: bool = False
    """For glossing: whether its labels have no glosses."""
    untagged: bool = False
    """For inflection: whether it is denied the part of speech."""
    clean: bool = False
    extra: Literal["", "used", "withheld"] = ""
    """For translation: Bible verses, dictionary entries and other text beyond the split."""
    units: Literal["", "bpe", "words", "characters", "morfessor", "segmenter"] = ""
    vocabulary: PositiveInt = 8000
    shared: bool = False
    """Whether it is one model for the language and its `related` ones, each line with its tag."""
    consults: str = ""
    """A neural system, whose translations join this one's own."""
    suffixes: Literal["", "words", "factored", "stems", "selected"] = ""
    evidence: list[Literal["crf", "bilingual", "monolingual"]] = []
    """What suffixes are selected by."""

    @property
    def needs_morphs(self) -> bool:
        """Whether a translation system learns a segmenter from the analysed words."""
        return self.units == "segmenter" or self.suffixes not in ("", "words")

    @property
    def own_lines(self) -> bool:
        """Whether the lines that it answers are not the split's."""
        return bool(self.glosses_for or self.untagged or self.units or self.suffixes)

    @property
    def parent(self) -> str:
        return self.start_from or self.labelled_by or self.glosses_for or self.consults

    def but(self, **changes: Any) -> Design:
        return self.model_copy(update=changes)


class System(Design):
    like: str = ""
    """Another system, whose keys this one takes unless it has its own."""
    quick: Design = Design()
    standard: Design = Design()
    paper: Design = Design()


class Systems(Schema):
    default: list[str] = []
    curve: str = ""
    """The system whose learning curve the report shows."""
    systems: dict[Name, System] = {}


class Row(Schema):
    system: str
    design: Literal["dev-set", "dev-domain"] | None = None
    over: Literal["", "share", "tags"] = ""
    """The key that takes each of the study's `shares` in turn."""
    split: PositiveInt | None = None
    """Which of the language's splits, if not all."""
    label: str = ""


class Published(Schema):
    system: str
    scores: dict[str, float]


def _row(given: Any) -> Any:
    return {"system": given} if isinstance(given, str) else given


class StudyTable(Schema):
    title: str
    rows: list[Annotated[Row, BeforeValidator(_row)]] = Field(min_length=1)
    part: Literal["dev", "test"] = "test"
    design: Literal["dev-set", "dev-domain"] = "dev-set"
    first_split_only: bool = False
    against: list[str] = []
    """The systems that the others are tested against; the first row if none is named."""
    marks_choice_of: str = ""
    question: str = ""
    """What it would mean if the other rows beat the first system. The table's notes answer it."""
    crosswise: bool = False
    """Whether to give the differences between each run of the last row and each of the first."""
    metrics: list[str] = []
    published: dict[str, list[Published]] = {}


class CutDown(Schema):
    """What differs from the paper below `effort: paper`."""

    note: str = ""
    splits: PositiveInt | None = None
    shares: list[float] = []
    seeds: PositiveInt | None = None


class Study(Schema):
    about: str
    task: Task
    languages: list[str] = []
    split: Split | None = None
    shares: list[float] = []
    seeds: PositiveInt = 1
    cut_down: CutDown = CutDown()
    tables: dict[Name, StudyTable]


class Corpora(Schema):
    corpora: dict[Name, Language]


def _given(part: Schema) -> dict[str, Any]:
    return {key: getattr(part, key) for key in part.model_fields_set if key in Design.model_fields}


def _at(system: Design, point: tuple[Any, ...]) -> Design:
    """A grid's keys are the toolkit's options, but for `vocabulary`."""
    options = system.options | dict(zip(system.grid, point, strict=True))
    return system.but(vocabulary=options.pop("vocabulary", system.vocabulary), options=options)


def _pick[T](kind: str, name: str, known: dict[str, T]) -> T:
    if name not in known:
        raise ConfigError(f'There is no {kind} "{name}". {nearest(name, known)}')
    return known[name]


class Catalogue:
    def __init__(self, project: Path, effort: Effort) -> None:
        self.roots = list(dict.fromkeys([WORKFLOW, project.resolve()]))
        self.effort = effort
        self._recipe_files = self._files("recipes")
        self._recipes: dict[str, Recipe] = {}
        self._systems = {task: self._load_systems(task) for task in get_args(Task)}

    def _files(self, folder: str) -> dict[str, Path]:
        found = (path for root in self.roots for path in sorted((root / folder).glob("*.y*ml")))
        return {path.stem: path for path in found}

    def _load_systems(self, task: str) -> Systems:
        files = (root / "systems" / f"{task.removeprefix('reverse-')}.yaml" for root in self.roots)
        ours, *theirs = (schema.load(path, Systems) for path in files if path.exists())
        for added in theirs:
            changed = {key: getattr(added, key) for key in added.model_fields_set}
            ours = ours.model_copy(update=changed | {"systems": ours.systems | added.systems})
        return ours

    @cached_property
    def corpora(self) -> dict[str, Language]:
        return schema.load(WORKFLOW / "studies" / "data" / "corpora.yaml", Corpora).corpora

    def study(self, name: str) -> Study:
        return schema.load(_pick("study", name, self._files("studies")), Study)

    def systems(self, task: str) -> Systems:
        return self._systems[task]

    def variants(self, task: str, name: str) -> dict[str, Design]:
        """The system at this effort: itself, or one system for each point of its grid."""
        system = self._resolved(task, name, ())
        if not system.grid:
            return {name: system}
        return {
            f"{name}.{'-'.join(map(str, point))}": _at(system, point)
            for point in itertools.product(*system.grid.values())
        }

    def _resolved(self, task: str, name: str, through: tuple[str, ...]) -> Design:
        if name in through:
            raise ConfigError(f'The system "{name}" is like itself.')
        system = _pick(f"{task} system", name, self._systems[task].systems)
        base = self._resolved(task, system.like, (*through, name)) if system.like else Design()
        return base.model_copy(update=_given(system) | _given(getattr(system, self.effort)))

    def recipe(self, system: Design) -> Recipe:
        """The system's recipe, with the system's own options on top."""
        if system.recipe not in self._recipes:
            path = _pick("recipe", system.recipe, self._recipe_files)
            self._recipes[system.recipe] = schema.load(path, Recipe)
        recipe = self._recipes[system.recipe]
        changes = {
            "options": recipe.options | system.options,
            "decode": recipe.decode | system.decode,
            "ctranslate2": recipe.ctranslate2 and system.ctranslate2,
        }
        return recipe.model_copy(update=changes | {"updates": system.updates or recipe.updates})
