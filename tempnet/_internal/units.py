"""What a number may count when it is a time."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Array

SECONDS_PER = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600}
SECONDS_PER |= {"d": 86400, "w": 604800}
#: Each unit's spellings, of which the first is its name.
SPELLINGS = {
    "ns": "nanosecond nanoseconds",
    "us": "microsecond microseconds µs",
    "ms": "millisecond milliseconds millis",
    "s": "second seconds sec secs",
    "min": "minute minutes mins",
    "h": "hour hours hr hrs",
    "d": "day days",
    "w": "week weeks wk",
}
UNITS = {word: unit for unit, words in SPELLINGS.items() for word in (unit, *words.split())}
#: The seconds since 1970, from 1973 to 2286, that are taken for dates rather than a stopwatch.
UNIX_TIMES = (1e8, 1e10)


def assumed_unit(times: Array) -> str:
    """Seconds, unless the numbers are so large that they can only be a finer epoch unit."""
    largest = max(float(times.max(initial=0)), -float(times.min(initial=0)))
    return "s" if largest < 1e11 else "ms" if largest < 1e14 else "us" if largest < 1e17 else "ns"


def largest_unit(seconds: float) -> str:
    """Days, hours, minutes or seconds: the first that fits in this length of time."""
    return next((unit for unit in ("d", "h", "min") if seconds >= SECONDS_PER[unit]), "s")


def packed_format(times: Array) -> str | None:
    """The format of whole numbers such as 202403 or 20240301, if most of them spell a date."""
    first = str(times[0])
    if not first.isdigit() or len(first) not in range(6, 15, 2) or first[:2] not in ("19", "20"):
        return None
    form = "%Y%m%d%H%M%S"[: len(first) - 2]
    sample = pd.Series(np.unique(times[:: len(times) // 1000 + 1]).astype(str))
    is_date = pd.to_datetime(sample, format=form, errors="coerce").notna()
    # A run of seconds passes through numbers such as 20240332, which dates never do.
    return form if (is_date & (sample.str.len() == len(first))).mean() >= 0.66 else None
