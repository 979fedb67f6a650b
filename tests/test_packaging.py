"""Lists that must stand in two places are equal."""

import tomllib

import yaml

from morphloom import WORKFLOW

PYPROJECT = tomllib.loads((WORKFLOW / "pyproject.toml").read_text(encoding="utf-8"))
DEPENDENCIES = set(PYPROJECT["project"]["dependencies"])


def from_pip(environment):
    listed = yaml.safe_load((WORKFLOW / f"envs/{environment}.yaml").read_bytes())["dependencies"]
    return {package for entry in listed if isinstance(entry, dict) for package in entry["pip"]}


def test_the_core_environment_has_the_wheels_dependencies_less_snakemake():
    assert from_pip("core") == {d for d in DEPENDENCIES if not d.startswith("snakemake")}


def test_the_launcher_asks_for_the_same_versions_as_the_wheel():
    assert {d for d in from_pip("launcher") if "-plugin-" not in d} <= DEPENDENCIES


def test_the_cuda_environment_lacks_only_what_best_trains_with():
    for_best = {"anyascii", "numba", "onnx", "onnxruntime", "python-crfsuite"}
    assert from_pip("toolkits") - from_pip("toolkits-cuda") == for_best
    cpu, cuda = (WORKFLOW / f"envs/{name}.post-deploy.sh" for name in ("toolkits", "toolkits-cuda"))
    assert cpu.read_bytes() == cuda.read_bytes()


def test_the_wheel_carries_every_package_of_stages():
    carried = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    packages = {path.parent.name for path in WORKFLOW.glob("*/__init__.py")}
    assert packages - set(carried) == {"benchmarks", "morphloom", "tests"}
