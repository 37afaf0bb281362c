"""OESMNIE's rivals: a static score in each snapshot, combined at a fixed rate."""

from typing import Any

import numpy as np

from tempnet._internal.methods import apply_method, method_function
from tempnet._internal.types import Sparse
from tempnet.blockwise import Blockwise
from tempnet.forecasting.blend import Term, blend_links, blend_scores
from tempnet.forecasting.smoothing import decay_weights, fixed_weights
from tempnet.indices import INDICES, Index, neighbour_gravity
from tempnet.network.pair_matrix import pair_matrix
from tempnet.network.snapshots import Snapshots


def smoothed_index(
    snaps: Snapshots, index: str | Index, alpha: float = 0.5, **options: Any
) -> Blockwise:
    """Any similarity index, computed on each snapshot's counts and smoothed at the rate α.

    :param snaps: the `Snapshots`.
    :param index: an index's name, or your own function.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.
    :param options: keyword arguments for the index.
    """
    term = index_by_snapshot(snaps, index, **options)
    return blend_scores(snaps, term, fixed_weights(len(snaps), alpha))


def smoothed_adjacency(snaps: Snapshots, alpha: float = 0.5) -> Blockwise:
    """The adjacency matrix itself, smoothed at the rate α: the S of eq. 5.

    :param snaps: the `Snapshots`.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.
    """
    return Blockwise.of(_remembered_links(snaps, alpha))


def tbns(snaps: Snapshots, alpha: float = 0.5) -> Blockwise:
    """TBNS (eq. 5): the matrix product S · S of the smoothed adjacency matrix.

    :param snaps: the `Snapshots`.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.
    """
    remembered = _remembered_links(snaps, alpha)
    return Blockwise(len(snaps.nodes), lambda rows: remembered[rows] @ remembered)


def temporal_gravity(snaps: Snapshots, alpha: float = 0.5) -> Blockwise:
    """GR over time. Our reading: the GR index summed with a decay of 1 − α a snapshot.

    :param snaps: the `Snapshots`.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.
    """
    term = index_by_snapshot(snaps, neighbour_gravity)
    return blend_scores(snaps, term, decay_weights(len(snaps), alpha))


def index_by_snapshot(snaps: Snapshots, index: str | Index, **options: Any) -> Term:
    """The function from a snapshot's number to the index's scores in that snapshot."""
    function = method_function(index, INDICES)

    def term(t: int) -> Blockwise:
        return pair_matrix(apply_method(function, INDICES, snaps[t], options), snaps.nodes)

    return term


def _remembered_links(snaps: Snapshots, alpha: float) -> Sparse:
    ones = np.ones(len(snaps.links.layer))
    return blend_links(snaps, ones, fixed_weights(len(snaps), alpha))
