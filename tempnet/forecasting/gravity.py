"""Similarity as attraction: the product of two masses over the squared distance."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tempnet._internal.distances import attraction, hops_from
from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import active_part, without_loops
from tempnet._internal.stack import stack
from tempnet._internal.types import Array, Floats, Ints
from tempnet.blockwise import Blockwise
from tempnet.eigenvector import eigenvector_centrality
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.network.snapshots import Snapshots


def node_mass(
    counts: Any, snapshot: Ints | None = None, *, entropy: bool = True, centrality: bool = True
) -> Floats:
    """M (eq. 10): interaction entropy (eqs. 7–8) plus eigenvector centrality (eq. 9).

    `snapshot` is as in `eigenvector_centrality`, and the keywords switch either part off.
    """
    mass = entropy * interaction_entropy(counts)
    return mass + eigenvector_centrality(counts, snapshot) if centrality else mass


def hop_distances(adjacency: Any) -> Floats:
    """d: the number of links on a shortest path between each pair; infinite where there is none.

    >>> hop_distances([[0, 1, 0], [1, 0, 0], [0, 0, 0]])[0].tolist()
    [0.0, 1.0, inf]
    """
    links = without_loops(adjacency)
    check_dense(links.shape[0], "hop_distances")
    active, part = active_part(links)
    hops = hops_from(part, np.arange(len(active)))
    distances = np.full(links.shape, np.inf)
    distances[np.ix_(active, active)] = np.where(hops, hops, np.inf)
    np.fill_diagonal(distances, 0)
    return distances


def snapshot_distances(snaps: Snapshots) -> Iterator[tuple[Ints, Array]]:
    """For each snapshot, the positions of its linked nodes and the hop counts among them.

    The counts are small unsigned integers, with 0 where there is no path.
    """
    for _, active, links in stack(snaps).layers(empty=True):
        check_dense(len(active), "snapshot_distances")
        yield active, hops_from(links, np.arange(len(active)))


def gravity_similarity(
    counts: Any,
    mass: Floats | None = None,
    power: float = 2,
    *,
    among: tuple[Ints, int] | None = None,
) -> Blockwise:
    """C (eqs. 2 and 11): M(i) · M(j) / d², and 0 where there is no path.

    `mass` replaces the paper's M, and `power` replaces the 2. If `counts` covers only some
    nodes of a network, `among` gives their positions in it and its size.

    >>> from tempnet.toys import oesmnie_events
    >>> float(gravity_similarity(oesmnie_events().snapshots(1)[0]).toarray()[0, 2].round(4))
    1.9283
    """
    links = without_loops(counts)
    mass = node_mass(links) if mass is None else np.asarray(mass, dtype=float)
    if mass.shape != links.shape[:1]:
        raise ValueError(f"mass needs one value for each of the {links.shape[0]} nodes")
    nodes, size = among or (np.arange(len(mass)), len(mass))
    active, part = active_part(links)
    return attraction(part, mass[active], lambda d: d**-power, nodes[active], size)
