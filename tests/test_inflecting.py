"""`best` for inflection, and `morphloom apply` with its model."""

import csv
import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from corpus import lines, tasks
from corpus.model import Sentence, Text, Word
from corpus.tasks import inflection
from models.best import engine, folder, training
from models.best.inflection import edits
from models.best.inflection.edits import Request
from models.best.inflection.walks import END, Alphabet, Batch
from morphloom.cli import main
from preprocess import formats
from preprocess.source import Source
from sample import generate
from tests import projects

NOUNS = list(generate.PEOPLE | generate.THINGS | generate.PLACES)
CELLS = [
    list(filter(None, (number, owner, case)))
    for number in ("", "PL")
    for owner in ("", "1SG.POSS", "1PL.POSS")
    for case in ("ACC", "DAT", "LOC", "ABL")
]


def form(stem, cell):
    return Word(
        generate.word(stem, "", "n", cell).form, lemma=stem, features=";".join(["N", *cell])
    )


@cache
def forms():
    """Training lacks the last five nouns, and the last cell."""
    every = [form(stem, cell) for stem in NOUNS[:-5] for cell in CELLS[:-1]]
    return random.Random(1).sample(every, 340)


def listed(words):
    return [Text("forms", tuple(Sentence(str(n), (w,)) for n, w in enumerate(words)), False)]


def accuracy(model, words):
    asked = [training.shown("inflection", item) for item in listed(words)[0].sentences]
    return np.mean([f[0].form == w.form for f, w in zip(model.analyse(asked), words, strict=True)])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    train, dev = listed(forms()[:300]), listed(forms()[300:])
    options = {"practice": {"inflection": 100}}
    path = tmp_path_factory.mktemp("inflection")
    folder.save(
        training.train("inflection", train, dev, engine.material(train, [], []), options, 1), path
    )
    return path


def applied(model, tmp_path, name, content, output):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert main(["apply", str(model), str(tmp_path / name), str(tmp_path / output)]) == 0
    return tmp_path / output


@given(st.text("abcá ", min_size=1, max_size=12), st.text("abcá ", max_size=12), st.booleans())
def test_a_forms_actions_write_it_from_either_end(lemma, written, backward):
    request, written = Request(edits.letters(lemma), frozenset("X")), edits.letters(written)
    batch = Batch(Alphabet.of([(request, written)]), [request], backward)
    script = batch.scripts(np.array([0]), [written])[0].tolist()
    assert batch.written(0, script[: script.index(END)]) == written


@given(st.text(min_size=1), st.text(min_size=1))
def test_a_form_comes_back_from_its_line(lemma, written):
    word = Word(lines.unspell(lines.spell(written)), lemma=lemma, features="V;PST")
    assert inflection.restore(word, inflection.target(word)).form == word.form
    assert inflection.source(word).split()[-2:] == ["<V>", "<PST>"]


def test_an_affix_is_not_matched_by_chance_and_an_auxiliary_parts_no_verb():
    def changes(lemma, written):
        return [edit[1:] for edit in edits.between(lemma, written, "aeiou", 1)]

    assert changes("kunta", "kunnalta") == [("t", "n"), ("", "lta")]
    assert changes("kar zadan", "kar xaham zad") == [("", "xaham "), ("an", "")]


def test_new_lemmas_and_a_new_cell_are_inflected(model):
    loaded = folder.load(model)
    assert accuracy(loaded, [form(stem, cell) for stem in NOUNS[-5:] for cell in CELLS]) > 0.6
    assert accuracy(loaded, [form(stem, CELLS[-1]) for stem in NOUNS]) > 0.5


def test_lines_get_their_form_between_them_line_for_line(model, tmp_path, capsys):
    known = forms()[0]
    asked = f"tarla\tn;pl;loc\n\n{known.form}\t{forms()[0].features}\ntarla\tN;DUAL\n"
    rows = [r.split("\t") for r in lines.read(applied(model, tmp_path, "in.txt", asked, "out.tsv"))]
    assert rows[0] == ["tarla", "tarlalarda", "n;pl;loc"]
    assert not any(rows[1])
    assert rows[2][1] == known.form
    assert "never saw DUAL" in capsys.readouterr().out


TABLE = "lemma,gloss,N;LOC,N;PL;DAT,N;ABL\ntarla,=field,tarlada,,-\n<b>göl,lake,,göllere,?\n"


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx"])
def test_a_tables_gaps_are_filled_with_guesses_that_never_come_back_as_gold(
    model, tmp_path, output
):
    path = applied(model, tmp_path, "in.csv", TABLE, output)
    if output.endswith("csv"):
        first = list(csv.reader(lines.read(path)))[1]
    else:
        cells = list(load_workbook(path).active.rows)[1]
        assert (cells[1].data_type, cells[2].font.bold, cells[3].font.italic) == ("s", True, True)
        first = [cell.value for cell in cells]
    assert first[2] == "tarlada"
    assert first[3].startswith("?tarlalara (")
    source = Source(path, "paradigms")
    assert [w.form for w in tasks.items(inflection, formats.read(source))] == ["tarlada", "göllere"]
    assert len(source.set_asides) == 3


def test_whole_paradigms_are_laid_out_as_a_table_in_which_a_noun_gets_no_past(model, tmp_path):
    given = "lemma,form,features\ntarla,tarlada,LOC\ngöl,gölde,LOC\ngöl,gölden,ABL\ngel,geldi,PST\n"
    header, first, *_ = csv.reader(lines.read(applied(model, tmp_path, "in.csv", given, "out.csv")))
    assert header[2:] == ["LOC", "ABL", "PST"]
    assert (first[2], first[3][:6], first[4]) == ("tarlada", "?tarla", "")


def test_the_sheet_for_a_speaker_keeps_text_as_text(model, tmp_path):
    page = applied(model, tmp_path, "in.csv", TABLE, "out.html").read_text(encoding="utf-8")
    assert "<b>" not in page
    assert 'class="attested">tarlada' in page
    assert "?<bdi>tarlalara</bdi>" in page


def test_the_networks_and_the_tags_study_train_through_the_pipeline(
    tmp_path, conda_prefix, toolkits_python
):
    networks = "{epochs: 1, copies: 1, least_updates: 250, most_updates: 250}"
    files = {
        "forms.tsv": "".join(f"{w.lemma}\t{w.form}\t{w.features}\n" for w in forms()),
        "systems/inflection.yaml": "systems:\n"
        f"  best: {{recipe: best-edits, options: {{networks: {networks}}}}}\n"
        "  transformer-untagged: {recipe: rules, untagged: true}\n"
        "  transformer: {recipe: rules}\n",
    }
    config = "systems: best\nlanguages: {tr: {paradigms: forms.tsv}}\n"
    config += "studies: [{name: inflection-tags, languages: tr}]"
    project = projects.start(tmp_path, config, files)
    projects.run(project, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    networks = folder.load(project / "results/tr/models/inflection").scorers["transducers"]
    new = [form(stem, cell) for stem in NOUNS[-5:] for cell in CELLS]
    proposed = networks.propose(list(map(edits.request, new)))
    assert (
        np.mean([edits.letters(w.form) == p[0] for w, p in zip(new, proposed, strict=True)]) > 0.6
    )
    table = (project / "results/tables/tr.inflection-tags.tags.standard.md").read_text("utf-8")
    assert "over 4 pairs of seeds" in table
    untagged = next(project.glob("results/tr/runs/*/transformer-untagged/*/*/data/test.asked"))
    assert "<N>" not in untagged.read_text("utf-8")
    assert "<LOC>" in untagged.read_text("utf-8")
