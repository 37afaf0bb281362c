"""The indices that the CCNI-FCNI_DS paper compares itself with.

Each takes a symmetric matrix of positive weights w and ignores self-loops. Z is the set of common
neighbours of x and y, k the degree, and s the strength: the sum of a node's weights. Our copy of
the paper lacks its formulas (eqs. 3–7), so the first five are the usual forms and the last three
are our readings.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from tempnet._internal.matrices import (
    active_part,
    degrees,
    entry_ends,
    ratio,
    unweighted,
    with_values,
)
from tempnet._internal.types import Floats, Sparse
from tempnet._internal.weights import positive_weights
from tempnet.blockwise import Blockwise, row_blocks
from tempnet.evidence.overlap import overlap


def weighted_common_neighbours(weights: Any) -> Blockwise:
    """WCN: the sum over Z of w(x, z) + w(z, y), also called the overlap O(x, y).

    :param weights: a symmetric matrix of positive weights, with 0 for no link.

    >>> float(weighted_common_neighbours([[0, 1, 0], [1, 0, 3], [0, 3, 0]]).toarray()[0, 2])
    4.0
    """
    w = positive_weights(weights)
    return Blockwise(w.shape[0], lambda rows: overlap(w, rows=rows))


def weighted_adamic_adar(weights: Any) -> Blockwise:
    """WAA: the sum over Z of (w(x, z) + w(z, y)) / ln(1 + s(z)).

    The 1 keeps the logarithm positive. It also makes the ranking depend on the weights' unit.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.

    >>> path = [[0, 0.6, 0], [0.6, 0, 0.8], [0, 0.8, 0]]
    >>> float(weighted_adamic_adar(path).toarray()[0, 2].round(4))
    1.5991
    """
    w = positive_weights(weights)
    s = w.sum(axis=1)
    return Blockwise(len(s), lambda rows: overlap(w, np.log1p(s), rows))


def weighted_resource_allocation(weights: Any) -> Blockwise:
    """WRA: the sum over Z of (w(x, z) + w(z, y)) / s(z).

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    """
    w = positive_weights(weights)
    s = w.sum(axis=1)
    return Blockwise(len(s), lambda rows: overlap(w, s, rows))


def weighted_preferential_attachment(weights: Any) -> Blockwise:
    """WPA: the product of the two strengths.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    """
    everyone = positive_weights(weights)
    active, w = active_part(everyone)
    s = w.sum(axis=1)
    products = Blockwise(len(s), lambda rows: np.outer(s[rows], s))
    return Blockwise.embed(products, active, everyone.shape[0])


def weighted_jaccard(weights: Any) -> Blockwise:
    """WJaccard: the overlap O(x, y) over s(x) + s(y).

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    """
    w = positive_weights(weights)
    s = w.sum(axis=1)

    def score_rows(rows: slice) -> Sparse:
        shared = overlap(w, rows=rows)
        x, y = entry_ends(shared, rows)
        return with_values(shared, shared.data / (s[x] + s[y]))

    return Blockwise(len(s), score_rows)


def weighted_dijkstra(weights: Any) -> Blockwise:
    """WDijkstra, as we read it: 1/d, where a link has length 1/w. Unreachable pairs score 0.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.

    >>> float(weighted_dijkstra([[0, 1, 0], [1, 0, 3], [0, 3, 0]]).toarray()[0, 2])
    0.75
    """
    everyone = positive_weights(weights)
    active, w = active_part(everyone)
    lengths = with_values(w, 1 / w.data)

    def score_rows(rows: slice) -> Floats:
        distance = dijkstra(lengths, indices=np.arange(rows.start, rows.stop))
        return ratio(1, distance)

    return Blockwise.embed(Blockwise(len(active), score_rows), active, everyone.shape[0])


def multipath_similarity(weights: Any) -> Blockwise:
    """STNMP, as we read its abstract: Q² + Q³, where q(u, v) = w / (s(u) + s(v) − w).

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    """
    w = positive_weights(weights)
    s = w.sum(axis=1)
    u, v = entry_ends(w)
    q = with_values(w, w.data / (s[u] + s[v] - w.data))

    def score_rows(rows: slice) -> Sparse:
        two_steps = q[rows] @ q
        return two_steps + two_steps @ q

    return Blockwise(len(s), score_rows)


def triangle_resource_allocation(adjacency: Any) -> Blockwise:
    """TRA, as we read its abstract: the sum over Z of (1 + (t(x, z) + t(z, y))/2) / k(z).

    Here t counts the triangles on a link. Weights are ignored.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    links = unweighted(adjacency)
    k = degrees(links)
    on_links = [(links[rows] @ links) * links[rows] for rows in row_blocks(len(k))]
    triangles = sparse.vstack(on_links, format="csr") if on_links else links
    # With these weights, w(x, z) + w(z, y) is the numerator.
    w = (links + triangles) / 2
    return Blockwise(len(k), lambda rows: overlap(w, k, rows))
