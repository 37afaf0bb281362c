"""The recursion of chapter 16: the chance of infecting a target, worked out backwards in time."""

import numpy as np

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.types import Bools, Floats, Sparse
from tempnet.centrality.time_scale import step_weights
from tempnet.network.snapshots import Snapshots
from tempnet.network.stack import Layer, stack
from tempnet.spreading.model import check_outbreak, in_blocks

#: The chances that one sweep holds at a time: 2 MB of them, which stay in the cache.
BLOCK_ENTRIES = 2**18
#: With fewer targets in a sweep, reading the links costs more than the arithmetic.
MIN_TARGETS = 16


def reach_bound(
    snaps: Snapshots,
    beta: float,
    gamma: float,
    start: int | None = None,
    groups: int | None = None,
    mark: float = 1.0,
) -> Floats:
    """An upper bound on the mean number of other nodes that an SIR outbreak from each infects.

    Let hᵢ(t) be the chance that node i, infectious at snapshot t, goes on to infect a given
    target. Treating its routes as independent gives a recursion that runs backwards in time::

        1 − hᵢ(t) = (1 − (1 − γ) hᵢ(t+1)) · ∏ⱼ (1 − β cⱼ(t+1))

    The product is over the neighbours of i in snapshot t. cⱼ is 1 at the target and hⱼ elsewhere.
    The score adds up hᵢ(`start`) over the targets but i. It is exact if the links form a forest
    and none recurs.

    :param snaps: the `Snapshots`
    :param beta: the chance that a link passes on the infection in one snapshot
    :param gamma: the chance that an infectious node recovers in one snapshot
    :param start: the snapshot in which the outbreak begins; `None` averages over them all
    :param groups: deals the nodes into so many groups, each one target, and so bounds the number
        of other groups infected; with `None`, each node is its own
    :param mark: the chance μ that infecting a node of the target counts as a hit, so that there
        cⱼ = μ + (1 − μ) hⱼ. With less than 1, a large outbreak is slower to hit every group.

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> reach_bound(snaps, beta=0.5, gamma=0.2, start=0).round(4).tolist()
    [0.75, 0.9, 0.4]
    """
    check_outbreak(snaps, beta, gamma, start)
    check_fraction("mark", mark)
    size = len(snaps.nodes)
    if groups is None:
        groups = size
    check_count("groups", groups)
    group = np.arange(size) % groups

    later = snaps[start:]
    layers = list(stack(later, weighted=False).layers())
    weights = step_weights(len(later), gamma, any_start=start is None)
    reach = np.zeros(size)
    for targets in in_blocks(np.unique(group), max(BLOCK_ENTRIES // size, MIN_TARGETS)):
        in_target = group[:, None] == targets
        reach += _sweep(layers, in_target, mark, beta, gamma, weights)
    return reach


def _sweep(
    layers: list[Layer], in_target: Bools, mark: float, beta: float, gamma: float, weights: Floats
) -> Floats:
    """Each node's h at the start, summed over the targets. `in_target` has a column for each.

    The recursion says that h(t) = (1 − γ) h(t+1) + gain(t), where the gain is the chance that
    waiting fails and a neighbour succeeds. So h at the start is a sum of the gains, each weighted
    by the chance that the source is infectious in its snapshot. Those chances are `weights`.
    """
    reach = np.zeros(len(in_target))
    h = np.zeros(in_target.shape)
    # Without a link a node gains nothing, and its h only fades by 1 − γ a snapshot. So we bring
    # its row up to date only when it has a link.
    updated_at = np.full(len(in_target), len(weights))
    for t, nodes, adjacency in reversed(layers):
        idle_snapshots = updated_at[nodes] - (t + 1)
        h_next = h[nodes] * (1.0 - gamma) ** idle_snapshots[:, None]
        is_target = in_target[nodes]

        c = h_next.copy()
        c[is_target] = mark + (1 - mark) * h_next[is_target]
        by_neighbour = _any_succeeds(adjacency, beta * c)
        by_waiting = (1 - gamma) * h_next
        gain = (1 - by_waiting) * by_neighbour

        h[nodes] = by_waiting + gain
        updated_at[nodes] = t
        gain[is_target] = 0  # a node is not its own target
        reach[nodes] += weights[t] * gain.sum(axis=1)
    return reach


def _any_succeeds(adjacency: Sparse, chances: Floats) -> Floats:
    """1 − ∏ⱼ (1 − chanceⱼ) over each node's neighbours, as a sum of logarithms.

    `log1p` and `expm1` keep the digits of tiny chances, which still rank their nodes.
    """
    with np.errstate(divide="ignore"):  # a certain success is ln 0
        log_all_fail = adjacency @ np.log1p(-chances)
    return -np.expm1(log_all_fail)
