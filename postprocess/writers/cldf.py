"""Writes a CLDF dataset: the metadata at `path`, and beside it CSV files named after it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pycldf import Generic

from corpus import leipzig
from corpus.model import Sentence, Text, Word, sentences
from postprocess.losses import counted
from preprocess.morphs import NULL
from preprocess.readers.cldf_tables import COLUMNS, NO_GLOSS, NO_LANGUAGE, TOKEN_COLUMNS

_LISTS = (*TOKEN_COLUMNS.values(), "Token_Type", "Status", "Confidence")
_OWN = ("Text_ID", "Label", "Speaker", "Start_ms", "End_ms")
_STANDARD = (
    *("ID", "Language_ID", "Primary_Text", "Analyzed_Word", "Gloss", "Translated_Text"),
    *("Meta_Language_ID", "LGR_Conformance", "Comment"),
)
_TAKEN = {*_STANDARD, *COLUMNS, *(name for names in COLUMNS.values() for name in names)}


def _identifier(code: str) -> str:
    return re.sub(r"[^a-zA-Z0-9_-]", "_", code)


def _tier(word: Word, name: str) -> str:
    values = [getattr(morph, name) for morph in word.morphs]
    return leipzig.join(word.morphs, values) if any(values) else ""


def _token(word: Word) -> dict[str, str]:
    kind = "punctuation" if word.punctuation else "segmented" if word.morphs else "whole"
    morphs = leipzig.join(word.morphs, (morph.form or NULL for morph in word.morphs))
    return {
        "Analyzed_Word": morphs or word.form,
        "Gloss": (_tier(word, "gloss") if word.morphs else word.gloss) or NO_GLOSS,
        "Word": word.form,
        "Underlying": _tier(word, "underlying"),
        "Morph_POS": _tier(word, "pos"),
        "Word_Gloss": word.gloss if word.morphs else "",
        "Part_Of_Speech": word.pos,
        "Token_Type": kind,
        "Status": word.status,
        "Confidence": "" if word.confidence is None else f"{word.confidence:f}",
    }


def _row(sentence: Sentence) -> dict[str, Any]:
    language, translation = sentence.translations[0] if sentence.translations else ("", "")
    row: dict[str, Any] = {
        "Label": sentence.id,
        "Primary_Text": sentence.written or NO_GLOSS,
        "Translated_Text": translation,
        "Meta_Language_ID": _identifier(language) or None,
        "Speaker": sentence.speaker,
        "Start_ms": sentence.start,
        "End_ms": sentence.end,
    }
    tokens = [_token(word) for word in sentence.words]
    for column in tokens[0] if tokens else ():
        if any(token[column] for token in tokens):
            row[column] = [token[column].replace("\t", " ") for token in tokens]
    further = [(f"translation:{code}", value) for code, value in sentence.translations[1:]]
    for name, value in (*further, *sentence.others):
        column = "Comment" if name == "note" else f"Other_{name}" if name in _TAKEN else name
        column = re.sub(r"\s", "_", column).lstrip("_")  # CSVW allows neither in a column's name
        row[column] = f"{row[column]} | {value}" if column in row else value
    return row


def _rows(texts: Sequence[Text]) -> Iterator[dict[str, Any]]:
    for number, text in enumerate(texts, 1):
        language = _identifier(text.language) or NO_LANGUAGE
        for position, sentence in enumerate(text.sentences, 1):
            place = {"ID": f"{number}-{position}", "Text_ID": str(number), "Language_ID": language}
            yield place | _row(sentence)


def _losses(texts: Sequence[Text]) -> list[str]:
    words = [word for sentence in sentences(texts) for word in sentence.words]
    morphs = [morph for word in words for morph in word.morphs]
    counts = {
        "alternative analyses left out": sum(bool(word.alternatives) for word in words),
        "morph types left out": sum(bool(morph.kind) for morph in morphs),
        "homograph numbers left out": sum(bool(morph.homograph) for morph in morphs),
        "lemmas and paradigm cells left out": sum(bool(w.lemma or w.features) for w in words),
        "further tiers of words and morphs left out": sum(len(x.others) for x in words)
        + sum(len(morph.others) for morph in morphs),
        "texts' further titles and notes left out": sum(len(text.others) for text in texts),
        "repeated notes or translations joined in one cell": sum(
            len(named) - len(dict(named))
            for sentence in sentences(texts)
            for named in (sentence.others, sentence.translations[1:])
        ),
    }
    return counted(counts)


def _described(folder: Path, stem: str, columns: Sequence[str]) -> Generic:
    dataset = Generic.in_dir(folder, empty_tables=True)
    dataset.add_component("LanguageTable", url=f"{stem}-languages.csv")
    dataset.add_component("ExampleTable", url=f"{stem}-examples.csv")
    dataset.add_table(f"{stem}-texts.csv", "ID", "Name", "Type", "Gloss_Language", primaryKey="ID")
    for name in columns:
        if name not in _STANDARD:
            listed = {"separator": "\t"} if name in _LISTS else {}
            dataset.add_columns("ExampleTable", {"name": name, **listed})
    dataset.add_foreign_key("ExampleTable", "Text_ID", f"{stem}-texts.csv", "ID")
    return dataset


def write(texts: Sequence[Text], path: Path) -> list[str]:
    rows = list(_rows(texts))
    columns = dict.fromkeys([*_OWN, *(name for row in rows for name in row)])
    codes = {row[name] for row in rows for name in ("Language_ID", "Meta_Language_ID")} - {None}
    tables = {
        "ExampleTable": rows,
        "LanguageTable": [{"ID": code, "Name": code} for code in sorted(codes)],
        f"{path.stem}-texts.csv": [
            {
                "ID": str(number),
                "Name": text.id,
                "Type": "text" if text.running else "list",
                "Gloss_Language": text.gloss_language,
            }
            for number, text in enumerate(texts, 1)
        ],
    }
    _described(path.parent, path.stem, list(columns)).write(path, **tables)
    return _losses(texts)
