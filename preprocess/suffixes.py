"""Mi et al.'s units of translation: words, words with their stems, stems, or chosen suffixes."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from corpus.model import sentences
from corpus.record import Record
from models import suffix_choice
from models.suffix_choice import Analyser, Divided, Labels
from models.translation.text import words
from preprocess import grid, items
from preprocess.source import Source
from preprocess.views import Pairs, Unsupported

log = logging.getLogger("morphloom")

_ANSWERS = {"keep": True, "delete": False}
_WANTED = 'give a suffix, or a word and its suffix, and "keep" or "delete".'
_DERIVED = (
    "Its keep-or-delete labels are model-labelled, from word alignments, so their F1 is not "
    "comparable with the paper's."
)


def _labelled(source: Source, sheet: grid.Sheet) -> Iterator[tuple[int, tuple[str, ...], bool]]:
    begun = False
    for line, cells in sheet.rows:
        filled = [cell.lower() for cell in cells if cell]
        at = next((n for n, cell in enumerate(filled) if cell in _ANSWERS), None)
        named = tuple(cell.strip("-=") for cell in filled[:at] or filled[1:])
        if at is not None and len(named) in (1, 2):
            yield line, named, _ANSWERS[filled[at]]
        elif begun:
            raise source.error(line, _WANTED)
        else:
            log.info("%s, line %d is taken for a heading, and not used.", source.path, line)
        begun |= len(filled) > 1


def _users_labels(path: Path) -> dict[tuple[str, ...], bool]:
    """Rows of a suffix, or a word and its suffix, and `keep` or `delete`. Notes may follow."""
    source = Source(path, "suffix_labels")
    labels: dict[tuple[str, ...], bool] = {}
    for sheet in grid.sheets(source):
        for line, named, keep in _labelled(source, sheet):
            if labels.setdefault(named, keep) != keep:
                raise source.error(line, f'"{" ".join(named)}" has the other answer further up.')
    if not labels:
        raise source.error(0, f"it has no labels. In each row, {_WANTED}")
    return labels


def _given(labels: Mapping[tuple[str, ...], bool], sentence: Divided) -> Labels:
    return [
        labels.get(("".join(morphs), suffix), labels.get((suffix,)))
        for morphs in sentence
        for suffix in morphs[1:]
    ]


def _written(kind: str, sentence: Divided, kept: Sequence[bool] = ()) -> str:
    """A suffix that is kept stands as a word of its own."""
    if kind == "factored":
        return " ".join(f"{''.join(morphs)}|{morphs[0]}" for morphs in sentence)
    keep = iter(kept)
    return " ".join(
        token
        for stem, *suffixes in sentence
        for token in (stem, *(f"+{suffix}" for suffix in suffixes if next(keep, False)))
    )


def _decisions(kept: Sequence[bool], wanted: Labels) -> tuple[int, int, int]:
    known = [(k, w) for k, w in zip(kept, wanted, strict=True) if w is not None]
    return sum(k and w for k, w in known), sum(k for k, _ in known), sum(w for _, w in known)


def prepare(
    settings: Record, system: Record, parts: Mapping[str, Pairs], news: Pairs
) -> tuple[dict[str, Pairs], Record]:
    """Each part's lines, with the news among the training lines; and what to record."""
    if settings["task"] != "reverse-translation":
        raise Unsupported("Suffixes are chosen for translation out of the language.")
    kind, extra = system["suffixes"], settings["extra"]
    every = {**parts, "news": news}
    targets = {name: [words(target) for _, target in own] for name, own in every.items()}
    sources = {name: [words(source.lower()) for source, _ in own] for name, own in every.items()}
    found: Record = {"notes": []}
    if kind == "words":
        written = {name: list(map(" ".join, own)) for name, own in sources.items()}
    else:
        annotated = sentences(items.for_task("segmentation", items.load(extra["segmented"])))
        if not (segmented := [w for sentence in annotated for w in sentence.words if w.segmented]):
            raise Unsupported("The data has no words divided into morphs.")
        analyser = Analyser(segmented)
        divided = {
            name: [list(map(analyser.divide, s)) for s in own] for name, own in sources.items()
        }
        written = {name: [_written(kind, s) for s in own] for name, own in divided.items()}
    if kind == "selected":
        both = {name: list(zip(divided[name], targets[name], strict=True)) for name in every}
        if "suffix labels" in extra:
            given = _users_labels(Path(extra["suffix labels"][0]))
            labels = {part: [_given(given, s) for s in divided[part]] for part in parts}
        else:
            # A part's labels owe nothing to the answers of a part that is held out from it.
            helps = {p: both["news"] + (both["train"] if p != "train" else []) for p in parts}
            labels = {p: suffix_choice.labels(both[p] + helps[p])[: len(both[p])] for p in parts}
            found["notes"].append(_DERIVED)
        evidence = suffix_choice.Evidence(
            analyser, both["news"] or both["train"], system["evidence"]
        )
        keeps = suffix_choice.fit(evidence, divided["train"], labels["train"])
        kept = {name: list(map(keeps, own)) for name, own in divided.items()}
        written = {
            name: list(map(_written, [kind] * len(own), own, kept[name], strict=True))
            for name, own in divided.items()
        }
        found["suffixes"] = {
            p: list(map(_decisions, kept[p], labels[p], strict=True)) for p in ("dev", "test")
        }
    lines = {
        name: list(zip(own, map(" ".join, targets[name]), strict=True))
        for name, own in written.items()
    }
    lines["train"] += lines.pop("news")
    return lines, found
