"""How far an outbreak from each node spreads."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.outbreaks import Outbreaks
from tempnet._internal.types import Ints
from tempnet.network.events import Events
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import SIR, Seed
from tempnet.spreading.real_time import RealTimeSIR
from tempnet.spreading.settings import outbreak_model


def outbreak_sizes(
    snaps: Snapshots | Events,
    beta: float = 0.1,
    gamma: float | None = None,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: Any = None,
    infectious_for: Any = None,
) -> pd.Series:
    """The mean size of an SIR outbreak from each node, in the order of `snaps.nodes`.

    The size counts every node ever infected, the source included.

    On `Snapshots`, time moves in steps. In each, every infectious node infects each susceptible
    neighbour with chance `beta`, and then recovers with chance `gamma`. A node infected in a step
    is infectious from the next. A link counts once, however many events it has. The time taken
    grows with `runs` × N × (links + N·T).

    On `Events`, there are no windows. Each event passes the infection on with chance `beta`, in
    either direction, and a row with a count is that many events. A case recovers after an
    exponential time with the mean `infectious_for`. Events at one instant make no chain: a node
    can pass on only what it caught earlier. `gamma`, `steps` and `aggregate` are refused. The time
    taken grows with `runs` × `beta` × events, and with N² where outbreaks are large.

    :param snaps: the `Snapshots`, or the `Events` for outbreaks in real time
    :param beta: the chance that a link passes on the infection in one step, or that one event does
    :param gamma: the chance that an infectious node recovers in one step; 0 gives the SI model,
        and `None` means 0.1
    :param runs: the number of outbreaks from each node
    :param seed: fixes the coin tosses, whoever is immune; `None` gives new ones on each call
    :param n_jobs: how many processes share the work, which does not change the result; −1 uses
        every core, and `None` leaves it to joblib, which uses one
    :param steps: the number of steps that each snapshot lasts, even an empty one
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, so that an outbreak from
        one has size 0. Give one label, a list of labels, part of a ranking such as
        ``rank(snaps).head(5)``, or a Series of True and False by label.
    :param start: the snapshot in which the source becomes infectious; with `None` the runs start
        at random, spread evenly over the snapshots, which is the question that `rank` answers. On
        events it is a time, as a date or a number in the data's unit, and events at that very time
        count; with `None` the runs are spread evenly between the first event and the last.
    :param infectious_for: the mean infectious period, which events need: a duration such as "3D",
        a number in the data's own unit, or ``math.inf`` for the SI model. On snapshots, leave it
        at `None`.

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_sizes(snaps, beta=1, gamma=0).to_dict()
    {'a': 2.0, 'b': 2.5, 'c': 2.0}
    >>> outbreak_sizes(snaps, beta=1, gamma=0, start=0).to_dict()
    {'a': 3.0, 'b': 3.0, 'c': 2.0}
    >>> outbreak_sizes(snaps, beta=1, gamma=0, start=0, immune=["c"]).to_dict()
    {'a': 2.0, 'b': 2.0, 'c': 0.0}
    >>> events = Events.from_records([("a", "b", 0), ("b", "c", 0), ("c", "d", 5)])
    >>> outbreak_sizes(events, beta=1, infectious_for=float("inf"), start=0).to_dict()
    {'a': 2.0, 'b': 4.0, 'c': 3.0, 'd': 2.0}
    """
    model = outbreak_model(
        snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start, infectious_for
    )
    return _sizes_by_run(model).mean().rename("size")


def outbreak_runs(
    snaps: Snapshots | Events,
    beta: float = 0.1,
    gamma: float | None = None,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: Any = None,
    infectious_for: Any = None,
) -> pd.DataFrame:
    """The sizes behind `outbreak_sizes`: a row for each run and a column for each source.

    Rows are independent, so `.sem()` gives each mean's standard error. With random starts the rows
    are in the order of their starts, and it errs on the high side. The columns of a row share
    their coin tosses: to compare or pool sources, do so within each row first.

    :param snaps: the `Snapshots`, or the `Events` for outbreaks in real time
    :param beta: the chance that a link passes on the infection in one step, or that one event does
    :param gamma: the chance that an infectious node recovers in one step; `None` means 0.1
    :param runs: the number of outbreaks from each node
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot or the time at which outbreaks begin; with `None` they begin at any
    :param infectious_for: on events, the mean infectious period, as in `outbreak_sizes`; on
        snapshots, leave it at `None`
    """
    model = outbreak_model(
        snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start, infectious_for
    )
    return _sizes_by_run(model)


def _sizes_by_run(model: SIR | RealTimeSIR) -> pd.DataFrame:
    if isinstance(model, RealTimeSIR):
        sizes = np.array(list(model.each_run(partial(_sizes_in_real_time, model))))
    else:
        sizes = sizes_from(model, np.arange(model.size))
    return model.by_node(sizes, "run")


def sizes_from(model: SIR, sources: Ints) -> Ints:
    """The size of an outbreak from each of these positions alone, as runs × sources."""
    return model.in_batches(partial(_batch_of_sizes, model, sources), width=len(sources))


def _batch_of_sizes(model: SIR, sources: Ints, starts: Ints, seed: Seed) -> Ints:
    sizes = []
    for block in model.node_blocks(sources):
        rng = np.random.default_rng(seed)  # every block gets the same tosses
        outbreaks = Outbreaks(len(starts), model.size, width=len(block))
        outbreaks.add_sources(block, np.arange(len(block)))
        sizes.append(model.final_sizes(outbreaks, starts, rng))
    return np.hstack(sizes)


def _sizes_in_real_time(model: RealTimeSIR, start: float, rng: np.random.Generator) -> Ints:
    """In one run, the size of the outbreak from each node."""
    draws = model.draw(start, rng)
    sizes = np.ones(model.size, dtype=np.int64)
    sizes[model.immune_rows] = 0

    # A source that recovers before its first passing contact infects nobody, and needs no outbreak.
    can_spread = np.zeros(model.size, dtype=bool)
    for nodes in (draws.u, draws.v):
        is_in_time = draws.time <= draws.recovery[nodes]
        can_spread[nodes[is_in_time]] = True

    for block in model.node_blocks(np.flatnonzero(can_spread)):
        outbreaks = model.outbreaks(width=len(block))
        for outbreak, source in enumerate(block.tolist()):
            outbreaks.infect(source, outbreak)
        outbreaks.spread(draws)
        sizes[block] = outbreaks.sizes()
    return sizes
