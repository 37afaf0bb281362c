"""What a number may count when it is a time."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Array

SECONDS_PER = {
    "ns": 1e-9,
    "us": 1e-6,
    "ms": 1e-3,
    "s": 1,
    "min": 60,
    "h": 3600,
    "d": 86400,
    "w": 604800,
}
#: Each unit's spellings, of which the first is its name.
_SPELLINGS = {
    "ns": ["nanosecond", "nanoseconds"],
    "us": ["microsecond", "microseconds", "µs"],
    "ms": ["millisecond", "milliseconds", "millis"],
    "s": ["second", "seconds", "sec", "secs"],
    "min": ["minute", "minutes", "mins"],
    "h": ["hour", "hours", "hr", "hrs"],
    "d": ["day", "days"],
    "w": ["week", "weeks", "wk"],
}
#: From any spelling to the unit.
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in [unit, *words]}

#: Seconds from 1973 to 2286 are taken for Unix times, and smaller ones for a stopwatch's.
EARLIEST_UNIX_TIME = 1e8
LATEST_UNIX_TIME = 1e10
#: Where a column may as well hold ids, only times before 2049 are taken for Unix times.
_LATEST_LIKELY_TIME = 2.5e9


def unit_name(unit: str, amount: float = 2) -> str:
    """A unit in words, to follow that amount: "day" or "days"."""
    name = _SPELLINGS[unit][0]
    return name if amount == 1 else f"{name}s"


def assumed_unit(times: Array) -> str:
    """Seconds, unless the numbers are so large that they can only be a finer epoch unit."""
    largest = max(float(times.max(initial=0)), -float(times.min(initial=0)))
    for unit, limit in [("s", 1e11), ("ms", 1e14), ("us", 1e17)]:
        if largest < limit:
            return unit
    return "ns"


def largest_unit(seconds: float) -> str:
    """Days, hours, minutes or seconds: the first that fits in this length of time."""
    for unit in ("d", "h", "min"):
        if seconds >= SECONDS_PER[unit]:
            return unit
    return "s"


def are_unix_times(numbers: Array) -> bool:
    """Whether numbers that could be anything have the size of recent Unix times, in any unit."""
    seconds = np.median(numbers) * SECONDS_PER[assumed_unit(numbers)]
    return bool(EARLIEST_UNIX_TIME <= seconds < _LATEST_LIKELY_TIME)


def packed_format(times: Array) -> str | None:
    """The format of whole numbers such as 202403 or 20240301, if most of them spell a date."""
    first = str(times[0])
    if not first.isdigit() or not first.startswith(("19", "20")):
        return None
    formats = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
    if len(first) not in formats:
        return None
    step = len(times) // 1000 + 1
    sample = pd.Series(np.unique(times[::step]).astype(str))
    is_date = pd.to_datetime(sample, format=formats[len(first)], errors="coerce").notna()
    is_date &= sample.str.len() == len(first)
    # A run of seconds passes through numbers such as 20240332, which dates never do.
    return formats[len(first)] if is_date.mean() >= 0.66 else None
