"""What is known when a window begins: which nodes there are, and which pairs have met."""

from typing import NamedTuple

import numpy as np

from tempnet._internal.types import Bools, Ints
from tempnet.network.candidates import Candidates
from tempnet.network.snapshots import Snapshots

#: Times within a window are told apart by cutting it into this many equal slots.
SLOTS = 8
#: A last window is compared with this many windows before it.
EARLIER_WINDOWS = 24
#: It was cut short if fewer than this share of them fell silent so early,
#: and more than this share of their events came later.
RARE = 0.1


class LinkKinds(NamedTuple):
    """For each row of `snaps.links`, its kind. A link of neither kind is a newcomer's."""

    #: The pair was linked in an earlier window.
    recurring: Bools
    #: It was not, but both its nodes had an event in an earlier window.
    new: Bools


def link_kinds(snaps: Snapshots) -> LinkKinds:
    """Sort each window's links by what was known before that window.

    >>> import tempnet as tn
    >>> records = [("a", "b", 0), ("b", "c", 0), ("a", "b", 1), ("a", "c", 1), ("a", "d", 1)]
    >>> kinds = link_kinds(tn.Events.from_records(records).snapshots(1))
    >>> kinds.recurring[2:].tolist(), kinds.new[2:].tolist()
    ([True, False, False], [False, True, False])
    """
    window, u, v, _ = snaps.links
    _, first_row, pair = np.unique(u * len(snaps.nodes) + v, return_index=True, return_inverse=True)
    recurring = window[first_row][pair] < window

    arrival = np.full(len(snaps.nodes), len(snaps))
    np.minimum.at(arrival, snaps.events.source, snaps.event_layer)
    np.minimum.at(arrival, snaps.events.target, snaps.event_layer)
    both_known = (arrival[u] < window) & (arrival[v] < window)
    return LinkKinds(recurring, both_known & ~recurring)


def candidates_before(snaps: Snapshots, window: int) -> Candidates:
    """The pairs that a forecast for this window can speak of."""
    earlier = slice(np.searchsorted(snaps.event_layer, window))
    return snaps.events.take(earlier).candidates()


def event_slots(snaps: Snapshots, rows: slice = slice(None)) -> Ints:
    """The slot of its window, from 0 to 7, that each of these events falls in."""
    window = snaps.event_layer[rows]
    start = snaps.starts[window]
    share = (snaps.events.time[rows] - start) / (snaps.ends[window] - start)
    # Rounding keeps an event that falls on a boundary there, in any unit of time.
    return np.floor(np.round(share * SLOTS, 6)).astype(np.int64).clip(0, SLOTS - 1)


def unrecorded_slots(snaps: Snapshots, length: int) -> int:
    """How many slots of window `length − 1` went unrecorded: none, unless it was cut short.

    A record does not say when the recording stopped. We take it to have stopped at its last
    event if the windows before seldom fell silent so early.

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", t) for t in range(19)]).snapshots(8)
    >>> unrecorded_slots(snaps, 2), unrecorded_slots(snaps, 3)
    (0, 5)
    """
    last = length - 1
    recent = slice(*np.searchsorted(snaps.event_layer, [last - EARLIER_WINDOWS, length]))
    window = snaps.event_layer[recent]
    slot = event_slots(snaps, recent)
    is_earlier = window < last
    if is_earlier.all() or not is_earlier.any():
        return 0

    is_later = slot > slot[-1]
    counts = snaps.events.count[recent]
    share_later = counts[is_later].sum() / counts[is_earlier].sum()
    earlier_windows = len(np.unique(window[is_earlier]))
    silent_so_early = earlier_windows - len(np.unique(window[is_later]))
    is_cut_short = silent_so_early / earlier_windows < RARE and share_later > RARE
    return SLOTS - 1 - int(slot[-1]) if is_cut_short else 0
