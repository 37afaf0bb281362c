"""Kernel: the number of links on a shortest path from each of some sources to every node.

It searches breadth first from all the sources at once. Each node has a row of bits, one for each
source, so a single OR crosses a link for 64 searches.
"""

import numpy as np

from tempnet._internal.row_merging import row_merger
from tempnet._internal.types import Array, Ints, Sparse

#: Row b holds the eight bits of the byte b.
BITS_OF_BYTE = (np.arange(256)[:, None] >> np.arange(8)) & 1
#: Bytes unpacked at a time, few enough to stay in the processor's cache.
STRIP_BYTES = 40_000


def hop_counts(links: Sparse, sources: Ints) -> Array:
    """A sources × nodes array of small unsigned integers: 0 at the source and where no path leads.

    `links` is symmetric, every node has a link, and the `sources` are distinct.
    """
    size = links.shape[0]
    order, merge_neighbours = row_merger(links.indptr, links.indices)
    row_of_node = order.argsort()

    word, bit = np.divmod(np.arange(len(sources), dtype=np.uint64), 64)
    frontier = np.zeros((size, (len(sources) + 63) // 64), dtype="<u8")
    frontier[sources, word] = 1 << bit
    unseen = ~frontier

    # Plane p holds binary digit p of every distance, so there are few planes to unpack.
    planes = [np.zeros_like(frontier)]
    for distance in range(1, size):
        frontier = merge_neighbours(frontier).take(row_of_node, axis=0)
        frontier &= unseen
        if not frontier.max(initial=0):
            break
        unseen ^= frontier
        if distance.bit_length() > len(planes):
            planes.append(np.zeros_like(frontier))
        for digit, plane in enumerate(planes):
            if (distance >> digit) & 1:
                plane |= frontier
    hops = _unpacked(planes)[:, : len(sources)]
    # From every source the table is symmetric, and its rows are quicker to read untransposed.
    return hops if np.array_equal(sources, np.arange(size)) else hops.T


def _unpacked(planes: list[Array]) -> Array:
    """The numbers whose binary digits the planes hold: a column for each bit of a plane's row."""
    size, words = planes[0].shape
    dtype = np.min_scalar_type(2 ** len(planes) - 1)
    numbers = np.zeros((size, 8 * words, 8), dtype)
    height = STRIP_BYTES // (8 * words + 1) + 1
    for top in range(0, size, height):
        strip = slice(top, top + height)
        for digit, plane in enumerate(planes):
            worth = (BITS_OF_BYTE << digit).astype(dtype)
            numbers[strip] |= worth.take(plane[strip].view(np.uint8), axis=0, mode="clip")
    return numbers.reshape(size, 64 * words)
