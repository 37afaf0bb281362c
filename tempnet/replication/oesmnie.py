"""OESMNIE (Tian et al. 2023): the printed results, its two experiments, and its claims."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from tempnet import datasets
from tempnet.evaluation.holdout import hide_links, separate, split_last
from tempnet.forecasting import entropy_sums, forecast_matrix, gravity_similarity
from tempnet.indices import INDICES
from tempnet.network.snapshots import Snapshots
from tempnet.replication import oesmnie_toy
from tempnet.replication.claims import Claim, Erratum, Kind, Measured, best_rival, lead


class Setting(NamedTuple):
    """A dataset's name in the registry, and a window length in days.

    >>> print(Setting("dept3", 7))
    Emaildept3, 7 days
    """

    dataset: str
    days: int

    def __str__(self) -> str:
        title = datasets.REGISTRY[self.dataset].title
        return f"{title}, {self.days} day{'s' * (self.days > 1)}"


#: dataset: (nodes, events, days). Workspace's span is printed as 24 June to 3 July.
TABLE_2 = {"workspace": (92, 9287, 10), "dept3": (89, 12_216, 802), "eu-core": (986, 332_334, 803)}
SETTINGS = (
    *(Setting("workspace", days) for days in (1, 2)),
    *(Setting(dataset, days) for dataset in ("dept3", "eu-core") for days in (7, 30, 120)),
)
#: The number of snapshots.
TABLE_3 = dict(zip(SETTINGS, (10, 5, 115, 27, 7, 115, 27, 7), strict=True))
SEVEN = ("oesmnie", "gr", "cn", "aa", "jaccard", "pa", "ra")
#: The AUC for hidden links within one snapshot, in the order of SEVEN.
TABLE_4 = {
    Setting("workspace", 1): (0.8772, 0.7229, 0.7219, 0.7254, 0.7010, 0.7348, 0.7249),
    Setting("workspace", 2): (0.8928, 0.7300, 0.7213, 0.7284, 0.7661, 0.6730, 0.7264),
    Setting("eu-core", 7): (0.8856, 0.7898, 0.7457, 0.7327, 0.7620, 0.8717, 0.7787),
    Setting("eu-core", 30): (0.9118, 0.8676, 0.8683, 0.8438, 0.8654, 0.8740, 0.8741),
    Setting("eu-core", 120): (0.9148, 0.9063, 0.9287, 0.8932, 0.9235, 0.8837, 0.9353),
}
#: OESMNIE's "highest scores" in section 4.4. That the dataset is Emaildept3 is our inference.
FIGURE_7 = {Setting("dept3", 7): 0.9181, Setting("dept3", 30): 0.9384}
#: Our copy does not name Fig. 7's eight methods. We take Table 4's seven over time, and TBNS.
EIGHT = (*SEVEN, "tbns")
ALPHAS = tuple(tenths / 10 for tenths in range(1, 10))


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
    indices = {name: INDICES.get(name, gravity_similarity) for name in SEVEN}
    size, runs = len(snaps.nodes), {}
    for t, counts in enumerate(snaps):
        if 5 <= counts.nnz // 2 < size * (size - 1) // 2:
            for split in range(splits):
                train, test = hide_links(counts, share, [seed, t, split])
                runs[t, split] = [separate(f(train), test, train).auc() for f in indices.values()]
    if not runs:
        raise ValueError("there is no run: it needs a split, five links and an unlinked pair")
    rows = pd.MultiIndex.from_tuples(runs, names=["snapshot", "split"])
    return pd.DataFrame(list(runs.values()), rows, list(indices))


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

    >>> toy = oesmnie_toy.oesmnie_events().snapshots(1)
    >>> last_snapshot_runs(toy, "adjacency", (0.5,))[0.5].round(2).tolist()
    [0.83, 0.5, 0.5]
    """
    (history, test), links = split_last(snaps), snaps.links_in(-1)
    forecasts = [forecast_matrix(history, method, alpha=alpha) for alpha in alphas]
    shares = [separate(scores, test).placements() for scores in forecasts]
    return pd.DataFrame(np.transpose(shares), [links.u, links.v], list(alphas))


def mean_over_links(values: pd.Series) -> Measured:
    """The mean of values indexed by a link's two nodes, with its cluster-robust standard error.

    Links that share a node rise and fall together, so the variance sums the products of the
    residuals of all such pairs. It is never taken to be below that of independent links.
    """
    residuals, independent = values - values.mean(), Measured.mean_of(values)
    by_node = pd.concat([residuals.droplevel(0), residuals.droplevel(1)]).groupby(level=0).sum()
    # Squaring each node's total counts every link with itself twice, once at each end.
    shared = max((by_node**2).sum() - (residuals**2).sum(), 0) ** 0.5 / len(values)
    return Measured(independent.value, max(float(shared), independent.spread), independent.freedom)


