"""The link score CCNI-FCNI_DS: our reconstruction of eqs. 10–19, from the paper's prose.

`ccni_fcni_ds`, at the end, puts the steps together. w is a symmetric sparse matrix of weights and A
its 0/1 pattern. Z is the set of common neighbours of x and y, k the degree, s the strength, and the
overlap O(x, y) is the sum over Z of w(x, z) + w(z, y). The diagonal of a result means nothing.
"""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.matrices import (
    degrees,
    positive_weights,
    ratio,
    unweighted,
    with_values,
    without_loops,
)
from tempnet._internal.products import (
    both_links,
    over_best_unlinked,
    pair_by_pair,
    product,
    skips_isolated,
    two_step_sums,
)
from tempnet._internal.types import Floats, Sparse
from tempnet.blockwise import Blockwise, Matrix
from tempnet.evidence.dempster import MassFunction, TotalConflictError

Influence = Callable[[Sparse], Sparse]
Source = Callable[[Sparse], Matrix]
#: How far the current and the future neighbours are trusted: our use of the paper's 9:1.
TRUST = (0.9, 0.1)
#: U is held whole, and has at most this many entries. Any network of 4,400 nodes fits.
MAX_NEAR_PAIRS = 20_000_000


def unit_mean(weights: Any) -> Sparse:
    """The weights over their mean. This step is ours: it frees the scores from the weights' unit.

    >>> unit_mean([[0, 10, 0], [10, 0, 30], [0, 30, 0]]).toarray()[1].tolist()
    [0.5, 0.0, 1.5]
    """
    w = positive_weights(weights)
    return with_values(w, w.data / np.sum(w.data / max(w.nnz, 1)))


def current_influence(w: Sparse) -> Sparse:
    """WS-CCN (eq. 10), our guess: the sum over Z of (w(x, z) + w(z, y)) / (k(z) + s(z)).

    The prose says only that it uses degree, strength and weight.

    >>> float(current_influence(unit_mean([[0, 1, 0], [1, 0, 1], [0, 1, 0]]))[0, 2])
    0.5
    """
    return two_step_sums(*both_links(w, via=ratio(1, degrees(w) + w.sum(axis=1))))


def endpoint_weight_influence(w: Sparse) -> Sparse:
    """EWI (eq. 11), our interpretation: O(x, y) over the total strength of Z.

    The prose has the pair's own weight on top, which is 0 for every unlinked pair.
    """
    links = unweighted(w)
    total_strength = two_step_sums(links, links, via=w.sum(axis=1))
    return two_step_sums(*both_links(w)) * with_values(total_strength, 1 / total_strength.data)


def link_weight_influence(w: Sparse) -> Sparse:
    """LWI (eq. 12), our interpretation: O(x, y) over s(x) + s(y)."""
    s = w.sum(axis=1)
    return two_step_sums(*both_links(w), divisor=lambda _, x, y: s[x] + s[y])


def high_strength_influence(w: Sparse) -> Sparse:
    """HSNI (eq. 13), which we take almost straight from the prose: the size of Z over max s."""
    links, s = unweighted(w), w.sum(axis=1)
    return two_step_sums(links, links, divisor=lambda _, x, y: np.maximum(s[x], s[y]))


INFLUENCES = (endpoint_weight_influence, link_weight_influence, high_strength_influence)


def nearness(w: Sparse, influences: Sequence[Influence] = INFLUENCES) -> Sparse:
    """U, how near a missing link is to forming. Ours is EWI + LWI + HSNI, and 0 on links."""
    links = unweighted(w)
    near_pairs = np.minimum(links @ degrees(links), links.shape[0]).sum()
    if near_pairs > MAX_NEAR_PAIRS:
        raise ValueError(
            f"up to {near_pairs:,.0f} ordered pairs share a neighbour, and the limit for future "
            f"neighbours is {MAX_NEAR_PAIRS:,}: choose a local index such as 'wra'"
        )
    total = reduce(add, (influence(w) for influence in influences))
    return without_loops(total - total * links)


def first_type(links: Sparse, near: Sparse) -> Blockwise:
    """T1, as we reconstruct it: AU. The node is linked to x, and near to y."""
    return product(links, near)


