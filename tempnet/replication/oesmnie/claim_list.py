"""OESMNIE's claims, each with the function that recomputes it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from tempnet.datasets import REGISTRY
from tempnet.replication.claims import Claim, Erratum, Kind
from tempnet.replication.measured import Measured, lead
from tempnet.replication.oesmnie.experiments import (
    hidden_link_runs,
    last_snapshot_runs,
    lead_over_links,
    printed_scatter,
    rate_correlation,
    snapshots_of,
    steadiness,
    without_stubs,
)
from tempnet.replication.oesmnie.printed import (
    ALPHAS,
    EIGHT,
    FIGURE_7,
    FIGURE_OF_RATES,
    FIGURE_OVER_ALPHA,
    SETTINGS,
    SEVEN,
    TABLE_2,
    TABLE_3,
    TABLE_4,
    Setting,
)
from tempnet.replication.oesmnie_toy import claims as toy_claims

_PAPER = "OESMNIE"
_FOUR_DECIMALS = 5e-5
_DAY = 86_400
#: A wrong answer that looks plausible for any AUC.
_CONSTANT = {"a constant 0.8": [0.8]}
_INFERRED = "The dataset and the rivals are our inference, as our copy has no figures."
#: By the dataset and the quantity in Table 2.
_TABLE_2_ERRATA = {("workspace", "events"): Erratum(9827, "Two digits of 9,827 are swapped.")}
_TABLE_2_NOTES = {
    ("workspace", "days"): "The file ends on 5 July. Its publisher says 3 July, like the paper."
}
_WEEKEND = "We left out the weekend because that gives this count."


def claims(settings: Sequence[Setting] = SETTINGS) -> list[Claim]:
    """The claims on the toy and on those settings. No data are read until one is recomputed."""
    found = list(toy_claims())
    for dataset in TABLE_2:
        chosen = [s for s in SETTINGS if s in settings and s.dataset == dataset]
        if chosen:
            found += _on_the_data(dataset, chosen)
            found += _on_hidden_links(dataset, chosen)
            found += _on_forecasts(dataset, chosen)
            found += _on_alpha(dataset, chosen)
    return found


def _on_the_data(dataset: str, settings: list[Setting]) -> Iterator[Claim]:
    for quantity, printed in zip(("nodes", "events", "days"), TABLE_2[dataset], strict=True):
        yield Claim(
            _PAPER,
            where="Table 2",
            subject=f"{REGISTRY[dataset].title}: {quantity}",
            printed=printed,
            recompute=partial(_size, settings[0], quantity),
            erratum=_TABLE_2_ERRATA.get((dataset, quantity)),
            note=_TABLE_2_NOTES.get((dataset, quantity), ""),
            kind=Kind.DATASET,
            section="sec-oesmnie-data",
        )
    for setting in settings:
        yield Claim(
            _PAPER,
            where="Table 3",
            subject=f"{setting}: snapshots",
            printed=TABLE_3[setting],
            recompute=partial(_size, setting, "snapshots"),
            kind=Kind.DATASET,
            section="sec-oesmnie-data",
            unfair=_WEEKEND if dataset == "workspace" else "",
        )


def _size(setting: Setting, quantity: str) -> float:
    snaps = snapshots_of(setting)
    events = snaps.events
    days = events.time[-1] // _DAY - events.time[0] // _DAY
    # Table 2 gives dates for Workspace, and whole days elapsed for the email.
    if setting.dataset == "workspace":
        days += 1
    sizes = {
        "nodes": len(snaps.nodes),
        "events": len(events),
        "days": days,
        "snapshots": len(snaps),
    }
    return float(sizes[quantity])


def _on_hidden_links(dataset: str, settings: list[Setting]) -> Iterator[Claim]:
    rows = [setting for setting in settings if setting in TABLE_4]
    for setting in rows:
        for method, auc in zip(SEVEN, TABLE_4[setting], strict=True):
            name = "Jaccard" if method == "jaccard" else method.upper()
            yield Claim(
                _PAPER,
                where="Table 4",
                subject=f"{setting}: AUC of {name}",
                printed=auc,
                recompute=partial(_cell, setting, method),
                tolerance=_FOUR_DECIMALS,
                note="The interval is for one run on a full window, with the table's own scatter.",
                kind=Kind.RECONSTRUCTION if method == "gr" else Kind.FINDING,
                section="sec-oesmnie-table-4",
                decoys=partial(_other_cells, setting, method),
            )
        leads = TABLE_4[setting][0] == max(TABLE_4[setting])
        yield Claim(
            _PAPER,
            where="Table 4",
            subject=f"{setting}: against the best index",
            printed="OESMNIE leads" if leads else "OESMNIE trails",
            recompute=partial(_hidden_margin, setting, leads),
            note="This tests the order, not the size of the lead. Stub windows are left out.",
            section="sec-oesmnie-table-4",
            headline="It finds hidden links better than six indices" if leads else "",
        )
    if len(rows) > 1:
        yield Claim(
            _PAPER,
            where="section 4.4",
            subject=f"{REGISTRY[dataset].title}: AUC of each local index",
            printed="rises with the window",
            recompute=partial(_smallest_rise, rows),
            note="The margin is the smallest rise.",
            section="sec-oesmnie-table-4",
        )


def _full_runs(setting: Setting) -> pd.DataFrame:
    snaps = snapshots_of(setting)
    # A small snapshot's AUC depends far more on the split.
    splits = 3 if setting.dataset == "eu-core" else 20
    return without_stubs(hidden_link_runs(snaps, splits, 0.2, 0), snaps)


def _snapshot_means(setting: Setting) -> pd.DataFrame:
    return _full_runs(setting).groupby("snapshot").mean()


def _cell(setting: Setting, method: str) -> Measured:
    aucs = _full_runs(setting)[method]
    spread = np.hypot(aucs.std(), printed_scatter())
    return Measured(float(aucs.mean()), float(spread))


def _other_cells(setting: Setting, method: str) -> dict[str, list[float]]:
    others = _full_runs(setting).mean().drop(method)
    return {"half or more of the other methods": list(others), **_CONSTANT}


def _hidden_margin(setting: Setting, is_said_to_lead: bool) -> Measured:
    return _margin(lead(_snapshot_means(setting), "oesmnie"), is_said_to_lead)


def _margin(our_lead: Measured, is_said_to_lead: bool) -> Measured:
    """How far OESMNIE is on the side where the paper puts it."""
    return our_lead if is_said_to_lead else replace(our_lead, value=-our_lead.value)


def _smallest_rise(settings: list[Setting]) -> Measured:
    rises = []
    for shorter, longer in pairwise(map(_snapshot_means, settings)):
        for index in SEVEN[1:]:
            rise = longer[index].mean() - shorter[index].mean()
            spread = np.hypot(shorter[index].sem(), longer[index].sem())
            rises.append(Measured(rise, spread, freedom=len(longer) - 1))
    return min(rises, key=lambda rise: rise.value)


def _on_forecasts(dataset: str, settings: list[Setting]) -> Iterator[Claim]:
    for setting in settings:
        if setting in FIGURE_7:
            yield Claim(
                _PAPER,
                where="Fig. 7",
                subject=f"{setting}: AUC of OESMNIE",
                printed=FIGURE_7[setting],
                recompute=partial(_at_unknown_alpha, setting),
                tolerance=_FOUR_DECIMALS,
                note=f"The interval allows for a sampled AUC at an unknown α. {_INFERRED}",
                section="sec-oesmnie-forecasts",
                decoys=partial(_other_forecasts, setting),
            )
            yield Claim(
                _PAPER,
                where="Fig. 7",
                subject=f"{setting}: best of eight at α = 0.5",
                printed="OESMNIE leads",
                recompute=partial(_forecast_margin, setting, [0.5], is_said_to_lead=True),
                note=f"The paper gives no α for it, so we take its example's. {_INFERRED}",
                section="sec-oesmnie-forecasts",
                headline="It forecasts better than seven rivals",
            )
        # The paper reports one exception, in Fig. 13a.
        leads = setting != Setting("eu-core", 7)
        yield Claim(
            _PAPER,
            where=FIGURE_OVER_ALPHA[dataset],
            subject=f"{setting}: best of eight, on average over α",
            printed="OESMNIE leads" if leads else "OESMNIE trails",
            recompute=partial(_forecast_margin, setting, list(ALPHAS), is_said_to_lead=leads),
            note=_INFERRED,
            section="sec-oesmnie-forecasts",
            headline="Its lead holds across α and windows" if leads else "",
        )


def _on_alpha(dataset: str, settings: list[Setting]) -> Iterator[Claim]:
    finest = settings[0]
    yield Claim(
        _PAPER,
        where=FIGURE_OF_RATES[dataset],
        subject=f"{finest}: the rate W",
        printed="follows activity",
        recompute=lambda: rate_correlation(snapshots_of(finest)),
        note=_INFERRED,
        section="sec-oesmnie-alpha",
    )
    # The paper reads greater stability from Figs. 11 and 12 only.
    if dataset != "eu-core":
        yield Claim(
            _PAPER,
            where=FIGURE_OVER_ALPHA[dataset],
            subject=f"{REGISTRY[dataset].title}: range of the AUC over α",
            printed="OESMNIE is steadier",
            recompute=partial(_mean_steadiness, settings),
            note="Our measure of stability: against the median rival, averaged over the windows.",
            section="sec-oesmnie-alpha",
        )


def _sweeps(setting: Setting) -> dict[str, pd.DataFrame]:
    return {method: last_snapshot_runs(snapshots_of(setting), method, ALPHAS) for method in EIGHT}


def _at_unknown_alpha(setting: Setting) -> Measured:
    aucs = _sweeps(setting)["oesmnie"].mean()
    # Fig. 7 averages 100 sampled AUCs, which divides their scatter by 10.
    spread = np.hypot(aucs.std(), printed_scatter() / 10)
    return Measured(float(aucs.mean()), float(spread))


def _other_forecasts(setting: Setting) -> dict[str, list[float]]:
    sweeps = _sweeps(setting)
    rivals = [sweeps[rival].mean().mean() for rival in EIGHT[1:]]
    return {"half or more of the other methods": rivals, **_CONSTANT}


def _forecast_margin(setting: Setting, alphas: list[float], is_said_to_lead: bool) -> Measured:
    shares = {method: runs[alphas].mean(axis=1) for method, runs in _sweeps(setting).items()}
    return _margin(lead_over_links(pd.DataFrame(shares)), is_said_to_lead)


def _mean_steadiness(settings: list[Setting]) -> Measured:
    results = [steadiness(_sweeps(setting)) for setting in settings]
    # The windows' tests overlap, and the mean of their errors bounds the error of their mean.
    return Measured(
        value=float(np.mean([result.value for result in results])),
        spread=float(np.mean([result.spread for result in results])),
        freedom=min(result.freedom for result in results),
    )
