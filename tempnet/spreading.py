"""Simulated SI and SIR outbreaks on snapshots: the ground truth for rankings of nodes."""

from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_fraction
from tempnet._internal.outbreaks import SIR, Outbreaks, Seed, node_blocks
from tempnet._internal.types import Array, Ints
from tempnet.network.labels import label_index
from tempnet.network.selection import selected_rows
from tempnet.network.snapshots import Snapshots


def outbreak_sizes(
    snaps: Snapshots,
    beta: float = 0.1,
    gamma: float = 0.1,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: int | None = None,
) -> pd.Series:
    """The mean size of an SIR outbreak from each node, in the order of `snaps.nodes`.

    In each step, every infectious node infects each susceptible neighbour with chance `beta`, and
    then recovers with chance `gamma`. A node infected in a step is infectious from the next. The
    size counts every node ever infected, the source included. A link counts once, however many
    events it has. The time taken grows with `runs` × N × (links + N·T).

    :param snaps: the `Snapshots`
    :param beta: the chance that a link passes on the infection in one step
    :param gamma: the chance that an infectious node recovers in one step; 0 gives the SI model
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
        at random, spread evenly over the snapshots, which is the question that `rank` answers

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_sizes(snaps, beta=1, gamma=0).to_dict()
    {'a': 2.0, 'b': 2.5, 'c': 2.0}
    >>> outbreak_sizes(snaps, beta=1, gamma=0, start=0).to_dict()
    {'a': 3.0, 'b': 3.0, 'c': 2.0}
    >>> outbreak_sizes(snaps, beta=1, gamma=0, start=0, immune=["c"]).to_dict()
    {'a': 2.0, 'b': 2.0, 'c': 0.0}
    """
    model = SIR(snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start)
    sizes = model.sizes_from(np.arange(model.size))
    return _by_node(snaps, sizes, "run").mean().rename("size")


def outbreak_runs(
    snaps: Snapshots,
    beta: float = 0.1,
    gamma: float = 0.1,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: int | None = None,
) -> pd.DataFrame:
    """The sizes behind `outbreak_sizes`: a row for each run and a column for each source.

    Rows are independent, so `.sem()` gives each mean's standard error. With random starts the rows
    are in the order of their starts, and it errs on the high side. The columns of a row share
    their coin tosses: to compare or pool sources, do so within each row first.

    :param snaps: the `Snapshots`
    :param beta: the chance that a link passes on the infection in one step
    :param gamma: the chance that an infectious node recovers in one step
    :param runs: the number of outbreaks from each node
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot in which outbreaks begin; with `None` they begin in any
    """
    model = SIR(snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start)
    return _by_node(snaps, model.sizes_from(np.arange(model.size)), "run")


def outbreak_curve(
    snaps: Snapshots,
    sources: Any,
    beta: float = 0.1,
    gamma: float = 0.1,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: int | None = 0,
) -> pd.DataFrame:
    """The mean course of an outbreak that starts from one node, or from several together.

    Row 0 precedes the first snapshot, and row s follows step s. `size` counts the nodes infected
    so far, `error` is its standard error across runs (NaN for one run), and `infectious` counts
    those that have not recovered. The rules are those of `outbreak_sizes`.

    :param snaps: the `Snapshots`
    :param sources: the nodes infected at first, named in the same ways as `immune`
    :param beta: the chance that a link passes on the infection in one step
    :param gamma: the chance that an infectious node recovers in one step
    :param runs: the number of outbreaks
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot in which the outbreak begins; with `None` it begins in any

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_curve(snaps, "a", beta=1, gamma=0)["size"].tolist()
    [1.0, 2.0, 3.0]
    """
    model = SIR(snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start)
    rows = selected_rows(sources, snaps.nodes, "sources")

    def simulate(model: SIR, starts: Ints, seed: Seed) -> Ints:
        counts = [states.sum(axis=2) for states in model.course(rows, starts, seed)]
        return np.transpose(counts, (2, 0, 1))

    counts = model.in_batches(simulate, 1) - [len(model.immune_rows), 0]
    reached, infectious = pd.DataFrame(counts[..., 0]), pd.DataFrame(counts[..., 1])
    columns = {"size": reached.mean(), "error": reached.sem(), "infectious": infectious.mean()}
    return pd.DataFrame(columns).rename_axis("step")


def outbreak_states(
    snaps: Snapshots,
    sources: Any,
    beta: float = 0.1,
    gamma: float = 0.1,
    seed: int | None = 0,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: int | None = 0,
) -> pd.DataFrame:
    """One outbreak in full: each node's state, "S", "I" or "R", at first and after each step.

    :param snaps: the `Snapshots`
    :param sources: the nodes infected at first, named in the same ways as `immune`
    :param beta: the chance that a link passes on the infection in one step
    :param gamma: the chance that an infectious node recovers in one step
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that are "R" throughout, named as in `outbreak_sizes`
    :param start: the snapshot in which the outbreak begins; `None` draws one at random

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_states(snaps, "a", beta=1, gamma=1)["b"].tolist()
    ['S', 'I', 'R']
    """
    model = SIR(snaps, beta, gamma, 1, seed, None, steps, aggregate, immune, start)
    course = model.course(selected_rows(sources, snaps.nodes, "sources"), model.starts(), seed)
    stages = [2 * ever[0] - now[0] for ever, now in course]
    return _by_node(snaps, np.array(["S", "I", "R"])[np.array(stages)], "step")


def removal_runs(
    snaps: Snapshots,
    beta: float = 0.1,
    gamma: float = 0.1,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    source_share: float = 0.05,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: int | None = None,
) -> pd.DataFrame:
    """The infections that removing a node prevents, its own included: runs by nodes.

    Each run draws its sources at random. Its outbreak is then replayed without each node in turn,
    with the same coin tosses. `.mean()` gives the reach lost. A loss can be negative, since a node
    that is infected later may be infectious at a busier time.

    :param snaps: the `Snapshots`
    :param beta: the chance that a link passes on the infection in one step
    :param gamma: the chance that an infectious node recovers in one step
    :param runs: the number of outbreaks
    :param seed: fixes the sources and the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param source_share: each node's chance of being a source
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot in which outbreaks begin; with `None` they begin in any

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> removal_runs(snaps, source_share=1).mean().to_dict()
    {'a': 1.0, 'b': 1.0, 'c': 1.0}
    """
    model = SIR(snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start)
    check_fraction("source_share", source_share)

    def simulate(model: SIR, starts: Ints, seed: Seed) -> Ints:
        losses = []
        for removed in node_blocks(np.arange(model.size), model.size):
            rng = np.random.default_rng(seed)
            outbreaks = Outbreaks(model.size, len(removed) + 1, len(starts))  # the last has all
            outbreaks.sources[rng.random(len(starts) * model.size) < source_share] = ~np.uint64(0)
            # A removed node acts as one that has already recovered, which adds one to the size.
            outbreaks.mark(outbreaks.reached, removed, np.arange(len(removed)))
            sizes = model.final_sizes(outbreaks, starts, rng)
            losses.append(sizes[:, -1:] - sizes[:, :-1] + ~np.isin(removed, model.immune_rows))
        return np.hstack(losses)

    return _by_node(snaps, model.in_batches(simulate, model.size + 1), "run")


def _by_node(snaps: Snapshots, values: Array, row_name: str) -> pd.DataFrame:
    return pd.DataFrame(values, columns=label_index(snaps.nodes)).rename_axis(row_name)
