"""Many SIR outbreaks at once: one row for each node of each run, one bit for each outbreak.

The outbreaks of a run share their coin tosses. That changes no outbreak's distribution, but it
correlates them, so errors must be taken across runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.matrices import entry_rows
from tempnet._internal.progress import progress
from tempnet._internal.row_merging import row_merger
from tempnet._internal.stack import stack
from tempnet._internal.types import Array, Bools, Ints
from tempnet.network.selection import selected_rows
from tempnet.network.snapshots import Snapshots, check_start

Seed = np.random.SeedSequence
#: The 64-bit words of one state array in a batch of runs: few enough to stay in the cache.
BATCH_WORDS = 2**18
#: The coin tosses that a batch of runs may make in one step.
BATCH_TOSSES = 2**21


class Outbreaks:
    """`runs` independent copies of `width` outbreaks on `size` nodes, all still susceptible."""

    def __init__(self, size: int, width: int, runs: int) -> None:
        self.size, self.width, self.runs = size, width, runs
        #: Ever infected, and still infectious. The second is a subset of the first.
        self.reached = np.zeros((runs * size, -(-width // 64)), dtype="<u8")
        self.infectious = np.zeros_like(self.reached)
        self.sources = np.zeros_like(self.reached)

    def mark(self, state: Array, nodes: Ints, outbreaks: Ints) -> None:
        """In every run, put `nodes[n]` into a state in outbreak `outbreaks[n]`."""
        rows = np.arange(self.runs)[:, None] * self.size + nodes
        bits = np.uint64(1) << (outbreaks & 63).astype(np.uint64)
        np.bitwise_or.at(state, (rows, outbreaks >> 6), bits)

    def begin(self, runs: Bools) -> None:
        """Infect the sources of these runs, but for those that count as reached already."""
        rows = slice(None) if runs.all() else runs.repeat(self.size)
        self.infectious[rows] = self.sources[rows] & ~self.reached[rows]
        self.reached[rows] |= self.sources[rows]

    def step(
        self, receivers: Ints, senders: Ints, beta: float, gamma: float, rng: np.random.Generator
    ) -> None:
        """One step along links that are listed in both directions, sorted by receiver."""
        passing = _successes(self.runs * len(senders), beta, rng)
        run = passing // max(len(senders), 1)
        link, offset = passing - run * len(senders), run * self.size
        receivers, is_bound = receivers[link] + offset, np.ones(len(link) + 1, dtype=bool)
        is_bound[1:-1] = receivers[1:] != receivers[:-1]
        order, merged = row_merger(bounds := is_bound.nonzero()[0], senders[link] + offset)
        rows, exposed = receivers[bounds[order]], merged(self.infectious)
        recovering = _successes(len(self.infectious), gamma, rng)
        _put_rows(self.infectious, recovering, np.zeros(self.infectious.shape[1], "<u8"))
        before = self.reached.take(rows, axis=0)
        exposed |= before
        _put_rows(self.reached, rows, exposed)
        exposed ^= before
        exposed |= self.infectious.take(rows, axis=0)
        _put_rows(self.infectious, rows, exposed)

    def sizes(self) -> Ints:
        """How many nodes have been reached, as a (runs × outbreaks) array."""
        total = np.zeros((self.runs, self.width), dtype=np.int64)
        words = self.reached.reshape(self.runs, self.size, -1).view(np.uint8)
        for first in range(0, self.size, 255):  # sums of bytes are quick, and 255 ones fit in one
            bits = np.unpackbits(words[:, first : first + 255], 2, self.width, bitorder="little")
            total += bits.sum(axis=1, dtype=np.uint8)
        return total


@dataclass
class SIR:
    """The arguments that every simulation takes. `outbreak_sizes` describes them."""

    snaps: Snapshots
    beta: float = 0.1
    gamma: float = 0.1
    runs: int = 100
    seed: int | None = 0
    n_jobs: int | None = None
    steps: int = 1
    aggregate: bool = False
    immune: Any = ()
    start: int | None = 0

    def __post_init__(self) -> None:
        check_outbreak(self.snaps, self.beta, self.gamma, self.start)
        check_count("steps", self.steps)
        check_count("runs", self.runs)
        check_count("seed", 0 if self.seed is None else self.seed, least=0)
        self.size = len(self.snaps.nodes)
        self.immune_rows = selected_rows(self.immune, self.snaps.nodes, "immune")
        # For each snapshot, its links in both directions as (receivers, senders), sorted.
        if self.aggregate:
            links = self.snaps.aggregate()
            self.contacts = [(entry_rows(links), links.indices.astype(np.int64))] * len(self.snaps)
        else:
            links, layer, node, *_ = stack(self.snaps)
            cuts = links.indptr[np.searchsorted(layer, np.arange(len(self.snaps) + 1))]
            receivers, senders = node[entry_rows(links)], node[links.indices]
            self.contacts = [(receivers[a:b], senders[a:b]) for a, b in pairwise(cuts)]

    def unfold(self, now: Outbreaks, starts: Ints, rng: np.random.Generator) -> Iterator[Outbreaks]:
        """The outbreaks before the first step and after each. They change in place."""
        now.reached.reshape(now.runs, self.size, -1)[:, self.immune_rows] = ~np.uint64(0)
        first, starting = starts.min(), set(starts.tolist())
        now.begin(starts == 0)
        yield now
        for t, (receivers, senders) in enumerate(self.contacts):
            for step in range(self.steps):
                if t >= first:
                    now.step(receivers, senders, self.beta, self.gamma, rng)
                if step == self.steps - 1 and t + 1 in starting:
                    now.begin(starts == t + 1)
                yield now

    def final_sizes(self, now: Outbreaks, starts: Ints, rng: np.random.Generator) -> Ints:
        """How many nodes each outbreak has infected in the end, as (runs × outbreaks)."""
        *_, end = self.unfold(now, starts, rng)
        return end.sizes() - len(self.immune_rows)

    def starts(self) -> Ints:
        """Each run's first window. Random ones come one from each equal part of the record."""
        if self.start is not None:
            return np.full(self.runs, self.start)
        places = np.arange(self.runs) + np.random.default_rng(self.seed).random(self.runs)
        return (places * len(self.snaps) // self.runs).astype(np.int64)

    def in_batches(self, simulate: Callable[[SIR, Ints, Seed], Array], width: int) -> Array:
        """Stack `simulate(self, a batch's starts, its seed)`, for runs of `width` outbreaks each.

        The batches and their seeds do not depend on `n_jobs`, so nor does the result.
        """
        links = max((len(receivers) for receivers, _ in self.contacts), default=0)
        words = self.size * -(-width // 64)
        batch = max(1, min(BATCH_WORDS // words, BATCH_TOSSES // (links + 1)))
        batches = np.split(self.starts(), range(batch, self.runs, batch))
        seeds = Seed(self.seed).spawn(len(batches))
        shown = progress(batches, desc="outbreaks")
        jobs = map(delayed(partial(simulate, self)), shown, seeds, strict=True)
        return np.concatenate(Parallel(self.n_jobs)(jobs))

    def sizes_from(self, sources: Ints) -> Ints:
        """The size of an outbreak from each of these rows alone, as (runs × sources)."""

        def simulate(model: SIR, starts: Ints, seed: Seed) -> Ints:
            sizes = []
            for block in node_blocks(sources, model.size):
                outbreaks = Outbreaks(model.size, len(block), len(starts))
                outbreaks.mark(outbreaks.sources, block, np.arange(len(block)))
                sizes.append(model.final_sizes(outbreaks, starts, np.random.default_rng(seed)))
            return np.hstack(sizes)

        return self.in_batches(simulate, len(sources))

    def course(self, rows: Ints, starts: Ints, seed: Seed | int | None) -> Iterator[Array]:
        """One outbreak a run, step by step: who is reached and who infectious, (2 × runs × N)."""
        outbreaks = Outbreaks(self.size, 1, len(starts))
        if not len(rows):
            raise ValueError("an outbreak needs at least one source")
        outbreaks.mark(outbreaks.sources, rows, np.zeros_like(rows))
        for now in self.unfold(outbreaks, starts, np.random.default_rng(seed)):
            yield np.array([now.reached, now.infectious], dtype=bool).reshape(2, now.runs, -1)


def check_outbreak(snaps: Snapshots, beta: float, gamma: float, start: int | None) -> None:
    """Refuse anything but snapshots, two chances, and None or the number of a window."""
    if not isinstance(snaps, Snapshots):
        raise ValueError("outbreaks run on snapshots, as from events.snapshots('30D')")
    check_fraction("beta", beta)
    check_fraction("gamma", gamma)
    check_start(snaps, start)


def node_blocks(nodes: Ints, size: int) -> list[Ints]:
    """The nodes, in blocks so small that a state takes 32 MB a run with an outbreak for each."""
    width = 64 * max(1, 16 * BATCH_WORDS // size)
    return np.split(nodes, range(width, len(nodes), width))


def _successes(tosses: int, chance: float, rng: np.random.Generator) -> Ints:
    """Which of many coin tosses succeed. Drawing the gaps between them skips the failures."""
    if chance in (0, 1):
        return np.arange(tosses * int(chance))
    rate, found = -float(np.log1p(-chance)), np.array([-1])
    while found[-1] < tosses - 1:
        expected = (tosses - int(found[-1])) * chance
        waits = rng.standard_exponential(int(expected + 3 * expected**0.5) + 1)
        gaps = (np.minimum(waits, rate * (tosses + 1)) / rate).astype(np.int64) + 1
        found = np.concatenate([found, found[-1] + gaps.cumsum()])
    return found[1 : found.searchsorted(tosses)]


def _put_rows(words: Array, rows: Ints, values: Array) -> None:
    """`words[rows] = values`, which is faster when NumPy sees each row as a single item."""
    item = np.dtype((np.void, words.shape[1] * 8))
    words.view(item).put(rows, values.view(item))
