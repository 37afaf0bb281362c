"""What a command prints: tables on standard output; notes and mistakes on standard error."""

import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from tempnet._internal.console import printable
from tempnet._internal.progress import progress
from tempnet.cli.messages import as_options

if TYPE_CHECKING:
    import pandas as pd

_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?")
_STARTS_A_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def note(text: str) -> None:
    """Tell the user something that is not part of the result."""
    click.echo(as_options(text), err=True)


@contextmanager
def working(task: str) -> Iterator[None]:
    """Show a running clock during work whose length is not known."""
    finished = threading.Event()
    with progress(desc=task, bar_format="{desc}… {elapsed}") as clock:

        def tick() -> None:
            while not finished.wait(0.6):
                clock.update()

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield
        finally:
            finished.set()
            ticker.join()


def on_terminal() -> bool:
    """Whether a person is reading the output."""
    return sys.stdout.isatty()


def show(table: pd.DataFrame, readable: str | None = None) -> None:
    """Print the table as CSV in UTF-8, or on a terminal aligned or as the `readable` text."""
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if on_terminal():
        click.echo(printable(aligned(table) if readable is None else readable))
        return
    cells = table.astype(object).map(as_text_cell)
    unwritten = cells.to_csv(index=False, lineterminator="\n").encode()
    # Unbuffered, a failed write is reported here and not at exit; but it may take only a part.
    stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
    while unwritten:
        written = stream.write(unwritten)
        unwritten = unwritten[written:]


def aligned(table: pd.DataFrame) -> str:
    """The table in columns, with four significant figures."""
    if table.empty:
        return "  ".join(table.columns)
    return table.map(_inert).to_string(index=False, float_format="{:z#.4g}".format, na_rep="")


def as_text_cell(value: Any) -> Any:
    """A value that no spreadsheet will run: text that starts like a formula gains an apostrophe.

    >>> [as_text_cell(value) for value in ("=1+1", "-0.5", -3)]
    ["'=1+1", '-0.5', -3]
    """
    if not isinstance(value, str):
        return value
    if _STARTS_A_FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value):
        value = "'" + value
    # The csv module leaves a lone carriage return unquoted, and it would start a new row.
    return value.replace("\r", "\n")


def _inert(value: Any) -> Any:
    """Text with its control characters spelled out, so that a label cannot command a terminal."""
    return repr(value) if isinstance(value, str) and not value.isprintable() else value
