"""OESMNIE's rivals: a static score in each snapshot, combined at a fixed rate."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.checks import check_fraction
from tempnet._internal.methods import apply_method, method_function
from tempnet._internal.products import through
from tempnet.blockwise import Blockwise
from tempnet.forecasting.blend import Blend, Steps
from tempnet.forecasting.smoothing import smoothing_steps
from tempnet.indices import INDICES, Index, neighbour_gravity
from tempnet.network.scores import pair_matrix
from tempnet.network.snapshots import Snapshots


def fixed_steps(alpha: float) -> Steps:
    """Plain exponential smoothing at the rate α (eq. 5)."""
    check_fraction("alpha", alpha)
    return lambda length: smoothing_steps(np.full(length, alpha))


def decay_steps(alpha: float) -> Steps:
    """A sum in which each step back in time costs a factor 1 − α."""
    check_fraction("alpha", alpha)
    return lambda length: (np.full(length, 1.0 - alpha), np.ones(length))


def smoothed_index(
    snaps: Snapshots, index: str | Index, alpha: float = 0.5, **options: Any
) -> Blend:
    """Any similarity index, computed on each snapshot's counts and smoothed at the rate α."""
    function = method_function(index, INDICES)

    def term(t: int) -> Blockwise:
        return pair_matrix(apply_method(function, INDICES, snaps.counts(t), options), snaps.nodes)

    return Blend(len(snaps.nodes), term, fixed_steps(alpha), length=len(snaps))


def smoothed_adjacency(snaps: Snapshots, alpha: float = 0.5) -> Blend:
    """The adjacency matrix itself, smoothed at the rate α: the S of eq. 5."""
    return Blend(len(snaps.nodes), snaps.adjacency, fixed_steps(alpha), length=len(snaps))


def tbns(snaps: Snapshots, alpha: float = 0.5) -> Blend:
    """TBNS (eq. 5): the matrix product S · S of the smoothed adjacency matrix."""
    return replace(smoothed_adjacency(snaps, alpha), finish=_squared)


def temporal_gravity(snaps: Snapshots, alpha: float = 0.5) -> Blend:
    """GR over time. Our reading: the GR index summed with a decay of 1 − α a snapshot."""
    return replace(smoothed_index(snaps, neighbour_gravity), steps=decay_steps(alpha))


def _squared(smoothed: Blockwise) -> Blockwise:
    strips = [
        sparse.hstack([sparse.coo_array((len(block), start)), sparse.coo_array(block)])
        for start, block in smoothed.blocks()
    ]
    upper = sparse.csr_array(sparse.vstack(strips))
    return through(upper + upper.T, upper + upper.T)
