"""How current and future common neighbours draw a pair together: our eqs. 10–15 of CCNI-FCNI_DS.

w is a symmetric sparse matrix of weights, and `links` its 0/1 pattern A. Z is the set of common
neighbours of x and y, k the degree, s the strength, and the overlap O(x, y) is the sum over Z of
w(x, z) + w(z, y). The diagonal of a sparse result means nothing.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.matrices import degrees, entry_ends, unweighted, with_values, without_loops
from tempnet._internal.types import Sparse
from tempnet._internal.weights import positive_weights
from tempnet.blockwise import Blockwise, Matrix
from tempnet.evidence.overlap import overlap

type Influence = Callable[[Sparse], Sparse]
type Source = Callable[[Sparse], Matrix]
#: U is held whole, and has at most this many entries. Any network of 4,400 nodes fits.
MAX_NEAR_PAIRS = 20_000_000


def unit_mean(weights: Any) -> Sparse:
    """The weights over their mean. This step is ours: it frees the scores from the weights' unit.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.

    >>> unit_mean([[0, 10, 0], [10, 0, 30], [0, 30, 0]]).toarray()[1].tolist()
    [0.5, 0.0, 1.5]
    """
    w = positive_weights(weights)
    # Dividing before adding keeps huge weights from overflowing.
    mean = np.sum(w.data / max(w.nnz, 1))
    return with_values(w, w.data / mean)


def current_influence(w: Sparse) -> Sparse:
    """WS-CCN (eq. 10), our guess: the sum over Z of (w(x, z) + w(z, y)) / (k(z) + s(z)).

    The prose says only that it uses degree, strength and weight.

    :param w: a sparse symmetric matrix of weights with mean 1.

    >>> float(current_influence(unit_mean([[0, 1, 0], [1, 0, 1], [0, 1, 0]]))[0, 2])
    0.5
    """
    k = degrees(w)
    s = w.sum(axis=1)
    return overlap(w, k + s)


def endpoint_weight_influence(w: Sparse) -> Sparse:
    """EWI (eq. 11), our interpretation: O(x, y) over the total strength of Z.

    The prose has the pair's own weight on top, which is 0 for every unlinked pair.

    :param w: a sparse symmetric matrix of weights with mean 1.
    """
    links = unweighted(w)
    s = w.sum(axis=1)
    shared_strength = links @ sparse.diags_array(s) @ links
    return overlap(w) * with_values(shared_strength, 1 / shared_strength.data)


def link_weight_influence(w: Sparse) -> Sparse:
    """LWI (eq. 12), our interpretation: O(x, y) over s(x) + s(y).

    :param w: a sparse symmetric matrix of weights with mean 1.
    """
    s = w.sum(axis=1)
    shared = overlap(w)
    x, y = entry_ends(shared)
    return with_values(shared, shared.data / (s[x] + s[y]))


def high_strength_influence(w: Sparse) -> Sparse:
    """HSNI (eq. 13), which we take almost straight from the prose: the size of Z over max s.

    :param w: a sparse symmetric matrix of weights with mean 1.
    """
    links = unweighted(w)
    s = w.sum(axis=1)
    shared = links @ links
    x, y = entry_ends(shared)
    return with_values(shared, shared.data / np.maximum(s[x], s[y]))


INFLUENCES = (endpoint_weight_influence, link_weight_influence, high_strength_influence)


def nearness(w: Sparse, influences: Sequence[Influence] = INFLUENCES) -> Sparse:
    """U, how near a missing link is to forming. Ours is EWI + LWI + HSNI, and 0 on links.

    :param w: a sparse symmetric matrix of weights with mean 1.
    :param influences: the functions whose sum is U.
    """
    links = unweighted(w)
    _check_near_pairs(links)
    total = sum(influence(w) for influence in influences)
    return without_loops(total - total * links)


def first_type(links: Sparse, near: Sparse) -> Blockwise:
    """T1, as we reconstruct it: AU. The node is linked to x, and near to y.

    AU is not symmetric, but a score must be. So we take its upper triangle, and mirror it.

    :param links: the 0/1 adjacency matrix A.
    :param near: the nearness U.
    """
    return _from_first_node(links, near)


def second_type(links: Sparse, near: Sparse) -> Blockwise:
    """T2, as we reconstruct it: UA. The node is near to x, and linked to y.

    As for T1, we take the upper triangle and mirror it.

    :param links: the 0/1 adjacency matrix A.
    :param near: the nearness U.
    """
    return _from_first_node(near, links)


def third_type(links: Sparse, near: Sparse) -> Blockwise:
    """T3, as we reconstruct it: U². The node is linked to neither, and near to both.

    :param links: the 0/1 adjacency matrix A.
    :param near: the nearness U.
    """
    return Blockwise(near.shape[0], lambda rows: near[rows] @ near)


TYPES = {1: first_type, 2: second_type, 3: third_type}


def future_influence(
    w: Sparse, types: Collection[int] = (1, 2, 3), near: Influence = nearness
) -> Blockwise:
    """ELH-FCN (eq. 14), in our reconstruction: F = AU + UA + U², or the chosen `types` of it.

    T1 and T2 swap when x and y do. Where only one is chosen, x is the node that sorts first.

    :param w: a sparse symmetric matrix of weights with mean 1.
    :param types: which types of future neighbour to count.
    :param near: the function that computes the nearness U.

    >>> path = unit_mean([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    >>> float(future_influence(path).toarray()[0, 3].round(4))
    4.3333
    """
    if not set(types) <= set(TYPES):
        raise ValueError(f"the types of future neighbour are 1, 2 and 3, not {types!r}")
    links = unweighted(w)
    u = near(w)

    def all_three(rows: slice) -> Sparse:
        first = links[rows] @ u
        second = u[rows] @ links
        third = u[rows] @ u
        return first + second + third

    if set(types) == set(TYPES):
        return Blockwise(w.shape[0], all_three)
    return Blockwise.weighted_sum(w.shape[0], [(1, TYPES[kind](links, u)) for kind in set(types)])


def total_influence(
    weights: Any,
    ratio: tuple[float, float] = (9, 1),
    current: Source = current_influence,
    future: Source = future_influence,
) -> Blockwise:
    """Eq. 15, which we take almost straight from the prose: 9C + F.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    :param ratio: the weight of current neighbours against future ones.
    :param current: the function that scores current common neighbours.
    :param future: the function that scores future common neighbours.
    """
    w = unit_mean(weights)
    return ratio[0] * Blockwise.of(current(w)) + ratio[1] * Blockwise.of(future(w))


def _from_first_node(left: Sparse, right: Sparse) -> Blockwise:
    """(left @ right)[x, y] for each pair, where x is the node that sorts first."""

    def score_rows(rows: slice) -> Sparse:
        with_later_nodes = sparse.triu(left[rows] @ right, rows.start)
        with_earlier_nodes = sparse.tril(right[rows] @ left, rows.start)
        return with_later_nodes + with_earlier_nodes

    return Blockwise(left.shape[0], score_rows)


def _check_near_pairs(links: Sparse) -> None:
    near_pairs = np.minimum(links @ degrees(links), links.shape[0]).sum()
    if near_pairs > MAX_NEAR_PAIRS:
        raise ValueError(
            f"up to {near_pairs:,.0f} ordered pairs share a neighbour, and the limit for future "
            f"neighbours is {MAX_NEAR_PAIRS:,}: choose a local index such as 'wra'"
        )
