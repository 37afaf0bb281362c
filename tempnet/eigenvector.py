"""Eigenvector centrality that is well defined on disconnected and bipartite graphs."""

from typing import Any

import numpy as np

from tempnet._internal.batched_solver import leading_vectors
from tempnet._internal.matrices import active_part, unweighted
from tempnet._internal.types import Floats
from tempnet.network.snapshots import Snapshots
from tempnet.network.stack import stack


def eigenvector_centrality(adjacency: Any) -> Floats:
    """The unit leading eigenvector of the 0/1 adjacency matrix (OESMNIE's EC, eqs. 4 and 9).

    Where several components share the leading eigenvalue, it is the projection of the
    all-ones vector on their eigenspace. A graph with no link gets zeros.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link

    >>> eigenvector_centrality([[0, 1, 1], [1, 0, 0], [1, 0, 0]]).round(4).tolist()
    [0.7071, 0.5, 0.5]
    """
    links = unweighted(adjacency)
    active, among_active = active_part(links)
    centrality = np.zeros(links.shape[0])
    centrality[active] = leading_vectors(among_active, graph_of_row=np.zeros_like(active))
    return centrality


def snapshot_centralities(snaps: Snapshots) -> Floats:
    """`eigenvector_centrality` of every snapshot, as an N×T array. They are solved together.

    :param snaps: the `Snapshots`
    """
    stacked = stack(snaps, weighted=False)
    table = np.zeros((len(snaps.nodes), len(snaps)))
    table[stacked.node, stacked.layer] = leading_vectors(stacked.counts, graph_of_row=stacked.layer)
    return table
