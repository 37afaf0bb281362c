"""What the events' times mean, and where the windows begin and end.

Boundaries are worked out as exact fractions, so no rounding moves an event across one.
"""

import math
import re
from contextlib import suppress
from datetime import date, timedelta, timezone
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.limits import MAX_SNAPSHOTS
from tempnet._internal.types import Array, Floats, Ints
from tempnet._internal.units import SECONDS_PER, SPELLINGS, UNITS, largest_unit, packed_format
from tempnet.network.summary import plain

# Capitals matter here, as in pandas: "MS" is the start of a month and "ms" a millisecond.
_MONTHS = dict.fromkeys(["M", "MS", "ME", "mo", "month", "months"], 1)
_MONTHS |= dict.fromkeys(["q", "qs", "qe", "quarter", "quarters"], 3)
_MONTHS |= dict.fromkeys(["y", "ys", "ye", "yr", "year", "years"], 12)
_TERM = r"([-+]?(?:\d+\.?\d*|\.\d+))\s*([^\W\d]+)\s*"
_DURATIONS = (timedelta, np.timedelta64)
_FIRST_MONDAY = 4 * 86400
_LARGEST = np.iinfo(np.int64).max


class Clock(NamedTuple):
    """How to read a set of events' times."""

    unit: str
    #: Whether the unit was stated or follows from dates, as opposed to assumed.
    is_known: bool
    has_dates: bool
    #: How many seconds the calendar is ahead of UTC.
    utc_offset: int

    @property
    def tick(self) -> Fraction:
        """The unit, in seconds."""
        return _exact(SECONDS_PER[self.unit])

    def moment(self, when: Any) -> Fraction:
        """A number, a duration or an ISO date, in the unit of the times."""
        is_date = self.has_dates and isinstance(when, str) and re.fullmatch(r"\d{4}|\d{8}", when)
        if not is_date and (number := _as_number(when)) is not None:
            return number
        elapsed = when if isinstance(when, _DURATIONS) else None
        if isinstance(when, str | date | np.datetime64):
            with suppress(ValueError):
                stamp = pd.to_datetime(when, format="ISO8601")
                elapsed = stamp - pd.Timestamp(0, unit="s", tz=stamp.tz and "UTC")
                elapsed -= timedelta(seconds=0 if stamp.tz else self.utc_offset)
        if elapsed is None:
            raise ValueError(f"{when!r} is neither a number nor a date such as '2024-03-01 09:30'")
        if not self.is_known:
            raise ValueError(f"{when!r} cannot be compared with bare numbers: give time_unit")
        return _seconds_in(elapsed) / self.tick

    def dates(self, times: Array) -> pd.DatetimeIndex:
        """Times as dates in the calendar's zone."""
        scale, unit = (1, self.unit) if self.tick < 1 else (int(self.tick), "s")
        if (times := np.multiply(times, scale)).dtype.kind == "f" and unit == "s":
            times, unit = np.round(times * 1e6).astype(np.int64), "us"
        zone = timezone(timedelta(seconds=self.utc_offset))
        return pd.to_datetime(times, unit=unit, utc=True).tz_convert(zone)

    def say_moment(self, time: Any) -> str:
        """A time in words: a date, where the times are dates."""
        if self.has_dates and abs(seconds := _exact(time) * self.tick + self.utc_offset) < 1e12:
            return str(np.datetime64(math.floor(seconds), "s")).replace("T", " ")
        return str(plain(time))

    def say_length(self, length: Any) -> str:
        """A length of time in the largest unit that fits, or bare where the unit is unknown."""
        if not self.is_known:
            return f"{plain(length):,}"
        seconds = float(length) * SECONDS_PER[self.unit]
        unit = largest_unit(seconds)
        amount = plain(round(seconds / SECONDS_PER[unit], 1 if seconds >= 1 else 9))
        return f"{amount:,} {SPELLINGS[unit].split()[amount != 1]}"


def cut(time: Array, clock: Clock, window: Any, origin: Any = None) -> tuple[Ints, Array]:
    """Each event's window number, and the T + 1 window boundaries."""
    length, measure = _parse_window(window)
    if length <= 0:
        raise ValueError(f"the window must be longer than 0, not {window!r}")
    first, last = _exact(time[0]), _exact(time[-1])
    start = first if origin is None else clock.moment(origin)
    if start > first:
        raise ValueError(f"origin {origin!r} is after the first event; between() leaves events out")
    if measure != "data" and not clock.is_known:
        _check_assumed_unit(time, length * (28 * 86400 if measure == "months" else 1) / clock.tick)
    # A bare calendar unit, such as "week", starts on its own boundary.
    is_aligned = origin is None and str(getattr(window, "freqstr", window)).strip().isalpha()
    if measure == "months":
        edges = _month_edges(clock, start, last, int(length), is_aligned)
        if origin is not None and edges[0] != start * clock.tick:
            raise ValueError("with windows of months or years, origin must be the start of a month")
        edges, scale = [edge * clock.tick.denominator for edge in edges], clock.tick.numerator
    else:
        width = length / clock.tick if measure == "seconds" else length
        if is_aligned:
            start -= (start + (clock.utc_offset - _FIRST_MONDAY) / clock.tick) % width
        scale = math.lcm(start.denominator, width.denominator)
        begin, step, size = int(start * scale), int(width * scale), (last - start) // width + 1
        edges = list(range(begin, begin + (_checked(size) + 2) * step, step))
    return _assign(time, edges, scale)


