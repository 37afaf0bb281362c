"""A temporal network as it is recorded: who interacted with whom, and when."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.names import look_up
from tempnet._internal.types import Array, Floats, Ints, Label
from tempnet._internal.units import (
    EARLIEST_UNIX_TIME,
    LATEST_UNIX_TIME,
    SECONDS_PER,
    UNITS,
    assumed_unit,
    unit_name,
)
from tempnet.network.candidates import Candidates, shows_two_sides
from tempnet.network.clock import Clock
from tempnet.network.labels import encode_labels, label_index
from tempnet.network.snapshots import Snapshots
from tempnet.network.summary import Summary, lookalikes, node_facts, plain, side_facts
from tempnet.network.windows import cut, cut_equally
from tempnet.reading.columns import choose_columns
from tempnet.reading.ends import read_ends
from tempnet.reading.numbers import read_counts
from tempnet.reading.request import ColumnRequest
from tempnet.reading.sources import Source, open_source, read_table
from tempnet.reading.times import read_times

_ROLES = ("source", "target", "time")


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
        source = np.asarray(self.source)
        target = np.asarray(self.target)
        time = np.asarray(self.time)
        count = np.asarray(self.count)
        nodes, position = encode_labels(list(self.nodes))
        _check_columns(source, target, time, count, len(position))
        time = time.astype(float if time.dtype.kind == "f" else np.int64, copy=False)
        rows = _rows_in_time_order(time, count)
        # A frozen dataclass can set its own fields only in this way.
        set_field = partial(object.__setattr__, self)
        set_field("nodes", nodes)
        set_field("source", position.take(source[rows]))
        set_field("target", position.take(target[rows]))
        set_field("time", time[rows])
        set_field("count", count[rows].astype(float, copy=False))
        if self.time_unit:
            set_field("time_unit", look_up(self.time_unit, UNITS, "time_unit"))
        if self.two_mode and np.isin(self.source, self.target).any():
            raise ValueError("in two-mode events, no node can be both a source and a target")

    @classmethod
    def from_records(cls, records: Iterable[Sequence[Any]], **options: Any) -> Events:
        """Events from triples.

        :param records: (source, target, time) triples, in any order.
        :param options: as for `read_events`.
        """
        rows = list(records)
        for number, row in enumerate(rows):
            if isinstance(row, str) or not isinstance(row, Sized) or len(row) != 3:
                raise ValueError(f"row {number} is {row!r}, not (source, target, time)")
        return read_events(pd.DataFrame(rows, columns=_ROLES), **options)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, **options: Any) -> Events:
        """Events from a table of source, target, time and perhaps count.

        :param frame: a DataFrame with a row for each event.
        :param options: as for `read_events`.
        """
        return read_events(frame, **options)

    @property
    def unit(self) -> str:
        """The unit of `time`: the one stated, or else the one assumed from its size."""
        return self.time_unit or assumed_unit(self.time)

    @property
    def has_dates(self) -> bool:
        """Whether the times are dates, or Unix times: seconds or less, and of that size."""
        tick = float(SECONDS_PER[self.unit])
        if self.dated or not len(self) or tick > 1:
            return self.dated
        middle = self.time[len(self) // 2]
        return bool(EARLIEST_UNIX_TIME <= middle * tick < LATEST_UNIX_TIME)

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
    def clock(self) -> Clock:
        """What the times mean: their unit, and their zone if they are dates."""
        is_known = bool(self.time_unit) or self.has_dates
        return Clock(self.unit, is_known, self.has_dates, self.utc_offset)

    def take(self, rows: slice | Array) -> Events:
        """The chosen rows, with the same nodes.

        :param rows: a slice, a mask or row numbers.
        """
        return replace(
            self,
            two_mode=self._two_mode_after(rows),
            source=self.source[rows],
            target=self.target[rows],
            time=self.time[rows],
            count=self.count[rows],
        )

    def _two_mode_after(self, rows: slice | Array) -> bool | None:
        """What is known of the sides at the last of these rows, which may be too few to show it."""
        if self.two_mode is not None:
            return self.two_mode
        chosen = np.arange(len(self))[rows]
        stop = chosen.max(initial=-1) + 1
        if len(chosen) < stop and shows_two_sides(self.source[:stop], self.target[:stop]):
            return True
        return None

    def between(self, start: Any = None, stop: Any = None) -> Events:
        """The events with start ≤ time < stop, with the same nodes.

        :param start: the earliest time to keep, as a number or a date; with None, the first.
        :param stop: the first time to leave out; with None, the record's end is kept.

        >>> events = Events.from_records([(1, 2, "2023-12-31"), (2, 3, "2024-01-01")])
        >>> len(events.between("2024-01-01", "2025-01-01"))
        1
        """
        first_row = 0 if start is None else self.time.searchsorted(self.moment(start))
        end_row = len(self) if stop is None else self.time.searchsorted(self.moment(stop))
        return self.take(slice(first_row, end_row))

    def moment(self, when: Any) -> float:
        """A moment as a number in the unit of `time`.

        :param when: a number or an ISO date.
        """
        if isinstance(when, float) and np.isinf(when):
            return when
        value = self.clock.moment(when)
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

        :param window: a duration ("7D", "12h", a timedelta), a calendar unit ("week", "month",
            "3M") or a number in the data's own unit. Leave it out only for `equal_events`.
        :param origin: the time at which the first window starts; with None, that of the first
            event, or the calendar's boundary before it.
        :param drop_empty: whether to leave out the windows with no event.
        :param equal_events: in place of `window`, a number of windows that hold equal numbers of
            events, as nearly as they can without parting events that share a time.

        >>> events = Events.from_records([(1, 2, "2024-01-31"), (2, 3, "2024-02-01")])
        >>> len(events.snapshots("30D")), len(events.snapshots("month"))
        (1, 2)
        """
        if (window is None) == (equal_events is None):
            raise ValueError("give either a window, such as '7D', or equal_events")
        if not len(self):
            raise ValueError("there are no events to cut into windows")
        if equal_events is None:
            layer, edges = cut(self.time, self.clock, window, origin)
        elif origin is None:
            layer, edges = cut_equally(self.time, self.count, equal_events)
        else:
            raise ValueError("with equal_events, the first event is the origin")
        snaps = Snapshots.from_windows(self, layer, edges)
        return snaps.drop_empty() if drop_empty else snaps

    def to_frame(self, *, dates: bool = False) -> pd.DataFrame:
        """A table of source, target and time, with the user's labels, and any counts.

        :param dates: whether to give the times as dates.
        """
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
        """Times as dates in the events' zone.

        :param times: times in these events' unit, such as `snaps.starts`.
        """
        return self.clock.dates(times)

    def describe(self) -> Summary:
        """What was read: nodes, events, span, self-loops, repeats and gaps."""
        facts = node_facts(self.nodes)
        if self.is_two_mode:
            facts |= side_facts(self.source, self.target)
        facts |= self._row_facts()
        if len(self):
            facts |= self._time_facts()
        return Summary("Events", facts, (*self.notes, *lookalikes(self.nodes)))

    def _row_facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"events": len(self)}
        if (self.count != 1).any():
            facts["sum of counts"] = plain(self.count.sum())
        is_loop = self.source == self.target
        lower = np.minimum(self.source, self.target)
        upper = np.maximum(self.source, self.target)
        pairs = lower * len(self.nodes) + upper
        facts["linked pairs"] = len(pd.unique(pairs[~is_loop]))
        facts["self-loops"] = int(is_loop.sum())
        rows = pd.DataFrame({"source": self.source, "target": self.target, "time": self.time})
        facts["repeated rows"] = int(rows.duplicated().sum())
        return facts

    def _time_facts(self) -> dict[str, str]:
        clock = self.clock
        facts = {
            "time": self._kind_of_time(),
            "first": clock.say_moment(self.time[0]),
            "last": clock.say_moment(self.time[-1]),
            "span": clock.say_length(self.time[-1] - self.time[0]),
        }
        gaps = np.diff(self.time)
        if gaps.any():
            gap_start = clock.say_moment(self.time[gaps.argmax()])
            facts["longest gap"] = f"{clock.say_length(gaps.max())}, from {gap_start}"
        return facts

    def _kind_of_time(self) -> str:
        if self.dated:
            return f"dates, in {self.as_dates(self.time[:1]).tz}"
        unit = unit_name(self.unit)
        if self.has_dates:
            unit += " since 1970"
        return unit if self.time_unit else f"numbers, taken as {unit} unless time_unit is given"

    def __len__(self) -> int:
        return len(self.time)

    def __repr__(self) -> str:
        return f"<Events: {len(self):,} events among {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        return self.describe()._repr_html_()


