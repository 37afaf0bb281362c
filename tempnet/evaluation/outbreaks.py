"""A contest between rankings: which one agrees best with simulated outbreaks (chapter 16)?"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.limits import MAX_DENSE_NODES
from tempnet._internal.methods import named_methods, with_options
from tempnet._internal.progress import progress
from tempnet._internal.types import Floats
from tempnet.centrality.ranking import RANKERS, Ranker, rank
from tempnet.centrality.time_scale import time_scale, without_strangers
from tempnet.evaluation.datasets import on_each_dataset
from tempnet.evaluation.intervals import jackknife_margin
from tempnet.evaluation.rankings import kendall_tau, ndcg
from tempnet.network.snapshots import Snapshots, check_snapshots
from tempnet.spreading.model import check_outbreak
from tempnet.spreading.sizes import outbreak_runs

DEFAULT_METHODS = ("reach", "degree", "communicability", "osam")
#: The runs are dealt into this many groups. More would narrow the intervals a little, but every
#: method must be judged once more for each.
GROUPS = 10


def evaluate_rankings(
    snaps: Snapshots | Mapping[str, Snapshots],
    methods: Any = DEFAULT_METHODS,
    *,
    beta: float | None = None,
    gamma: float | None = None,
    start: int | None = None,
    runs: int = 500,
    k: int = 10,
    seed: int = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Judge rankings by the mean number of other nodes that an SIR outbreak from each infects.

    The result has a row for each `method`. `tau` is Kendall's τ over all the nodes that have an
    event, and `ndcg` is NDCG@k; 1 is perfect for both. Every method faces the same outbreaks.

    By default the question is that of `rank`: outbreaks begin in any window, and the record sets
    the rates. That gives four chances of infection, and each measure is a mean over the four.
    Such a contest favours "reach", which approximates the very model that judges it.

    `beta`, `gamma` and `start` describe the outbreaks, and the methods are not told them. To tell
    one, enter it as ``functools.partial(tn.rank, beta=0.1, start=0)``.

    `tau_gain_low` and `tau_gain_high`, and their like for `ndcg`, bound the lead over the first
    method with a 95% jackknife interval. It covers only the luck of the judging outbreaks: it is
    for the mean lead over many contests with these rankings, this network, these rates and this
    many runs. It says nothing of other networks or rates. Too few runs also lower every measure.

    Outbreaks are simulated from every node, so the limit is 10,000 nodes.

    :param snaps: the `Snapshots`, or a dict from several datasets' names to theirs. The result
        then begins with a `dataset` column.
    :param methods: a name or a function, as for `rank`; a list of them; or a dict from display
        names to them.
    :param beta: the chance that a link passes on the infection in one window; with None the record
        sets it, as in `expected_reach`.
    :param gamma: the chance that an infectious node recovers in one window; with None the record
        sets it.
    :param start: the window in which the outbreaks begin; with None they begin in any.
    :param runs: the number of outbreaks from each node, at each chance of infection; at least 10.
    :param k: how many of the best-ranked nodes `ndcg` takes.
    :param seed: fixes the coin tosses. The simulator gets `seed` + 1, never the 0 that "reach" and
        `outbreak_sizes` use, since a ranking must not be judged by the tosses that made it.
    :param n_jobs: how many processes share the outbreaks; None is one, and −1 uses every core.
    :param options: keyword arguments, such as `damping`, for the methods that take them.

    >>> import tempnet as tn
    >>> relay = tn.Events.from_records([("a", "b", 0), ("b", "c", 1), ("c", "d", 2)]).snapshots(1)
    >>> methods = {"count": "degree", "mine": lambda snaps: {"a": 2, "b": 2, "c": 1, "d": 0}}
    >>> results = evaluate_rankings(relay, methods, beta=1, gamma=0, start=0)
    >>> results[["method", "tau", "ndcg"]].round(3)
      method    tau   ndcg
    0  count  0.224  0.939
    1   mine  1.000  1.000
    """
    check_count("runs", runs, least=GROUPS)
    check_count("k", k)
    check_count("seed", seed, least=0)
    rankers = with_options(named_methods(methods, RANKERS), options)

    def contest(dataset: Snapshots) -> pd.DataFrame:
        _check_dataset(dataset, beta, gamma, start)
        rankings = _rankings(dataset, rankers)
        truths = _ground_truths(dataset, beta, gamma, start, runs, seed + 1, n_jobs)
        return _results(rankings, truths, k)

    if isinstance(snaps, Mapping):
        return on_each_dataset(snaps, contest)
    return contest(snaps)


