"""The experiments and claims of the OSAM paper (Liu, Zhang, Zhang, Zhang and Bao, 2022)."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet import datasets
from tempnet._internal.names import look_up
from tempnet._internal.types import Sparse
from tempnet.centrality import MODELS, importance, rank, supra_adjacency
from tempnet.evaluation.rankings import ndcg
from tempnet.network.snapshots import Snapshots
from tempnet.replication.claims import Claim, Erratum, Kind, Measured
from tempnet.spreading import outbreak_curve, outbreak_sizes
from tempnet.toys import osam_events

METHODS = ("sam", "ssam", "osam")

#: Section 3.4, step 3.
TOY_MATRIX = [
    [0, 0, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 0, 3, 4, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0],
    [0, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0.5, 0],
    [0, 0, 0, 1, 4, 3, 0, 0, 0, 0, 0, 0.5],
    [0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 3, 0],
    [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 3],
    [0, 0, 0, 0, 0, 0, 1, 0, 3, 0, 0, 4],
    [0, 0, 0, 0, 0, 0, 0, 0.5, 0, 3, 4, 0],
]
#: Table 1.
SIZES = {
    "enron": {"nodes": 151, "events": 33_124, "layers": 12},
    "dept3": {"nodes": 89, "events": 12_216, "layers": 9},
    "workspace": {"nodes": 92, "events": 9_287, "layers": 10},
}
#: Fig. 2's sources, as places in OSAM's ranking. For Workspace the text names none: these are ours.
SI_PLACES = {
    "enron": (1, 40, 80, 120, 151),
    "dept3": (1, 25, 50, 75, 89),
    "workspace": (1, 25, 50, 75, 92),
}
#: Tables 2–4, for SAM, SSAM and OSAM, in the paper's node numbers.
TOP_FIVE = {
    "enron": ((107, 127, 129, 51, 92), (107, 127, 51, 19, 91), (127, 107, 129, 51, 65)),
    "dept3": ((49, 60, 25, 23, 35), (49, 25, 60, 23, 35), (49, 60, 23, 35, 25)),
    "workspace": ((73, 15, 59, 38, 28), (73, 15, 59, 38, 52), (28, 15, 73, 52, 38)),
}
#: (better, worse) as sources of an outbreak, from the text on Figs. 4–6.
BETTER_SOURCES = {
    "enron": [([127], [107]), ([129], [51]), ([65], [92])],
    "dept3": [([60], [23, 35]), ([23, 35], [25])],
    "workspace": [([28], [73])],
}
#: Table 5, for SAM, SSAM and OSAM.
NDCG = {
    "enron": (0.5556, 0.6074, 0.6481),
    "dept3": (0.3433, 0.4881, 0.6622),
    "workspace": (0.3677, 0.4383, 0.5376),
}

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
        # We read the paper's outbreaks as starting in the first layer.
        shared = {"runs": self.runs, "start": 0}
        return {
            (a, b, g): {"aggregate": a, "beta": b, "gamma": g, "seed": seed, **shared}
            for seed, (a, b, g) in enumerate(grid, self.seed)
        }


@cache
def layers(dataset: str) -> Snapshots:
    """The whole file, in as many layers as Table 1 says, with equal numbers of events."""
    return datasets.load(dataset).snapshots(equal_events=SIZES[dataset]["layers"])


def looped_matrix(
    snaps: Snapshots, method: str, omega: float = 0.5, diagonal: int = 1, degree: int = 2
) -> Sparse:
    """`supra_adjacency`, but with self-loops, which by default count as they do in NetworkX.

    A self-loop is the entry `diagonal` of its layer, and adds `degree` to the degree in eq. 2.
    """
    look_up(method, MODELS, "model")
    events, size = snaps.events, len(snaps.nodes)
    is_loop = events.source == events.target
    loops = np.zeros(len(snaps) * size)
    loops[(snaps.event_layer * size + events.source)[is_loop]] = 1
    links = supra_adjacency(snaps, "sam", omega=0)
    degrees = sparse.diags_array(links.sum(axis=1) + degree * loops)
    links = links + sparse.diags_array(diagonal * loops)
    # Row i of `later` is the row of the same node in the next layer, with its columns moved back.
    shift = sparse.eye_array(len(loops), k=size)
    later = shift @ links @ shift.T
    kept, before, after = (
        np.maximum(matrix.sum(axis=1), least)[:-size]
        for matrix, least in ((links * later, 0), (links, 1), (later, 1))
    )
    above = below = np.full_like(kept, omega) if method == "sam" else kept / np.sqrt(before * after)
    if method == "osam":
        links, above, below = degrees @ links + links @ degrees, kept / after, kept / before
    return sparse.csr_array(links + sparse.diags_array([above, below], offsets=[size, -size]))


def ranking(snaps: Snapshots, method: str, **options: Any) -> pd.Series:
    """A model's ranking. It takes the options of `looped_matrix` and of `supra_centrality`."""
    return rank(snaps, partial(importance, model=partial(looped_matrix, method=method), **options))


