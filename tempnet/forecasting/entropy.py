"""How evenly a node spreads its interactions over its neighbours."""

from typing import Any

import numpy as np

from tempnet._internal.matrices import entry_rows, with_values, without_loops
from tempnet._internal.types import Floats, Sparse


def interaction_shares(counts: Any) -> Sparse:
    """P (eq. 7): row i holds the share of i's events that went to each neighbour.

    :param counts: a symmetric matrix of the numbers of events, such as `snaps[t]`.
    """
    counts = without_loops(counts)
    events = counts.sum(axis=1)
    return with_values(counts, counts.data / events[entry_rows(counts)])


def interaction_entropy(counts: Any) -> Floats:
    """I (eq. 8): −Σ P ln P over each node's neighbours; 0 for a node with fewer than two.

    :param counts: a symmetric matrix of the numbers of events, such as `snaps[t]`.

    >>> from tempnet.toys import oesmnie_events
    >>> interaction_entropy(oesmnie_events().snapshots(1)[0]).round(3).tolist()
    [0.974, 0.0, 0.693, 0.5]
    """
    shares = interaction_shares(counts)
    p = shares.data
    entropy = np.zeros(shares.shape[0])
    np.add.at(entropy, entry_rows(shares), -p * np.log(p))  # each term goes to its row's node
    return entropy
