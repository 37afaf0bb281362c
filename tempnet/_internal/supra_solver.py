"""Kernel: the logarithms of the leading eigenvector of any sparse non-negative matrix.

Where the leading eigenvalue ρ is repeated, many vectors qualify. We return the direction that
(μI − A)⁻¹·1 takes as μ falls to ρ. That is also where repeated multiplication of the all-ones
vector by A + I leads, and for a symmetric matrix it is that vector's projection.

1. Rows that can all reach one another form a class. The classes with eigenvalue ρ lead.
2. An ordinary solver gives the large entries of each leading class.
3. `extend` works out all the other entries from those.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import logsumexp

from tempnet._internal.arnoldi import perron_pair
from tempnet._internal.batched_solver import leading_vectors
from tempnet._internal.components import first_rows, group_max, shares_lead, whole_blocks
from tempnet._internal.matrices import entry_rows
from tempnet._internal.small_entries import extend
from tempnet._internal.types import Bools, Floats, Ints, Sparse

#: A symmetric matrix with more entries than this takes a shortcut, unless told to be exact.
ALWAYS_EXACT = 50_000
#: The shortcut's entries below this are the solver's noise, and become 0.
NOISE = 1e-10
#: Entries above this share of the largest in their class keep ten digits from any solver.
LARGE = 0.01


class Class(NamedTuple):
    """The rows of a class, and the leading eigenpair of its own block."""

    rows: Ints
    value: float
    vector: Floats


def leading_logs(matrix: Sparse, exact: bool) -> tuple[float, Floats]:
    """The leading eigenvalue, and the logarithms of its unit right eigenvector.

    The matrix stores positive entries only, each once and in order.
    """
    logs = np.full(matrix.shape[0], -np.inf)
    if not matrix.nnz:
        return 0.0, logs
    is_used = np.diff(matrix.indptr) > 0
    if not is_used.all():
        is_used[matrix.indices] = True
        matrix = whole_blocks(matrix, is_used)

    is_symmetric = _is_symmetric(matrix)
    takes_shortcut = is_symmetric and not exact and matrix.nnz > ALWAYS_EXACT
    if is_symmetric:
        vector = leading_vectors(matrix, np.zeros(matrix.shape[0], dtype=np.int64))
        value = vector @ (matrix @ vector) / (vector @ vector)
        found = _logs(vector) if takes_shortcut else _accurate_logs(matrix, value, vector)
    else:
        value, found = _directed(matrix)

    found -= found.max()
    found -= np.log(np.linalg.norm(np.exp(found)))
    if takes_shortcut:
        found[found < np.log(NOISE)] = -np.inf
    logs[is_used] = found
    return float(value), logs


def _is_symmetric(matrix: Sparse) -> bool:
    by_columns = matrix.tocsc()
    return (
        np.array_equal(matrix.indptr, by_columns.indptr)
        and np.array_equal(matrix.indices, by_columns.indices)
        and np.array_equal(matrix.data, by_columns.data)
    )


def _logs(vector: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(vector)


def _accurate_logs(matrix: Sparse, value: float, vector: Floats) -> Floats:
    """The logarithms of a solver's vector, with its small entries found afresh."""
    _, class_of = connected_components(matrix, connection="strong")
    is_small = vector < LARGE * group_max(vector, class_of)[class_of]
    return extend(matrix, value, _logs(vector), is_small)


def _directed(matrix: Sparse) -> tuple[float, Floats]:
    """The eigenvalue and the logarithms, not yet scaled, for a matrix that is not symmetric.

    A row's height is the most leading classes on any path from it. Its entry of (μI − A)⁻¹·1
    grows like (μ − ρ) to the power of minus that height, so only the highest rows survive.
    """
    size = matrix.shape[0]
    _, class_of = connected_components(matrix, connection="strong")
    value, leaders = _leading_classes(matrix, class_of)
    leads = np.zeros(size, dtype=bool)
    for leader in leaders:
        leads[leader.rows] = True
    height = _heights(matrix, class_of, leads)
    if len(leaders) > 1:
        return value, _shared_lead(matrix, value, leaders, leads, height)

    rows, _, vector = leaders[0]
    logs = np.full(size, -np.inf)
    logs[rows] = _accurate_logs(matrix[rows][:, rows], value, vector)
    return value, extend(matrix, value, logs, (height == 1) & ~leads)


def _shared_lead(
    matrix: Sparse, value: float, leaders: list[Class], leads: Bools, height: Ints
) -> Floats:
    """The logarithms where several classes lead: each height is fed by the one below it."""
    size = matrix.shape[0]
    # An extra last row, which every row reads, stands for the vector of ones.
    fed = sparse.hstack([matrix, np.ones((size, 1))], format="csr")
    fed.resize(size + 1, size + 1)
    only_the_ones = np.append(np.full(size, -np.inf), 0.0)
    logs = extend(fed, value, only_the_ones, np.append(height == 0, False))

    for level in range(1, height.max() + 1):
        below = logs
        logs = np.full(size + 1, -np.inf)
        for leader in leaders:
            if height[leader.rows[0]] == level:
                logs[leader.rows] = _fed_class(fed, value, leader, below, level)
        followers = (height == level) & ~leads
        logs = extend(fed, value, logs, np.append(followers, False))
    return logs[:size]


def _fed_class(fed: Sparse, value: float, leader: Class, below: Floats, level: int) -> Floats:
    """A leading class's logarithms: its right vector, times (left · inflow) / (left · right)."""
    block = fed[leader.rows][:, leader.rows]
    right = _accurate_logs(block, value, leader.vector)

    flipped = block.T.tocsr()
    left_value, left_vector = perron_pair(flipped, leader.vector)
    # At the first level the ones feed every row, so tiny left entries cannot matter.
    left = _logs(left_vector) if level == 1 else _accurate_logs(flipped, left_value, left_vector)

    inflow = fed[leader.rows].tocoo()
    taken = logsumexp(left[inflow.row] + np.log(inflow.data) + below[inflow.col])
    return right + taken - logsumexp(left + right)


def _leading_classes(matrix: Sparse, class_of: Ints) -> tuple[float, list[Class]]:
    """The leading eigenvalue, and the classes that have it."""
    # No class's eigenvalue exceeds its largest row sum, so most classes need no solving.
    rows = entry_rows(matrix)
    is_inside = class_of[rows] == class_of[matrix.indices]
    row_sums = np.bincount(rows, matrix.data * is_inside, len(class_of))
    bound = group_max(row_sums, class_of)

    by_class = np.argsort(class_of, kind="stable")
    sizes = np.bincount(class_of)
    first = first_rows(sizes)
    best = 0.0
    solved = []
    for number in np.argsort(-bound, kind="stable"):
        if not shares_lead(bound[number], best):
            break
        members = by_class[first[number] : first[number] + sizes[number]]
        value, vector = perron_pair(matrix[members][:, members])
        best = max(best, value)
        solved.append(Class(members, value, vector))
    return best, [found for found in solved if shares_lead(found.value, best)]


def _heights(matrix: Sparse, class_of: Ints, leads: Bools) -> Ints:
    """For each row, the most leading classes on any path from it."""
    source = class_of[entry_rows(matrix)]
    target = class_of[matrix.indices]
    crosses = source != target
    source = source[crosses]
    target = target[crosses]

    own = (np.bincount(class_of, leads) > 0).astype(np.int64)  # 1 for a leading class
    height = own
    while True:
        highest_below = np.zeros_like(own)
        np.maximum.at(highest_below, source, height[target])
        if np.array_equal(own + highest_below, height):
            return height[class_of]
        height = own + highest_below
