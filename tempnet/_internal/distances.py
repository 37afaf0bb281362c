"""Shortest paths between all pairs, counted in hops or in lengths, and the gravity between them."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from tempnet._internal.matrices import entry_rows, row_merger
from tempnet._internal.types import Array, Floats, Ints, Sparse
from tempnet.blockwise import Blockwise

#: The eight bits of each byte, to be looked up.
_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
#: Entries in a strip of rows, few enough to stay in the processor's cache.
STRIP_ENTRIES = 40_000
#: A node of higher degree would leave too many shortcuts behind.
MAX_DEGREE = 24


def hops_from(links: Sparse, sources: Ints) -> Array:
    """Hop counts as a (nodes × sources) array; 0 where there is no path, and at the source.

    It searches breadth first from all the sources at once, one to a bit.
    `links` is symmetric and every node has a link; `sources` are distinct.
    """
    size, bit = links.shape[0], np.arange(len(sources))
    order, merged = row_merger(links.indptr, links.indices)
    row_of = order.argsort()
    frontier = np.zeros((size, -(-len(bit) // 64)), dtype="<u8")
    frontier[sources, bit >> 6] = np.uint64(1) << (bit & 63).astype(np.uint64)
    unseen = ~frontier
    # Plane b holds bit b of every distance, so the bits are unpacked log₂(depth) times only.
    planes: list[Array] = []
    for depth in range(1, size):
        frontier = merged(frontier).take(row_of, axis=0)
        frontier &= unseen
        if not frontier.max():
            break
        unseen ^= frontier
        if depth.bit_length() > len(planes):
            planes.append(np.zeros_like(frontier))
        for place, plane in enumerate(planes):
            if depth >> place & 1:
                plane |= frontier
    hops = np.zeros((size, 8 * frontier.shape[1], 8), np.min_scalar_type(2 ** len(planes) - 1))
    step = STRIP_ENTRIES // (hops.shape[1] + 1) + 1
    for top, (place, plane) in product(range(0, size, step), enumerate(planes)):
        octets = plane[top : top + step].view(np.uint8)
        hops[top : top + step] |= (_BITS << place).astype(hops.dtype).take(octets, 0, mode="clip")
    return hops.reshape(size, 64 * frontier.shape[1])[:, : len(bit)]


def attraction(
    links: Sparse, mass: Floats, falloff: Callable[[Floats], Floats], nodes: Ints, size: int
) -> Blockwise:
    """mass[i] · mass[j] · falloff(d), for the linked `nodes` of a network of the given size."""

    @np.errstate()  # which restores the buffer's size
    def add_rows(out: Floats, start: int, weight: float) -> None:
        np.setbufsize(128)  # with more, NumPy copies a strip's short rows before it works on them
        first, last = np.searchsorted(nodes, [start, start + len(out)])
        if first == last:
            return
        hops = hops_from(links, np.arange(first, last))[first:].T
        if hops.shape[0] == hops.shape[1]:
            hops = hops.T  # symmetric, and this way round its rows are contiguous
        by_hops = np.append(0.0, falloff(np.arange(1.0, int(hops.max()) + 1)))
        place, masses = nodes[first:] - start, mass[first:]
        flat, top = out.reshape(-1), 0
        if np.count_nonzero(hops) < hops.size / 16:  # many small components
            i, j = np.divmod(np.flatnonzero(hops != 0), len(place))
            force = by_hops[hops[i, j]] * masses[j] * (weight * masses[i])
            return np.add.at(flat, place[i] * out.shape[1] + place[j], force)
        while top < len(hops):
            bottom = min(top + max(STRIP_ENTRIES // (len(place) - top), 1), len(hops))
            strip = by_hops.take(hops[top:bottom, top:])
            strip *= masses[top:]
            strip *= weight * masses[top:bottom, None]
            cells = place[top:bottom, None] * out.shape[1] + place[top:]
            np.add.at(flat, cells.ravel(), strip.ravel())
            top = bottom

    return Blockwise(size, add_rows)


def shortest_lengths(lengths: Sparse) -> Floats:
    """The N×N distances for symmetric link lengths; infinite where there is no path.

    A path leaves a node through one of its neighbours. So a node can be replaced by shortcuts among
    its neighbours, and its distances filled in from theirs afterwards, a whole row at a time.
    """
    size = lengths.shape[0]
    aside = _unlinked_low_degree_nodes(lengths)
    if size < 80 or len(aside) < size / 16:
        return dijkstra(lengths)
    kept = np.delete(np.arange(size), aside)
    from_kept = lengths[:, kept]
    exits = from_kept[aside]
    inner = shortest_lengths(_with_shortcuts(from_kept[kept], exits))
    place = np.argsort(np.concatenate([kept, aside]))
    to_kept = np.concatenate([inner, _step_out(exits, inner)])[place]
    from_kept_to_all = np.ascontiguousarray(to_kept.T)
    whole = np.empty((size, size))
    whole[kept], whole[aside] = from_kept_to_all, _step_out(exits, from_kept_to_all)
    np.fill_diagonal(whole, 0)
    return whole


def _unlinked_low_degree_nodes(lengths: Sparse) -> Ints:
    """Nodes with a lower degree than all their neighbours, from the highest degree down."""
    degree = np.diff(lengths.indptr)
    # Scrambled tie-breaks let a path or a ring lose a third of its nodes at once.
    rank = degree + np.arange(len(degree)) * 0.6180339887 % 1
    chosen = degree <= MAX_DEGREE
    rows = entry_rows(lengths)
    chosen[rows[rank[rows] >= rank[lengths.indices]]] = False
    nodes = np.flatnonzero(chosen)
    return nodes[np.argsort(-degree[nodes], kind="stable")]


def _with_shortcuts(links: Sparse, exits: Sparse) -> Sparse:
    """`links`, plus a link between each two exits of a node. Of repeats, the shortest stays."""
    size, owner = links.shape[0], entry_rows(exits)
    choices = np.diff(exits.indptr)[owner]
    a = np.repeat(np.arange(exits.nnz), choices)
    b = np.arange(len(a)) - (np.cumsum(choices) - choices - exits.indptr[owner])[a]
    a, b = a[a != b], b[a != b]
    u = np.concatenate([entry_rows(links), exits.indices[a]])
    v = np.concatenate([links.indices, exits.indices[b]])
    pairs, pair = np.unique(u * size + v, return_inverse=True)
    shortest = np.full(len(pairs), np.inf)
    np.minimum.at(shortest, pair, np.concatenate([links.data, exits.data[a] + exits.data[b]]))
    return sparse.csr_array((shortest, np.divmod(pairs, max(size, 1))), shape=links.shape)


def _step_out(exits: Sparse, onward: Floats) -> Floats:
    """For each row of `exits`, longest first, the least of (exit's length + `onward` from it)."""
    degree = np.diff(exits.indptr)
    best = np.full((len(degree), onward.shape[1]), np.inf)
    for slot in range(degree.max()):
        entries = exits.indptr[:-1][degree > slot] + slot
        route = onward[exits.indices[entries]]
        route += exits.data[entries, None]
        np.minimum(best[: len(entries)], route, out=best[: len(entries)])
    return best
