"""Charts of results: methods, activity, outbreaks, supra-adjacency matrices and centralities."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.dates as mdates
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from tempnet._internal.checks import check_count
from tempnet._internal.names import look_up
from tempnet._internal.ranks import descending_order
from tempnet._internal.types import Floats, Label
from tempnet._internal.units import SECONDS_PER, largest_unit, unit_name
from tempnet.evaluation.intervals import summarise
from tempnet.network.snapshots import Snapshots
from tempnet.plots.style import BLACK, BLUE, GREY, METHODS, axes, distinct_colours, label, literal

NAMES = {"auc": "AUC", "precision_at_k": "precision@k"}


def comparison(
    results: pd.DataFrame, measure: str = "auc", *, pairs: str = "all", ax: Any = None
) -> Any:
    """A dot for each method's mean, from the table of `evaluate` or `cross_validate`.

    The dashed line marks the first method. Each bar is the 95% paired interval of a method's
    lead over it, so a bar that misses the line is a difference beyond sampling error.
    `pairs` chooses among the "all", "recurring" and "new" rows of `evaluate`. Results on several
    datasets get a panel each; `ax` and the result are then lists of axes.
    """
    if "method" not in results or results.empty:
        raise ValueError("the results need a method column and at least one row")
    if "pairs" in results:
        results = look_up(pairs, dict(list(results.groupby("pairs"))), "kind of pairs")
    measure = look_up(
        measure, {str(c).lower(): c for c in results.select_dtypes("float")}, "measure"
    )
    panels = list(results.groupby(_datasets(results), sort=False))
    names = list(map(str, results["method"].unique()))
    if ax is None:
        size = (6, len(panels) * (1.2 + 0.3 * len(names)))
        ax = plt.subplots(len(panels), figsize=size, layout="constrained")[1]
    if np.size(ax) != len(panels):
        raise ValueError(f"the results cover {len(panels)} datasets, and each needs its own axes")
    for panel, (title, rows) in zip(np.ravel(ax), panels, strict=True):
        table = rows if f"{measure}_gain_low" in rows else summarise(rows, [measure])
        _dots(panel, table, measure, distinct_colours(names))
        if len(panels) > 1:
            panel.set_title(literal(title), loc="left")
    return ax if len(panels) == 1 else list(np.ravel(ax))


def _datasets(results: pd.DataFrame) -> Any:
    """Each row's dataset: named in a column or by `pd.concat`, or else counted by repeats."""
    labels = results.select_dtypes(exclude=["number", "bool"]).columns.drop("method")
    if named := [column for column in labels if results[column].nunique() > 1]:
        return results[named[0]].to_numpy()
    if results.index.nlevels > 1:
        return results.index.get_level_values(0)
    trial = results.columns.intersection(["snapshot", "fold", "L"]).tolist()
    if not trial and "windows" not in results:
        return np.zeros(len(results))
    return np.array([f"dataset {n + 1}" for n in results.groupby(["method", *trial]).cumcount()])


