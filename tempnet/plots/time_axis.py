"""An x-axis of dates, of elapsed time or of bare numbers."""

import matplotlib.dates as mdates
import numpy as np
from matplotlib.axes import Axes

from tempnet._internal.types import Floats
from tempnet._internal.units import SECONDS_PER, largest_unit, unit_name
from tempnet.network.clock import Clock


def on_time_axis(ax: Axes, times: Floats, clock: Clock) -> Floats:
    """Label the axis to suit the events' clock, and give the times' places on it."""
    seconds = times * SECONDS_PER[clock.unit]
    if clock.has_dates:
        locator = mdates.AutoDateLocator(tz="UTC")
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(mdates.ConciseDateFormatter(locator, tz="UTC"))
        ax.set_xlabel("date (UTC)")
        return mdates.date2num(np.datetime64(0, "s")) + seconds / SECONDS_PER["d"]
    if not clock.is_known:
        ax.set_xlabel("time")
        return times
    unit = largest_unit(np.ptp(seconds) / 3)
    ax.set_xlabel(f"time ({unit_name(unit)})")
    return seconds / SECONDS_PER[unit]
