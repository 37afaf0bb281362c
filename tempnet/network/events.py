"""A temporal network as it is recorded: who interacted with whom, and when."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.names import look_up
from tempnet._internal.types import Array, Floats, Ints, Label
from tempnet._internal.units import SECONDS_PER, SPELLINGS, UNITS, UNIX_TIMES, assumed_unit
from tempnet.network.candidates import Candidates, shows_two_sides
from tempnet.network.labels import encode_labels, label_index
from tempnet.network.snapshots import Snapshots
from tempnet.network.summary import Summary, lookalikes, node_facts, plain
from tempnet.network.times import Clock, cut, cut_equally
from tempnet.reading import Request, Source, read_links, read_times
from tempnet.reading.values import counted

_COLUMNS = ("source", "target", "time", "count")


@dataclass(frozen=True, eq=False, repr=False)
class Events:
    """Interactions in time order. `source` and `target` are positions in the sorted `nodes`.

    A copy made with `dataclasses.replace` is checked and put in order again.

    >>> events = Events.from_records([("a", "b", 0), ("b", "c", 3)])
    >>> len(events), events.nodes
    (2, ['a', 'b', 'c'])
    """

    nodes: list[Label]
    source: Ints
    target: Ints
    time: Array
    #: How many interactions each row stands for.
    count: Floats
    #: The unit of `time`, or None where nobody stated it.
    time_unit: str | None = None
    #: Whether the times were given as dates.
    dated: bool = False
    #: What the reader assumed, skipped or ignored.
    notes: tuple[str, ...] = ()
    #: How many seconds ahead of UTC the days and months begin.
    utc_offset: int = 0
    #: Whether sources and targets are different things, or None where nobody stated it.
    two_mode: bool | None = None

    def __post_init__(self) -> None:
        u, v, time, count = columns = [np.asarray(getattr(self, name)) for name in _COLUMNS]
        if any(x.shape != (time.size,) or x.dtype.kind not in "iuf" for x in columns):
            raise ValueError("source, target, time and count must be equally long rows of numbers")
        if not (np.isfinite(time).all() and _lies_below(count, np.inf)):
            raise ValueError("each time and count must be finite, and no count negative")
        nodes, position = encode_labels(list(self.nodes))
        if not all(x.dtype.kind != "f" and _lies_below(x, len(position)) for x in (u, v)):
            raise ValueError("source and target must be positions in nodes")
        time = time.astype(float if time.dtype.kind == "f" else np.int64, copy=False)
        unit = self.time_unit and look_up(self.time_unit, UNITS, "time_unit")
        vars(self).update(nodes=nodes, source=position.take(u), target=position.take(v))
        vars(self).update(time=time, time_unit=unit, count=count.astype(float, copy=False))
        self._keep(slice(None) if count.all() else count > 0)
        if self.two_mode and np.isin(self.source, self.target).any():
            raise ValueError("in two-mode events, no node can be both a source and a target")

    def _keep(self, rows: slice | Array) -> None:
        """Keep the chosen rows, in time order."""
        time = self.time[rows]
        order = np.argsort(time, kind="stable") if (time[1:] < time[:-1]).any() else slice(None)
        for name in _COLUMNS:  # one at a time, so that each can reuse the memory of the last
            vars(self)[name] = getattr(self, name)[rows][order]

    @classmethod
    def from_records(cls, records: Iterable[Sequence[Any]], **options: Any) -> Events:
        """Events from (source, target, time) triples in any order; options as `read_events`."""
        rows = list(records)
        for number, row in enumerate(rows):
            if isinstance(row, str) or not isinstance(row, Sized) or len(row) != 3:
                raise ValueError(f"row {number} is {row!r}, not (source, target, time)")
        return read_events(pd.DataFrame(rows, columns=_COLUMNS[:3]), **options)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, **options: Any) -> Events:
        """Events from a table of source, target, time and perhaps count, as by `read_events`."""
        return read_events(frame, **options)

    @property
    def unit(self) -> str:
        """The unit of `time`: the one stated, or else the one assumed from its size."""
        return self.time_unit or assumed_unit(self.time)

    @property
    def has_dates(self) -> bool:
        """Whether the times are dates, or Unix times: seconds or less, and of that size."""
        if self.dated or not len(self) or (tick := SECONDS_PER[self.unit]) > 1:
            return self.dated
        return bool(UNIX_TIMES[0] <= self.time[len(self) // 2] * float(tick) < UNIX_TIMES[1])

    @property
    def is_two_mode(self) -> bool:
        """Whether sources and targets are different things: as stated, or as these events show."""
        if self.two_mode is None:
            return shows_two_sides(self.source, self.target)
        return self.two_mode

    def candidates(self) -> Candidates:
        """The pairs that these events give grounds to score: those of nodes with an event."""
        size = len(self.nodes)
        is_source = np.bincount(self.source, minlength=size) > 0
        is_target = np.bincount(self.target, minlength=size) > 0
        return Candidates(is_source | is_target, side=is_target if self.is_two_mode else None)

    @property
    def _clock(self) -> Clock:
        has_dates = self.has_dates
        return Clock(self.unit, bool(self.time_unit) or has_dates, has_dates, self.utc_offset)

    def take(self, rows: slice | Array) -> Events:
        """The chosen rows, with the same nodes."""
        part = copy(self)
        part._keep(rows)
        return part

    def between(self, start: Any = None, stop: Any = None) -> Events:
        """The events with start ≤ time < stop, with the same nodes. Dates work too.

        >>> events = Events.from_records([(1, 2, "2023-12-31"), (2, 3, "2024-01-01")])
        >>> len(events.between("2024-01-01", "2025-01-01"))
        1
        """
        rows = (t if t is None else self.time.searchsorted(self.moment(t)) for t in (start, stop))
        return self.take(slice(*rows))

    def moment(self, when: Any) -> float:
        """A number or an ISO date, in the unit of `time`."""
        if isinstance(when, float) and np.isinf(when):
            return when
        value = self._clock.moment(when)
        return int(value) if value.denominator == 1 else float(value)

    def snapshots(
        self,
        window: Any = None,
        *,
        origin: Any = None,
        drop_empty: bool = False,
        equal_events: int | None = None,
    ) -> Snapshots:
        """Cut the events into half-open windows.

        `window` is a duration ("7D", "12h", a timedelta), a calendar unit ("week", "month",
        "3M") or a number in the data's own unit. Windows start at the first event, or on the
        calendar's boundary, unless `origin` says otherwise. Empty ones are kept unless
        `drop_empty` is true.

        In place of a window, `equal_events=T` makes T windows that hold equal numbers of events,
        as nearly as they can without parting events that share a time.

        >>> events = Events.from_records([(1, 2, "2024-01-31"), (2, 3, "2024-02-01")])
        >>> len(events.snapshots("30D")), len(events.snapshots("month"))
        (1, 2)
        """
        if (window is None) == (equal_events is None):
            raise ValueError("give either a window, such as '7D', or equal_events")
        if not len(self):
            raise ValueError("there are no events to cut into windows")
        if equal_events is None:
            snaps = Snapshots.from_windows(self, *cut(self.time, self._clock, window, origin))
        elif origin is None:
            snaps = Snapshots.from_windows(self, *cut_equally(self.time, self.count, equal_events))
        else:
            raise ValueError("with equal_events, the first event is the origin")
        return snaps.drop_empty() if drop_empty else snaps

    def to_frame(self, *, dates: bool = False) -> pd.DataFrame:
        """A table of source, target and time, with the user's labels, and `dates` on request."""
        labels = label_index(self.nodes)
        time = self.as_dates(self.time) if dates else self.time
        columns = {"source": labels[self.source], "target": labels[self.target], "time": time}
        frame = pd.DataFrame(columns)
        if (self.count != 1).any():
            frame["count"] = self.count
        if self.two_mode is not None:
            frame.attrs["two_mode"] = self.two_mode
        return frame

    def as_dates(self, times: Array) -> pd.DatetimeIndex:
        """Times in these events' unit, such as `snaps.starts`, as dates in the events' zone."""
        return self._clock.dates(times)

    def describe(self) -> Summary:
        """What was read: nodes, events, span, self-loops, repeats and gaps."""
        u, v, time, clock = self.source, self.target, self.time, self._clock
        facts = {**node_facts(self.nodes), **self.side_facts(), "events": len(self)}
        if (self.count != 1).any():
            facts["sum of counts"] = plain(self.count.sum())
        pairs = (np.minimum(u, v) * len(self.nodes) + np.maximum(u, v))[u != v]
        facts["linked pairs"], facts["self-loops"] = len(pd.unique(pairs)), len(u) - len(pairs)
        facts["repeated rows"] = int(pd.DataFrame({"u": u, "v": v, "t": time}).duplicated().sum())
        if len(self):
            unit = SPELLINGS[clock.unit].split()[1] + " since 1970" * clock.has_dates
            unit = unit if self.time_unit else f"numbers, taken as {unit} unless time_unit is given"
            facts["time"] = f"dates, in {clock.dates(time[:1]).tz}" if self.dated else unit
            facts["first"], facts["last"] = map(clock.say_moment, time[[0, -1]])
            facts["span"] = clock.say_length(time[-1] - time[0])
        if len(self) and time[-1] > time[0]:
            start, end = time[np.diff(time).argmax() :][:2]
            gap = clock.say_length(end - start)
            facts["longest gap"] = f"{gap}, from {clock.say_moment(start)}"
        return Summary("Events", facts, (*self.notes, *lookalikes(self.nodes)))

    def side_facts(self) -> dict[str, str]:
        """For a description: how many nodes each side has, if the events are two-mode."""
        if not self.is_two_mode:
            return {}
        sources = counted(len(np.unique(self.source)), "source")
        targets = counted(len(np.unique(self.target)), "target")
        return {"two sides": f"{sources} and {targets}"}

    def __len__(self) -> int:
        return len(self.time)

    def __repr__(self) -> str:
        return f"<Events: {len(self):,} events among {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        return self.describe()._repr_html_()


