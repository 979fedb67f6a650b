import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from morphloom import WORKFLOW, machine
from tests import projects

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")
# Hypothesis also draws the constants of whichever modules are loaded, so a test's examples would
# depend on the tests that ran before it. It has no setting for this.
providers._get_local_constants = providers.Constants


@pytest.fixture(scope="session")
def public():
    """The folder of public corpora."""
    folder = os.environ.get("MORPHLOOM_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the public corpora: set MORPHLOOM_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def conda_prefix():
    """Where Snakemake keeps its environments: the place that `make` uses, unless one is set."""
    if not machine.runs_toolkits():
        pytest.skip("needs conda on the PATH, on Linux: `make test` provides it")
    return Path(os.environ.get("SNAKEMAKE_CONDA_PREFIX") or WORKFLOW / ".envs").resolve()


@pytest.fixture(scope="session")
def toolkits_python(conda_prefix, tmp_path_factory):
    """The interpreter of the toolkits' environment, which Snakemake builds if it is not there."""
    folder = tmp_path_factory.mktemp("toolkits")
    name = "toolkits-cuda" if machine.gpus() else "toolkits"
    (folder / "Snakefile").write_text(
        "rule find:\n"
        "    output: 'python.txt'\n"
        f"    conda: {str(WORKFLOW / 'envs' / f'{name}.yaml')!r}\n"
        "    shell: 'command -v python > {output}'\n"
    )
    options = ("--cores", "1", "--use-conda", "--conda-prefix", conda_prefix)
    projects.python(folder, "-m", "snakemake", *options)
    return (folder / "python.txt").read_text().strip()
