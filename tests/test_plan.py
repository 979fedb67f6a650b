"""What a config plans. Nothing is trained."""

import pytest

from morphloom import WORKFLOW
from morphloom.errors import ConfigError
from morphloom.plan import Plan
from tests import projects

STUDIES = sorted(path.stem for path in (WORKFLOW / "studies").glob("*.yaml"))


def plan(folder, config):
    return Plan(projects.start(folder, config) / "config.yaml")


def rows(found, table):
    return {label: len(runs) for label, runs in found.tables[table].rows.items()}


def test_every_study_plans_whole_at_effort_paper(tmp_path):
    found = plan(tmp_path, f"effort: paper\nstudies: {STUDIES}")
    assert len(rows(found, "liu-seneca.seneca.grid.paper")) == 2 * 3 * 2 * 3 * 3 * 2
    assert rows(found, "liu-seneca.seneca.test.paper")["selected"] == 5
    assert set(rows(found, "flex-aingae.joint-sequential.steps.paper").values()) == {10}
    assert len(rows(found, "sigmorphon-uspanteko.pos-tags.amount.paper")) == 2 * 8
    assert set(rows(found, "conll-basque.inflection-tags.tags.paper").values()) == {5}
    shared = {run.parent.folder for run in found.runs.values() if run.system == "one-to-many"}
    assert len(shared) == 1
    assert len(found.choices[found.runs[min(shared)].choice]) == 3
    assert "total" in projects.run(tmp_path, "--dry-run")


def test_a_system_that_two_tables_share_is_trained_once(tmp_path):
    tables = plan(tmp_path, "studies: [pos-tags]").tables
    amount, tagged = (tables[f"flex-vatlongos.pos-tags.{n}.standard"] for n in ("amount", "tagged"))
    assert amount.rows["joint-surface, 100%"] == tagged.rows["joint-surface"]
    assert amount.rows["joint-tagged, 3%"][0].variant == "joint-tagged.share-3"
    assert tagged.rows["joint-tagged, 3%"][0].variant == "joint-tagged.tags-3"


def test_no_transfer_setting_can_be_selected_on_a_development_domain(tmp_path):
    language = "{igt: texts/, tasks: [], domains: {a: 'story-0[1-5]*', b: ['*-0[6-9]*', '*-10*']}}"
    found = plan(
        tmp_path, f"languages: {{x: {language}}}\nstudies: [{{name: seneca, languages: x}}]"
    )
    by_set, by_domain = (
        found.tables[f"x.seneca.{d}.a.standard"] for d in ("dev-set", "dev-domain")
    )
    assert "domain-transfer" in found.choices[by_set.choice]
    assert "domain-transfer" in by_domain.rows
    assert not any(name.startswith("domain-") for name in found.choices[by_domain.choice])


def test_effort_quick_needs_no_toolkit(tmp_path):
    found = plan(tmp_path, f"effort: quick\nlanguages: {{x: {{igt: texts/}}}}\nstudies: {STUDIES}")
    assert not found.neural
    assert list(found.products) == [
        f"results/x/models/{task}" for task in ("segmentation", "glossing", "inflection")
    ]


def test_files_to_analyse_that_share_a_name_get_outputs_of_their_own(tmp_path):
    config = "languages: {x: {igt: texts/, apply: [a/new.txt, b/new.txt, a/other.txt]}}"
    projects.start(tmp_path, config, dict.fromkeys(["a/new.txt", "b/new.txt", "a/other.txt"], "ev"))
    assert len(Plan(tmp_path / "config.yaml").backlog) == 3


def test_apply_without_best_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="apply needs a model"):
        plan(tmp_path, "languages: {x: {igt: texts/, systems: lookup, apply: texts/}}")