def lead_over_links(shares: pd.DataFrame) -> Measured:
    """OESMNIE's lead over its best rival, from a row for each link and a column for each method."""
    return mean_over_links(shares["oesmnie"] - shares[best_rival(shares, "oesmnie")])


def steadiness(sweeps: dict[str, pd.DataFrame]) -> Measured:
    """The median rival's range of AUC over α, less OESMNIE's, from each `last_snapshot_runs`."""
    swings = pd.DataFrame(
        {name: run[run.mean().idxmax()] - run[run.mean().idxmin()] for name, run in sweeps.items()}
    )
    rivals = swings.drop(columns="oesmnie").mean().sort_values().index
    return mean_over_links(swings[rivals[len(rivals) // 2]] - swings["oesmnie"])


def rate_correlation(snaps: Snapshots) -> Measured:
    """Figs. 8–10: Spearman's ρ of the rate W with the events, and its spread if unrelated.

    W is proportional to the entropy sum. Empty windows, where both are 0, would flatter ρ.
    """
    history = snaps[:-1].drop_empty()
    both = pd.DataFrame({"sum": entropy_sums(history).round(9), "events": history.activity})
    return Measured(float(both.corr("spearman").iloc[0, 1]), max(len(both) - 1, 1) ** -0.5)


def claims(settings: Sequence[Setting] = SETTINGS) -> list[Claim]:
    """The claims on the toy and on those settings. No data are read until one is recomputed."""
    chosen = [setting for setting in SETTINGS if setting in settings]
    found = list(oesmnie_toy.claims())
    for dataset in TABLE_2:
        if windows := [setting for setting in chosen if setting.dataset == dataset]:
            found += [*_data_claims(windows), *_hidden_claims(windows), *_forecast_claims(windows)]
    return found


_claim = partial(Claim, "OESMNIE")
_FOUR_DECIMALS = 5e-5
#: A wrong answer that looks plausible for any AUC.
_CONSTANT = {"a constant 0.8": [0.8]}
_INFERRED = "The dataset and the rivals are our inference, as our copy has no figures."


def _data_claims(windows: list[Setting]) -> Iterator[Claim]:
    fact = partial(_claim, kind=Kind.DATASET, section="sec-oesmnie-data")
    dataset = windows[0].dataset
    title, is_office = datasets.REGISTRY[dataset].title, dataset == "workspace"
    swapped = Erratum(9827, "Two digits of 9,827 are swapped.")
    end = "The file ends on 5 July. Its publisher says 3 July, like the paper."
    for what, printed in zip(("nodes", "events", "days"), TABLE_2[dataset], strict=True):
        yield fact(
            "Table 2",
            f"{title}: {what}",
            printed,
            partial(_size, windows[0], what),
            erratum=swapped if is_office and what == "events" else None,
            note=end * (is_office and what == "days"),
        )
    for setting in windows:
        count = partial(_size, setting, "snapshots")
        unfair = "We left out the weekend because that gives this count." * is_office
        yield fact("Table 3", f"{setting}: snapshots", TABLE_3[setting], count, unfair=unfair)


def _size(setting: Setting, what: str) -> float:
    snaps = snapshots_of(setting)
    first, last = snaps.events.time[[0, -1]] // 86_400
    # Table 2 gives dates for Workspace, and whole days elapsed for the email.
    days = last - first + (setting.dataset == "workspace")
    sizes = {"nodes": len(snaps.nodes), "events": len(snaps.events), "snapshots": len(snaps)}
    return float(sizes.get(what, days))


def _hidden_claims(windows: list[Setting]) -> Iterator[Claim]:
    hidden = partial(_claim, section="sec-oesmnie-table-4")
    rows = [setting for setting in windows if setting in TABLE_4]
    for setting in rows:
        for method, auc in zip(SEVEN, TABLE_4[setting], strict=True):
            yield hidden(
                "Table 4",
                f"{setting}: AUC of {'Jaccard' if method == 'jaccard' else method.upper()}",
                auc,
                partial(_cell, setting, method),
                _FOUR_DECIMALS,
                note="The interval is for one run on a full window, with the table's own scatter.",
                kind=Kind.RECONSTRUCTION if method == "gr" else Kind.FINDING,
                decoys=partial(_other_cells, setting, method),
            )
        leads = TABLE_4[setting][0] == max(TABLE_4[setting])
        yield hidden(
            "Table 4",
            f"{setting}: against the best index",
            "OESMNIE leads" if leads else "OESMNIE trails",
            partial(_hidden_lead, setting, 1 if leads else -1),
            note="This tests the order, not the size of the lead. Stub windows are left out.",
            headline="It finds hidden links better than six indices" * leads,
        )
    if len(rows) > 1:
        subject = f"{datasets.REGISTRY[rows[0].dataset].title}: AUC of each local index"
        rise, note = partial(_smallest_rise, rows), "The margin is the smallest rise."
        yield hidden("section 4.4", subject, "rises with the window", rise, note=note)


def _full_runs(setting: Setting) -> pd.DataFrame:
    # A small snapshot's AUC depends far more on the split.
    snaps, splits = snapshots_of(setting), 3 if setting.dataset == "eu-core" else 20
    return without_stubs(hidden_link_runs(snaps, splits, 0.2, 0), snaps)


def _cell(setting: Setting, method: str) -> Measured:
    aucs = _full_runs(setting)[method]
    return Measured(float(aucs.mean()), float(np.hypot(aucs.std(), printed_scatter())))


def _other_cells(setting: Setting, method: str) -> dict[str, list[float]]:
    return {
        "half or more of the other methods": list(_full_runs(setting).mean().drop(method)),
        **_CONSTANT,
    }


def _hidden_lead(setting: Setting, sign: int) -> Measured:
    return _signed(lead(_full_runs(setting).groupby("snapshot").mean(), "oesmnie"), sign)


def _smallest_rise(rows: list[Setting]) -> Measured:
    means = [_full_runs(setting).groupby("snapshot").mean() for setting in rows]
    rises = [
        Measured(b[m].mean() - a[m].mean(), np.hypot(a[m].sem(), b[m].sem()), len(b) - 1)
        for a, b in pairwise(means)
        for m in SEVEN[1:]
    ]
    return min(rises, key=lambda rise: rise.value)


def _forecast_claims(windows: list[Setting]) -> Iterator[Claim]:
    forecast = partial(_claim, section="sec-oesmnie-forecasts", note=_INFERRED)
    dataset = windows[0].dataset
    title, number = datasets.REGISTRY[dataset].title, list(TABLE_2).index(dataset)
    for setting in windows:
        if setting in FIGURE_7:
            yield forecast(
                "Fig. 7",
                f"{setting}: AUC of OESMNIE",
                FIGURE_7[setting],
                partial(_at_unknown_alpha, setting),
                _FOUR_DECIMALS,
                note=f"The interval allows for a sampled AUC at an unknown α. {_INFERRED}",
                decoys=partial(_other_forecasts, setting),
            )
            yield forecast(
                "Fig. 7",
                f"{setting}: best of eight at α = 0.5",
                "OESMNIE leads",
                partial(_forecast_lead, setting, [0.5], 1),
                note=f"The paper gives no α for it, so we take its example's. {_INFERRED}",
                headline="It forecasts better than seven rivals",
            )
        trails = setting == ("eu-core", 7)  # the exception that the paper reports, in Fig. 13a
        yield forecast(
            f"Fig. {11 + number}",
            f"{setting}: best of eight, on average over α",
            "OESMNIE trails" if trails else "OESMNIE leads",
            partial(_forecast_lead, setting, list(ALPHAS), -1 if trails else 1),
            headline="Its lead holds across α and windows" * (not trails),
        )
    rates, finest = partial(forecast, section="sec-oesmnie-alpha"), windows[0]
    yield rates(
        f"Fig. {8 + number}",
        f"{finest}: the rate W",
        "follows activity",
        lambda: rate_correlation(snapshots_of(finest)),
    )
    if dataset != "eu-core":  # The paper reads greater stability from Figs. 11 and 12 only.
        yield rates(
            f"Fig. {11 + number}",
            f"{title}: range of the AUC over α",
            "OESMNIE is steadier",
            partial(_steadier, windows),
            note="Our measure of stability: against the median rival, averaged over the windows.",
        )


def _sweeps(setting: Setting) -> dict[str, pd.DataFrame]:
    return {method: last_snapshot_runs(snapshots_of(setting), method, ALPHAS) for method in EIGHT}


def _at_unknown_alpha(setting: Setting) -> Measured:
    aucs = _sweeps(setting)["oesmnie"].mean()
    # Fig. 7 averages 100 sampled AUCs, which divides their scatter by 10.
    return Measured(float(aucs.mean()), float(np.hypot(aucs.std(), printed_scatter() / 10)))


def _other_forecasts(setting: Setting) -> dict[str, list[float]]:
    rivals = [_sweeps(setting)[rival].mean().mean() for rival in EIGHT[1:]]
    return {"half or more of the other methods": rivals, **_CONSTANT}


def _forecast_lead(setting: Setting, alphas: list[float], sign: int) -> Measured:
    shares = {method: run[alphas].mean(axis=1) for method, run in _sweeps(setting).items()}
    return _signed(lead_over_links(pd.DataFrame(shares)), sign)


def _signed(measured: Measured, sign: int) -> Measured:
    return Measured(sign * measured.value, measured.spread, measured.freedom)


def _steadier(windows: list[Setting]) -> Measured:
    results = [steadiness(_sweeps(setting)) for setting in windows]
    # The windows' tests overlap, and the mean of their errors bounds the error of their mean.
    value, spread = np.mean([(result.value, result.spread) for result in results], axis=0)
    return Measured(float(value), float(spread), min(result.freedom for result in results))
