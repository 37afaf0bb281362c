"""The number of events in each window."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet.network.snapshots import Snapshots
from tempnet.plots.drawing import axes, keep_ticks_apart
from tempnet.plots.style import BLUE
from tempnet.plots.time_axis import on_time_axis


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
        edges = on_time_axis(ax, times, snaps.events.clock)
    # The outline keeps a window visible when it is narrower than a pixel.
    ax.fill_between(edges, heights, step="post", color=colour, linewidth=0.4)
    ax.set(xlim=(edges[0], edges[-1]), ylabel=f"events per window\nof {snaps.window_length}")
    ax.set_ylim(0, max(ax.get_ylim()[1], 1.05 * heights.max(), 1))
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    keep_ticks_apart(ax)
    return ax
