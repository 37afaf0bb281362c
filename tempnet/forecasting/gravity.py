"""Similarity as attraction: the product of two masses over the squared distance."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tempnet._internal.hops import hop_counts
from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import active_part, without_loops
from tempnet._internal.types import Array, Floats, Ints
from tempnet.blockwise import Blockwise
from tempnet.eigenvector import eigenvector_centrality
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.network.snapshots import Snapshots
from tempnet.network.stack import stack


def node_mass(counts: Any, *, entropy: bool = True, centrality: bool = True) -> Floats:
    """M (eq. 10): interaction entropy (eqs. 7–8) plus eigenvector centrality (eq. 9).

    :param counts: a symmetric matrix of the numbers of events, such as `snaps[t]`.
    :param entropy: whether the mass includes interaction entropy.
    :param centrality: whether the mass includes eigenvector centrality.
    """
    mass = np.zeros(without_loops(counts).shape[0])
    if entropy:
        mass += interaction_entropy(counts)
    if centrality:
        mass += eigenvector_centrality(counts)
    return mass


def hop_distances(adjacency: Any) -> Floats:
    """d: the number of links on a shortest path between each pair; infinite where there is none.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.

    >>> hop_distances([[0, 1, 0], [1, 0, 0], [0, 0, 0]])[0].tolist()
    [0.0, 1.0, inf]
    """
    everyone = without_loops(adjacency)
    check_dense(everyone.shape[0], "hop_distances")
    active, links = active_part(everyone)
    hops = hop_counts(links, np.arange(len(active)))
    distances = np.full(everyone.shape, np.inf)
    distances[np.ix_(active, active)] = np.where(hops > 0, hops, np.inf)
    np.fill_diagonal(distances, 0)
    return distances


def snapshot_distances(snaps: Snapshots) -> Iterator[tuple[Ints, Array]]:
    """For each snapshot, the positions of its linked nodes and the hop counts among them.

    The counts are small unsigned integers, with 0 where there is no path.

    :param snaps: the `Snapshots`.
    """
    for _, active, links in stack(snaps).layers(empty=True):
        check_dense(len(active), "snapshot_distances")
        yield active, hop_counts(links, np.arange(len(active)))


def gravity_similarity(counts: Any, mass: Floats | None = None, power: float = 2) -> Blockwise:
    """G (the paper's C, eqs. 2 and 11): M(i) · M(j) / d², and 0 where there is no path.

    :param counts: a symmetric matrix of the numbers of events, such as `snaps[t]`.
    :param mass: a mass for each node; `None` takes the paper's, `node_mass`.
    :param power: the exponent of the distance.

    >>> from tempnet.toys import oesmnie_events
    >>> float(gravity_similarity(oesmnie_events().snapshots(1)[0]).toarray()[0, 2].round(4))
    1.9283
    """
    counts = without_loops(counts)
    size = counts.shape[0]
    if mass is None:
        mass = node_mass(counts)
    if np.shape(mass) != (size,):
        raise ValueError(f"mass needs one value for each of the {size} nodes")

    # A node with no link has no path to anyone, so we work among the others.
    active, links = active_part(counts)
    mass = np.asarray(mass, dtype=float)[active]

    def score_rows(rows: slice) -> Floats:
        sources = np.arange(rows.start, rows.stop)
        distance = hop_counts(links, sources)
        with np.errstate(divide="ignore", invalid="ignore"):
            force = np.outer(mass[rows], mass) / distance ** float(power)
        force[distance == 0] = 0  # `hop_counts` gives 0 for "no path", and for the node itself
        return force

    among_active = Blockwise(len(active), score_rows)
    return Blockwise.embed(among_active, active, size)
