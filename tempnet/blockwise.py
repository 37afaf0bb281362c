"""Symmetric N×N matrices that are produced a block of rows at a time, never held whole."""

import math
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from scipy import sparse

from tempnet._internal.limits import check_dense
from tempnet._internal.progress import progress
from tempnet._internal.types import Array, Floats, Ints, Sparse

#: What a method may return for all pairs of nodes.
type Matrix = Array | Sparse | Blockwise

#: Entries in one block: 64 MB of floats.
BLOCK_ENTRIES = 8_000_000
#: The methods that a `Blockwise` borrows from its N×N array.
ARRAY_METHODS = {
    *("all", "any", "argmax", "argmin", "max", "mean", "min", "std", "sum"),
    *("astype", "diagonal", "nonzero", "round", "tolist"),
}


class Blockwise(NDArrayOperatorsMixin):
    """A symmetric matrix M with a zero diagonal, given by a function that computes its rows.

    It behaves as a matrix. Sums and multiples are blockwise too, and indexing computes only the
    rows that it needs. Anything else, such as ``M.max()`` or ``M @ M``, makes the N×N array.

    :param size: the number of nodes.
    :param score_rows: a function from a slice to those whole rows of M, dense or sparse.
        It computes them afresh, or slices them from an array. Their diagonal is ignored.

    >>> degree = np.array([1, 2, 3])
    >>> products = Blockwise(3, lambda rows: np.outer(degree[rows], degree))
    >>> (products / 2)[0].tolist()
    [0.0, 1.0, 1.5]
    """

    ndim = 2
    dtype = np.dtype(float)
    __hash__ = object.__hash__

    def __init__(self, size: int, score_rows: Callable[[slice], Any]) -> None:
        self.size = size
        self.score_rows = score_rows

    @staticmethod
    def of(matrix: Matrix) -> Blockwise:
        """Any symmetric matrix as a `Blockwise`.

        :param matrix: a symmetric matrix, dense, sparse or already blockwise.
        """
        if isinstance(matrix, Blockwise):
            return matrix
        whole: Any = sparse.csr_array(matrix) if sparse.issparse(matrix) else np.asarray(matrix)
        return Blockwise(whole.shape[0], lambda rows: whole[rows])

    @staticmethod
    def zeros(size: int) -> Blockwise:
        """The matrix in which every pair scores 0.

        :param size: the number of nodes.
        """
        return Blockwise.weighted_sum(size, [])

    @staticmethod
    def embed(part: Matrix, nodes: Ints, size: int) -> Blockwise:
        """The matrix that equals `part` among some of the nodes, and is 0 elsewhere.

        :param part: the matrix among `nodes`.
        :param nodes: increasing row numbers.
        :param size: the number of all the nodes.
        """
        inner = Blockwise.of(part)

        def score_rows(rows: slice) -> Sparse:
            # How many of `nodes` come before each row, and before the end of the last row.
            before = np.searchsorted(nodes, np.arange(rows.start, rows.stop + 1))
            block = inner.rows(slice(before[0], before[-1]))
            columns = np.tile(nodes, len(block))
            row_starts = (before - before[0]) * len(nodes)
            return sparse.csr_array((block.ravel(), columns, row_starts), (len(before) - 1, size))

        return inner if len(nodes) == size else Blockwise(size, score_rows)

    @staticmethod
    def weighted_sum(size: int, terms: Sequence[tuple[float, Matrix]]) -> Blockwise:
        """Σ weight × matrix. With no terms it is 0.

        :param size: the number of nodes.
        :param terms: (weight, matrix) pairs.
        """
        parts = []
        for weight, matrix in terms:
            # A sum of sums becomes one long sum, or it would nest too deeply to run.
            if not isinstance(matrix, WeightedSum):
                parts.append((weight, Blockwise.of(matrix)))
            elif weight == 1:
                parts += matrix.terms
            else:
                parts += [(weight * inner, part) for inner, part in matrix.terms]
        return WeightedSum(size, parts)

    @property
    def shape(self) -> tuple[int, int]:
        """(N, N)."""
        return self.size, self.size

    @property
    def T(self) -> Blockwise:
        """The transpose, which is the matrix itself."""
        return self

    def rows(self, rows: slice) -> Floats:
        """M[rows, :], as a new dense array.

        :param rows: a slice of consecutive rows.
        """
        if not isinstance(rows, slice) or rows.step not in (None, 1):
            raise ValueError(f"rows takes a slice of consecutive rows, not {rows!r}")
        start, stop, _ = rows.indices(self.size)
        if start >= stop:
            return np.zeros((0, self.size))
        scored = self.score_rows(slice(start, stop))
        if sparse.issparse(scored):
            scored = scored.toarray()
        # This copies a view of another array, which we must not write to.
        block = np.require(scored, float, ["C_CONTIGUOUS", "OWNDATA", "ENSUREARRAY"])
        if block.shape != (stop - start, self.size):
            raise ValueError(f"score_rows must give whole rows of {self.size}, not {block.shape}")
        np.fill_diagonal(block[:, start:stop], 0)
        if np.isnan(block.max()):
            raise ValueError("the method returned a score that is NaN")
        return block

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        """(rows, M[rows, :]) for consecutive slices of rows that together cover the matrix."""
        for rows in progress(row_blocks(self.size), desc="scoring pairs", unit="block"):
            yield rows, self.rows(rows)

    def toarray(self) -> Floats:
        """The whole matrix, as a new dense array."""
        check_dense(self.size, "the whole score matrix", "ask for the top pairs instead")
        if fits_one_block(self.size):
            return self.rows(slice(None))
        whole = np.empty(self.shape)
        for rows, block in self.blocks():
            whole[rows] = block
        return whole

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.toarray().astype(dtype, copy=False)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """Every operator arrives here, as does every elementwise function of NumPy."""
        if any(hasattr(operand, "nodes") for operand in inputs):
            return NotImplemented  # `Scores` takes over, so that its labels survive
        if any(isinstance(out, Blockwise) for out in options.get("out", ())):
            del options["out"]  # there is no array to write to, so `a += b` makes a new matrix
        if method == "__call__" and not options and (terms := _linear_terms(ufunc, inputs)):
            return Blockwise.weighted_sum(self.size, terms)
        arrays = [x.toarray() if hasattr(x, "toarray") else x for x in inputs]
        return getattr(ufunc, method)(*arrays, **options)

    def __getitem__(self, key: Any) -> Any:
        row_key, *rest = key if isinstance(key, tuple) else (key,)
        if row_key is None or row_key is ... or np.ndim(row_key) > 1:
            return self.toarray()[key]
        wanted = np.arange(self.size)[row_key]
        if not isinstance(row_key, slice):
            distinct, place = np.unique(wanted, return_inverse=True)
            return self._take(distinct)[place.reshape(wanted.shape), *rest]
        if row_key == slice(None) and len(rest) == 1:
            return self[rest[0]].T  # by symmetry, a few columns are a few rows
        return self._take(wanted)[:, *rest]

    def _take(self, wanted: Ints) -> Floats:
        """The rows with these numbers."""
        check_dense(math.isqrt(len(wanted) * self.size), "that many rows", "take fewer")
        table = np.empty((len(wanted), self.size))
        for rows in row_blocks(self.size):
            is_here = (wanted >= rows.start) & (wanted < rows.stop)
            here = wanted[is_here]
            if len(here):
                block = self.rows(slice(here.min(), here.max() + 1))
                table[is_here] = block[here - here.min()]
        return table

    def __getattr__(self, name: str) -> Any:
        if name not in ARRAY_METHODS:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return lambda *arguments, **options: getattr(self.toarray(), name)(*arguments, **options)

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Floats]:
        return iter(self.toarray())

    def __repr__(self) -> str:
        return f"<Blockwise: a symmetric {self.size:,}×{self.size:,} matrix>"


