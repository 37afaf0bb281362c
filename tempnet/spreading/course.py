"""The course of an outbreak from chosen sources."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.outbreaks import Outbreaks
from tempnet._internal.types import Bools, Ints
from tempnet.network.events import Events
from tempnet.network.selection import selected_rows
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import SIR, Seed
from tempnet.spreading.real_time import RealTimeSIR
from tempnet.spreading.real_time_course import curve_in_real_time, states_in_real_time
from tempnet.spreading.settings import outbreak_model


def outbreak_curve(
    snaps: Snapshots | Events,
    sources: Any,
    beta: float = 0.1,
    gamma: float | None = None,
    runs: int = 100,
    seed: int | None = 0,
    n_jobs: int | None = None,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: Any = "first",
    infectious_for: Any = None,
) -> pd.DataFrame:
    """The mean course of an outbreak that starts from one node, or from several together.

    Row 0 precedes the first snapshot, and row s follows step s. `size` counts the nodes infected
    so far, `error` is its standard error across runs (NaN for one run), and `infectious` counts
    those that have not recovered. The rules are those of `outbreak_sizes`, but a curve starts in
    the first snapshot unless you say otherwise.

    On `Events`, the rows are indexed by time, in the data's own unit. There is one for the start
    and one for each later time with an event, and each gives the state just after that time.

    :param snaps: the `Snapshots`, or the `Events` for outbreaks in real time
    :param sources: the nodes infected at first, named in the same ways as `immune`
    :param beta: the chance that a link passes on the infection in one step, or that one event does
    :param gamma: the chance that an infectious node recovers in one step; `None` means 0.1
    :param runs: the number of outbreaks
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param n_jobs: how many processes share the work; `None` leaves it to joblib, which uses one
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that neither catch nor pass on the infection, as in `outbreak_sizes`
    :param start: the snapshot or the time at which the outbreak begins; "first" is the first
        snapshot or the time of the first event, and with `None` it begins at any
    :param infectious_for: on events, the mean infectious period, as in `outbreak_sizes`; on
        snapshots, leave it at `None`

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_curve(snaps, "a", beta=1, gamma=0)["size"].tolist()
    [1.0, 2.0, 3.0]
    """
    start = _first_or(start, snaps)
    model = outbreak_model(
        snaps, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start, infectious_for
    )
    rows = _source_rows(sources, snaps)
    if isinstance(model, RealTimeSIR):
        curve = curve_in_real_time(model, rows)
        curve.attrs["clock"] = model.events.clock  # so that a plot can label its axis
        return curve
    counts = model.in_batches(partial(_batch_of_counts, model, rows), width=1)
    infected = pd.DataFrame(counts[:, :, 0])
    infectious = pd.DataFrame(counts[:, :, 1])
    columns = {"size": infected.mean(), "error": infected.sem(), "infectious": infectious.mean()}
    curve = pd.DataFrame(columns).rename_axis("step")
    if model.snaps.events.clock.is_known:
        length = model.snaps.window_length
        curve.attrs["step"] = length if steps == 1 else f"1/{steps} of {length}"
    return curve


def outbreak_states(
    snaps: Snapshots | Events,
    sources: Any,
    beta: float = 0.1,
    gamma: float | None = None,
    seed: int | None = 0,
    *,
    steps: int = 1,
    aggregate: bool = False,
    immune: Any = (),
    start: Any = "first",
    infectious_for: Any = None,
) -> pd.DataFrame:
    """One outbreak in full: each node's state, "S", "I" or "R", at first and after each step.

    On `Events`, the rows are indexed by time, in the data's own unit. There is one for the start
    and one for each infection or recovery up to the last event, and each gives the state just
    after that time. The table is limited to 100 million cells.

    :param snaps: the `Snapshots`, or the `Events` for outbreaks in real time
    :param sources: the nodes infected at first, named in the same ways as `immune`
    :param beta: the chance that a link passes on the infection in one step, or that one event does
    :param gamma: the chance that an infectious node recovers in one step; `None` means 0.1
    :param seed: fixes the coin tosses; `None` gives new ones on each call
    :param steps: the number of steps that each snapshot lasts
    :param aggregate: whether every step uses all the links that ever occur
    :param immune: the nodes that are "R" throughout, named as in `outbreak_sizes`
    :param start: the snapshot or the time at which the outbreak begins; "first" is the first
        snapshot or the time of the first event, and `None` draws one at random
    :param infectious_for: on events, the mean infectious period, as in `outbreak_sizes`; on
        snapshots, leave it at `None`

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> outbreak_states(snaps, "a", beta=1, gamma=1)["b"].tolist()
    ['S', 'I', 'R']
    """
    start = _first_or(start, snaps)
    model = outbreak_model(
        snaps,
        beta,
        gamma,
        runs=1,
        seed=seed,
        n_jobs=None,
        steps=steps,
        aggregate=aggregate,
        immune=immune,
        start=start,
        infectious_for=infectious_for,
    )
    rows = _source_rows(sources, snaps)
    if isinstance(model, RealTimeSIR):
        return states_in_real_time(model, rows)
    states = []
    for reached, infectious in _course(model, rows, model.starts(), seed):
        states.append(np.select([infectious, reached], ["I", "R"], default="S"))
    return model.by_node(np.vstack(states), "step")


def _first_or(start: Any, snaps: Snapshots | Events) -> Any:
    """The start, with the word "first" replaced by a snapshot's number or a time."""
    if not isinstance(start, str) or start != "first":
        return start
    return snaps.time[0] if isinstance(snaps, Events) and len(snaps) else 0


def _source_rows(sources: Any, snaps: Snapshots | Events) -> Ints:
    rows = selected_rows(sources, snaps.nodes, "sources")
    if not len(rows):
        raise ValueError("an outbreak needs at least one source")
    return rows


def _course(model: SIR, sources: Ints, starts: Ints, seed: Seed) -> Iterator[tuple[Bools, Bools]]:
    """At each step, who is not susceptible and who is infectious, each as runs × nodes."""
    outbreaks = Outbreaks(len(starts), model.size, width=1)
    outbreaks.add_sources(sources, np.zeros_like(sources))
    for now in model.unfold(outbreaks, starts, np.random.default_rng(seed)):
        yield now.first_outbreak()


def _batch_of_counts(model: SIR, sources: Ints, starts: Ints, seed: Seed) -> Ints:
    """For each run and step, how many nodes have been infected and how many are infectious."""
    counts = []
    for reached, infectious in _course(model, sources, starts, seed):
        infected = reached.sum(axis=1) - len(model.immune_rows)
        counts.append(np.column_stack([infected, infectious.sum(axis=1)]))
    return np.stack(counts, axis=1)
