"""A temporal network cut into windows: one undirected graph a window, on the same nodes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.matrices import symmetric, unweighted
from tempnet._internal.types import Array, Floats, Ints, Label, Sparse
from tempnet.network.summary import Summary, plain, spread

if TYPE_CHECKING:
    from tempnet.network.events import Events


class Links(NamedTuple):
    """Every snapshot's links, sorted by (layer, u, v). u < v are positions in the nodes."""

    layer: Ints
    u: Ints
    v: Ints
    events: Floats

    def take(self, rows: slice | Array) -> Links:
        """The chosen rows."""
        return Links(self.layer[rows], self.u[rows], self.v[rows], self.events[rows])


@dataclass(frozen=True, eq=False, repr=False)
class Snapshots:
    """A sequence of graphs. `snaps[t]` is the sparse matrix of event counts in window t.

    A slice is a `Snapshots` with the same nodes and nothing of the other windows.

    >>> import tempnet as tn
    >>> snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 3)]).snapshots(1)
    >>> snaps.activity.tolist()
    [1.0, 0.0, 0.0, 1.0]
    >>> len(snaps[:-1]), snaps[:-1].nodes
    (3, ['a', 'b', 'c'])
    """

    events: Events
    #: The window that each event falls in.
    event_layer: Ints
    links: Links
    starts: Array
    ends: Array

    @classmethod
    def from_windows(cls, events: Events, layer: Ints, edges: Array) -> Snapshots:
        """Snapshots from each event's window number and the T + 1 window boundaries."""
        return cls(events, layer, _count_links(events, layer), edges[:-1], edges[1:])

    @property
    def nodes(self) -> list[Label]:
        """The sorted node labels; row i of every matrix belongs to `nodes[i]`."""
        return self.events.nodes

    @property
    def activity(self) -> Floats:
        """The number of events in each window, self-loops included."""
        return np.bincount(self.event_layer, self.events.count, len(self)).astype(float)

    def links_in(self, t: int) -> Links:
        """The links of window t."""
        if not isinstance(t, Integral):
            raise ValueError(f"snapshots are numbered from 0, so {t!r} does not name one")
        if not -len(self) <= t < len(self):
            raise IndexError(f"there is no snapshot {t}: there are {len(self)}")
        t %= len(self)
        return self.links.take(slice(*np.searchsorted(self.links.layer, [t, t + 1])))

    def counts(self, t: int) -> Sparse:
        """How often each pair interacted in window t (OESMNIE's C, eq. 6)."""
        _, u, v, events = self.links_in(t)
        return symmetric(u, v, events, len(self.nodes))

    def adjacency(self, t: int) -> Sparse:
        """Which pairs interacted in window t (OESMNIE's A, eq. 1)."""
        return unweighted(self.counts(t))

    def aggregate(self) -> Sparse:
        """How often each pair interacted over all the windows."""
        return symmetric(self.links.u, self.links.v, self.links.events, len(self.nodes))

    def drop_empty(self) -> Snapshots:
        """The windows that hold at least one event."""
        return self._take(np.flatnonzero(self.activity))

    def merge(self, size: int) -> Snapshots:
        """Join each run of `size` consecutive windows into one; the last may be shorter."""
        check_count("size", size)
        layer = self.event_layer // size
        last = np.minimum(np.arange(0, len(self), size) + size, len(self)) - 1
        links = _count_links(self.events, layer)
        return Snapshots(self.events, layer, links, self.starts[::size], self.ends[last])

    def describe(self) -> Summary:
        """What the windows hold: their span, the empty ones, and events and links a window."""
        facts: dict[str, Any] = {"nodes": len(self.nodes)}
        facts |= self.events.side_facts()
        facts["windows"] = len(self)
        if len(self):
            clock, widths = self.events._clock, self.ends - self.starts
            lengths = dict.fromkeys(map(clock.say_length, (widths.min(), widths.max())))
            facts |= {
                "empty windows": int((self.activity == 0).sum()),
                "window length": " to ".join(lengths),
                "from": clock.say_moment(self.starts[0]),
                "until": clock.say_moment(self.ends[-1]),
                "events": plain(self.activity.sum()),
                "events a window": spread(self.activity),
                "links a window": spread(np.bincount(self.links.layer, minlength=len(self))),
            }
        return Summary("Snapshots", facts)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Sparse]:
        return map(self.counts, range(len(self)))

    @overload
    def __getitem__(self, key: int) -> Sparse: ...
    @overload
    def __getitem__(self, key: slice) -> Snapshots: ...
    def __getitem__(self, key: int | slice) -> Sparse | Snapshots:
        if not isinstance(key, slice):
            return self.counts(key)
        if key.step is not None and key.step < 0:
            raise ValueError("snapshots stay in time order: a slice's step must be positive")
        return self._take(np.arange(len(self))[key])

    def __repr__(self) -> str:
        return f"<Snapshots: {len(self):,} windows on {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        return self.describe()._repr_html_()

    def _take(self, chosen: Ints) -> Snapshots:
        renumber = np.full(len(self), -1)
        renumber[chosen] = np.arange(len(chosen))
        event_layer, link_layer = renumber[self.event_layer], renumber[self.links.layer]
        events, links = event_layer >= 0, link_layer >= 0
        kept = self.links._replace(layer=link_layer).take(links)
        starts, ends = self.starts[chosen], self.ends[chosen]
        return Snapshots(self.events.take(events), event_layer[events], kept, starts, ends)


def check_snapshots(snaps: Snapshots) -> None:
    """Refuse anything but one snapshot or more."""
    if not isinstance(snaps, Snapshots) or not len(snaps):
        raise ValueError("at least one snapshot is needed, as from events.snapshots('30D')")


def check_start(snaps: Snapshots, start: int | None) -> None:
    """Refuse anything but None or the number of a window."""
    if start is not None and start != 0:
        check_count("start", start, least=0)
        if start >= len(snaps):
            raise ValueError(f"start must be a window from 0 to {len(snaps) - 1}, not {start}")


def _count_links(events: Events, layer: Ints) -> Links:
    # One integer key per (layer, u, v) lets a single sort group the repeats.
    bits = max(len(events.nodes) - 1, 1).bit_length()
    is_small = int(layer.max(initial=0)).bit_length() + 2 * bits < 32
    keys: Array = layer.astype(np.int32 if is_small else np.int64)  # int32 sorts twice as fast
    for end in (np.minimum, np.maximum):
        keys <<= bits
        keys |= end(events.source, events.target, dtype=keys.dtype)
    keys = keys[is_link := events.source != events.target]
    totals: Array
    if (events.count == 1).all():
        keys, totals = np.unique(keys, return_counts=True)
    else:
        keys, group = np.unique(keys, return_inverse=True)
        totals = np.bincount(group, events.count[is_link], len(keys))
    keys, mask = keys.astype(np.int64), (1 << bits) - 1
    return Links(keys >> 2 * bits, keys >> bits & mask, keys & mask, totals.astype(float))