class WeightedSum(Blockwise):
    """Σ weight × matrix, over the (weight, matrix) pairs in `terms`."""

    def __init__(self, size: int, terms: list[tuple[float, Blockwise]]) -> None:
        self.size = size
        self.terms = terms

    def score_rows(self, rows: slice) -> Floats:
        total = np.zeros((rows.stop - rows.start, self.size))
        for weight, matrix in self.terms:
            if weight:
                add_block(total, weight, matrix.score_rows(rows))
        return total


def add_block(total: Floats, weight: float, block: Any) -> None:
    """`total += weight * block`, without making a sparse block dense."""
    if np.shape(block) != total.shape:
        raise ValueError(f"a term of shape {np.shape(block)} cannot be added to {total.shape}")
    if sparse.issparse(block):
        block = block.tocsr()
        first_cell_of_row = np.arange(0, total.size, total.shape[1])
        cells = np.repeat(first_cell_of_row, np.diff(block.indptr))
        cells += block.indices
        np.add.at(total.reshape(-1), cells, weight * block.data)
    else:
        total += weight * np.asarray(block)


def row_blocks(size: int) -> list[slice]:
    """The rows of a size×size matrix, cut into blocks of at most `BLOCK_ENTRIES` entries."""
    height = max(BLOCK_ENTRIES // max(size, 1), 1)
    return [slice(start, min(start + height, size)) for start in range(0, size, height)]


def fits_one_block(size: int) -> bool:
    """Whether a size×size matrix is small enough to hold whole."""
    return size**2 <= BLOCK_ENTRIES


def _linear_terms(ufunc: np.ufunc, inputs: tuple[Any, ...]) -> list[tuple[Any, Matrix]]:
    """A sum or a multiple of matrices as (weight, matrix) terms. Other operations give none."""
    if ufunc is np.negative:
        return [(-1, inputs[0])]
    if ufunc not in (np.add, np.subtract, np.multiply, np.divide):
        return []
    left, right = inputs
    if ufunc is np.multiply and _is_finite_number(left):
        return [(left, right)]
    if ufunc is np.multiply and _is_finite_number(right):
        return [(right, left)]
    if ufunc is np.divide and _is_finite_number(right) and right != 0:
        return [(1 / right, left)]
    if ufunc is np.add and _is_finite_number(left) and left == 0:
        return [(1, right)]  # Python's `sum` starts from 0
    if ufunc in (np.add, np.subtract) and np.shape(left) == np.shape(right):
        sign = 1 if ufunc is np.add else -1
        if _can_be_a_term(left) and _can_be_a_term(right):
            return [(1, _own_copy(left)), (sign, _own_copy(right))]
    return []


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _can_be_a_term(matrix: Any) -> bool:
    """A sparse matrix can, if it too is symmetric with a zero diagonal."""
    if sparse.issparse(matrix):
        return not (matrix != matrix.T).nnz and not matrix.diagonal().any()
    return isinstance(matrix, Blockwise)


def _own_copy(matrix: Any) -> Matrix:
    """A sum is computed later, and by then a sparse matrix might have been changed."""
    return matrix.copy() if sparse.issparse(matrix) else matrix
