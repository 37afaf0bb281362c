"""Small operations on symmetric sparse matrices that many formulas share."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.types import Array, Floats, Ints, Label, Sparse

# The plain types come first, because checking against Real is slow.
NUMBERS = (float, int, Real, Decimal, np.bool_)
#: Fewer groups than this are not worth a slice of their own.
FEW_GROUPS = 80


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


def with_values(matrix: Sparse, values: Array) -> Sparse:
    """A matrix with the same stored positions and new values."""
    parts = (values, matrix.indices.copy(), matrix.indptr.copy())
    return sparse.csr_array(parts, shape=matrix.shape)


def row_slice(matrix: Sparse, start: int, stop: int | None = None) -> Sparse:
    """`matrix[start:stop]`, several times faster."""
    starts = matrix.indptr[start : None if stop is None else stop + 1]
    entries = slice(starts[0], starts[-1])
    parts = matrix.data[entries], matrix.indices[entries], starts - starts[0]
    return sparse.csr_array(parts, (len(starts) - 1, matrix.shape[1]))


def without_loops(matrix: Any) -> Sparse:
    """Any square array as a sparse float matrix that stores links only: no zero, no diagonal."""
    if len(shape := np.shape(matrix)) != 2 or shape[0] != shape[1]:
        raise ValueError("expected a square matrix; tn.graphs.weight_matrix makes one of a graph")
    is_ready = isinstance(matrix, sparse.csr_array) and matrix.dtype == float
    links = matrix if is_ready else sparse.csr_array(matrix, dtype=float)
    if links.data.all() and not links.diagonal().any():
        return links
    links = with_values(links, np.where(entry_rows(links) == links.indices, 0.0, links.data))
    links.eliminate_zeros()
    return links


def positive_weights(matrix: Any) -> Sparse:
    """A symmetric matrix as sparse weights. Here 0 means no link; negatives and NaN are errors."""
    weights = without_loops(matrix)
    for entry in np.flatnonzero(~np.isfinite(weights.data) | (weights.data < 0))[:1]:
        row, column = entry_rows(weights)[entry], weights.indices[entry]
        checked_weight(int(row), int(column), float(weights.data[entry]))
    return weights


def checked_weight(a: Label, b: Label, weight: Any) -> float:
    """The weight of the link between a and b, if it is a finite number above 0."""
    if not isinstance(weight, NUMBERS) or not 0 < float(weight) < np.inf:
        raise ValueError(
            f"the link between {a!r} and {b!r} has weight {weight!r}, but a weight must be a "
            "finite number above 0: mend or remove the link, or ignore weights with weight=None"
        )
    return float(weight)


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


def row_merger(
    bounds: Ints, members: Ints, merge: np.ufunc = np.bitwise_or
) -> tuple[Ints, Callable[[Array], Array]]:
    """The groups `members[bounds[g] : bounds[g + 1]]`, largest first, and what merges their rows.

    This is how searches, journeys and outbreaks cross all their links at once. No group is empty.
    """
    # In this order the groups with a j-th member form a slice, and one step serves them all. That
    # is several times faster than `reduceat`, which is left with the tails of the largest few.
    sizes = bounds[1:] - bounds[:-1]
    order = (~sizes.astype(np.min_scalar_type(sizes.max(initial=0)))).argsort(kind="stable")
    first, larger = bounds[order], len(sizes) - np.bincount(sizes, minlength=2).cumsum()
    depth = np.count_nonzero(larger > FEW_GROUPS) or 1
    slices = [members[j:].take(first[:count]) for j, count in enumerate(larger[:depth].tolist())]
    extra = sizes[order[: larger[depth]]] - depth
    starts = extra.cumsum() - extra
    skips = (first[: len(extra)] - starts).repeat(extra)
    tails = members[depth:].take(skips + np.arange(len(skips)))

    def merged(rows: Array) -> Array:
        total = rows.take(slices[0], axis=0)
        for part in slices[1:]:
            merge(head := total[: len(part)], rows.take(part, axis=0), out=head)
        merge(head := total[: len(extra)], merge.reduceat(rows.take(tails, 0), starts), out=head)
        return total

    return order, merged


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Elementwise division in which x/0 is 0, the convention of all three papers."""
    out = np.zeros(np.broadcast_shapes(np.shape(numerator), np.shape(denominator)))
    return np.divide(numerator, denominator, out=out, where=np.asarray(denominator) != 0)
