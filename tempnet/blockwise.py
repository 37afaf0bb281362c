"""Symmetric N×N matrices that are produced a block of rows at a time, never held whole."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from scipy import sparse

from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import active_part, entry_rows
from tempnet._internal.progress import progress
from tempnet._internal.types import Array, Floats, Ints, Sparse

#: Entries in one block: 64 MB of floats.
BLOCK_ENTRIES = 8_000_000
#: What lies on or below the diagonal in a strip of rows that fits the cache.
_LOWER = np.tri(64, dtype=np.bool_)
#: The methods that a `Blockwise` borrows from its N×N array.
_ARRAY_METHODS = "all any argmax argmin astype diagonal max mean min nonzero round std sum tolist"


class Blockwise(NDArrayOperatorsMixin):
    """A symmetric matrix with a zero diagonal, given by a recipe for its upper triangle.

    `add_rows(out, start, weight)` adds weight × M[start : start + len(out), start:] to `out`.
    What it leaves on or below the diagonal is never read.

    It behaves as a matrix. Sums and multiples stay recipes, indexing holds only the rows that it
    needs, and anything else, such as ``M.max()`` or ``M @ M``, makes the N×N array.

    >>> twice = 2 * Blockwise.of([[0, 1], [1, 0]])
    >>> float((twice - twice / 4)[0, 1]), np.sqrt(twice * twice).tolist()
    (1.5, [[0.0, 2.0], [2.0, 0.0]])
    """

    ndim, dtype = 2, np.dtype(float)
    _labelled = False
    _terms: Sequence[tuple[float, Blockwise]] = ()
    #: M[u, v] for arrays with u < v. Only a matrix whose thin strips are cheap has this.
    _entries: Any = None
    #: At most this many pairs are not 0.
    _nonzero: float = np.inf

    def __init__(self, size: int, add_rows: Callable[[Floats, int, float], None]) -> None:
        self.size, self.add_rows = size, add_rows

    @staticmethod
    def from_rows(size: int, rows: Callable[[int, int], Any]) -> Blockwise:
        """From a function that returns M[start:stop, start:], dense or sparse."""

        def add_rows(out: Floats, start: int, weight: float) -> None:
            block = rows(start, start + len(out))
            if sparse.issparse(block):
                block = block.tocsr()
                flat = entry_rows(block) * out.shape[1] + block.indices
                np.add.at(out.reshape(-1), flat, weight * block.data)
            else:
                out += block if weight == 1 else weight * block

        return Blockwise(size, add_rows)

    @staticmethod
    def of(matrix: Matrix) -> Blockwise:
        """Any symmetric matrix, dense, sparse or already blockwise."""
        if isinstance(matrix, Blockwise):
            return matrix
        held: Any = sparse.csr_array(matrix) if sparse.issparse(matrix) else np.asarray(matrix)
        size, is_sparse = held.shape[0], sparse.issparse(held)
        whole = Blockwise.from_rows(size, lambda a, b: held if b - a == size else held[a:b, a:])
        whole._entries = lambda u, v: _without_nan(held[u, v].astype(float))
        whole._nonzero = np.sum(entry_rows(held) < held.indices) if is_sparse else np.inf
        return whole

    @staticmethod
    def embed(part: Matrix, nodes: Ints, size: int) -> Blockwise:
        """The matrix that equals `part` among the sorted `nodes` and is 0 elsewhere."""

        def add_rows(out: Floats, start: int, weight: float) -> None:
            first, last = np.searchsorted(nodes, [start, start + len(out)])
            if first < last:
                place = nodes[first:] - start
                cells = place[: last - first, None] * out.shape[1] + place
                block = np.zeros(cells.shape)
                Blockwise.of(part).add_rows(block, int(first), weight)
                np.add.at(out.reshape(-1), cells.ravel(), block.ravel())

        return Blockwise(size, add_rows)

    @staticmethod
    def weighted_sum(size: int, terms: Sequence[tuple[float, Matrix]]) -> Blockwise:
        """Σ weight × matrix over the (weight, matrix) terms."""
        parts = []
        for factor, matrix in terms:
            # Sums of sums are flattened, or a long one would nest too deeply to run.
            inner = getattr(matrix, "_terms", None) or [(1, Blockwise.of(matrix))]
            parts += [(factor * weight, part) for weight, part in inner if factor]

        def add_rows(out: Floats, start: int, weight: float) -> None:
            for factor, part in parts:
                part.add_rows(out, start, weight * factor)

        total = Blockwise(size, add_rows)
        total._terms = parts
        return total

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def T(self) -> Blockwise:
        return self

    def rows(self, start: int, stop: int) -> Floats:
        """M[start:stop, start:], with zeros on and below the diagonal."""
        out = np.zeros((stop - start, self.size - start))
        self.add_rows(out, start, 1.0)
        for top in range(0, len(out), len(_LOWER)):
            strip = out[top : top + len(_LOWER)]
            strip[:, :top] = 0
            np.copyto(strip[:, top : top + len(strip)], 0, where=_LOWER[: len(strip), : len(strip)])
            _without_nan(strip[:, top:])
        return out

    def _quick(self) -> Blockwise:
        """The same matrix with `_entries`, which for most recipes takes the N×N array."""
        return self if self._entries else Blockwise.of(self.rows(0, self.size))

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        """(start, rows) for consecutive blocks that together cover the upper triangle."""
        edges = [0]
        while (start := edges[-1]) < self.size:
            edges.append(min(start + max(BLOCK_ENTRIES // (self.size - start), 1), self.size))
        for start, stop in progress(list(pairwise(edges)), desc="scoring pairs", unit="block"):
            yield start, self.rows(start, stop)

    def toarray(self) -> Floats:
        """The whole matrix as a dense array."""
        check_dense(self.size, "the whole score matrix", "ask for the top pairs instead")
        if self.size**2 <= BLOCK_ENTRIES:
            return mirror_upper(self.rows(0, self.size))
        whole = np.zeros(self.shape)
        for start, block in self.blocks():
            whole[start : start + len(block), start:] = block
        return mirror_upper(whole)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.toarray().astype(dtype, copy=False)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if not self._labelled and any(getattr(x, "_labelled", False) for x in inputs):
            return NotImplemented  # so that the labels survive, whichever side they are on
        # A recipe cannot be written to, so `a += b` makes a new one.
        if isinstance(options.get("out", [None])[0], Blockwise):
            del options["out"]
        if method == "__call__" and not options and (terms := _as_sum(ufunc, *inputs)):
            return Blockwise.weighted_sum(self.size, terms)
        arrays = (x.toarray() if hasattr(x, "toarray") else x for x in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __getitem__(self, key: Any) -> Any:
        first, *rest = key if isinstance(key, tuple) else (key,)
        if isinstance(first, Integral) and [isinstance(x, Integral) for x in rest] == [True]:
            u, v = sorted(range(self.size)[x] for x in key)
            return self.rows(u, u + 1)[0, v - u]
        if self.size**2 <= BLOCK_ENTRIES or first is None or first is ... or np.ndim(first) > 1:
            return self.toarray()[key]
        if isinstance(first, slice) and first == slice(None) and len(rest) == 1:
            return self[rest[0]].T
        wanted = np.arange(self.size)[first]
        if isinstance(first, slice):
            return self._whole_rows(wanted)[:, *rest]
        rows, place = np.unique(wanted, return_inverse=True)
        return self._whole_rows(rows)[place.reshape(wanted.shape), *rest]

    def _whole_rows(self, rows: Ints) -> Floats:
        """M[rows]. What lies left of the diagonal is read from the columns of earlier blocks."""
        check_dense(round((len(rows) * self.size) ** 0.5), "that many rows", "take fewer")
        table = np.zeros((len(rows), self.size))
        for start, block in takewhile(lambda part: (rows >= part[0]).any(), self.blocks()):
            later, here = rows >= start, (rows >= start) & (rows < start + len(block))
            table[later, start : start + len(block)] = block[:, rows[later] - start].T
            table[here, start:] += block[rows[here] - start]
        return table

    def __getattr__(self, name: str) -> Any:
        if name not in _ARRAY_METHODS.split():
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return lambda *args, **options: getattr(self.toarray(), name)(*args, **options)

    def __hash__(self) -> int:
        return id(self)

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Floats]:
        return iter(self.toarray())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: a symmetric {self.size:,}×{self.size:,} matrix>"


def _as_sum(ufunc: np.ufunc, *inputs: Any) -> list[tuple[Any, Matrix]]:
    """The (weight, matrix) terms of an operation that is linear in recipes, or else none."""
    match ufunc, *map(_as_recipe, inputs):
        case np.negative, a:
            return [(-1, a)]
        case (np.add | np.subtract, Blockwise() as a, Blockwise() as b) if a.size == b.size:
            return [(1, a), (1 if ufunc is np.add else -1, b)]
        case np.add, int(0), a:  # as `sum` begins
            return [(1, a)]
        case (np.multiply, Real() as x, a) | (np.multiply, a, Real() as x) if math.isfinite(x):
            return [(x, a)]
        case np.divide, a, Real() as divisor if abs(float(divisor)) > 0:
            return [(1 / divisor, a)]
    return []


def _as_recipe(x: Any) -> Any:
    """A sparse matrix as a recipe, if it is symmetric with a zero diagonal; else as it came."""
    fits = sparse.issparse(x) and x.shape == x.T.shape and x.ndim == 2
    return Blockwise.of(x.copy()) if fits and not ((x != x.T).nnz or x.diagonal().any()) else x


def _without_nan(scores: Floats) -> Floats:
    if np.isnan(scores.max(initial=0)):
        raise ValueError("the method returned a score that is NaN")
    return scores


#: What a method may return for all pairs of nodes.
type Matrix = Array | Sparse | Blockwise


def among_linked(links: Sparse, score: Callable[[Sparse], Matrix]) -> Blockwise:
    """A dense score that is 0 for isolated nodes, computed without them where they are many."""
    active, part = active_part(links)
    if len(active) > 0.8 * links.shape[0]:
        return Blockwise.of(score(links))
    return Blockwise.embed(score(part), active, links.shape[0])


def mirror_upper(square: Floats) -> Floats:
    """Copy the upper triangle over the zeros below it, in place."""
    step = 128  # strips this narrow are transposed inside the processor's cache
    for start in range(0, len(square), step):
        strip = slice(start, start + step)
        square[strip, strip] += square[strip, strip].T
        square[start + step :, strip] = square[strip, start + step :].T
    return square
