"""Walks of two and three steps between two nodes: a feature of both learned models."""

import numpy as np
from scipy import sparse

from tempnet._internal.matrices import degrees
from tempnet._internal.types import Array, Floats, Ints, Sparse

#: Added before each logarithm, so that "nothing" is low and yet finite.
FLOOR = 0.1
#: Walks are counted among at most this many nodes, which keeps their table to 32 MB.
CORE = 2_000


class Walks:
    """Resource allocation along two steps and along three, in units of the mean tie of a pair.

    `ties` is the symmetric matrix w of link weights. With D = diag(1 / strength), the walks are
    r⁽²⁾ = w D w and r⁽³⁾ = w D r⁽²⁾. Each becomes the feature ln(r / mean tie + 0.1). Only walks
    among the `core` nodes of greatest strength count.

    >>> path = sparse.csr_array([[0.0, 1, 0], [1, 0, 1], [0, 1, 0]])
    >>> Walks(path).features(np.array([0, 0]), np.array([1, 2]))["2 steps"].round(3).tolist()
    [-2.303, 0.203]
    """

    def __init__(self, ties: Sparse, core: int = CORE) -> None:
        strength = ties.sum(axis=1)
        nodes = _strongest(strength, core)
        #: Each node's place in the core. All the others share a last place, which has no ties.
        self.place = np.full(len(strength), len(nodes))
        self.place[nodes] = np.arange(len(nodes))
        ties = ties[nodes][:, nodes]
        ties.resize(len(nodes) + 1, len(nodes) + 1)

        mean_tie = strength[nodes].sum() / len(nodes) ** 2 if len(nodes) else 1.0
        #: w D: one step, divided by the strength of the node that it reaches.
        self.step = ties @ sparse.diags_array(np.append(1 / strength[nodes], 0))
        self.two_steps = (self.step @ (ties / mean_tie)).toarray()

    def features(self, u: Ints, v: Ints) -> dict[str, Array]:
        """Both features for each pair (u[i], v[i]) of positions."""
        # Walks are the same both ways, and quicker to count from the end with fewer neighbours.
        neighbours = degrees(self.step)
        u_has_fewer = neighbours[self.place[u]] <= neighbours[self.place[v]]
        start = self.place[np.where(u_has_fewer, u, v)]
        end = self.place[np.where(u_has_fewer, v, u)]
        # Three steps are one step to a neighbour, and two from there to the end.
        first_steps = self.step[start].tocoo()
        pair = first_steps.row
        neighbour = first_steps.col
        through_neighbour = first_steps.data * self.two_steps[end[pair], neighbour]
        three_steps = np.bincount(pair, through_neighbour, minlength=len(start))
        return _logarithms(self.two_steps[start, end], three_steps)

    def features_of_rows(self, rows: slice) -> dict[str, Array]:
        """Both features for these nodes with every node, as rows of single precision."""
        # We count from the rows' places in the core, and then give each node its place's entry.
        starts, row = np.unique(self.place[rows], return_inverse=True)
        two_steps = self.two_steps[starts]
        three_steps = two_steps @ self.step.T
        among_core = _logarithms(two_steps.astype(np.float32), three_steps.astype(np.float32))
        features = {}
        for name, table in among_core.items():
            row_for_each_node = table[row]
            features[name] = row_for_each_node.take(self.place, axis=1)  # and a column for each
        return features


def _strongest(strength: Floats, core: int) -> Ints:
    """The `core` nodes of greatest strength, but none that is level with one left out."""
    # Choosing between equals would make the result depend on their labels, or on rounding.
    strength = strength.round(9)
    strongest_first = np.sort(strength)[::-1]
    best_left_out = strongest_first[core:].max(initial=0)
    return np.flatnonzero(strength > best_left_out)


def _logarithms(two_steps: Array, three_steps: Array) -> dict[str, Array]:
    return {"2 steps": np.log(two_steps + FLOOR), "3 steps": np.log(three_steps + FLOOR)}
