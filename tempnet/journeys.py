"""Time-respecting paths: who can reach whom when each step must come after the one before.

A journey crosses at most one link in each snapshot and may wait at a node for any time. It is
the route of an infection that always passes on and never ends.
"""

from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.arrivals import arrival_times
from tempnet._internal.limits import check_dense
from tempnet._internal.progress import progress
from tempnet._internal.row_merging import row_merger
from tempnet._internal.types import Array, Floats, Ints, Label
from tempnet.network.labels import label_index, locate, positions_of
from tempnet.network.snapshots import Snapshots, check_snapshots, check_start
from tempnet.network.stack import stack

#: The arrival times that one sweep for closeness may hold at once: 80 MB of them.
SWEEP_ENTRIES = 20_000_000


def earliest_arrival(snaps: Snapshots, source: Label | None = None) -> Any:
    """The first snapshot in which a journey from `source` can arrive at each node, as a Series.

    The source has −1, since it is there before snapshot 0. A node out of reach has infinity.

    :param snaps: the `Snapshots`
    :param source: the label of the node to start from; with `None`, the result is a DataFrame with
        a row for each source, and N is limited to 10,000

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> earliest_arrival(snaps, "c").to_dict()
    {'a': inf, 'b': 1.0, 'c': -1.0}
    >>> earliest_arrival(snaps).loc["a"].to_dict()
    {'a': -1.0, 'b': 0.0, 'c': 1.0}
    """
    check_snapshots(snaps)
    size = len(snaps.nodes)
    labels = label_index(snaps.nodes)
    windows = stack(snaps).neighbour_lists()
    if source is not None:
        is_source = np.arange(size) == locate(source, positions_of(snaps.nodes))
        arrival = arrival_times(windows, knows=is_source[:, None])
        return pd.Series(arrival[:, 0], labels, name="arrival")
    check_dense(size, "a table of all pairs", "use earliest_arrival, one source at a time")
    arrival = arrival_times(windows, knows=np.eye(size, dtype=np.bool_))
    return pd.DataFrame(arrival.T, labels.rename("source"), labels.rename("target"), copy=False)


def reachability(snaps: Snapshots) -> pd.DataFrame:
    """Whether a journey leads from each row's node to each column's. A node reaches itself.

    The table is N×N, so N is limited to 10,000. It need not be symmetric.

    :param snaps: the `Snapshots`

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> reachability(snaps).sum(axis="columns").to_dict()
    {'a': 3, 'b': 3, 'c': 2}
    """
    return earliest_arrival(snaps) < np.inf


def temporal_closeness(snaps: Snapshots, start: int | None = None) -> Floats:
    """Each node's mean of 1 / latency over the other nodes (Kim and Anderson, 2012).

    The latency is the number of snapshots from `start` to the earliest arrival, both included,
    and a node out of reach adds 0. A node with no event yet is not counted. Scores lie in [0, 1],
    and N is limited to 10,000.

    :param snaps: the `Snapshots`
    :param start: the snapshot in which the journeys begin; `None` averages over them all

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> temporal_closeness(snaps, start=0).tolist()
    [0.75, 0.75, 0.25]
    >>> temporal_closeness(snaps).tolist()
    [0.375, 0.625, 0.375]
    """
    check_snapshots(snaps)
    check_dense(len(snaps.nodes), "temporal closeness", "rank by another method")
    check_start(snaps, start)
    if start is None:
        total = _speeds_from_every_start(snaps) / len(snaps)
    else:
        latency = earliest_arrival(snaps[start:]).to_numpy() + 1
        np.fill_diagonal(latency, np.inf)  # a node is not its own target
        total = (1 / latency).sum(axis=1)
    others = int(snaps.events.candidates().known.sum()) - 1
    return total / max(others, 1)


def _speeds_from_every_start(snaps: Snapshots) -> Floats:
    """Each node's sum of 1 / latency over all targets and all starts, some targets at a time."""
    size = len(snaps.nodes)
    entries = size * max(size, len(snaps.links.u))
    blocks = np.array_split(np.arange(size), entries // SWEEP_ENTRIES + 1)
    total = np.zeros(size)
    for targets in progress(blocks, desc="closeness"):
        total += _sweep(snaps, targets)
    return total


def _sweep(snaps: Snapshots, targets: Ints) -> Floats:
    """The same sum for these targets, in one pass backwards through the snapshots (chapter 18).

    A node that leaves at t arrives when its best neighbour does, or else it waits. Waiting also
    gives that arrival to every earlier start. So whenever an arrival improves, we credit the
    improvement to all the starts from 0 to t at once.
    """
    size = len(snaps.nodes)
    never = 2 * len(snaps)
    harmonic = np.append(0, np.cumsum(1 / np.arange(1, len(snaps) + 1)))
    arrival = np.full((size, len(targets)), never, np.int32)
    total = np.zeros(size)
    for t, nodes, bounds, neighbours in reversed(list(stack(snaps).neighbour_lists())):
        order, best_of_neighbours = row_merger(bounds, neighbours, np.minimum)
        nodes = nodes[order]
        arrival[targets, np.arange(len(targets))] = t  # a link to the target arrives at once
        by_waiting = arrival[nodes]
        best = np.minimum(by_waiting, best_of_neighbours(arrival))
        arrival[nodes] = best

        improves = best < by_waiting
        new_speeds = _summed_speeds(best[improves], t, harmonic)
        old_speeds = _summed_speeds(by_waiting[improves], t, harmonic)
        rows, _ = improves.nonzero()
        total[nodes] += np.bincount(rows, new_speeds - old_speeds, len(nodes))
    return total


def _summed_speeds(arrival: Array, t: int, harmonic: Floats) -> Floats:
    """The sum of 1 / latency over the starts 0 to t, for journeys that arrive at these times.

    For the arrival a, that is 1/(a − t + 1) + ⋯ + 1/(a + 1), a difference of two harmonic
    numbers. The table of those stops at T, so the arrival 2T, which stands for never, gives 0.
    """
    return harmonic.take(arrival + 1, mode="clip") - harmonic.take(arrival - t, mode="clip")
