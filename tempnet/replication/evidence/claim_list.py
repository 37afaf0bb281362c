"""CCNI-FCNI_DS's claims, each with the function that recomputes it.

Our copy states each claim in words only, so each is judged as an ordering.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

import networkx as nx
import numpy as np
import pandas as pd

from tempnet.datasets import REGISTRY
from tempnet.replication.claims import Claim, Kind
from tempnet.replication.evidence.experiments import (
    FUSED,
    NAMED,
    contest,
    mean_distance,
    means,
    real_networks,
)
from tempnet.replication.measured import Measured, lead
from tempnet.toys import artificial_networks

ON_REAL = "Most accurate on real weighted networks"
ON_ARTIFICIAL = "Most precise on artificial networks"
ROBUST = "Stays ahead when the test is changed"
OURS = "Tests our formulas, not the authors'."
NINE = f"{OURS} Each of our nine networks is one trial, and five of them are stand-ins."
FORTY = f"{OURS} A mean over 40 networks from our generator."

#: Unless it says otherwise, each claim here tests our reconstruction of the method.
_claim = partial(Claim, "CCNI-FCNI_DS", kind=Kind.RECONSTRUCTION, note=OURS)


def claims() -> list[Claim]:
    """One record for each claim. A lead is taken over the rival with the best mean."""
    return [*_dataset_facts(), *_on_real(), *_on_artificial(), *_on_changed_tests(), *_unweighted()]


def _dataset_facts() -> Iterator[Claim]:
    for title, words, statistic, extreme in [
        ("USAir", "mean distance", mean_distance, "smallest"),
        ("NetScience", "mean distance", mean_distance, "largest"),
        ("NetScience", "density", nx.density, "smallest"),
    ]:
        yield _claim(
            where="§4.2.2",
            subject=f"{title}: {words}",
            printed=extreme,
            recompute=partial(_extreme_by, title, statistic, extreme),
            note="Among the four networks that we hold. They match the paper's by name only.",
            kind=Kind.DATASET,
            section="sec-evidence-real",
        )


def _on_real() -> Iterator[Claim]:
    for measure, words in {"auc": "AUC", "precision": "Precision@10"}.items():
        for name in NAMED:
            title = REGISTRY[name].title
            yield _claim(
                where="Figs. 4–5",
                subject=f"{words} on {title}",
                printed="best of eight",
                recompute=partial(_lead, "real", measure, network=title),
                section="sec-evidence-real",
                headline=ON_REAL,
            )
        yield _claim(
            where="Figs. 4–5",
            subject=f"{words} on nine networks",
            printed="best overall",
            recompute=partial(_lead, "real", measure),
            note=NINE,
            section="sec-evidence-real",
            headline=ON_REAL,
        )
    yield _claim(
        where="Figs. 4–5",
        subject="Animal-Social and Reco-Net",
        printed="best of eight",
        note="We could not identify these networks.",
        section="sec-evidence-real",
    )


def _on_artificial() -> Iterator[Claim]:
    yield _claim(
        where="Figs. 6–8",
        subject="Precision@10, artificial networks",
        printed="best of eight",
        recompute=partial(_lead, "artificial", "precision"),
        note=f"{FORTY} The paper names none; adding triangles to ours does not make it first.",
        section="sec-evidence-artificial",
        headline=ON_ARTIFICIAL,
    )
    yield _claim(
        where="Figs. 13–14",
        subject="Precision over all L, artificial networks",
        printed="best of eight",
        recompute=partial(_lead, "artificial", "precision", over_all_lengths=True),
        note=FORTY,
        section="sec-evidence-changes",
        headline=ON_ARTIFICIAL,
    )
    yield _claim(
        where="Figs. 6–8",
        subject="Mean AUC of the methods by size, artificial networks",
        printed="falls with size",
        recompute=_fall_with_size,
        note=f"{FORTY} Up to 500 nodes against the larger ones.",
        section="sec-evidence-artificial",
        unfair="The paper names no generator. On ours, most methods are near chance at any size.",
    )


def _on_changed_tests() -> Iterator[Claim]:
    for share in (0.8, 0.7):
        yield _claim(
            where="Fig. 9",
            subject=f"AUC, {share:.0%} of links seen",
            printed="stays best",
            recompute=partial(_lead, "real", "auc", share=share),
            note=f"{NINE} The paper says 'robust', which may mean staying best.",
            section="sec-evidence-changes",
            unfair="Our copy does not say what this figure finds, or on which seven networks.",
        )
    yield _claim(
        where="Figs. 10–11",
        subject="Mean AUC of the methods by share, artificial networks",
        printed="higher at 90% than 70%",
        recompute=_fall_with_share,
        note=f"{FORTY} The paper says 'accuracy', which we read as AUC, as in Fig. 9.",
        section="sec-evidence-changes",
    )
    yield _claim(
        where="Fig. 12",
        subject="Precision over all L, nine networks",
        printed="best overall",
        recompute=partial(_lead, "real", "precision", over_all_lengths=True),
        note=NINE,
        section="sec-evidence-changes",
        headline=ROBUST,
    )
    yield _claim(
        where="Figs. 13–14",
        subject="Mean precision of the methods, artificial networks",
        printed="falls as L grows",
        recompute=_fall_with_length,
        note=FORTY,
        section="sec-evidence-changes",
    )


def _unweighted() -> Iterator[Claim]:
    for title in ("Karate", "NetScience"):
        yield _claim(
            where="Fig. 15",
            subject=f"AUC on unweighted {title}",
            printed="above TRA",
            recompute=partial(_lead, "unweighted", "auc", network=title),
            note=f"{OURS} TRA is our reading too.",
            section="sec-evidence-unweighted",
            headline=ROBUST,
        )
    yield _claim(
        where="Fig. 15",
        subject="AUC against CMS-CN, NCCP, IMP-CN, HPS-LP, RE, HD and MSLPA",
        printed="above each",
        note="We could not find the formulas of these seven.",
        section="sec-evidence-unweighted",
    )


@cache
def _runs(kind: str, share: float | None) -> pd.DataFrame:
    """The paper's settings: ten folds, or ten random splits that show `share` of the links."""
    if kind == "unweighted":
        networks = {"Karate": nx.karate_club_graph(), **real_networks(["netscience"])}
        return contest(networks, [FUSED, "tra"], weight=None)
    return contest(
        real_networks() if kind == "real" else artificial_networks(),
        train_share=share,
        top=10 if share else range(10, 101, 10),
    )


