"""`rank`: one call for every way of scoring the nodes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.methods import apply_method
from tempnet._internal.ties import tie_levels
from tempnet._internal.types import Floats, Label
from tempnet.centrality.communicability import dynamic_communicability
from tempnet.centrality.degree import discounted_degree, summed_degree
from tempnet.centrality.reach import described_reach
from tempnet.centrality.supra import importance
from tempnet.journeys import temporal_closeness
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots, check_snapshots

#: A function from `Snapshots` to N scores in the order of the nodes, or to scores by label.
type Ranker = Callable[..., Any]

RANKERS: dict[str, Ranker] = {
    "reach": described_reach,
    "sam": partial(importance, model="sam"),
    "ssam": partial(importance, model="ssam"),
    "osam": partial(importance, model="osam"),
    "degree": summed_degree,
    "discounted_degree": discounted_degree,
    "communicability": dynamic_communicability,
    "closeness": temporal_closeness,
}


def rank(snaps: Snapshots, method: str | Ranker = "reach", **options: Any) -> pd.Series:
    """Every node's score, highest first.

    Nodes that tie are in the order of their labels, but those with no link come last. For
    "reach", the result's `.attrs["assumed"]` gives the start and the rates.

    :param snaps: the `Snapshots`
    :param method: "reach" (`expected_reach`), "sam", "ssam" or "osam" (`importance`), "degree"
        (`summed_degree`), "discounted_degree", "communicability" (`dynamic_communicability`) or
        "closeness" (`temporal_closeness`). It may also be your own function of the snapshots,
        which returns N scores in the order of `snaps.nodes`, or a Series or dict by label.
    :param options: keyword arguments for the method, such as `start` for "reach", or `omega` for
        "sam", where it is 1 by default

    >>> from tempnet.toys import osam_events
    >>> rank(osam_events().snapshots(1), "osam").round(4).to_dict()
    {4: 0.3167, 1: 0.2947, 3: 0.2571, 2: 0.1516}
    """
    check_snapshots(snaps)
    result = apply_method(method, RANKERS, snaps, options)
    scores = _in_node_order(result, snaps.nodes)

    has_no_link = summed_degree(snaps) == 0
    order = np.lexsort((has_no_link, tie_levels(scores)))  # the last key comes first
    # Tied scores may differ in their last digits; sorting them keeps the values descending.
    descending = np.sort(scores)[::-1].copy()
    ranking = pd.Series(descending, label_index(snaps.nodes)[order], name="score")
    ranking.attrs = getattr(result, "attrs", {})
    return ranking


def _in_node_order(result: Any, nodes: list[Label]) -> Floats:
    """A method's result as one finite score for each node."""
    if isinstance(result, pd.Series | dict):
        by_label = dict(result.items())
        result = [by_label.get(node, np.nan) for node in nodes]
    scores = np.asarray(result, dtype=float)
    if scores.shape != (len(nodes),):
        raise ValueError(f"the method must return {len(nodes)} scores, not shape {scores.shape}")
    is_finite = np.isfinite(scores)
    if not is_finite.all():
        raise ValueError(f"the method gave node {nodes[is_finite.argmin()]!r} no finite score")
    return scores
