"""Indices that look past common neighbours: longer paths and random walks (OESMNIE, Table 1).

Each ignores weights and self-loops. Nodes with no path between them score 0.
"""

from typing import Any

import numpy as np
from scipy import linalg, sparse

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.matrices import active_part, degrees, ratio, unweighted
from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise
from tempnet.indices.components import by_component


def local_path(adjacency: Any, epsilon: float = 0.01) -> Blockwise:
    """LP: A² + εA³, the walks of length two and, discounted, of length three.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    :param epsilon: the weight ε of a walk of three steps.
    """
    check_fraction("epsilon", epsilon)
    everyone = unweighted(adjacency)
    active, links = active_part(everyone)

    def score_rows(rows: slice) -> Floats:
        shared = links[rows].toarray() @ links
        return shared + epsilon * (shared @ links)

    return Blockwise.embed(Blockwise(len(active), score_rows), active, everyone.shape[0])


def local_random_walk(adjacency: Any, steps: int = 3) -> Blockwise:
    """LRW: q(x) π(x→y) + q(y) π(y→x) after `steps` steps, where q is the share of all degree.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    :param steps: the number of steps that the walker takes.
    """
    check_count("steps", steps)
    everyone = unweighted(adjacency)
    active, links = active_part(everyone)
    k = degrees(links)
    step = sparse.diags_array(1 / k, format="csr") @ links

    def score_rows(rows: slice) -> Floats:
        walk = step[rows].toarray()
        for _ in range(steps - 1):
            walk = walk @ step
        # The walk is reversible, so the two terms are equal.
        return 2 * k[rows, None] / k.sum() * walk

    return Blockwise.embed(Blockwise(len(active), score_rows), active, everyone.shape[0])


def random_walk_with_restart(adjacency: Any, restart: float = 0.1) -> Blockwise:
    """RWR: q(x→y) + q(y→x), where q is the long-run position of a walker who keeps restarting.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    :param restart: the chance of going back to the start at each step.
    """
    check_fraction("restart", restart)
    if restart == 0:
        raise ValueError("restart must be above 0, or the walker forgets where it began")

    def score(links: Floats) -> Floats:
        k = links.sum(axis=1)
        # This is restart · (I − (1 − restart) P)⁻¹ for P = A / k, in a form that is symmetric.
        visits = restart * _inverse(np.diag(k) - (1 - restart) * links) * k
        return visits + visits.T

    return by_component(adjacency, score, "RWR")


def laplacian_cosine(adjacency: Any) -> Blockwise:
    """Cos+: the cosine between two nodes under the pseudo-inverse L⁺ of the Laplacian.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.
    """

    def score(links: Floats) -> Floats:
        inverse = _laplacian_pseudo_inverse(links)
        length = np.sqrt(inverse.diagonal())
        cosine = inverse / np.outer(length, length)
        # A true 0 must tie with the 0 of unreachable pairs, whichever way it was rounded.
        return np.where(np.abs(cosine) < 1e-12, 0.0, cosine)

    return by_component(adjacency, score, "Cos+")


def average_commute_time(adjacency: Any) -> Blockwise:
    """ACT: 1 / (L⁺(x, x) + L⁺(y, y) − 2 L⁺(x, y)), one over the effective resistance.

    :param adjacency: a symmetric matrix, dense or sparse; any entry but 0 is a link.

    >>> average_commute_time([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).toarray()[0].round(4).tolist()
    [0.0, 1.0, 0.5]
    """

    def score(links: Floats) -> Floats:
        inverse = _laplacian_pseudo_inverse(links)
        own = inverse.diagonal()
        resistance = np.add.outer(own, own) - 2 * inverse
        return ratio(1, resistance)

    return by_component(adjacency, score, "ACT")


def _laplacian_pseudo_inverse(links: Floats) -> Floats:
    laplacian = np.diag(links.sum(axis=1)) - links
    # Adding 1/n fills the null space of a connected graph, so a plain inverse will do.
    return _inverse(laplacian + 1 / len(links)) - 1 / len(links)


def _inverse(positive_definite: Floats) -> Floats:
    return linalg.inv(positive_definite, assume_a="pos")