def second_type(links: Sparse, near: Sparse) -> Blockwise:
    """T2, as we reconstruct it: UA. The node is near to x, and linked to y."""
    return product(near, links)


def third_type(links: Sparse, near: Sparse) -> Blockwise:
    """T3, as we reconstruct it: U². The node is linked to neither, and near to both."""
    return product(near, near)


TYPES = {1: first_type, 2: second_type, 3: third_type}


def future_influence(
    w: Sparse, types: Collection[int] = (1, 2, 3), near: Influence = nearness
) -> Blockwise:
    """ELH-FCN (eq. 14), in our reconstruction: F = AU + UA + U², or the chosen `types` of it.

    T1 and T2 swap when x and y do. Where only one is chosen, x is the node that sorts first.

    >>> path = unit_mean([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    >>> float(future_influence(path).toarray()[0, 3].round(4))
    4.3333
    """
    if not set(types) <= set(TYPES):
        raise ValueError(f"the types of future neighbour are 1, 2 and 3, not {types!r}")
    links, u = unweighted(w), near(w)
    return Blockwise.weighted_sum(w.shape[0], [(1, TYPES[t](links, u)) for t in set(types)])


def total_influence(
    weights: Any,
    ratio: tuple[float, float] = (9, 1),
    current: Source = current_influence,
    future: Source = future_influence,
) -> Blockwise:
    """Eq. 15, which we take almost straight from the prose: 9C + F."""
    w = unit_mean(weights)
    return Blockwise.weighted_sum(w.shape[0], [(ratio[0], current(w)), (ratio[1], future(w))])


def link_masses(support: float, trust: float) -> MassFunction:
    """Eqs. 16–17, our guess: `support` for a link and the rest against, discounted by `trust`.

    >>> link_masses(0.5, trust=0.9)
    MassFunction({'link': 0.45, 'no link': 0.45, ('link', 'no link'): 0.1})
    """
    check_fraction("support", support)
    return MassFunction({"link": support, "no link": 1 - support}).discount(trust)


def fused_belief(p: Any, q: Any, trust: tuple[float, float] = TRUST) -> Any:
    """Eqs. 18–19, in our reconstruction: Dempster's rule on two `link_masses`, in closed form.

    It is the combined mass on "link", for supports p and q in [0, 1] or arrays of them. With the
    default trust it is (0.81p + 0.01q + 0.09pq) / (1 − 0.09(p + q − 2pq)).

    >>> round(fused_belief(0.5, 1.0), 4)
    0.4817
    """
    a, b = trust
    check_fraction("trust", a)
    check_fraction("trust", b)
    if not all(np.min(x, initial=0) >= 0 and np.max(x, initial=1) <= 1 for x in (p, q)):
        raise ValueError("each support must lie in [0, 1]")
    both = p * q
    agreement = 1 - a * b * (p + q - 2 * both)
    if a * b == 1 and np.any(agreement <= 0):
        raise TotalConflictError("two fully trusted sources are in total conflict: trust one less")
    return (a * (1 - b) * p + (1 - a) * b * q + a * b * both) / agreement


@skips_isolated
def ccni_fcni_ds(
    weights: Any,
    current: Source = current_influence,
    future: Source = future_influence,
    fuse: Callable[[Floats, Floats], Floats] = fused_belief,
) -> Blockwise:
    """CCNI-FCNI_DS, as we reconstruct it from the paper's prose. These are not its own formulas.

    The weights are divided by their mean. `current` and `future` score the pairs, and each is
    divided by its largest value on an unlinked pair, giving p and q; a linked pair's are capped
    at 1. Then `fuse(p, q)` is the score, and a pair with no support from either scores 0.
    Pass a function of your own to replace any of the three; `fuse` must work elementwise.

    >>> path = [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]]
    >>> ccni_fcni_ds(path).toarray()[0, 2:].round(4).tolist()
    [0.8901, 0.011]
    """
    w = unit_mean(weights)
    c = current(w)  # eq. 10: current common neighbours
    f = future(w)  # eqs. 11–14: future common neighbours
    p, q = over_best_unlinked(c, w), over_best_unlinked(f, w)  # eqs. 16–17: support for a link
    return pair_by_pair(fuse, p, q)  # eqs. 18–19: Dempster's rule, trusting p and q as 9 to 1
