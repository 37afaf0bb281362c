"""The numbers that describe a pair to the learned forecast: memories, activity and walks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from tempnet._internal.matrices import ratio, symmetric, with_values
from tempnet._internal.timelines import Timelines
from tempnet._internal.types import Array, Bools, Floats, Ints
from tempnet._internal.units import SECONDS_PER, assumed_unit
from tempnet.network.snapshots import Snapshots

#: In windows. Only windows with links count, so a silence makes nobody forget.
HALF_LIVES = (0.25, 1, 4, 16, np.inf)
MEMORIES = (*(f"half-life {half_life:g}" for half_life in HALF_LIVES[:-1]), "total", "rhythm")
#: (view, memory) for each column of `Features.table`.
FEATURES = [(view, memory) for view in ("pair", "activity", "mismatch") for memory in MEMORIES]
FEATURES += [("walks", "2 steps"), ("walks", "3 steps"), ("constant", "")]
#: Each window is cut into this many slots, and a pair's events in one slot are counted together.
SLOTS = 8
#: Added before each logarithm, so that "nothing" is low and yet finite.
FLOOR = 0.1
#: Walks are counted among at most this many nodes: the most active ones.
CORE = 2_000


class Memories(NamedTuple):
    """The pairs u < v that have been linked, in order, with one row of `values` a memory."""

    u: Ints
    v: Ints
    values: Floats


def remember(snaps: Snapshots, lengths: Iterable[int]) -> Iterator[Memories]:
    """The memories after the first n snapshots, for each of the increasing lengths n.

    A slot with c events is worth the fourth root of c, and halves with each half-life that passes.
    The last memory is the rhythm: the slots that fell at the coming window's time of day
    or, for windows of a day or more, at its time of the week.

    >>> import tempnet as tn
    >>> snaps = tn.toys.osam_events().snapshots(1)
    >>> next(remember(snaps, [3])).values[MEMORIES.index("total")].tolist()
    [3.0, 2.0, 2.0, 1.0]
    """
    is_link, size = snaps.events.source != snaps.events.target, len(snaps.nodes)
    events, layer = snaps.events.take(is_link), snaps.event_layer[is_link]
    linked, window = np.unique(layer, return_inverse=True)
    starts, widths = snaps.starts[linked], (snaps.ends - snaps.starts)[linked]
    slot = ((events.time - starts[window]) / widths[window] * SLOTS).astype(np.int64)
    u, v = np.minimum(events.source, events.target), np.maximum(events.source, events.target)
    tick = window * SLOTS + slot.clip(0, SLOTS - 1)
    pairs = Timelines(u * size + v, tick, SLOTS * np.array(HALF_LIVES), events.count)
    # An event counts as falling in the middle of its slot.
    time = (starts[:, None] + (np.arange(SLOTS) + 0.5) / SLOTS * widths[:, None]).ravel()
    u, v = np.divmod(pairs.keys.to_numpy(), size)
    for length in lengths:
        last = pairs.latest(now := SLOTS * int(linked.searchsorted(length)))
        in_step = _in_step(snaps, length, time) & (np.arange(len(time)) < now)
        entries, row = np.flatnonzero(in_step.take(pairs.tick[1:])) + 1, pairs.row[last]
        rhythm = np.bincount(pairs.row[entries], pairs.worth[entries], len(u))
        yield Memories(u[row], v[row], np.vstack([pairs.memories(last, now - 0.5), rhythm[row]]))


class Features:
    """Three views of each memory, two counts of walks, and a constant, for any pair x < y.

    The views are the pair's own memory, the sum of its two nodes' levels of activity, and the
    mismatch between those levels. All are logarithms of a value over its mean, so they mean
    the same in a busy network and in a quiet one. `ties` weighs the links for the walks.
    """

    def __init__(self, memories: Memories, ties: Floats, size: int, core: int = CORE) -> None:
        self.u, self.v, values = memories
        self.size, self.keys = size, self.u * size + self.v
        sums = [np.bincount(self.u, row, size) + np.bincount(self.v, row, size) for row in values]
        self.known = np.flatnonzero(np.bincount(np.append(self.u, self.v)))
        self.pair = _level(values, values)
        self.node = _level(np.array(sums), np.array(sums)[:, self.known])

        links = symmetric(self.u, self.v, np.sqrt(ties), size)
        strength = links.sum(axis=1)
        busiest = np.argsort(-strength[self.known].round(9), kind="stable")[:core]
        self.core = np.sort(self.known[busiest])
        #: Each node's row among the core, or −1.
        self.core_row = np.full(size, -1)
        self.core_row[self.core] = np.arange(len(self.core))
        links, strength = links[self.core][:, self.core], strength[self.core]
        # Walks are resource allocation, in units of the mean tie of a pair.
        self.step = with_values(links, links.data * ratio(1, strength)[links.indices])
        self.two_steps = (self.step @ (links * ratio(len(strength) ** 2, strength.sum()))).toarray()

    def recurs(self, x: Ints, y: Ints) -> Bools:
        """Whether each pair has been linked before."""
        return self._find(x, y)[1]

    def table(self, x: Ints, y: Ints) -> Floats:
        """One row for each pair, with the columns of `FEATURES`."""
        row, recurs = self._find(x, y)
        i, j = self.core_row[x], self.core_row[y]
        both, i, j = (i >= 0) & (j >= 0), i.clip(0), j.clip(0)
        # Walks are symmetric, so the third step can go to the end with fewer neighbours.
        neighbours = np.diff(self.step.indptr)
        i, j = np.where(neighbours[i] > neighbours[j], [i, j], [j, i])
        last = self.step[j]
        last.data *= self.two_steps.take(
            np.repeat(i * len(self.core), neighbours[j]) + last.indices
        )
        three = last.sum(axis=1)
        walks = np.log(np.array([self.two_steps[i, j], three]) * both + FLOOR)
        pair = self.pair.take(row, axis=1) * recurs
        return np.vstack([pair, *self._node_views(x, y), walks, np.ones(len(x))]).T

    def weighted_sums(self, weights: Floats, start: int, stop: int) -> Floats:
        """`table` @ weights for x in start…stop and y from start on, without making the table.

        `weights` has a row for recurring pairs and a row for new ones.
        """
        views, walks = weights[:, :-3].reshape(2, 3, -1), weights[:, -3:-1]
        constant = weights[:, -1] + walks.sum(axis=1) * np.log(FLOOR)
        _, activity, mismatch = views[1]
        own = activity @ self.node[:, start:] + constant[1] / 2
        total = np.add.outer(own[: stop - start], own)
        # A weighted sum of absolute differences is a city-block distance, taken sign by sign.
        for sign, combine in ((1, np.add), (-1, np.subtract)):
            if (used := (sign * mismatch > 0) & self.node.any(axis=1)).any():
                points = np.multiply(self.node[used, start:].T, mismatch[used], order="C")
                combine(total, cdist(points[: stop - start], points, "cityblock"), out=total)

        first, last = np.searchsorted(self.core, [start, stop]).tolist()
        two = self.two_steps[:, first:last] / FLOOR
        three = self.step[first:] @ two
        logs = [np.log(np.add(count, 1, out=count), out=count) for count in (two[first:], three)]
        place, summed = self.core[first:] - start, logs[0] * walks[1, 0]
        summed += logs[1] * walks[1, 1]
        cells = place[:, None] + place[: last - first] * total.shape[1]
        np.add.at(total.reshape(-1), cells.ravel(), summed.ravel())

        here = slice(*np.searchsorted(self.u, [start, stop]))
        x, y = self.u[here], self.v[here]
        sums = views[0].ravel() @ np.vstack([self.pair[:, here], *self._node_views(x, y)])
        i, j = self.core_row[x] - first, self.core_row[y] - first
        both = np.flatnonzero((i >= 0) & (j >= 0))
        sums[both] += walks[0] @ [log.take((j * (last - first) + i)[both]) for log in logs]
        total[x - start, y - start] = sums + constant[0]
        return total

    def _find(self, x: Ints, y: Ints) -> tuple[Ints, Bools]:
        """Where each pair sits among those linked before, and whether it is there at all."""
        row = np.minimum(self.keys.searchsorted(x * self.size + y), len(self.keys) - 1)
        return row, self.keys[row] == x * self.size + y

    def _node_views(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        a, b = self.node.take(x, axis=1), self.node.take(y, axis=1)
        return a + b, abs(a - b)


def _in_step(snaps: Snapshots, length: int, time: Array) -> Bools:
    """Which times lie a whole number of days, or weeks, before the window that comes next."""
    start = snaps.ends[length - 1]
    width = start - snaps.starts[length - 1]
    unit = snaps.events.time_unit or assumed_unit(snaps.ends[:1])
    day = float(SECONDS_PER["d"] / SECONDS_PER[unit])
    period = day if width < day else 7 * day
    return ((time - start) % period < width) & (width < period)


def _level(values: Array, typical: Array) -> Floats:
    return np.log((values + FLOOR) / (typical.mean(axis=1, keepdims=True) + FLOOR))
