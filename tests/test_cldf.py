import csv
import json
import socket
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycldf import Dataset, Generic

from corpus.errors import InputError
from corpus.model import Morph, Sentence, Text, Word
from postprocess.formats import write
from tests import strategies
from tests.xml_reading import analyses, counts, read, sentences, words

DOGS_SEE = [("Kurin", "kur-in", "dog-PL"), ("sol", "sol", "see")]
ROW = {
    "Language_ID": "qaa",
    "Primary_Text": "Kurin sol.",
    "Analyzed_Word": ["kur-in", "sol"],
    "Gloss": ["dog-PL", "see"],
    "Translated_Text": "Dogs see.",
}


def dataset(folder, *rows, columns=()):
    made = Generic.in_dir(folder)
    made.add_component("ExampleTable", *columns)
    return made.write(ExampleTable=[{"ID": f"e{n}"} | ROW | row for n, row in enumerate(rows, 1)])


def test_a_folder_reads_as_its_metadata_file_does(tmp_path):
    metadata = dataset(tmp_path, {"Comment": "fast"})
    (tmp_path / "metadata.json").write_text("{}")
    texts, asides = read(tmp_path)
    (sentence,) = sentences(texts)
    assert analyses(texts) == DOGS_SEE
    assert (sentence.id, sentence.text, sentence.others) == (
        "e1",
        "Kurin sol.",
        (("note", "fast"),),
    )
    assert (texts[0].language, texts[0].running, asides) == ("qaa", False, [])
    assert read(metadata)[0][0].sentences == texts[0].sentences


def test_a_hyphenated_primary_text_and_a_header_in_another_case(tmp_path):
    metadata = dataset(tmp_path, {"Primary_Text": "Kur-in sol."})
    table = tmp_path / "examples.csv"
    table.write_bytes(table.read_bytes().replace(b",Gloss,", b",gloss,"))
    assert analyses(read(metadata)[0]) == DOGS_SEE


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("spelling", [str.upper, " {} ".format, lambda x: x.replace("_", " ")])
def test_a_table_that_a_spreadsheet_saved_its_own_way(tmp_path, delimiter, spelling):
    metadata = dataset(tmp_path, {}, {"Gloss": ["", "see"], "Translated_Text": 'a; b, "c"'})
    clean, table = read(metadata), tmp_path / "examples.csv"
    header, *rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
    with table.open("w", encoding="utf-8-sig", newline="") as file:
        saved = [["Examples"], map(spelling, header), [], *rows, [""] * len(header)]
        csv.writer(file, delimiter=delimiter).writerows(saved)
    texts, (title,) = read(metadata)
    assert (texts, []) == clean
    assert [morph.gloss for morph in sentences(texts)[1].words[1].morphs] == ["see"]
    assert '"Examples" is taken for a title' in title


def test_a_zipped_table(tmp_path):
    metadata, table = dataset(tmp_path, {}), tmp_path / "examples.csv"
    with zipfile.ZipFile(f"{table}.zip", "w") as archive:
        archive.write(table, table.name)
    table.unlink()
    assert analyses(read(metadata)[0]) == DOGS_SEE


def test_formatted_times_are_read_and_others_reported(tmp_path):
    row = {"Start_ms": "2,000", "End_ms": "soon"}
    texts, (aside,) = read(dataset(tmp_path, row, columns=tuple(row)))
    assert [(sentence.start, sentence.end) for sentence in sentences(texts)] == [(2000, None)]
    assert 'end "soon"' in aside


def test_phrases_are_joined_into_sentences(tmp_path):
    columns = ("Text_ID", "Sentence_Number", "Phrase_Number")
    rows = [dict(zip(columns, place, strict=True)) for place in ("a11", "a12", "a21", "b11")]
    texts, _ = read(dataset(tmp_path, *rows, columns=columns))
    assert [[len(s.words) for s in text.sentences] for text in texts] == [[6, 3], [3]]


def test_bad_words_rows_and_starred_examples_are_reported(tmp_path):
    rows = {"Gloss": ["dogs", "see"]}, {"Primary_Text": "*Sol kurin."}, {"ID": "x"}, {}, {}
    metadata = dataset(tmp_path, *rows)
    table = tmp_path / "examples.csv"
    table.write_bytes(table.read_bytes().replace(b"\nx,", b"\n,"))
    texts, asides = read(metadata)
    assert counts(texts) == (3, 6, 5)
    assert len(asides) == 3
    assert any("examples.csv, line 2" in aside and "kur-in" in aside for aside in asides)


