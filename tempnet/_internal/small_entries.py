"""Part of the supra solver: an eigenvector's small entries, worked out from its large ones.

The iteration x ← matrix·x / value only adds and multiplies positive numbers, so no digit cancels.
Each entry is held as a multiple of a scale of its own, so none underflows.
"""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import bicgstab

from tempnet._internal.matrices import entry_rows, with_values
from tempnet._internal.types import Bools, Floats, Sparse

#: One step multiplies an entry by at most its row's length, so a round cannot overflow.
STEPS_A_ROUND = 32
MAX_ROUNDS = 400
#: The entries have settled when a round changes none by more than this share.
TOLERANCE = 1e-13
#: The iteration crawls if a round cuts the change by less than this factor.
GOOD_PROGRESS = 20
#: While entries still change by more than this, their scales are too rough for a leap.
ROUGH_CHANGE = 4
#: Dijkstra's method needs lengths above 0.
SHORTEST_LENGTH = 1e-9


def extend(matrix: Sparse, value: float, logs: Floats, unknown: Bools) -> Floats:
    """Solve value·x = matrix·x on the `unknown` rows, given log x on the others; return log x."""
    logs = np.where(unknown, -np.inf, logs)
    if not value or not unknown.any():
        return logs
    step = with_values(matrix, matrix.data / value * unknown[entry_rows(matrix)])
    step.eliminate_zeros()
    logs = _strongest_paths(step, logs)
    reached = np.isfinite(logs)
    if (reached & unknown).any():
        keep_known = sparse.diags_array(1.0 * ~unknown[reached])
        logs[reached] = _settle(step[reached][:, reached] + keep_known, logs[reached])
    return logs


def _strongest_paths(step: Sparse, logs: Floats) -> Floats:
    """A first scale for each entry: what its best path from a known entry alone would bring.

    With −log(weight) as a link's length, the strongest path is the shortest. An extra last node
    leads to every known entry, by a shorter link the larger the entry is.
    """
    size = len(logs)
    known = np.flatnonzero(np.isfinite(logs))
    if not len(known):
        return logs
    top = logs[known].max() + 1
    lengths = with_values(step, np.maximum(-np.log(step.data), SHORTEST_LENGTH)).T
    from_extra = sparse.csr_array((top - logs[known], known, [0, len(known)]), shape=(1, size))
    graph = sparse.vstack([lengths, from_extra], format="csr")
    graph.resize(size + 1, size + 1)
    strongest = top - dijkstra(graph, indices=size)[:size]
    return np.where(np.isfinite(logs), logs, strongest)


def _settle(step: Sparse, logs: Floats) -> Floats:
    """Iterate x ← step·x until no entry moves."""
    rows = entry_rows(step)
    # An entry is x · 2^exponent. Powers of two rescale without rounding.
    exponent = np.floor(logs / np.log(2)).astype(np.int32)
    x = np.exp(logs - exponent * np.log(2))
    change = np.inf
    next_leap = 0
    for count in range(1, MAX_ROUNDS + 1):
        scaled = with_values(step, np.ldexp(step.data, exponent[step.indices] - exponent[rows]))
        before = x
        for _ in range(STEPS_A_ROUND):
            x = scaled @ x
        last_change = change
        change = np.abs(x / before - 1).max()
        if change <= TOLERANCE:
            break

        is_crawling = last_change / GOOD_PROGRESS < change < ROUGH_CHANGE
        if is_crawling and count >= next_leap:
            moved = _leap(scaled, x)
            if moved is None:
                next_leap = 2 * count  # each failure doubles the wait
            else:
                x = moved
                next_leap = count + 2
        x, shift = np.frexp(x)
        exponent += shift
    else:
        message = "two eigenvalues nearly agree, so the smallest entries have not settled"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.log(x) + exponent * np.log(2)


def _leap(scaled: Sparse, x: Floats) -> Floats | None:
    """A Krylov step for when a rival part of the matrix makes the iteration crawl, or None.

    An ordinary solver is safe here, because the scales have brought every entry near 1.
    """
    residual = scaled @ x - x
    length = np.linalg.norm(residual) or 1
    system = sparse.eye_array(len(x)) - scaled
    with np.errstate(all="ignore"):
        move, failed = bicgstab(system, residual / length, rtol=1e-7, maxiter=300)
    moved = x + length * move
    return moved if not failed and (moved > 0).all() else None
