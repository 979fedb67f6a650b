"""CLDF datasets: the ExampleTable that a metadata file, or a folder's, describes."""

import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from corpus.model import Named, Sentence, Status, Text, Word
from preprocess import numerals
from preprocess.ids import distinct
from preprocess.interlinear import colon_is_letter, pair_lines, shows_morphs
from preprocess.languages import gloss_language_first
from preprocess.morphs import pair_word, paired, unsegmented
from preprocess.readers.cldf_tables import (
    COLUMNS,
    NO_GLOSS,
    NO_LANGUAGE,
    TOKEN_COLUMNS,
    Row,
    example_rows,
    metadata_file,
    open_dataset,
    text_rows,
)
from preprocess.source import Source, nfc

_STATUSES: dict[str, Status] = {"predicted": "predicted", "reviewed": "reviewed"}


def _listed_words(row: Row) -> Iterator[Word]:
    """Tokens as our own writer lists them, with what each is: nothing needs to be worked out."""
    roles = ("morphs", "glosses", "kinds", "statuses", "confidences", *TOKEN_COLUMNS)
    lines = {role: row.line(role) for role in roles}
    for n in range(len(lines["word"])):
        cells = {role: line[n] if n < len(line) else "" for role, line in lines.items()}
        kind, status, confidence = (cells.pop(role) for role in roles[2:5])
        if kind != "segmented":
            del cells["morphs"]
        if confidence and numerals.share(confidence) is None:
            row.report(f'confidence "{confidence}" is not a number from 0 to 1, and is left out.')
        yield replace(
            pair_word(cells, row.report),
            punctuation=kind == "punctuation",
            status=_STATUSES.get(status, ""),
            confidence=numerals.share(confidence),
        )


def _words(row: Row, segmented: bool, colon: bool) -> tuple[tuple[Word, ...], Named]:
    if row.line("kinds") and row.line("word"):
        return tuple(_listed_words(row)), ()
    lines = {role: row.line(role) for role in ("morphs", "glosses", *TOKEN_COLUMNS)}
    written = row.text("text").split()
    if not any(lines["morphs"]):
        lines["morphs"] = written if any(lines["glosses"]) else []
    if not segmented:
        lines["word"] = lines["word"] or lines.pop("morphs")
    elif not lines["word"] and len(written) == len(lines["morphs"]) and written != lines["morphs"]:
        pairs = zip(written, lines["morphs"], strict=True)
        # Some datasets hyphenate the Primary_Text too.
        lines["word"] = [unsegmented(w) if paired(w, morphs) else w for w, morphs in pairs]
    return pair_lines(lines, row.report, colon)


def _sentence(name: str, rows: list[Row], language: str, segmented: bool, colon: bool) -> Sentence:
    def joined(role: str) -> str:
        return " ".join(filter(None, (row.text(role) for row in rows)))

    by_row = [_words(row, segmented, colon) for row in rows]
    words = tuple(word for found, _ in by_row for word in found)
    further = [name for name in rows[0].cells if name not in COLUMNS or name == "note"]
    named = [(name, joined(name)) for name in further if joined(name)]
    translations = [(rows[0].text("meta"), joined("translation"))] if joined("translation") else []
    translations += [(n.partition(":")[2], v) for n, v in named if n.startswith("translation:")]
    others = tuple(pair for pair in named if not pair[0].startswith("translation:"))
    # A Primary_Text that only repeats the tokens or the hyphenated line says nothing more.
    repeats = (" ".join(word.form for word in words), joined("morphs"), NO_GLOSS)
    return Sentence(
        name,
        words,
        "" if joined("text") in repeats else joined("text"),
        gloss_language_first(translations, language),
        rows[0].text("speaker"),
        rows[0].time("start"),
        rows[-1].time("end"),
        others + tuple(pair for _, unpaired in by_row for pair in unpaired),
    )


def _sentence_rows(rows: list[Row]) -> list[list[Row]]:
    """A row is a sentence, or one phrase of it where the rows number their phrases."""
    grouped: dict[str | int, list[Row]] = {}
    for number, row in enumerate(rows):
        is_phrase = row.text("phrase") and row.text("id")
        grouped.setdefault(row.text("id") if is_phrase else number, []).append(row)
    return [
        sorted(group, key=lambda row: numerals.count(row.text("phrase")) or 0)
        for group in grouped.values()
    ]


def _text(name: str, about: Row, rows: list[Row], segmented: bool, colon: bool) -> Text:
    metas = Counter(filter(None, (row.text("meta") for row in rows))).most_common(1)
    language = about.text("Gloss_Language") or (metas[0][0] if metas else "")
    groups = _sentence_rows(rows)
    ids = distinct(group[0].text("id") or group[0].text("row") for group in groups)
    return Text(
        name,
        tuple(
            _sentence(i, g, language, segmented, colon) for i, g in zip(ids, groups, strict=True)
        ),
        running=bool(rows[0].text("story")) and about.text("Type") != "list",
        language="" if rows[0].text("language") == NO_LANGUAGE else rows[0].text("language"),
        gloss_language=language,
    )


def read(source: Source) -> list[Text]:
    name = nfc(source.path.resolve().stem)
    source = metadata_file(source)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # csvw's, about metadata that it does not know
        dataset = open_dataset(source)
        rows, stories = list(example_rows(source, dataset)), text_rows(source, dataset)
    if not rows:
        first = f" {source.set_asides[0]}" if source.set_asides else ""
        raise source.error(0, f"the ExampleTable has no rows that can be read.{first}")
    if len(languages := Counter(row.text("language") for row in rows)) > 1:
        counts = ", ".join(f"{code} ({count})" for code, count in languages.most_common(10))
        source.set_aside(0, f"its examples are in {len(languages)} languages, all read: {counts}.")
    pairs = [
        pair
        for row in rows
        for pair in zip_longest(
            row.line("morphs") or row.text("text").split(), row.line("glosses"), fillvalue=""
        )
    ]
    segmented, colon = shows_morphs(pairs), colon_is_letter(word for word, _ in pairs)
    grouped: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        grouped.setdefault((row.text("story"), row.text("language")), []).append(row)
    for (story, _), group in grouped.items():
        if stories and story and story not in stories:
            group[0].report(f'the table of texts has no "{story}", so this text has no title.')
    about = [stories.get(story, Row({}, source)) for story, _ in grouped]
    titles = distinct(
        row.text("Title") or row.text("Name") or story or name
        for row, (story, _) in zip(about, grouped, strict=True)
    )
    texts = zip(titles, about, grouped.values(), strict=True)
    return [_text(*text, segmented, colon) for text in texts]
