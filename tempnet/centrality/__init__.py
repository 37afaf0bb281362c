"""Which nodes matter in a temporal network."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.leading import leading_eigenpair, log_eigenvector
from tempnet._internal.methods import apply_method
from tempnet._internal.ranks import tie_levels
from tempnet.centrality import reach
from tempnet.centrality.reach import expected_reach, reach_bound
from tempnet.centrality.supra import (
    MODELS,
    couple_layers,
    degree_sums,
    importance,
    kept_neighbours,
    layer_shares,
    supra_adjacency,
    supra_centrality,
)
from tempnet.centrality.temporal import discounted_degree, dynamic_communicability, summed_degree
from tempnet.journeys import temporal_closeness
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots, check_snapshots

#: A function from `Snapshots` to N scores in the order of the nodes, or to scores by label.
Ranker = Callable[..., Any]

RANKERS: dict[str, Ranker] = {
    "reach": reach.described_reach,
    **{name: partial(importance, model=name) for name in MODELS},
    "degree": summed_degree,
    "discounted_degree": discounted_degree,
    "communicability": dynamic_communicability,
    "closeness": temporal_closeness,
}


def rank(snaps: Snapshots, method: str | Ranker = "reach", **options: Any) -> pd.Series:
    """Every node's score, highest first.

    Nodes that tie are in the order of their labels, but those with no link come last.

    `method` is "reach" (`expected_reach`), "sam", "ssam" or "osam" (`importance`), "degree"
    (`summed_degree`), "discounted_degree", "communicability" (`dynamic_communicability`) or
    "closeness" (`temporal_closeness`), and `options` go to it. It may also be your own function of
    the snapshots, which returns N scores in the order of `snaps.nodes`, or a Series or dict by
    label. For "reach", the result's `.attrs["assumed"]` gives the start and the rates.

    >>> from tempnet.toys import osam_events
    >>> rank(osam_events().snapshots(1), "osam").round(4).to_dict()
    {4: 0.3167, 1: 0.2947, 3: 0.2571, 2: 0.1516}
    """
    check_snapshots(snaps)
    nodes = label_index(snaps.nodes)
    result = apply_method(method, RANKERS, snaps, options)
    attrs = getattr(result, "attrs", {})
    if isinstance(result, pd.Series | dict):
        by_label = dict(result.items())
        result = [by_label.get(node, np.nan) for node in snaps.nodes]
    scores = np.asarray(result, dtype=float)
    if scores.shape != (len(nodes),):
        raise ValueError(f"the method must return {len(nodes)} scores, not shape {scores.shape}")
    if not np.isfinite(scores).all():
        node = snaps.nodes[np.isfinite(scores).argmin()]
        raise ValueError(f"the method gave node {node!r} no finite score")
    has_no_link = summed_degree(snaps) == 0
    order = np.lexsort((has_no_link, tie_levels(scores)))
    # Tied scores may differ in their last digits; sorting them keeps the values descending.
    ranking = pd.Series(np.sort(scores)[::-1].copy(), nodes[order], name="score")
    ranking.attrs = attrs
    return ranking
