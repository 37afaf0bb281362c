"""The OSAM paper's layers and rankings, with the self-loops that its lists turn out to need."""

from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet import datasets
from tempnet._internal.names import look_up
from tempnet._internal.types import Sparse
from tempnet.centrality import MODELS, importance, rank, supra_adjacency
from tempnet.network.snapshots import Snapshots
from tempnet.replication.osam.printed import SIZES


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
    events = snaps.events
    size = len(snaps.nodes)
    is_loop = events.source == events.target
    has_loop = np.zeros(len(snaps) * size)
    has_loop[snaps.event_layer[is_loop] * size + events.source[is_loop]] = 1
    plain_links = supra_adjacency(snaps, "sam", omega=0)
    links = plain_links + sparse.diags_array(diagonal * has_loop)

    # Row i of `later` is the row of the same node in the next layer, with its columns moved back.
    shift = sparse.eye_array(len(has_loop), k=size)
    later = shift @ links @ shift.T
    # A node's neighbours in one layer, in the next, and in both. The last layer has no next.
    before = np.maximum(links.sum(axis=1), 1)[:-size]
    after = np.maximum(later.sum(axis=1), 1)[:-size]
    kept = (links * later).sum(axis=1)[:-size]

    if method == "osam":
        degrees = sparse.diags_array(plain_links.sum(axis=1) + degree * has_loop)
        links = degrees @ links + links @ degrees
        above = kept / after
        below = kept / before
    elif method == "sam":
        above = below = np.full_like(kept, omega)
    else:
        above = below = kept / np.sqrt(before * after)
    return sparse.csr_array(links + sparse.diags_array([above, below], offsets=[size, -size]))


def ranking(snaps: Snapshots, method: str, **options: Any) -> pd.Series:
    """A model's ranking. It takes the options of `looped_matrix` and of `supra_centrality`."""
    model = partial(looped_matrix, method=method)
    return rank(snaps, partial(importance, model=model, **options))


def paper_numbers(dataset: str) -> pd.Series:
    """The paper's number for each node: the file's id, but for Workspace its place among them."""
    nodes = layers(dataset).nodes
    numbers = range(1, len(nodes) + 1) if dataset == "workspace" else nodes
    return pd.Series(numbers, index=nodes)
