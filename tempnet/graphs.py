"""Static networks: from a file to a NetworkX graph, and from that to a matrix of weights."""

from __future__ import annotations

from itertools import chain, compress
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Label, Sparse
from tempnet._internal.weights import NUMBERS, checked_weight
from tempnet.network.candidates import Candidates, shows_two_sides
from tempnet.network.labels import encode_labels, positions_of, sort_labels
from tempnet.network.sides import set_sides, sides_of
from tempnet.network.summary import Summary, lookalikes, node_facts, spread
from tempnet.reading import Request, Source, read_links
from tempnet.reading.columns import is_weight
from tempnet.reading.values import counted

if TYPE_CHECKING:
    import networkx as nx


def read_graph(
    source: Source | nx.Graph,
    *,
    columns: Any = None,
    weight: str | None = "weight",
    encoding: str = "utf-8",
    two_mode: bool | None = None,
) -> nx.Graph:
    """Read a static network from an edge list of source, target and perhaps weight.

    `source` and the options are as for `read_events`; a NetworkX graph of any kind works too.
    `weight` names the column or attribute of weights, if its name is not a usual one such as
    ``Weight`` or ``value``; with None, every link weighs 1.
    The result is undirected: repeated and opposite links add their weights, and a self-loop
    adds only its node. ``graph.graph["notes"]`` says what was assumed or ignored.

    >>> links = pd.DataFrame({"from": [1, 2], "to": [2, 1], "weight": [0.5, 2]})
    >>> list(read_graph(links).edges(data="weight"))
    [(1, 2, 2.5)]
    """
    import networkx as nx

    if isinstance(source, nx.Graph):
        name = weight_attribute(source, weight, ask=True)
        rows = [(a, b, data.get(name, 1)) for a, b, data in source.edges(data=True)]
        frame = pd.DataFrame(rows, columns=["source", "target", "weight"], dtype=object)
        graph = read_graph(frame, two_mode=False) if rows else nx.Graph(notes=())
        graph.add_nodes_from(source.nodes(data=True))
        if two_mode is False:
            for attributes in graph.nodes.values():
                attributes.pop("bipartite", None)
        elif sides_of([source]) is None:
            _find_sides_of_arcs(graph, source, two_mode)
        return graph
    request = Request(("source", "target"), columns)
    if weight != "weight":
        request.mapped["count"] = weight
    table, links = read_links(source, request, encoding, two_mode)
    nodes, position = encode_labels(links["nodes"])
    u, v, w = position[links["source"]], position[links["target"]], links["count"]
    is_link = (u != v) & (w > 0)
    pairs = [np.minimum(u, v)[is_link], np.maximum(u, v)[is_link]]
    totals = pd.Series(w[is_link]).groupby(pairs).sum()
    if loops := int((u == v).sum()):
        table.notes.append(f"found {counted(loops, 'self-loop')}, which add no link")
    if repeats := int(is_link.sum()) - len(totals):
        table.notes.append(f"added the weights of {counted(repeats, 'repeated link')}")
    graph = nx.Graph(notes=table.report())
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from((nodes[a], nodes[b], total) for (a, b), total in totals.items())
    if links["two_mode"] or (links["two_mode"] is None and shows_two_sides(u, v)):
        set_sides(graph, nodes, u, v)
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


def graph_candidates(graph: nx.Graph, nodes: list[Label]) -> Candidates:
    """The pairs to score: all, or only those across the sides of a two-mode graph.

    As in NetworkX, a two-mode graph gives each node's side in the attribute ``bipartite``.
    """
    sides = sides_of([graph])
    if sides is None:
        return Candidates(np.ones(len(nodes), dtype=bool))
    has_side = np.array([node in sides for node in nodes])
    on_second_side = np.array([sides.get(node) == 1 for node in nodes])
    return Candidates(has_side, on_second_side)


