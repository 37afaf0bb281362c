"""How sure we can be that one method beats another on the same windows or folds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_fraction
from tempnet._internal.names import look_up

RESAMPLES = 2_000


class Interval(NamedTuple):
    """An estimate and the ends of its confidence interval."""

    mean: float
    low: float
    high: float


def paired_interval(
    a: Any, b: Any, level: float = 0.95, seed: int = 0, *, weights: Any = None
) -> Interval:
    """The mean of a − b with its percentile bootstrap interval; a[i] and b[i] share a trial.

    A single number for `b` stands for every trial, so `b=0` gives an interval for the mean
    of `a`. Trials are taken as independent. One trial says nothing of the spread: the ends
    are then NaN. With only a handful of trials the interval is too narrow. `weights`
    makes the mean a weighted one.

    >>> paired_interval([3, 5, 9], [2, 4, 8])
    Interval(mean=1.0, low=1.0, high=1.0)
    """
    check_fraction("level", level)
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    if a.ndim != 1 or not len(a) or b.shape not in ((), a.shape):
        raise ValueError(f"a and b need one value a trial; their shapes are {a.shape}, {b.shape}")
    if not (np.isfinite(a).all() and np.isfinite(b).all()):
        raise ValueError("a value is NaN or infinite")
    gaps = a - b
    if len(gaps) == 1:
        return Interval(float(gaps[0]), np.nan, np.nan)
    rng = np.random.default_rng(seed)
    # Batches keep the memory small when there are many trials.
    weights = np.ones(len(gaps)) if weights is None else np.asarray(weights, dtype=float)
    draws = (rng.choice(len(gaps), (100, len(gaps))) for _ in range(RESAMPLES // 100))
    means = [np.average(gaps[draw], 1, weights[draw]) for draw in draws]
    low, high = np.quantile(means, [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(np.average(gaps, weights=weights)), float(low), float(high))


def summarise(
    trials: pd.DataFrame, measures: Sequence[str], against: str | None = None
) -> pd.DataFrame:
    """Each method's mean of each measure, and the 95% interval of its lead over one method.

    `trials` has a `method` column, and every method's rows list the same windows or folds in
    the same order. `against` is the first method unless given. If there is a `links` column, as
    from `evaluate`, a trial weighs as much as it has links.

    >>> trials = pd.DataFrame({"method": list("aabb"), "auc": [0.5, 0.75, 0.75, 1.0]})
    >>> summarise(trials, ["auc"])
      method    auc  auc_gain_low  auc_gain_high
    0      a  0.625          0.00           0.00
    1      b  0.875          0.25           0.25
    """
    groups = dict(list(trials.groupby("method", sort=False, observed=True)))
    by_name = {str(name).lower(): rows for name, rows in groups.items()}
    reference = (
        next(iter(groups.values())) if against is None else look_up(against, by_name, "method")
    )
    table = []
    for name, rows in groups.items():
        weights = rows.get("links")
        row = {"method": name} | {m: np.average(rows[m], weights=weights) for m in measures}
        for measure in measures:
            gain = paired_interval(rows[measure], reference[measure], weights=weights)
            row |= {f"{measure}_gain_low": gain.low, f"{measure}_gain_high": gain.high}
        table.append(row)
    return pd.DataFrame(table)
