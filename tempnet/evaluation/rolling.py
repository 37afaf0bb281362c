"""A fair contest: forecast each of the last snapshots from its past alone, and score all pairs."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.limits import check_dense
from tempnet._internal.methods import named_methods, with_options
from tempnet._internal.progress import progress
from tempnet._internal.ranks import link_standings
from tempnet.blockwise import Blockwise, Matrix
from tempnet.evaluation.intervals import summarise
from tempnet.evaluation.metrics import Standing
from tempnet.forecasting import FORECASTERS, Forecaster, rolling_forecasts
from tempnet.network.snapshots import Snapshots

MEASURES = ("auc", "average_precision", "precision_at_k", "reciprocal_rank")
DEFAULT_METHODS = ("oesmnie", "learned", "decayed_counts", "counts", "recency", "edgebank")


def evaluate(
    snaps: Snapshots | Mapping[str, Snapshots],
    methods: Any = DEFAULT_METHODS,
    *,
    test_share: float = 0.3,
    k: int = 10,
    by_window: bool = False,
    n_jobs: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Forecast the last 30% of the snapshots that have links, each from the ones before it.

    `methods` holds names, or functions from `Snapshots` to an N×N matrix; a dict names them.
    `options`, such as `alpha`, go to the methods that take them. The result has a row for each
    method and each kind of `pairs`: "all", "recurring" (linked before) and "new" (never linked
    before). `reciprocal_rank` is the mean, over both ends of each link, of 1 / (the partner's
    place among that node's unlinked pairs), where a tie takes its middle place.

    The measures and `base_rate` are means over the test `windows`, and a window weighs as much as
    it has `links`, so that a stub cannot decide them. `effective_windows` says how many equal
    windows they are worth. `auc_gain_low` and `auc_gain_high`, and their like, bound the lead over
    the first method with a 95% paired bootstrap interval.

    A window in which no pair of a kind links, or every pair does, cannot be scored. It stays in
    the history, and `skipped` counts it. `by_window=True` gives a row for each test `snapshot`
    in place of the means. `n_jobs` methods run at once. For several datasets, give a dict from
    their names to their snapshots; the result then begins with a `dataset` column.

    >>> import tempnet as tn
    >>> results = evaluate(tn.toys.osam_events().snapshots(1), ["recency", "counts"])
    >>> results.query("pairs == 'all'")[["method", "windows", "auc"]].round(3)
        method  windows    auc
    0  recency        1  0.667
    1   counts        1  0.611
    """
    if isinstance(snaps, Mapping):
        options |= {"test_share": test_share, "k": k, "by_window": by_window, "n_jobs": n_jobs}
        return _stacked(
            {name: evaluate(s, methods, **options) for name, s in snaps.items()}, "dataset"
        )
    check_count("k", k)
    windows = scored_windows(snaps, test_share)
    check_dense(len(snaps.nodes), "scoring every pair")
    named = with_options(named_methods(methods, FORECASTERS), options)
    tables = Parallel(n_jobs)(delayed(_contest)(snaps, *m, windows, k) for m in named.items())
    trials = _stacked(dict(zip(named, tables, strict=True)), "method")
    if trials.empty:
        raise ValueError("every pair links in every test window, so there is nothing to rank")
    return trials if by_window else _means(trials, period=len(snaps) - windows[0])


def scored_windows(snaps: Snapshots, test_share: float = 0.3) -> list[int]:
    """The last `test_share` of the snapshots that have links, rounded up, but never the first.

    Counting only those with links keeps a long silence from swallowing the test.
    """
    check_fraction("test_share", test_share)
    linked = np.unique(snaps.links.layer) if isinstance(snaps, Snapshots) else np.empty(0)
    if len(linked) < 2:
        raise ValueError(
            "an evaluation needs at least two snapshots with links, as from "
            "events.snapshots('7D'): try a shorter window"
        )
    count = math.ceil(round(test_share * len(linked), 9))
    return linked[-min(max(count, 1), len(linked) - 1) :].tolist()


def score_forecasts(
    snaps: Snapshots, forecasts: Iterable[Matrix], windows: list[int], k: int = 10
) -> pd.DataFrame:
    """The measures of one forecast for each of the windows, for each kind of pair."""
    (layer, u, v, _), size = snaps.links, len(snaps.nodes)
    keys, first, pair = np.unique(u * size + v, return_index=True, return_inverse=True)
    rows = []
    for t, forecast in zip(windows, forecasts, strict=True):
        known = np.flatnonzero(layer[first] <= t)
        linked = np.bincount(pair[layer == t], minlength=len(keys))[known] > 0
        recurs = layer[first[known[linked]]] < t
        scores, counts, rivals = link_standings(Blockwise.of(forecast), keys[known], linked)
        negatives = np.array([len(known) - len(scores), size * (size - 1) // 2 - len(known)])
        kinds = {"all": (recurs | True, [0, 1]), "recurring": (recurs, [0]), "new": (~recurs, [1])}
        for pairs, (links, against) in kinds.items():
            if links.any() and (total := int(negatives[against].sum())):
                above, tied = counts[against].sum(axis=0)[:, links]
                result = Standing(scores[links], above, tied, total)
                measures = result.auc(), result.average_precision(), result.precision_at(k)
                rank = np.mean(1 / (1 + rivals[against].sum(axis=0)[:, links]))
                rows.append((pairs, t, len(above), result.base_rate, *measures, rank))
    return pd.DataFrame(rows, columns=["pairs", "snapshot", "links", "base_rate", *MEASURES])


def _stacked(tables: dict[str, pd.DataFrame], column: str) -> pd.DataFrame:
    return pd.concat(tables, names=[column]).reset_index(column).reset_index(drop=True)


def _contest(
    snaps: Snapshots, name: str, method: Forecaster, windows: list[int], k: int
) -> pd.DataFrame:
    forecasts = progress(rolling_forecasts(snaps, method, windows), desc=name, total=len(windows))
    return score_forecasts(snaps, forecasts, windows, k)


def _means(trials: pd.DataFrame, period: int) -> pd.DataFrame:
    tables = []
    for pairs, rows in trials.groupby("pairs"):
        table, links = summarise(rows, MEASURES), rows.drop_duplicates("snapshot")["links"]
        about = {"pairs": pairs, "windows": len(links), "skipped": period - len(links)}
        about["base_rate"] = np.average(rows["base_rate"], weights=rows["links"])
        table = table.assign(**about)[["method", *about, *table.columns[1:]]]
        worth = links.sum() ** 2 / (links**2).sum()
        tables.append(table.assign(links=links.sum(), effective_windows=worth))
    return pd.concat(tables, ignore_index=True)
