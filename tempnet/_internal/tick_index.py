"""Kernel: finding what came before a tick, on very many timelines at once."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Ints


class TickIndex:
    """Finds a key's entries before a tick, among entries sorted by key and then by tick.

    >>> index = TickIndex(key=np.array([7, 7, 9, 9]), tick=np.array([0, 3, 1, 2]))
    >>> index.before(key=np.array([9]), tick=np.array([2]))
    (array([2]), array([3]))
    """

    def __init__(self, key: Ints, tick: Ints) -> None:
        keys, self._starts, timeline = np.unique(key, return_index=True, return_inverse=True)
        self._keys = pd.Index(keys)
        # With the timelines laid end to end, one binary search finds a key and a tick together.
        self._length = tick.max(initial=0) + 1
        self._stamps = timeline * self._length + tick

    def before(self, key: Ints, tick: Ints) -> tuple[Ints, Ints]:
        """For each question, the `start:stop` of the entries with its key and an earlier tick."""
        timeline = self._keys.get_indexer(key)
        found = np.flatnonzero(timeline >= 0)
        stamps = timeline[found] * self._length + np.minimum(tick[found], self._length)

        start = np.zeros(len(key), np.int64)
        stop = np.zeros(len(key), np.int64)
        start[found] = self._starts[timeline[found]]
        stop[found] = self._stamps.searchsorted(stamps)
        return start, stop
