"""Reach lost: how much smaller an outbreak is without a node."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_fraction
from tempnet._internal.outbreaks import Outbreaks
from tempnet._internal.types import Ints
from tempnet.network.events import Events
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import SIR, Seed
from tempnet.spreading.real_time import RealTimeSIR
from tempnet.spreading.settings import outbreak_model


def removal_runs(
    snaps: Snapshots | Events,
    beta: float = 0.1,
    gamma: float | None = None,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    source_share: float = 0.05,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: Any = None,
    infectious_for: Any = None,
) -> pd.DataFrame:
    """The infections that removing a node prevents, its own included: runs by nodes.

    Each run draws its sources at random. Its outbreak is then replayed without each node in turn,
    with the same coin tosses. `.mean()` gives the reach lost. A loss can be negative, since a node
    that is infected later may be infectious at a busier time.

    :param snaps: the `Snapshots`, or the `Events` for outbreaks in real time
    :param beta: the chance that a link passes on the infection in one step, or that one event does
    :param gamma: the chance that an infectious node recovers in one step; `None` means 0.1
    :param runs: the number of outbreaks
    :param seed: fixes the sources and the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param source_share: each node's chance of being a source
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot or the time at which outbreaks begin; with `None` they begin at any
    :param infectious_for: on events, the mean infectious period, as in `outbreak_sizes`; on
        snapshots, leave it at `None`

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> removal_runs(snaps, source_share=1).mean().to_dict()
    {'a': 1.0, 'b': 1.0, 'c': 1.0}
    """
    model = outbreak_model(
        snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start, infectious_for
    )
    check_fraction("source_share", source_share)
    if isinstance(model, RealTimeSIR):
        one_run = partial(_losses_in_real_time, model, source_share)
        losses = np.array(list(model.each_run(one_run)))
    else:
        one_batch = partial(_batch_of_losses, model, source_share)
        losses = model.in_batches(one_batch, width=model.size + 1)
    return model.by_node(losses, "run")


def _batch_of_losses(model: SIR, source_share: float, starts: Ints, seed: Seed) -> Ints:
    runs = len(starts)
    losses = []
    for removed in model.node_blocks(np.arange(model.size)):
        rng = np.random.default_rng(seed)  # every block gets the same sources and tosses
        # Outbreak n lacks the node removed[n], and one more outbreak lacks nobody.
        outbreaks = Outbreaks(runs, model.size, width=len(removed) + 1)
        outbreaks.immunise(removed, np.arange(len(removed)))
        outbreaks.add_shared_sources(rng.random((runs, model.size)) < source_share)
        sizes = model.final_sizes(outbreaks, starts, rng)
        # The sizes leave out the model's immune nodes, but still count the removed one.
        was_counted = ~np.isin(removed, model.immune_rows)
        without_the_node = sizes[:, :-1] - was_counted
        with_everyone = sizes[:, -1:]
        losses.append(with_everyone - without_the_node)
    return np.hstack(losses)


def _losses_in_real_time(
    model: RealTimeSIR, source_share: float, start: float, rng: np.random.Generator
) -> Ints:
    """In one run, the infections that removing each node prevents."""
    draws = model.draw(start, rng)
    sources = np.flatnonzero(rng.random(model.size) < source_share)
    # Removing a node that the outbreak never reaches changes nothing.
    infected = model.cases(sources, start, draws).node
    losses = np.zeros(model.size, dtype=np.int64)
    for removed in model.node_blocks(infected):
        outbreaks = model.outbreaks(width=len(removed))
        for outbreak, node in enumerate(removed.tolist()):
            outbreaks.immunise(node, outbreak)
        for source in sources.tolist():
            outbreaks.infect(source)
        outbreaks.spread(draws)
        losses[removed] = len(infected) - outbreaks.sizes()
    return losses
