"""Where to put each node of a network in a drawing."""

from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import shortest_path

from tempnet._internal.matrices import active_part, unweighted, without_loops
from tempnet._internal.types import Floats, Label, Sparse
from tempnet.graphs import weight_matrix

#: A spring layout takes time that grows with the square of this.
MAX_LAID_OUT = 3_000
_MAX_ON_A_CIRCLE = 8
#: Up to this size, a slower layout that keeps distances in proportion is worth its time.
_MAX_BY_DISTANCE = 40


def layout(graph: Any, nodes: Sequence[Label] | None = None) -> dict[Label, Floats]:
    """A place for each node, the same on every call: a circle for up to 8 nodes, else springs.

    :param graph: a NetworkX graph or a symmetric matrix.
    :param nodes: the labels of a matrix's rows, or the nodes of a graph to keep; with None, the
        row numbers or all the nodes.
    """
    nodes, weights = nodes_and_weights(graph, nodes)
    linked, links = active_part(unweighted(weights))
    if len(linked) > MAX_LAID_OUT:
        raise ValueError(
            f"{len(linked):,} linked nodes are too many to lay out (the limit is "
            f"{MAX_LAID_OUT:,}): draw a part of the network, or pass positions="
        )
    places = _circle(len(nodes))
    if len(nodes) > _MAX_ON_A_CIRCLE and len(linked):
        springs = _by_distance(links) if len(linked) <= _MAX_BY_DISTANCE else _by_springs(links)
        places[linked] = 0.88 * springs
        idle = np.setdiff1d(np.arange(len(nodes)), linked)
        places[idle] = _circle(len(idle))
    return dict(zip(nodes, places, strict=True))


def nodes_and_weights(graph: Any, nodes: Sequence[Label] | None) -> tuple[list[Label], Sparse]:
    """A graph or a matrix, as `layout` takes them, in one form."""
    if isinstance(graph, nx.Graph):
        return weight_matrix(graph if nodes is None else graph.subgraph(nodes))
    shape = np.shape(graph)
    is_square = len(shape) == 2 and shape[0] == shape[1]
    if not is_square or (nodes is not None and len(nodes) != shape[0]):
        raise ValueError(f"expected a graph, or a square matrix with one row a node, not {shape}")
    return list(range(shape[0]) if nodes is None else nodes), without_loops(graph)


def _circle(count: int) -> Floats:
    """Even places on the unit circle, clockwise from the top left."""
    angle = 0.75 * np.pi - np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _by_distance(links: Sparse) -> Floats:
    """Places within the unit circle whose distances follow the numbers of hops."""
    hops = shortest_path(links)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    lengths = {u: dict(enumerate(row)) for u, row in enumerate(hops)}
    positions = nx.kamada_kawai_layout(nx.from_scipy_sparse_array(links), dist=lengths)
    places = np.array(list(positions.values()))
    x, y = places.T
    return places / np.hypot(x, y).max()


def _by_springs(links: Sparse) -> Floats:
    """Places within the unit circle that keep linked nodes close."""
    positions = nx.spring_layout(nx.from_scipy_sparse_array(links), seed=0)
    places = np.array(list(positions.values()))
    x, y = (places - np.median(places, axis=0)).T
    # Stragglers would squeeze the rest into a dot, so the radii are spread to fill the disc.
    rank = np.hypot(x, y).argsort().argsort()
    radius = np.sqrt((rank + 0.5) / len(rank))
    angle = np.arctan2(y, x)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
