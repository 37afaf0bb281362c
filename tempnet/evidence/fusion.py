"""The link score CCNI-FCNI_DS: our reconstruction of eqs. 16–19, from the paper's prose.

`ccni_fcni_ds`, at the end, puts the steps together. Its two sources are in `influence.py`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.types import Floats, Sparse
from tempnet.blockwise import Blockwise, Matrix, fits_one_block
from tempnet.evidence.dempster import MassFunction, TotalConflictError
from tempnet.evidence.influence import Source, current_influence, future_influence, unit_mean

#: How far the current and the future neighbours are trusted: our use of the paper's 9:1.
TRUST = (0.9, 0.1)


def link_masses(support: float, trust: float) -> MassFunction:
    """Eqs. 16–17, our guess: `support` for a link and the rest against, discounted by `trust`.

    :param support: the support for a link, in [0, 1].
    :param trust: the reliability of the source, in [0, 1].

    >>> link_masses(0.5, trust=0.9)
    MassFunction({'link': 0.45, 'no link': 0.45, ('link', 'no link'): 0.1})
    """
    check_fraction("support", support)
    return MassFunction({"link": support, "no link": 1 - support}).discount(trust)


def fused_belief(p: Any, q: Any, trust: tuple[float, float] = TRUST) -> Any:
    """Eqs. 18–19, in our reconstruction: Dempster's rule on two `link_masses`, in closed form.

    It is the combined mass on "link". With the default trust it is
    (0.81p + 0.01q + 0.09pq) / (1 − 0.09(p + q − 2pq)).

    :param p: the support from current neighbours, in [0, 1], or an array of supports.
    :param q: the support from future neighbours, likewise.
    :param trust: the reliabilities of the current and of the future neighbours.

    >>> round(fused_belief(0.5, 1.0), 4)
    0.4817
    """
    p = np.asarray(p, dtype=float)
    q = np.asarray(q, dtype=float)
    r1, r2 = trust
    for reliability in trust:
        check_fraction("trust", reliability)
    for support in (p, q):
        if not np.all((support >= 0) & (support <= 1)):
            raise ValueError("each support must lie in [0, 1]")

    for_link = r1 * (1 - r2) * p + (1 - r1) * r2 * q + r1 * r2 * p * q
    conflict = r1 * r2 * (p + q - 2 * p * q)
    if np.any(conflict >= 1):
        raise TotalConflictError("two fully trusted sources are in total conflict: trust one less")
    belief = for_link / (1 - conflict)
    return belief if belief.ndim else float(belief)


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
    Pass a function of your own to replace any of the three.

    :param weights: a symmetric matrix of positive weights, with 0 for no link.
    :param current: the function that scores current common neighbours.
    :param future: the function that scores future common neighbours.
    :param fuse: the function that combines two arrays of supports, entry by entry.

    >>> path = [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]]
    >>> ccni_fcni_ds(path).toarray()[0, 2:].round(4).tolist()
    [0.8901, 0.011]
    """
    w = unit_mean(weights)
    f = _computed_once(future(w))  # eqs. 11–14: future common neighbours
    c = _computed_once(current(w))  # eq. 10: current common neighbours
    best_c = _best_unlinked(c, w)
    best_f = _best_unlinked(f, w)

    def score_rows(rows: slice) -> Floats:
        p = np.minimum(c.rows(rows) / best_c, 1)  # eqs. 16–17: support for a link
        q = np.minimum(f.rows(rows) / best_f, 1)
        supported = (p > 0) | (q > 0)
        scores = np.zeros(p.shape)
        scores[supported] = fuse(p[supported], q[supported])  # eqs. 18–19: Dempster's rule
        return scores

    return Blockwise(w.shape[0], score_rows)


def _computed_once(scores: Matrix) -> Blockwise:
    """We read the scores twice, so we keep them if they are few enough."""
    matrix = Blockwise.of(scores)
    if fits_one_block(matrix.size):
        return Blockwise.of(matrix.score_rows(slice(0, matrix.size)))
    return matrix


def _best_unlinked(scores: Blockwise, w: Sparse) -> float:
    """The largest score of a pair that `w` does not link, or 1 if none is above 0."""
    best = 0.0
    for rows, block in scores.blocks():
        block[w[rows].nonzero()] = 0
        best = max(best, block.max())
    return best or 1.0
