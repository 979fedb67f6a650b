"""The largest file, line and word: what is within them reads, and what is beyond is refused."""

import os

import openpyxl
import pytest

from corpus.errors import InputError
from preprocess import formats
from preprocess.limits import FILE_MEGABYTES, FLEX_MEGABYTES, LINE_CHARACTERS, WORD_CHARACTERS
from tests.reading import saved, sentences

LINE = "kur " * (LINE_CHARACTERS // 4 - 1) + "sol."
WORD = "ka-" * (WORD_CHARACTERS // 3) + "ŋ"
FLEX = (
    '<document><interlinear-text><phrase><words><word><item type="txt">{}</item></word></words>'
    "</phrase></interlinear-text></document>"
)
TMX = (
    '<tmx><tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="qaa"><seg>a</seg></tuv></tu>'
    "</tmx>"
)


@pytest.mark.parametrize("line", [LINE, WORD, "山川日月，" * WORD_CHARACTERS], ids=len)
def test_what_is_within_the_limits_is_read(tmp_path, line):
    (sentence,) = sentences(saved(tmp_path, "a.txt", line, "monolingual"))
    assert sentence.text == line


@pytest.mark.parametrize(
    ("name", "template", "place"),
    [
        ("a.txt", "kur\n{}\n", "line 2"),
        ("a.csv", "word,gloss\n{},dog\n", "line 2"),
        ("a.tex", "\\ea\n{}\n\\z\n", "line 2"),
        ("a.flextext", FLEX, "sentence 1"),
        ("a.tmx", TMX, "sentence 1"),
    ],
    ids=["text", "table", "latex", "flex", "tmx"],
)
@pytest.mark.parametrize(
    ("long", "limit"),
    [(LINE + "!", "line or sentence is 100,000"), (WORD + "a", "word is 1,000")],
    ids=["line", "word"],
)
def test_one_character_more_is_refused(tmp_path, name, template, place, long, limit):
    with pytest.raises(InputError, match=f"{place}.*the limit for a {limit}"):
        formats.read(saved(tmp_path, name, template.format(long)))


def test_aligned_files_and_workbooks_have_the_limits_too(tmp_path):
    left, right = saved(tmp_path, "a.es", WORD + "a"), saved(tmp_path, "a.qaa", "kur")
    with pytest.raises(InputError, match=r"a.es, line 1.*limit for a word"):
        formats.read_pair(left, right)
    source, book = saved(tmp_path, "a.xlsx", "", "grammar"), openpyxl.Workbook()
    for row in (["word", "gloss"], ["a" * (WORD_CHARACTERS + 1), "dog"]):
        book.active.append(row)
    book.save(source.path)
    with pytest.raises(InputError, match="limit for a word"):
        formats.read(source)


@pytest.mark.skipif(os.name == "nt", reason="Windows would really write the gigabytes")
@pytest.mark.parametrize(
    ("name", "start", "megabytes"),
    [
        ("a.txt", "kur", FILE_MEGABYTES),
        ("a.xlsx", "PK", FILE_MEGABYTES),
        ("a.eaf", "<ANNOTATION_DOCUMENT>", FILE_MEGABYTES),
        ("a.xml", "<document>", FLEX_MEGABYTES),
    ],
)
def test_a_file_that_is_too_large_is_refused_unread(tmp_path, name, start, megabytes):
    source = saved(tmp_path, name, start + "\n" * 100_000)
    os.truncate(source.path, (megabytes + 1) * 10**6)
    with pytest.raises(InputError, match=f"the limit is {megabytes:,} MB"):
        formats.read(source)
    source.path.unlink()
