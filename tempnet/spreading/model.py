"""The SIR model of chapter 13: its settings, its rules, and its runs in batches.

A run tosses one coin for each link and one for each node in every step. All the outbreaks of a run
share those tosses. That changes no outbreak's distribution, but it correlates them, so errors must
be taken across runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.matrices import entry_rows
from tempnet._internal.outbreaks import WORD_BITS, Outbreaks, words_for
from tempnet._internal.progress import progress
from tempnet._internal.tosses import successes
from tempnet._internal.types import Array, Floats, Ints
from tempnet.network.labels import label_index
from tempnet.network.selection import selected_rows
from tempnet.network.snapshots import Snapshots, check_start
from tempnet.network.stack import stack

#: The words that the state of a batch of runs may take: 2 MB, which stays in the cache.
BATCH_WORDS = 2**18
#: The coin tosses that a batch of runs may make in one step.
BATCH_TOSSES = 2**21
#: The words that the state of a single run may take: 32 MB.
RUN_WORDS = 2**22

type Seed = np.random.SeedSequence | int | None


@dataclass
class SIR:
    """The settings of a simulation. `outbreak_sizes` describes them."""

    snaps: Snapshots
    beta: float
    gamma: float
    runs: int = 1
    seed: int | None = 0
    n_jobs: int | None = None
    steps: int = 1
    aggregate: bool = False
    immune: Any = ()
    start: int | None = None

    def __post_init__(self) -> None:
        check_outbreak(self.snaps, self.beta, self.gamma, self.start)
        check_count("steps", self.steps)
        check_count("runs", self.runs)
        if self.seed is not None:
            check_count("seed", self.seed, least=0)
        self.size = len(self.snaps.nodes)
        self.immune_rows = selected_rows(self.immune, self.snaps.nodes, "immune")
        self.contacts = _contacts(self.snaps, self.aggregate)

    def unfold(
        self, outbreaks: Outbreaks, starts: Ints, rng: np.random.Generator
    ) -> Iterator[Outbreaks]:
        """The outbreaks before the first step and after each. They change in place.

        `starts` gives the snapshot in which each run's sources become infectious.
        """
        earliest = starts.min()
        starting = set(starts.tolist())
        outbreaks.immunise_everywhere(self.immune_rows)
        outbreaks.begin(starts == 0)
        yield outbreaks
        for t, (receivers, senders) in enumerate(self.contacts):
            for step in range(self.steps):
                if t >= earliest:
                    passing = successes(outbreaks.runs * len(senders), self.beta, rng)
                    recovering = successes(outbreaks.runs * self.size, self.gamma, rng)
                    outbreaks.step(receivers, senders, passing, recovering)
                snapshot_ends = step == self.steps - 1
                if snapshot_ends and t + 1 in starting:
                    outbreaks.begin(starts == t + 1)
                yield outbreaks

    def final_sizes(self, outbreaks: Outbreaks, starts: Ints, rng: np.random.Generator) -> Ints:
        """How many nodes each outbreak has infected in the end, as runs × outbreaks."""
        *_, at_the_end = self.unfold(outbreaks, starts, rng)
        return at_the_end.sizes() - len(self.immune_rows)

    def starts(self) -> Ints:
        """Each run's first window. Random ones come one from each equal part of the record."""
        if self.start is not None:
            return np.full(self.runs, self.start)
        places = one_place_a_run(self.runs, self.seed)
        return (places * len(self.snaps) // self.runs).astype(np.int64)

    def in_batches(self, simulate: Callable[[Ints, Seed], Array], width: int) -> Array:
        """All the runs, of `width` outbreaks each, with a row for each run.

        `simulate` takes the starts of a batch of runs, and a seed. The batches and their seeds do
        not depend on `n_jobs`, so nor does the result.
        """
        words_a_run = self.size * words_for(width)
        tosses_a_run = max((len(senders) for _, senders in self.contacts), default=0) + 1
        runs_a_batch = min(BATCH_WORDS // words_a_run, BATCH_TOSSES // tosses_a_run)
        batches = in_blocks(self.starts(), max(runs_a_batch, 1))
        seeds = np.random.SeedSequence(self.seed).spawn(len(batches))
        jobs = map(delayed(simulate), progress(batches, desc="outbreaks"), seeds, strict=True)
        return np.concatenate(Parallel(self.n_jobs)(jobs))

    def node_blocks(self, nodes: Ints) -> list[Ints]:
        """The nodes, in blocks so small that a run can hold an outbreak for each."""
        words_a_node = max(RUN_WORDS // self.size, 1)
        return in_blocks(nodes, WORD_BITS * words_a_node)

    def by_node(self, values: Array, row_name: str) -> pd.DataFrame:
        """A table with a column for each node."""
        return pd.DataFrame(values, columns=label_index(self.snaps.nodes)).rename_axis(row_name)


def check_outbreak(snaps: Snapshots, beta: float, gamma: float, start: int | None) -> None:
    """Refuse anything but snapshots, two chances, and None or the number of a window."""
    if not isinstance(snaps, Snapshots):
        raise ValueError("outbreaks run on snapshots, as from events.snapshots('30D')")
    check_fraction("beta", beta)
    check_fraction("gamma", gamma)
    check_start(snaps, start)


def in_blocks(values: Ints, length: int) -> list[Ints]:
    """The values in consecutive blocks of this length; the last may be shorter."""
    return np.split(values, range(length, len(values), length))


def _contacts(snaps: Snapshots, aggregate: bool) -> list[tuple[Ints, Ints]]:
    """Each snapshot's links in both directions, as (receivers, senders) sorted by receiver."""
    if aggregate:
        links = snaps.aggregate()
        return [(entry_rows(links), links.indices.astype(np.int64))] * len(snaps)
    stacked = stack(snaps)
    receivers = stacked.node[entry_rows(stacked.counts)]
    senders = stacked.node[stacked.counts.indices]
    first_rows = np.searchsorted(stacked.layer, np.arange(len(snaps) + 1))
    cuts = stacked.counts.indptr[first_rows]
    return [(receivers[first:last], senders[first:last]) for first, last in pairwise(cuts)]


def one_place_a_run(runs: int, seed: int | None) -> Floats:
    """A random number between r and r + 1 for each run r, which spreads the starts evenly."""
    return np.arange(runs) + np.random.default_rng(seed).random(runs)
