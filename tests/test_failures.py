"""Runs that are killed, that fail in part, or that fill the disk; and what an edit reruns."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from corpus import record
from morphloom import WORKFLOW, files, locks
from morphloom.config import Language
from morphloom.errors import ConfigError
from tests import kills, projects

CONFIG = """\
effort: quick
systems: [morfessor, lookup]
languages:
  tr: {igt: texts/}
"""
LOOKUP = "results/tr/runs/glossing/lookup/quick/texts/test.nbest"


def jobs(printed):
    """How many of each rule, from Snakemake's table."""
    return {rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", printed, re.M)}


@pytest.fixture(scope="module")
def calm(tmp_path_factory):
    """A finished project, and the number of its jobs."""
    folder = projects.start(tmp_path_factory.mktemp("calm"), CONFIG)
    return folder, jobs(projects.run(folder))["total"]


@pytest.fixture
def project(calm, tmp_path):
    return shutil.copytree(calm[0], tmp_path / "copy")


def test_a_run_that_is_killed_again_and_again_ends_as_an_undisturbed_one(calm, tmp_path):
    folder, total = calm
    expected = kills.results(folder)
    assert LOOKUP in expected
    assert kills.disturbed(projects.start(tmp_path, CONFIG), total, 3, 1) == expected


def test_a_live_runs_lock_is_left_alone(calm, tmp_path):
    first = kills.begin(projects.start(tmp_path, CONFIG))
    kills.wait_until(first, calm[1])
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert "Another run holds this folder. Wait" in projects.run(tmp_path, fails=True)
        assert list(tmp_path.glob(".snakemake/locks/*.lock"))
    finally:
        kills.kill(first)


@pytest.fixture
def lock(tmp_path, monkeypatch):
    """That of a run which has ended without a word, and its owner's note."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MORPHLOOM_RUN", "")
    dies = "import os; from morphloom import locks; locks.Owner(); os._exit(0)"
    projects.python(tmp_path, "-c", dies)
    (note,) = tmp_path.glob(".snakemake/locks/*.owner")
    note.with_name("0.output.lock").touch()
    return note.with_name("0.output.lock"), note


def test_a_lock_from_another_machine_is_never_cleared(lock):
    path, note = lock
    owner = record.read(note)
    record.write(owner | {"viewpoint": ["login-2", *owner["viewpoint"][1:]]}, note)
    with pytest.raises(ConfigError, match=r"started on login-2.*--unlock"):
        locks.Owner().clear_dead_runs()
    assert path.exists()


def test_a_lock_with_no_known_owner_is_never_cleared(lock):
    path, note = lock
    note.unlink()
    assert not locks.Owner().clear_dead_runs()
    assert path.exists()


def test_a_lock_holds_until_the_last_job_of_its_run_has_ended(lock):
    path, note = lock
    inherited, owner = {"MORPHLOOM_RUN": record.read(note)["run"]}, locks.Owner()
    with (
        subprocess.Popen([shutil.which("cat")], stdin=subprocess.PIPE, env=inherited) as job,
        pytest.raises(ConfigError, match=f"process {job.pid}"),
    ):
        owner.clear_dead_runs()
    assert owner.clear_dead_runs()
    assert not path.exists()


def test_a_lock_holds_while_slurm_has_jobs_of_its_run(lock, tmp_path, monkeypatch):
    _, note = lock
    record.write(record.read(note) | {"slurm": "morphloom_1"}, note)
    monkeypatch.setenv("PATH", projects.mock(tmp_path, squeue="print('7 gpu R')"))
    owner = locks.Owner()
    with pytest.raises(ConfigError, match="scancel --name morphloom_1"):
        owner.clear_dead_runs()
    projects.mock(tmp_path, squeue="")
    assert owner.clear_dead_runs()


def test_a_failure_leaves_a_report_of_the_rest_and_is_tried_again(project):
    def snakemake(**how):
        plain = ("-m", "snakemake", "-s", WORKFLOW / "Snakefile", "--cores", "2")
        return projects.python(project, *plain, **how)

    def read(path):
        return (project / "results" / path).read_text(encoding="utf-8")

    # One system of one language fails, and all of another language.
    (project / "broken.flextext").write_text("<document>\n<interlinear-text>\n</document>\n")
    (project / "mine.txt").write_text("too short\n")
    outputs = "texts/, outputs: {mine: {test: mine.txt, task: glossing}}}"
    broken = CONFIG.replace("texts/}", outputs) + "  other: {igt: broken.flextext}\n"
    (project / "config.yaml").write_text(broken)
    scores = read("scores.tsv")
    for _ in range(2):
        printed = snakemake(fails=True)
        assert "results/report.html has the rest" in printed
        assert "Traceback" not in printed
    assert "<b>other igt</b> failed. broken.flextext, line 3" in read("report.html")
    assert "<li>other glossing, lookup, texts</li>" in read("report.html")
    assert "| lookup |" in read("tables/tr.glossing.quick.md")
    assert re.search("mine.* is missing, because a job failed", read("tables/tr.glossing.quick.md"))
    assert read("scores.tsv") == scores

    # With the config as it was, every input is as it was too. Still the partial results are remade.
    (project / "config.yaml").write_text(CONFIG)
    snakemake()
    assert "missing" not in read("report.html") + read("tables/tr.glossing.quick.md")


def test_a_score_that_is_out_of_date_is_not_reported_beside_a_failure(project):
    (project / "recipes").mkdir()
    (project / "recipes/morfessor.yaml").write_text("engine: morfessor")
    assert "morfessor" in (project / "results/scores.tsv").read_text(encoding="utf-8")
    assert "Failed: tr segmentation, morfessor" in projects.run(project, fails=True)
    scores = (project / "results/scores.tsv").read_text(encoding="utf-8")
    assert "lookup" in scores
    assert "morfessor" not in scores


# The disk lasts as long as the namespace, so the results are copied out of it.
ON_A_SMALL_DISK = """
mount -t tmpfs -o size=16m none small && cp -a copy/. small && cd small || exit 77
head -c 16m /dev/zero > filler
"$@"; echo "status $?"
truncate -s -100K filler
"$@"; echo "status $?"
cp -a results ../full
rm filler
"$@"; echo "status $?"
"""


def test_a_full_disk_is_named_and_leaves_the_earlier_results_whole(project, tmp_path):
    isolated = ("unshare", "--map-root-user", "--mount")
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("needs the right to mount a file system")
    (project / "config.yaml").write_text(CONFIG + "  more: {igt: texts/, systems: lookup}\n")
    (tmp_path / "small").mkdir()
    done = subprocess.run(
        [*isolated, "bash", "-c", ON_A_SMALL_DISK, "-", sys.executable, "-m", "morphloom", "run"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(WORKFLOW)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip("needs the right to mount a file system")
    assert re.findall(r"status (\d+)", done.stdout) == ["1", "1", "0"], done.stdout
    assert done.stdout.count("The disk is full") == 2, done.stdout
    assert "Traceback" not in done.stdout
    for path in filter(os.path.isfile, (project / "results").rglob("*")):
        kept = tmp_path / "full" / path.relative_to(project / "results")
        assert kept.read_bytes() == path.read_bytes()


def test_editing_a_recipe_reruns_only_the_system_that_has_it(project):
    (project / "recipes").mkdir()
    recipe = (WORKFLOW / "recipes/morfessor.yaml").read_text(encoding="utf-8")
    (project / "recipes/morfessor.yaml").write_text(recipe.replace("false", "true"))
    once = dict.fromkeys(("prepare", "train", "score", "compare", "report", "all"), 1)
    assert jobs(projects.run(project, "--dry-run")) == once | {"decode": 2, "total": 8}


def test_editing_a_recipes_decoding_trains_nothing_again(project):
    (project / "recipes").mkdir()
    recipe = (WORKFLOW / "recipes/morfessor.yaml").read_text(encoding="utf-8")
    (project / "recipes/morfessor.yaml").write_text(recipe.replace("addcount: 0", "addcount: 1"))
    once = dict.fromkeys(("score", "compare", "report", "all"), 1)
    assert jobs(projects.run(project, "--dry-run")) == once | {"decode": 2, "total": 6}


def test_an_older_file_of_the_same_size_is_read_again(project):
    story = min((project / "texts").iterdir())
    story.write_bytes(story.read_bytes().replace(b">PL<", b">pl<"))
    os.utime(story, (1e9, 1e9))
    assert jobs(projects.run(project, "--dry-run"))["read"] == 1


def test_an_older_file_of_predictions_is_scored_again(project):
    outputs = "texts/, outputs: {mine: {test: mine.txt, task: glossing}}}"
    (project / "config.yaml").write_text(CONFIG.replace("texts/}", outputs))
    mine = shutil.copy(project / "results/tr/splits/glossing/texts/test.tgt", project / "mine.txt")
    projects.run(project)
    mine.write_bytes(mine.read_bytes().replace(b"#PL", b"#SG"))
    os.utime(mine, (1e9, 1e9))
    assert jobs(projects.run(project, "--dry-run"))["score_outside"] == 1


def test_an_older_file_that_a_book_includes_is_read_again(tmp_path):
    (tmp_path / "book.tex").write_text(r"\input{verbs}")
    language, settings = Language.model_validate({"grammar": "book.tex"}), []
    for gloss in ("PL", "SG"):
        (tmp_path / "verbs.tex").write_text(rf"\gll ev-ler\\ house-{gloss}\\")
        os.utime(tmp_path / "verbs.tex", (1e9, 1e9))
        settings.append(files.reading("a", language, "grammar", tmp_path))
    assert settings[0] != settings[1]


def test_editing_unanalysed_text_reruns_only_what_learns_from_it(project):
    config = CONFIG.replace("texts/}", "texts/, monolingual: more.txt}")
    (project / "config.yaml").write_text(config)
    (project / "more.txt").write_text("evlerde kitaplar var\n")
    projects.run(project)
    lookup = (project / LOOKUP).stat().st_mtime_ns
    (project / "more.txt").write_text("evlerde kitaplar yok\n")
    again = jobs(projects.run(project))
    assert (again["read"], again["train"], again.get("split")) == (1, 1, None)
    assert (project / LOOKUP).stat().st_mtime_ns == lookup
