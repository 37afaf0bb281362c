"""A score for every pair of nodes, looked up by the user's own labels."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.mixins import NDArrayOperatorsMixin
from scipy import sparse

from tempnet._internal.checks import check_count
from tempnet._internal.ranks import descending_order
from tempnet._internal.types import Array, Bools, Floats, Label, Sparse
from tempnet.blockwise import ARRAY_METHODS, Blockwise, fits_one_block, row_blocks
from tempnet.network.best_pairs import best_pairs
from tempnet.network.labels import label_index, locate, positions_of
from tempnet.network.pair_matrix import pair_matrix
from tempnet.network.summary import Summary


class Scores(NDArrayOperatorsMixin):
    """The result of `predict` or `similarity`. A node's score with itself is 0.

    A large network's scores are computed a block at a time, on request. Sums and multiples of
    scores are scores, and other arithmetic gives an N×N array.

    :param nodes: the labels of the rows.
    :param matrix: a symmetric N×N matrix of scores, in the order of `nodes`.
    :param known: a sparse matrix of the pairs already linked; `None` means that none is.
    :param new_only: whether `top` leaves out the pairs already linked, unless told otherwise.

    >>> scores = Scores(["a", "b", "c"], np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0]]))
    >>> scores["c", "a"], (scores + scores / 2)["c", "a"]
    (3.0, 4.5)
    >>> scores.top(2)
      source target  score
    0      a      c    3.0
    1      b      c    2.0
    """

    ndim = 2
    dtype = np.dtype(float)
    __hash__ = object.__hash__

    def __init__(
        self,
        nodes: list[Label],
        matrix: Any,
        known: Sparse | None = None,
        *,
        new_only: bool = False,
    ) -> None:
        self.nodes = list(nodes)
        self.new_only = new_only
        self.known = sparse.csr_array(self.shape) if known is None else known
        self.matrix = pair_matrix(matrix, self.nodes)
        if fits_one_block(len(self.nodes)):
            self.matrix = Blockwise.of(_mirrored(self.matrix.toarray()))

    @property
    def shape(self) -> tuple[int, int]:
        """(N, N)."""
        return len(self.nodes), len(self.nodes)

    @property
    def T(self) -> Scores:
        """The transpose, which is the same scores."""
        return self

    def __getitem__(self, pair: tuple[Label, Label]) -> float:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise ValueError(f"a score belongs to two nodes, as in scores[a, b], not {pair!r}")
        u, v = sorted(locate(label, self._position) for label in pair)
        return float(self.matrix.rows(slice(u, u + 1))[0, v])

    def top(self, k: int = 10, *, new_only: bool | None = None, node: Label = None) -> pd.DataFrame:
        """The k best pairs, with ties in label order.

        :param k: how many pairs to list.
        :param new_only: whether to leave out the pairs already linked. `None` does so for the
            scores of `similarity`, which looks for missing links, and not for a forecast, where a
            pair may link again.
        :param node: the label of a node whose best partners to list; `None` ranks all pairs.
        """
        check_count("k", k, least=0)
        if new_only is None:
            new_only = self.new_only
        may_list = partial(self._may_list, new_only=new_only)
        if node is None:
            u, v, scores = best_pairs(self.matrix, k, may_list)
        else:
            row = locate(node, self._position)
            partners = np.flatnonzero(may_list(slice(row, row + 1)))
            own_scores = self.matrix[row]
            v = partners[descending_order(own_scores[partners])[:k]]
            u = np.full(len(v), row)
            scores = own_scores[v]
        labels = label_index(self.nodes)
        return pd.DataFrame({"source": labels[u], "target": labels[v], "score": scores})

    def to_numpy(self) -> Array:
        """The N×N array, in the order of `nodes`."""
        whole = self.matrix.toarray()
        return whole if fits_one_block(len(whole)) else _mirrored(whole)

    def toarray(self) -> Array:
        """The same as `to_numpy`."""
        return self.to_numpy()

    def describe(self, best: int = 5) -> Summary:
        """How many pairs are scored and already linked, and the best few.

        :param best: how many of the best pairs to show.
        """
        size = len(self.nodes)
        facts: dict[str, Any] = {"nodes": size, "pairs": size * (size - 1) // 2}
        facts["already linked"] = int(self.known.count_nonzero()) // 2
        for place, (a, b, score) in enumerate(self.top(best).itertuples(index=False), 1):
            facts[f"top {place}"] = f"{a!r} and {b!r}: {score:z.3g}"
        return Summary("Scores", facts)

    @cached_property
    def _position(self) -> dict[Label, int]:
        return positions_of(self.nodes)

    def _may_list(self, rows: slice, new_only: bool) -> Bools:
        everyone = np.arange(len(self.nodes))
        may_list = everyone[rows, None] != everyone
        if new_only:
            may_list[self.known[rows].nonzero()] = False
        return may_list

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        labelled = [x for x in inputs if isinstance(x, Scores)]
        if any(scores.nodes != self.nodes for scores in labelled):
            raise ValueError("these scores are for different nodes, so they cannot be combined")
        if any(isinstance(out, Scores) for out in options.get("out", ())):
            del options["out"]
        matrices = [x.matrix if isinstance(x, Scores) else x for x in inputs]
        result = getattr(ufunc, method)(*matrices, **options)
        if not isinstance(result, Blockwise):
            return result
        known = sum((x.known for x in labelled), self.known).astype(bool)
        return Scores(self.nodes, result, known, new_only=all(x.new_only for x in labelled))

    def __getattr__(self, name: str) -> Any:
        if name not in ARRAY_METHODS:
            raise AttributeError(f"'Scores' object has no attribute {name!r}")
        return getattr(self.matrix, name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.to_numpy(), dtype)

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Array]:
        return iter(self.to_numpy())

    def __repr__(self) -> str:
        return f"<Scores for the pairs of {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        # Finding a large network's best pairs takes too long for a mere display.
        return self.describe(best=5 if fits_one_block(len(self.nodes)) else 0)._repr_html_()


def _mirrored(square: Floats) -> Floats:
    """Copy the upper triangle over the lower, so that rounding cannot part (u, v) from (v, u)."""
    for rows in row_blocks(len(square)):
        below_diagonal = np.tri(rows.stop - rows.start, len(square), rows.start, dtype=bool)
        square[rows] = np.where(below_diagonal, square[:, rows].T, square[rows])
    return square
