"""What the eigenvector solvers share: working on a matrix one component at a time."""

from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.types import Array, Floats, Ints, Sparse

#: Components whose leading eigenvalues agree to this relative precision share the lead.
SAME_EIGENVALUE = 1e-10


def shares_lead(values: Any, best: Any) -> Any:
    """Whether eigenvalues reach the best one, but for rounding."""
    return values >= best * (1 - SAME_EIGENVALUE)


def group_max(values: Array, group: Ints) -> Floats:
    """The largest of each group's values, which are not negative."""
    largest = np.zeros(group.max() + 1)
    np.maximum.at(largest, group, values)
    return largest


def first_rows(sizes: Ints) -> Ints:
    """Where each block begins, when blocks of these sizes lie end to end."""
    return np.cumsum(sizes) - sizes


def whole_blocks(matrix: Sparse, rows: Array) -> Sparse:
    """`matrix[rows][:, rows]`, where those rows have no entries in other columns.

    `rows` is a mask or an order. Renumbering the columns is quicker than selecting them.
    """
    if rows.dtype == bool:
        rows = np.flatnonzero(rows)
    size = len(rows)
    new_number = np.empty(matrix.shape[0], dtype=matrix.indices.dtype)
    new_number[rows] = np.arange(size)
    part = matrix[rows]
    columns = new_number.take(part.indices)
    return sparse.csr_array((part.data, columns, part.indptr), shape=(size, size))
