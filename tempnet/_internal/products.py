"""The products behind the indices, which score all pairs a block of rows at a time."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, NamedTuple, cast

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import connected_components

from tempnet._internal.limits import MAX_DENSE_NODES, check_dense
from tempnet._internal.matrices import (
    degrees,
    entry_rows,
    positive_weights,
    ratio,
    row_slice,
    unweighted,
    with_values,
)
from tempnet._internal.perron import whole_blocks
from tempnet._internal.types import Floats, Sparse
from tempnet.blockwise import BLOCK_ENTRIES, Blockwise, Matrix, among_linked

#: From the totals and their rows x and columns y to what each total is divided by.
type Divisor = Callable[[Floats, Any, Any], Floats]
#: Columns in a strip, few enough to stay in the processor's cache.
STRIP = 96


def two_step_sums(
    first: Sparse,
    second: Sparse,
    via: Floats | None = None,
    divisor: Divisor | None = None,
    rows: tuple[int, int] | None = None,
) -> Sparse:
    """Σ_z first[x, z] · via[z] · second[z, y]: all of it, or the block [start:stop, start:]."""
    start, stop = rows or (0, first.shape[0])
    if stop - start < first.shape[0]:
        first, second = first[start:stop], second[:, start:]
    if via is not None:
        first = with_values(first, first.data * via[first.indices])
    block = first @ second
    if divisor is not None:
        x, y = entry_rows(block) + start, block.indices + start
        block.data = ratio(block.data, divisor(block.data, x, y))
    return block


def is_crowded(first: Sparse, second: Sparse) -> bool:
    """Whether so many pairs have a path that a dense right factor makes the product quicker."""
    paths = np.diff(second.indptr)[first.indices].sum()
    return bool(STRIP < first.shape[0] <= 3000 and 40 * paths > first.nnz * first.shape[0])


def add_crowded_sums(
    first: Sparse, second: Sparse, divisor: Divisor | None, out: Floats, start: int, weight: float
) -> None:
    """Add the same sums above the diagonal of rows `start` onward, a strip of columns at a time."""
    size, dense = first.shape[0], second.toarray()
    for left in range(start, size, STRIP):
        right = min(left + STRIP, size)
        bottom = min(right, start + len(out))
        strip = row_slice(first, start, bottom) @ dense[:, left:right]
        if divisor is not None:
            strip = ratio(strip, divisor(strip, *np.ogrid[start:bottom, left:right]))
        out[: bottom - start, left - start : right - start] += weight * strip


def both_links(weights: Sparse, via: Floats | None = None) -> tuple[Sparse, Sparse, Floats | None]:
    """The arguments that make a sum over z add up (w[x, z] + w[z, y]) · via[z].

    That sum is WA + AW, the single product of [W A] with [A; W]. `weights` stores links only.
    """
    # Built from the raw arrays, since hstack and vstack would cost more than the product.
    size, w, columns, starts = weights.shape[0], weights.data, weights.indices, weights.indptr
    ones = np.ones_like(w)
    beside = np.ravel([w, ones], "F"), np.ravel([columns, columns + size], "F"), 2 * starts
    below = np.append(ones, w), np.tile(columns, 2), np.append(starts, starts[1:] + len(w))
    first = sparse.csr_array(beside, shape=(size, 2 * size))
    second = sparse.csr_array(below, shape=(2 * size, size))
    return first, second, None if via is None else np.tile(via, 2)


def through(
    first: Sparse, second: Sparse, via: Floats | None = None, divisor: Divisor | None = None
) -> Blockwise:
    """Σ_z first[x, z] · via[z] · second[z, y], for a product that is symmetric.

    `divisor(total, x, y)` gives what to divide each non-zero total by; x/0 is 0.
    """
    if via is not None:
        first = with_values(first, first.data * via[first.indices])
    if is_crowded(first, second):
        return Blockwise(first.shape[0], partial(add_crowded_sums, first, second, divisor))
    return Blockwise.from_rows(
        first.shape[0], lambda *rows: two_step_sums(first, second, None, divisor, rows)
    )


def dense_product(left: Sparse, right: Sparse) -> Floats:
    """`(left @ right).toarray()`, without the cost of a sparse result."""
    if max(right.shape) < 250:
        return left.toarray() @ right.toarray()
    # Hubs give most of the terms, and go through BLAS.
    is_hub = degrees(right) > right.shape[1] / 8
    to_hubs, from_hubs = left[:, is_hub].toarray(), right[is_hub].toarray()
    left, right = left[:, ~is_hub], right[~is_hub]
    product = np.empty((left.shape[0], right.shape[1]))
    for start in range(0, len(product), 256):
        part, strip = row_slice(left, start, start + 256), product[start : start + 256]
        terms = right[part.indices]
        terms.data *= np.repeat(part.data, np.diff(terms.indptr))
        rows = terms.data, terms.indices, terms.indptr[part.indptr]  # repeated entries add up
        sparse.csr_array(rows, strip.shape).toarray(out=strip)
        if len(from_hubs):
            strip += to_hubs[start : start + 256] @ from_hubs
    return product


def strength_products(links: Sparse) -> Blockwise:
    """The product of the two nodes' row sums, for every pair."""

    def score(part: Sparse) -> Blockwise:
        s = part.sum(axis=1)
        return Blockwise.from_rows(len(s), lambda start, stop: np.outer(s[start:stop], s[start:]))

    return among_linked(links, score)


