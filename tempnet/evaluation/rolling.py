"""A fair contest: forecast each of the last snapshots from its past alone, and score all pairs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.limits import check_dense
from tempnet._internal.methods import named_methods, with_options
from tempnet._internal.progress import progress
from tempnet.evaluation.datasets import on_each_dataset
from tempnet.evaluation.intervals import summarise
from tempnet.evaluation.window import MEASURES, Window
from tempnet.forecasting import FORECASTERS, Forecaster, rolling_forecasts
from tempnet.network.history import unrecorded_slots
from tempnet.network.snapshots import Snapshots

DEFAULT_METHODS = ("oesmnie", "learned", "decayed_counts", "counts", "recency", "edgebank")
WINDOW_COLUMNS = ["method", "pairs", "snapshot", "links", "base_rate", *MEASURES, "newcomer_links"]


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

    Only pairs of nodes that have been seen before a window are judged in it, and in two-mode data
    only pairs across the sides. `newcomer_links` counts the links that this leaves out.

    The result has a row for each method and each kind of `pairs`: "all", "recurring" (linked
    before) and "new" (never linked before). `reciprocal_rank` is the mean, over both ends of each
    link, of 1 / (the partner's place among that node's unlinked pairs), where a tie takes its
    middle place. `auc_gain_low` and `auc_gain_high`, and their like, bound the lead over the first
    method with a 95% paired bootstrap interval.

    `precision_at_k` is what you would get by acting on the k best pairs in every test window. So
    each counts equally, however few links it has, but for a last window that was cut short.

    The other measures and `base_rate` are means over the scored `windows`, and a window weighs as
    much as it has `links`. `effective_windows` says how many equal windows they are worth. A window
    in which no pair of a kind links, or every pair does, cannot be scored; `skipped` counts those.

    :param snaps: the `Snapshots`, or a dict from several datasets' names to theirs. The result
        then begins with a `dataset` column.
    :param methods: a name or a function from `Snapshots` to an N×N matrix; a list of them; or a
        dict from display names to them.
    :param test_share: the share of the snapshots with links that are forecast.
    :param k: how many of the best-scored pairs `precision_at_k` takes.
    :param by_window: whether to give a row for each scored `snapshot`, in place of the means.
    :param n_jobs: how many methods run at once; None is one, and −1 uses every core.
    :param options: keyword arguments, such as `alpha`, for the methods that take them.

    >>> import tempnet as tn
    >>> results = evaluate(tn.toys.osam_events().snapshots(1), ["recency", "counts"])
    >>> results.query("pairs == 'all'")[["method", "windows", "auc"]].round(3)
        method  windows    auc
    0  recency        1  0.667
    1   counts        1  0.611
    """
    check_count("k", k)
    check_fraction("test_share", test_share)
    forecasters = with_options(named_methods(methods, FORECASTERS), options)
    if isinstance(snaps, Snapshots):
        return _contest(snaps, forecasters, test_share, k, by_window, n_jobs)
    if not isinstance(snaps, Mapping):
        raise ValueError(
            "evaluate takes Snapshots, as from events.snapshots('7D'), or a dict from datasets' "
            f"names to their Snapshots, not {type(snaps).__name__}"
        )
    return on_each_dataset(
        snaps, lambda dataset: _contest(dataset, forecasters, test_share, k, by_window, n_jobs)
    )


def scored_windows(snaps: Snapshots, test_share: float = 0.3) -> list[int]:
    """The last `test_share` of the snapshots that have links, rounded up, but never the first.

    Counting only those with links keeps a long silence from swallowing the test.

    :param snaps: the `Snapshots`.
    :param test_share: the share of the snapshots with links that are forecast.
    """
    check_fraction("test_share", test_share)
    if not isinstance(snaps, Snapshots):
        kind = type(snaps).__name__
        raise ValueError(f"expected Snapshots, as from events.snapshots('7D'), not {kind}")
    linked = np.unique(snaps.links.layer)
    if len(linked) < 2:
        raise ValueError(
            "an evaluation needs at least two snapshots with links: try a shorter window"
        )
    count = math.ceil(round(test_share * len(linked), 9))
    count = min(max(count, 1), len(linked) - 1)
    return linked[-count:].tolist()


def _contest(
    snaps: Snapshots,
    forecasters: dict[str, Forecaster],
    test_share: float,
    k: int,
    by_window: bool,
    n_jobs: int | None,
) -> pd.DataFrame:
    """`evaluate` on one dataset."""
    numbers = scored_windows(snaps, test_share)
    check_dense(len(snaps.nodes), "scoring every pair")
    windows = [Window(snaps, t) for t in numbers]
    if not any(len(window.links) for window in windows):
        raise ValueError("every link in the test windows is a newcomer's: none can be forecast")

    jobs = [delayed(_trials)(snaps, name, f, windows, k) for name, f in forecasters.items()]
    trials = pd.concat(Parallel(n_jobs)(jobs), ignore_index=True)
    scored = trials.dropna().reset_index(drop=True)
    if scored.empty:
        raise ValueError("every pair links in every test window, so there is nothing to rank")
    if by_window:
        return scored

    is_cut_short = unrecorded_slots(snaps, len(snaps)) > 0
    whole_windows = trials[trials["snapshot"] < len(snaps) - is_cut_short]
    tables = []
    for kind, rows in scored.groupby("pairs"):
        lists = whole_windows[whole_windows["pairs"] == kind]
        tables.append(_means(rows, lists if len(lists) else rows, len(snaps) - numbers[0]))
    results = pd.concat(tables, ignore_index=True)
    return results.assign(newcomer_links=sum(window.newcomer_links for window in windows))


def _trials(
    snaps: Snapshots, name: str, forecaster: Forecaster, windows: list[Window], k: int
) -> pd.DataFrame:
    """One method's measures in each window, for each kind of pair."""
    forecasts = rolling_forecasts(snaps, forecaster, [window.t for window in windows])
    rows = []
    for window, forecast in zip(progress(windows, desc=name), forecasts, strict=True):
        rows += window.judge(forecast, k)
    return pd.DataFrame(rows, columns=WINDOW_COLUMNS).assign(method=name)


def _means(scored: pd.DataFrame, lists: pd.DataFrame, period: int) -> pd.DataFrame:
    """Each method's means for one kind of pair. The precision comes from the rows of `lists`."""
    table = summarise(scored, MEASURES)
    precision = summarise(lists.drop(columns="links"), ["precision_at_k"])
    table[precision.columns] = precision

    links = scored.drop_duplicates("snapshot")["links"]
    about = {
        "pairs": scored["pairs"].iloc[0],
        "windows": len(links),
        "skipped": period - len(links),
        "base_rate": np.average(scored["base_rate"], weights=scored["links"]),
    }
    table = table.assign(**about)[["method", *about, *table.columns[1:]]]
    return table.assign(links=links.sum(), effective_windows=links.sum() ** 2 / (links**2).sum())
