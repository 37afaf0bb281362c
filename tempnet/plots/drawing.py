"""Small steps that several plots share."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet._internal.types import Ints

# Matplotlib saves Type 3 fonts, which many journals refuse. It reads this setting only when a
# figure is saved, so it cannot be made for our figures alone.
TRUE_TYPE = 42
plt.rcParams["pdf.fonttype"] = TRUE_TYPE
plt.rcParams["ps.fonttype"] = TRUE_TYPE


def axes(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is None:
        _, ax = plt.subplots(figsize=figsize, layout="constrained")
    return ax


def literal(text: object) -> str:
    """Text that Matplotlib shows as typed, where it would read `$…$` as mathematics."""
    return str(text).replace("$", r"\$")


def keep_ticks_apart(ax: Axes) -> None:
    """Turn the labels along the x-axis upright if, lying flat, they would run into each other."""
    figure = ax.get_figure(root=True)
    if figure is not None:
        figure.draw_without_rendering()  # which settles the layout
    boxes = [text.get_window_extent() for text in ax.get_xticklabels() if text.get_text()]
    if any(left.padded(1).overlaps(right) for left, right in pairwise(boxes)):
        ax.tick_params(axis="x", labelrotation=90)


def whole_ticks(count: int) -> Ints:
    """A few round numbers among 0 to count − 1, to mark on an axis."""
    ticks = np.array(MaxNLocator(8, integer=True).tick_values(0, max(count - 1, 1)))
    return ticks[(ticks >= 0) & (ticks < count)].astype(int)
