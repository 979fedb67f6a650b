import csv
import re

import pytest

from corpus.model import Morph, Sentence, Word
from eval import compare, score, tables

NAME = r"=a|b_c & 100% <i>*#1*"


def run(wrong):
    gold = [Word(f"w{n}s", (Morph(f"w{n}"), Morph("s", boundary="-"))) for n in range(40)]
    given = [Word(w.form, (Morph(w.form),)) if n < wrong else w for n, w in enumerate(gold)]
    pairs = [(Sentence("", (a,)), Sentence("", (b,))) for a, b in zip(gold, given, strict=True)]
    return {"parts": {"test": score.scored("segmentation", pairs)}}


def saved(folder, runs):
    table = compare.comparison("segmentation", runs, "test", ["word_accuracy"], [])
    named = {"language": "n_t", "title": "R&D", "domain": "", "part": "test"}
    tables.save(table | named, folder / "table.json")
    return {kind: (folder / f"table.{kind}").read_text("utf-8") for kind in ("tsv", "md", "tex")}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("table"), {"base": [run(20)], NAME: [run(4)]})


def test_markdown_keeps_its_columns(written):
    rows = [line for line in written["md"].splitlines() if line.startswith("|")]
    assert len({len(re.findall(r"(?<!\\)\|", row)) for row in rows}) == 1
    assert rows[-1].startswith(r"| =a\|b\_c & 100% \<i\>\*#1\* | **90.0** [")


def test_latex_keeps_its_columns(written):
    rows = [line for line in written["tex"].splitlines() if line.endswith(r"\\")]
    assert len({len(re.findall(r"(?<!\\)&", row)) for row in rows}) == 1
    assert rows[-1].startswith(
        r"=a\textbar{}b\_c \& 100\% \textless{}i\textgreater{}*\#1* & \textbf{90.0}"
    )
    assert r"\caption{n\_t: R\&D (test)." in written["tex"]
    assert r"95\% intervals" in written["tex"]


def test_a_spreadsheet_gets_numbers_and_no_formula(written):
    rows = csv.DictReader(written["tsv"].splitlines(), delimiter="\t")
    base, ours = (row for row in rows if row["metric"] == "word_accuracy")
    assert (float(base["value"]), float(ours["value"])) == (50, 90)
    assert float(ours["ci_low"]) < 90 < float(ours["ci_high"])
    assert ours["system"].endswith(NAME)
    assert not ours["system"].startswith("=")


def test_a_gain_within_chance_is_not_bold(tmp_path):
    markdown = saved(tmp_path, {"base": [run(5)], "ours": [run(4)]})["md"]
    assert "| ours | 90.0 [" in markdown
    assert "unclear (+2.5" in markdown


def test_a_score_is_not_bold_below_one_that_is_tested_against_it():
    runs = {"base": [run(20)], "good": [run(5)], "better": [run(4)]}
    table = compare.comparison("segmentation", runs, "test", ["word_accuracy"], ["base", "good"])
    assert not any(cell.bold for row in tables.grid(table) for cell in row)
    del table["rows"][-1]
    assert tables.grid(table)[-1][1].bold


def test_several_runs_give_their_mean_and_spread(tmp_path):
    assert re.search(r"\| 85.0 \[.*\] ±7.1 \|", saved(tmp_path, {"ours": [run(4), run(8)]})["md"])


def test_two_systems_with_the_same_input_are_not_compared(tmp_path):
    same = run(4) | {"input": "one checksum"}
    markdown = saved(tmp_path, {"base": [same], "twin": [same]})["md"]
    assert "| twin" not in markdown
    assert "Not shown: twin. Refused" in markdown