def _check_columns(source: Array, target: Array, time: Array, count: Array, nodes: int) -> None:
    for column in (source, target, time, count):
        if column.shape != (time.size,) or column.dtype.kind not in "iuf":
            raise ValueError("source, target, time and count must be equally long rows of numbers")
    if not np.isfinite(time).all() or not _lies_below(count, np.inf):
        raise ValueError("each time and count must be finite, and no count negative")
    for positions in (source, target):
        if positions.dtype.kind == "f" or not _lies_below(positions, nodes):
            raise ValueError("source and target must be positions in nodes")


def _lies_below(values: Array, limit: float) -> bool:
    """Whether every value is at least 0 and less than the limit."""
    return not len(values) or 0 <= values.min() <= values.max() < limit


def _rows_in_time_order(time: Array, count: Array) -> slice | Ints:
    """The rows with a count above 0. Where that is all of them as they stand, nothing is copied."""
    is_sorted = (time[:-1] <= time[1:]).all()
    order = slice(None) if is_sorted else np.argsort(time, kind="stable")
    if count.all():
        return order
    rows = np.arange(len(time))[order]
    return rows[count[rows] > 0]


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

    The options settle what the file leaves in doubt. With None, the file has to settle it.

    :param source: a DataFrame, an open binary file, or the path of delimited text, Parquet or
        xlsx, plain, gzip or zip.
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
    request = ColumnRequest(_ROLES, columns)
    table = read_table(open_source(source), request, encoding)
    cells = choose_columns(table, request)
    ends = read_ends(table, cells, request, two_mode)
    count = read_counts(table, cells.get("count"))
    if not count.any():
        raise ValueError("there are no events: every count is 0")
    times = read_times(table, cells["time"], time_unit, date_format)
    notes = table.report()
    del table, cells  # they hold the file's text, whose memory the events can use
    return Events(
        nodes=ends.labels,
        source=ends.source,
        target=ends.target,
        time=times.time,
        count=count,
        time_unit=times.time_unit,
        dated=times.dated,
        notes=notes,
        utc_offset=times.utc_offset,
        two_mode=ends.two_mode,
    )
