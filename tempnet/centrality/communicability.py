"""Dynamic communicability: a ranking that counts time-respecting walks."""

import numpy as np

from tempnet._internal.batched_solver import leading_vectors
from tempnet._internal.checks import check_fraction
from tempnet._internal.types import Floats, Sparse
from tempnet.network.snapshots import Snapshots
from tempnet.network.stack import stack

#: Nearer to 1 than this, the sum over walks takes thousands of terms to settle.
MAX_DAMPING = 0.99
#: A term that adds less than this share to its sum is lost in rounding.
NEGLIGIBLE = 1e-15
#: No count falls below this share of the largest, since one that underflowed to 0 would stay 0.
SMALLEST_COUNT = 1e-280


def dynamic_communicability(snaps: Snapshots, damping: float = 0.7) -> Floats:
    """The broadcast centrality of Grindrod, Parsons, Higham and Estrada (2011), scaled to top 1.

    It counts the time-respecting walks that leave a node, one of n links with weight aⁿ: the row
    sums of (I − a A⁽⁰⁾)⁻¹ (I − a A⁽¹⁾)⁻¹ ⋯. A walk may take several links in a snapshot, so a must
    be below 1/ρ, where ρ is the largest eigenvalue of any snapshot. We set a = `damping` / ρ.

    :param snaps: the `Snapshots`
    :param damping: the weight of a link, as a share of the largest that converges; at most 0.99

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> dynamic_communicability(snaps, damping=0.5).round(4).tolist()
    [0.8, 1.0, 0.6]
    """
    check_fraction("damping", damping)
    if not 0 < damping <= MAX_DAMPING:
        raise ValueError(f"damping must be above 0 and at most {MAX_DAMPING}, not {damping!r}")
    stacked = stack(snaps, weighted=False)
    vectors = leading_vectors(stacked.counts, stacked.layer)
    eigenvalues = stacked.sums(vectors * (stacked.counts @ vectors))  # vᵀAv in each snapshot
    a = damping / eigenvalues.max(initial=1)  # no snapshot with a link has less than 1

    walks = np.ones(len(snaps.nodes))
    for _, nodes, adjacency in reversed(list(stacked.layers())):
        walks[nodes] = _with_walks_before(walks[nodes], adjacency, a)
        walks = np.maximum(walks / walks.max(), SMALLEST_COUNT)
    return walks


def _with_walks_before(later: Floats, adjacency: Sparse, a: float) -> Floats:
    """(I − aA)⁻¹ times `later`, as the sum of I + aA + a²A² + ⋯.

    A sum of positive terms, unlike a solver, is accurate in its smallest entries too.
    """
    term = later
    total = later.copy()
    while (term > NEGLIGIBLE * total).any():
        term = a * (adjacency @ term)
        total += term
    return total
