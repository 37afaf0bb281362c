"""Progress bars, for work that keeps a person waiting."""

import sys
from typing import Any


def progress(items: Any = None, **options: Any) -> Any:
    """A progress bar that shows in a terminal or a notebook, once the work proves slow."""
    from tqdm import tqdm

    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    if not (sys.stderr.isatty() or in_notebook):
        options["disable"] = True
    return tqdm(items, leave=False, delay=0.5, **options)
