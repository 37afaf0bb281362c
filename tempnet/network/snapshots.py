"""A temporal network cut into windows: one undirected graph a window, on the same nodes."""

# Events imports this module, so its name here stays text even when help() reads a signature.
from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.matrices import symmetric, unweighted
from tempnet._internal.types import Array, Floats, Ints, Label, Sparse
from tempnet.network.summary import Summary, plain, side_facts, spread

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
        """Snapshots from each event's window.

        :param events: an `Events`.
        :param layer: each event's window number.
        :param edges: the T + 1 boundaries of the windows.
        """
        return cls(events, layer, _count_links(events, layer), edges[:-1], edges[1:])

    @property
    def nodes(self) -> list[Label]:
        """The sorted node labels; row i of every matrix belongs to `nodes[i]`."""
        return self.events.nodes

    @property
    def window_length(self) -> str:
        """How long a window is, in words such as "7 days" or "28 days to 31 days"."""
        if not len(self):
            return "no time"
        widths = self.ends - self.starts
        shortest = self.events.clock.say_length(widths.min())
        longest = self.events.clock.say_length(widths.max())
        return shortest if shortest == longest else f"{shortest} to {longest}"

    @property
    def activity(self) -> Floats:
        """The number of events in each window, self-loops included."""
        return np.bincount(self.event_layer, self.events.count, len(self)).astype(float)

    def links_in(self, t: int) -> Links:
        """The links of one window.

        :param t: the window's number, from 0.
        """
        if not isinstance(t, Integral):
            raise ValueError(f"snapshots are numbered from 0, so {t!r} does not name one")
        if not -len(self) <= t < len(self):
            raise IndexError(f"there is no snapshot {t}: there are {len(self)}")
        t %= len(self)
        start, stop = np.searchsorted(self.links.layer, [t, t + 1])
        return self.links.take(slice(start, stop))

    def counts(self, t: int) -> Sparse:
        """How often each pair interacted in one window (OESMNIE's C, eq. 6).

        :param t: the window's number, from 0.
        """
        _, u, v, events = self.links_in(t)
        return symmetric(u, v, events, len(self.nodes))

    def adjacency(self, t: int) -> Sparse:
        """Which pairs interacted in one window (OESMNIE's A, eq. 1).

        :param t: the window's number, from 0.
        """
        return unweighted(self.counts(t))

    def aggregate(self) -> Sparse:
        """How often each pair interacted over all the windows."""
        return symmetric(self.links.u, self.links.v, self.links.events, len(self.nodes))

    def drop_empty(self) -> Snapshots:
        """The windows that hold at least one event."""
        return self._take(np.flatnonzero(self.activity))

    def merge(self, size: int) -> Snapshots:
        """Join each run of consecutive windows into one.

        The last run may have fewer. Like any last window, it still ends a full length later.

        :param size: how many windows to join into one.
        """
        check_count("size", size)
        layer = self.event_layer // size
        first = np.arange(0, len(self), size)
        last = np.minimum(first + size, len(self)) - 1
        links = _count_links(self.events, layer)
        missing = first + size - 1 - last
        ends = self.ends[last] + missing * (self.ends - self.starts)[last]
        return Snapshots(self.events, layer, links, self.starts[first], ends)

    def describe(self) -> Summary:
        """What the windows hold: their span, the empty ones, and events and links a window."""
        facts: dict[str, Any] = {"nodes": len(self.nodes)}
        if self.events.is_two_mode:
            facts |= side_facts(self.events.source, self.events.target)
        facts["windows"] = len(self)
        if len(self):
            clock = self.events.clock
            facts |= {
                "empty windows": int((self.activity == 0).sum()),
                "window length": self.window_length,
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
        """The chosen windows, numbered from 0 again."""
        new_number = np.full(len(self), -1)
        new_number[chosen] = np.arange(len(chosen))
        event_layer = new_number[self.event_layer]
        is_kept = event_layer >= 0
        links = self.links._replace(layer=new_number[self.links.layer])
        return Snapshots(
            events=self.events.take(is_kept),
            event_layer=event_layer[is_kept],
            links=links.take(links.layer >= 0),
            starts=self.starts[chosen],
            ends=self.ends[chosen],
        )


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
    """The events of each pair in each window, added up."""
    # The bits of one integer hold (layer, u, v), so that a single sort groups the repeats.
    node_bits = max(len(events.nodes) - 1, 1).bit_length()
    layer_bits = int(layer.max(initial=0)).bit_length()
    key_type = np.int32 if layer_bits + 2 * node_bits < 32 else np.int64  # int32 sorts faster
    keys: Array = layer.astype(key_type)
    keys <<= node_bits
    keys |= np.minimum(events.source, events.target, dtype=key_type)
    keys <<= node_bits
    keys |= np.maximum(events.source, events.target, dtype=key_type)

    is_link = events.source != events.target
    totals: Array
    if (events.count == 1).all():
        keys, totals = np.unique(keys[is_link], return_counts=True)
    else:
        keys, link_of_event = np.unique(keys[is_link], return_inverse=True)
        totals = np.bincount(link_of_event, events.count[is_link], len(keys))

    keys = keys.astype(np.int64)
    one_node = (1 << node_bits) - 1
    return Links(
        layer=keys >> (2 * node_bits),
        u=(keys >> node_bits) & one_node,
        v=keys & one_node,
        events=totals.astype(float),
    )
