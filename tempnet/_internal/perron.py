"""Krylov solvers for leading eigenpairs: many symmetric blocks at once, or one directed block."""

from typing import Any

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.lapack import dstemr
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigs, eigsh

from tempnet._internal.matrices import ratio
from tempnet._internal.types import Array, Floats, Ints, Sparse

#: Components whose leading eigenvalues agree to this relative precision share the lead.
SAME_EIGENVALUE = 1e-10
DENSE_SIZE = 24
MAX_STEPS = 96
#: Blocks are solved together in batches of about this many rows, which fit the cache.
BATCH_ROWS = 50_000
#: The error allowed in a unit vector, estimated as residual / spectral gap.
TOLERANCE = 1e-10
ARNOLDI_STEPS = 120
#: The residual allowed in Arnoldi's method, as a share of the eigenvalue.
RESIDUAL = 1e-14


def leading_vectors(links: Sparse, graph_of: Ints) -> Floats:
    """The unit leading eigenvectors of several graphs that lie side by side in one matrix.

    `links` is symmetric and non-negative with no empty row; `graph_of` gives each row's graph.
    """
    vector = np.zeros(links.shape[0])
    if not links.nnz:
        return vector
    # On a symmetric matrix the strong components are the components, and need no transpose.
    count, component = connected_components(links, connection="strong")
    graph = np.empty(count, dtype=np.int64)
    graph[component] = graph_of

    # Bounds on each component's eigenvalue rule out most of them without solving.
    strength = links @ np.ones(len(vector))
    upper = np.sqrt(group_max(links @ strength, component))
    lower = np.sqrt(np.bincount(component, strength**2) / np.bincount(component))
    contends = shares_lead(upper, group_max(lower, graph)[graph])

    rows = np.flatnonzero(contends[component])
    # Within a component, rows of like length next to each other halve the cost of a product.
    length = np.minimum(np.diff(links.indptr)[rows], 255).astype(np.uint8)
    rows = rows[np.lexsort((length, component[rows]))]
    sizes, graph = np.bincount(component)[contends], graph[contends]
    values, perron = perron_pairs(whole_blocks(links, rows), sizes)
    overlap_with_ones = np.add.reduceat(perron, np.cumsum(sizes) - sizes)
    share = overlap_with_ones * shares_lead(values, group_max(values, graph)[graph])
    share = ratio(share, np.sqrt(np.bincount(graph, share**2))[graph])
    vector[rows] = perron * share.repeat(sizes)
    return vector


