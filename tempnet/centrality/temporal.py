"""Rankings that count links and time-respecting walks."""

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.outbreaks import check_outbreak
from tempnet._internal.perron import leading_vectors
from tempnet._internal.stack import stack
from tempnet._internal.types import Floats, Ints
from tempnet.network.snapshots import Snapshots

#: Nearer to 1 than this, the sum over walks takes thousands of terms to settle.
MAX_DAMPING = 0.99
#: The most steps into which a record is cut when it sets the time scale.
MAX_STEPS = 40
#: The share of its weight that discounted degree loses in a step, where none is given.
DISCOUNT = 0.1


def record_steps(snaps: Snapshots) -> Ints:
    """Each window's step: empty ones take no time, and many share steps of equal activity."""
    events = snaps.activity
    if np.count_nonzero(events) > MAX_STEPS:
        part = (events.cumsum() - events / 2) * MAX_STEPS // events.sum()
        latest = np.maximum.accumulate(np.where(events > 0, part, -1))
        events = np.diff(latest, prepend=-1)
    return np.maximum(np.cumsum(events > 0) - 1, 0)


def step_weights(steps: int, gamma: float, any_start: bool) -> Floats:
    """For each step, the chance that the source of an outbreak is infectious in it.

    The outbreak begins in step 0, or else in any step with equal chance.
    """
    still_infectious = (1.0 - gamma) ** np.arange(steps)
    if any_start:
        return still_infectious.cumsum() / steps
    return still_infectious


def summed_degree(snaps: Snapshots) -> Floats:
    """Each node's number of neighbours, added up over the snapshots. It ignores their order.

    >>> from tempnet.toys import osam_events
    >>> summed_degree(osam_events().snapshots(1)).tolist()
    [5.0, 2.0, 4.0, 5.0]
    """
    return _weighted_degree(snaps, np.ones(len(snaps.links.u)))


def discounted_degree(
    snaps: Snapshots, gamma: float | None = None, start: int | None = 0
) -> Floats:
    """Summed degree from window `start` on, with weight (1 − `gamma`)ᵗ on the t-th window.

    It is meant for an outbreak whose start is known, so compare it with `outbreak_sizes` at the
    same `start`. Averaged over the starts, it is close to `summed_degree`.

    :param snaps: the `Snapshots`
    :param gamma: the share of the weight that is lost in each window; with `None`, a tenth is lost
        at each step of the record, as `expected_reach` cuts it
    :param start: the window in which the outbreak begins; `None` averages over them all

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> discounted_degree(snaps).tolist()
    [1.0, 1.9, 0.9]
    """
    check_outbreak(snaps, 0, 0 if gamma is None else gamma, start)
    later = snaps[start:]
    step = np.arange(len(later))
    if gamma is None:
        step = record_steps(later)
        gamma = DISCOUNT
    weights = step_weights(int(step.max(initial=0)) + 1, gamma, any_start=start is None)
    return _weighted_degree(later, weights[step[later.links.layer]])


def dynamic_communicability(snaps: Snapshots, damping: float = 0.7) -> Floats:
    """The broadcast centrality of Grindrod, Parsons, Higham and Estrada (2011), scaled to top 1.

    It counts the time-respecting walks that leave a node, one of n links with weight aⁿ: the row
    sums of (I − a A⁽⁰⁾)⁻¹ (I − a A⁽¹⁾)⁻¹ ⋯. A walk may take several links in a snapshot, so a must
    be below 1/ρ, where ρ is the largest eigenvalue of any snapshot. We set a = `damping` / ρ.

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
    eigenvalues = stacked.sums(vectors * (stacked.counts @ vectors))
    weight = damping / eigenvalues.max(initial=1)  # no snapshot with a link has less than 1
    walks = np.ones(len(snaps.nodes))
    for _, nodes, adjacency in reversed(list(stacked.layers())):
        term, total = walks[nodes], walks[nodes]
        # A sum of positive terms, unlike a solver, is accurate in its smallest entries too.
        while (term > 1e-15 * total).any():
            term = weight * (adjacency @ term)
            total += term
        walks[nodes] = total
        walks = np.maximum(walks / walks.max(), 1e-280)  # neither overflow nor underflow
    return walks


def _weighted_degree(snaps: Snapshots, weights: Floats) -> Floats:
    """Each node's total of the weights of its links, one for each row of `snaps.links`."""
    ends = np.concatenate([snaps.links.u, snaps.links.v])
    return np.bincount(ends, np.tile(weights, 2), len(snaps.nodes)).astype(float)
