"""Timelines, such as the ticks at which u wrote to v, and the eight numbers that describe one."""

import numpy as np

from tempnet._internal.fading import fading_sums
from tempnet._internal.tick_index import TickIndex
from tempnet._internal.types import Floats, Ints

#: More than any node's position, so that the pair (12, 7) can have the key 12,000,000,007.
BILLION = 10**9
#: c events at one tick are worth c to this power: one email to 16 people says less than 16 emails.
WORTH_POWER = 0.25
#: Each number x enters as ln(1 + 10x), so that even a faint memory differs clearly from none.
MAGNIFICATION = 10


def pair_key(u: Ints, v: Ints) -> Ints:
    """One number for each ordered pair of nodes."""
    return u * BILLION + v


class Timelines:
    """A timeline for each key, which stands for a node or a pair.

    Row i puts `count[i]` events on the timeline `key[i]`, at `tick[i]`. A timeline has one entry
    for each tick at which it has events, and an entry of c events is worth the fourth root of c.

    >>> key = np.array([7, 7])
    >>> one = Timelines(key, np.array([0, 1]), count=np.array([16, 1]), half_lives=np.array([1]))
    >>> one.memories(key=np.array([7, 8]), now=np.array([2, 2])).tolist()  # 2/4 + 1/2, and nothing
    [[1.0, 0.0]]
    """

    def __init__(self, key: Ints, tick: Ints, count: Floats, half_lives: Floats) -> None:
        # Sort the events by key and then by tick. Wherever either changes, an entry begins.
        order = np.lexsort([tick, key])
        is_new_key = np.diff(key[order], prepend=-1) != 0
        is_new_tick = np.diff(tick[order], prepend=-1) != 0
        begins = np.flatnonzero(is_new_key | is_new_tick)
        worth = np.add.reduceat(count[order], begins) ** WORTH_POWER

        self.half_lives = half_lives
        #: The tick of each entry.
        self.tick = tick[order[begins]]
        self.index = TickIndex(key[order[begins]], self.tick)

        # At each entry a memory fades, and then grows by the entry's worth. An endless gap
        # before a timeline's first entry makes it start from nothing.
        continues = ~is_new_key[begins]
        gap = np.where(continues, np.diff(self.tick, prepend=0), np.inf)
        #: The memories just after each entry, with a row for each half-life.
        self.memory = np.array([fading_sums(worth, np.exp2(-gap / h)) for h in half_lives])
        #: The same for a memory that never fades.
        self.total = fading_sums(worth, continues.astype(float))

    def memories(self, key: Ints, now: Ints) -> Floats:
        """Each key's memories of the ticks before `now`, with a row for each half-life."""
        start, stop = self.index.before(key, now)
        has_past = stop > start
        memories = np.zeros((len(self.half_lives), len(key)))
        memories[:, has_past] = self._faded(stop[has_past] - 1, now[has_past])
        return memories

    def features(self, key: Ints, now: Ints) -> dict[str, Floats]:
        """Each key's memories, total, recency and novelty. All are 0 if it has no past."""
        start, stop = self.index.before(key, now)
        has_past = np.flatnonzero(stop > start)
        first = start[has_past]
        last = stop[has_past] - 1
        now = now[has_past]

        numbers = {}
        for n, memory in enumerate(self._faded(last, now), start=1):
            numbers[f"memory {n}"] = memory
        numbers["total"] = self.total[last]
        numbers["recency"] = self.half_lives[-1] / (now - self.tick[last])
        numbers["novelty"] = self.half_lives[-1] / (now - self.tick[first])

        features = {}
        for name, x in numbers.items():
            features[name] = np.zeros(len(key))
            features[name][has_past] = np.log1p(MAGNIFICATION * x)
        return features

    def _faded(self, entry: Ints, now: Ints) -> Floats:
        """What is left by `now` of the memories just after each entry."""
        age = now - self.tick[entry]
        return self.memory[:, entry] * np.exp2(-age / self.half_lives[:, None])
