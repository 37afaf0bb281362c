"""A score for every pair of nodes, looked up by the user's own labels."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet._internal.checks import check_count
from tempnet._internal.ties import descending_order
from tempnet._internal.types import Array, Bools, Floats, Label, Sparse
from tempnet.blockwise import Blockwise, fits_one_block, row_blocks
from tempnet.network.arithmetic import LabelledArithmetic, needs_array
from tempnet.network.best_pairs import best_pairs
from tempnet.network.candidates import Candidates
from tempnet.network.explained import Terms
from tempnet.network.labels import label_index, locate, positions_of
from tempnet.network.pair_matrix import pair_matrix
from tempnet.network.summary import Summary


class Scores(LabelledArithmetic):
    """The result of `predict` or `similarity`. Its brackets always take two labels.

    `top` never lists a pair that could not link, and both functions give it 0: a node with itself,
    a node with no event yet, or two nodes on one side of a two-mode network.

    Arithmetic, comparisons, `round`, `clip` and NumPy's elementwise functions give scores again,
    and `max`, `sum` and their like are those of the N×N array. For anything else, use `to_numpy`.
    A large network's scores are computed a block at a time, on request.

    :param nodes: the labels of the rows.
    :param matrix: a symmetric N×N matrix of scores, in the order of `nodes`.
    :param known: a sparse matrix of the pairs already linked; `None` means that none is.
    :param new_only: whether `top` leaves out the pairs already linked, unless told otherwise.
    :param candidates: the pairs that `top` may list, as from `Events.candidates`; `None` is all.
    :param terms: a function from the positions u < v of a pair to the table that `explain`
        gives; `None` means that there is nothing to explain.

    >>> scores = Scores(["a", "b", "c"], np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0]]))
    >>> scores["c", "a"], (scores * scores)["c", "a"], (scores > 2)["c", "a"]
    (3.0, 9.0, True)
    >>> scores.top(2)
      source target  score
    0      a      c    3.0
    1      b      c    2.0
    """

    #: Float, but for the result of a comparison, which is true or false.
    dtype: np.dtype = np.dtype(float)

    def __init__(
        self,
        nodes: list[Label],
        matrix: Any,
        known: Sparse | None = None,
        *,
        new_only: bool = False,
        candidates: Candidates | None = None,
        terms: Terms | None = None,
    ) -> None:
        size = len(nodes)
        self.nodes = list(nodes)
        self.new_only = new_only
        self._terms = terms
        self.known = sparse.csr_array((size, size)) if known is None else known
        self.candidates = candidates or Candidates(np.ones(size, dtype=bool))
        self.matrix = pair_matrix(matrix, self.nodes)
        if fits_one_block(size):
            self.matrix = Blockwise.of(_mirrored(self.matrix.toarray()))

    def __getitem__(self, pair: tuple[Label, Label]) -> float:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise needs_array("a score belongs to two nodes, as in scores[a, b]")
        u, v = sorted(locate(label, self._position) for label in pair)
        return self._rows(slice(u, u + 1))[0, v].item()

    def top(self, k: int = 10, *, new_only: bool | None = None, node: Label = None) -> pd.DataFrame:
        """The k best of the pairs that could link, with ties in label order.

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
            self._check_known(row)
            partners = np.flatnonzero(may_list(slice(row, row + 1)))
            own_scores = self.matrix[row]
            v = partners[descending_order(own_scores[partners])[:k]]
            u = np.full(len(v), row)
            scores = own_scores[v]
        labels = label_index(self.nodes)
        return pd.DataFrame({"source": labels[u], "target": labels[v], "score": scores})

    def explain(self, source: Label, target: Label) -> pd.DataFrame:
        """Why the default forecast gives a pair its chance p.

        Each row has a `term` in words and its `log_odds`. These add up to ln(p / (1 − p)), and
        `chance_so_far` shows the same sum as a chance, so its last entry is p. After the starting
        point, the largest effects come first. They describe the model, and are no causes.

        :param source: the label of one node.
        :param target: the label of the other.

        >>> import tempnet as tn
        >>> scores = tn.predict(tn.toys.osam_events().snapshots(1))
        >>> why = scores.explain(1, 3)
        >>> why["term"][0]
        'starting point for a recurring pair'
        >>> bool(np.isclose(why["chance_so_far"].iloc[-1], scores[1, 3]))
        True
        """
        if self._terms is None:
            raise ValueError(
                "only the default forecast has terms to explain: use tn.predict(snaps) on "
                "snapshots with links, before any arithmetic on its scores"
            )
        u, v = sorted(locate(label, self._position) for label in (source, target))
        self._check_known(u)
        self._check_known(v)
        if not self.candidates.mask(slice(u, u + 1))[0, v]:
            reason = "are one node" if u == v else "are on one side of a two-mode network"
            raise ValueError(f"{source!r} and {target!r} {reason}, so they cannot link")
        return self._terms(u, v)

    def to_numpy(self) -> Array:
        """The N×N array, in the order of `nodes`."""
        whole = self.matrix.toarray()
        if not fits_one_block(len(whole)):
            whole = _mirrored(whole)
        return whole.astype(self.dtype, copy=False)

    def describe(self, best: int = 5) -> Summary:
        """How many pairs are scored and already linked, and the best few.

        :param best: how many of the best pairs to show.
        """
        facts: dict[str, Any] = {"nodes": len(self.nodes), "pairs": self.candidates.count()}
        facts["already linked"] = int(self.known.count_nonzero()) // 2
        for place, (a, b, score) in enumerate(self.top(best).itertuples(index=False), 1):
            facts[f"top {place}"] = f"{a!r} and {b!r}: {score:z.3g}"
        return Summary("Scores", facts)

    def __repr__(self) -> str:
        return f"<Scores for the pairs of {len(self.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        # Finding a large network's best pairs takes too long for a mere display.
        return self.describe(best=5 if fits_one_block(len(self.nodes)) else 0)._repr_html_()

    @cached_property
    def _position(self) -> dict[Label, int]:
        return positions_of(self.nodes)

    def _check_known(self, row: int) -> None:
        if not self.candidates.known[row]:
            node = self.nodes[row]
            raise ValueError(f"{node!r} has no event yet, so nothing says who its partners are")

    def _rows(self, rows: slice) -> Array:
        return self.matrix.rows(rows).astype(self.dtype, copy=False)

    def _may_list(self, rows: slice, new_only: bool) -> Bools:
        may_list = self.candidates.mask(rows)
        if new_only:
            may_list[self.known[rows].nonzero()] = False
        return may_list

    def _pair_by_pair(self, function: Callable[..., Any], operands: Sequence[Any]) -> Scores:
        """`function` of scores, numbers and symmetric matrices, for each pair."""
        labelled = [operand for operand in operands if isinstance(operand, Scores)]
        if any(scores.nodes != self.nodes for scores in labelled):
            raise ValueError("these scores are for different nodes, so they cannot be combined")
        candidates = _joined([scores.candidates for scores in labelled])
        known = sum((scores.known for scores in labelled), self.known).astype(bool)
        new_only = all(scores.new_only for scores in labelled)
        operands = [self._as_operand(operand) for operand in operands]
        for operand in operands:
            if isinstance(operand, Scores) and not any(operand is x for x in labelled):
                candidates = _with_scored_nodes(candidates, operand.matrix)

        def score_rows(rows: slice) -> Array:
            blocks = [x._rows(rows) if isinstance(x, Scores) else x for x in operands]
            # The pairs that are not scored hold 0, and must not cause warnings of their own.
            with np.errstate(divide="ignore", invalid="ignore"):
                block = function(*blocks)
            is_undefined = np.isnan(block)
            if is_undefined.any(where=candidates.mask(rows)):
                raise needs_array("the result is NaN for some pairs, as 0/0 is")
            block = np.where(is_undefined, np.zeros(1, block.dtype), block)
            return block

        matrix = Blockwise(len(self), score_rows)
        result = Scores(self.nodes, matrix, known, new_only=new_only, candidates=candidates)
        if score_rows(slice(0, 0)).dtype == bool:
            result.dtype = np.dtype(bool)
        return result

    def _as_operand(self, operand: Any) -> Any:
        """A number stays a number, and a matrix becomes scores for our nodes."""
        if isinstance(operand, Scores) or np.ndim(operand) == 0:
            return operand
        try:
            # A copy, since a large network's result is computed later.
            scores = Scores(self.nodes, operand.copy() if hasattr(operand, "copy") else operand)
        except ValueError:
            raise needs_array("scores combine with numbers and symmetric N×N matrices") from None
        if getattr(operand, "dtype", None) == np.dtype(bool):
            scores.dtype = operand.dtype
        return scores


def _with_scored_nodes(candidates: Candidates, matrix: Blockwise) -> Candidates:
    """The candidates, and the nodes that a plain matrix knows of, though not on which side."""
    if candidates.known.all():
        return candidates
    is_scored = np.concatenate([block.any(axis=1) for _, block in matrix.blocks()])
    if candidates.known[is_scored].all():
        return candidates
    return Candidates(candidates.known | is_scored)


def _joined(several: list[Candidates]) -> Candidates:
    """The pairs of the nodes that any of them knows, across the sides if all agree on those."""
    known = np.any([candidates.known for candidates in several], axis=0)
    sides = [candidates.side for candidates in several if candidates.side is not None]
    if len(sides) < len(several):
        return Candidates(known)
    side = np.any(sides, axis=0)
    agree = all((side == each.side)[each.known].all() for each in several)
    return Candidates(known, side if agree else None)


def _mirrored(square: Floats) -> Floats:
    """Copy the upper triangle over the lower, so that rounding cannot part (u, v) from (v, u)."""
    for rows in row_blocks(len(square)):
        below_diagonal = np.tri(rows.stop - rows.start, len(square), rows.start, dtype=bool)
        square[rows] = np.where(below_diagonal, square[:, rows].T, square[rows])
    return square
