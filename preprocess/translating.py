"""The lines that one translation system sees: cleaned, added to, and divided into its units."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from corpus import lines, store, tasks
from corpus.keys import UNLABELLED
from corpus.model import Sentence, Text, Word, sentences
from corpus.record import Record
from corpus.tasks import translation
from models.translation.cleaning import clean
from preprocess import items, subwords, suffixes, verses, views
from preprocess.split import PARTS
from preprocess.subwords import Encoder
from preprocess.views import Pairs, Unsupported


def _pairs(texts: Sequence[Text], task: str) -> Pairs:
    return views.pairs(translation, items.pairs(texts, task))


def _skeleton(line: str) -> str:
    return Sentence("", (Word(line),)).skeleton


def _unasked(pairs: Pairs, held_out: Pairs) -> Pairs:
    asked = {_skeleton(source) for source, _ in held_out}
    return [pair for pair in pairs if _skeleton(pair[0]) not in asked]


def _extra(settings: Record, held_out: Pairs) -> dict[str, Pairs]:
    """Each source of further text, cleaned, and without what dev or test asks."""
    corpora, task = items.load(settings["extra"]["text"]), settings["task"]
    found = {
        "more": _pairs(corpora.get("more_parallel", ()), task),
        "lexicon": _pairs([Text("", tuple(items.entries(corpora.get("lexicon", ()))))], task),
    }
    if "source_bible" in corpora:
        found["bible"] = _pairs(
            verses.align(corpora["source_bible"], corpora.pop("bible")).texts, task
        )
    found = {name: clean(_unasked(own, held_out))[0] for name, own in found.items()}
    # A language model that had read the answers would give them back.
    answers = {_skeleton(target) for _, target in held_out}
    alone = (s.written for key in UNLABELLED for s in sentences(corpora.get(key, ())))
    found["unlabelled"] = [
        ("", translation.spaced(s)) for s in alone if _skeleton(s) not in answers
    ]
    return {name: pairs for name, pairs in found.items() if pairs}


def _encoders(
    settings: Record, system: Record, own: Pairs, folder: Path
) -> tuple[Encoder, Encoder, list[str]]:
    """For the source and for the target; and notes."""
    units, seed, notes = system["units"], settings["seed"], []
    if units in ("words", "characters"):
        encoder = subwords.by_words() if units == "words" else subwords.by_characters
        return encoder, encoder, []
    if units == "morfessor":
        source, target = (subwords.by_morfessor(side, seed) for side in zip(*own, strict=True))
        return source, target, []
    if system.get("start_from"):
        shutil.copy(Path(settings["extra"]["parent"][0], subwords.PIECES), folder)
    else:
        wanted = system["vocabulary"]
        size = subwords.learn_pieces(own, wanted, folder)
        notes = [f"The corpus has room for {size:,} subwords of the {wanted:,}."] * (size < wanted)
    pieces = subwords.by_pieces(folder)
    if units == "bpe":
        return pieces, pieces, notes
    annotated = items.for_task("segmentation", items.load(settings["extra"]["segmented"]))
    morphs = subwords.by_segmenter(annotated, seed)
    return (pieces, morphs, notes) if settings["task"] == "translation" else (morphs, pieces, notes)


def _tags(settings: Record, texts: Sequence[Text]) -> list[str]:
    """A shared model's lines end in their language's tag. Its texts name their own languages."""
    return [
        f" <{settings.get('language') or text.language}>"
        for text in texts
        for _ in tasks.items(translation, [text])
    ]


def _cleaned(pairs: Pairs) -> tuple[Pairs, list[str]]:
    kept, counts = clean(pairs)
    listed = "; ".join(f"{count:,} where {reason}" for reason, count in counts.items())
    return kept, [f"Training pairs set aside: {listed}."] * bool(counts)


def _offer(settings: Record, system: Record, extra: dict[str, Pairs], folder: Path) -> None:
    """The files of what `best` tries out on dev."""
    for name, pairs in extra.items():
        if name == "unlabelled":
            lines.write((target for _, target in pairs), folder / "unlabelled.tgt")
        else:
            lines.write_pairs(pairs, folder / name)
    if system.get("consults"):
        shutil.copytree(Path(settings["extra"]["neural"][0], "ctranslate2"), folder / "neural")
        shutil.copy(Path(settings["extra"]["parent"][0], subwords.PIECES), folder / "neural")


def prepare(
    settings: Record, system: Record, split: Path, folder: Path
) -> tuple[Pairs, Pairs, Record]:
    """The train and dev lines, and what to record. Any other file that it needs is written."""
    texts = {part: store.load(split / f"{part}.jsonl") for part in PARTS}
    texts["train"] = views.share(texts["train"], system.get("share", 100))
    parts = {part: views.pairs(translation, texts[part]) for part in PARTS}
    held_out, tagged = parts["dev"] + parts["test"], system.get("shared") or "language" in settings
    found: Record = {"notes": []}
    if system.get("clean") and not tagged:
        parts["train"], found["notes"] = _cleaned(parts["train"])
    if not any(source for source, _ in parts["train"]):
        raise Unsupported("No training line is left.")
    extra = _extra(settings, held_out) if system.get("extra") == "used" else {}
    if system["recipe"]["engine"] == "translator":
        _offer(settings, system, extra, folder)
    elif not tagged:
        parts["train"] += [pair for pairs in extra.values() for pair in pairs if pair[0]]
    if system.get("suffixes"):
        news = items.load(settings["extra"]["news"]).get("more_parallel", ())
        further = _unasked(_pairs(news, settings["task"]), held_out)
        parts, more = suffixes.prepare(settings, system, parts, further)
        found |= more | {"notes": found["notes"] + more["notes"]}
    if system.get("units"):
        source, target, notes = _encoders(settings, system, parts["train"], folder)
        found["notes"] += notes
        for part, pairs in parts.items():
            ends = _tags(settings, texts[part]) if tagged else [""] * len(pairs)
            parts[part] = [
                (source(s) + end, target(t)) for (s, t), end in zip(pairs, ends, strict=True)
            ]
    if system.get("units") or system.get("suffixes"):
        for part in ("dev", "test"):
            lines.write((source for source, _ in parts[part]), folder / f"{part}.asked")
    return parts["train"], parts["dev"], found