def cut_equally(time: Array, count: Floats, windows: int) -> tuple[Ints, Array]:
    """As `cut`, with event i of n in window ⌊i · windows / n⌋, as nearly as ties allow.

    Events that share a time go together to the latest window that any of them is due in. Where
    that would leave a window empty, the next windows open later, or the last ones earlier.
    """
    check_count("equal_events", windows)
    moments = np.unique(time)
    if len(moments) < _checked(windows):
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


def _parse_window(window: Any) -> tuple[Fraction, str]:
    """A window's length, and whether that counts the "data"'s unit, "seconds" or "months"."""
    if isinstance(window, _DURATIONS):
        return _seconds_in(window), "seconds"
    if (number := _as_number(window)) is not None:
        return number, "data"
    text = str(getattr(window, "freqstr", window)).strip()
    if text.isalpha():
        text = "1" + re.sub("(?i)ly$", "", re.sub("(?i)daily", "day", text))
    terms = re.findall(_TERM, text) if re.fullmatch(f"(?:{_TERM})+", text) else []
    if any(word == "m" for _, word in terms):
        raise ValueError(f"the window {window!r} is ambiguous: write 'min', or 'M' for months")
    months = [_exact(n) * _MONTHS.get(word, _MONTHS.get(word.lower(), 0)) for n, word in terms]
    if len({n.startswith("-") for n, _ in terms}) == 1:
        if all(word in _MONTHS or word.lower() in _MONTHS for _, word in terms):
            if sum(months) % 1:
                raise ValueError(f"the window {text!r} is not a whole number of months: give days")
            return Fraction(sum(months)), "months"
        if not any(months) and all(word.lower() in UNITS for _, word in terms):
            seconds = (_exact(n) * _exact(SECONDS_PER[UNITS[word.lower()]]) for n, word in terms)
            return Fraction(sum(seconds)), "seconds"
    raise ValueError(
        f"cannot understand the window {window!r}: give a duration such as '7D' or '12h', "
        "a calendar unit such as 'week' or 'month', or a number in the data's own unit"
    )


def _check_assumed_unit(time: Array, width: Fraction) -> None:
    """Refuse a duration where nobody said that the times are seconds and they do not seem so."""
    first, last = time[[0, -1]].tolist()
    if form := "%Y" if 1500 <= first <= last <= 2200 else packed_format(time):
        reason = f"they look like dates: read them with date_format={form!r}"
    elif width > _exact(last) - _exact(first):
        reason = "as seconds they do not fill one window: read them with time_unit='d' for days"
    else:
        return
    raise ValueError(
        f"the window needs to know the unit of the times, which run from {first} to {last}, and "
        f"{reason}, or with time_unit='s' if they are seconds, or give the window as a plain number"
    )


def _month_edges(
    clock: Clock, start: Fraction, last: Fraction, months: int, is_aligned: bool
) -> list[int]:
    """Boundaries in seconds, to one window beyond need."""
    seconds = [math.floor(time * clock.tick) + clock.utc_offset for time in (start, last)]
    if max(map(abs, seconds)) + months * 31 * 86400 > 1e15:
        raise ValueError("that window reaches beyond any calendar: check it, and time_unit")
    begin, end = np.array(seconds, "datetime64[s]").astype("datetime64[M]").astype(int).tolist()
    begin -= begin % months * is_aligned
    steps = begin + months * np.arange(_checked((end - begin) // months + 1) + 2)
    edges = steps.astype("datetime64[M]").astype("datetime64[s]").astype(np.int64)
    return (edges - clock.utc_offset).tolist()


def _assign(time: Array, numerators: list[int], scale: int) -> tuple[Ints, Array]:
    """As `cut`, from boundaries that are numerators over `scale` and run past the last event."""
    fits = max(-numerators[0], numerators[-1]) <= _LARGEST
    is_whole = time.dtype.kind == "i" and scale == 1 and fits
    edges = np.array(numerators if is_whole else [edge / scale for edge in numerators])
    if time.dtype.kind == "i":
        limits = np.array([max(min(-(-edge // scale), _LARGEST), -_LARGEST) for edge in numerators])
    else:
        # A time computed as 3 * 0.3 falls a hair short of 0.9, and belongs to that boundary.
        hair = 2 * np.spacing(np.maximum(abs(edges), abs(edges[0])))
        limits = edges - np.minimum(hair, (edges[1] - edges[0]) / 1000)
    rows = np.append(np.searchsorted(time, limits[:-1]), len(time))
    size = int(np.searchsorted(rows, len(time)))
    return np.repeat(np.arange(size), np.diff(rows[: size + 1])), edges[: size + 1]


def _checked(size: int) -> int:
    if size > MAX_SNAPSHOTS:
        amount = f"{size:,}" if size < 10**15 else "countless"
        raise ValueError(
            f"that window gives {amount} snapshots, and the limit is {MAX_SNAPSHOTS:,}: choose a "
            "longer one. A plain number is in the data's own unit, which for dates is seconds"
        )
    return size


def _exact(number: Any) -> Fraction:
    """The number as it was typed, so that 0.1 is one tenth and not the nearest float."""
    if not math.isfinite(float(number)):
        raise ValueError(f"{number!r} is not a finite number")
    return Fraction(str(number)) if float(number) else Fraction(0)


def _as_number(value: Any) -> Fraction | None:
    if isinstance(value, Real | str) and not isinstance(value, (bool, *_DURATIONS)):
        with suppress(ValueError):
            return _exact(value)
    return None


def _seconds_in(duration: Any) -> Fraction:
    if pd.isna(duration := pd.Timedelta(duration)):
        raise ValueError("the time is missing (NaT)")
    return int(duration.asm8.view(np.int64)) * _exact(SECONDS_PER[duration.unit])
