"""Forecasts that blend the snapshots: a weighted sum, with a weight for each snapshot."""

from collections.abc import Callable

import numpy as np

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Floats, Sparse
from tempnet.blockwise import Blockwise, add_block
from tempnet.network.snapshots import Snapshots

#: From a snapshot's number to its matrix of scores, which depends on that snapshot alone.
type Term = Callable[[int], Blockwise]


def blend_links(snaps: Snapshots, values: Floats, weights: Floats) -> Sparse:
    """For each pair, the sum over its links of the link's value times its snapshot's weight.

    :param snaps: the `Snapshots`.
    :param values: a value for each row of `snaps.links`.
    :param weights: a weight for each snapshot.
    """
    layer, u, v, _ = snaps.links
    return symmetric(u, v, weights[layer] * values, len(snaps.nodes))


def blend_scores(snaps: Snapshots, term: Term, weights: Floats) -> Blockwise:
    """Σ weights[t] · term(t). Each term is made when it is needed, so only one is held at a time.

    :param snaps: the `Snapshots`.
    :param term: a function from a snapshot's number to a `Blockwise` of that snapshot alone.
    :param weights: a weight for each snapshot.
    """
    size = len(snaps.nodes)
    weights = pool_empty(snaps, weights)

    def score_rows(rows: slice) -> Floats:
        total = np.zeros((rows.stop - rows.start, size))
        for t in np.flatnonzero(weights).tolist():
            add_block(total, weights[t], term(t).score_rows(rows))
        return total

    return Blockwise(size, score_rows)


def pool_empty(snaps: Snapshots, weights: Floats) -> Floats:
    """Snapshots with no link are all alike, so the first of them can take the weight of them all.

    The weights are those of the first `len(weights)` snapshots.
    """
    links = np.bincount(snaps.links.layer, minlength=len(snaps))
    empty = np.flatnonzero(links[: len(weights)] == 0)
    pooled = np.array(weights, dtype=float)
    pooled[empty[:1]] = pooled[empty].sum()
    pooled[empty[1:]] = 0
    return pooled
