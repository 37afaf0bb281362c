"""All the snapshots side by side in one matrix, so that one call can serve them all."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Floats, Ints, Sparse
from tempnet.network.snapshots import Snapshots


class Stack(NamedTuple):
    """A block-diagonal matrix of counts with one row for each node in each window it links in."""

    counts: Sparse
    layer: Ints
    node: Ints
    windows: int
    size: int

    def rows_of(self, t: int) -> slice:
        """The rows that belong to window t."""
        return slice(*np.searchsorted(self.layer, [t, t + 1]))

    def sums(self, values: Floats) -> Floats:
        """Each window's total of the rows' values."""
        return np.bincount(self.layer, values, self.windows).astype(float)

    def layers(self, empty: bool = False) -> Iterator[tuple[int, Ints, Sparse]]:
        """Each window with links, or the `empty` too, with its active nodes and their counts."""
        for t in range(self.windows) if empty else np.unique(self.layer).tolist():
            rows = self.rows_of(t)
            indptr = self.counts.indptr[rows.start : rows.stop + 1]
            entries = slice(indptr[0], indptr[-1])
            columns = self.counts.indices[entries] - int(rows.start)
            parts = (self.counts.data[entries], columns, indptr - indptr[0])
            yield t, self.node[rows], sparse.csr_array(parts, shape=(len(indptr) - 1,) * 2)


def stack(snaps: Snapshots | Stack, weighted: bool = True) -> Stack:
    """The snapshots as one block-diagonal matrix, of counts or of ones, without its empty rows."""
    if isinstance(snaps, Stack):
        return snaps
    layer, u, v, events = snaps.links
    size = len(snaps.nodes)
    ends = np.concatenate([layer * size + u, layer * size + v])
    if len(snaps) * size <= 8 * len(ends):  # a table of all node–window pairs beats a sort
        present = np.bincount(ends, minlength=1) > 0
        keys, rows = np.flatnonzero(present), (np.cumsum(present) - 1)[ends]
    else:
        keys, rows = np.unique(ends, return_inverse=True)
    values = events if weighted else np.ones(len(u))
    counts = symmetric(rows[: len(u)], rows[len(u) :], values, len(keys))
    return Stack(counts, keys // size, keys % size, len(snaps), size)
