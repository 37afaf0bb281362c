"""What we take from a NetworkX graph: its weights, its candidate pairs and its description."""

__lazy_modules__ = ["networkx"]

from collections.abc import Iterable
from itertools import chain, compress
from typing import Any

import networkx as nx
import numpy as np

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Ints, Label, Sparse
from tempnet._internal.weights import NUMBERS, checked_weight
from tempnet.network.candidates import Candidates
from tempnet.network.labels import positions_of, sort_labels
from tempnet.network.sides import sides_of
from tempnet.network.summary import Summary, lookalikes, node_facts, spread
from tempnet.reading.roles import is_weight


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
    facts["isolated nodes"] = nx.number_of_isolates(graph)
    weights = [weight for _, _, weight in graph.edges(data="weight", default=1)]
    if weights:
        facts["weights"] = spread(np.array(weights))
    notes = graph.graph.get("notes", ())
    return Summary("Static network", facts, (*notes, *lookalikes(nodes)))


def weight_attribute(graph: nx.Graph, weight: str | None, ask: bool = False) -> str | None:
    """The link attribute that holds the weights, or None.

    The default, "weight", also finds the one attribute with a usual name, such as GML's "value".
    With `ask`, numbers under any other name raise the question of whether they are weights.
    """
    if weight is None:
        return None
    examples = {}
    for _, _, attributes in graph.edges(data=True):
        if weight in attributes:
            return weight
        examples.update(attributes)
    if weight != "weight" and graph.number_of_edges():
        raise ValueError(f"no link has an attribute called {weight!r}, only {list(examples)}")
    usual = [name for name in examples if is_weight(str(name))]
    if len(usual) == 1:
        return usual[0]
    numeric = [name for name in examples if name != "id" and isinstance(examples[name], NUMBERS)]
    if usual or (ask and numeric):
        names = usual or numeric
        raise ValueError(
            f"the weights could be in {names}: give weight={names[0]!r}, or weight=None for none"
        )
    return None


def weight_matrix(graph: nx.Graph, weight: str | None = "weight") -> tuple[list[Label], Sparse]:
    """The sorted nodes and their symmetric weights, read from the link attribute `weight`.

    - A link that lacks the attribute weighs 1, as in NetworkX.
    - Zero, negative, infinite, NaN, None and text weights are errors that name the link.
    - Direction is dropped. Opposite arcs and a multigraph's repeated links add their weights.
    - A self-loop is ignored, whatever it weighs. Its node stays, as isolated nodes do.

    :param graph: a NetworkX graph of any kind.
    :param weight: the link attribute that holds the weight. The default also finds a usual name
        such as ``Weight`` or ``value``. With None, every link weighs 1.

    >>> import networkx as nx
    >>> nodes, weights = weight_matrix(nx.DiGraph([("b", "a", {"weight": 2}), ("a", "b")]))
    >>> nodes, float(weights[0, 1])
    (['a', 'b'], 3.0)
    """
    if not isinstance(graph, nx.Graph):
        raise ValueError(
            f"a static network must be a networkx.Graph, not a {type(graph).__name__}: build one "
            "with tn.read_graph or NetworkX, or give snapshots to tn.predict"
        )
    nodes = sort_labels(graph)
    attribute = weight_attribute(graph, weight)
    u, v, links = _links(graph, positions_of(nodes))
    weights = np.ones(len(u))
    if attribute is not None:
        for k, (a, b, link) in enumerate(zip(u.tolist(), v.tolist(), links, strict=True)):
            weights[k] = checked_weight(nodes[a], nodes[b], link.get(attribute, 1))
    return nodes, symmetric(u, v, weights, len(nodes))


def _links(graph: nx.Graph, position: dict[Label, int]) -> tuple[Ints, Ints, Iterable[Any]]:
    """The two ends and the attributes of every edge but the self-loops."""
    # Reading the nodes' neighbours in bulk is several times quicker than graph.edges.
    adjacency = dict(graph.adjacency())
    rows = np.array([position[node] for node in adjacency], dtype=np.int64)
    u = rows.repeat([len(neighbours) for neighbours in adjacency.values()])
    v = np.fromiter(map(position.get, chain.from_iterable(adjacency.values())), np.int64, len(u))
    attributes = chain.from_iterable(neighbours.values() for neighbours in adjacency.values())
    # An undirected link is listed from both of its ends.
    is_kept = u != v if graph.is_directed() else u < v
    links = compress(attributes, is_kept)
    if not graph.is_multigraph():
        return u[is_kept], v[is_kept], links
    # A multigraph holds, for each pair, a dict of all its repeated links.
    bundles = list(links)
    repeats = [len(bundle) for bundle in bundles]
    repeated_links = chain.from_iterable(bundle.values() for bundle in bundles)
    return u[is_kept].repeat(repeats), v[is_kept].repeat(repeats), repeated_links
