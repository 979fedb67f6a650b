"""Pairs one word's morphs with its glosses: `tax-es` with `levy-PL`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from corpus import leipzig
from corpus.model import Morph, Word

type Report = Callable[[str], None]
"""Takes the reason why something is set aside: `functools.partial(source.set_aside, line)`."""

NULL = "Ø"
NULLS = (NULL, "∅", "⌀")

_WORD_TIERS = ("word", "morphs", "glosses", "word_gloss", "pos")
_NULL = re.compile(r"[*^]?[Ø∅⌀ø0]")
_INFIX = re.compile(r"[<‹⟨]([^<>‹›⟨⟩]+)[>›⟩]")
# Word processors turn hyphens into dashes.
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−•", "-"))
# The marks to take as text in (morphs, glosses), tried in turn: `son~in~law`, `make=ready`.
_NOT_BOUNDARIES = (("", ""), ("~", "~"), ("", "="))

type Pieces = list[tuple[str, str]]


def is_placeholder(value: str) -> bool:
    """Whether it stands for "not known": `?`, `???`, `***`."""
    return bool(value) and not value.strip("?*")


def known(value: str) -> str:
    return "" if is_placeholder(value) else value


def pieces(token: str, as_text: str = "") -> Pieces:
    """The (boundary, value) of each morph, with the marks in `as_text` left inside the values."""
    token = token.translate(_DASHES)
    if as_text:
        token = re.sub(rf"(?<!\\){as_text}", r"\\\g<0>", token)
    return [(boundary, value.strip()) for boundary, value in leipzig.split(token)]


def unsegmented(token: str) -> str:
    """The word that a hyphenated token spells."""
    forms = [_INFIX.sub(r"\1", form) for _, form in pieces(token)]
    return "".join(form for form in forms if form not in NULLS) or token


def paired(morphs: str, glosses: str) -> tuple[Pieces, list[str]] | None:
    """The morphs and a gloss for each, or None if they differ in number."""
    for in_morphs, in_glosses in _NOT_BOUNDARIES:
        forms, values = pieces(morphs, in_morphs), pieces(glosses, in_glosses)
        if len(forms) == len(values):
            return forms, [value for _, value in values]
    # A hyphen that dangles on the morph line alone marks a false start or a bound form.
    bare = morphs.strip(leipzig.BOUNDARIES)
    return paired(bare, glosses) if bare not in ("", morphs) else None


def pair_word(tiers: Mapping[str, str], report: Report) -> Word:
    """One word from its tiers, each written Leipzig style, with no punctuation around it.

    The keys are "word", "morphs", "underlying", "glosses", "morph_pos", "pos" and "word_gloss";
    any other, such as "gloss:es", goes to `others`. Without "word", the morphs spell the word.
    Without "morphs", the word is glossed whole.
    """
    form = tiers.get("word") or unsegmented(tiers.get("morphs", ""))
    morphs = _morphs(form, tiers, report)
    gloss = tiers.get("word_gloss") or ("" if morphs else tiers.get("glosses", ""))
    rest = {name: value for name, value in tiers.items() if value and name not in _WORD_TIERS}
    if morphs:
        morphs, rest = _with_tiers(morphs, rest)
    elif known(tiers.get("morphs", "")) not in ("", form):
        rest["morphs"] = tiers["morphs"]
    pos = tiers.get("pos") or rest.pop("morph_pos", "")
    return Word(form, _tidy(form, morphs), known(gloss), known(pos), others=tuple(rest.items()))


def _morphs(form: str, tiers: Mapping[str, str], report: Report) -> list[Morph]:
    morphs, glosses = tiers.get("morphs", ""), tiers.get("glosses", "")
    if not morphs:
        return []
    forms = pieces(morphs)
    if (is_placeholder(glosses) and len(forms) == 1) or any(is_placeholder(f) for _, f in forms):
        report(failed_parse(form))
        return []
    if not known(glosses):
        return [Morph(value, "", boundary) for boundary, value in forms]
    if (pair := paired(morphs, glosses)) is None:
        report(
            f'"{morphs}" has {_count(len(forms), "morph", "s")} but "{glosses}" has '
            f"{_count(len(pieces(glosses)), 'gloss', 'es')}. The word was left unanalysed."
        )
        return []
    return [
        Morph(value, known(gloss), boundary) for (boundary, value), gloss in zip(*pair, strict=True)
    ]


def failed_parse(form: str) -> str:
    return f'"{form}" has a placeholder for its analysis. The word was left unanalysed.'


def _count(number: int, noun: str, plural: str) -> str:
    return f"{number} {noun}{'' if number == 1 else plural}"


def _with_tiers(
    morphs: list[Morph], tiers: Mapping[str, str]
) -> tuple[list[Morph], dict[str, str]]:
    """Share out each tier that has a value for every morph. Returns those that do not."""
    rest = {}
    for name, token in tiers.items():
        pair = paired(leipzig.forms(morphs), token)
        if pair is None or len(pair[1]) != len(morphs):
            rest[name] = token
        else:
            morphs = [_with_tier(m, name, known(v)) for m, v in zip(morphs, pair[1], strict=True)]
    return morphs, rest


def _with_tier(morph: Morph, name: str, value: str) -> Morph:
    if not value:
        return morph
    if name == "underlying":
        return replace(morph, underlying=value)
    if name == "morph_pos":
        return replace(morph, pos=value)
    return replace(morph, others=(*morph.others, (name, value)))


def _tidy(word: str, morphs: list[Morph]) -> tuple[Morph, ...]:
    """Drop what a doubled or dangling hyphen left, empty the null morphs and lift out infixes."""
    tidy: list[Morph] = []
    for morph in morphs:
        if not morph.form and not morph.gloss:
            continue
        if len(morphs) > 1 and _NULL.fullmatch(morph.form) and morph.form not in word:
            morph = replace(morph, form="")
        tidy += _with_infixes(morph)
    if tidy and tidy[0].boundary:
        tidy[0] = replace(tidy[0], boundary="")
    return tuple(tidy)


def _with_infixes(morph: Morph) -> list[Morph]:
    """`b<um>ili`, `<AV>buy` is the root and then its infix."""
    forms, glosses = _INFIX.findall(morph.form), _INFIX.findall(morph.gloss)
    if not forms or len(forms) != len(glosses):
        return [morph]
    host = replace(morph, form=_INFIX.sub("", morph.form), gloss=_INFIX.sub("", morph.gloss))
    return [host, *(Morph(f, g, "-", "infix") for f, g in zip(forms, glosses, strict=True))]
