"""The whole pipeline, through the command."""

import csv
import shutil
from dataclasses import replace

import pytest
import yaml

from corpus import lines, store
from corpus.model import Morph
from models.best import folder as model_folder
from models.best import training
from models.best.candidates import flat, open_words
from morphloom import WORKFLOW
from postprocess import formats as writers
from preprocess import formats
from preprocess.source import Source
from tests import projects, toys

CONFIG = """\
effort: quick
systems: [morfessor, lookup]
languages:
  turkish:
    igt: texts/
"""
SPLIT = "results/turkish/splits/glossing/texts"


def written(folder, pattern="results/**/*"):
    """When each file was last written."""
    files = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_mtime_ns for path in files}


def scores(folder, metric="word_accuracy"):
    rows = csv.DictReader(lines.read(folder / "results/scores.tsv"), delimiter="\t")
    return {(r["language"], r["system"]): float(r["value"]) for r in rows if r["metric"] == metric}


def add(folder, text):
    (folder / "config.yaml").write_text(CONFIG + text)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = projects.start(tmp_path_factory.mktemp("run") / "Ayşe's field notes", CONFIG)
    projects.run(folder)
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A copy of the finished project, with its files' times."""
    return shutil.copytree(finished, tmp_path / "a copy")


def test_a_run_in_a_path_with_spaces_writes_the_report_and_tables(finished):
    assert scores(finished).keys() == {("turkish", "morfessor"), ("turkish", "lookup")}
    assert all(0 < value < 100 for value in scores(finished).values())
    assert "morfessor" in (finished / "results/report.html").read_text(encoding="utf-8")
    for kind in ("tsv", "md", "tex"):
        table = finished / f"results/tables/turkish.glossing.quick.{kind}"
        assert "lookup" in table.read_text(encoding="utf-8")


def test_a_second_run_does_nothing(project):
    before = written(project)
    assert "Nothing to be done" in projects.run(project)
    assert written(project) == before


def test_adding_a_language_reruns_nothing_of_the_others(project):
    before = written(project, "results/turkish/**/*") | written(project, "results/tables/turk*")
    add(project, "  other:\n    igt: texts/story-0[3-7].txt\n    systems: lookup\n")
    printed = projects.run(project)
    assert before.items() <= written(project).items()
    assert {("turkish", "lookup"), ("other", "lookup")} <= scores(project).keys()
    assert "other glossing, lookup, texts: training on" in printed
    assert "(100%) done" in printed
    assert "Finished jobid" not in printed


def test_changing_effort_deletes_nothing(project):
    everything, runs = written(project), written(project, "results/turkish/**/*")
    projects.run(project, "--config", "effort=standard")
    assert everything.keys() < written(project).keys()
    assert runs.items() <= written(project).items()
    assert (project / "results/turkish/runs/glossing/lookup/standard/texts/scores.json").exists()


def test_changing_the_test_answers_changes_no_model_and_no_prediction(project):
    def learned():
        paths = written(project, "results/*/runs/**/model/*") | written(project, "**/*.nbest")
        return {p: (project / p).read_bytes() for p in paths if not p.endswith("record.json")}

    add(project, "    systems: [morfessor, lookup, best]\n    tasks: [segmentation, glossing]\n")
    projects.run(project)
    before, times, old_scores = learned(), written(project), scores(project)
    test = {
        s.skeleton for text in store.load(project / SPLIT / "test.jsonl") for s in text.sentences
    }

    def spoilt(sentence):
        words = (replace(w, morphs=w.morphs and (Morph(w.form, "WRONG"),)) for w in sentence.words)
        return replace(sentence, words=tuple(words)) if sentence.skeleton in test else sentence

    for path in (project / "texts").iterdir():
        texts = formats.read(Source(path))
        writers.write([replace(t, sentences=tuple(map(spoilt, t.sentences))) for t in texts], path)
    projects.run(project)
    assert before
    assert all(written(project)[path] > times[path] for path in before)
    assert learned() == before
    assert scores(project)["turkish", "lookup"] == 0 < old_scores["turkish", "lookup"]


def test_outside_predictions_join_the_tables_only_if_they_line_up(project):
    gold = lines.read(project / SPLIT / "test.tgt")
    add(project, "    outputs: {mine: my predictions.txt}\n")
    lines.write(gold[1:], project / "my predictions.txt")
    printed = projects.run(project, fails=True)
    assert (
        f"my predictions.txt: it has {len(gold) - 1} predictions for {len(gold)} words" in printed
    )
    assert "Traceback" not in printed

    lines.write(gold, project / "my predictions.txt")
    projects.run(project)
    assert scores(project)["turkish", "mine"] == 100
    table = lines.read(project / "results/tables/turkish.glossing.quick.md")
    assert any(row.startswith("| mine | **100.0**") and "better" in row for row in table)


def test_a_failed_job_prints_its_cause_and_fails_the_next_run_too(project):
    (project / "broken.flextext").write_text("<document>\n<interlinear-text>\n</document>\n")
    add(project, "  other:\n    igt: broken.flextext\n")
    for _ in range(2):
        printed = projects.run(project, fails=True)
        assert "other igt: failed. broken.flextext, line 3" in printed
        assert "Traceback" not in printed


def test_cuda_without_a_gpu_fails_before_any_job(tmp_path):
    config = "device: cuda\nsystems: [joint]\nlanguages: {turkish: {igt: texts/}}\n"
    printed = projects.run(
        projects.start(tmp_path, config), fails=True, PATH=projects.bare(tmp_path)
    )
    assert '"device: cuda", but `nvidia-smi` finds no GPU' in printed
    assert not (tmp_path / "results").exists()


