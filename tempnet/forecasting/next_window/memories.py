"""The fading memories that the learned forecast keeps of each pair."""

from typing import NamedTuple

import numpy as np

from tempnet._internal.types import Floats, Ints
from tempnet.network.history import SLOTS, event_slots
from tempnet.network.snapshots import Snapshots

#: Each memory's half-life, in windows.
HALF_LIVES = {
    "half-life 0.25": 0.25,
    "half-life 1": 1,
    "half-life 4": 4,
    "half-life 16": 16,
    "total": np.inf,
}


class Memories(NamedTuple):
    """The pairs u < v that have been linked, in order, and each memory of them by name."""

    u: Ints
    v: Ints
    values: dict[str, Floats]


class Diary:
    """What each pair did in each slot, from which its memories at any time follow.

    Only windows with links are on its clock, so a silence makes nobody forget.

    >>> import tempnet as tn
    >>> diary = Diary(tn.toys.osam_events().snapshots(1))
    >>> diary.memories(3).values["total"].tolist()
    [3.0, 2.0, 2.0, 1.0]
    """

    def __init__(self, snaps: Snapshots) -> None:
        events = snaps.events
        is_link = events.source != events.target
        #: The windows that have links. The clock counts their slots, one after another.
        self.windows, busy_window = np.unique(snaps.event_layer[is_link], return_inverse=True)
        slot_of_event = busy_window * SLOTS + event_slots(snaps)[is_link]

        # Number the pairs that ever meet. The key u · N + v is one number for the pair u < v.
        size = len(snaps.nodes)
        low = np.minimum(events.source, events.target)[is_link]
        high = np.maximum(events.source, events.target)[is_link]
        keys, pair_of_event = np.unique(low * size + high, return_inverse=True)
        self.u, self.v = np.divmod(keys, size)

        # In the same way, make one entry for each slot and pair that has events, in time order.
        pairs = max(len(keys), 1)
        stamps = slot_of_event * pairs + pair_of_event
        entries, entry_of_event = np.unique(stamps, return_inverse=True)
        self.slot_of_entry, self.pair_of_entry = np.divmod(entries, pairs)
        events_in_entry = np.bincount(entry_of_event, events.count[is_link])
        # A long conversation is not many separate pieces of evidence, hence the fourth root.
        self.worth = events_in_entry**0.25

    def memories(self, length: int, unrecorded: int = 0) -> Memories:
        """m = Σ worth · 2^(−age / half-life) for each pair, after the first `length` windows.

        The clock stops `unrecorded` slots before the end of the last of them.
        """
        busy_windows = np.searchsorted(self.windows, length)
        now = SLOTS * busy_windows - unrecorded
        is_past = self.slot_of_entry < now
        slot = self.slot_of_entry[is_past]
        pair = self.pair_of_entry[is_past]
        worth = self.worth[is_past]
        has_met = np.bincount(pair, minlength=len(self.u)) > 0
        age_of_slot = (now - np.arange(now) - 0.5) / SLOTS  # in windows, from the slot's middle

        values = {}
        for name, half_life in HALF_LIVES.items():
            fading = np.exp2(-age_of_slot / half_life)
            by_pair = np.bincount(pair, worth * fading[slot], minlength=len(self.u))
            values[name] = by_pair[has_met]
        return Memories(self.u[has_met], self.v[has_met], values)