def _dots(ax: Axes, table: pd.DataFrame, measure: str, colours: dict[str, str]) -> None:
    names, reference = list(map(str, table["method"])), table[measure].iloc[0]
    inks, rows = [colours[name] for name in names], range(len(names))
    low, high = (reference + table[f"{measure}_gain_{end}"] for end in ("low", "high"))
    ax.axvline(reference, color=GREY, linestyle="--", linewidth=1)
    ax.hlines(rows, low, high, colors=inks, linewidth=2)
    ax.scatter(table[measure], rows, color=inks, zorder=3)
    ax.set_yticks(rows, [literal(label(name)) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.set_xlabel(literal(NAMES.get(measure, measure.replace("_", " "))))


def activity(
    snaps: Snapshots, ax: Axes | None = None, *, colour: str = BLUE, by_index: bool = False
) -> Axes:
    """Draw the number of events in each window against time, or against the snapshot index.

    The axis shows dates where `describe` does, elapsed time where the events have a time unit,
    and otherwise the numbers as they were given.
    """
    if not len(snaps):
        raise ValueError("there are no snapshots to draw")
    ax = axes(ax, (7.5, 2.8))
    # Two edges a window, with a step of height 0 between windows, leave dropped ones as gaps.
    edges = np.column_stack([snaps.starts, snaps.ends]).ravel().astype(float)
    heights = np.column_stack([snaps.activity, np.zeros(len(snaps))]).ravel()
    events = snaps.events
    seconds = edges * SECONDS_PER[events.unit]
    if by_index:
        edges = (np.arange(len(edges)) + 1) // 2 - 0.5
        ax.set_xlabel("snapshot")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    elif events.has_dates:
        edges = mdates.date2num(np.datetime64(0, "s")) + seconds / 86400
        ax.xaxis.set_major_locator(locator := mdates.AutoDateLocator(tz="UTC"))
        ax.xaxis.set_major_formatter(mdates.ConciseDateFormatter(locator, tz="UTC"))
        ax.set_xlabel("date (UTC)")
    elif events.time_unit is None:
        ax.set_xlabel("time")
    else:
        unit = largest_unit(np.ptp(seconds) / 3)
        edges = seconds / SECONDS_PER[unit]
        ax.set_xlabel(f"time ({unit_name(unit)})")
    # The outline keeps a window visible when it is narrower than a pixel.
    ax.fill_between(edges, heights, step="post", color=colour, linewidth=0.4)
    ax.set(xlim=edges[[0, -1]], ylabel="events per window")
    ax.set_ylim(0, max(ax.get_ylim()[1], 1.05 * heights.max(), 1))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    return ax


def outbreak_curves(
    curves: Mapping[Any, pd.DataFrame], ax: Axes | None = None, *, legend: bool = True
) -> Axes:
    """Named results of `spreading.outbreak_curve`, each with its 95% confidence band.

    A curve that is named after a method takes that method's colour and printed name.
    """
    ax = axes(ax)
    lines = []
    for name, curve in curves.items():
        text, colour = METHODS.get(str(name).lower(), (name, None))
        size, margin = curve["size"], 1.96 * curve["error"]
        (line,) = ax.plot(curve.index, size, color=colour, label=literal(text))
        band = size - margin, size + margin
        ax.fill_between(curve.index, *band, color=line.get_color(), alpha=0.2, linewidth=0)
        lines.append(line)
    ax.set(xlabel="step", ylabel="nodes infected so far")
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    if legend:
        ax.legend(handles=lines)
    return ax


#: A larger matrix is drawn with several entries to a cell.
MAX_CELLS = 240
#: A matrix with at most this many rows shows its values and node names.
MAX_WRITTEN = 20
MAX_OUTLINED_LAYERS = 40


def supra_matrix(matrix: Any, nodes: Sequence[Label], ax: Axes | None = None) -> Axes:
    """Draw a result of `supra_adjacency` on these nodes: links in blue, couplings in orange.

    In a matrix with more than 240 rows, a cell shows the largest of the entries that it covers.
    """
    entries, size = sparse.coo_array(matrix), len(nodes)
    rows = entries.shape[0]
    if not size or not rows or rows % size or entries.shape != (rows, rows):
        raise ValueError(f"the matrix must be NT×NT for N = {size} nodes, not {entries.shape}")
    ax, count = axes(ax, (5.2, 5.0)), rows // size
    cells = min(rows, MAX_CELLS)
    row, column = (index.astype(np.int64) for index in entries.coords)
    within = row // size == column // size
    for chosen, colours, darkest in ((~within, "Oranges", 2.2), (within, "Blues", 1.15)):
        image = np.zeros((cells, cells))
        cell = row[chosen] * cells // rows, column[chosen] * cells // rows
        np.maximum.at(image, cell, entries.data[chosen])
        top = image.max() or 1
        shades = Normalize(-0.4 * top, darkest * top)
        shown = np.ma.masked_equal(image, 0)
        ax.imshow(shown, colours, shades, extent=(0, rows, rows, 0), interpolation="nearest")
    if count <= MAX_OUTLINED_LAYERS:
        edges = np.arange(count + 1) * size
        for lines in (ax.hlines, ax.vlines):
            lines(edges, 0, rows, color=GREY, linewidth=min(0.9, 4 / count), clip_on=False)

    if rows <= MAX_WRITTEN:
        strongest = entries.data[within].max(initial=0)
        for y, x, value, link in zip(row, column, entries.data, within, strict=True):
            ink = "white" if link and value > 0.55 * strongest else BLACK
            ax.text(x + 0.5, y + 0.5, f"{value:.2g}", ha="center", va="center", color=ink, size=9)
        ticks, names = np.arange(rows) + 0.5, [literal(node) for node in nodes] * count
        meaning = "node, one snapshot after another"
    else:
        marked = _whole_ticks(count)
        ticks, names, meaning = (marked + 0.5) * size, [str(t) for t in marked], "snapshot"
    ax.set_xticks(ticks, names, rotation=90 * (max(map(len, names)) > 4))
    ax.set_yticks(ticks, names)
    ax.set(xlabel=f"column: {meaning}", ylabel=f"row: {meaning}")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(count > MAX_OUTLINED_LAYERS)
    return ax


def centrality_over_time(
    centralities: pd.DataFrame, ax: Axes | None = None, *, top: int = 20, log: bool = False
) -> Axes:
    """Draw a table from `supra_centrality` for its `top` nodes, the most important first.

    With `log` the colours span the orders of magnitude, and zeros are left white.
    """
    check_count("top", top)
    if not isinstance(centralities, pd.DataFrame) or centralities.empty:
        raise ValueError("expected a table of nodes by snapshots, as from supra_centrality")
    best = centralities.iloc[descending_order(centralities.mean(axis=1).to_numpy())[:top]]
    values = best.to_numpy(float)
    ax = axes(ax, (7.5, min(6, 1.4 + 0.18 * len(best))))
    shades = LogNorm() if log and values.any() else Normalize(0, values.max() or 1)
    image = ax.imshow(values, "Blues", shades, aspect="auto")
    ax.figure.colorbar(image, ax=ax, label="centrality")
    named, marked = range(0, len(best), -(-len(best) // 30)), _whole_ticks(values.shape[1])
    ax.set_yticks(named, [literal(best.index[row]) for row in named])
    ax.set_xticks(marked, [literal(best.columns[t]) for t in marked])
    ax.set(xlabel="snapshot", ylabel="node")
    return ax


def _whole_ticks(count: int) -> Any:
    ticks: Floats = np.array(MaxNLocator(8, integer=True).tick_values(0, max(count - 1, 1)))
    return ticks[(ticks >= 0) & (ticks < count)].astype(int)
