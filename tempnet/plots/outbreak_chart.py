"""The growth of outbreaks, step by step."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet._internal.types import Floats
from tempnet.plots.drawing import axes, keep_ticks_apart, literal
from tempnet.plots.style import METHODS
from tempnet.plots.time_axis import on_time_axis


def outbreak_curves(
    curves: Mapping[Any, pd.DataFrame], ax: Axes | None = None, *, legend: bool = True
) -> Axes:
    """Draw outbreak curves, each with its 95% confidence band.

    A curve that is named after a method takes that method's colour and printed name.

    :param curves: a dict from names to results of `spreading.outbreak_curve`.
    :param ax: the Matplotlib axes to draw on; with None, a new figure's.
    :param legend: whether to add a legend.
    """
    ax = axes(ax)
    lines = []
    for (name, curve), x in zip(curves.items(), _places(ax, list(curves.values())), strict=True):
        text, colour = METHODS.get(str(name).lower(), (name, None))
        (line,) = ax.plot(x, curve["size"], color=colour, label=literal(text))
        low = curve["size"] - 1.96 * curve["error"]
        high = curve["size"] + 1.96 * curve["error"]
        ax.fill_between(x, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
        lines.append(line)
    ax.set_ylabel("nodes infected so far")
    if legend:
        ax.legend(handles=lines)
    keep_ticks_apart(ax)
    return ax


def _places(ax: Axes, curves: list[pd.DataFrame]) -> list[Floats]:
    """Label the x-axis with steps or with time, and give each curve's places on it."""
    places = [curve.index.to_numpy(float) for curve in curves]
    clocks = {curve.attrs.get("clock") for curve in curves}
    if len(clocks) > 1:
        raise ValueError("these curves count time in different ways, so they need separate axes")
    if clock := next(iter(clocks), None):
        on_axis = on_time_axis(ax, np.concatenate(places), clock)
        return np.split(on_axis, np.cumsum([len(curve) for curve in curves])[:-1])

    steps = {curve.attrs.get("step") for curve in curves}
    shared_step = steps.pop() if len(steps) == 1 else None
    ax.set_xlabel(f"step ({shared_step})" if shared_step else "step")
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    return places
