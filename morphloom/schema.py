"""Reads a YAML file into a schema, with errors in plain words that name the line."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from morphloom.errors import ConfigError, nearest

type Place = tuple[str | int, ...]


def listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


type OneOrMore[T] = Annotated[list[T], BeforeValidator(listed)]


class UnknownKey(ValueError):
    def __init__(self, key: str, known: Iterable[str]) -> None:
        super().__init__(f'has an unknown key "{key}". {nearest(key, known)}')
        self.key = key


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return {} if given is None else given
        for key in given:
            if key not in cls.model_fields:
                raise UnknownKey(str(key), cls.model_fields)
        return {key: value for key, value in given.items() if value is not None}


class _Loader(yaml.SafeLoader):
    """Remembers each key's line, and refuses a repeated key, of which YAML would keep the last."""

    def plain(self, node: yaml.Node, place: Place, lines: dict[Place, int]) -> Any:
        if isinstance(node, yaml.SequenceNode):
            return [self.plain(item, (*place, n), lines) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            # `no` is Norwegian and `on` may be a tier: only true and false are truth values.
            word = node.tag.endswith(":bool") and node.value.lower() not in ("true", "false")
            return node.value if word else self.construct_object(node)
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if key.value == "<<":
                for shared in reversed(listed(self.plain(value, place, lines))):
                    merged |= shared
            elif not isinstance(key.value, str) or key.value in own:
                problem = f'"{key.value}" is given twice' if key.id == "scalar" else "not a key"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            else:
                lines[(*place, key.value)] = key.start_mark.line + 1
                own[key.value] = self.plain(value, (*place, key.value), lines)
        return merged | own


_HINTS = {
    "'\\t'": "Indent with spaces, not tabs.",
    "escape": "Write a Windows path with / or in 'single quotes'.",
    "alphabetic or numeric": "Put a pattern that starts with * in quotes.",
}


def _parse(path: Path, lines: dict[Place, int]) -> Any:
    try:
        loader = _Loader(path.read_bytes())
        root = loader.get_single_node()
        return loader.plain(root, (), lines) if root else {}
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = next((hint for sign, hint in _HINTS.items() if sign in str(error.problem)), "")
        raise ConfigError(f"{path}, line {line}: {error.problem}. {hint}".strip()) from None
    except yaml.YAMLError:
        raise ConfigError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None


def load[S: Schema](path: Path, schema: type[S], overrides: Mapping[str, Any] | None = None) -> S:
    lines: dict[Place, int] = {}
    given = _parse(path, lines)
    try:
        return schema.model_validate(
            given | dict(overrides or {}) if type(given) is dict else given
        )
    except ValidationError as errors:
        error = errors.errors()[0]
    place = tuple(step for step in error["loc"] if step != "[key]")
    cause = error.get("ctx", {}).get("error")
    if cause:
        message = str(cause)
    elif error["type"] in ("model_type", "dict_type"):
        message = f'should be lines of "key: value", not {error["input"]!r}.'
    elif error["type"] == "missing":
        message = "is missing."
    else:
        message = f"{error['msg'].removeprefix('Input ')}, not {error['input']!r}."
    exact = (*place, cause.key) if isinstance(cause, UnknownKey) else place
    line = next((lines[exact[:n]] for n in range(len(exact), 0, -1) if exact[:n] in lines), 1)
    subject = ".".join(step for step in place if isinstance(step, str)) or "the file"
    raise ConfigError(f"{path}, line {line}: {subject} {message}")