def _check_dataset(
    snaps: Snapshots, beta: float | None, gamma: float | None, start: int | None
) -> None:
    check_snapshots(snaps)
    check_outbreak(snaps, 0 if beta is None else beta, 0 if gamma is None else gamma, start)
    if len(snaps.nodes) > MAX_DENSE_NODES:
        raise ValueError(
            f"judging a ranking needs outbreaks from all {len(snaps.nodes):,} nodes, and the limit "
            f"is {MAX_DENSE_NODES:,}: use a smaller network"
        )


def _rankings(snaps: Snapshots, rankers: dict[str, Ranker]) -> dict[str, pd.Series]:
    rankings = {}
    for name, ranker in rankers.items():
        try:
            rankings[name] = rank(snaps, ranker)
        except ValueError as error:
            raise ValueError(f"method {name!r}: {error}") from error
    return rankings


def _ground_truths(
    snaps: Snapshots,
    beta: float | None,
    gamma: float | None,
    start: int | None,
    runs: int,
    seed: int,
    n_jobs: int | None,
) -> list[pd.DataFrame]:
    """For each chance of infection, a table from `_means_by_node`."""
    scale = time_scale(without_strangers(snaps)[start:], beta, gamma)
    first_step = None if start is None else 0  # the steps begin where the outbreaks do
    truths = []
    for chance in progress(scale.betas, desc="rates"):
        sizes = outbreak_runs(
            scale.steps, chance, scale.gamma, runs, seed, n_jobs, start=first_step
        )
        truths.append(_means_by_node(sizes - 1))
    if not np.any(truths):
        raise ValueError(
            "no outbreak infected anyone, so there is nothing to judge by: it takes links, and "
            "perhaps a higher beta or more runs"
        )
    return truths


def _means_by_node(infected: pd.DataFrame) -> pd.DataFrame:
    """Each node's mean over all the runs (row 0), and without each group of runs in turn."""
    # The runs are in the order of their starts. Dealt like cards, every group spans the record.
    group = np.arange(len(infected)) % GROUPS
    means = [infected.mean()]
    for left_out in range(GROUPS):
        means.append(infected[group != left_out].mean())
    return pd.DataFrame(means)


def _results(rankings: dict[str, pd.Series], truths: list[pd.DataFrame], k: int) -> pd.DataFrame:
    """Each method's measures, and the intervals of its lead over the first method."""
    functions = {"tau": kendall_tau, "ndcg": partial(ndcg, k=k)}
    values = {}
    for name, ranking in rankings.items():
        for measure, function in functions.items():
            values[name, measure] = _agreement(ranking, truths, function)

    first = next(iter(rankings))
    rows = []
    for name in rankings:
        row = {"method": name}
        for measure in functions:
            row[measure] = values[name, measure][0]
        for measure in functions:
            lead, *leads_without_a_group = values[name, measure] - values[first, measure]
            margin = jackknife_margin(leads_without_a_group)
            row[f"{measure}_gain_low"] = lead - margin
            row[f"{measure}_gain_high"] = lead + margin
        rows.append(row)
    return pd.DataFrame(rows)


def _agreement(ranking: pd.Series, truths: list[pd.DataFrame], function: Any) -> Floats:
    """A measure against each row of the ground truths, as a mean over the chances of infection."""
    by_rate = []
    for truth in truths:
        scores = ranking.reindex(truth.columns).to_numpy()
        by_rate.append([function(scores, gains) for gains in truth.to_numpy()])
    return np.mean(by_rate, axis=0)
