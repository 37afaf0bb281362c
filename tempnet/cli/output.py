"""What a command prints: tables on standard output; notes and mistakes on standard error."""

from __future__ import annotations

import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from tempnet._internal.console import printable
from tempnet._internal.progress import progress

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?\Z)(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_UNEXPECTED = re.compile(r": got an unexpected keyword argument '(\w+)'")
_OPTION = re.compile(
    r"\b(columns|time_unit|date_format|encoding|test_share|equal_events|alpha)(?:=('[^']*'|\[.*?\]|\{.*?\})?|(?<=_unit)"
    r"|(?<=_share)|(?<=_events))"
)


class PlainGroup(click.Group):
    """A group of commands that reports a user's mistake in one message."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                # The reader's doubts are among the notes that every command prints.
                warnings.filterwarnings("ignore", category=UserWarning, module="tempnet.cli")
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except (ValueError, OSError) as error:
            raise click.ClickException(as_options(str(error))) from None
        except MemoryError:
            raise click.ClickException("out of memory: try a longer window or less data") from None


def as_options(message: str) -> str:
    """A message of the package, with its keyword arguments spelled as command-line options.

    >>> as_options("give time_unit='d' or columns=['time', 'source', 'target']")
    "give --time-unit 'd' or --columns time,source,target"
    """

    def option(match: re.Match[str]) -> str:
        value = match[2] or ""
        if value.startswith(("[", "{")):
            value = re.sub(r"[\[\]{}' ]", "", value).replace(":", "=")
        return f"--{match[1].replace('_', '-')} {value}".strip()

    return _OPTION.sub(option, _UNEXPECTED.sub(r" has no --\1: choose another --method", message))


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
    text = table.astype(object).map(as_text_cell).to_csv(index=False, lineterminator="\n").encode()
    # Unbuffered, a failed write is reported here and not at exit; but it may take only a part.
    stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
    while text:
        text = text[stream.write(text) :]


def aligned(table: pd.DataFrame) -> str:
    """The table in columns, with four significant figures."""
    if table.empty:
        return "  ".join(table.columns)
    return table.map(_printable).to_string(index=False, float_format="{:z#.4g}".format, na_rep="")


def as_text_cell(value: Any) -> Any:
    """A value that no spreadsheet will run: text that starts like a formula gains an apostrophe.

    >>> [as_text_cell(value) for value in ("=1+1", "-0.5", -3)]
    ["'=1+1", '-0.5', -3]
    """
    if not isinstance(value, str):
        return value
    # The csv module leaves a lone carriage return unquoted, and it would start a new row.
    return ("'" + value if _FORMULA.match(value) else value).replace("\r", "\n")


def _printable(value: Any) -> Any:
    """Text with its control characters spelled out, so that a label cannot command a terminal."""
    return repr(value) if isinstance(value, str) and not value.isprintable() else value
