"""OESMNIE: gravity similarity in each snapshot, smoothed at a rate set by its entropy.

Read a `Blockwise` as an N×N matrix. It computes its rows on demand, and can be added and scaled.
"""

import numpy as np

from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise
from tempnet.eigenvector import snapshot_centralities
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.forecasting.gravity import gravity_similarity
from tempnet.forecasting.smoothing import entropy_rates, smooth
from tempnet.network.snapshots import Snapshots
from tempnet.network.stack import stack


def oesmnie(
    snaps: Snapshots,
    alpha: float = 0.5,
    *,
    entropy: bool = True,
    centrality: bool = True,
    power: float = 2,
    adaptive: bool = True,
) -> Blockwise:
    """OESMNIE (eqs. 6–13). The keywords switch its ingredients off, for ablations.

    :param snaps: the `Snapshots`.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.
    :param entropy: whether the mass includes interaction entropy.
    :param centrality: whether the mass includes eigenvector centrality.
    :param power: the exponent of the distance.
    :param adaptive: whether each snapshot's entropy sets its rate. If not, every rate is α.

    >>> import tempnet as tn
    >>> round(tn.predict(tn.toys.oesmnie_events().snapshots(1), "oesmnie")[1, 3], 4)
    1.2117
    """
    similarities = snapshot_similarities(snaps, entropy, centrality, power)  # eqs. 6–11
    sums = entropy_sums(snaps) if adaptive else np.ones(len(snaps))  # equal sums make each rate α
    rates = entropy_rates(sums, alpha)  # eq. 12
    return smooth(similarities, rates)  # eq. 13


def snapshot_similarities(
    snaps: Snapshots, entropy: bool, centrality: bool, power: float
) -> list[Blockwise]:
    """The gravity similarity G of each snapshot. The options are those of `oesmnie`."""
    centralities = snapshot_centralities(snaps)  # eq. 9
    similarities = [Blockwise.zeros(len(snaps.nodes))] * len(snaps)
    for t in np.unique(snaps.links.layer).tolist():  # the snapshots that have links
        counts = snaps[t]  # eq. 6
        mass = np.zeros(len(snaps.nodes))  # eq. 10
        if entropy:
            mass += interaction_entropy(counts)
        if centrality:
            mass += centralities[:, t]
        similarities[t] = gravity_similarity(counts, mass, power)  # eq. 11
    return similarities


def entropy_sums(snaps: Snapshots) -> Floats:
    """The total interaction entropy of each snapshot, the numerator of eq. 12.

    :param snaps: the `Snapshots`.
    """
    # The snapshots form one block-diagonal matrix, so one call gives each node's entropy in each.
    side_by_side = stack(snaps)
    entropies = interaction_entropy(side_by_side.counts)
    return side_by_side.sums(entropies)  # one total for each snapshot
