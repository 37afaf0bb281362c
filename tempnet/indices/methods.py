"""The indices by name, and `similarity`, which applies one to a graph."""

__lazy_modules__ = ["networkx"]

from collections.abc import Callable
from typing import Any

import networkx as nx

from tempnet._internal.methods import apply_method, method_function
from tempnet.blockwise import Matrix
from tempnet.evidence.fusion import ccni_fcni_ds
from tempnet.graphs import graph_candidates, weight_matrix
from tempnet.indices import local, walks, weighted
from tempnet.indices.sides import one_sided, stays_on_one_side
from tempnet.network.candidates import Candidates
from tempnet.network.pair_matrix import pair_matrix, zero_outside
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


def check_crosses_sides(method: str | Index, candidates: Candidates, **options: Any) -> None:
    """In a two-mode network, refuse an index that would give 0 to every pair that could link."""
    if candidates.side is not None and stays_on_one_side(method_function(method, INDICES), options):
        raise one_sided(method, "use 'lrw', whose walks of three steps do cross")


def similarity(
    graph: nx.Graph,
    method: str | Index | None = None,
    *,
    weight: str | None = "weight",
    **options: Any,
) -> Scores:
    """Score every pair of nodes in a static network.

    Linked pairs are scored too, but `.top(k)` lists only the missing links. If each node has a
    ``bipartite`` attribute, as in NetworkX's two-mode graphs, only pairs across the sides count.

    :param graph: a NetworkX graph.
    :param method: an index's name, or your own function from the sparse matrix of weights, in
        the order of the sorted nodes, to an N×N matrix. `None` takes ``"ra"``, or for a
        two-mode graph ``"lrw"``, its like for walks of three steps.
    :param weight: the link attribute that holds the weight, read by the rules of
        `tempnet.graphs.weight_matrix`. With `None`, or an unweighted index, it is never read.
    :param options: keyword arguments for the method.

    >>> similarity(nx.Graph([("a", "b", {"weight": 2}), ("b", "c")]), "wcn")["a", "c"]
    3.0
    """
    needs_weights = method is not None and reads_weights(method_function(method, INDICES))
    nodes, weights = weight_matrix(graph, weight if needs_weights else None)
    candidates = graph_candidates(graph, nodes)
    if method is None:
        method = "ra" if candidates.side is None else "lrw"
    check_crosses_sides(method, candidates, **options)
    result = apply_method(method, INDICES, weights.copy(), options)
    matrix = zero_outside(pair_matrix(result, nodes), candidates)
    return Scores(nodes, matrix, known=weights, new_only=True, candidates=candidates)
