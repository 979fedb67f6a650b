"""Sharing a machine's GPUs, with a mock `nvidia-smi`. Nothing here runs on a GPU."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from models import gpus
from morphloom import WORKFLOW, machine
from tests import projects

LISTING = "GPU-a, 8192, Default\nGPU-b, 81920, Default\nGPU-c, 81920, Exclusive_Process"


@pytest.fixture
def three_gpus(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", projects.mock(tmp_path, **{"nvidia-smi": f"print({LISTING!r})"}))
    for name in ("CUDA_VISIBLE_DEVICES", "MORPHLOOM_DEVICE"):
        monkeypatch.delenv(name, raising=False)
    machine.gpus.cache_clear()
    yield
    machine.gpus.cache_clear()


@pytest.mark.parametrize(
    ("visible", "expected"),
    [
        (None, {"GPU-a": 2, "GPU-b": 4, "GPU-c": 1}),
        ("GPU-b", {"GPU-b": 4}),
        ("2,0", {"2": 1, "0": 1}),
        ("", {}),
        ("-1", {}),
    ],
)
def test_a_gpu_has_slots_for_its_memory_if_it_is_visible(
    three_gpus, monkeypatch, visible, expected
):
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert machine.gpus() == expected


@pytest.fixture
def claim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(gpus, "_held", [])
    return lambda wanted: gpus.claim(["a", "a", "b", "b", "b", "b"], wanted)


def test_small_models_spread_over_the_gpus_before_they_share_one(claim):
    places = [claim(1) for _ in range(6)]
    assert set(places[:2]) == {"a", "b"}
    assert Counter(places) == {"a": 2, "b": 4}
    assert os.environ["CUDA_VISIBLE_DEVICES"] == places[-1]


def test_a_large_model_waits_for_the_slots_of_a_job_even_if_that_is_killed(claim, monkeypatch):
    holds = "from models import gpus; print(gpus.claim(list('aabbbb'), 1), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": str(WORKFLOW)}
    with subprocess.Popen([sys.executable, "-c", holds], env=environment, **pipes) as job:
        assert job.stdout.readline() == b"b\n"
        assert claim(4) == "a"
        monkeypatch.setattr(gpus.time, "sleep", lambda _: (job.kill(), job.wait()))
        assert claim(4) == "b"
        assert job.returncode


def test_the_pipeline_hands_both_toolkits_a_gpu_and_mixed_precision(three_gpus, tmp_path):
    # These stand in for the toolkits, and note how they were called.
    calls = tmp_path / "calls"
    note = (
        "import json, os, sys\n"
        "if 'train' in sys.argv[0]:\n"
        f"    with open({str(calls)!r}, 'a') as calls:\n"
        "        print(json.dumps([os.environ['CUDA_VISIBLE_DEVICES'], *sys.argv]), file=calls)\n"
        "    sys.exit(1)\n"
    )
    tools = ("fairseq-preprocess", "fairseq-train", "onmt_build_vocab", "onmt_train")
    projects.mock(tmp_path, **dict.fromkeys(tools, note))
    stand_in = f"""\
import sys
if "models.stage.train" in sys.argv:
    sys.path.insert(0, {str(WORKFLOW)!r})
    from models import opennmt, toolkit
    toolkit.installed = lambda tool: {str(tmp_path / "bin")!r} + "/" + tool
    opennmt._command = lambda tool, given: [toolkit.installed(tool), *toolkit.arguments(given)]
"""
    systems = "systems: {a: {recipe: lstm-fast}, b: {recipe: wu-transformer}}"
    files = {
        "site/sitecustomize.py": stand_in,
        "systems/segmentation.yaml": systems,
    }
    projects.start(tmp_path, "systems: [a, b]\nlanguages: {tr: {igt: texts/}}", files)
    arguments = ("-m", "snakemake", "-s", WORKFLOW / "Snakefile", "-c2", "--until", "train")
    projects.python(tmp_path, *arguments, fails=True, PYTHONPATH=str(tmp_path / "site"))
    fairseq, opennmt = sorted(map(json.loads, calls.read_text().splitlines()), key=lambda c: c[1])
    assert {fairseq[0], opennmt[0]} <= {"GPU-a", "GPU-b", "GPU-c"}
    assert "--amp" in fairseq
    assert opennmt[opennmt.index("--model_dtype") + 1] == "fp16"