def describe_graph(graph: nx.Graph) -> Summary:
    """A static network's size and weights."""
    nodes = list(graph)
    facts = node_facts(nodes)
    if sides := sides_of([graph]):
        second = sum(sides.values())
        facts["two sides"] = f"{len(sides) - second:,} and {second:,} nodes"
    facts["links"] = graph.number_of_edges()
    facts["isolated nodes"] = sum(not degree for _, degree in graph.degree)
    if weights := [weight for *_, weight in graph.edges(data="weight", default=1)]:
        facts["weights"] = spread(np.array(weights))
    return Summary("Static network", facts, (*graph.graph.get("notes", ()), *lookalikes(nodes)))


def weight_attribute(graph: nx.Graph, weight: str | None, ask: bool = False) -> str | None:
    """The link attribute that holds the weights, or None.

    The default, "weight", also finds the one attribute with a usual name, such as GML's "value".
    With `ask`, numbers under any other name raise the question of whether they are weights.
    """
    attributes = graph.edges(data=True)
    if weight is None or any(weight in data for *_, data in attributes):
        return weight
    found = {name: value for *_, data in attributes for name, value in data.items()}
    if weight != "weight" and len(attributes):
        raise ValueError(f"no link has an attribute called {weight!r}, only {list(found)}")
    usual = [name for name in found if is_weight(str(name))]
    numeric = [name for name in found if name != "id" and isinstance(found[name], NUMBERS)]
    if len(usual) > 1 or (ask and numeric and not usual):
        names = usual or numeric
        raise ValueError(
            f"the weights could be in {names}: give weight={names[0]!r}, or weight=None for none"
        )
    return usual[0] if usual else None


def weight_matrix(graph: nx.Graph, weight: str | None = "weight") -> tuple[list[Label], Sparse]:
    """The sorted nodes and their symmetric weights, read from the link attribute `weight`.

    - By default that is ``weight`` or, failing that, a usual name such as ``Weight`` or ``value``.
    - A link that lacks the attribute weighs 1, as in NetworkX. With ``weight=None`` all do.
    - Zero, negative, infinite, NaN, None and text weights are errors that name the link.
    - Direction is dropped. Opposite arcs and a multigraph's repeated links add their weights.
    - A self-loop is ignored, whatever it weighs. Its node stays, as isolated nodes do.

    >>> import networkx as nx
    >>> nodes, weights = weight_matrix(nx.DiGraph([("b", "a", {"weight": 2}), ("a", "b")]))
    >>> nodes, float(weights[0, 1])
    (['a', 'b'], 3.0)
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise ValueError(
            f"a static network must be a networkx.Graph, not a {type(graph).__name__}: build one "
            "with tn.read_graph or NetworkX, or give snapshots to tn.predict"
        )
    nodes = sort_labels(graph)
    position = positions_of(nodes)
    # Reading the adjacency dicts in bulk is several times quicker than graph.edges.
    around = dict(graph.adjacency())
    u = np.repeat([position[node] for node in around], [*map(len, around.values())]).astype(int)
    v = np.fromiter(map(position.__getitem__, chain.from_iterable(around.values())), int, len(u))
    is_link = u != v if graph.is_directed() else u < v
    u, v, repeats = u[is_link], v[is_link], graph.is_multigraph()
    links = compress(chain.from_iterable(near.values() for near in around.values()), is_link)
    if (weight := weight_attribute(graph, weight)) is None:
        w = np.array([*map(len, links)]) if repeats else np.ones(len(u))
    else:
        rows = [
            (a, b, checked_weight(nodes[a], nodes[b], data.get(weight, 1)))
            for a, b, link in zip(u.tolist(), v.tolist(), links, strict=True)
            for data in (link.values() if repeats else (link,))
        ]
        u, v, w = map(np.array, zip(*rows, strict=True)) if rows else (u, v, np.zeros(0))
    return nodes, symmetric(u, v, w, len(nodes))
