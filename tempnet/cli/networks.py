"""The commands that work on a user's network."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

import click

import tempnet as tn
from tempnet.cli.output import aligned, as_options, note, show, working
lazy from tempnet.reading.graph_files import is_graph_file

Command = Callable[..., Any]
_BRIEF = ["method", "pairs", "windows", "auc", "average_precision", "precision_at_k"]


def _together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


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


def load(file: str, static: bool = False, **reading: Any) -> Any:
    """The network in a file, on standard input ("-"), or else in the dataset of that name."""
    options = given(**reading)
    if Path(file).expanduser().is_file() or file.lower() not in tn.datasets.REGISTRY:
        if file != "-" and not Path(file).expanduser().exists():
            raise ValueError(f"no file or dataset is called {file!r}; see `tempnet fetch --list`")
        static = static or is_graph_file(file)
        if static and options.keys() & {"time_unit", "date_format"}:
            raise click.UsageError("a static network has no times")
        source = sys.stdin.buffer if file == "-" else file
        with working("reading"):
            return (tn.read_graph if static else tn.read_events)(source, **options)
    if options:
        raise click.UsageError(f"{file!r} is a dataset, which takes no options for reading")
    if tn.datasets.REGISTRY[file.lower()].format == "table":
        raise ValueError(f"{file!r} is a table of people, not a network")
    with working("loading"):
        return tn.datasets.load(file)


def load_snapshots(
    window: str | None,
    equal_events: int | None,
    origin: str | None,
    drop_empty: bool,
    **reading: Any,
) -> tn.Snapshots:
    """The file's snapshots, after a word on what was read."""
    from tempnet.network.summary import lookalikes

    if (window is None) == (equal_events is None):
        raise click.UsageError("give either --window or --equal-events")
    events = load(**reading)
    if not isinstance(events, tn.Events):
        raise ValueError(f"{reading['file']!r} is a static network: it has no times to cut")
    for text in (*events.notes, *lookalikes(events.nodes)):
        note(f"Note: {text}")
    snaps = events.snapshots(
        window, origin=origin, drop_empty=drop_empty, equal_events=equal_events
    )
    facts = snaps.describe()
    note(
        f"Events: {len(events):,}. Nodes: {facts['nodes']:,}. Windows of {facts['window length']}: "
        f"{len(snaps):,} ({facts['empty windows']:,} empty), until {facts['until']}."
    )
    return snaps


@click.command()
@file_options
@click.option("--window", metavar="LENGTH", help="Describe the snapshots of this length too.")
@click.option("--equal-events", type=int, metavar="T", help="Or T snapshots of equal activity.")
@click.option("--static", is_flag=True, help="FILE is an edge list with no times.")
def describe(window: str | None, equal_events: int | None, **reading: Any) -> None:
    """Say what was read from a file.

    FILE is a table of events, a GML, GraphML, GEXF or Pajek file, or the name of a dataset.

    \b
    Example:
      tempnet describe contacts.csv --window week
    """
    import pandas as pd

    from tempnet.graphs import describe_graph

    network = load(**reading)
    is_static = not isinstance(network, tn.Events)
    windows = given(window=window, equal_events=equal_events)
    if is_static and windows:
        raise ValueError("a static network has no times to cut into windows")
    summary = describe_graph(network) if is_static else network.describe()
    summaries = [replace(summary, notes=tuple(map(as_options, summary.notes)))]
    if windows:
        summaries.append(network.snapshots(**windows).describe())
    table = pd.concat(summary.to_frame() for summary in summaries).drop_duplicates()
    show(table, "\n".join(map(str, summaries)))


@click.command()
@file_options
@window_options
@click.option("--method", metavar="NAME", help="learned (the default), oesmnie, ra, recency...")
@alpha_option
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="Pairs to list.")
@click.option("--new-only", is_flag=True, help="List only pairs that have never been linked.")
@click.option("--node", metavar="LABEL", help="List this node's likeliest partners.")
def predict(
    method: str | None, alpha: float | None, top: int, new_only: bool, node: str | None, **data: Any
) -> None:
    """Forecast the next window's links.

    FILE is a table of events or the name of a dataset. Prints source, target and score.

    \b
    Examples:
      tempnet predict contacts.csv --window 7D --top 20 --new-only
      tempnet predict contacts.csv --window 7D --method oesmnie --alpha 0.3
    """
    snaps = load_snapshots(**data)
    label = {str(known): known for known in snaps.nodes}.get(node or "", node)
    with working("forecasting"):
        scores = tn.predict(snaps, **given(method=method, alpha=alpha))
        best = scores.top(top, new_only=new_only, node=label)
    show(best)


@click.command()
@file_options
@window_options
@click.option("--method", metavar="NAME", help="reach (the default), osam, ssam, sam, degree...")
@click.option("--top", type=click.IntRange(0), help="Nodes to list.  [default: all]")
@click.option("--beta", type=float, help="The chance of infection in a window, for reach.")
@click.option("--gamma", type=float, help="The chance of recovery in a window, for reach.")
@click.option(
    "--start", type=int, help="The window, from 0, where outbreaks begin.  [default: any]"
)
@click.option("--omega", type=float, help="The coupling between layers, for sam.")
def rank(method: str | None, top: int | None, **data: Any) -> None:
    """Rank the nodes by importance.

    FILE is a table of events or the name of a dataset. Prints node and score, highest first.

    \b
    Examples:
      tempnet rank contacts.csv --window 7D --top 5
      tempnet rank contacts.csv --window month --method sam --omega 0.5
    """
    settings = {name: data.pop(name) for name in ("beta", "gamma", "start", "omega")}
    snaps = load_snapshots(**data)
    with working("ranking"):
        ranking = tn.rank(snaps, **given(method=method, **settings))
    if "assumed" in ranking.attrs:
        note(f"Assumed: {ranking.attrs['assumed']}.")
    show(ranking.iloc[:top].reset_index())


@click.command()
@file_options
@window_options
@click.option("--methods", metavar="A,B,...", help="The methods to compare, against the first.")
@alpha_option
@click.option("--test-share", type=float, help="The share of windows to forecast.  [default: 0.3]")
@click.option(
    "--top", type=click.IntRange(1), help="The k of precision_at_k (L in the book).  [default: 10]"
)
@click.option("--jobs", type=int, help="Methods to run at once; -1 uses every core.")
def evaluate(
    methods: str | None,
    alpha: float | None,
    test_share: float | None,
    top: int | None,
    jobs: int | None,
    **data: Any,
) -> None:
    """Compare forecasting methods on the last windows.

    FILE is a table of events or the name of a dataset. Each window is forecast from its past
    alone. Prints a row for each method on all, new and recurring pairs; the CSV adds base rates
    and intervals for the gain over the first method.

    \b
    Example:
      tempnet evaluate contacts.csv --window 7D --methods oesmnie,recency
    """
    chosen = given(methods=methods and methods.replace(",", " ").split())
    options = given(alpha=alpha, test_share=test_share, k=top, n_jobs=jobs)
    snaps = load_snapshots(**data)
    with working("evaluating"):
        results = tn.evaluate(snaps, **chosen, **options)
    show(results, aligned(results[_BRIEF]))
