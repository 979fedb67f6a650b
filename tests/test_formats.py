"""Which reader gets a file, and what is said of files that none can read."""

import openpyxl
import pytest

from corpus.errors import InputError
from preprocess import formats
from preprocess.source import Source
from tests.reading import reports, saved, sentences, words

ROWS = [
    ("word", "morphs", "glosses"),
    ("kurin", "kur-in", "dog-PL"),
    ("solmi", "sol-mi", "see-PST"),
]


def glossed(source):
    return [[(morph.form, morph.gloss) for morph in word.morphs] for word in words(source)]


@pytest.mark.parametrize("name", ["a.flextext", "a.eaf", "a.tex", "a.json", "a.xlsx", "a.usfm"])
@pytest.mark.parametrize("content", ["", "\ufeff\r\n"])
def test_an_empty_file_of_any_kind_is_called_empty(tmp_path, name, content):
    with pytest.raises(InputError, match=rf"{name}: the file is empty\.$"):
        formats.read(saved(tmp_path, name, content))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "".join('"' + '"\t"'.join(row) + '"\n' for row in ROWS)),
        ("a.tsv", "```tsv\n" + "".join("\t".join(row) + "\n" for row in ROWS) + "```\n"),
        ("a.md", "```\nkur-in sol-mi\ndog-PL see-PST\n‘The dogs saw.’\n```\n"),
        ("a.tsv", "text\tsentence\tmorphs\tglosses\torder\n"
         "t\t1\tkur-in\tdog-PL\t1\nt\t1\tsol-mi\tsee-PST\t2\n"),
    ],
)  # fmt: skip
def test_quotes_fences_and_a_lost_column_change_nothing(tmp_path, name, content):
    source = saved(tmp_path, name, content, "igt")
    assert [word.form for word in words(source)] == ["kurin", "solmi"]
    assert glossed(source) == [[("kur", "dog"), ("in", "PL")], [("sol", "see"), ("mi", "PST")]]
    assert reports(source) == []


@pytest.mark.parametrize(
    ("name", "template", "key"),
    [
        ("a.txt", "{}", "apply"),
        ("a.txt", "MAT 1:1 {}", "bible"),
        ("a.usfm", "\\id MAT\n\\c 1\n\\v 1 {}", "bible"),
        ("a.csv", "source,target\nDogs saw.,{}", "parallel"),
    ],
)
def test_a_no_break_space_is_a_space(tmp_path, name, template, key):
    (sentence,) = sentences(saved(tmp_path, name, template.format("kurin\u00a0solmi"), key))
    assert sentence.text == "kurin solmi"


def test_a_cell_may_break_its_line_after_a_comma(tmp_path):
    content = 'source,target\n"It saw,\nand went.",solmi talmi\nDogs go.,kurin tal\n'
    found = sentences(saved(tmp_path, "a.csv", content, "parallel"))
    assert [sentence.text for sentence in found] == ["solmi talmi", "kurin tal"]


def test_a_sheet_of_notes_is_reported_and_not_read(tmp_path):
    source = saved(tmp_path, "a.xlsx", "", "grammar")
    book = openpyxl.Workbook()
    book.active.append(["Typed in March"])
    sheet = book.create_sheet("Verbs")
    for row in ROWS:
        sheet.append(row)
    book.save(source.path)
    assert [sentence.written for sentence in sentences(source)] == ["kurin", "solmi"]
    assert "left out" in reports(source)[0][1]
    assert [text.id for text in formats.read(source)] == ["a"]


def test_words_that_share_a_cell_are_one_word(tmp_path):
    content = (
        "\\ea \\emph{mar tuk solmi}\\\\\n\\gll {mar tuk} sol-mi\\\\\n"
        "thunder see-\\textsc{pst}\\\\\n"
        "\\glt `It saw thunder.'\n\\z\n"
    )
    source = saved(tmp_path, "a.tex", content, "grammar")
    assert [word.form for word in words(source)] == ["mar tuk", "solmi"]
    assert glossed(source)[0] == [("mar tuk", "thunder")]


def test_unseen_padding_and_empty_media_are_no_values(tmp_path):
    (sentence,) = sentences(saved(tmp_path, "a.txt", "\\t kur\n\\g dog\n\\l \u200bA dog.\n"))
    assert sentence.translations == (("", "A dog."),)
    content = (
        '<document><interlinear-text><media-files><media guid="1" location=""/></media-files>'
        "</interlinear-text></document>"
    )
    assert formats.read(saved(tmp_path, "a.flextext", content))[0].others == ()


def test_one_sentence_that_repeats_a_word_is_no_table(tmp_path):
    (tmp_path / "one.txt").write_text("adam ve kadın eve ve okula geldi.\n", encoding="utf-8")
    assert formats.recognise(Source(tmp_path / "one.txt")) == "plain"
