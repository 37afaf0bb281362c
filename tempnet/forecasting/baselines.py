"""Forecasts that only remember: any method worth its cost must beat these."""

import numpy as np

from tempnet._internal.matrices import symmetric, unweighted
from tempnet._internal.types import Sparse
from tempnet.blockwise import Blockwise
from tempnet.forecasting.blend import blend_links
from tempnet.forecasting.smoothing import decay_weights
from tempnet.network.snapshots import Snapshots


def edgebank(snaps: Snapshots) -> Sparse:
    """1 for a pair that has ever been linked, and 0 for the rest (EdgeBank).

    :param snaps: the `Snapshots`.
    """
    return unweighted(snaps.aggregate())


def recency(snaps: Snapshots) -> Sparse:
    """1 / (windows since the pair's last link), counted from the window to come; 0 if never.

    :param snaps: the `Snapshots`.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "recency")[1, 4]
    0.5
    """
    size = len(snaps.nodes)
    newest_first = slice(None, None, -1)
    layer, u, v, _ = snaps.links.take(newest_first)
    _, latest = np.unique(u * size + v, return_index=True)
    age = len(snaps) - layer[latest]
    return symmetric(u[latest], v[latest], 1 / age, size)


def counts(snaps: Snapshots) -> Blockwise:
    """The number of events that the pair has had.

    :param snaps: the `Snapshots`.
    """
    return Blockwise.of(snaps.aggregate())


def decayed_counts(snaps: Snapshots, alpha: float = 0.5) -> Blockwise:
    """The pair's events, each worth (1 − α) to the power of its age in windows.

    :param snaps: the `Snapshots`.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "decayed_counts")[1, 3]
    1.75
    """
    weights = decay_weights(len(snaps), alpha)
    return Blockwise.of(blend_links(snaps, snaps.links.events, weights))
