"""The `tempnet` command itself, which holds the others and reports their errors."""

import warnings
from typing import Any

import click

from tempnet.cli.fetch import fetch
from tempnet.cli.messages import as_options
from tempnet.cli.networks import describe, evaluate, predict, rank
from tempnet.cli.replicate import replicate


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


@click.group(
    cls=PlainGroup,
    commands=[describe, predict, rank, evaluate, replicate, fetch],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tempnet-book")
def main() -> None:
    """Forecast links and rank nodes in a temporal network.

    Tables go to standard output, as CSV when it is piped; notes go to standard error.
    The exit code is 0 for success, 1 for bad or missing data and 2 for a mistyped command.

    \b
    Examples:
      tempnet describe contacts.csv
      tempnet predict contacts.csv --window 7D > next-week.csv
      tempnet rank contacts.csv --window month
    """
