"""Drawings of one network, and of snapshots side by side."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from scipy import sparse

from tempnet._internal.checks import check_count
from tempnet._internal.matrices import degrees
from tempnet._internal.types import Floats, Label
from tempnet.network.labels import locate, positions_of
from tempnet.network.snapshots import Snapshots
from tempnet.plots.drawing import axes, literal
from tempnet.plots.layouts import layout, nodes_and_weights
from tempnet.plots.style import BLACK, GREY, SKY, VERMILION

type Positions = Mapping[Label, Any]
type Pair = tuple[Label, Label]

_MAX_NAMED = 40
_MAX_SNAPSHOTS_SHOWN = 12
_PALE = "#E8E8E8"
#: How bright red, green and blue look.
_BRIGHTNESS = [0.3, 0.59, 0.11]
#: From the centre of one snapshot to the next; each fills the square from −1 to 1.
_PITCH = np.array([2.9, -3.2])


def network(
    graph: Any,
    nodes: Sequence[Label] | None = None,
    ax: Axes | None = None,
    positions: Positions | None = None,
    *,
    link_labels: bool | Mapping[Pair, Any] = False,
    node_colours: Any = None,
    node_size: Any = None,
    node_labels: bool | None = None,
    highlight: Iterable[Pair] = (),
    highlight_colour: str = VERMILION,
) -> Axes:
    """Draw a network.

    :param graph: a NetworkX graph or a symmetric matrix.
    :param nodes: the labels of a matrix's rows, or the nodes of a graph to keep; with None, the
        row numbers or all the nodes.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    :param positions: a dict from nodes to (x, y); with None, that of `layout`.
    :param link_labels: True for the weights, or a dict from pairs to text.
    :param node_colours: one colour, one for each node in sorted order, or a dict; with None, a
        node is blue, or pale if it has no link.
    :param node_size: one area in square points, one for each node, or a dict; with None, a size
        that suits the number of nodes.
    :param node_labels: whether to write the nodes' names; with None, if there are at most 40.
    :param highlight: the pairs to draw in colour, dashed where they are not linked.
    :param highlight_colour: their colour.
    """
    nodes, weights = nodes_and_weights(graph, nodes)
    places = _places(layout(weights, nodes) if positions is None else positions, nodes)
    row_of = positions_of(nodes)
    ax = axes(ax, (4.2, 3.6))

    links = sparse.triu(weights, 1, format="coo")
    width = np.clip(12 / np.sqrt(links.nnz + 1), 0.15, 1.5)
    segments = places[np.column_stack([links.row, links.col])]
    ax.add_collection(LineCollection(list(segments), colors=GREY, linewidths=width, zorder=1))
    for a, b in highlight:
        u = locate(a, row_of)
        v = locate(b, row_of)
        x, y = places[[u, v]].T
        dashes = "-" if weights[u, v] else "--"
        ax.plot(x, y, dashes, color=highlight_colour, linewidth=2.4, zorder=1.5)

    if link_labels is True:
        entries = zip(links.row, links.col, links.data, strict=True)
        link_labels = {(nodes[u], nodes[v]): f"{weight:.4g}" for u, v, weight in entries}
    for (a, b), text in (link_labels or {}).items():
        _write_on_link(ax, places[locate(a, row_of)], places[locate(b, row_of)], text)

    is_named = len(nodes) <= _MAX_NAMED if node_labels is None else node_labels
    usual_size = np.clip(5000 / max(len(nodes), 1), 130, 380) if is_named else 40 * width**2 + 3
    usual_colours = [SKY if degree else _PALE for degree in degrees(weights)]
    colours = to_rgba_array(_per_node(node_colours, nodes, usual_colours))
    sizes = _per_node(node_size, nodes, [usual_size] * len(nodes))
    ax.scatter(places[:, 0], places[:, 1], s=sizes, c=colours, linewidths=0, zorder=3)
    margin = 0.0
    if is_named:
        _write_names(ax, nodes, places, colours)
        margin = 0.13 * (np.ptp(places) if len(nodes) > 1 else 1)

    ax.update_datalim(np.concatenate([places - margin, places + margin]))
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.set_axis_off()
    return ax


def snapshots(
    snaps: Snapshots,
    ax: Axes | None = None,
    positions: Positions | None = None,
    *,
    windows: Sequence[int] | None = None,
    columns: int = 4,
    titles: Sequence[str] | None = None,
    **options: Any,
) -> Axes:
    """Draw snapshots side by side, with each node in the same place in all of them.

    :param snaps: the `Snapshots`.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    :param positions: a dict from nodes to (x, y); with None, the `layout` of all the links drawn.
    :param windows: the numbers of the snapshots to draw; with None, all of them, or 12 evenly
        spaced ones if there are more.
    :param columns: the number of snapshots in a row.
    :param titles: a title for each snapshot; with None, its number.
    :param options: as for `network`; ``link_labels=True`` shows the event counts.
    """
    check_count("columns", columns)
    if windows is None:
        shown = min(len(snaps), _MAX_SNAPSHOTS_SHOWN)
        windows = np.linspace(0, len(snaps) - 1, shown).round().astype(int).tolist()
    if not len(windows):
        raise ValueError("there are no snapshots to draw")
    graphs = [snaps[t] for t in windows]
    if titles is None:
        titles = [f"t = {t % len(snaps)}" for t in windows]
    if len(titles) != len(windows):
        raise ValueError(f"there are {len(titles)} titles for {len(windows)} snapshots")
    columns = min(columns, len(windows))
    rows = math.ceil(len(windows) / columns)
    inches_each = min(7.5 / columns, 2.5)
    ax = axes(ax, (min(7.5, 2.5 * columns), inches_each * 1.05 * rows))

    if positions is None:
        positions = layout(sum(graphs[1:], start=graphs[0]), snaps.nodes)
    places = _within_square(_places(positions, snaps.nodes))
    options.setdefault("node_labels", len(snaps.nodes) <= 12)
    if options["node_labels"]:
        options.setdefault("node_size", 1100 / max(columns, 3))
    else:
        options.setdefault("node_size", np.clip(900 / len(snaps.nodes), 1, 25))
    bottom = places[:, 1].min()
    top = places[:, 1].max()
    for panel, (graph, title) in enumerate(zip(graphs, titles, strict=True)):
        row, column = divmod(panel, columns)
        centre = _PITCH * [column, row]
        moved = dict(zip(snaps.nodes, places + centre, strict=True))
        network(graph, snaps.nodes, ax, moved, **options)
        ax.text(centre[0], centre[1] + top + 0.38, literal(title), ha="center")

    for column in range(1, columns):
        ax.axvline(_PITCH[0] * (column - 0.5), color="0.88", linewidth=0.8)
    last_x, last_y = _PITCH * [columns - 1, rows - 1]
    ax.set(xlim=(-1.35, last_x + 1.35), ylim=(last_y + bottom - 0.35, top + 0.7))
    return ax


def _write_on_link(ax: Axes, start: Floats, end: Floats, text: object) -> None:
    # Off centre, so that the labels of two crossing diagonals do not meet.
    x, y = 0.6 * start + 0.4 * end
    card = {"boxstyle": "round,pad=0.15", "facecolor": "white", "linewidth": 0}
    ax.text(x, y, literal(text), ha="center", va="center", fontsize=9, bbox=card, zorder=2)


def _write_names(ax: Axes, nodes: list[Label], places: Floats, colours: Floats) -> None:
    is_dark = np.broadcast_to(colours[:, :3] @ _BRIGHTNESS < 0.5, len(nodes))
    size = 10 if len(nodes) <= 12 else 7
    for node, (x, y), dark in zip(nodes, places, is_dark, strict=True):
        # A long name spills over its node, where white would vanish.
        ink = "white" if dark and len(str(node)) <= 3 else BLACK
        ax.text(x, y, literal(node), ha="center", va="center", color=ink, size=size, zorder=4)


def _places(positions: Positions, nodes: list[Label]) -> Floats:
    """The nodes' positions as rows of (x, y)."""
    for node in nodes:
        if node not in positions:
            raise ValueError(f"positions has no place for the node {node!r}")
    return np.array([positions[node] for node in nodes], dtype=float).reshape(-1, 2)


def _within_square(places: Floats) -> Floats:
    """The places, centred and scaled to reach from −1 to 1."""
    centred = places - (places.min(axis=0) + places.max(axis=0)) / 2
    return centred / (np.abs(centred).max() or 1)


def _per_node(given: Any, nodes: list[Label], usual: list[Any]) -> Any:
    """What the user gave, with the usual values for any nodes that a dict or Series leaves out."""
    if hasattr(given, "keys"):
        return [given.get(node, value) for node, value in zip(nodes, usual, strict=True)]
    return usual if given is None else given
