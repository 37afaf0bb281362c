"""Run a rebuilt notebook in a fresh kernel and a scratch folder, within limits."""

import logging
import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute, LimitOutput
from traitlets.config import Config

from classroom.apart import with_tests_apart
from classroom.assignments import Assignment
from classroom.digests import digest
from classroom.paths import ROOT, SEED_FILE
from classroom.roles import is_test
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

# What goes wrong is reported under the student's name; nbclient's log would only repeat it.
_QUIET = logging.Logger("classroom", logging.CRITICAL)


def run(
    assignment: Assignment, cells: list[NotebookNode], timeout: int, saved: Path
) -> NotebookNode:
    """The executed notebook, also written to `saved`, and read from there if nothing has changed.

    A cell that finished has `metadata.finished`. If the kernel is lost, the later cells do not.
    """
    notebook = v4.new_notebook()
    notebook.cells = [v4.new_code_cell(_PRELUDE), *with_tests_apart(assignment, deepcopy(cells))]
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
    inputs = digest(assignment.seed, timeout, notebook.cells)
    if saved.exists():
        earlier = nbformat.read(saved, as_version=4)
        if earlier.metadata.get("inputs") == inputs:
            return earlier

    try:
        _execute(notebook, assignment.seed, timeout)
    except TimeoutError:
        notebook.metadata.stopped = "it ran out of time, and could not be interrupted"
    except RuntimeError as error:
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


def is_setup(cell: NotebookNode) -> bool:
    """Whether the tests cannot run without this cell, whatever the student wrote."""
    return cell.source == _PRELUDE or (is_test(cell) and not cell.metadata.nbgrader.points)


def _may_be_our_fault(cell: NotebookNode) -> bool:
    """Whether mending the machine could cure the cell's error, so that the run must be repeated."""
    kinds = "ImportError", "ModuleNotFoundError", "OSError"
    return (error := error_in(cell)) is not None and (is_setup(cell) or error.ename in kinds)


class _Execute(Execute):
    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, object], index: int
    ) -> tuple[NotebookNode, dict[str, object]]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        cell.metadata.finished = True
        return cell, resources


def _execute(notebook: NotebookNode, seed: int, timeout: int) -> None:
    # On Windows zmq warns about the default loop, which cannot watch its sockets.
    ensure_event_loop(prefer_selector_loop=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, SEED_FILE).write_text(str(seed))
        # Socket files open no port, so kernels that start together cannot race for one.
        sockets = {"transport": "ipc", "ip": str(Path(scratch, ".kernel"))}
        runner = _Execute(
            config=Config(KernelManager={} if sys.platform == "win32" else sockets),
            kernel_name="python3",
            timeout=timeout,
            iopub_timeout=15,
            record_timing=False,
            shutdown_kernel="immediate",
            log=_QUIET,
        )
        runner.preprocess(notebook, {"metadata": {"path": scratch}})
