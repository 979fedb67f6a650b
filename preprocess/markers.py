"""The fields of a Toolbox file, and what each marker stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.keys import ANNOTATED
from preprocess.languages import choose_gloss_language, tier_name
from preprocess.source import Source

MARKER_LINE = re.compile(r"\s*\\([\w@.-]+)(?:\s|$)(.*)")
WORD_LINES = ("text", "word", "morphs")

_USUAL = {
    "document": "id",
    "title": "title name ti",
    "id": "ref rf",
    "text": "tx t txt text",
    "word": "w wd word words mot",
    "morphs": "mb m mo mor mph mrph morph morphs morpheme",
    "underlying": "u ur cf",
    "morph_pos": "ps p pos msa",
    "word_gloss": "wg",
    "pos": "wp wps",
    "speaker": "elanparticipant sp spk speaker",
    "start": "elanbegin",
    "end": "elanend",
    "note": "nt n note com cmt",
}
_ROLES = {marker: role for role, markers in _USUAL.items() for marker in markers.split()}
# The rest of such a marker names a language: \ge, \gls_en, \ftf.
_IN_A_LANGUAGE = {
    "glosses": re.compile(r"(?:gloss|gls|gl|g)(?:[-_](\w+)|([a-z]))?"),
    "translation": re.compile(r"(?:trans|free|trs?|ft|f|l$|t(?=[enf]$))(?:[-_](\w+)|([a-z]))?"),
}
_LANGUAGES = {"e": "en", "f": "fr", "s": "es", "d": "de", "p": "pt", "i": "id"}
_CYRILLIC = re.compile("[а-я]")
_MAPPABLE = {*_USUAL, *_IN_A_LANGUAGE}
_MOST = 0.9


@dataclass(frozen=True, slots=True)
class Field:
    marker: str
    """In lower case, without its backslash."""
    value: str
    """As in the file: neither trimmed nor normalised, since columns depend on both."""
    line: int


@dataclass(frozen=True)
class Markers:
    roles: dict[str, str]
    """For each known marker its role, or `gloss:es` for glosses in a further language."""
    languages: dict[str, str]
    gloss_language: str


def fields(source: Source) -> list[Field]:
    """A line without a marker continues the field above it."""
    found: list[tuple[str, list[str], int]] = []
    for number, line in enumerate(source.raw_text.split("\n"), 1):
        if match := MARKER_LINE.match(line):
            found.append((match[1].lower(), [match[2]], number))
        elif line.strip() and found:
            found[-1][1].append(line)
        elif line.strip():
            source.set_aside(number, "this line comes before the first marker, and was not read.")
    return [Field(m, " ".join(lines), n) for m, lines, n in found if not m.startswith("_")]


def gloss_languages(found: Sequence[Field]) -> dict[str, str]:
    """The language of each usual gloss marker."""
    usual = {marker: _usual(marker) for marker in dict.fromkeys(f.marker for f in found)}
    return {m: _language(code, m, found) for m, (role, code) in usual.items() if role == "glosses"}


def _usual(marker: str) -> tuple[str, str]:
    """The role and the language code or letter. ELAN adds `@speaker` to its markers."""
    name = marker.partition("@")[0]
    if name in _ROLES:
        return _ROLES[name], ""
    for role, pattern in _IN_A_LANGUAGE.items():
        if match := pattern.fullmatch(name):
            return role, match[1] or match[2] or ""
    return "", ""


def _language(code: str, marker: str, found: Sequence[Field]) -> str:
    # `r` is Russian to some, and the regional language in SIL's dictionary markers.
    if code == "r" and any(f.marker == marker and _CYRILLIC.search(f.value) for f in found):
        return "ru"
    return _LANGUAGES.get(code, code)


def recognise(source: Source, found: Sequence[Field]) -> Markers:
    """The user's `tiers` come first, and the usual markers fill the roles that are left."""
    counts = Counter(field.marker for field in found if field.value.strip())
    usual = {marker: _usual(marker) for marker in dict.fromkeys(f.marker for f in found)}
    named = {
        marker: role
        for role, names in source.tiers.items()
        for marker in (name.lstrip("\\").lower() for name in names)
        if marker in usual and role in _MAPPABLE
    }
    roles = named | {
        marker: role
        for marker, (role, _) in usual.items()
        if role and marker not in named and (role not in named.values() or role == "glosses")
    }
    languages = {marker: _language(usual[marker][1], marker, found) for marker in roles}
    glosses = [marker for marker, role in roles.items() if role == "glosses" and counts[marker]]
    offered: Counter[str] = Counter()
    for marker in [marker for marker in glosses if marker in named] or glosses:
        offered[languages[marker]] += counts[marker]
    language = choose_gloss_language(source, offered, Counter())
    main = next((m.partition("@")[0] for m in glosses if languages[m] == language), "")
    for marker in glosses:
        if marker.partition("@")[0] != main:
            roles[marker] = tier_name("gloss", languages[marker] or marker)
    if "id" not in roles.values() and (marker := _record_marker(counts, roles)):
        roles[marker] = "id"
    _check(source, counts, roles)
    return Markers(roles, languages, language)


def _record_marker(counts: Counter[str], roles: dict[str, str]) -> str:
    """In a file without `\\ref`: an `\\id` or unknown marker that comes before every sentence."""
    translated = [count for marker, count in counts.items() if roles.get(marker) == "translation"]
    lines = [count for marker, count in counts.items() if roles.get(marker) in WORD_LINES]
    for marker, count in counts.items():
        if roles.get(marker) in WORD_LINES or not lines:
            break
        if roles.get(marker, "document") == "document" and count >= max(
            [2, *(translated or lines)]
        ):
            return marker
    return ""


def _check(source: Source, counts: Counter[str], roles: dict[str, str]) -> None:
    """Ask for `tiers` where a line that matters may be under an unknown marker."""
    present = {role.partition(":")[0] for marker, role in roles.items() if counts[marker]}
    present |= {"glosses"} if present & {"gloss", "word_gloss"} else set()
    lines = sum(counts[marker] for marker, role in roles.items() if role in ("text", "morphs"))
    lines //= max(len(present & {"text", "morphs"}), 1)
    unknown = [m for m, count in counts.items() if m not in roles and count >= lines * _MOST]
    missing = [role for role in ("morphs", "glosses") if role not in present]
    no_words = not present.intersection(WORD_LINES)
    if not no_words and not (missing and unknown):
        return
    missing = ["text", *missing] if no_words else missing
    guesses = unknown if len(unknown) == len(missing) else ["MARKER"] * len(missing)
    message = (
        f"no usual marker for {' or '.join(missing)} is here. The file has "
        + (" ".join(f"\\{marker}" for marker in counts) or "no text")
        + ". Say which is which under the language in config.yaml, for example:\n  tiers:"
        + "".join(f"\n    {role}: {m}" for role, m in zip(missing, guesses, strict=False))
    )
    if no_words or (len(missing) == 2 and source.key in ANNOTATED):
        raise source.error(0, message)
    if source.key in (*ANNOTATED, ""):
        source.set_aside(0, message)
