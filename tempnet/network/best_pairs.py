"""The k best pairs of a matrix that is only ever seen a block of rows at a time."""

from collections.abc import Callable

import numpy as np

from tempnet._internal.ties import descending_order, tie_band
from tempnet._internal.types import Bools, Floats, Ints
from tempnet.blockwise import Blockwise


def best_pairs(
    matrix: Blockwise, k: int, may_list: Callable[[slice], Bools]
) -> tuple[Ints, Ints, Floats]:
    """The ends u < v and the scores of the k best pairs. Tied pairs come in the order of (u, v).

    `may_list(rows)` marks the pairs in those rows that compete.
    """
    best = np.empty(0, dtype=np.int64)  # each pair as the one number u · N + v
    scores = np.empty(0)
    for rows, block in matrix.blocks() if k else ():
        is_full = len(best) == k
        to_beat = tie_band(scores[-1])[1] if is_full else -np.inf
        if is_full and block[:, rows.start :].max() <= to_beat:
            continue  # true of most blocks in a large network
        competes = may_list(rows)
        competes[:, : rows.stop] = np.triu(competes[:, : rows.stop], rows.start + 1)
        if is_full:
            competes &= block > to_beat
        cells = np.flatnonzero(competes)
        cells = cells[_contenders(block.take(cells), k)]

        best = np.append(best, rows.start * matrix.size + cells)
        scores = np.append(scores, block.take(cells))
        leaders = descending_order(scores)[:k]
        best = best[leaders]
        scores = scores[leaders]
    u, v = np.divmod(best, max(matrix.size, 1))
    return u, v, scores


def _contenders(scores: Floats, k: int) -> Ints:
    """Positions of all that beats the k-th best score, and of the first k that tie with it."""
    if len(scores) <= k:
        return np.arange(len(scores))
    low, high = tie_band(np.sort(scores)[-k])
    tied = np.flatnonzero((scores >= low) & (scores <= high))[:k]
    return np.union1d(np.flatnonzero(scores > high), tied)
