"""The indices by name, and `similarity`, which applies one to a graph."""

from collections.abc import Callable
from typing import Any

lazy import networkx as nx

from tempnet._internal.methods import apply_method, method_function
from tempnet.blockwise import Matrix
from tempnet.evidence.fusion import ccni_fcni_ds
from tempnet.graphs import weight_matrix
from tempnet.indices import local, walks, weighted
from tempnet.network.scores import Scores

#: A function from a symmetric sparse matrix of weights to a score for every pair.
type Index = Callable[..., Matrix]

UNWEIGHTED: dict[str, Index] = {
    "cn": local.common_neighbours,
    "jaccard": local.jaccard,
    "hpi": local.hub_promoted,
    "hdi": local.hub_depressed,
    "aa": local.adamic_adar,
    "ra": local.resource_allocation,
    "pa": local.preferential_attachment,
    "gr": local.neighbour_gravity,
    "lp": walks.local_path,
    "lrw": walks.local_random_walk,
    "rwr": walks.random_walk_with_restart,
    "cos+": walks.laplacian_cosine,
    "act": walks.average_commute_time,
}
WEIGHTED: dict[str, Index] = {
    "wcn": weighted.weighted_common_neighbours,
    "waa": weighted.weighted_adamic_adar,
    "wra": weighted.weighted_resource_allocation,
    "wpa": weighted.weighted_preferential_attachment,
    "wjaccard": weighted.weighted_jaccard,
    "wdijkstra": weighted.weighted_dijkstra,
    "stnmp": weighted.multipath_similarity,
    "ccni_fcni_ds": ccni_fcni_ds,
}
INDICES: dict[str, Index] = {**UNWEIGHTED, "tra": weighted.triangle_resource_allocation, **WEIGHTED}


def reads_weights(index: Index) -> bool:
    """False for our unweighted indices. A reader's own function is taken to need the weights."""
    function = getattr(index, "func", index)
    return function in WEIGHTED.values() or function not in INDICES.values()


def similarity(
    graph: nx.Graph, method: str | Index = "ra", *, weight: str | None = "weight", **options: Any
) -> Scores:
    """Score every pair of nodes in a static network.

    Linked pairs are scored too, but `.top(k)` lists only the missing links.

    :param graph: a NetworkX graph.
    :param method: an index's name, or your own function from the sparse matrix of weights, in
        the order of the sorted nodes, to an N×N matrix.
    :param weight: the link attribute that holds the weight, read by the rules of
        `tempnet.graphs.weight_matrix`. With `None`, or an unweighted index, it is never read.
    :param options: keyword arguments for the method.

    >>> similarity(nx.Graph([("a", "b", {"weight": 2}), ("b", "c")]), "wcn")["a", "c"]
    3.0
    """
    index = method_function(method, INDICES)
    nodes, weights = weight_matrix(graph, weight if reads_weights(index) else None)
    matrix = apply_method(method, INDICES, weights.copy(), options)
    return Scores(nodes, matrix, known=weights, new_only=True)
