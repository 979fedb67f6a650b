"""The schema of `config.yaml`. docs/languages.md describes each key."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt

from morphloom.errors import nearest
from morphloom.schema import OneOrMore, Schema, UnknownKey, listed
from morphloom.slurm import Slurm

Effort = Literal["quick", "standard", "paper"]
Task = Literal["segmentation", "glossing", "inflection", "translation", "reverse-translation"]
DATA_KEYS = (
    *("igt", "grammar", "paradigms", "lexicon"),
    *("bible", "source_bible", "monolingual", "parallel", "more_parallel"),
)
ROLES = (
    *("text", "word", "morphs", "underlying", "glosses", "pos", "morph_pos", "word_gloss"),
    *("translation", "id", "speaker", "lemma", "features", "source", "target"),
)


def _folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", name) or name.lower() == "tables":
        raise ValueError('names a folder, so use letters, digits, "-" and "_", and not "tables".')
    return name


Name = Annotated[str, AfterValidator(_folder_name)]


def _keys_among(*known: str) -> AfterValidator:
    def check(given: dict[str, Any]) -> dict[str, Any]:
        for key in given:
            if key not in known:
                raise UnknownKey(key, known)
        return given

    return AfterValidator(check)


class Entry(Schema):
    """One path or glob under a data key."""

    path: str
    source: str = ""
    """The other file of a line-aligned pair, of which `path` is the target."""
    part: str = ""
    """train, dev or test, where the split is fixed."""
    split: int = 0
    """Which of several fixed splits, from 1."""


def _entries(given: Any, **fixed: Any) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    splits = 0
    for item in listed(given):
        if not isinstance(item, dict):
            entries.append({"path": item, **fixed})
            continue
        known = ("source", "target") if fixed else ("source", "target", "train", "dev", "test")
        if unknown := item.keys() - set(known):
            raise UnknownKey(min(unknown), known)
        if item.keys() == {"source", "target"}:
            entries.append({"path": item["target"], "source": item["source"], **fixed})
        elif "train" in item and item.keys() <= {"train", "dev", "test"}:
            splits += 1
            for part, paths in item.items():
                entries += _entries(paths or [], part=part, split=splits)
        else:
            raise ValueError("should have both source and target, or train (then dev and test).")
    return entries


Data = Annotated[list[Entry], BeforeValidator(_entries)]


class Split(Schema):
    method: Literal["texts", "random", "folds", "dev-folds"] = "texts"
    ratio: tuple[PositiveInt, PositiveInt, PositiveInt] = (7, 1, 2)
    """train : dev : test."""
    repeats: PositiveInt = 5
    folds: int = Field(default=10, ge=2)


def _split(given: Any) -> Any:
    # Fixed splits come from the data keys, and hold under the default method.
    method = "texts" if given == "fixed" else given
    return {"method": method} if isinstance(given, str) else given


def _seeds(given: Any) -> Any:
    return list(range(1, given + 1)) if isinstance(given, int) else given


class Output(Schema):
    """An outside system's predictions."""

    test: str
    dev: str = ""
    task: Task | None = None


class Choices(Schema):
    """What a language may say for itself, or take from the top of the file."""

    tasks: OneOrMore[Task] = Field(default_factory=lambda: list(get_args(Task)))
    systems: OneOrMore[str] = Field(default_factory=list)
    seeds: Annotated[list[PositiveInt], BeforeValidator(_seeds), Field(min_length=1)] = [1]
    split: Annotated[Split, BeforeValidator(_split)] = Split()


def _shorthand(key: str) -> BeforeValidator:
    """Lets a lone string stand for `{key: string}`."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


class Language(Choices):
    igt: Data = []
    grammar: Data = []
    paradigms: Data = []
    lexicon: Data = []
    bible: Data = []
    source_bible: Data = []
    monolingual: Data = []
    parallel: Data = []
    more_parallel: Data = []
    suffix_labels: str = ""
    apply: Data = []
    domains: dict[Name, OneOrMore[str]] = {}
    related: OneOrMore[str] = []
    gloss_language: str = ""
    encoding: Annotated[dict[str, str], _shorthand("*")] = {}
    tiers: Annotated[dict[str, OneOrMore[str]], _keys_among(*ROLES)] = {}
    respell: Annotated[dict[str, dict[str, str]], _keys_among(*DATA_KEYS, "apply")] = {}
    outputs: dict[Name, Annotated[Output, _shorthand("test")]] = {}


class StudyRequest(Schema):
    name: str
    languages: OneOrMore[str] = []


def _one_of(*choices: str) -> BeforeValidator:
    def check(given: Any) -> str:
        if str(given).lower() not in choices:
            raise ValueError(f'cannot be "{given}". {nearest(str(given), choices)}')
        return str(given).lower()

    return BeforeValidator(check)


class Config(Choices):
    effort: Annotated[Effort, _one_of(*get_args(Effort))] = "standard"
    device: Annotated[str, _one_of("auto", "cpu", "cuda")] = "auto"
    slurm: Slurm = Slurm()
    languages: dict[Name, Language] = {}
    studies: OneOrMore[Annotated[StudyRequest, _shorthand("name")]] = []

    def language(self, name: str) -> Language:
        own = self.languages[name]
        inherited = Choices.model_fields.keys() - own.model_fields_set
        return own.model_copy(update={key: getattr(self, key) for key in inherited})
