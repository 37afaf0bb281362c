"""The OSAM paper's claims, each with the function that recomputes it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tempnet.centrality import rank, supra_adjacency
from tempnet.datasets import REGISTRY
from tempnet.network.events import Events
from tempnet.replication.claims import Claim, Erratum, Kind
from tempnet.replication.measured import Measured
from tempnet.replication.osam.experiments import Sweep, qualities
from tempnet.replication.osam.orders import Margins, comparisons, over_settings
from tempnet.replication.osam.printed import (
    METHODS,
    NDCG,
    SIZES,
    TABLE_OF_TOP_FIVE,
    TOP_FIVE,
    TOY_MATRIX,
)
from tempnet.replication.osam.rankings import layers, paper_numbers, ranking
from tempnet.toys import osam_events

_FOUND_BY_SEARCH = (
    "Layers of equal numbers of events, which a search found. No random cut does as well."
)
_FOUND_FOR_ENRON = (
    "The rule of Tables 3 and 4, but on the whole file with its self-loops, which a search found. "
    "About one random cut in 200 does as well."
)
_OVER_SETTINGS = (
    "The paper gives no rates. The margin is that of the order's weakest step, as a median over "
    "our settings, and ± reaches to the setting that most disagrees."
)
_TOGETHER = "SIR coverage from the top five together"
_FURTHEST = "OSAM's top nodes spread furthest"
#: The subject and the headline of an order of merit, by where it is reported.
_ABOUT = {
    "Fig. 2": ("SI speed by place in OSAM's ranking", "Higher-ranked nodes spread faster"),
    "Fig. 3": (_TOGETHER, _FURTHEST),
    "Fig. 4": ("SIR coverage from one node", _FURTHEST),
    "Fig. 5": ("SIR coverage from one node", _FURTHEST),
    "Fig. 6": ("SIR coverage from one node", _FURTHEST),
    "Table 5": ("order by NDCG@10", "By NDCG@10, OSAM > SSAM > SAM"),
}


def claims() -> list[Claim]:
    """Every claim. No dataset is read until a claim is recomputed."""
    found = list(_on_the_method())
    for claims_on in (_on_the_data, _on_the_lists, _on_outbreaks):
        for dataset in SIZES:
            found += claims_on(dataset)
    return found


def _claim(dataset: str, where: str, subject: str, **fields: Any) -> Claim:
    return Claim("OSAM", where, f"{REGISTRY[dataset].title}: {subject}", **fields)


def _on_the_method() -> Iterator[Claim]:
    yield Claim(
        "OSAM",
        where="section 3.4",
        subject="Toy: matching entries of the 12×12 OSAM",
        printed=144,
        recompute=_matching_entries,
        kind=Kind.TOY,
        section="sec-supra-entries",
    )
    yield Claim(
        "OSAM",
        where="eq. 8",
        subject="Nodes infected by time t",
        printed="a logistic curve",
        note="As printed it does not depend on t; the logistic curve needs exp(−pt).",
        kind=Kind.TOY,
        section="sec-spreading-logistic",
    )


def _matching_entries() -> int:
    ours = supra_adjacency(osam_events().snapshots(1), "osam").toarray()
    return (ours == TOY_MATRIX).sum()


def _on_the_data(dataset: str) -> Iterator[Claim]:
    fact = partial(_claim, dataset, "Table 1", kind=Kind.DATASET, section="sec-osam-data")
    note = "Counted over the year 2001." if dataset == "enron" else ""
    yield fact(
        subject="nodes",
        printed=SIZES[dataset]["nodes"],
        recompute=lambda: _counted_events(dataset).candidates().known.sum(),
        note=note,
    )
    yield fact(
        subject="events",
        printed=SIZES[dataset]["events"],
        recompute=lambda: len(_counted_events(dataset)),
        erratum=Erratum(9827, "Two digits are swapped.") if dataset == "workspace" else None,
        note=note,
    )
    if dataset == "dept3":
        yield fact(subject="days", printed=802, recompute=lambda: _days(dataset))
    if dataset == "workspace":
        yield fact(
            subject="last day, in July",
            printed=3,
            # The file starts on 24 June, so its day 7 is 1 July.
            recompute=lambda: _days(dataset) - 6,
            note="The publisher also says 3 July, but the file runs to 5 July.",
        )


def _counted_events(dataset: str) -> Events:
    events = layers(dataset).events
    return events.between("2001-01-01", "2002-01-01") if dataset == "enron" else events


def _days(dataset: str) -> int:
    return np.ptp(layers(dataset).events.time) // 86_400


def _on_the_lists(dataset: str) -> Iterator[Claim]:
    is_enron = dataset == "enron"
    section = "sec-osam-enron" if is_enron else "sec-osam-search"
    if is_enron:
        yield _claim(
            dataset,
            where="Fig. 2",
            subject="links of the last-ranked node",
            printed=0,
            recompute=partial(_degree_of_last, dataset),
            kind=Kind.DATASET,
            section=section,
        )
    for method, nodes in zip(METHODS, TOP_FIVE[dataset], strict=True):
        note = _FOUND_FOR_ENRON if is_enron else _FOUND_BY_SEARCH
        if is_enron and method == "ssam":
            note += " The printed 19 and 91 look like misprints of 129 and 92."
        yield _claim(
            dataset,
            where=TABLE_OF_TOP_FIVE[dataset],
            subject=f"{method.upper()}'s top five",
            printed=nodes,
            recompute=partial(_top_five, dataset, method),
            note=note,
            section=section,
            headline="The top five nodes are as listed",
        )


def _top_five(dataset: str, method: str) -> tuple[int, ...]:
    nodes = ranking(layers(dataset), method).index[:5]
    return tuple(paper_numbers(dataset)[nodes])


def _degree_of_last(dataset: str) -> float:
    last = ranking(layers(dataset), "osam").index[-1]
    return rank(layers(dataset), "degree")[last]


def _on_outbreaks(dataset: str) -> Iterator[Claim]:
    for where, order, margins in comparisons(dataset):
        subject, headline = _ABOUT[where]
        yield _claim(
            dataset,
            where=where,
            subject=subject,
            printed=order,
            recompute=partial(_over_our_sweep, margins),
            note=_OVER_SETTINGS,
            section="sec-osam-sweep",
            headline=headline,
        )
    if dataset == "dept3":
        yield _claim(
            dataset,
            where="Fig. 3",
            subject=_TOGETHER,
            printed="OSAM > SAM, SSAM",
            note=(
                "Table 3 gives all three methods the same five sources, so only chance can part "
                "them."
            ),
            section="sec-osam-sweep",
        )
    yield _claim(
        dataset,
        where="Table 5",
        subject="NDCG@10 of SAM, SSAM and OSAM",
        printed=NDCG[dataset],
        recompute=partial(_our_table_5, dataset),
        note="Ours are for β = γ = 0.1 on the snapshots, with outbreak sizes as gains.",
        section="sec-osam-gains",
        unfair="The paper gives no rates or gains, and our search did not recover them.",
    )


def _over_our_sweep(margins: Margins) -> Measured:
    return over_settings(margins(Sweep()))


def _our_table_5(dataset: str) -> tuple[float, ...]:
    first_row = qualities(dataset, Sweep(betas=(0.1,), gammas=(0.1,))).iloc[0]
    return tuple(first_row[list(METHODS)].round(2))
