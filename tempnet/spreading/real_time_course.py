"""The course of an outbreak on events, worked out from when each case begins and ends."""

from functools import partial

import numpy as np
import pandas as pd

from tempnet._internal.limits import MAX_DENSE_NODES
from tempnet._internal.types import Array, Ints
from tempnet.spreading.real_time import Cases, RealTimeSIR

#: A table of states may have as many cells as the largest dense array.
MAX_STATES = MAX_DENSE_NODES**2


def curve_in_real_time(model: RealTimeSIR, sources: Ints) -> pd.DataFrame:
    """The table of `outbreak_curve`."""
    first = model.first if model.start is None else model.starts[0]
    event_times = model.events.time - model.origin
    times = np.union1d([first], event_times[event_times > first])

    # Only sums are kept, since a row for each run and each time might not fit in memory.
    size_sum = np.zeros(len(times))
    square_sum = np.zeros(len(times))
    recovered_sum = np.zeros(len(times))
    for cases in model.each_run(partial(_one_outbreak, model, sources)):
        size = _count_up_to(times, cases.infection)
        size_sum += size
        square_sum += size**2
        recovered_sum += _count_up_to(times, cases.recovery)

    mean = size_sum / model.runs
    variance = np.maximum(square_sum / model.runs - mean**2, 0)
    error = np.sqrt(variance / (model.runs - 1)) if model.runs > 1 else np.nan
    columns = {"size": mean, "error": error, "infectious": mean - recovered_sum / model.runs}
    return pd.DataFrame(columns, pd.Index(model.origin + times, name="time"))


def states_in_real_time(model: RealTimeSIR, sources: Ints) -> pd.DataFrame:
    """The table of `outbreak_states`."""
    (cases,) = model.each_run(partial(_one_outbreak, model, sources))
    recoveries = cases.recovery[cases.recovery <= model.last]
    times = np.unique(np.concatenate([model.starts, cases.infection, recoveries]))
    if len(times) * model.size > MAX_STATES:
        raise ValueError(
            f"this outbreak's table has {len(times):,} rows for {model.size:,} nodes, and the "
            f"limit is {MAX_STATES:,} cells: use outbreak_curve, or fewer events"
        )
    states = np.full((len(times), model.size), "S")
    states[:, model.immune_rows] = "R"
    for node, infection, recovery in zip(*cases, strict=True):
        states[times >= infection, node] = "I"
        states[times >= recovery, node] = "R"
    return model.by_node(states, "time").set_axis(pd.Index(model.origin + times, name="time"))


def _one_outbreak(
    model: RealTimeSIR, sources: Ints, start: float, rng: np.random.Generator
) -> Cases:
    return model.cases(sources, start, model.draw(start, rng))


def _count_up_to(times: Array, moments: Array) -> Ints:
    """For each time, how many of the moments are no later."""
    return np.sort(moments).searchsorted(times, side="right")