def perron_pairs(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """Each diagonal block's largest eigenvalue, and their unit eigenvectors end to end."""
    values, vectors = np.empty(len(sizes)), np.empty(blocks.shape[0])
    block_of = np.repeat(np.arange(len(sizes)), sizes)
    large = sizes > DENSE_SIZE
    batch = np.cumsum(sizes * large) // BATCH_ROWS
    groups = [(sizes == size, _dense) for size in np.unique(sizes[~large])]
    groups += [(large & (batch == number), _iterative) for number in np.unique(batch[large])]
    for chosen, solve in groups:
        rows = chosen[block_of]
        part = blocks if chosen.all() else whole_blocks(blocks, rows)
        values[chosen], vectors[rows] = solve(part, sizes[chosen])
    return values, np.abs(vectors)


def whole_blocks(matrix: Sparse, rows: Array) -> Sparse:
    """The square part on `rows` (a mask or an order), which have no entries in other columns."""
    rows = np.flatnonzero(rows) if rows.dtype == bool else rows
    renumber = np.empty(matrix.shape[0], dtype=matrix.indices.dtype)
    renumber[rows] = np.arange(len(rows))
    part = matrix[rows]
    return type(part)((part.data, renumber.take(part.indices), part.indptr), (len(rows),) * 2)


def _dense(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    size, entries = sizes[0], blocks.tocoo()
    stack = np.zeros((len(sizes), size, size))
    stack[entries.row // size, entries.row % size, entries.col % size] = entries.data
    values, vectors = np.linalg.eigh(stack)
    return values[:, -1], vectors[:, :, -1].ravel()


def _iterative(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    values, vectors = _lanczos(blocks, sizes)
    vectors /= np.maximum(_norms(vectors, sizes), 1e-300).repeat(sizes)
    # Lanczos can stall or lose orthogonality, so only a true residual is trusted.
    residuals = _norms(blocks @ vectors - vectors * values.repeat(sizes), sizes)
    ends = np.cumsum(sizes)
    for block in np.flatnonzero(~(residuals < 10 * TOLERANCE * values)):
        rows = slice(ends[block] - sizes[block], ends[block])
        values[block], vectors[rows] = _single(blocks[rows, rows])
    return values, vectors


def _lanczos(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """One Lanczos recurrence per block, in step, so that all share each sparse product."""
    values, vectors = np.zeros(len(sizes)), np.zeros(blocks.shape[0])
    diagonal, beside = np.zeros((2, MAX_STEPS, len(sizes)))
    home, live = np.cumsum(sizes) - sizes, np.arange(len(sizes))
    first, pending = home, np.ones(len(sizes), dtype=bool)
    basis = np.empty((MAX_STEPS + 1, blocks.shape[0]))
    basis[0] = blocks @ (blocks @ np.ones(blocks.shape[0]))
    basis[0] /= _norms(basis[0], sizes).repeat(sizes)
    for step in range(MAX_STEPS):
        w = blocks @ basis[step]
        if step:
            w -= basis[step - 1] * beside[step - 1, live].repeat(sizes)
        diagonal[step, live] = along = np.add.reduceat(w * basis[step], first)
        w -= basis[step] * along.repeat(sizes)
        beside[step, live] = length = _norms(w, sizes)
        exhausted = length <= 1e-13 * diagonal[0, live]
        np.divide(w, np.where(exhausted, np.inf, length).repeat(sizes), out=basis[step + 1])
        for at in np.flatnonzero(pending & (exhausted | (step > 16 and step % 4 == 1))):
            block = live[at]
            if pair := _converged_pair(diagonal[: step + 1, block], beside[: step + 1, block]):
                ritz = pair[1] @ basis[: step + 1, first[at] : first[at] + sizes[at]]
                values[block], vectors[home[block] : home[block] + sizes[at]] = pair[0], ritz
                pending[at] = False
        if not pending.any():
            break
        if pending.mean() < 0.25:  # go on with the slow blocks alone
            rows = pending.repeat(sizes)
            known, blocks = basis[: step + 2].compress(rows, axis=1), whole_blocks(blocks, rows)
            basis = np.empty((MAX_STEPS + 1, blocks.shape[0]))
            basis[: step + 2] = known
            live, sizes, pending = live[pending], sizes[pending], pending[pending]
            first = np.cumsum(sizes) - sizes
    return values, vectors


def _norms(vector: Floats, sizes: Ints) -> Floats:
    return np.sqrt(np.add.reduceat(vector * vector, np.cumsum(sizes) - sizes))


def _converged_pair(diagonal: Floats, beside: Floats) -> tuple[float, Floats] | None:
    """The top eigenpair of the tridiagonal matrix, if its Ritz vector is accurate yet."""
    size = len(diagonal)
    found, values, vectors, _ = dstemr(diagonal, beside.copy(), 2, 0, 0, max(size - 1, 1), size)
    value, vector = values[found - 1], vectors[:, found - 1]
    gap = value - values[0] if found == 2 else value
    return (value, vector) if abs(beside[-1] * vector[-1]) <= TOLERANCE * gap else None


def _single(block: Sparse) -> tuple[float, Floats]:
    size = block.shape[0]
    if size <= 200:
        values, vectors = eigh(block.toarray(), subset_by_index=[size - 1, size - 1])
    else:
        values, vectors = eigsh(block, k=1, which="LA", v0=np.ones(size), ncv=40)
    return values[0], vectors[:, 0]


def perron_pair(block: Sparse, guess: Floats | None = None) -> tuple[float, Floats]:
    """The largest real eigenvalue and its unit right eigenvector, by Arnoldi's method.

    It starts from all ones, or a unit `guess`, and stops as soon as it can. Left to run on, as
    ARPACK is, it would let rounding choose between parts whose eigenvalues agree to the last digit.
    """
    size = block.shape[0]
    steps = min(size, ARNOLDI_STEPS)
    basis, projected = np.empty((steps + 1, size)), np.zeros((steps + 1, steps))
    basis[0] = size**-0.5 if guess is None else guess
    for known in range(1, steps + 1):
        new = block @ basis[known - 1]
        length = np.linalg.norm(new)
        for _ in range(2):  # one pass of Gram–Schmidt loses orthogonality
            parts = basis[:known] @ new
            new -= parts @ basis[:known]
            projected[:known, known - 1] += parts
        rest = projected[known, known - 1] = np.linalg.norm(new)
        if known % 6 == 0 or known == steps or rest <= 1e-6 * length:
            values, vectors = np.linalg.eig(projected[:known, :known])
            top = values.real.argmax()
            value, weights = values[top].real, vectors[:, top]
            if known == size or rest * abs(weights[-1]) <= RESIDUAL * value:
                return value, _unit(weights.real @ basis[:known])
        basis[known] = new / rest
    start = _unit(weights.real @ basis[:steps])
    values, vectors = eigs(block, k=1, which="LR", v0=start, ncv=60)
    return values[0].real, _unit(vectors[:, 0])


def _unit(vector: Floats) -> Floats:
    return np.abs(vector) / np.linalg.norm(vector)


def group_max(values: Array, group: Ints) -> Floats:
    """The largest of each group's values, which are not negative."""
    largest = np.zeros(group.max() + 1)
    np.maximum.at(largest, group, values)
    return largest


def shares_lead(values: Any, best: Any) -> Any:
    """Whether eigenvalues reach the best one, but for rounding."""
    return values >= best * (1 - SAME_EIGENVALUE)
