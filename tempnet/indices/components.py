"""Scores that need a whole dense matrix, worked out one connected component at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import unweighted
from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise


def by_component(adjacency: Any, score: Callable[[Floats], Floats], name: str) -> Blockwise:
    """`score` of each component's dense 0/1 matrix, and 0 between components."""
    links = unweighted(adjacency)
    _, component = connected_components(links, directed=False)
    sizes = np.bincount(component)
    check_dense(int(sizes.max(initial=0)), name, "choose a local index such as 'ra'")

    parts = []
    for label in np.flatnonzero(sizes > 1):
        nodes = np.flatnonzero(component == label)
        scores = score(links[nodes][:, nodes].toarray())
        parts.append((1, Blockwise.embed(scores, nodes, len(component))))
    return Blockwise.weighted_sum(len(component), parts)