def _lead(
    kind: str,
    measure: str,
    *,
    network: str | None = None,
    share: float | None = None,
    over_all_lengths: bool = False,
) -> Measured:
    """The fused score's lead on one network or on all of a kind, by default for L = 10."""
    runs = _runs(kind, share)
    if not over_all_lengths:
        runs = runs[runs["L"] == 10]
    if network:
        return lead(means(runs[runs["network"] == network], measure, by="fold"), FUSED)
    # Most of our networks are not the paper's, so the interval of a mean must cover their choice.
    return lead(means(runs, measure, by="network"), FUSED)


def _extreme_by(title: str, statistic: Callable[[nx.Graph], float], extreme: str) -> float:
    """How far one network's statistic lies beyond all the others'."""
    values = {name: statistic(graph) for name, graph in real_networks(NAMED).items()}
    own = values.pop(title)
    return own - max(values.values()) if extreme == "largest" else min(values.values()) - own


def _fall_with_size() -> Measured:
    by_size = _runs("artificial", None).groupby(["nodes", "network"])["auc"].mean()
    smaller_half, larger_half = np.split(by_size.to_numpy(), 2)
    return Measured.mean_of(smaller_half - larger_half)


def _fall_with_share() -> Measured:
    # Each of ten folds shows 90% of the links.
    at_90 = _runs("artificial", None).groupby("network")["auc"].mean()
    at_70 = _runs("artificial", 0.7).groupby("network")["auc"].mean()
    return Measured.mean_of(at_90 - at_70)


def _fall_with_length() -> Measured:
    precision = _runs("artificial", None).pivot_table("precision", index="network", columns="L")
    return Measured.mean_of(precision[10] - precision[100])
