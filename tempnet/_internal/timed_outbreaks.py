"""Kernel: follow many SIR outbreaks in real time, given the contacts whose tosses succeeded.

A node's state is a row of Booleans, one for each outbreak. It is stored as the bits of a Python
integer, so that one AND carries every outbreak across a contact.
"""

from itertools import batched
from typing import NamedTuple

import numpy as np

from tempnet._internal.outbreaks import BYTE_COUNT
from tempnet._internal.types import Array, Floats, Ints


class Draws(NamedTuple):
    """All that is random in one run. Its outbreaks share it."""

    #: The contacts that would pass the infection on, in time order.
    time: Array
    u: Ints
    v: Ints
    #: When each node first recovers, in every outbreak in which it is infectious.
    recovery: Floats
    #: Contacts × 2. If u or v has recovered before a contact, it next recovers this long after it.
    periods: Floats


#: A node, when it is infected in one outbreak or several, and when it recovers.
type Case = tuple[int, float, float]


class TimedOutbreaks:
    """`width` outbreaks on `size` nodes, all still susceptible."""

    def __init__(self, size: int, width: int) -> None:
        self.width = width
        self._all = (1 << width) - 1
        self._at_risk = [self._all] * size
        self._susceptible = [self._all] * size
        self._infectious = [0] * size

    def immunise(self, node: int, outbreak: int | None = None) -> None:
        """Make a node immune in one outbreak, or with None in all. Do so before `infect`."""
        self._at_risk[node] &= ~self._bits(outbreak)
        self._susceptible[node] = self._at_risk[node]

    def infect(self, node: int, outbreak: int | None = None) -> None:
        """Make a node a source of one outbreak, or with None of all, unless it is immune."""
        caught = self._bits(outbreak) & self._susceptible[node]
        self._susceptible[node] ^= caught
        self._infectious[node] |= caught

    def spread(self, draws: Draws) -> list[Case]:
        """Go through the contacts, and list the infections that they cause."""
        susceptible = self._susceptible
        infectious = self._infectious
        recovery = draws.recovery.tolist()
        contacts = zip(draws.time.tolist(), draws.u.tolist(), draws.v.tolist(), strict=True)
        cases = []
        # What a node catches waits here until time moves on, so that one instant makes no chain.
        waiting: list[tuple[int, int]] = []
        now = None
        # The two directions are written out, since nearly all the time goes on this loop.
        for row, (time, u, v) in enumerate(contacts):
            if waiting and time != now:
                for node, caught in waiting:
                    infectious[node] |= caught
                waiting.clear()
            now = time

            if recovery[u] < time:
                infectious[u] = 0
                recovery[u] = time + draws.periods.item(row, 0)
            if recovery[v] < time:
                infectious[v] = 0
                recovery[v] = time + draws.periods.item(row, 1)

            if caught := infectious[u] & susceptible[v]:
                susceptible[v] ^= caught
                waiting.append((v, caught))
                cases.append((v, time, recovery[v]))
            if caught := infectious[v] & susceptible[u]:
                susceptible[u] ^= caught
                waiting.append((u, caught))
                cases.append((u, time, recovery[u]))
        return cases

    def sizes(self) -> Ints:
        """How many nodes each outbreak has infected, its sources included."""
        states = zip(self._at_risk, self._susceptible, strict=True)
        infected = (before ^ after for before, after in states if before != after)
        length = (self.width + 7) // 8
        total = np.zeros(self.width, dtype=np.int64)
        for nodes in batched(infected, BYTE_COUNT, strict=False):
            joined = b"".join([bits.to_bytes(length, "little") for bits in nodes])
            packed = np.frombuffer(joined, np.uint8).reshape(len(nodes), length)
            table = np.unpackbits(packed, axis=1, count=self.width, bitorder="little")
            total += table.sum(axis=0, dtype=np.uint8)
        return total

    def _bits(self, outbreak: int | None) -> int:
        return self._all if outbreak is None else 1 << outbreak
