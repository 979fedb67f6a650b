import csv
import weakref
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.model import Morph, Sentence, Text, Word
from postprocess.formats import write, write_chunks
from preprocess import formats
from preprocess.source import Source
from tests.strategies import AWKWARD, morph_lists, strings

VALUE = strings(AWKWARD + "∅013")
MAYBE = st.just("") | VALUE
NAMED = st.lists(
    st.tuples(st.sampled_from(["note", "gloss:es", "Note", "word"]), VALUE), max_size=3
)
OTHERS = NAMED.map(tuple)
MORPHS = morph_lists(
    form=MAYBE, gloss=MAYBE, kind=MAYBE, underlying=MAYBE, pos=MAYBE, others=OTHERS
)
WORDS = st.builds(
    Word,
    form=VALUE,
    morphs=st.just(()) | MORPHS,
    gloss=MAYBE,
    pos=MAYBE,
    punctuation=st.booleans(),
    status=st.sampled_from(["", "predicted", "reviewed"]),
    confidence=st.none() | st.floats(0, 1).map(lambda share: round(share, 15)),  # as Excel has
    lemma=MAYBE,
    features=MAYBE,
    others=OTHERS,
).map(lambda word: word if word.status else replace(word, confidence=None))
SENTENCES = st.builds(
    Sentence,
    id=st.sampled_from(["1", "1.", "1.10", "MAR 1"]),
    words=st.lists(WORDS, max_size=2).map(tuple),
    text=MAYBE | st.just("two\nlines\tand a tab"),
    translations=st.lists(st.tuples(st.sampled_from(["", "en", "es"]), VALUE), max_size=3).map(
        tuple
    ),
    speaker=MAYBE,
    start=st.none() | st.integers(0, 10**7),
    end=st.none() | st.integers(0, 10**7),
    others=OTHERS,
)
TEXTS = st.builds(
    Text,
    id=st.sampled_from(["story", "Story", "=2"]),
    sentences=st.lists(SENTENCES, max_size=2).map(tuple),
    running=st.booleans(),
    language=MAYBE,
    gloss_language=MAYBE,
    others=OTHERS,
)

TAXES = Word("taxes", (Morph("tax", "levy", pos="n"), Morph("es", "PL", "-", pos="sfx")))
GUESS = Word(
    "=tsu", (Morph("", "3"), Morph("tsu", "DEC", "-")), status="predicted", confidence=0.25
)
STORY = [
    Text(
        "story",
        (
            Sentence("1.1", (TAXES, Word(",", punctuation=True)), translations=(("en", "a; b"),)),
            Sentence("1.10", (GUESS,)),
        ),
    )
]


def read(path):
    source = Source(path, "igt")
    return formats.read(source), [aside.reason for aside in source.set_asides]


