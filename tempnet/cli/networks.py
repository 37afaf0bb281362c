"""The commands that work on a user's network."""

from dataclasses import replace
from typing import Any

import click

import tempnet as tn
from tempnet.cli.loading import load, load_snapshots
from tempnet.cli.messages import as_options
from tempnet.cli.options import alpha_option, file_options, given, window_options
from tempnet.cli.output import aligned, note, show, working

#: The columns of `evaluate` that fit on a terminal.
_BRIEF = ["method", "pairs", "windows", "auc", "average_precision", "precision_at_k"]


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
    notes = tuple(as_options(text) for text in summary.notes)
    summaries = [replace(summary, notes=notes)]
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
    # What was typed is text, but the labels may be integers.
    labels = {str(known): known for known in snaps.nodes}
    label = None if node is None else labels.get(node, node)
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
    names = None if methods is None else methods.replace(",", " ").split()
    options = given(methods=names, alpha=alpha, test_share=test_share, k=top, n_jobs=jobs)
    snaps = load_snapshots(**data)
    with working("evaluating"):
        results = tn.evaluate(snaps, **options)
    show(results, aligned(results[_BRIEF]))
