"""Forecasts that only remember: any method worth its cost must beat these."""

import numpy as np

from tempnet._internal.matrices import symmetric, unweighted
from tempnet._internal.types import Sparse
from tempnet.forecasting.blend import Blend
from tempnet.forecasting.smoothed import decay_steps
from tempnet.network.snapshots import Snapshots


def edgebank(snaps: Snapshots) -> Sparse:
    """1 for a pair that has ever been linked, and 0 for the rest (EdgeBank)."""
    return unweighted(snaps.aggregate())


def recency(snaps: Snapshots) -> Sparse:
    """1 / (windows since the pair's last link), counted from the window to come; 0 if never.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "recency")[1, 4]
    0.5
    """
    layer, u, v, _ = snaps.links.take(np.s_[::-1])
    _, last = np.unique(u * len(snaps.nodes) + v, return_index=True)
    return symmetric(u[last], v[last], 1 / (len(snaps) - layer[last]), len(snaps.nodes))


def counts(snaps: Snapshots) -> Blend:
    """The number of events that the pair has had."""
    return decayed_counts(snaps, alpha=0)


def decayed_counts(snaps: Snapshots, alpha: float = 0.5) -> Blend:
    """The pair's events, each worth (1 − α) to the power of its age in windows.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "decayed_counts")[1, 3]
    1.75
    """
    return Blend(len(snaps.nodes), snaps.counts, decay_steps(alpha), length=len(snaps))
