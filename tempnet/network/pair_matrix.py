"""What a method may return: one finite score for each pair of nodes."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet._internal.types import Floats, Label
from tempnet.blockwise import Blockwise
from tempnet.network.candidates import Candidates

#: How far a matrix may be from symmetric, as a share of its largest entry.
ROUNDING = 1e-6


def pair_matrix(result: Any, nodes: list[Label]) -> Blockwise:
    """An array, a sparse matrix, a labelled table or a `Scores`, checked, as a `Blockwise`."""
    size = len(nodes)
    if isinstance(getattr(result, "matrix", None), Blockwise):  # a `Scores`
        if result.nodes != nodes:
            raise ValueError("the method returned scores for other nodes than it was given")
        return result.matrix
    if isinstance(result, pd.DataFrame) and set(result.index) == set(result.columns) == set(nodes):
        result = result.loc[nodes, nodes]
    if np.shape(result) != (size, size):
        raise ValueError(
            f"a method must return a {size}×{size} matrix, one row a node, "
            f"not a {type(result).__name__} of shape {np.shape(result)}"
        )
    if isinstance(result, Blockwise):
        return result

    is_sparse = sparse.issparse(result)
    matrix: Any = sparse.csr_array(result, dtype=float) if is_sparse else np.asarray(result, float)
    values = matrix.data if is_sparse else matrix
    if not np.isfinite(values).all():
        raise ValueError("the method returned a score that is NaN or infinite")
    if values.size and abs(matrix - matrix.T).max() > ROUNDING * np.abs(values).max():
        raise ValueError("links are undirected, so a method must return a symmetric matrix")
    return Blockwise.of(matrix)


def zero_outside(matrix: Blockwise, candidates: Candidates) -> Blockwise:
    """The matrix, with 0 for each pair that is no candidate."""
    if candidates.side is None and candidates.known.all():
        return matrix

    def score_rows(rows: slice) -> Floats:
        block = matrix.score_rows(rows)
        block = block.toarray() if sparse.issparse(block) else block
        return np.where(candidates.mask(rows), block, 0)

    return Blockwise(matrix.size, score_rows)
