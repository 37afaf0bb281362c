"""Part of the batched solver: Lanczos's method on many symmetric blocks at once.

For each block it builds an orthonormal basis, in which the block is tridiagonal. The top
eigenvector of that small matrix says how to combine the basis. All the blocks advance together,
so that they share each sparse product.
"""

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.lapack import dstemr
from scipy.sparse.linalg import eigsh

from tempnet._internal.components import first_rows, whole_blocks
from tempnet._internal.types import Floats, Ints, Sparse

#: The error allowed in a unit vector, estimated as residual / spectral gap.
TOLERANCE = 1e-10
#: A block that needs more steps than this is solved alone.
MAX_STEPS = 96
#: A check costs more than a step, and few blocks converge early, so we check only at these.
CHECKED_STEPS = range(17, MAX_STEPS, 4)
#: A new basis vector this much shorter than the eigenvalue is rounding: the basis is complete.
EXHAUSTED = 1e-13
#: When less than this share of the blocks is unsolved, they go on without the others.
FEW_LEFT = 0.25
#: A block that is solved alone goes to a dense solver up to this size, and then to ARPACK.
DENSE_SIZE = 200


def lanczos_pairs(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """Each diagonal block's largest eigenvalue, and their unit eigenvectors end to end."""
    values, vectors = _recurrences(blocks, sizes)
    lengths = np.maximum(_norms(vectors, sizes), 1e-300)  # an unsolved block is all zeros
    vectors /= lengths.repeat(sizes)

    # Lanczos can stall or lose orthogonality, so only a true residual is trusted.
    residuals = _norms(blocks @ vectors - vectors * values.repeat(sizes), sizes)
    is_solved = residuals < 10 * TOLERANCE * values
    first = first_rows(sizes)
    for block in np.flatnonzero(~is_solved):
        rows = slice(first[block], first[block] + sizes[block])
        values[block], vectors[rows] = _solve_alone(blocks[rows, rows])
    return values, vectors


def _recurrences(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """Each block's top eigenpair, or zeros where it has not converged."""
    values = np.zeros(len(sizes))
    vectors = np.zeros(blocks.shape[0])
    own_vector = np.split(vectors, first_rows(sizes)[1:])  # a view for each block
    # The tridiagonal matrices, with a column for each block.
    diagonal = np.zeros((MAX_STEPS, len(sizes)))
    beside = np.zeros((MAX_STEPS, len(sizes)))

    live = np.arange(len(sizes))  # the numbers of the blocks that `blocks` still holds
    is_pending = np.ones(len(sizes), dtype=bool)
    first = first_rows(sizes)
    basis = np.empty((MAX_STEPS + 1, blocks.shape[0]))
    basis[0] = blocks @ (blocks @ np.ones(blocks.shape[0]))
    basis[0] /= _norms(basis[0], sizes).repeat(sizes)

    for step in range(MAX_STEPS):
        # The next basis vector is A times this one, less its parts along the last two.
        new = blocks @ basis[step]
        if step:
            new -= basis[step - 1] * beside[step - 1, live].repeat(sizes)
        along = np.add.reduceat(new * basis[step], first)
        new -= basis[step] * along.repeat(sizes)
        length = _norms(new, sizes)
        diagonal[step, live] = along
        beside[step, live] = length
        is_exhausted = length <= EXHAUSTED * diagonal[0, live]
        divisor = np.where(is_exhausted, np.inf, length)
        np.divide(new, divisor.repeat(sizes), out=basis[step + 1])

        is_due = is_exhausted | (step in CHECKED_STEPS)
        for place in np.flatnonzero(is_pending & is_due):
            block = live[place]
            pair = _converged_pair(diagonal[: step + 1, block], beside[: step + 1, block])
            if pair is not None:
                values[block], weights = pair
                rows = slice(first[place], first[place] + sizes[place])
                own_vector[block][:] = weights @ basis[: step + 1, rows]
                is_pending[place] = False
        if not is_pending.any():
            break

        if is_pending.mean() < FEW_LEFT:
            kept_rows = is_pending.repeat(sizes)
            blocks = whole_blocks(blocks, kept_rows)
            basis_so_far = basis[: step + 2].compress(kept_rows, axis=1)
            basis = np.empty((MAX_STEPS + 1, blocks.shape[0]))
            basis[: step + 2] = basis_so_far
            live = live[is_pending]
            sizes = sizes[is_pending]
            first = first_rows(sizes)
            is_pending = np.ones(len(live), dtype=bool)
    return values, vectors


def _converged_pair(diagonal: Floats, beside: Floats) -> tuple[float, Floats] | None:
    """The top eigenpair of the tridiagonal matrix, if it gives the block's accurately yet."""
    size = len(diagonal)
    # LAPACK is called directly, since SciPy's checks would cost more than so small a problem.
    # Range 2 asks for the eigenvalues numbered `il` to `iu`, from 1: here the top two.
    found, values, vectors, _ = dstemr(
        diagonal, beside.copy(), range=2, vl=0, vu=0, il=max(size - 1, 1), iu=size
    )
    value = values[found - 1]
    vector = vectors[:, found - 1]
    gap = value - values[0] if found == 2 else value
    residual = abs(beside[-1] * vector[-1])
    return (value, vector) if residual <= TOLERANCE * gap else None


def _solve_alone(block: Sparse) -> tuple[float, Floats]:
    size = block.shape[0]
    if size <= DENSE_SIZE:
        values, vectors = eigh(block.toarray(), subset_by_index=[size - 1, size - 1])
    else:
        values, vectors = eigsh(block, k=1, which="LA", v0=np.ones(size), ncv=40)
    return values[0], vectors[:, 0]


def _norms(vector: Floats, sizes: Ints) -> Floats:
    """The length of each block's part of a vector."""
    return np.sqrt(np.add.reduceat(vector * vector, first_rows(sizes)))
