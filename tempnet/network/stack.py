"""All the snapshots side by side in one matrix, so that one call can serve them all."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tempnet._internal.matrices import symmetric
from tempnet._internal.types import Floats, Ints, Sparse
from tempnet.network.snapshots import Snapshots

#: A table of all the keys beats a sort, unless it has over this many cells for each key in use.
CELLS_A_KEY = 8

#: A window's number, the positions of its linked nodes, and the matrix among those nodes.
type Layer = tuple[int, Ints, Sparse]


class Stack(NamedTuple):
    """A block-diagonal matrix of counts with one row for each node in each window it links in."""

    counts: Sparse
    #: Each row's window, and the position of its node.
    layer: Ints
    node: Ints
    windows: int

    def sums(self, values: Floats) -> Floats:
        """Each window's total of the rows' values."""
        return np.bincount(self.layer, values, self.windows).astype(float)

    def layers(self, empty: bool = False) -> Iterator[Layer]:
        """Each window that has links, and the `empty` ones if asked."""
        for t, rows in self._rows_by_window(empty):
            # Cut from the raw arrays, since SciPy's slicing costs more than a small window's work.
            bounds = self.counts.indptr[rows.start : rows.stop + 1]
            entries = slice(bounds[0], bounds[-1])
            columns = self.counts.indices[entries] - rows.start
            parts = (self.counts.data[entries], columns, bounds - bounds[0])
            size = rows.stop - rows.start
            yield t, self.node[rows], sparse.csr_array(parts, shape=(size, size))

    def neighbour_lists(self) -> Iterator[tuple[int, Ints, Ints, Ints]]:
        """Each window that has links, as (t, nodes, bounds, neighbours).

        In window t, `nodes[n]` is linked to `neighbours[bounds[n] : bounds[n + 1]]`.
        """
        neighbours = self.node[self.counts.indices]
        for t, rows in self._rows_by_window(empty=False):
            bounds = self.counts.indptr[rows.start : rows.stop + 1]
            yield t, self.node[rows], bounds, neighbours

    def _rows_by_window(self, empty: bool) -> Iterator[tuple[int, slice]]:
        first_rows = np.searchsorted(self.layer, np.arange(self.windows + 1)).tolist()
        for t in range(self.windows):
            if empty or first_rows[t] < first_rows[t + 1]:
                yield t, slice(first_rows[t], first_rows[t + 1])


def stack(snaps: Snapshots, weighted: bool = True) -> Stack:
    """The snapshots as one block-diagonal matrix, of counts or of ones, without its empty rows."""
    t, u, v, events = snaps.links
    size = len(snaps.nodes)
    ends = np.concatenate([t * size + u, t * size + v])  # a key for each node in each window
    keys, rows = _numbered(ends, possible=len(snaps) * size)
    u_rows, v_rows = np.split(rows, 2)
    values = events if weighted else np.ones(len(events))
    counts = symmetric(u_rows, v_rows, values, len(keys))
    return Stack(counts, layer=keys // size, node=keys % size, windows=len(snaps))


def _numbered(keys: Ints, possible: int) -> tuple[Ints, Ints]:
    """The distinct keys in order, and the place of each key among them."""
    if possible > CELLS_A_KEY * len(keys):
        return np.unique(keys, return_inverse=True)
    is_present = np.bincount(keys, minlength=1) > 0
    place = np.cumsum(is_present) - 1
    return np.flatnonzero(is_present), place[keys]
