"""The times that a user gives for an outbreak on events, as numbers in the events' own unit."""

import math
from typing import Any

from tempnet._internal.units import EARLIEST_UNIX_TIME
from tempnet.network.events import Events
from tempnet.network.exact import as_number
from tempnet.network.widths import parse_width
from tempnet.network.windows import check_assumed_unit


def mean_period(events: Events, infectious_for: Any) -> float:
    """The mean time for which a node stays infectious."""
    if infectious_for is None:
        raise ValueError(
            "an outbreak on events needs infectious_for: a mean duration such as '3D', or "
            "math.inf if nobody recovers. To work in windows instead, give snapshots"
        )
    if isinstance(infectious_for, float) and infectious_for == math.inf:
        return math.inf
    advice = (
        "infectious_for must be a duration above 0, such as '3D' or '12h' (months vary in "
        f"length), or a number above 0 in the data's own unit, not {infectious_for!r}"
    )
    try:
        width = parse_width(infectious_for)
    except ValueError:
        raise ValueError(advice) from None
    if width.length <= 0 or width.measure == "months":
        raise ValueError(advice)
    if width.measure == "data":
        return float(width.length)
    if not events.clock.is_known:
        try:
            check_assumed_unit(events.time, events.clock, width)
        except ValueError:
            raise ValueError(
                f"infectious_for={infectious_for!r} needs the unit of the times: read the events "
                "with time_unit or date_format, or give a number in the data's own unit"
            ) from None
    return float(width.length / events.clock.tick)


def start_time(events: Events, start: Any) -> float:
    """The time at which the sources become infectious."""
    clock = events.clock
    try:
        time = events.moment(start)
    except ValueError as error:
        raise ValueError(f"start must be a time: {error}") from None
    first = clock.say_moment(events.time[0])
    last = clock.say_moment(events.time[-1])
    if not -math.inf < time <= events.time[-1]:
        raise ValueError(
            f"start must be a time no later than the last event, at {last}, not {start!r}"
        )
    # Among dates, start=0 is 1970, and the source would recover long before the first event.
    is_small_number = as_number(start) is not None and time * clock.tick < EARLIEST_UNIX_TIME
    if is_small_number and clock.has_dates and events.time[0] * clock.tick >= EARLIEST_UNIX_TIME:
        raise ValueError(
            f"on events, start is a time and not the number of a window, and {start!r} is years "
            f"before the first event, at {first}: give a date, or events.time[0]"
        )
    return time
