"""Indices built on degrees and common neighbours (OESMNIE, Table 1).

Each takes a symmetric matrix, ignores its weights and self-loops, and scores every pair.
Z is the set of common neighbours of x and y, and k is the degree.

`links` is the 0/1 matrix A, so `links @ links` counts common neighbours. Writing `links[rows]`
for the first factor gives some rows of that product, which is how a large network is scored.
"""

from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.matrices import (
    active_part,
    degrees,
    entry_ends,
    ratio,
    unweighted,
    with_values,
)
from tempnet._internal.types import Sparse
from tempnet.blockwise import Blockwise


def common_neighbours(adjacency: Any) -> Blockwise:
    """CN: the size of Z.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.

    >>> common_neighbours([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).toarray()[0].tolist()
    [0.0, 0.0, 1.0]
    """
    links = unweighted(adjacency)
    return Blockwise(links.shape[0], lambda rows: links[rows] @ links)


def jaccard(adjacency: Any) -> Blockwise:
    """Jaccard: the size of Z over the size of the union of the two neighbourhoods.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    links = unweighted(adjacency)
    k = degrees(links)

    def score_rows(rows: slice) -> Sparse:
        shared = links[rows] @ links
        x, y = entry_ends(shared, rows)
        return with_values(shared, shared.data / (k[x] + k[y] - shared.data))

    return Blockwise(len(k), score_rows)


def hub_promoted(adjacency: Any) -> Blockwise:
    """HPI: the size of Z over the smaller degree.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    return _shared_over_degree(adjacency, np.minimum)


def hub_depressed(adjacency: Any) -> Blockwise:
    """HDI: the size of Z over the larger degree.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    return _shared_over_degree(adjacency, np.maximum)


def adamic_adar(adjacency: Any) -> Blockwise:
    """AA: the sum over Z of 1/ln k.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.

    >>> float(adamic_adar([[0, 1, 0], [1, 1, 1], [0, 1, 0]]).toarray()[0, 2].round(4))
    1.4427
    """
    links = unweighted(adjacency)
    k = degrees(links)
    # A node with fewer than two neighbours is nobody's common neighbour, so its vote is never used.
    votes = sparse.diags_array(1 / np.log(np.maximum(k, 2)))
    return Blockwise(len(k), lambda rows: links[rows] @ votes @ links)


def resource_allocation(adjacency: Any) -> Blockwise:
    """RA: the sum over Z of 1/k.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    links = unweighted(adjacency)
    k = degrees(links)
    votes = sparse.diags_array(ratio(1, k))
    return Blockwise(len(k), lambda rows: links[rows] @ votes @ links)


def preferential_attachment(adjacency: Any) -> Blockwise:
    """PA: the product of the two degrees.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    everyone = unweighted(adjacency)
    active, links = active_part(everyone)
    k = degrees(links)
    products = Blockwise(len(k), lambda rows: np.outer(k[rows], k))
    return Blockwise.embed(products, active, everyone.shape[0])


def neighbour_gravity(adjacency: Any) -> Blockwise:
    """GR: the sum over Z of G(x, z) · G(z, y) / δ².

    The paper gives only this outline. Our reading is G(u, v) = k(u) · k(v) / d², where d = 1
    between neighbours, and δ = 2, the length of the path through z.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """
    links = unweighted(adjacency)
    k = sparse.diags_array(degrees(links), format="csr")
    force = k @ links @ k
    return Blockwise(links.shape[0], lambda rows: force[rows] @ force / 4)


def _shared_over_degree(adjacency: Any, choose: np.ufunc) -> Blockwise:
    """The size of Z over the degree that `choose` picks of the two."""
    links = unweighted(adjacency)
    k = degrees(links)

    def score_rows(rows: slice) -> Sparse:
        shared = links[rows] @ links
        x, y = entry_ends(shared, rows)
        return with_values(shared, shared.data / choose(k[x], k[y]))

    return Blockwise(len(k), score_rows)