class Scaled(NamedTuple):
    """Scores over `peak`, capped at 1. The division waits until `pair_by_pair` needs a value."""

    size: int
    rows: Callable[[int, int], Floats]
    peak: float


def product(first: Sparse, second: Sparse) -> Blockwise:
    """The upper triangle of first @ second."""
    size = first.shape[0]
    # Dense arithmetic does far more steps, but each costs about a hundredth of a sparse one.
    if size <= MAX_DENSE_NODES and 100 * degrees(first) @ degrees(second) > size**3:
        left, right = first.toarray(), second.toarray()
        return Blockwise.from_rows(size, lambda start, stop: left[start:stop] @ right[:, start:])
    return Blockwise.from_rows(size, lambda *rows: two_step_sums(first, second, rows=rows))


def over_best_unlinked(scores: Matrix, w: Sparse) -> Scaled:
    """The scores over their largest value on a pair that `w` does not link, or over 1 if none."""
    matrix = Blockwise.of(scores)

    # A network that fits in one block is computed once, for the peak and for the fusion.
    rows = lru_cache(maxsize=1)(matrix.rows)
    peak, step = 0.0, max(BLOCK_ENTRIES // max(matrix.size, 1), 1)
    for start in range(0, matrix.size, step):
        block = rows(start, min(start + step, matrix.size))
        links = w[start : start + step, start:].nonzero()
        on_links, block[links] = block[links], 0
        peak = block.max(initial=peak)
        block[links] = on_links
    return Scaled(matrix.size, rows, peak or 1.0)


def pair_by_pair(formula: Callable[[Floats, Floats], Floats], p: Scaled, q: Scaled) -> Blockwise:
    """formula(p, q) where either is positive, and 0 elsewhere."""

    def add_rows(out: Floats, start: int, weight: float) -> None:
        a, b = (scaled.rows(start, start + len(out)) for scaled in (p, q))
        positive = np.flatnonzero((a > 0) | (b > 0))
        # Batches of this size stay in the processor's cache.
        for cells in np.array_split(positive, len(positive) // 10_000 + 1):
            values = np.minimum(a.take(cells) / p.peak, 1), np.minimum(b.take(cells) / q.peak, 1)
            out.reshape(-1)[cells] += weight * formula(*values)

    return Blockwise(p.size, add_rows)


def skips_isolated[Score: Callable[..., Blockwise]](score: Score) -> Score:
    """Leave isolated nodes out of the work, for a score whose defaults give them 0."""

    @wraps(score)
    def skipping(weights: Any, *formulas: Any, **named: Any) -> Blockwise:
        # A reader's own formula may give them more.
        if formulas or named:
            return score(weights, *formulas, **named)
        return among_linked(positive_weights(weights), score)

    return cast(Score, skipping)


def by_columns(adjacency: Any, walks: Callable[[Sparse, Floats], Floats]) -> Blockwise:
    """A symmetric score whose columns `walks` makes from the same columns of A."""

    def score(links: Sparse) -> Blockwise:
        def rows(start: int, stop: int) -> Floats:
            return walks(links, links[start:stop].T.toarray(order="C"))[start:].T

        return Blockwise.from_rows(links.shape[0], rows)

    return among_linked(unweighted(adjacency), score)


def by_component(adjacency: Any, score: Callable[[Floats], Floats], name: str) -> Blockwise:
    """A score of each connected component's dense 0/1 matrix, and 0 between components."""
    links = unweighted(adjacency)
    size = links.shape[0]
    _, component = connected_components(links, directed=False)
    sizes = np.bincount(component)
    check_dense(int(sizes.max(initial=0)), name, "choose a local index such as 'ra'")

    order = np.argsort(component, kind="stable")
    blocks, ends, parts = whole_blocks(links, order), np.cumsum(sizes), []
    for label in np.flatnonzero(sizes > 1):
        rows = slice(ends[label] - sizes[label], ends[label])
        parts.append((1, Blockwise.embed(score(blocks[rows, rows].toarray()), order[rows], size)))
    return Blockwise.weighted_sum(size, parts)


def inverse(positive_definite: Floats) -> Floats:
    """The inverse of a symmetric matrix, by Cholesky's method."""
    factor, _ = lapack.dpotrf(positive_definite)
    upper, _ = lapack.dpotri(factor)
    return upper + np.triu(upper, 1).T