def written(folder):
    write(STORY, folder / "words.tsv")
    with (folder / "words.tsv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def saved(folder, rows, delimiter=","):
    with (folder / "words.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return read(folder / "words.csv")


@pytest.mark.parametrize("name", ["words.tsv", "words.xlsx"])
@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_nothing_is_lost(tmp_path, name, texts):
    assert write(texts, tmp_path / name) == []
    assert read(tmp_path / name) == (texts, [])


def test_a_short_table_is_not_taken_for_a_glossed_example(tmp_path):
    texts = [Text("=2", (Sentence("1", (Word("kurin", TAXES.morphs, "PL"),) * 2),))]
    write(texts, tmp_path / "words.tsv")
    assert read(tmp_path / "words.tsv") == (texts, [])


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    write(STORY, tmp_path / "words.xlsx")
    row = openpyxl.load_workbook(tmp_path / "words.xlsx").active[4][1:6]
    assert [cell.value for cell in row] == ["1.10", "=tsu", "-tsu", "3-DEC", 0.25]
    assert [cell.data_type for cell in row] == ["s", "s", "s", "s", "n"]


def test_alternatives_are_legible_and_read_back(tmp_path):
    others = (
        Word(
            "=tsu", (Morph("t", "a-b"), Morph("su", "PL", "=")), status="predicted", confidence=0.2
        ),
        Word("=tsu", (Morph("", "go | out"),), status="predicted"),
    )
    texts = [Text("t", (Sentence("1", (replace(GUESS, alternatives=others),)),))]
    write(texts, tmp_path / "words.tsv")
    assert "\tt=su ‘a\\-b=PL’ 0.20 | ∅ ‘go | out’\t" in (tmp_path / "words.tsv").read_text("utf-8")
    assert read(tmp_path / "words.tsv") == (texts, [])


@pytest.mark.parametrize("name", ["words.tsv", "words.xlsx", "words.flextext"])
def test_chunks_of_one_text_are_joined(tmp_path, name):
    (story,) = STORY
    other = replace(story, id="other")
    write_chunks(
        [*(replace(story, sentences=(s,)) for s in story.sentences), other], tmp_path / name
    )
    write([story, other], tmp_path / f"whole-{name}")
    assert read(tmp_path / name)[0] == read(tmp_path / f"whole-{name}")[0]


def test_chunks_are_let_go_as_they_are_written(tmp_path):
    class Watched(Sentence):
        pass

    alive, most = weakref.WeakSet(), []

    def chunks():
        for number in range(20):
            alive.add(sentence := Watched(str(number), (TAXES,), speaker="A" * (number == 19)))
            most.append(len(alive))
            yield Text("t", (sentence,))

    write_chunks(chunks(), tmp_path / "words.tsv")
    (text,), _ = read(tmp_path / "words.tsv")
    assert (len(text.sentences), text.sentences[-1].speaker) == (20, "A")
    assert max(most) <= 4


def test_only_columns_that_hold_something_are_written(tmp_path):
    rows = written(tmp_path)
    assert " ".join(rows[0]) == (
        "text sentence word morphs glosses confidence status morph_pos translation:en order"
    )
    assert (rows[0]["morphs"], rows[0]["glosses"]) == ("tax-es", "levy-PL")
    assert (rows[2]["word"], rows[2]["glosses"]) == ("'=tsu", "'3-DEC")


def test_reads_back_from_a_sorted_csv_with_semicolons_and_decimal_commas(tmp_path):
    rows = [row | {"confidence": row["confidence"].replace(".", ",")} for row in written(tmp_path)]
    assert saved(tmp_path, rows[::-1], ";") == (STORY, [])


def test_reads_back_from_a_workbook(tmp_path):
    rows = written(tmp_path)
    book = openpyxl.Workbook()
    book.active.append(list(rows[0]))
    for row in rows:
        numbers = {name: float(row[name]) for name in ("confidence", "order") if row[name]}
        book.active.append(list((row | numbers).values()))
    book.save(tmp_path / "words.xlsx")
    assert read(tmp_path / "words.xlsx") == (STORY, [])


def test_a_correction_outlives_stale_side_columns(tmp_path):
    rows = written(tmp_path)
    rows[0] |= {"morphs": "tax-e-s", "glosses": "levy-EP-PL"}
    (text,), reasons = saved(tmp_path, rows)
    morphs = text.sentences[0].words[0].morphs
    assert [(morph.gloss, morph.pos) for morph in morphs] == [("levy", ""), ("EP", ""), ("PL", "")]
    assert reasons == ['morph_pos "n-sfx" does not fit the 3 morphs, and is left out.']


def test_too_few_glosses_cost_that_word_alone(tmp_path):
    rows = written(tmp_path)
    rows[0]["morphs"] = "tax-e-s"
    (text,), (reason,) = saved(tmp_path, rows)
    assert text.sentences[0].words[0] == Word(
        "taxes", (), "levy-PL", others=(("morphs", "tax-e-s"),)
    )
    assert text.sentences[1] == STORY[0].sentences[1]
    assert "3 morphs" in reason


def test_an_inserted_row_joins_the_sentence_above(tmp_path):
    rows = written(tmp_path)
    rows.insert(1, {"word": "rise"})
    (text,), _ = saved(tmp_path, rows)
    assert [word.form for word in text.sentences[0].words] == ["taxes", "rise", ","]


@pytest.mark.parametrize(("status", "gold"), [("", False), ("ok", False), ("Reviewed", True)])
def test_a_row_with_a_confidence_is_gold_only_once_reviewed(tmp_path, status, gold):
    rows = written(tmp_path)
    rows[2]["status"] = status
    (text,), _ = saved(tmp_path, rows)
    assert text.sentences[1].words[0].analysed is gold


def test_a_row_of_totals_or_of_units_is_reported_and_left_out(tmp_path):
    units = {"sentence": "-", "confidence": "%", "order": "-"}
    total = {"text": "Total", "sentence": "3.3", "order": "6"}
    first, *rest = written(tmp_path)
    rows = [dict.fromkeys(first, "") | units, first, *rest, total]
    assert saved(tmp_path, rows) == (STORY, ["the row has no word, and is left out."] * 2)


def test_a_row_of_ids_may_head_the_rows_below_it(tmp_path):
    rows = [{"text": "t", "sentence": "7", "word": ""}, {"word": "kur"}, {"word": "sol"}]
    assert saved(tmp_path, rows) == ([Text("t", (Sentence("7", (Word("kur"), Word("sol"))),))], [])


@pytest.mark.parametrize(
    ("level", "usual", "retyped"),
    [("text", "story", "STORY"), ("text", "story", "story."), ("sentence", "1.1", "１.1")],
)
def test_a_retyped_id_starts_nothing_new(tmp_path, level, usual, retyped):
    rows = written(tmp_path)
    rows[0][level] = retyped
    assert saved(tmp_path, rows) == (STORY, [f'{level} "{retyped}" is taken for "{usual}".'])


def test_headers_in_capitals_and_formatted_numbers(tmp_path):
    rows = [row | {"start": "", "order": f"{n},000"} for n, row in enumerate(written(tmp_path), 1)]
    rows[0]["start"], rows[2]["start"], rows[2]["confidence"] = "2,500", "2.5", "０．２５"
    (text,), (reason,) = saved(tmp_path, [{k.upper(): v for k, v in r.items()} for r in rows])
    assert text.sentences == (replace(STORY[0].sentences[0], start=2500), STORY[0].sentences[1])
    assert reason.startswith('start "2.5" is not a whole number of milliseconds')
