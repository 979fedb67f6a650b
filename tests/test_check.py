"""`morphloom check` and `morphloom convert`, as a user runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from morphloom.cli import main

WORDS = "word,morphs,glosses\n" + "".join(
    f"{c}{v}ŋin,{c}{v}ŋ-in,{c}{v}-PL\n" for c in "ptkmnslw" for v in "aeiou"
)
MISTAKES = [
    ("a.flextext", b"", "a.flextext: the file is empty."),
    ("a.pdf", b"%PDF-1.4\n%\xe2\xe3\n", "a.pdf: this is a PDF"),
    ("a.fwbackup", b"PK\x03\x04\x9c", "Export Interlinear"),
    ("a.fwdata", b"<languageproject/>", "Export Interlinear"),
    ("a.xml", b"<document>\n<item></document>", "a.xml, line 2: this is not well-formed XML"),
    ("a.db", b"\\ref 1\n\\tx t\xfcr\n", "a.db, line 2: this is not utf-8 text"),
]


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(language):
        Path("config.yaml").write_text(f"effort: quick\nlanguages:\n  kur: {language}\n", "utf-8")
        return main(["check"]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(("name", "content", "said"), MISTAKES)
def test_a_mistaken_file_gets_one_line(check, capsys, name, content, said):
    Path(name).write_bytes(content)
    assert main(["convert", name, "out.tsv"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    status, _, errors = check(f"{{igt: {name}}}")
    assert (status, errors.splitlines()[0]) == (1, line)


def test_a_code_page_is_read_once_it_is_named(check):
    Path("a.db").write_bytes(b"\\ref 1\n\\tx t\xfcr\n\\mb t\xfcr\n\\ge door\n")
    assert "encoding: {a.db: windows-1252}" in check("{igt: a.db}")[2]
    assert check("{igt: a.db, encoding: {a.db: windows-1252}}")[0] == 0


def test_unequal_parallel_files(check):
    Path("a.es").write_text("uno\ndos\n")
    Path("a.kur").write_text("ta\n")
    status, _, errors = check("{parallel: {source: a.es, target: a.kur}}")
    assert status == 1
    assert errors.startswith("a.es: it has 2 lines but a.kur has 1.")


def test_other_files_in_a_folder_are_listed_and_stop_nothing(check):
    Path("texts").mkdir()
    Path("texts/a.csv").write_text(WORDS, "utf-8")
    Path("texts/a.wav").write_bytes(b"RIFF\xff")
    Path("texts/draft.eaf").touch()
    status, said, _ = check("{grammar: texts}")
    assert status == 0
    assert "Set aside: 2" in said
    assert "draft.eaf: the file is empty." in said
    assert "for lack of data" not in said.split("kur.inflection")[0]


def test_no_model_is_promised_for_words_glossed_whole(check):
    Path("a.txt").write_text("(1) kurin solmi\ndog.PL see.PST\n‘The dogs saw.’\n", "utf-8")
    status, said, _ = check("{grammar: a.txt}")
    assert status == 0
    assert "2 of 2 words are glossed as a whole" in said
    assert "\n0 models to train" in said


def test_an_ascii_locale(check):
    Path("a.csv").write_text(WORDS + "ŋa,ŋ-a,dog\n", "utf-8")
    _, said, _ = check("{grammar: a.csv}")
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    root = {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-m", "morphloom", "check"]
    done = subprocess.run(command, env=os.environ | plain | root, capture_output=True, check=True)
    assert '"ŋ-a"' in said
    assert done.stdout.decode().splitlines() == said.splitlines()


def test_the_wixarika_bible_is_in_another_spelling(check, public):
    train = public / "americasnlp2021/hch/train"
    _, said, _ = check(
        f"{{parallel: {{source: '{train}.es', target: '{train}.hch'}}, "
        f"bible: '{public}/bibles/ebible/hchNT.txt'}}"
    )
    assert "only parallel has k + w o, and only bible has ü q. 11% of the words" in said
