"""A picture of a supra-adjacency matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from scipy import sparse

from tempnet._internal.types import Bools, Label
from tempnet.plots.drawing import axes, keep_ticks_apart, literal, whole_ticks
from tempnet.plots.style import BLACK, GREY

#: A larger matrix is drawn with several entries to a cell.
MAX_CELLS = 240
#: A matrix with at most this many rows shows its values and node names.
MAX_WRITTEN = 20
MAX_OUTLINED_LAYERS = 40


def supra_matrix(matrix: Any, nodes: Sequence[Label], ax: Axes | None = None) -> Axes:
    """Draw a supra-adjacency matrix: links in blue, couplings in orange.

    In a matrix with more than 240 rows, a cell shows the largest of the entries that it covers.

    :param matrix: a result of `supra_adjacency`.
    :param nodes: the labels of one snapshot's rows.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    """
    entries = sparse.coo_array(matrix)
    size = len(nodes)
    rows = entries.shape[0]
    if not size or not rows or rows % size or entries.shape != (rows, rows):
        raise ValueError(f"the matrix must be NT×NT for N = {size} nodes, not {entries.shape}")
    layers = rows // size
    ax = axes(ax, (5.2, 5.0))
    is_link = entries.row // size == entries.col // size
    _shade(ax, entries, ~is_link, "Oranges", headroom=2.2)
    _shade(ax, entries, is_link, "Blues", headroom=1.15)
    if layers <= MAX_OUTLINED_LAYERS:
        edges = np.arange(layers + 1) * size
        for draw_lines in (ax.hlines, ax.vlines):
            draw_lines(edges, 0, rows, color=GREY, linewidth=min(0.9, 4 / layers), clip_on=False)

    if rows <= MAX_WRITTEN:
        _write_values(ax, entries, is_link)
        ticks = np.arange(rows) + 0.5
        names = [literal(node) for node in nodes] * layers
        meaning = "node, one snapshot after another"
    else:
        marked = whole_ticks(layers)
        ticks = (marked + 0.5) * size
        names = [str(t) for t in marked]
        meaning = "snapshot"
    ax.set_xticks(ticks, names)
    ax.set_yticks(ticks, names)
    ax.set(xlabel=f"column: {meaning}", ylabel=f"row: {meaning}")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(layers > MAX_OUTLINED_LAYERS)
    keep_ticks_apart(ax)
    return ax


def _shade(
    ax: Axes, entries: sparse.coo_array, is_chosen: Bools, colours: str, headroom: float
) -> None:
    """Draw the chosen entries. More `headroom` makes the largest of them paler."""
    rows = entries.shape[0]
    cells = min(rows, MAX_CELLS)
    cell_row = entries.row[is_chosen].astype(np.int64) * cells // rows
    cell_column = entries.col[is_chosen].astype(np.int64) * cells // rows
    image = np.zeros((cells, cells))
    np.maximum.at(image, (cell_row, cell_column), entries.data[is_chosen])
    largest = image.max() or 1
    # The scale starts below 0, so that the smallest entry still shows against white.
    shades = Normalize(-0.4 * largest, headroom * largest)
    shown = np.ma.masked_equal(image, 0)
    ax.imshow(shown, colours, shades, extent=(0, rows, rows, 0), interpolation="nearest")


def _write_values(ax: Axes, entries: sparse.coo_array, is_link: Bools) -> None:
    is_dark = is_link & (entries.data > 0.55 * entries.data[is_link].max(initial=0))
    for y, x, value, dark in zip(entries.row, entries.col, entries.data, is_dark, strict=True):
        ink = "white" if dark else BLACK
        ax.text(x + 0.5, y + 0.5, f"{value:.2g}", ha="center", va="center", color=ink, size=9)
