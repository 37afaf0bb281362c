"""The numbers that describe a pair to the learned forecast: memories, activity and walks."""

from functools import cached_property

import numpy as np

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Array, Bools, Floats, Ints
from tempnet.forecasting.next_window.memories import Memories
from tempnet.forecasting.walks import CORE, FLOOR, Walks
from tempnet.network.candidates import Candidates

#: A feature's name is its view and its memory, as in ("activity", "half-life 4").
type Name = tuple[str, str]


class Features:
    """Three views of each memory, two counts of walks, and a constant, for any pair.

    The views are the pair's own memory, the sum of its two nodes' levels of activity, and the
    mismatch between those levels. `ties` names the memory that weighs the links for the walks.
    """

    def __init__(
        self, memories: Memories, candidates: Candidates, ties: str, core: int = CORE
    ) -> None:
        self.u, self.v, values = memories
        self.candidates = candidates
        self.size = len(candidates.known)
        #: One number, u · N + v, for each pair that has met, in increasing order.
        self.keys = self.u * self.size + self.v
        self.walks = Walks(symmetric(self.u, self.v, np.sqrt(values[ties]), self.size), core)
        self.pair_level = {}
        self.node_level = {}
        for memory, of_pairs in values.items():
            of_nodes = np.bincount(self.u, of_pairs, self.size)
            of_nodes += np.bincount(self.v, of_pairs, self.size)
            self.pair_level[memory] = level(of_pairs, of_pairs.mean())
            self.node_level[memory] = level(of_nodes, of_nodes[candidates.known].mean())

    @cached_property
    def names(self) -> list[Name]:
        """The features' names, in the order of `of_pairs`."""
        return list(self.of_pairs(self.u[:0], self.v[:0]))

    def recurs(self, u: Ints, v: Ints) -> Bools:
        """Whether each pair u < v has been linked before."""
        return self.keys[self._row_if_met(u, v)] == u * self.size + v

    def of_pairs(self, u: Ints, v: Ints) -> dict[Name, Array]:
        """Every feature of each pair u < v. A new pair has no memories, so those features are 0."""
        row = self._row_if_met(u, v)
        recurs = self.recurs(u, v)
        own = {}
        for memory, levels in self.pair_level.items():
            own["pair", memory] = np.where(recurs, levels[row], 0)
        return own | _shared_features(self.node_level, u, v, self.walks.features(u, v))

    def of_rows(self, rows: slice) -> dict[Name, Array]:
        """The features of these nodes with every node, as though no pair had met."""
        everyone = np.arange(self.size)
        walks = self.walks.features_of_rows(rows)
        return _shared_features(self._short_levels, everyone[rows, None], everyone, walks)

    @cached_property
    def _short_levels(self) -> dict[str, Array]:
        """Seven digits are plenty for a chance, and make the work on all pairs twice as quick."""
        return {memory: levels.astype(np.float32) for memory, levels in self.node_level.items()}

    def _row_if_met(self, u: Ints, v: Ints) -> Ints:
        """Each pair's row among those linked before or, if it is new, some other row."""
        return self.keys.searchsorted(u * self.size + v).clip(max=len(self.keys) - 1)


def _shared_features(
    node_level: dict[str, Array], u: Ints, v: Ints, walks: dict[str, Array]
) -> dict[Name, Array]:
    """The features that recurring and new pairs both have. `u` and `v` may broadcast."""
    features = {}
    for memory, levels in node_level.items():
        features["activity", memory] = levels[u] + levels[v]
    for memory, levels in node_level.items():
        features["mismatch", memory] = abs(levels[u] - levels[v])
    for steps, count in walks.items():
        features["walks", steps] = count
    features["constant", ""] = np.ones_like(walks["2 steps"])
    return features


def level(memory: Floats, mean: float) -> Floats:
    """ℓ(m): a memory over its mean, as a logarithm, so that busy and quiet networks look alike."""
    return np.log((memory + FLOOR) / (mean + FLOOR))