def test_without_conda_init_starts_at_quick_and_neural_systems_say_what_they_need(tmp_path):
    projects.python(tmp_path, "-m", "morphloom", "init", "x y", PATH="")
    project = tmp_path / "x y"
    assert "at effort quick" in projects.python(project, "-m", "morphloom", "check")
    printed = projects.run(
        project, "--config", "effort=standard", fails=True, PATH=projects.bare(tmp_path)
    )
    assert "need conda on the PATH" in printed
    assert "already there" in projects.python(
        tmp_path, "-m", "morphloom", "init", "x y", fails=True
    )


def test_a_users_own_recipes_run_through_both_toolkits(tmp_path, conda_prefix, toolkits_python):
    files = {}
    for task, engine in (("segmentation", "opennmt"), ("glossing", "fairseq")):
        options = toys.options(engine, 250, 50)
        recipe = {"engine": engine, "options": options, "decode": toys.DECODE[engine]}
        files[f"recipes/{engine}.yaml"] = yaml.safe_dump(recipe)
        files[f"systems/{task}.yaml"] = f"systems: {{{engine}: {{recipe: {engine}}}}}"
    config = "device: cpu\nsystems: [opennmt, fairseq]\nlanguages: {turkish: {igt: texts/}}\n"
    project = projects.start(tmp_path / "x y", config, files)
    projects.run(project, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    assert scores(project, "morpheme_f1")["turkish", "opennmt"] > 50
    assert scores(project, "label_f1")["turkish", "fairseq"] > 50
    assert not list(project.glob("results/**/training-*"))


def test_best_trains_its_networks_and_runs_them_without_torch(
    tmp_path, conda_prefix, toolkits_python
):
    briefly = "systems: {best: {recipe: best-%s, options: {networks: %s}}}"
    files = {
        "systems/segmentation.yaml": briefly
        % ("letters", "{epochs: 20, copies: 1, most_words: 9999}"),
        "systems/glossing.yaml": briefly % ("passages", "{epochs: 20, copies: 1}"),
    }
    config = "systems: best\ntasks: [segmentation, glossing]\nlanguages: {tr: {igt: texts/}}"
    project = projects.start(tmp_path, config, files)
    projects.run(project, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    held_out = [
        s
        for t in store.load(project / "results/tr/splits/glossing/texts/test.jsonl")
        for s in t.sentences
    ]
    gold = [word for sentence in held_out for word in open_words(sentence)]
    for task in ("segmentation", "glossing"):
        model = model_folder.load(project / "results/tr/runs" / task / "best/standard/texts/model")
        shortlisted = model.shortlisted([training.hidden(sentence) for sentence in held_out])
        by_network = [
            model.proposer.is_right(word, one.analyses[rows[:, -1].argmax()])
            for word, one, rows in zip(
                gold, flat(shortlisted), model.opinions(shortlisted), strict=True
            )
            if len(one.analyses) > 2
        ]
        assert sum(by_network) > 0.6 * len(by_network) > 10
        assert list((project / "results/tr/models" / task).glob("*.onnx"))


def test_a_study_of_two_steps_is_scored_end_to_end(tmp_path, conda_prefix, toolkits_python):
    recipe = {"engine": "fairseq", "options": toys.options("fairseq", 250, 250)}
    files = {
        "recipes/transformer-fast.yaml": yaml.safe_dump(
            recipe | {"decode": toys.DECODE["fairseq"]}
        ),
        "studies/steps.yaml": "about: Two steps\ntask: glossing\n"
        "tables: {steps: {title: Steps, rows: [sequential-surface]}}",
    }
    config = "languages: {tr: {igt: texts/, tasks: []}}\nstudies: [{name: steps, languages: tr}]"
    project = projects.start(tmp_path, config, files)
    projects.run(project, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    weighted, joint = (
        scores(project, m)["tr", "sequential-surface"] for m in ("weighted_f1", "label_f1")
    )
    assert weighted > joint > 30


def test_fifty_glossed_words_and_a_lone_bible_each_get_a_report_that_says_what_is_lacking(tmp_path):
    story = (WORKFLOW / "sample/texts/story-03.txt").read_text(encoding="utf-8")
    verses = enumerate(lines.read(WORKFLOW / "sample/unanalysed.txt"), 1)
    files = {
        "few.txt": "\n\n".join(story.split("\n\n")[:15]),
        "mat.usfm": "\\id MAT\n\\c 1\n\\p\n" + "".join(f"\\v {n} {verse}\n" for n, verse in verses),
    }
    config = "effort: quick\nsystems: best\n"
    config += "languages: {few: {igt: few.txt}, scripture: {bible: mat.usfm}}"
    projects.run(projects.start(tmp_path, config, files))
    page = (tmp_path / "results/report.html").read_text(encoding="utf-8")
    few, scripture = page.split('<h2 id="few">')[1].split('<h2 id="scripture">')
    assert "Glossing, on new text: expect about" in few
    assert "No translation or reverse translation: that needs parallel" in few
    assert "Gloss more text" in few
    assert "No segmentation or glossing: that needs igt or grammar" in scripture
    assert "Gloss a text" in scripture
    words = [
        row.split("\t") for row in lines.read(tmp_path / "results/scripture/word-list.tsv")[1:]
    ]
    assert all(word == divided.replace(" ", "") for word, _, divided in words)
    assert sum(" " in divided for *_, divided in words) > len(words) / 2 > 100
