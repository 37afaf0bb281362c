"""The indices that the CCNI-FCNI_DS paper compares itself with.

Each takes a symmetric matrix of positive weights w and ignores self-loops. Z is the set of common
neighbours of x and y, k the degree, and s the strength: the sum of a node's weights. Our copy of
the paper lacks its formulas (eqs. 3–7), so the first five are the usual forms and the last three
are our readings.
"""

from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.distances import shortest_lengths
from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import (
    degrees,
    entry_rows,
    positive_weights,
    ratio,
    unweighted,
    with_values,
)
from tempnet._internal.products import both_links, strength_products, through
from tempnet._internal.types import Floats, Sparse
from tempnet.blockwise import BLOCK_ENTRIES, Blockwise, among_linked


def weighted_common_neighbours(weights: Any) -> Blockwise:
    """WCN: the sum over Z of w(x, z) + w(z, y), also called the overlap O(x, y).

    >>> float(weighted_common_neighbours([[0, 1, 0], [1, 0, 3], [0, 3, 0]]).toarray()[0, 2])
    4.0
    """
    return through(*both_links(positive_weights(weights)))


def weighted_adamic_adar(weights: Any) -> Blockwise:
    """WAA: the sum over Z of (w(x, z) + w(z, y)) / ln(1 + s(z)).

    The 1 keeps the logarithm positive. It also makes the ranking depend on the weights' unit.

    >>> path = [[0, 0.6, 0], [0.6, 0, 0.8], [0, 0.8, 0]]
    >>> float(weighted_adamic_adar(path).toarray()[0, 2].round(4))
    1.5991
    """
    w, s = _weights_and_strengths(weights)
    return through(*both_links(w, via=ratio(1, np.log1p(s))))


def weighted_resource_allocation(weights: Any) -> Blockwise:
    """WRA: the sum over Z of (w(x, z) + w(z, y)) / s(z)."""
    w, s = _weights_and_strengths(weights)
    return through(*both_links(w, via=ratio(1, s)))


def weighted_preferential_attachment(weights: Any) -> Blockwise:
    """WPA: the product of the two strengths."""
    return strength_products(positive_weights(weights))


def weighted_jaccard(weights: Any) -> Blockwise:
    """WJaccard: the overlap O(x, y) over s(x) + s(y)."""
    w, s = _weights_and_strengths(weights)
    return through(*both_links(w), divisor=lambda _, x, y: s[x] + s[y])


def weighted_dijkstra(weights: Any) -> Blockwise:
    """WDijkstra, as we read it: 1/d, where a link has length 1/w. Unreachable pairs score 0.

    It holds all N×N distances, so the limit is 10,000 nodes.

    >>> float(weighted_dijkstra([[0, 1, 0], [1, 0, 3], [0, 3, 0]]).toarray()[0, 2])
    0.75
    """

    def score(w: Sparse) -> Floats:
        check_dense(w.shape[0], "WDijkstra", "choose a local index such as 'wra'")
        distance = shortest_lengths(with_values(w, 1 / w.data))
        np.fill_diagonal(distance, np.inf)
        return np.reciprocal(distance, out=distance)

    return among_linked(positive_weights(weights), score)


def multipath_similarity(weights: Any) -> Blockwise:
    """STNMP, as we read its abstract: Q² + Q³, where q(u, v) = w / (s(u) + s(v) − w)."""
    w, s = _weights_and_strengths(weights)
    q = with_values(w, w.data / (s[entry_rows(w)] + s[w.indices] - w.data))
    stay_or_step = q + sparse.eye_array(len(s), format="csr")
    return Blockwise.from_rows(
        len(s), lambda start, stop: q[start:stop] @ q @ stay_or_step[:, start:]
    )


def triangle_resource_allocation(adjacency: Any) -> Blockwise:
    """TRA, as we read its abstract: the sum over Z of (1 + (t(x, z) + t(z, y))/2) / k(z).

    Here t counts the triangles on a link. Weights are ignored.
    """
    links = unweighted(adjacency)
    size = max(links.shape[0], 1)
    step = max(BLOCK_ENTRIES // size, 1)
    strips = (links[start : start + step] for start in range(0, size, step))
    triangles = sparse.vstack([(strip @ links) * strip for strip in strips], "csr")
    return through(*both_links((links + triangles) / 2, via=ratio(1, degrees(links))))


def _weights_and_strengths(weights: Any) -> tuple[Sparse, Floats]:
    w = positive_weights(weights)
    return w, w.sum(axis=1)
