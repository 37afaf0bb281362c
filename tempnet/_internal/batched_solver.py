"""Kernel: the unit leading eigenvector of each of many graphs that lie side by side in a matrix.

1. Split the graphs into components, and set aside those that cannot lead their graph.
2. Solve the rest together: small ones by a dense solver, and large ones by `lanczos_pairs`.
3. Give each graph the vector of its leading component. Where several tie, give it the projection
   of the all-ones vector on theirs.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from tempnet._internal.components import first_rows, group_max, shares_lead, whole_blocks
from tempnet._internal.lanczos import lanczos_pairs
from tempnet._internal.matrices import ratio
from tempnet._internal.types import Bools, Floats, Ints, Sparse

#: Up to this many rows, a dense solver is the quicker.
DENSE_SIZE = 24
#: Larger blocks are solved together in batches of about this many rows, which fit the cache.
BATCH_ROWS = 50_000


def leading_vectors(links: Sparse, graph_of_row: Ints) -> Floats:
    """Each row's entry in the leading eigenvector of its own graph.

    `links` is symmetric and non-negative, with no empty row.
    """
    vector = np.zeros(links.shape[0])
    if not links.nnz:
        return vector
    # On a symmetric matrix the strong components are the components, and need no transpose.
    count, component = connected_components(links, connection="strong")
    graph = np.empty(count, dtype=np.int64)
    graph[component] = graph_of_row

    could_lead = _could_lead(links, component, graph)
    rows = _in_solving_order(links, np.flatnonzero(could_lead[component]), component)
    sizes = np.bincount(component)[could_lead]
    values, own_vectors = _block_pairs(whole_blocks(links, rows), sizes)

    graph = graph[could_lead]
    leads = shares_lead(values, group_max(values, graph)[graph])
    overlap_with_ones = np.add.reduceat(own_vectors, first_rows(sizes)) * leads
    length = np.sqrt(np.bincount(graph, overlap_with_ones**2))
    weight = ratio(overlap_with_ones, length[graph])
    vector[rows] = own_vectors * weight.repeat(sizes)
    return vector


def _could_lead(links: Sparse, component: Ints, graph: Ints) -> Bools:
    """Whether bounds on each component's eigenvalue ρ leave it a chance to lead its graph."""
    strength = links @ np.ones(links.shape[0])
    # ρ² is an eigenvalue of A², so it lies between the mean and the largest of that one's row sums.
    lower = np.sqrt(np.bincount(component, strength**2) / np.bincount(component))
    upper = np.sqrt(group_max(links @ strength, component))
    return shares_lead(upper, group_max(lower, graph)[graph])


def _in_solving_order(links: Sparse, rows: Ints, component: Ints) -> Ints:
    """The rows by component and then by length, which halves the cost of a sparse product."""
    lengths = np.diff(links.indptr)[rows]
    in_a_byte = np.minimum(lengths, 255).astype(np.uint8)  # bytes sort fastest
    return rows[np.lexsort((in_a_byte, component[rows]))]


def _block_pairs(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """Each diagonal block's largest eigenvalue, and their unit eigenvectors end to end."""
    is_large = sizes > DENSE_SIZE
    batch = np.cumsum(sizes * is_large) // BATCH_ROWS
    jobs = []
    for size in np.unique(sizes[~is_large]):
        jobs.append((sizes == size, _dense_pairs))
    for number in np.unique(batch[is_large]):
        jobs.append((is_large & (batch == number), lanczos_pairs))

    values = np.empty(len(sizes))
    vectors = np.empty(blocks.shape[0])
    for chosen, solve in jobs:
        rows = chosen.repeat(sizes)
        part = blocks if chosen.all() else whole_blocks(blocks, rows)
        values[chosen], vectors[rows] = solve(part, sizes[chosen])
    return values, np.abs(vectors)


def _dense_pairs(blocks: Sparse, sizes: Ints) -> tuple[Floats, Floats]:
    """As `_block_pairs`, for small blocks that are all of one size."""
    size = sizes[0]
    entries = blocks.tocoo()
    dense = np.zeros((len(sizes), size, size))
    dense[entries.row // size, entries.row % size, entries.col % size] = entries.data
    values, vectors = np.linalg.eigh(dense)
    return values[:, -1], vectors[:, :, -1].ravel()
