"""OESMNIE's two experiments: finding hidden links, and forecasting the last snapshot."""

from functools import cache

import numpy as np
import pandas as pd

from tempnet import datasets
from tempnet.evaluation.holdout import hide_links, separate, split_last
from tempnet.forecasting import entropy_sums, forecast_matrix, gravity_similarity
from tempnet.indices import INDICES
from tempnet.network.snapshots import Snapshots
from tempnet.replication.measured import Measured, best_rival
from tempnet.replication.oesmnie.printed import SEVEN, TABLE_4, Setting


@cache
def snapshots_of(setting: Setting) -> Snapshots:
    """A setting's snapshots, cut so as to give the counts in Table 3.

    Workspace is cut at midnight and loses its weekend; other data keep their empty windows.
    """
    events = datasets.load(setting.dataset)
    if setting.dataset == "workspace":
        return events.snapshots("1D", origin=0, drop_empty=True).merge(setting.days)
    return events.snapshots(f"{setting.days}D")


@cache
def hidden_link_runs(snaps: Snapshots, splits: int, share: float, seed: int) -> pd.DataFrame:
    """Table 4's experiment: a row of seven AUCs for each snapshot and split.

    Each split hides a `share` of one snapshot's links, and all the methods meet the same splits.
    Snapshots with fewer than five links, or with no unlinked pair, are left out.
    """
    # Within one snapshot, OESMNIE is its gravity similarity.
    indices = {name: gravity_similarity if name == "oesmnie" else INDICES[name] for name in SEVEN}
    size = len(snaps.nodes)
    pairs = size * (size - 1) // 2
    runs = {}
    for t, counts in enumerate(snaps):
        links = counts.nnz // 2
        if links < 5 or links == pairs:
            continue
        for split in range(splits):
            train, test = hide_links(counts, share, [seed, t, split])
            runs[t, split] = [separate(indices[name](train), test, train).auc() for name in SEVEN]
    if not runs:
        raise ValueError("there is no run: it needs a split, five links and an unlinked pair")
    rows = pd.MultiIndex.from_tuples(runs, names=["snapshot", "split"])
    return pd.DataFrame(list(runs.values()), index=rows, columns=list(SEVEN))


def without_stubs(runs: pd.DataFrame, snaps: Snapshots) -> pd.DataFrame:
    """The runs on snapshots with at least a quarter of the events of the median non-empty one."""
    events = snaps.activity
    is_full = events >= np.median(events[events > 0]) / 4
    return runs[is_full[runs.index.get_level_values("snapshot")]]


def printed_scatter() -> float:
    """The standard deviation of a cell of Table 4, judged from the table itself.

    On one split CN, AA and RA have almost the same exact AUC, so their differences are noise.
    """
    table = pd.DataFrame(TABLE_4.values(), columns=SEVEN)
    return float(table[["cn", "aa", "ra"]].var(axis=1).mean() ** 0.5)


@cache
def last_snapshot_runs(snaps: Snapshots, method: str, alphas: tuple[float, ...]) -> pd.DataFrame:
    """Figs. 7 and 11–13: the share of unlinked pairs that each of the last links outscores.

    There is a row for each link, by its nodes' positions, and a column for each α. The mean of a
    column is the exact AUC. `method` names a forecast that smooths.

    >>> from tempnet.toys import oesmnie_events
    >>> toy = oesmnie_events().snapshots(1)
    >>> last_snapshot_runs(toy, "adjacency", (0.5,))[0.5].round(2).tolist()
    [0.83, 0.5, 0.5]
    """
    history, test = split_last(snaps)
    links = snaps.links_in(-1)
    forecasts = [forecast_matrix(history, method, alpha=alpha) for alpha in alphas]
    shares = [separate(scores, test).placements() for scores in forecasts]
    return pd.DataFrame(np.transpose(shares), index=[links.u, links.v], columns=list(alphas))


def mean_over_links(values: pd.Series) -> Measured:
    """The mean of values indexed by a link's two nodes, with its cluster-robust standard error.

    Links that share a node rise and fall together, so the variance sums the products of the
    residuals of all such pairs. It is never taken to be below that of independent links.
    """
    independent = Measured.mean_of(values)
    residuals = values - values.mean()
    at_both_ends = pd.concat([residuals.droplevel(0), residuals.droplevel(1)])
    by_node = at_both_ends.groupby(level=0).sum()
    # Squaring each node's total counts every link with itself twice, once at each end.
    products = (by_node**2).sum() - (residuals**2).sum()
    clustered = float(max(products, 0) ** 0.5 / len(values))
    return Measured(independent.value, max(clustered, independent.spread), independent.freedom)


def lead_over_links(shares: pd.DataFrame) -> Measured:
    """OESMNIE's lead over its best rival, from a row for each link and a column for each method."""
    return mean_over_links(shares["oesmnie"] - shares[best_rival(shares, "oesmnie")])


def steadiness(sweeps: dict[str, pd.DataFrame]) -> Measured:
    """The median rival's range of AUC over α, less OESMNIE's, from each `last_snapshot_runs`."""
    swings = pd.DataFrame({method: _best_less_worst(runs) for method, runs in sweeps.items()})
    rivals = swings.drop(columns="oesmnie").mean().sort_values().index
    median_rival = rivals[len(rivals) // 2]
    return mean_over_links(swings[median_rival] - swings["oesmnie"])


def _best_less_worst(runs: pd.DataFrame) -> pd.Series:
    """Each link's share at the α with the best AUC, less that at the worst."""
    aucs = runs.mean()
    return runs[aucs.idxmax()] - runs[aucs.idxmin()]


def rate_correlation(snaps: Snapshots) -> Measured:
    """Figs. 8–10: Spearman's ρ of the rate W with the events, and its spread if unrelated.

    W is proportional to the entropy sum. Empty windows, where both are 0, would flatter ρ.
    """
    history = snaps[:-1].drop_empty()
    both = pd.DataFrame({"sum": entropy_sums(history).round(9), "events": history.activity})
    rho = both.corr("spearman").loc["sum", "events"]
    return Measured(float(rho), spread=max(len(both) - 1, 1) ** -0.5)
