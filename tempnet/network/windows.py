"""Where the windows begin and end, and which window each event is in.

Boundaries are worked out exactly, as whole numbers over one denominator.
"""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.limits import MAX_SNAPSHOTS
from tempnet._internal.types import Array, Floats, Ints
from tempnet._internal.units import packed_format
from tempnet.network.clock import Clock
from tempnet.network.exact import exact
from tempnet.network.widths import Width, parse_width

_DAY = 86400
#: 1970 began on a Thursday.
_FIRST_MONDAY = 4 * _DAY
#: Some thirty million years, which NumPy's dates can still hold.
_MAX_CALENDAR_SECONDS = 1e15
_LARGEST_INTEGER = np.iinfo(np.int64).max


class _Boundaries(NamedTuple):
    """Boundaries in the unit of the times. They run to one window more than the events need."""

    numerators: list[int]
    denominator: int


def cut(time: Array, clock: Clock, window: Any, origin: Any = None) -> tuple[Ints, Array]:
    """Each event's window number, and the T + 1 window boundaries."""
    width = parse_width(window)
    if width.length <= 0:
        raise ValueError(f"the window must be longer than 0, not {window!r}")
    first = exact(time[0])
    last = exact(time[-1])
    start = first if origin is None else clock.moment(origin)
    if start > first:
        raise ValueError(f"origin {origin!r} is after the first event; between() leaves events out")
    if width.measure != "data" and not clock.is_known:
        check_assumed_unit(time, clock, width)
    is_aligned = origin is None and width.is_calendar_unit
    if width.measure == "months":
        boundaries = _month_boundaries(clock, start, last, int(width.length), is_aligned)
        if origin is not None and start * boundaries.denominator != boundaries.numerators[0]:
            raise ValueError("with windows of months or years, origin must be the start of a month")
    else:
        step = width.length / clock.tick if width.measure == "seconds" else width.length
        if is_aligned:
            monday = (_FIRST_MONDAY - clock.utc_offset) / clock.tick
            start -= (start - monday) % step
        boundaries = _even_boundaries(start, last, step)
    return _assign(time, boundaries)


def cut_equally(time: Array, count: Floats, windows: int) -> tuple[Ints, Array]:
    """As `cut`, with event i of n in window ⌊i · windows / n⌋, as nearly as ties allow.

    Events that share a time go together to the latest window that any of them is due in. Where
    that would leave a window empty, the next windows open later, or the last ones earlier.
    """
    check_count("equal_events", windows)
    moments = np.unique(time)
    _check_size(windows)
    if len(moments) < windows:
        raise ValueError(
            f"too many events share a time to fill {windows:,} windows: lower equal_events to "
            f"{len(moments):,}, the number of different times"
        )
    window = np.arange(windows)
    events_before = np.cumsum(count) - count
    first_row = np.searchsorted(events_before * windows, window * count.sum())
    opening = np.searchsorted(moments, time[np.minimum(first_row, len(time) - 1)])
    # Each window opens at least one moment after the last, and leaves one for each that follows.
    opening = np.maximum.accumulate(opening - window) + window
    opening = np.minimum(opening, len(moments) - windows + window)
    end = time[-1] + 1 if time.dtype.kind == "i" else np.nextafter(time[-1], np.inf)
    edges = np.append(moments[opening], end)
    return np.searchsorted(edges, time, "right") - 1, edges


def _even_boundaries(start: Fraction, last: Fraction, step: Fraction) -> _Boundaries:
    windows = (last - start) // step + 1
    _check_size(windows)
    denominator = math.lcm(start.denominator, step.denominator)
    whole_start = int(start * denominator)
    whole_step = int(step * denominator)
    return _Boundaries([whole_start + k * whole_step for k in range(windows + 2)], denominator)


def _month_boundaries(
    clock: Clock, start: Fraction, last: Fraction, months: int, is_aligned: bool
) -> _Boundaries:
    local_seconds = [math.floor(time * clock.tick) + clock.utc_offset for time in (start, last)]
    if max(map(abs, local_seconds)) + months * 31 * _DAY > _MAX_CALENDAR_SECONDS:
        raise ValueError("that window reaches beyond any calendar: check it, and time_unit")
    # Months are numbered from January 1970.
    moments = np.array(local_seconds, "datetime64[s]")
    first_month, last_month = moments.astype("datetime64[M]").astype(int).tolist()
    if is_aligned:
        first_month -= first_month % months
    windows = (last_month - first_month) // months + 1
    _check_size(windows)
    openings = (first_month + months * np.arange(windows + 2)).astype("datetime64[M]")
    seconds = openings.astype("datetime64[s]").astype(np.int64) - clock.utc_offset
    numerators = [second * clock.tick.denominator for second in seconds.tolist()]
    return _Boundaries(numerators, clock.tick.numerator)


def _assign(time: Array, boundaries: _Boundaries) -> tuple[Ints, Array]:
    """As `cut`, from the boundaries."""
    numerators, denominator = boundaries
    times_are_whole = time.dtype.kind == "i"
    fit_in_integers = max(-numerators[0], numerators[-1]) <= _LARGEST_INTEGER
    edges: Array
    if times_are_whole and denominator == 1 and fit_in_integers:
        edges = np.array(numerators)
    else:
        edges = np.array([numerator / denominator for numerator in numerators])
    earliest = _rounded_up(boundaries) if times_are_whole else _a_hair_before(edges)
    first_rows = np.append(np.searchsorted(time, earliest[:-1]), len(time))
    windows = int(np.searchsorted(first_rows, len(time)))
    rows_in_window = np.diff(first_rows[: windows + 1])
    return np.repeat(np.arange(windows), rows_in_window), edges[: windows + 1]


def _rounded_up(boundaries: _Boundaries) -> Ints:
    """The first whole time in each window, kept within 64 bits."""
    denominator = boundaries.denominator
    ceilings = [(numerator + denominator - 1) // denominator for numerator in boundaries.numerators]
    return np.array([max(-_LARGEST_INTEGER, min(time, _LARGEST_INTEGER)) for time in ceilings])


def _a_hair_before(edges: Array) -> Floats:
    """A time computed as 3 * 0.3 falls a hair short of 0.9, and belongs to that boundary."""
    hair = 2 * np.spacing(np.maximum(abs(edges), abs(edges[0])))
    return edges - np.minimum(hair, (edges[1] - edges[0]) / 1000)


def check_assumed_unit(time: Array, clock: Clock, width: Width) -> None:
    """Refuse a duration where nobody said that the times are seconds and they do not seem so."""
    first, last = time[[0, -1]].tolist()
    are_years = 1500 <= first <= last <= 2200
    date_format = "%Y" if are_years else packed_format(time)
    least_seconds = width.length * 28 * _DAY if width.measure == "months" else width.length
    if date_format:
        reason = f"they look like dates: read them with date_format={date_format!r}"
    elif least_seconds / clock.tick > exact(last) - exact(first):
        reason = "as seconds they do not fill one window: read them with time_unit='d' for days"
    else:
        return
    raise ValueError(
        f"the window needs to know the unit of the times, which run from {first} to {last}, and "
        f"{reason}, or with time_unit='s' if they are seconds, or give the window as a plain number"
    )


def _check_size(windows: int) -> None:
    if windows > MAX_SNAPSHOTS:
        amount = f"{windows:,}" if windows < 10**15 else "countless"
        raise ValueError(
            f"that window gives {amount} snapshots, and the limit is {MAX_SNAPSHOTS:,}: choose a "
            "longer one. A plain number is in the data's own unit, which for dates is seconds"
        )
