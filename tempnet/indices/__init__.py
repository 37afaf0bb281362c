"""Similarity indices: scores for the pairs of nodes in one static network."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tempnet._internal.methods import apply_method, method_function
from tempnet.blockwise import Matrix
from tempnet.evidence.fusion import ccni_fcni_ds
from tempnet.graphs import weight_matrix
from tempnet.indices.local import (
    adamic_adar,
    common_neighbours,
    hub_depressed,
    hub_promoted,
    jaccard,
    neighbour_gravity,
    preferential_attachment,
    resource_allocation,
)
from tempnet.indices.walks import (
    average_commute_time,
    laplacian_cosine,
    local_path,
    local_random_walk,
    random_walk_with_restart,
)
from tempnet.indices.weighted import (
    multipath_similarity,
    triangle_resource_allocation,
    weighted_adamic_adar,
    weighted_common_neighbours,
    weighted_dijkstra,
    weighted_jaccard,
    weighted_preferential_attachment,
    weighted_resource_allocation,
)
from tempnet.network.scores import Scores

if TYPE_CHECKING:
    import networkx as nx

#: A function from a symmetric sparse matrix of weights to a score for every pair.
Index = Callable[..., Matrix]

UNWEIGHTED: dict[str, Index] = {
    "cn": common_neighbours,
    "jaccard": jaccard,
    "hpi": hub_promoted,
    "hdi": hub_depressed,
    "aa": adamic_adar,
    "ra": resource_allocation,
    "pa": preferential_attachment,
    "gr": neighbour_gravity,
    "lp": local_path,
    "lrw": local_random_walk,
    "rwr": random_walk_with_restart,
    "cos+": laplacian_cosine,
    "act": average_commute_time,
}
WEIGHTED: dict[str, Index] = {
    "wcn": weighted_common_neighbours,
    "waa": weighted_adamic_adar,
    "wra": weighted_resource_allocation,
    "wpa": weighted_preferential_attachment,
    "wjaccard": weighted_jaccard,
    "wdijkstra": weighted_dijkstra,
    "stnmp": multipath_similarity,
    "ccni_fcni_ds": ccni_fcni_ds,
}
INDICES: dict[str, Index] = {**UNWEIGHTED, "tra": triangle_resource_allocation, **WEIGHTED}


def reads_weights(index: Index) -> bool:
    """False for our unweighted indices. A reader's own function is taken to need the weights."""
    function = getattr(index, "func", index)
    return function in WEIGHTED.values() or function not in INDICES.values()


def similarity(
    graph: nx.Graph, method: str | Index = "ra", *, weight: str | None = "weight", **options: Any
) -> Scores:
    """Score every pair of nodes in a static network.

    `method` is a name, or a function from the sparse matrix of weights, in the order of the sorted
    nodes, to an N×N matrix. `weight` names the link attribute, which is read by the rules of
    `tempnet.graphs.weight_matrix`; an unweighted index never reads it. Linked pairs are scored
    too, but `.top(k)` lists only the missing links.

    >>> import networkx as nx
    >>> similarity(nx.Graph([("a", "b", {"weight": 2}), ("b", "c")]), "wcn")["a", "c"]
    3.0
    """
    index = method_function(method, INDICES)
    nodes, weights = weight_matrix(graph, weight if reads_weights(index) else None)
    matrix = apply_method(method, INDICES, weights.copy(), options)
    return Scores(nodes, matrix, known=weights, new_only=True)
