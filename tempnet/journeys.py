"""Time-respecting paths: who can reach whom when each step must come after the one before.

A journey crosses at most one link in each snapshot and may wait at a node for any time. It is
the route of an infection that always passes on and never ends.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.limits import check_dense
from tempnet._internal.progress import progress
from tempnet._internal.row_merging import row_merger
from tempnet._internal.stack import stack
from tempnet._internal.types import Array, Floats, Ints, Label
from tempnet.network.labels import label_index, locate, positions_of
from tempnet.network.snapshots import Snapshots, check_snapshots, check_start


def earliest_arrival(snaps: Snapshots, source: Label | None = None) -> Any:
    """The first snapshot in which a journey from `source` can arrive at each node, as a Series.

    The source has −1, since it is there before snapshot 0. A node out of reach has infinity.
    With no `source`, the result is a DataFrame with a row for each, and N is limited to 10,000.

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> earliest_arrival(snaps, "c").to_dict()
    {'a': inf, 'b': 1.0, 'c': -1.0}
    >>> earliest_arrival(snaps).loc["a"].to_dict()
    {'a': -1.0, 'b': 0.0, 'c': 1.0}
    """
    check_snapshots(snaps)
    size, labels = len(snaps.nodes), label_index(snaps.nodes)
    if source is not None:
        known = np.arange(size)[:, None] == locate(source, positions_of(snaps.nodes))
        return pd.Series(_arrivals(snaps, known)[:, 0], labels, name="arrival")
    check_dense(size, "a table of all pairs", "use earliest_arrival, one source at a time")
    arrival = _arrivals(snaps, np.eye(size, dtype=np.bool_)).T
    return pd.DataFrame(arrival, labels.rename("source"), labels.rename("target"), copy=False)


def reachability(snaps: Snapshots) -> pd.DataFrame:
    """Whether a journey leads from each row's node to each column's. A node reaches itself.

    The table is N×N, so N is limited to 10,000. It need not be symmetric.

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> reachability(snaps).sum(axis="columns").to_dict()
    {'a': 3, 'b': 3, 'c': 2}
    """
    return earliest_arrival(snaps) < np.inf


def temporal_closeness(snaps: Snapshots, start: int | None = None) -> Floats:
    """Each node's mean of 1 / latency over the other nodes (Kim and Anderson, 2012).

    The latency is the number of snapshots from `start` to the earliest arrival, both included,
    and a node out of reach adds 0. A node with no event yet is not counted. With no `start`, the
    mean is also over every start. Scores lie in [0, 1], and N is limited to 10,000.

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> temporal_closeness(snaps, start=0).tolist()
    [0.75, 0.75, 0.25]
    >>> temporal_closeness(snaps).tolist()
    [0.375, 0.625, 0.375]
    """
    check_snapshots(snaps)
    size, length = len(snaps.nodes), len(snaps)
    check_dense(size, "temporal closeness", "rank by another method")
    if start is None:
        # A few targets at a time keep the arrays small.
        parts = size * max(size, len(snaps.links.u)) // 20_000_000 + 1
        blocks = progress(np.array_split(np.arange(size), parts), desc="closeness")
        total = sum(_inverse_latencies(snaps, targets) for targets in blocks) / length
    else:
        check_start(snaps, start)
        latency = earliest_arrival(snaps[start:]).to_numpy() + 1
        total = (1 / np.where(latency, latency, np.inf)).sum(axis=1)
    others = int(snaps.events.candidates().known.sum()) - 1
    return np.asarray(total / max(others, 1))


def _inverse_latencies(snaps: Snapshots, targets: Ints) -> Floats:
    """Each node's sum of 1 / latency over these targets and all starts, in one backward sweep."""
    length = len(snaps)
    # The starts 0…t, arriving at a, add up to H(a + 1) − H(a − t) in harmonic numbers. These
    # level off at T, so the arrival 2T, which stands for never, adds nothing.
    harmonic = np.r_[0, np.cumsum(1 / np.arange(1, length + 1))]
    arrival = np.full((len(snaps.nodes), len(targets)), 2 * length, np.int32)
    total = np.zeros(len(snaps.nodes))
    for t, nodes, around in reversed(list(_steps(snaps, np.minimum))):
        arrival[targets, np.arange(len(targets))] = t
        before = arrival[nodes]
        after = np.minimum(before, around(arrival))
        arrival[nodes] = after
        sooner = after < before
        new, old = (
            harmonic.take(a + 1, mode="clip") - harmonic.take(a - t, mode="clip")
            for a in (after[sooner], before[sooner])
        )
        total[nodes] += np.bincount(sooner.nonzero()[0], new - old, len(nodes))
    return total


def _arrivals(snaps: Snapshots, known: Array) -> Floats:
    """When each row's node learns each column's news, from a table of who knows it at first."""
    arrival, width = np.where(known, -1, np.inf), known.shape[1]
    # One bit a source: a single OR carries 64 journeys across a link.
    held = np.packbits(np.pad(known, [(0, 0), (0, -width % 64)]), axis=1).view(np.uint64)
    for t, nodes, around in _steps(snaps, np.bitwise_or):
        news = around(held) & ~held[nodes]
        held[nodes] |= news
        fresh = np.unpackbits(news.view(np.uint8), axis=1, count=width).view(np.bool_)
        rows, columns = np.divmod(np.flatnonzero(fresh), width)
        arrival[nodes[rows], columns] = t
    return arrival


def _steps(snaps: Snapshots, merge: np.ufunc) -> Iterator[tuple[int, Ints, Callable[..., Array]]]:
    """Each snapshot's linked nodes, and a function that merges the rows of their neighbours."""
    stacked = stack(snaps)
    neighbours = stacked.node[stacked.counts.indices]
    for t in np.unique(stacked.layer).tolist():
        rows = stacked.rows_of(t)
        bounds = stacked.counts.indptr[rows.start : rows.stop + 1]
        order, around = row_merger(bounds, neighbours, merge)
        yield t, stacked.node[rows][order], around
