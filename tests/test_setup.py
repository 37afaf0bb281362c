"""What `make` does with the Python that it finds, and what a download asks pip for."""

import ast
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.measure import in_new_process
from tools.notebooks import ROOT, book_notebooks

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ASSIGNMENTS = sorted((ROOT / "notebooks/assignments").glob("*.ipynb"))
THIS_PYTHON = f"PYTHON={Path(sys.executable).resolve()}"
ENVIRONMENT = ".venv/bin/pip"

needs_make = pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make")


def pretend(path, minor):
    """Put at `path` a Python that says it is 3.`minor`."""
    lie = f"import sys; sys.version_info = (3, {minor}); sys.version = '3.{minor}'; "
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$1" "{lie}$2"\n')
    path.chmod(0o755)
    return path


def make(clone, *arguments):
    """Run make on a machine whose python3 is 3.9."""
    old = pretend(clone.parent / "bin/python3", 9)
    environment = {"PATH": f"{old.parent}:{os.environ['PATH']}"}
    command = ["make", *arguments]
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "a clone"
    folder.mkdir()
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


@needs_make
@pytest.mark.parametrize("choice", [[], ["PYTHON=no-such-python"]])
def test_an_unfit_python_gets_one_line_and_leaves_nothing(clone, choice):
    result = make(clone, "lab", *choice)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert result.returncode
    assert PROJECT["requires-python"].removeprefix(">=") in line
    assert "make lab PYTHON=" in line
    assert not (clone / ".venv").exists()


@needs_make
def test_the_retry_replaces_a_bad_environment_and_a_sound_one_is_kept(clone):
    def plan(folder, *arguments):
        return make(folder, "--dry-run", "book", *arguments).stdout

    pretend(clone / ".venv/bin/python", 9)
    (clone / ENVIRONMENT).write_text('#!/bin/sh\necho "pip from $PWD/.venv/lib"\n')
    (clone / ENVIRONMENT).chmod(0o755)
    (clone / ".venv/.ready").touch()
    assert "PYTHON=" in make(clone, "book").stderr
    assert make(clone, ENVIRONMENT, THIS_PYTHON).returncode == 0
    version = [clone / ".venv/bin/python", "-c", "import sys; print(sys.version)"]
    assert subprocess.check_output(version, text=True).strip() == sys.version

    # From here on the old python3 does not matter, and naming it does no harm.
    assert make(clone, "book", "PYTHON=python3").returncode
    for choice in ([], [THIS_PYTHON]):
        assert "pip install" in plan(clone, *choice)
        assert "-m venv" not in plan(clone, *choice)
    (clone / ".venv/.ready").touch()
    assert "pip install" not in plan(clone)

    another = plan(clone, f"PYTHON={pretend(clone.parent / 'newer', 99)}")
    moved = plan(clone.rename(clone.with_name("moved")), THIS_PYTHON)
    for steps in (another, moved):
        assert "-m venv --clear" in steps
        assert "pip install" in steps


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-instructor.txt"])
def test_the_pins_name_one_version_for_each_python_and_no_address(name):
    pins = [Requirement(line) for line in (ROOT / name).read_text("utf-8").splitlines()]
    assert all(str(pin.specifier).startswith("==") and not pin.url for pin in pins)
    for minor in (14, 15):
        python = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"}
        names = [pin.name for pin in pins if not pin.marker or pin.marker.evaluate(python)]
        assert len(names) == len(set(names))


def imported(path):
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    for node in ast.walk(ast.parse("\n".join(map(TransformerManager().transform_cell, cells)))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


def test_a_download_installs_all_that_any_chapter_or_assignment_imports():
    asked = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["notebooks"]
    asked = {canonicalize_name(Requirement(line).name) for line in asked}
    provided = {"tempnet", *sys.stdlib_module_names}
    for module, distributions in packages_distributions().items():
        if asked & set(map(canonicalize_name, distributions)):
            provided.add(module)
    used = {(path.name, name) for path in book_notebooks() + ASSIGNMENTS for name in imported(path)}
    assert {"numpy", "tempnet"} <= {name for _, name in used}
    assert not {(notebook, name) for notebook, name in used if name not in provided}


def test_the_benchmarks_gauge_sees_a_processs_memory_and_its_failure():
    hold = "import time; held = b'x' * {} * 10**6; time.sleep(0.5)"
    small, large = (in_new_process("-c", hold.format(size))[1] for size in (0, 200))
    assert large - small == pytest.approx(200, abs=10)
    with pytest.raises(RuntimeError, match="failed"):
        in_new_process("-c", "raise SystemExit(3)")
