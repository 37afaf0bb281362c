"""The growth of outbreaks, step by step."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet.plots.drawing import axes, literal
from tempnet.plots.style import METHODS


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
    for name, curve in curves.items():
        text, colour = METHODS.get(str(name).lower(), (name, None))
        (line,) = ax.plot(curve.index, curve["size"], color=colour, label=literal(text))
        low = curve["size"] - 1.96 * curve["error"]
        high = curve["size"] + 1.96 * curve["error"]
        ax.fill_between(curve.index, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
        lines.append(line)
    ax.set(xlabel="step", ylabel="nodes infected so far")
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    if legend:
        ax.legend(handles=lines)
    return ax
