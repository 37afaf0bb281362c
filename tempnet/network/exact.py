"""Numbers and durations as exact fractions, so that rounding moves no event across a boundary."""

import math
from contextlib import suppress
from datetime import timedelta
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.units import SECONDS_PER

DURATIONS = (timedelta, np.timedelta64)


def exact(number: Any) -> Fraction:
    """The number as it was typed, so that 0.1 is one tenth and not the nearest float."""
    if not math.isfinite(float(number)):
        raise ValueError(f"{number!r} is not a finite number")
    return Fraction(str(number)) if float(number) else Fraction(0)


def as_number(value: Any) -> Fraction | None:
    """A number, or text that spells one, as a fraction. Anything else gives None."""
    if isinstance(value, Real | str) and not isinstance(value, (bool, *DURATIONS)):
        with suppress(ValueError):
            return exact(value)
    return None


def seconds_in(duration: Any) -> Fraction:
    """The length of a timedelta of any kind."""
    duration = pd.Timedelta(duration)
    if pd.isna(duration):
        raise ValueError("the time is missing (NaT)")
    ticks = int(duration.asm8.view(np.int64))
    return ticks * exact(SECONDS_PER[duration.unit])
