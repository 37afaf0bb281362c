"""Run a rebuilt notebook within limits, unless its last run still holds."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import LimitOutput

from classroom.apart import with_tests_apart
from classroom.assignments import Assignment
from classroom.digests import digest
from classroom.kernel import execute
from classroom.paths import ROOT
from classroom.roles import is_setup
from classroom.sheets import replace_file

MEMORY_BYTES = 4 * 2**30

# The limit turns a list that grows for ever into a MemoryError, before the machine suffers.
# The dry runs stop an installation that is too roundabout to be seen in the code.
_PRELUDE = f"""\
import os, sys
sys.path.append({str(ROOT)!r})
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.update(PIP_DRY_RUN="1", PIP_NO_INDEX="1", CONDA_DRY_RUN="1")
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY_BYTES}, {MEMORY_BYTES}))
del os, sys
%load_ext classroom.namespace"""


def run(
    assignment: Assignment, cells: list[NotebookNode], saved: Path, *, timeout: int, sandbox: bool
) -> NotebookNode:
    """The executed notebook, also written to `saved`, and read from there if nothing has changed.

    A cell that finished has `metadata.finished`. If the kernel is lost, the later cells do not.
    """
    notebook = v4.new_notebook()
    notebook.cells = [v4.new_code_cell(_PRELUDE), *with_tests_apart(assignment, deepcopy(cells))]
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
    inputs = digest(assignment.seed, timeout, sandbox, notebook.cells)
    if saved.exists():
        earlier = nbformat.read(saved, as_version=4)
        if earlier.metadata.get("inputs") == inputs:
            return earlier

    try:
        execute(notebook, assignment.seed, timeout, sandbox)
    except TimeoutError:
        notebook.metadata.stopped = "it ran out of time, and could not be interrupted"
    except (RuntimeError, nbformat.ValidationError) as error:
        notebook.metadata.stopped = str(error).partition("\n")[0]
    else:
        if not any(map(_may_be_our_fault, notebook.cells)):
            notebook.metadata.inputs = inputs
    LimitOutput(max_lines=200).preprocess(notebook, {})
    replace_file(saved, nbformat.writes(notebook))
    return notebook


def error_in(cell: NotebookNode) -> NotebookNode | None:
    """The error that ended an executed cell."""
    errors = [output for output in cell.get("outputs", []) if output.output_type == "error"]
    return errors[-1] if errors else None


def tests_depend_on(cell: NotebookNode) -> bool:
    """Whether the tests cannot run without this cell, whatever the student wrote."""
    return cell.source == _PRELUDE or is_setup(cell)


def _may_be_our_fault(cell: NotebookNode) -> bool:
    """Whether mending the machine could cure the cell's error, so that the run must be repeated."""
    error = error_in(cell)
    if error is None:
        return False
    return tests_depend_on(cell) or error.ename in ("ImportError", "ModuleNotFoundError", "OSError")
