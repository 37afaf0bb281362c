"""The leading eigenvector of any non-negative matrix: one answer, the same on every call.

Where the leading eigenvalue ρ is repeated, many vectors qualify. We return the direction that
(μI − A)⁻¹·1 takes as μ falls to ρ. That is also where repeated multiplication of the all-ones
vector by A + I leads, and for a symmetric matrix it is that vector's projection.
"""

import warnings
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import bicgstab
from scipy.special import logsumexp

from tempnet._internal.matrices import entry_rows, with_values
from tempnet._internal.perron import (
    group_max,
    leading_vectors,
    perron_pair,
    shares_lead,
    whole_blocks,
)
from tempnet._internal.types import Bools, Floats, Ints, Sparse

#: A symmetric matrix with more entries than this takes a shortcut, unless told to be exact.
ALWAYS_EXACT = 50_000
#: The shortcut's entries below this are the solver's noise, and become 0.
NOISE = 1e-10
#: Entries above this share of the largest in their class keep ten digits from any solver.
CORE = 0.01


def leading_eigenpair(matrix: Any, *, exact: bool = False) -> tuple[float, Floats]:
    """The leading eigenvalue and the unit right eigenvector. A matrix of zeros gets zeros.

    Each entry is accurate relative to its own size, except on a large symmetric matrix without
    `exact`. There entries are accurate to about 1e-10, and smaller ones are 0.

    >>> value, vector = leading_eigenpair([[0, 4], [1, 0]])
    >>> round(value, 4), vector.round(4).tolist()
    (2.0, [0.8944, 0.4472])
    """
    value, logs = log_eigenvector(matrix, exact=exact)
    return value, np.exp(logs)


def log_eigenvector(matrix: Any, *, exact: bool = True) -> tuple[float, Floats]:
    """As `leading_eigenpair`, but the entries' natural logarithms, which cannot underflow."""
    matrix = _checked(matrix)
    logs = np.full(matrix.shape[0], -np.inf)
    if not matrix.nnz:
        return 0.0, logs
    used = np.diff(matrix.indptr) > 0
    if not used.all():
        used[matrix.indices] = True
        matrix = whole_blocks(matrix, used)
    symmetric = _is_symmetric(matrix)
    exact = exact or not symmetric or matrix.nnz <= ALWAYS_EXACT
    if symmetric:
        vector = leading_vectors(matrix, np.zeros(matrix.shape[0], dtype=np.int64))
        value = vector @ (matrix @ vector) / (vector @ vector)
        found = _logs(matrix, value, vector, exact)
    else:
        value, found = _directed(matrix)
    found -= found.max()
    found -= np.log(np.linalg.norm(np.exp(found)))
    logs[used] = found if exact else np.where(found < np.log(NOISE), -np.inf, found)
    return float(value), logs


def _checked(given: Any) -> Sparse:
    matrix = sparse.csr_array(given, dtype=float)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"the matrix must be square, not {matrix.shape}")
    least, most = matrix.data.min(initial=1), matrix.data.max(initial=1)
    if not 0 <= least <= most < 1e100:
        raise ValueError("every weight and coupling must be a number from 0 to 1e100")
    if least == 0 or not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    return matrix


def _is_symmetric(matrix: Sparse) -> bool:
    flipped = matrix.tocsc()
    parts = ("indptr", "indices", "data")
    return all(np.array_equal(getattr(matrix, part), getattr(flipped, part)) for part in parts)


def _logs(matrix: Sparse, value: float, vector: Floats, exact: bool = True) -> Floats:
    """The logarithms of a solver's vector; if `exact`, its small entries are found afresh."""
    with np.errstate(divide="ignore"):
        logs = np.log(vector)
    if not exact:
        return logs
    _, group = connected_components(matrix, connection="strong")
    return extend(matrix, value, logs, vector < CORE * group_max(vector, group)[group])


def _directed(matrix: Sparse) -> tuple[float, Floats]:
    """Rows that can all reach one another form a class, and the classes with eigenvalue ρ lead.

    A row's height is the most leading classes on any path from it. Its entry of (μI − A)⁻¹·1
    grows like (μ − ρ) to the power of minus that height, so only the highest rows survive.
    """
    size = matrix.shape[0]
    _, group = connected_components(matrix, connection="strong")
    value, leaders = _leading_classes(matrix, group)
    leads = np.zeros(size, dtype=bool)
    leads[np.concatenate([rows for rows, _ in leaders])] = True
    height = _heights(matrix, group, leads)
    if len(leaders) == 1:
        [(rows, right)], logs = leaders, np.full(size, -np.inf)
        logs[rows] = _logs(matrix[rows][:, rows], value, right)
        return value, extend(matrix, value, logs, (height == 1) & ~leads)

    # An extra last row, which every row reads, stands for the vector of ones.
    fed = sparse.hstack([matrix, np.ones((size, 1))], format="csr")
    fed.resize(size + 1, size + 1)
    ones = np.append(np.full(size, -np.inf), 0.0)
    logs = extend(fed, value, ones, np.append(height == 0, False))
    for level in range(1, height.max() + 1):
        lower, logs = logs, np.full(size + 1, -np.inf)
        for rows, right in leaders:
            if height[rows[0]] == level:
                block, inflow = matrix[rows][:, rows], fed[rows].tocoo()
                flipped = block.T.tocsr()
                # At the first level the ones feed every row, so tiny left entries cannot matter.
                left = _logs(flipped, *perron_pair(flipped, right), exact=level > 1)
                right = _logs(block, value, right)
                taken = logsumexp(left[inflow.row] + np.log(inflow.data) + lower[inflow.col])
                logs[rows] = right + taken - logsumexp(left + right)
        logs = extend(fed, value, logs, np.append((height == level) & ~leads, False))
    return value, logs[:size]


