"""Rankings that count a node's links."""

import numpy as np

from tempnet._internal.types import Floats
from tempnet.centrality.time_scale import record_steps, step_weights
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import check_outbreak

#: The share of its weight that discounted degree loses in a step, where none is given.
DISCOUNT = 0.1


def summed_degree(snaps: Snapshots) -> Floats:
    """Each node's number of neighbours, added up over the snapshots. It ignores their order.

    :param snaps: the `Snapshots`

    >>> from tempnet.toys import osam_events
    >>> summed_degree(osam_events().snapshots(1)).tolist()
    [5.0, 2.0, 4.0, 5.0]
    """
    ends = np.concatenate([snaps.links.u, snaps.links.v])
    return np.bincount(ends, minlength=len(snaps.nodes)).astype(float)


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
    if gamma is None:
        step_of_window = record_steps(later)
        gamma = DISCOUNT
    else:
        step_of_window = np.arange(len(later))
    steps = int(step_of_window.max(initial=0)) + 1
    weights = step_weights(steps, gamma, any_start=start is None)

    t, i, j, _ = later.links
    link_weights = weights[step_of_window[t]]
    ends = np.concatenate([i, j])
    return np.bincount(ends, np.tile(link_weights, 2), len(snaps.nodes)).astype(float)
