"""Reading a static network into a simple, undirected NetworkX graph."""

__lazy_modules__ = ["networkx"]

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from tempnet._internal.types import Floats, Ints, Label
from tempnet._internal.words import counted
from tempnet.graphs import weight_attribute
from tempnet.network.candidates import shows_two_sides
from tempnet.network.labels import encode_labels, positions_of
from tempnet.network.sides import set_sides, sides_of
from tempnet.reading.columns import choose_columns
from tempnet.reading.ends import read_ends
from tempnet.reading.files import Contents
from tempnet.reading.graph_files import GRAPH_FORMATS, read_graph_file
from tempnet.reading.numbers import read_counts
from tempnet.reading.request import ColumnRequest
from tempnet.reading.sources import Source, open_source, read_table


def read_graph(
    source: Source | nx.Graph,
    *,
    columns: Any = None,
    weight: str | None = "weight",
    encoding: str = "utf-8",
    two_mode: bool | None = None,
) -> nx.Graph:
    """Read a static network from a graph file, or a list of source, target and perhaps weight.

    The result is undirected: repeated and opposite links add their weights, and a self-loop
    adds only its node. ``graph.graph["notes"]`` says what was assumed or ignored. In a two-mode
    network, each node's attribute ``bipartite`` is 0 for a source and 1 for a target.

    :param source: a table, as for `read_events`; the path of a GML, GraphML, GEXF or Pajek file;
        or a NetworkX graph of any kind.
    :param columns: the roles in order, or a dict from each role to its column; with None, the
        table's header or its contents settle them.
    :param weight: the column or attribute of weights, if its name is not a usual one such as
        ``Weight`` or ``value``; with None, every link weighs 1.
    :param encoding: the encoding of a text file.
    :param two_mode: whether sources and targets are different things, such as users and items;
        with None, the source says so or its links show it. False drops a graph's sides.

    >>> links = pd.DataFrame({"from": [1, 2], "to": [2, 1], "weight": [0.5, 2]})
    >>> list(read_graph(links).edges(data="weight"))
    [(1, 2, 2.5)]
    """
    if isinstance(source, nx.Graph):
        return _simplified(source, weight, two_mode)
    opened = open_source(source)
    if isinstance(opened, Contents) and opened.suffix in GRAPH_FORMATS:
        if columns is not None:
            raise ValueError(f"a {opened.suffix} file has no columns to name")
        return _simplified(read_graph_file(opened, encoding), weight, two_mode)
    request = ColumnRequest(("source", "target"), columns)
    if weight != "weight":
        request.mapped["count"] = weight
    table = read_table(opened, request, encoding)
    cells = choose_columns(table, request)
    ends = read_ends(table, cells, request, two_mode)
    weights = read_counts(table, cells.get("count"))

    nodes, position = encode_labels(ends.labels)
    u = position[ends.source]
    v = position[ends.target]
    graph, notes = _summed_links(nodes, u, v, weights)
    table.notes.extend(notes)
    graph.graph["notes"] = table.report()
    if ends.two_mode or (ends.two_mode is None and shows_two_sides(u, v)):
        set_sides(graph, nodes, u, v)
    return graph


def _summed_links(
    nodes: list[Label], u: Ints, v: Ints, weights: Floats
) -> tuple[nx.Graph, list[str]]:
    """The graph of the rows (u, v, weight), and notes on the rows that add no new link."""
    is_link = (u != v) & (weights > 0)
    lower = np.minimum(u, v)[is_link]
    upper = np.maximum(u, v)[is_link]
    totals = pd.Series(weights[is_link]).groupby([lower, upper]).sum()
    graph = nx.empty_graph(nodes)
    for (a, b), total in totals.items():
        graph.add_edge(nodes[a], nodes[b], weight=total)
    notes = []
    if loops := int((u == v).sum()):
        notes.append(f"found {counted(loops, 'self-loop')}, which add no link")
    if repeats := int(is_link.sum()) - len(totals):
        notes.append(f"added the weights of {counted(repeats, 'repeated link')}")
    return graph, notes


def _simplified(original: nx.Graph, weight: str | None, two_mode: bool | None) -> nx.Graph:
    """A graph of any kind, read as its edge list would be. Nodes keep their attributes."""
    attribute = weight_attribute(original, weight, ask=True)
    rows = [(a, b, data.get(attribute, 1)) for a, b, data in original.edges(data=True)]
    frame = pd.DataFrame(rows, columns=["source", "target", "count"], dtype=object)
    graph = read_graph(frame, two_mode=False) if rows else nx.Graph(notes=())
    graph.add_nodes_from(original.nodes(data=True))
    if two_mode is False:
        for attributes in graph.nodes.values():
            attributes.pop("bipartite", None)
    elif sides_of([original]) is None:
        _find_sides_of_arcs(graph, original, two_mode)
    return graph


def _find_sides_of_arcs(graph: nx.Graph, original: nx.Graph, two_mode: bool | None) -> None:
    """Give sides to a graph whose nodes state none, if the original's arcs all run one way."""
    nodes = list(original)
    position = positions_of(nodes)
    u = np.array([position[a] for a, _ in original.edges()], dtype=np.int64)
    v = np.array([position[b] for _, b in original.edges()], dtype=np.int64)
    runs_one_way = original.is_directed() and not np.isin(u, v).any()
    if two_mode and not runs_one_way:
        raise ValueError(
            "cannot tell the two sides: give each node the attribute 'bipartite', 0 or 1, so that "
            "every link joins a 0 to a 1"
        )
    if runs_one_way and (two_mode or shows_two_sides(u, v)):
        set_sides(graph, nodes, u, v)
