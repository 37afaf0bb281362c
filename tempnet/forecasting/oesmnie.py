"""OESMNIE: gravity similarity in each snapshot, smoothed at a rate set by its entropy."""

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.stack import Stack, stack
from tempnet._internal.types import Floats
from tempnet.forecasting.blend import Blend
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.forecasting.gravity import gravity_similarity, node_mass
from tempnet.forecasting.smoothing import entropy_rates, smooth
from tempnet.network.snapshots import Snapshots


def entropy_sums(snaps: Snapshots | Stack) -> Floats:
    """The total interaction entropy of each snapshot, the numerator of eq. 12."""
    stacked = stack(snaps)
    return stacked.sums(interaction_entropy(stacked.counts))


def oesmnie(
    snaps: Snapshots,
    alpha: float = 0.5,
    *,
    entropy: bool = True,
    centrality: bool = True,
    power: float = 2,
    adaptive: bool = True,
) -> Blend:
    """OESMNIE (eqs. 6–13). The keywords switch its ingredients off, for ablations.

    `entropy` and `centrality` are the two parts of the mass, `power` is the exponent of the
    distance, and `adaptive=False` smooths with a fixed α in place of W.

    >>> import tempnet as tn
    >>> round(tn.predict(tn.toys.oesmnie_events().snapshots(1), "oesmnie")[1, 3], 4)
    1.2117
    """
    check_fraction("alpha", alpha)
    stacked = stack(snaps)  # eq. 6: each snapshot's counts, side by side
    mass = node_mass(stacked.counts, stacked.layer, entropy=entropy, centrality=centrality)  # 7–10
    similarities = stacked.each(gravity_similarity, mass, power)  # eq. 11
    sums = entropy_sums(stacked) if adaptive else np.ones(len(snaps))
    return smooth(similarities, lambda n: entropy_rates(sums[:n], alpha))  # eqs. 12 and 13
