"""The options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

type Command = Callable[..., Any]
type Decorator = Callable[[Command], Command]


def _together(*decorators: Decorator) -> Decorator:
    """One decorator that acts as these would, written one above the other."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


file_options = _together(
    click.argument("file"),
    click.option(
        "--columns",
        metavar="ROLES",
        help="The columns in order (time,source,target; _ skips one) or by name (source=who).",
    ),
    click.option("--time-unit", metavar="UNIT", help="What numeric times count: s, ms, min, d..."),
    click.option("--date-format", metavar="CODES", help="The dates' form, such as %d/%m/%Y."),
    click.option("--encoding", metavar="NAME", help="The text's encoding, if not UTF-8."),
    click.option(
        "--two-mode/--one-mode",
        default=None,
        help="Whether sources and targets are different things, such as users and items.",
    ),
)
window_options = _together(
    click.option(
        "--window",
        metavar="LENGTH",
        help="A duration (7D, 12h), a calendar unit (week, month) or a number in the data's unit.",
    ),
    click.option(
        "--equal-events",
        type=int,
        metavar="T",
        help="In place of --window: T windows that hold equal numbers of events.",
    ),
    click.option("--origin", metavar="TIME", help="Where the first window starts."),
    click.option("--drop-empty", is_flag=True, help="Leave out the windows with no event."),
)
alpha_option = click.option(
    "--alpha", type=float, help="The smoothing rate, in [0, 1], of methods that have one."
)


def given(**options: Any) -> dict[str, Any]:
    """The options that the user gave, so that the package's defaults hold for the rest."""
    return {name: value for name, value in options.items() if value is not None}
