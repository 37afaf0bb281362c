"""The most important nodes' centralities, snapshot by snapshot."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize

from tempnet._internal.checks import check_count
from tempnet._internal.ties import descending_order
from tempnet.plots.drawing import axes, keep_ticks_apart, literal, whole_ticks

_MAX_NAMED_ROWS = 30


def centrality_over_time(
    centralities: pd.DataFrame, ax: Axes | None = None, *, top: int = 20, log: bool = False
) -> Axes:
    """Draw the top nodes' centralities in each snapshot, the most important node first.

    :param centralities: a table from `supra_centrality`.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    :param top: how many nodes to show.
    :param log: whether the colours follow a logarithmic scale, on which zeros are left white.
    """
    check_count("top", top)
    if not isinstance(centralities, pd.DataFrame) or centralities.empty:
        raise ValueError("expected a table of nodes by snapshots, as from supra_centrality")
    order = descending_order(centralities.mean(axis=1).to_numpy())
    best = centralities.iloc[order[:top]]
    values = best.to_numpy(float)
    height = min(6, 1.4 + 0.18 * len(best))
    ax = axes(ax, (7.5, height))
    shades = LogNorm() if log and values.any() else Normalize(0, values.max() or 1)
    image = ax.imshow(values, "Blues", shades, aspect="auto")
    ax.figure.colorbar(image, ax=ax, label="centrality")
    named_rows = range(0, len(best), math.ceil(len(best) / _MAX_NAMED_ROWS))
    ax.set_yticks(named_rows, [literal(best.index[row]) for row in named_rows])
    marked = whole_ticks(len(best.columns))
    ax.set_xticks(marked, [literal(best.columns[t]) for t in marked])
    length = centralities.attrs.get("window_length")
    ax.set(xlabel=f"snapshot (windows of {length})" if length else "snapshot", ylabel="node")
    keep_ticks_apart(ax)
    return ax
