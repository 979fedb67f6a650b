"""profiles/slurm: against SLURM's own daemons, and against a mock `sbatch` for what needs a GPU."""

import json
import os
import subprocess
import sys

import pytest

from morphloom import WORKFLOW
from tests import projects

pytest.importorskip("snakemake_executor_plugin_slurm")

# The plug-in asks after its jobs every 40 seconds or more, and no setting stops it slowing down.
PROMPTLY = """\
import asyncio
asyncio.sleep = lambda seconds, sleep=asyncio.sleep: sleep(min(seconds, 0.5))
"""
RUN = "results/tr/runs/glossing/joint/paper/texts"

# The first job is cancelled and the second pre-empted. The third "trains", and the rest fail.
SBATCH = f"""\
import json, pathlib, sys
with open("submitted", "a") as log:
    print(json.dumps(sys.argv[1:]), file=log)
number = len(open("submitted").readlines())
if number == 3:
    pathlib.Path("{RUN}/model").mkdir()
print(number)
"""
SACCT = """\
for number, state in enumerate(["CANCELLED by 1000", "PREEMPTED", "COMPLETED", *["FAILED"] * 9], 1):
    print(f"{number}|{state}")
"""


def start(folder, config):
    """The PYTHONPATH for a new project."""
    projects.start(folder, config, {"site/sitecustomize.py": PROMPTLY})
    return f"{WORKFLOW}{os.pathsep}{folder / 'site'}"


def options(words):
    """`-t 5 --gpus=1` as a mapping."""
    split = [part for w in words for part in (w.split("=", 1) if w.startswith("--") else [w])]
    return dict(zip(split, [*split[1:], ""], strict=True))


@pytest.fixture(scope="module")
def submitted(tmp_path_factory):
    """The options of each `sbatch`, for one of the papers' Transformers."""
    config = """\
effort: paper
systems: [joint, lookup]
languages: {tr: {igt: texts/, tasks: glossing}}
slurm: {account: lab, partition: cpu, gpu_partition: gpu, qos: low, gpu_type: a100,
        max_hours: 1.5, retries: 2}
"""
    project = tmp_path_factory.mktemp("mock")
    modules = start(project, config)
    quiet = dict.fromkeys(("scontrol", "sinfo", "squeue"), "")
    path = projects.mock(project, sbatch=SBATCH, sacct=SACCT, sacctmgr="print('lab')", **quiet)
    profile = ("-s", WORKFLOW / "Snakefile", "--profile", WORKFLOW / "profiles/slurm")
    arguments = ("-m", "snakemake", *profile, "--cores", "8")
    projects.python(project, *arguments, fails=True, PATH=path, PYTHONPATH=modules)
    assert (project / RUN.replace("joint", "lookup") / "scores.json").exists()
    return [options(json.loads(line)) for line in (project / "submitted").read_text().splitlines()]


def test_training_asks_for_one_gpu_where_the_config_says(submitted):
    wanted = {"-A": "lab", "-p": "gpu", "--qos": "low", "--gpus": "a100:1", "--cpus-per-task": "1"}
    assert wanted.items() <= submitted[0].items()
    assert "--no-requeue" in submitted[0]
    assert 4000 < int(submitted[0]["--mem"]) < 16000


def test_a_cancelled_or_preempted_job_is_retried_with_more_up_to_the_cap(submitted):
    assert all("train" in job["--comment"] for job in submitted[:3])
    minutes, memory = ([int(job[name]) for job in submitted[:3]] for name in ("-t", "--mem"))
    assert 15 < minutes[0] < minutes[1] < minutes[2] == 90
    assert memory[0] < memory[1] < memory[2]


def test_a_runs_parts_are_decoded_in_one_job_on_one_gpu_and_short_jobs_stay_local(submitted):
    assert len(submitted) == 6
    for job in submitted[3:]:
        assert job["--gpus"] == "a100:1"
        assert all(f"lines={part}" in job["--wrap"] for part in ("dev", "test"))


def test_the_profile_says_what_the_config_lacks(tmp_path):
    project = projects.start(tmp_path, "effort: quick\nlanguages: {tr: {igt: texts/}}")
    assert "slurm: {account:" in projects.run(project, "--profile=slurm", fails=True)


CANCEL_THE_FIRST_TRAINING = """
"$@" &
until compgen -G 'scratch/*/training-*' > /dev/null; do kill -0 $! || exit 1; sleep 0.05; done
scancel $(squeue --noheader --states running --format %i)
wait $! && squeue --noheader --states all --format 'job %T %k'
"""


def test_the_sample_runs_to_its_report_though_a_job_is_cancelled(tmp_path):
    config = """\
effort: quick
systems: best
languages: {tr: {igt: texts/, tasks: segmentation}}
slurm: {partition: main, scratch: $SLURM_SUBMIT_DIR/scratch}
"""
    project, modules = tmp_path, start(tmp_path, config)
    run = (sys.executable, "-m", "morphloom", "run", "--profile", "slurm")
    command = ("bash", "-c", CANCEL_THE_FIRST_TRAINING, "-", *run)
    done = subprocess.run(
        [WORKFLOW / "tests/with-slurm", *command],
        cwd=project,
        env=os.environ | {"PYTHONPATH": modules},
        capture_output=True,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip(done.stderr.strip())
    assert not done.returncode, done.stderr
    jobs = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith("job ")]
    assert sorted((state, comment.split("_")[1]) for state, comment in jobs) == [
        ("CANCELLED", "train"),
        ("COMPLETED", "publish"),
        ("COMPLETED", "train"),
    ]
    assert "best, texts: failed. SLURM-job '1' failed, SLURM status is: 'CANCELLED'" in done.stderr
    assert "best" in (project / "results/report.html").read_text(encoding="utf-8")
    assert (project / "results/tr/models/segmentation/model.json").exists()
    assert not list(project.glob("scratch/morphloom-*"))
