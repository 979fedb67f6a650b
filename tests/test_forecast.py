"""The estimates of `morphloom check`, which also size a cluster's jobs."""

import re

import pytest

from morphloom import WORKFLOW, costs
from morphloom.catalogue import Catalogue, Design, Recipe
from tests import projects


def recipe(name):
    return Catalogue(WORKFLOW, "paper").recipe(Design(recipe=name))


def test_check_counts_the_jobs_that_a_dry_run_plans(tmp_path):
    projects.python(tmp_path, "-m", "morphloom", "init", ".", PATH="")
    said = projects.python(tmp_path, "-m", "morphloom", "check")
    jobs = re.search(r"About (\d+) jobs, .* of one core, and .* MB of disk", said)[1]
    planned = re.search(r"total +(\d+)", projects.run(tmp_path, "--dry-run"))[1]
    assert int(jobs) == pytest.approx(int(planned), rel=0.05)


@pytest.mark.parametrize(
    ("name", "lines", "device", "words_a_second"),
    [
        ("wu-transformer", 400 * 10_000, "cpu", 111),
        ("wu-transformer", 400 * 10_000, "bf16", 354),
        ("opennmt-defaults", 64 * 100_000, "bf16", 258),
    ],
)
def test_the_rates_give_the_speeds_that_were_measured(name, lines, device, words_a_second):
    seconds = costs.of(recipe(name), "segmentation", 5000, device).train_seconds
    assert lines / seconds == pytest.approx(words_a_second, rel=0.15)


def test_time_follows_the_update_budget():
    few, some, many, more = (
        costs.of(recipe("lstm-fast"), "segmentation", lines, "cpu").train_seconds
        for lines in (100, 3000, 10_000, 100_000)
    )
    assert few < some < many == more


@pytest.mark.parametrize("updates", [None, {"least": 1000, "most": 1000}])
def test_an_unknown_engine_and_task_get_an_estimate(updates):
    unknown = Recipe(engine="lookup", updates=updates).model_copy(update={"engine": "new"})
    cost = costs.of(unknown, "parsing", 10_000, "cpu")
    assert 60 < cost.train_seconds < 3 * 3600
    assert 1000 < cost.memory_mb < 8000
    assert 1 < cost.disk_mb < 1000


def test_opennmt_tf_is_estimated_by_its_own_options():
    def seconds(effort):
        catalogue = Catalogue(WORKFLOW, effort)
        (design,) = catalogue.variants("translation", "opennmt-tf").values()
        return costs.of(catalogue.recipe(design), "translation", 4000, "cpu").train_seconds

    assert 60 < seconds("standard") < 600
    assert seconds("paper") > 100 * 3600
