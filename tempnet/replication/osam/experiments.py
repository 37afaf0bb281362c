"""The OSAM paper's outbreaks, over a sweep of the rates that it does not give.

Each table has a row for each setting (aggregate, β, γ).
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from tempnet.centrality import rank
from tempnet.evaluation.rankings import ndcg
from tempnet.replication.osam.printed import METHODS, SI_PLACES
from tempnet.replication.osam.rankings import layers, ranking
from tempnet.spreading import outbreak_curve, outbreak_sizes

#: Our guesses at the gains of eq. 10: a value itself, its place from the bottom, or 10 down to 1.
GAINS: dict[str, Callable[[pd.Series], pd.Series]] = {
    "value": lambda values: values,
    "place": lambda values: values.rank(),
    "top ten": lambda values: (11 - values.rank(ascending=False)).clip(lower=0),
}


class Sweep(NamedTuple):
    """The rates that we try, each on the snapshots and on the aggregate network, and SAM's ω."""

    betas: tuple[float, ...] = (0.02, 0.05, 0.1, 0.3)
    gammas: tuple[float, ...] = (0.0, 0.1, 0.5)
    runs: int = 1000
    seed: int = 0
    omega: float = 0.5

    def settings(self) -> dict[tuple[bool, float, float], dict[str, Any]]:
        """The simulator's options for each (aggregate, β, γ). Each has a seed of its own."""
        grid = product((False, True), self.betas, self.gammas)
        settings = {}
        for seed, (aggregate, beta, gamma) in enumerate(grid, start=self.seed):
            settings[aggregate, beta, gamma] = {
                "aggregate": aggregate,
                "beta": beta,
                "gamma": gamma,
                "seed": seed,
                "runs": self.runs,
                # We read the paper's outbreaks as starting in the first layer.
                "start": 0,
            }
        return settings


@cache
def si_speeds(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean height of the SI curve from each of Fig. 2's places."""
    snaps = layers(dataset)
    order = ranking(snaps, "osam").index
    without_recovery = sweep._replace(gammas=(0.0,))
    rows: dict[Any, dict[int, float]] = {}
    for setting, options in without_recovery.settings().items():
        rows[setting] = {}
        for place in SI_PLACES[dataset]:
            curve = outbreak_curve(snaps, order[place - 1], **options)
            rows[setting][place] = curve["size"].mean()
    return pd.DataFrame(rows).T


@cache
def single_sources(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean outbreak from each node (Figs. 4–6), with a row for each setting.

    Where a source reaches over 90% of the nodes, the leaders all but tie. Such settings are left
    out; if that leaves none, the first stays.
    """
    snaps = layers(dataset)
    rows = {}
    for setting, options in sweep.settings().items():
        rows[setting] = outbreak_sizes(snaps, **options)
    sizes = pd.DataFrame(rows).T
    is_mild = sizes.max(axis=1) <= 0.9 * len(snaps.nodes)
    return sizes[is_mild] if is_mild.any() else sizes[:1]


@cache
def top_five_together(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean outbreak from each method's top five together (Fig. 3)."""
    snaps = layers(dataset)
    options = sweep.settings()
    sources = {method: ranking(snaps, method, omega=sweep.omega).index[:5] for method in METHODS}
    rows: dict[Any, dict[str, float]] = {}
    for setting in single_sources(dataset, sweep).index:
        rows[setting] = {}
        for method in METHODS:
            curve = outbreak_curve(snaps, sources[method], **options[setting])
            rows[setting][method] = curve["size"].iloc[-1]
    return pd.DataFrame(rows).T


@cache
def qualities(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """NDCG@10 (Table 5) for each setting and kind of gain, with summed degree and pure chance."""
    snaps = layers(dataset)
    scores = {method: ranking(snaps, method, omega=sweep.omega) for method in METHODS}
    scores["degree"] = rank(snaps, "degree")
    scores["random"] = pd.Series(0, snaps.nodes)
    rows = {}
    for setting, sizes in single_sources(dataset, sweep).iterrows():
        for kind, gains_of in GAINS.items():
            gains = gains_of(sizes)
            rows[*setting, kind] = {method: ndcg(scores[method], gains) for method in scores}
    return pd.DataFrame(rows).T
