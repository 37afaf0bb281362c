"""What the events' times mean: between their numbers, dates and words."""

import math
import re
from contextlib import suppress
from datetime import date, timedelta, timezone
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.types import Array
from tempnet._internal.units import SECONDS_PER, largest_unit, unit_name
from tempnet.network.exact import DURATIONS, as_number, exact, seconds_in
from tempnet.network.summary import plain

#: About 30,000 years. A time further than this from 1970 is shown as a number.
_MAX_DATED_SECONDS = 1e12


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
        return exact(SECONDS_PER[self.unit])

    def moment(self, when: Any) -> Fraction:
        """A number, a duration or an ISO date, in the unit of the times."""
        number = as_number(when)
        # Among dates, "2024" is a year and "20240301" a day.
        is_date = self.has_dates and isinstance(when, str) and re.fullmatch(r"\d{4}|\d{8}", when)
        if number is not None and not is_date:
            return number
        elapsed = when if isinstance(when, DURATIONS) else self._since_1970(when)
        if not self.is_known:
            raise ValueError(f"{when!r} cannot be compared with bare numbers: give time_unit")
        return seconds_in(elapsed) / self.tick

    def dates(self, times: Array) -> pd.DatetimeIndex:
        """Times as dates in the calendar's zone."""
        times = np.asarray(times)
        if self.tick < 1:
            utc = pd.to_datetime(times, unit=self.unit, utc=True)
        elif times.dtype.kind == "f":
            microseconds = np.round(times * int(self.tick) * 1e6).astype(np.int64)
            utc = pd.to_datetime(microseconds, unit="us", utc=True)
        else:
            utc = pd.to_datetime(times * int(self.tick), unit="s", utc=True)
        return utc.tz_convert(timezone(timedelta(seconds=self.utc_offset)))

    def say_moment(self, time: Any) -> str:
        """A time in words: a date, where the times are dates."""
        if self.has_dates:
            seconds = exact(time) * self.tick + self.utc_offset
            if abs(seconds) < _MAX_DATED_SECONDS:
                return str(np.datetime64(math.floor(seconds), "s")).replace("T", " ")
        return str(plain(time))

    def say_length(self, length: Any) -> str:
        """A length of time in the largest unit that fits, or bare where the unit is unknown."""
        if not self.is_known:
            return f"{plain(length):,}"
        seconds = float(length) * SECONDS_PER[self.unit]
        unit = largest_unit(seconds)
        decimals = 1 if seconds >= 1 else 9
        amount = plain(round(seconds / SECONDS_PER[unit], decimals))
        return f"{amount:,} {unit_name(unit, amount)}"

    def _since_1970(self, when: Any) -> pd.Timedelta:
        """The time from 1970 to a date. One without a zone is in the calendar's."""
        if isinstance(when, str | date | np.datetime64):
            with suppress(ValueError):
                stamp = pd.to_datetime(when, format="ISO8601")
                if stamp.tz:
                    return stamp - pd.Timestamp(0, unit="s", tz="UTC")
                return stamp - pd.Timestamp(0, unit="s") - timedelta(seconds=self.utc_offset)
        raise ValueError(f"{when!r} is neither a number nor a date such as '2024-03-01 09:30'")