def test_words_glossed_whole_are_not_segmented(tmp_path):
    texts, _ = read(dataset(tmp_path, {"Analyzed_Word": ["kurin", "sol"], "Gloss": ["dogs", "…"]}))
    assert [(word.gloss, word.morphs) for word in words(texts)] == [("dogs", ()), ("", ())]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Generic-metadata.json", b"{", "not valid JSON"),
        ("Generic-metadata.json", b"[1]", "not CLDF metadata"),
        ("Generic-metadata.json", b'{"tables": [{"url": "a.csv"}]}', "no ExampleTable"),
        ("examples.csv", b"Word\nsol\n", "missing required columns"),
        ("examples.csv", b"ID\n\xe9\n", "examples.csv"),
        ("examples.csv", b"", "no rows"),
        ("other-metadata.json", b"{}", "several CLDF datasets"),
    ],
)
def test_unreadable_datasets_get_a_sentence(tmp_path, name, content, message):
    dataset(tmp_path, {})
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path)


def test_remote_tables_are_not_fetched(tmp_path):
    metadata = dataset(tmp_path, {})
    with socket.create_server(("127.0.0.1", 0)) as own:
        description = json.loads(metadata.read_text(encoding="utf-8"))
        description["tables"][0]["url"] = f"http://127.0.0.1:{own.getsockname()[1]}/examples.csv"
        metadata.write_text(json.dumps(description))
        with pytest.raises(InputError, match="nothing is downloaded"):
            read(metadata)


# Angle brackets are Leipzig notation for an infix.
value = strategies.strings(strategies.AWKWARD.replace("<", ""))
optional = st.just("") | value
word = strategies.words(
    morphs=st.just(())
    | strategies.morph_lists(form=value, gloss=optional, underlying=optional, pos=optional),
    gloss=optional,
    pos=optional,
    status=st.sampled_from(["", "predicted", "reviewed"]),
    confidence=st.none() | st.sampled_from([0.0, 0.25, 1.0]),
) | st.just(Word(",", punctuation=True))
corpora = strategies.corpora(
    word,
    speaker=optional,
    start=st.none() | st.integers(0, 10**7),
    translations=st.tuples(st.tuples(st.just("en"), value), st.tuples(st.just("tpi"), value)),
    others=st.just(()) | st.tuples(st.tuples(st.sampled_from(["note", "genre"]), value)),
)


@settings(max_examples=30)
@given(corpora)
def test_writing_then_reading_returns_the_corpus(tmp_path, texts):
    texts = [replace(text, language="qaa-x-kur", gloss_language="en") for text in texts]
    assert write(texts, tmp_path / "out.json") == []
    assert Dataset.from_metadata(tmp_path / "out.json").validate()
    assert read(tmp_path / "out.json") == (texts, [])


def test_files_are_named_after_the_output_and_losses_are_counted(tmp_path):
    null = Word("sol", (Morph("sol", "see", kind="root"), Morph("", "3", "-")))
    text = Text("t", (Sentence("1", (null,)), Sentence("2", text="Not yet tokenised.")), False)
    assert write([text], tmp_path / "my story.json") == ["morph types left out: 1"]
    names = {path.name.removeprefix("my story") for path in tmp_path.iterdir()}
    assert names == {".json", "-examples.csv", "-languages.csv", "-texts.csv"}
    assert Dataset.from_metadata(tmp_path / "my story.json").validate()
    (again,), _ = read(tmp_path / "my story.json")
    assert analyses([again]) == analyses([text])
    assert (again.sentences[1], again.running, again.language) == (text.sentences[1], False, "")


def test_a_real_dataset(public):
    texts, asides = read(public / "field/cldf/qiang")
    # The table has 3950 cells, but one word is broken across two of them after a hyphen.
    assert (len(texts), counts(texts), len(asides)) == (6, (285, 3949, 3935), 14)
    assert ("zəple:", "zəp-le:", "earth-DEF:CL") in analyses(texts)


def test_a_real_export_is_written_as_valid_cldf(public, tmp_path):
    texts, _ = read(public / "field/flex/vatlongos.xml")
    write(texts, tmp_path / "out.json")
    assert Dataset.from_metadata(tmp_path / "out.json").validate()
    assert analyses(read(tmp_path / "out.json")[0]) == analyses(texts)
