"""Small steps that several plots share."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tempnet._internal.types import Ints


def axes(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is None:
        _, ax = plt.subplots(figsize=figsize, layout="constrained")
    return ax


def literal(text: object) -> str:
    """Text that Matplotlib shows as typed, where it would read `$…$` as mathematics."""
    return str(text).replace("$", r"\$")


def whole_ticks(count: int) -> Ints:
    """A few round numbers among 0 to count − 1, to mark on an axis."""
    ticks = np.array(MaxNLocator(8, integer=True).tick_values(0, max(count - 1, 1)))
    return ticks[(ticks >= 0) & (ticks < count)].astype(int)
