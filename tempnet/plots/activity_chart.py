"""The number of events in each window."""

import matplotlib.dates as mdates
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet._internal.types import Floats
from tempnet._internal.units import SECONDS_PER, largest_unit, unit_name
from tempnet.network.events import Events
from tempnet.network.snapshots import Snapshots
from tempnet.plots.drawing import axes, keep_ticks_apart
from tempnet.plots.style import BLUE


def activity(
    snaps: Snapshots, ax: Axes | None = None, *, colour: str = BLUE, by_index: bool = False
) -> Axes:
    """Draw the number of events in each window against time, or against the snapshot index.

    The axis shows dates where `describe` does, elapsed time where the events have a time unit,
    and otherwise the numbers as they were given.

    :param snaps: the `Snapshots`.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    :param colour: a Matplotlib colour.
    :param by_index: whether the axis counts snapshots in place of time.
    """
    if not len(snaps):
        raise ValueError("there are no snapshots to draw")
    ax = axes(ax, (7.5, 2.8))
    # Two edges a window, with a step of height 0 between windows, leave dropped ones as gaps.
    heights = np.column_stack([snaps.activity, np.zeros(len(snaps))]).ravel()
    if by_index:
        index = np.arange(len(snaps))
        edges = np.column_stack([index - 0.5, index + 0.5]).ravel()
        ax.set_xlabel("snapshot")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        times = np.column_stack([snaps.starts, snaps.ends]).ravel().astype(float)
        edges = _on_time_axis(ax, times, snaps.events)
    # The outline keeps a window visible when it is narrower than a pixel.
    ax.fill_between(edges, heights, step="post", color=colour, linewidth=0.4)
    ax.set(xlim=(edges[0], edges[-1]), ylabel=f"events per window\nof {snaps.window_length}")
    ax.set_ylim(0, max(ax.get_ylim()[1], 1.05 * heights.max(), 1))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    keep_ticks_apart(ax)
    return ax


def _on_time_axis(ax: Axes, times: Floats, events: Events) -> Floats:
    """Label the axis to suit the events' clock, and give the times' places on it."""
    seconds = times * SECONDS_PER[events.unit]
    if events.has_dates:
        locator = mdates.AutoDateLocator(tz="UTC")
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(mdates.ConciseDateFormatter(locator, tz="UTC"))
        ax.set_xlabel("date (UTC)")
        return mdates.date2num(np.datetime64(0, "s")) + seconds / SECONDS_PER["d"]
    if events.time_unit is None:
        ax.set_xlabel("time")
        return times
    unit = largest_unit(np.ptp(seconds) / 3)
    ax.set_xlabel(f"time ({unit_name(unit)})")
    return seconds / SECONDS_PER[unit]
