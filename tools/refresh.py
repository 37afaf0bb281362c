"""Run notebooks and store their outputs: python -m tools.refresh [NOTEBOOK...]"""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tempnet import datasets
from tools.notebooks import book_notebooks, datasets_needed


def refresh(path: Path) -> None:
    """Execute one notebook. It is rewritten only if every cell ran."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=None,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info.pop("version", None)
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    os.environ.update(TEMPNET_CHECKING="1", TQDM_DISABLE="1")
    paths = [Path(name) for name in names] or book_notebooks()
    for path in paths:
        missing = [name for name in datasets_needed(path) if not datasets.is_local(name)]
        if missing:
            print(f"skipped {path.name}: `tempnet fetch` downloads {', '.join(missing)}")
            continue
        started = time.perf_counter()
        refresh(path)
        print(f"refreshed {path.name} in {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
