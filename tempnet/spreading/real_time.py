"""The SIR model of chapter 17, which runs on events and has no windows.

A run tosses one coin for each contact, and gives each node random moments of recovery, which come
at a steady rate. A case recovers at the first such moment after its infection. The wait for that
is exponential whenever the infection comes, so all the outbreaks of a run can share these draws.
That changes no outbreak's distribution, but it correlates them, so errors must be taken across
runs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.progress import progress
from tempnet._internal.timed_outbreaks import Draws, TimedOutbreaks
from tempnet._internal.types import Array, Floats, Ints
from tempnet.network.events import Events
from tempnet.network.labels import label_index
from tempnet.network.selection import selected_rows
from tempnet.spreading.model import Seed, in_blocks, one_place_a_run
from tempnet.spreading.times import mean_period, start_time

#: A process takes this many runs at a time, so that handing them over costs little.
BATCH_RUNS = 10
#: The bits that a run may hold for each state of its nodes: 128 MB.
RUN_BITS = 2**30


class Cases(NamedTuple):
    """The nodes that one outbreak infects, in the order of their infection."""

    node: Ints
    infection: Array
    recovery: Floats


@dataclass
class RealTimeSIR:
    """The settings of a simulation. `outbreak_sizes` describes them."""

    events: Events
    beta: float
    infectious_for: Any
    runs: int = 1
    seed: int | None = 0
    n_jobs: int | None = None
    immune: Any = ()
    start: Any = None

    def __post_init__(self) -> None:
        if not len(self.events):
            raise ValueError("there are no events for an outbreak to spread on")
        check_fraction("beta", self.beta)
        check_count("runs", self.runs)
        if self.seed is not None:
            check_count("seed", self.seed, least=0)
        self.period = mean_period(self.events, self.infectious_for)
        self.size = len(self.events.nodes)
        self.immune_rows = selected_rows(self.immune, self.events.nodes, "immune")
        # Integers as large as Unix nanoseconds would be rounded as floats, so we count from the
        # first event. Every time that the model holds is counted from this origin.
        self.origin = self.events.time[0] if self.events.time.dtype.kind == "i" else 0
        self.first = self.events.time[0] - self.origin
        self.last = self.events.time[-1] - self.origin
        self.starts = self._starts()
        time, self.u, self.v, count = _contacts(self.events)
        self.time = time - self.origin
        self.chance = 1 - (1 - self.beta) ** count

    def draw(self, start: float, rng: np.random.Generator) -> Draws:
        """The tosses and the recoveries of a run that begins at this time."""
        first = self.time.searchsorted(start)
        tosses = rng.random(len(self.time) - first)
        passing = first + np.flatnonzero(tosses < self.chance[first:])
        recovery = start + rng.exponential(self.period, self.size)
        periods = rng.exponential(self.period, (len(passing), 2))
        return Draws(self.time[passing], self.u[passing], self.v[passing], recovery, periods)

    def outbreaks(self, width: int) -> TimedOutbreaks:
        """This many outbreaks, with the immune nodes marked and no sources yet."""
        outbreaks = TimedOutbreaks(self.size, width)
        for node in self.immune_rows.tolist():
            outbreaks.immunise(node)
        return outbreaks

    def cases(self, sources: Ints, start: float, draws: Draws) -> Cases:
        """One outbreak from all these sources together."""
        outbreak = self.outbreaks(width=1)
        cases = []
        for source in np.setdiff1d(sources, self.immune_rows).tolist():
            outbreak.infect(source)
            cases.append((source, start, draws.recovery[source]))
        cases += outbreak.spread(draws)
        return Cases(
            node=np.array([node for node, _, _ in cases], dtype=np.int64),
            infection=np.array([infection for _, infection, _ in cases]),
            recovery=np.array([recovery for _, _, recovery in cases]),
        )

    def node_blocks(self, nodes: Ints) -> list[Ints]:
        """The nodes, in blocks so small that a run can hold an outbreak for each."""
        return in_blocks(nodes, max(RUN_BITS // self.size, 1))

    def each_run[T](self, simulate: Callable[[float, np.random.Generator], T]) -> Iterator[T]:
        """What `simulate` returns for each run, given its start and the random numbers.

        The batches and their seeds do not depend on `n_jobs`, so nor does the result.
        """
        batches = in_blocks(self.starts, BATCH_RUNS)
        seeds = np.random.SeedSequence(self.seed).spawn(len(batches))
        jobs = (
            delayed(_batch)(simulate, starts, seed)
            for starts, seed in zip(progress(batches, desc="outbreaks"), seeds, strict=True)
        )
        for results in Parallel(self.n_jobs, return_as="generator")(jobs):
            yield from results

    def by_node(self, values: Array, row_name: str) -> pd.DataFrame:
        """A table with a column for each node."""
        return pd.DataFrame(values, columns=label_index(self.events.nodes)).rename_axis(row_name)

    def _starts(self) -> Array:
        """Each run's start. Random ones come one from each equal part of the record."""
        if self.start is not None:
            return np.full(self.runs, start_time(self.events, self.start) - self.origin)
        places = one_place_a_run(self.runs, self.seed)
        return self.first + places / self.runs * (self.last - self.first)


def _batch[T](
    simulate: Callable[[float, np.random.Generator], T], starts: Array, seed: Seed
) -> list[T]:
    rng = np.random.default_rng(seed)
    return [simulate(start, rng) for start in starts.tolist()]


def _contacts(events: Events) -> tuple[Array, Ints, Ints, Floats]:
    """The time, the two nodes and the number of events of each meeting of a pair.

    They are sorted by time and then by pair, so the order of the user's rows changes nothing.
    """
    is_link = events.source != events.target
    time = events.time[is_link]
    u = np.minimum(events.source, events.target)[is_link]
    v = np.maximum(events.source, events.target)[is_link]
    pair = u * len(events.nodes) + v
    order = np.lexsort([pair, time])

    is_new = np.ones(len(order), dtype=bool)
    is_new[1:] = (np.diff(time[order]) != 0) | (np.diff(pair[order]) != 0)
    meeting = is_new.cumsum() - 1
    count = np.bincount(meeting, events.count[is_link][order]).astype(float)
    rows = order[is_new]
    return time[rows], u[rows], v[rows], count