def _lies_below(values: Array, limit: float) -> bool:
    return not len(values) or 0 <= values.min() <= values.max() < limit


def read_events(
    source: Source,
    *,
    columns: Any = None,
    time_unit: str | None = None,
    date_format: str | None = None,
    encoding: str = "utf-8",
    two_mode: bool | None = None,
) -> Events:
    """Read a table with one row an event: a source, a target, a time and perhaps a count.

    `source` is a DataFrame, an open binary file, or the path of delimited text, Parquet or xlsx,
    plain, gzip or zip. The options settle what the file leaves in doubt.

    :param columns: the roles in order, as in ``["time", "source", "target"]``, with ``"_"`` for
        a column to skip; or each role's name, as in ``{"source": "who", "target": "whom"}``.
    :param time_unit: what a numeric time counts: ``"s"``, ``"ms"``, ``"min"``, ``"d"`` and so on.
    :param date_format: the form of the dates in `strptime` codes, such as ``"%d/%m/%Y"``, or
        ``"excel"`` for a spreadsheet's day numbers.
    :param encoding: the encoding of a text file.
    :param two_mode: whether sources and targets are different things, such as users and items.

    >>> table = pd.DataFrame({"From": ["a", "b"], "To": ["b", "c"], "Date": "2024-03-01"})
    >>> read_events(table).time.tolist()
    [1709251200, 1709251200]
    """
    table, links = read_links(source, Request(_COLUMNS[:3], columns), encoding, two_mode)
    if not links["count"].any():
        raise ValueError("there are no events: every count is 0")
    links |= read_times(table, links["time"], time_unit, date_format) | {"notes": table.report()}
    del table  # it holds the file's text, whose memory the events can use
    return Events(**links)
