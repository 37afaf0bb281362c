"""The orders of merit that the OSAM paper reports, and the margin by which each holds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pandas as pd

from tempnet.replication.measured import Measured
from tempnet.replication.osam.experiments import (
    Sweep,
    qualities,
    si_speeds,
    single_sources,
    top_five_together,
)
from tempnet.replication.osam.printed import BETTER_SOURCES, FIGURE_OF_SOURCES, METHODS, SI_PLACES
from tempnet.replication.osam.rankings import paper_numbers

#: From a sweep to an order's margin in each of its settings.
type Margins = Callable[[Sweep], pd.Series]


def comparisons(dataset: str) -> Iterator[tuple[str, str, Margins]]:
    """Each order of merit that the paper reports: where, what, and its margin in each setting."""
    places = SI_PLACES[dataset]
    # For Workspace the text claims only that the bottom of the ranking is slower than the top.
    slower = [places[-1]] if dataset == "workspace" else list(places[1:])
    yield "Fig. 2", f"place 1 > {_listed(slower)}", partial(_first_is_faster, dataset, slower)
    if dataset != "dept3":
        yield "Fig. 3", "OSAM > SAM, SSAM", partial(_osams_five_reach_further, dataset)
    for better, worse in BETTER_SOURCES[dataset]:
        order = f"node {_listed(better)} > {_listed(worse)}"
        yield FIGURE_OF_SOURCES[dataset], order, partial(_outspreads, dataset, better, worse)
    yield "Table 5", "OSAM > SSAM > SAM", partial(_quality_rises, dataset)


def over_settings(margins: pd.Series) -> Measured:
    """The median margin, with an interval that misses 0 only if every setting agrees."""
    middle = margins.median()
    reach = middle - margins.min() if middle > 0 else margins.max() - middle
    noise_per_spread = Measured(0, spread=1).noise
    return Measured(middle, spread=reach / noise_per_spread)


def _first_is_faster(dataset: str, slower: list[int], sweep: Sweep) -> pd.Series:
    return _lead(si_speeds(dataset, sweep), [1], slower)


def _osams_five_reach_further(dataset: str, sweep: Sweep) -> pd.Series:
    return _lead(top_five_together(dataset, sweep), ["osam"], ["sam", "ssam"])


def _outspreads(dataset: str, better: list[int], worse: list[int], sweep: Sweep) -> pd.Series:
    sizes = single_sources(dataset, sweep).rename(columns=paper_numbers(dataset))
    return _lead(sizes, better, worse)


def _quality_rises(dataset: str, sweep: Sweep) -> pd.Series:
    """The smaller of the two steps, from SAM to SSAM and from SSAM to OSAM."""
    steps = qualities(dataset, sweep)[list(METHODS)].diff(axis=1)
    return steps.min(axis=1)


def _lead(table: pd.DataFrame, better: list[Any], worse: list[Any]) -> pd.Series:
    """In each row, the worst of the better columns less the best of the worse."""
    return table[better].min(axis=1) - table[worse].max(axis=1)


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
