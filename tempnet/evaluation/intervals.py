"""How sure we can be that one method beats another on the same windows or folds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_fraction
from tempnet._internal.names import look_up

RESAMPLES = 2_000
#: Resamples drawn at a time, which keeps the memory small when there are many trials.
BATCH = 100


class Interval(NamedTuple):
    """An estimate and the ends of its confidence interval.

    :param mean: the estimate.
    :param low: the lower end.
    :param high: the upper end.
    """

    mean: float
    low: float
    high: float


def paired_interval(
    a: Any, b: Any, level: float = 0.95, seed: int = 0, *, weights: Any = None
) -> Interval:
    """The mean of a − b with its percentile bootstrap interval; a[i] and b[i] share a trial.

    Trials are taken as independent. One trial says nothing of the spread: the ends are then NaN.
    With only a handful of trials the interval is too narrow.

    :param a: one method's result in each trial.
    :param b: the other's. A single number stands for every trial, so 0 gives an interval for the
        mean of `a`.
    :param level: the confidence level.
    :param seed: fixes the resampling.
    :param weights: each trial's weight in the mean; with None they weigh the same.

    >>> paired_interval([3, 5, 9], [2, 4, 8])
    Interval(mean=1.0, low=1.0, high=1.0)
    """
    check_fraction("level", level)
    a = np.asarray(a, dtype=float)
    b = np.asarray(b, dtype=float)
    if a.ndim != 1 or not len(a) or b.shape not in ((), a.shape):
        raise ValueError(f"a and b need one value a trial; their shapes are {a.shape}, {b.shape}")
    if not (np.isfinite(a).all() and np.isfinite(b).all()):
        raise ValueError("a value is NaN or infinite")
    gaps = a - b
    if len(gaps) == 1:
        return Interval(float(gaps[0]), np.nan, np.nan)
    rng = np.random.default_rng(seed)
    weights = np.ones(len(gaps)) if weights is None else np.asarray(weights, dtype=float)
    means = []
    for _ in range(RESAMPLES // BATCH):
        drawn = rng.choice(len(gaps), (BATCH, len(gaps)))
        means.append(np.average(gaps[drawn], axis=1, weights=weights[drawn]))
    low, high = np.quantile(means, [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(np.average(gaps, weights=weights)), float(low), float(high))


def jackknife_margin(estimates: Sequence[float]) -> float:
    """Half the width of a 95% interval, from estimates that each leave out one group of trials."""
    from scipy.special import stdtrit  # the quantiles of Student's t; slow to load

    groups = len(estimates)
    # The estimates share most of their trials, so their spread must be scaled up.
    standard_error = np.sqrt((groups - 1) * np.var(estimates))
    return float(stdtrit(groups - 1, 0.975) * standard_error)


def summarise(
    trials: pd.DataFrame, measures: Sequence[str], against: str | None = None
) -> pd.DataFrame:
    """Each method's mean of each measure, and the 95% interval of its lead over one method.

    If there is a `links` column, as from `evaluate`, a trial weighs as much as it has links.

    :param trials: a table with a `method` column, in which every method's rows list the same
        windows or folds in the same order.
    :param measures: the columns to average.
    :param against: the method that the others are compared with; None is the first.

    >>> trials = pd.DataFrame({"method": list("aabb"), "auc": [0.5, 0.75, 0.75, 1.0]})
    >>> summarise(trials, ["auc"])
      method    auc  auc_gain_low  auc_gain_high
    0      a  0.625          0.00           0.00
    1      b  0.875          0.25           0.25
    """
    groups = list(trials.groupby("method", sort=False, observed=True))
    _, reference = groups[0]
    if against is not None:
        by_name = {str(name).lower(): rows for name, rows in groups}
        reference = look_up(against, by_name, "method")

    table = []
    for name, rows in groups:
        weights = rows.get("links")
        row = {"method": name}
        for measure in measures:
            row[measure] = np.average(rows[measure], weights=weights)
        for measure in measures:
            gain = paired_interval(rows[measure], reference[measure], weights=weights)
            row[f"{measure}_gain_low"] = gain.low
            row[f"{measure}_gain_high"] = gain.high
        table.append(row)
    return pd.DataFrame(table)
