"""Have nbgrader execute a notebook, in a fresh kernel and a scratch folder."""

import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from classroom.paths import SEED_FILE
from classroom.sandbox import confined

# What goes wrong is reported under the student's name; nbclient's log would only repeat it.
_QUIET = logging.Logger("classroom", logging.CRITICAL)
# Jupyter interrupts the whole process group, which only the kernel should feel. The kernel also
# gets no hold on our terminal, or on a file that our output goes to.
_DETACHED = ["sh", "-c", 'trap "" INT; exec "$@" </dev/null >/dev/null 2>&1', "sh"]


def execute(notebook: NotebookNode, seed: int, timeout: int, sandbox: bool) -> None:
    """Fill in the outputs. Each cell that finishes gets `metadata.finished`."""
    # On Windows zmq warns about the default loop, which cannot watch its sockets.
    ensure_event_loop(prefer_selector_loop=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).resolve()
        (scratch / SEED_FILE).write_text(str(seed))
        connection = {"connection_file": str(scratch / ".kernel.json")}
        if sys.platform != "win32":
            # Socket files need no network, and kernels that start together race for no port.
            connection |= {"transport": "ipc", "ip": str(scratch / ".kernel")}
        runner = _Execute(
            config=Config(KernelManager=connection),
            kernel_manager_class=_ConfinedKernel if sandbox else AsyncKernelManager,
            kernel_name="python3",
            timeout=timeout,
            iopub_timeout=15,
            coalesce_streams=True,
            record_timing=False,
            shutdown_kernel="immediate",
            log=_QUIET,
        )
        runner.preprocess(notebook, {"metadata": {"path": str(scratch)}})


class _ConfinedKernel(AsyncKernelManager):
    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", self.connection_file]
        command += extra_arguments or []
        scratch = Path(self.connection_file).parent
        return _DETACHED + confined(command, scratch)


class _Execute(Execute):
    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, object], index: int
    ) -> tuple[NotebookNode, dict[str, object]]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        cell.metadata.finished = True
        return cell, resources