def paper_numbers(dataset: str) -> pd.Series:
    """The paper's number for each node: the file's id, but for Workspace its place among them."""
    nodes = layers(dataset).nodes
    return pd.Series(range(1, len(nodes) + 1) if dataset == "workspace" else nodes, nodes)


@cache
def single_sources(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean outbreak from each node (Figs. 4–6), with a row for each setting.

    Where a source reaches over 90% of the nodes, the leaders all but tie. Such settings are left
    out; if that leaves none, the first stays.
    """
    snaps, settings = layers(dataset), sweep.settings()
    sizes = pd.DataFrame({key: outbreak_sizes(snaps, **how) for key, how in settings.items()}).T
    mild = sizes.max(axis=1) <= 0.9 * len(snaps.nodes)
    return sizes[mild] if mild.any() else sizes[:1]


@cache
def qualities(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """NDCG@10 (Table 5) for each setting and kind of gain, with summed degree and pure chance."""
    snaps = layers(dataset)
    scores = {method: ranking(snaps, method, omega=sweep.omega) for method in METHODS}
    scores |= {"degree": rank(snaps, "degree"), "random": pd.Series(0, snaps.nodes)}
    rows = {
        (*key, kind): {method: ndcg(score, gains(sizes)) for method, score in scores.items()}
        for key, sizes in single_sources(dataset, sweep).iterrows()
        for kind, gains in GAINS.items()
    }
    return pd.DataFrame(rows).T


def comparisons(dataset: str) -> Iterator[tuple[str, str, Callable[[Sweep], pd.Series]]]:
    """Each order of merit that the paper reports: where, what, and its margin in each setting."""
    places = SI_PLACES[dataset]
    # For Workspace the text claims only that the bottom of the ranking is slower than the top.
    slower = [places[-1]] if dataset == "workspace" else list(places[1:])
    yield (
        "Fig. 2",
        f"place 1 > {_listed(slower)}",
        lambda s: _lead(_speeds(dataset, s), [1], slower),
    )
    if dataset != "dept3":
        yield (
            "Fig. 3",
            "OSAM > SAM, SSAM",
            lambda s: _lead(_sets(dataset, s), ["osam"], METHODS[:2]),
        )
    for better, worse in BETTER_SOURCES[dataset]:
        order = f"node {_listed(better)} > {_listed(worse)}"
        where = f"Fig. {4 + list(SIZES).index(dataset)}"
        yield where, order, partial(_outspreads, dataset, better, worse)
    yield "Table 5", "OSAM > SSAM > SAM", lambda s: _in_order(qualities(dataset, s))


def over_settings(margins: pd.Series) -> Measured:
    """The median margin, with an interval that misses 0 only if every setting agrees."""
    middle = margins.median()
    reach = middle - margins.min() if middle > 0 else margins.max() - middle
    return Measured(middle, reach / Measured(0, 1).noise)


def claims() -> list[Claim]:
    """Every claim. No dataset is read until a claim is recomputed."""
    groups = (_table_1, _lists, _orders)
    return [*_method(), *(claim for group in groups for name in SIZES for claim in group(name))]


def _method() -> Iterator[Claim]:
    def matching_entries() -> int:
        return (supra_adjacency(osam_events().snapshots(1), "osam").toarray() == TOY_MATRIX).sum()

    toy = partial(Claim, "OSAM", kind=Kind.TOY)
    subject = "Toy: matching entries of the 12×12 OSAM"
    yield toy("section 3.4", subject, 144, matching_entries, section="sec-supra-entries")
    note = "As printed it does not depend on t; the logistic curve needs exp(−pt)."
    subject = "Nodes infected by time t"
    yield toy("eq. 8", subject, "a logistic curve", note=note, section="sec-spreading-logistic")


def _table_1(dataset: str) -> Iterator[Claim]:
    def counts() -> tuple[int, int]:
        events = layers(dataset).events
        events = events.between("2001-01-01", "2002-01-01") if dataset == "enron" else events
        return len(np.union1d(events.source, events.target)), len(events)

    def days() -> int:
        return np.ptp(layers(dataset).events.time) // 86_400

    fact = partial(_claim, dataset, "Table 1", kind=Kind.DATASET, section="sec-osam-data")
    note = "Counted over the year 2001." if dataset == "enron" else ""
    slip = Erratum(9827, "Two digits are swapped.") if dataset == "workspace" else None
    yield fact("nodes", SIZES[dataset]["nodes"], lambda: counts()[0], note=note)
    yield fact("events", SIZES[dataset]["events"], lambda: counts()[1], erratum=slip, note=note)
    if dataset == "dept3":
        yield fact("days", 802, days)
    if dataset == "workspace":
        # The file starts on 24 June, so its day 7 is 1 July.
        note = "The publisher also says 3 July, but the file runs to 5 July."
        yield fact("last day, in July", 3, lambda: days() - 6, note=note)


def _lists(dataset: str) -> Iterator[Claim]:
    def top_five(method: str) -> tuple[int, ...]:
        return tuple(paper_numbers(dataset)[ranking(layers(dataset), method).index[:5]])

    def last_degree() -> float:
        return rank(layers(dataset), "degree")[ranking(layers(dataset), "osam").index[-1]]

    where, section = f"Table {2 + list(SIZES).index(dataset)}", "sec-osam-search"
    note = "Layers of equal numbers of events, which a search found. No random cut does as well."
    if dataset == "enron":
        section = "sec-osam-enron"
        note = "The rule of Tables 3 and 4, but on the whole file with its self-loops, which a"
        note += " search found. About one random cut in 200 does as well."
        subject = "links of the last-ranked node"
        yield _claim(dataset, "Fig. 2", subject, 0, last_degree, kind=Kind.DATASET, section=section)
    listed = partial(
        _claim, dataset, where, section=section, headline="The top five nodes are as listed"
    )
    for method, nodes in zip(METHODS, TOP_FIVE[dataset], strict=True):
        slips = " The printed 19 and 91 look like misprints of 129 and 92." * (91 in nodes)
        subject = f"{method.upper()}'s top five"
        yield listed(subject, nodes, partial(top_five, method), note=note + slips)


def _orders(dataset: str) -> Iterator[Claim]:
    def margin(margins: Callable[[Sweep], pd.Series]) -> Measured:
        return over_settings(margins(Sweep()))

    def values() -> tuple[float, ...]:
        return tuple(qualities(dataset, Sweep((0.1,), (0.1,))).iloc[0].round(2))[:3]

    note = "The paper gives no rates. The margin is that of the order's weakest step, as a median"
    note += " over our settings, and ± reaches to the setting that most disagrees."
    about = {
        "Fig. 2": ("SI speed by place in OSAM's ranking", "Higher-ranked nodes spread faster"),
        "Fig. 3": ("SIR coverage from the top five together", "OSAM's top nodes spread furthest"),
        "Table 5": ("order by NDCG@10", "By NDCG@10, OSAM > SSAM > SAM"),
    }
    swept = partial(_claim, dataset, section="sec-osam-sweep")
    for where, order, margins in comparisons(dataset):
        subject, headline = about.get(where, ("SIR coverage from one node", about["Fig. 3"][1]))
        yield swept(where, subject, order, partial(margin, margins), note=note, headline=headline)
    if dataset == "dept3":
        note = (
            "Table 3 gives all three methods the same five sources, so only chance can part them."
        )
        yield swept("Fig. 3", about["Fig. 3"][0], "OSAM > SAM, SSAM", note=note)
    unfair = "The paper gives no rates or gains, and our search did not recover them."
    note = "Ours are for β = γ = 0.1 on the snapshots, with outbreak sizes as gains."
    claim = partial(_claim, dataset, "Table 5", "NDCG@10 of SAM, SSAM and OSAM", NDCG[dataset])
    yield claim(values, note=note, section="sec-osam-gains", unfair=unfair)


def _claim(dataset: str, where: str, subject: str, *rest: Any, **more: Any) -> Claim:
    return Claim("OSAM", where, f"{datasets.REGISTRY[dataset].title}: {subject}", *rest, **more)


@cache
def _speeds(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean height of the SI curve from each of Fig. 2's places."""
    snaps, rows = layers(dataset), {}
    order = ranking(snaps, "osam").index
    for key, how in sweep._replace(gammas=(0.0,)).settings().items():
        curves = {
            place: outbreak_curve(snaps, order[place - 1], **how) for place in SI_PLACES[dataset]
        }
        rows[key] = {place: curve["size"].mean() for place, curve in curves.items()}
    return pd.DataFrame(rows).T


@cache
def _sets(dataset: str, sweep: Sweep) -> pd.DataFrame:
    """The mean outbreak from each method's top five together."""
    snaps, settings = layers(dataset), sweep.settings()
    tops = {method: ranking(snaps, method, omega=sweep.omega).index[:5] for method in METHODS}
    rows = {
        key: {m: outbreak_curve(snaps, tops[m], **settings[key])["size"].iloc[-1] for m in METHODS}
        for key in single_sources(dataset, sweep).index
    }
    return pd.DataFrame(rows).T


def _outspreads(dataset: str, better: list[int], worse: list[int], sweep: Sweep) -> pd.Series:
    sizes = single_sources(dataset, sweep).rename(columns=paper_numbers(dataset))
    return _lead(sizes, better, worse)


def _lead(table: pd.DataFrame, better: Any, worse: Any) -> pd.Series:
    return table[list(better)].min(axis=1) - table[list(worse)].max(axis=1)


def _in_order(quality: pd.DataFrame) -> pd.Series:
    return quality[list(METHODS)].diff(axis=1).min(axis=1)


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
