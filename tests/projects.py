"""Small projects, run through the command as a user would."""

import os
import shutil
import subprocess
import sys

from morphloom import WORKFLOW


def start(folder, config, files=None):
    """A project with this config, these further files, and the sample's texts under texts/."""
    shutil.copytree(WORKFLOW / "sample/texts", folder / "texts")
    for name, content in {"config.yaml": config, **(files or {})}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def python(folder, *arguments, fails=False, **environment):
    """What the command printed."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(WORKFLOW)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert bool(done.returncode) == fails, done.stdout
    return done.stdout


def run(folder, *options, **more):
    return python(folder, "-m", "morphloom", "run", *options, **more)


def mock(folder, **programs):
    """A PATH on which these Python programs stand in for the commands of their names."""
    (folder / "bin").mkdir(exist_ok=True)
    for name, source in programs.items():
        (folder / "bin" / name).write_text(f"#!{sys.executable} -S\n{source}")
        (folder / "bin" / name).chmod(0o755)
    return f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"


def bare(folder):
    """A PATH with no conda and no GPU's driver. The SLURM plug-in needs `which` even to load."""
    mock(folder, which="raise SystemExit(1)")
    return str(folder / "bin")
