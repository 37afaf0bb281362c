"""The leading eigenvector of any non-negative matrix: one answer, the same on every call."""

from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.supra_solver import leading_logs
from tempnet._internal.types import Floats, Sparse

#: The solver multiplies entries together, and larger ones could overflow.
MAX_ENTRY = 1e100


def leading_eigenpair(matrix: Any, *, exact: bool = False) -> tuple[float, Floats]:
    """The leading eigenvalue and the unit right eigenvector. A matrix of zeros gets zeros.

    It is the vector that you reach from all ones by multiplying by A + I again and again. Each
    entry is accurate relative to its own size, except on a symmetric matrix with more than 50,000
    entries. There entries are accurate to about 1e-10, and smaller ones are 0.

    :param matrix: a square matrix with no negative entry, dense or sparse
    :param exact: whether even the tiniest entries of a large symmetric matrix must be accurate

    >>> value, vector = leading_eigenpair([[0, 4], [1, 0]])
    >>> round(value, 4), vector.round(4).tolist()
    (2.0, [0.8944, 0.4472])
    """
    value, logs = log_eigenvector(matrix, exact=exact)
    return value, np.exp(logs)


def log_eigenvector(matrix: Any, *, exact: bool = True) -> tuple[float, Floats]:
    """As `leading_eigenpair`, but the entries' natural logarithms, which cannot underflow.

    :param matrix: a square matrix with no negative entry, dense or sparse
    :param exact: whether even the tiniest entries of a large symmetric matrix must be accurate
    """
    return leading_logs(_checked(matrix), exact)


def _checked(given: Any) -> Sparse:
    """A sparse matrix that stores its positive entries, each once and in order."""
    matrix = sparse.csr_array(given, dtype=float)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"the matrix must be square, not {matrix.shape}")
    least = matrix.data.min(initial=1)
    most = matrix.data.max(initial=1)
    if not 0 <= least <= most < MAX_ENTRY:
        raise ValueError("every weight and coupling must be a number from 0 to 1e100")
    if least == 0 or not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    return matrix
