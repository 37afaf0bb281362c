"""Part of the supra solver: Arnoldi's method, for one block that need not be symmetric.

It stops as soon as it can. Left to run on, as ARPACK is, it would let rounding choose between
parts of the block whose eigenvalues agree to the last digit.
"""

import numpy as np
from scipy.sparse.linalg import eigs

from tempnet._internal.types import Array, Floats, Sparse

#: A block that needs more steps than this is passed on to ARPACK.
MAX_STEPS = 120
#: A check costs more than a step, so we check only this often.
STEPS_A_CHECK = 6
#: If no more than this share of a new vector is really new, the basis may be complete.
NEARLY_EXHAUSTED = 1e-6
#: The residual allowed, as a share of the eigenvalue.
RESIDUAL = 1e-14


def perron_pair(block: Sparse, guess: Floats | None = None) -> tuple[float, Floats]:
    """The largest real eigenvalue and its unit right eigenvector, from all ones or a unit guess."""
    size = block.shape[0]
    steps = min(size, MAX_STEPS)
    basis = np.empty((steps + 1, size))
    basis[0] = size**-0.5 if guess is None else guess
    in_basis = np.zeros((steps + 1, steps))  # the block, written in that basis

    for known in range(1, steps + 1):
        new = block @ basis[known - 1]
        length = np.linalg.norm(new)
        for _ in range(2):  # one pass of Gram–Schmidt loses orthogonality
            parts = basis[:known] @ new
            new -= parts @ basis[:known]
            in_basis[:known, known - 1] += parts
        rest = np.linalg.norm(new)
        in_basis[known, known - 1] = rest

        if known % STEPS_A_CHECK == 0 or known == steps or rest <= NEARLY_EXHAUSTED * length:
            value, weights = _top_pair(in_basis[:known, :known])
            if known == size or rest * abs(weights[-1]) <= RESIDUAL * value:
                return value, _unit(weights.real @ basis[:known])
        basis[known] = new / rest

    best_so_far = _unit(weights.real @ basis[:steps])
    values, vectors = eigs(block, k=1, which="LR", v0=best_so_far, ncv=60)
    return values[0].real, _unit(vectors[:, 0])


def _top_pair(matrix: Floats) -> tuple[float, Array]:
    values, vectors = np.linalg.eig(matrix)
    top = values.real.argmax()
    return values[top].real, vectors[:, top]


def _unit(vector: Floats) -> Floats:
    return np.abs(vector) / np.linalg.norm(vector)