def _leading_classes(matrix: Sparse, group: Ints) -> tuple[float, list[tuple[Ints, Floats]]]:
    """The leading eigenvalue, and the rows and own eigenvector of each class that has it."""
    rows = entry_rows(matrix)
    inside = np.bincount(rows, matrix.data * (group[rows] == group[matrix.indices]), len(group))
    order, sizes = np.argsort(group, kind="stable"), np.bincount(group)
    first = np.cumsum(sizes) - sizes
    # No class's eigenvalue exceeds its largest row sum, so most classes need no solving.
    bound = group_max(inside, group)
    best, solved = 0.0, []
    for c in np.argsort(-bound, kind="stable"):
        if not shares_lead(bound[c], best):
            break
        members = order[first[c] : first[c] + sizes[c]]
        value, vector = perron_pair(matrix[members][:, members])
        best = max(best, value)
        solved.append((value, members, vector))
    return best, [(m, vector) for value, m, vector in solved if shares_lead(value, best)]


def _heights(matrix: Sparse, group: Ints, leads: Bools) -> Ints:
    source, target = group[entry_rows(matrix)], group[matrix.indices]
    source, target = source[source != target], target[source != target]
    own = (np.bincount(group, leads) > 0).astype(np.int64)
    height = own
    while True:
        below = np.zeros_like(own)
        np.maximum.at(below, source, height[target])
        if np.array_equal(own + below, height):
            return height[group]
        height = own + below


#: One step multiplies an entry by at most its row's length, so a round cannot overflow.
STEPS_A_ROUND = 32
MAX_ROUNDS = 400
TOLERANCE = 1e-13


def extend(matrix: Sparse, value: float, logs: Floats, unknown: Bools) -> Floats:
    """Solve value·x = matrix·x on the `unknown` rows, given log x on the others; return log x.

    The iteration x ← matrix·x / value only adds and multiplies positive numbers, so no digit
    cancels. Each entry is held as a multiple of a scale of its own, so none underflows.
    """
    logs = np.where(unknown, -np.inf, logs)
    if not value or not unknown.any():
        return logs
    step = with_values(matrix, matrix.data / value * unknown[entry_rows(matrix)])
    step.eliminate_zeros()
    logs = _strongest_paths(step, logs)
    reached = np.isfinite(logs)
    if (reached & unknown).any():
        step = step[reached][:, reached] + sparse.diags_array(1.0 * ~unknown[reached])
        logs[reached] = _settle(step, logs[reached])
    return logs


def _strongest_paths(step: Sparse, logs: Floats) -> Floats:
    """A first scale for each entry: what its best path from a known entry alone would bring."""
    known = np.flatnonzero(np.isfinite(logs))
    if not len(known):
        return logs
    top = logs[known].max() + 1
    lengths = with_values(step, np.maximum(-np.log(step.data), 1e-9)).T
    start = sparse.csr_array((top - logs[known], known, [0, len(known)]), shape=(1, len(logs)))
    graph = sparse.vstack([lengths, start], format="csr")
    graph.resize(len(logs) + 1, len(logs) + 1)
    best = top - dijkstra(graph, indices=len(logs))[:-1]
    return np.where(np.isfinite(logs), logs, best)


def _settle(step: Sparse, logs: Floats) -> Floats:
    """Iterate x ← step·x until no entry moves."""
    rows = entry_rows(step)
    # Powers of two rescale without rounding.
    exponent = np.floor(logs / np.log(2)).astype(np.int32)
    x, change, next_leap = np.exp(logs - exponent * np.log(2)), np.inf, 0
    for count in range(1, MAX_ROUNDS + 1):
        scaled = with_values(step, np.ldexp(step.data, exponent[step.indices] - exponent[rows]))
        before = x
        for _ in range(STEPS_A_ROUND):
            x = scaled @ x
        last_change, change = change, np.abs(x / before - 1).max()
        if change <= TOLERANCE:
            break
        if last_change / 20 < change < 4 and count >= next_leap:
            moved = _leap(scaled, x)
            x, next_leap = (x, 2 * count) if moved is None else (moved, count + 2)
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
    size = np.linalg.norm(residual) or 1
    system = sparse.eye_array(len(x)) - scaled
    with np.errstate(all="ignore"):
        move, failed = bicgstab(system, residual / size, rtol=1e-7, maxiter=300)
    moved = x + size * move
    return moved if not failed and (moved > 0).all() else None
