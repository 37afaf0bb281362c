"""A score for every pair of nodes, looked up by the user's own labels."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet._internal.checks import check_count
from tempnet._internal.ranks import descending_order, tie_band
from tempnet._internal.types import Floats, Ints, Label, Sparse
from tempnet.blockwise import BLOCK_ENTRIES, Blockwise
from tempnet.network.labels import label_index, locate, positions_of
from tempnet.network.summary import Summary


class Scores(Blockwise):
    """The result of `predict` or `similarity`. A node's score with itself is 0.

    `matrix` is symmetric and N×N, in the order of `nodes`; `known` marks the pairs that are
    already linked, and `new_only` is the default of `top`. A large network's scores are computed
    a block at a time, on request. Sums and multiples of scores are scores, and other arithmetic
    gives an N×N array.

    >>> scores = Scores(["a", "b", "c"], np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0]]))
    >>> scores["c", "a"], (scores + scores / 2)["c", "a"]
    (3.0, 4.5)
    >>> scores.top(2)
      source target  score
    0      a      c    3.0
    1      b      c    2.0
    """

    _labelled = True

    def __init__(
        self,
        nodes: list[Label],
        matrix: Any,
        known: Sparse | None = None,
        *,
        new_only: bool = False,
    ) -> None:
        self.nodes, self.new_only = list(nodes), new_only
        self.known = sparse.csr_array((len(nodes), len(nodes))) if known is None else known
        self.matrix = pair_matrix(matrix, self.nodes)
        self._whole = self.matrix.toarray() if len(nodes) ** 2 <= BLOCK_ENTRIES else None
        if self._whole is not None:
            self.matrix = Blockwise.of(self._whole)
        super().__init__(len(nodes), self.matrix.add_rows)
        self._terms = self.matrix._terms

    @cached_property
    def _position(self) -> dict[Label, int]:
        return positions_of(self.nodes)

    def __getitem__(self, pair: tuple[Label, Label]) -> float:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ValueError(f"a score belongs to two nodes, as in scores[a, b], not {pair!r}")
        return float(self.matrix[tuple(locate(label, self._position) for label in pair)])

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        labelled = [x for x in inputs if isinstance(x, Scores)]
        if any(scores.nodes != self.nodes for scores in labelled):
            raise ValueError("these scores are for different nodes, so they cannot be combined")
        result = super().__array_ufunc__(ufunc, method, *inputs, **options)
        if not isinstance(result, Blockwise):
            return result
        known = sum((x.known for x in labelled), self.known).astype(bool)
        return Scores(self.nodes, result, known, new_only=all(x.new_only for x in labelled))

    def to_numpy(self) -> Floats:
        """The N×N array, in the order of `nodes`."""
        return self.matrix.toarray() if self._whole is None else self._whole.copy()

    def top(self, k: int = 10, *, new_only: bool | None = None, node: Label = None) -> pd.DataFrame:
        """The k best pairs, ties in label order; with `node`, that node's k best partners.

        `new_only` leaves out the pairs already linked. It is on for the scores of `similarity`,
        which looks for missing links, and off for a forecast, where a pair may link again.
        """
        check_count("k", k, least=0)
        new_only = self.new_only if new_only is None else new_only
        if node is None:
            u, v, values = self._best_pairs(k, new_only)
        else:
            row = locate(node, self._position)
            linked = self.known[[row]].nonzero()[1].tolist() if new_only else []
            v, values = np.delete(np.arange(len(self.nodes)), [row, *linked]), self.matrix[row]
            v = v[descending_order(values[v])[:k]]
            u, values = np.full(len(v), row), values[v]
        labels = label_index(self.nodes)
        return pd.DataFrame({"source": labels[u], "target": labels[v], "score": values})

    def _best_pairs(self, k: int, new_only: bool) -> tuple[Ints, Ints, Floats]:
        size = len(self.nodes)
        pairs, values = np.empty(0, dtype=np.int64), np.empty(0)
        for start, block in self.matrix.blocks() if k else ():
            is_full = len(values) == k
            eligible = block > tie_band(values[-1])[1] if is_full else np.ones(block.shape, bool)
            eligible[:, : len(block)] &= ~np.tri(len(block), dtype=np.bool_)
            if new_only:
                eligible[self.known[start : start + len(block), start:].nonzero()] = False
            cells = np.flatnonzero(eligible)
            cells = cells[_contenders(block.ravel()[cells], k)]
            u, v = np.divmod(cells, block.shape[1])
            pairs = np.concatenate([pairs, (u + start) * size + v + start])
            values = np.concatenate([values, block[u, v]])
            best = descending_order(values)[:k]
            pairs, values = pairs[best], values[best]
        return *np.divmod(pairs, max(size, 1)), values

    def describe(self, best: int = 5) -> Summary:
        """How many pairs are scored and already linked, and the best few."""
        size = len(self.nodes)
        facts: dict[str, Any] = {"nodes": size, "pairs": size * (size - 1) // 2}
        facts["already linked"] = int(self.known.count_nonzero()) // 2
        for place, (a, b, score) in enumerate(self.top(best).itertuples(index=False), 1):
            facts[f"top {place}"] = f"{a!r} and {b!r}: {score:z.3g}"
        return Summary("Scores", facts)

    def __repr__(self) -> str:
        return f"<Scores for the pairs of {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        # Finding a large network's best pairs takes too long for a mere display.
        return self.describe(best=0 if self._whole is None else 5)._repr_html_()


def pair_matrix(result: Any, nodes: list[Label]) -> Blockwise:
    """What a method returned, checked to be one finite score for each pair of the nodes."""
    if isinstance(result, Scores):
        if result.nodes != nodes:
            raise ValueError("the method returned scores for other nodes than it was given")
        return result.matrix
    if isinstance(result, pd.DataFrame) and set(result.index) == set(result.columns) == set(nodes):
        result = result.loc[nodes, nodes]
    if np.shape(result) != (len(nodes), len(nodes)):
        raise ValueError(
            f"a method must return a {len(nodes)}×{len(nodes)} matrix, one row a node, "
            f"not a {type(result).__name__} of shape {np.shape(result)}"
        )
    if isinstance(result, Blockwise):
        return result
    if sparse.issparse(result):
        matrix = sparse.csr_array(result, dtype=float)
        values = matrix.data
    else:
        values = matrix = np.asarray(result, dtype=float)
    if not np.isfinite(values).all():
        raise ValueError("the method returned a score that is NaN or infinite")
    if values.size and abs(matrix - matrix.T).max() > 1e-6 * np.abs(values).max():
        raise ValueError("links are undirected, so a method must return a symmetric matrix")
    return Blockwise.of(matrix)


def _contenders(values: Floats, k: int) -> Ints:
    """Positions of all that beats the k-th best value, and of the first k that tie with it."""
    if len(values) <= k:
        return np.arange(len(values))
    low, high = tie_band(np.sort(values)[-k])
    tied = np.flatnonzero((values >= low) & (values <= high))[:k]
    return np.union1d(np.flatnonzero(values > high), tied)
