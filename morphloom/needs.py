"""Which of a language's data keys each task learns from, and what a system needs besides."""

from corpus.keys import ANNOTATED, UNLABELLED
from morphloom.catalogue import Design
from morphloom.config import Language

ANALYSING = ("segmentation", "glossing")

_BIBLES = ("bible", "source_bible")


def given(language: Language, keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if getattr(language, key))


def sources(language: Language, task: str, asked: bool = True) -> tuple[str, ...]:
    """The translations of interlinear text serve only where the task is `asked` for by name."""
    annotated = given(language, ANNOTATED)
    if task in ANALYSING:
        return annotated
    if task == "inflection":
        return given(language, ("paradigms",)) or annotated
    if language.parallel or given(language, _BIBLES) == _BIBLES:
        return given(language, ("parallel",)) or _BIBLES
    return annotated if asked else ()


def wanted(task: str) -> str:
    """The keys that would let the task run, in a user's words."""
    if task in ANALYSING:
        return "igt or grammar"
    return "paradigms or igt" if task == "inflection" else "parallel, or bible and source_bible"


def extra_text(language: Language, task: str) -> tuple[str, ...]:
    """What a translator may learn from beyond its split."""
    keys = given(language, ("more_parallel", "lexicon"))
    if language.parallel and given(language, _BIBLES) == _BIBLES:
        keys += _BIBLES
    elif task == "translation" and not language.source_bible:
        keys += given(language, ("bible",))
    return keys + (given(language, ("monolingual",)) if task == "translation" else ())


def lack(language: Language, task: str, system: Design, domain: str) -> str:
    """Empty if nothing."""
    uses_words = system.labelled_by or "copied-words" in system.add
    uses_donors = system.shared or {"related", "related-tagged"} & set(system.add)
    lacks = {
        "bible or monolingual": uses_words and not given(language, UNLABELLED),
        "lexicon": system.lexicon and not language.lexicon,
        "two domains, and a study that uses them": "other-domain" in system.add and not domain,
        "related": uses_donors and not language.related,
        "igt or grammar": system.needs_morphs and not given(language, ANNOTATED),
        "extra data to do without": system.extra == "withheld" and not extra_text(language, task),
    }
    return next((f"needs {what}" for what, lacking in lacks.items() if lacking), "")
