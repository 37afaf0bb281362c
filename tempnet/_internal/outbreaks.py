"""Kernel: move many SIR outbreaks on by a step, given the links and the tosses that succeeded.

A state is a Boolean array of runs × nodes × outbreaks. It is stored with a row for each node of
each run and a bit for each outbreak, so that one OR carries 64 outbreaks across a link.
"""

import numpy as np

from tempnet._internal.row_merging import row_merger
from tempnet._internal.types import Array, Bools, Ints

WORD_BITS = 64
ALL_BITS = ~np.uint64(0)
#: Sums of bytes are quick, and a byte can count this many ones.
BYTE_COUNT = 255


def words_for(outbreaks: int) -> int:
    """How many words hold a bit for each outbreak."""
    return (outbreaks + WORD_BITS - 1) // WORD_BITS


class Outbreaks:
    """`runs` independent copies of `width` outbreaks on `size` nodes, all still susceptible."""

    def __init__(self, runs: int, size: int, width: int) -> None:
        self.runs = runs
        self.size = size
        self.width = width
        shape = (runs * size, words_for(width))
        #: No longer susceptible: infectious, recovered or immune.
        self._reached = np.zeros(shape, dtype="<u8")
        self._infectious = np.zeros(shape, dtype="<u8")
        self._sources = np.zeros(shape, dtype="<u8")

    def add_sources(self, nodes: Ints, outbreaks: Ints) -> None:
        """In every run, make `nodes[n]` a source of outbreak `outbreaks[n]`."""
        self._mark(self._sources, nodes, outbreaks)

    def add_shared_sources(self, is_source: Bools) -> None:
        """Make the marked nodes of each run (runs × nodes) sources of all that run's outbreaks."""
        self._by_run(self._sources)[is_source] = ALL_BITS

    def immunise(self, nodes: Ints, outbreaks: Ints) -> None:
        """In every run, let `nodes[n]` have recovered already in outbreak `outbreaks[n]`."""
        self._mark(self._reached, nodes, outbreaks)

    def immunise_everywhere(self, nodes: Ints) -> None:
        """Let these nodes have recovered already in every outbreak."""
        self._by_run(self._reached)[:, nodes] = ALL_BITS

    def begin(self, runs: Bools) -> None:
        """In the marked runs, infect the sources that are not immune."""
        chosen = slice(None) if runs.all() else runs  # a slice spares a copy
        sources = self._by_run(self._sources)[chosen]
        reached = self._by_run(self._reached)
        self._by_run(self._infectious)[chosen] = sources & ~reached[chosen]
        reached[chosen] |= sources

    def step(self, receivers: Ints, senders: Ints, passing: Ints, recovering: Ints) -> None:
        """One step along links that are listed in both directions, sorted by receiver.

        `passing` lists the links whose tosses succeeded, as run · links + link, in increasing
        order. `recovering` lists the nodes whose tosses succeeded, as run · nodes + node.
        """
        rows, exposed = self._exposure(receivers, senders, passing)
        _put_rows(self._infectious, recovering, np.zeros(self._infectious.shape[1], "<u8"))

        # Each line works in place, since fresh arrays of this size cost as much as the logic.
        before = self._reached.take(rows, axis=0)
        reached = np.bitwise_or(exposed, before, out=exposed)
        _put_rows(self._reached, rows, reached)
        caught = np.bitwise_xor(reached, before, out=reached)
        infectious = np.bitwise_or(caught, self._infectious.take(rows, axis=0), out=caught)
        _put_rows(self._infectious, rows, infectious)

    def sizes(self) -> Ints:
        """How many nodes are not susceptible, as runs × outbreaks."""
        total = np.zeros((self.runs, self.width), dtype=np.int64)
        reached = self._by_run(self._reached)
        for first in range(0, self.size, BYTE_COUNT):
            bits = self._unpacked(reached[:, first : first + BYTE_COUNT])
            total += bits.sum(axis=1, dtype=np.uint8)
        return total

    def first_outbreak(self) -> tuple[Bools, Bools]:
        """In each run's first outbreak, who is not susceptible and who is infectious."""
        reached = self._by_run(self._reached)[:, :, 0] & 1
        infectious = self._by_run(self._infectious)[:, :, 0] & 1
        return reached == 1, infectious == 1

    def _exposure(self, receivers: Ints, senders: Ints, passing: Ints) -> tuple[Ints, Array]:
        """The rows that a passing link leads to, and the outbreaks that it brings to each."""
        run = passing // max(len(senders), 1)
        link = passing - run * len(senders)
        first_row = run * self.size
        to_row = first_row + receivers[link]
        from_row = first_row + senders[link]

        # The links to one row lie together, so a new group begins wherever the row changes.
        is_bound = np.ones(len(passing) + 1, dtype=bool)
        is_bound[1:-1] = to_row[1:] != to_row[:-1]
        bounds = is_bound.nonzero()[0]
        order, merged = row_merger(bounds, from_row)
        return to_row[bounds[order]], merged(self._infectious)

    def _mark(self, state: Array, nodes: Ints, outbreaks: Ints) -> None:
        rows = np.arange(self.runs)[:, None] * self.size + nodes
        word, place = np.divmod(outbreaks, WORD_BITS)
        np.bitwise_or.at(state, (rows, word), np.uint64(1) << place.astype(np.uint64))

    def _by_run(self, state: Array) -> Array:
        """A view of a state as runs × nodes × words."""
        return state.reshape(self.runs, self.size, -1)

    def _unpacked(self, words: Array) -> Array:
        return np.unpackbits(words.view(np.uint8), axis=-1, count=self.width, bitorder="little")


def _put_rows(words: Array, rows: Ints, values: Array) -> None:
    """`words[rows] = values`, which is faster when NumPy sees each row as a single item."""
    item = np.dtype((np.void, words.shape[1] * words.itemsize))
    words.view(item).put(rows, values.view(item))
