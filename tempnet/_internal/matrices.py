"""Small operations on symmetric sparse matrices that many formulas share."""

from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.types import Array, Floats, Ints, Sparse


def symmetric(u: Ints, v: Ints, values: Array, size: int) -> Sparse:
    """The symmetric matrix with `values` at (u, v) and (v, u); repeated pairs add up."""
    # With sorted u < v, this order leaves each row's columns sorted and spares SciPy a sort.
    rows = np.concatenate([v, u], dtype=np.int32)
    columns = np.concatenate([u, v], dtype=np.int32)
    data = np.concatenate([values, values], dtype=float)
    return sparse.csr_array((data, (rows, columns)), shape=(size, size))


def entry_rows(matrix: Sparse) -> Ints:
    """The row of each stored entry, to go with `matrix.indices` and `matrix.data`."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def entry_ends(block: Sparse, rows: slice = slice(0, None)) -> tuple[Ints, Ints]:
    """The two nodes of each stored entry, in a block that holds these rows of a matrix."""
    return entry_rows(block) + rows.start, block.indices


def with_values(matrix: Sparse, values: Array) -> Sparse:
    """A matrix with the same stored positions and new values."""
    parts = (values, matrix.indices.copy(), matrix.indptr.copy())
    return sparse.csr_array(parts, shape=matrix.shape)


def without_loops(matrix: Any) -> Sparse:
    """Any square array as a sparse float matrix that stores links only: no zero, no diagonal."""
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError("expected a square matrix; tn.graphs.weight_matrix makes one of a graph")
    is_ready = isinstance(matrix, sparse.csr_array) and matrix.dtype == float
    links = matrix if is_ready else sparse.csr_array(matrix, dtype=float)
    if links.data.all() and not links.diagonal().any():
        return links
    links = with_values(links, np.where(entry_rows(links) == links.indices, 0.0, links.data))
    links.eliminate_zeros()
    return links


def unweighted(matrix: Any) -> Sparse:
    """The 0/1 adjacency matrix of a weighted network, without self-loops."""
    links = without_loops(matrix)
    return with_values(links, np.ones(links.nnz))


def degrees(links: Sparse) -> Floats:
    """Each node's number of neighbours, in a matrix that stores links only."""
    return np.diff(links.indptr).astype(float)


def active_part(links: Sparse) -> tuple[Ints, Sparse]:
    """The nodes that have a link, and the matrix among them alone."""
    is_active = np.diff(links.indptr) > 0
    active = np.flatnonzero(is_active)
    if len(active) == len(is_active):
        return active, links
    renumber = np.cumsum(is_active, dtype=links.indices.dtype) - 1
    indptr = np.append(links.indptr[active], links.indptr[-1])
    parts = (links.data, renumber[links.indices], indptr)
    return active, sparse.csr_array(parts, shape=(len(active), len(active)))


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Elementwise division in which x/0 is 0, the convention of all three papers."""
    out = np.zeros(np.broadcast_shapes(np.shape(numerator), np.shape(denominator)))
    return np.divide(numerator, denominator, out=out, where=np.asarray(denominator) != 0)
