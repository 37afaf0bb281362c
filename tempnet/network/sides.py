"""The two sides of a two-mode NetworkX graph, as in its nodes' attribute ``bipartite``."""

__lazy_modules__ = ["networkx"]

from collections.abc import Sequence

import networkx as nx
import numpy as np

from tempnet._internal.types import Ints, Label
from tempnet.network.labels import sort_labels


def set_sides(graph: nx.Graph, nodes: list[Label], sources: Ints, targets: Ints) -> None:
    """Put the sources on side 0 and the targets on side 1. Both are positions in `nodes`."""
    for side, rows in enumerate([sources, targets]):
        for row in np.unique(rows):
            graph.nodes[nodes[row]]["bipartite"] = side


def sides_of(graphs: Sequence[nx.Graph]) -> dict[Label, int] | None:
    """Each node's side, 0 or 1, or None unless there are two sides and every link joins them.

    A node with no link need not have a side.
    """
    stated = {}
    for graph in graphs:
        for node, side in graph.nodes(data="bipartite"):
            if side is not None:
                stated[node] = side
    names = sort_labels(set(stated.values()))
    if len(names) != 2:
        return None
    sides = {node: names.index(name) for node, name in stated.items()}
    for graph in graphs:
        if any({sides.get(a), sides.get(b)} != {0, 1} for a, b in graph.edges()):
            return None
    return sides
