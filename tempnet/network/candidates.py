"""Which pairs of nodes could link, and so are scored, listed and judged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tempnet._internal.types import Bools, Ints

#: Each link beyond the number of nodes closes a cycle, and by chance half of all cycles are odd.
#: So a one-mode network passes for two-mode about once in 2²⁰ times.
SURPLUS_LINKS = 20


@dataclass(frozen=True, eq=False)
class Candidates:
    """The pairs of two different nodes that are both `known`, and not on the same `side`.

    :param known: for each node, whether it has been seen.
    :param side: for each node, whether it is on the second side; None in a one-mode network.

    >>> users_and_item = Candidates(np.array([True, True, True]), np.array([False, False, True]))
    >>> users_and_item.count(), users_and_item.mask()[0].tolist()
    (2, [False, False, True])
    """

    known: Bools
    side: Bools | None = None

    def allows(self, u: Ints, v: Ints) -> Bools:
        """Whether each pair (u, v) of positions is a candidate.

        :param u: the positions of the pairs' first nodes.
        :param v: those of their second nodes. The two arrays may broadcast.
        """
        differ = u != v if self.side is None else self.side[u] != self.side[v]
        return differ & self.known[u] & self.known[v]

    def mask(self, rows: slice | Ints = slice(None)) -> Bools:
        """These rows of the N×N matrix that marks the candidates.

        :param rows: a slice or an array of positions; by default, all.
        """
        everyone = np.arange(len(self.known))
        return self.allows(everyone[rows, None], everyone)

    def partners(self) -> Ints:
        """How many candidate pairs each node is in."""
        nodes = self.known.sum()
        if self.side is None:
            return self.known * (nodes - 1)
        targets = self.side[self.known].sum()
        return self.known * np.where(self.side, nodes - targets, targets)

    def count(self) -> int:
        """How many candidate pairs there are."""
        return int(self.partners().sum()) // 2


def shows_two_sides(source: Ints, target: Ints) -> bool:
    """Whether no node is both a source and a target, over too many links to be an accident."""
    if np.isin(source, target).any():
        return False
    links = len(pd.unique(source * (target.max(initial=0) + 1) + target))
    nodes = len(pd.unique(source)) + len(pd.unique(target))
    return links >= nodes + SURPLUS_LINKS
