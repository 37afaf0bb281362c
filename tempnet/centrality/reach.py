"""Expected reach (chapter 16): how many nodes an outbreak from each node would infect.

1. Take the steps and the rates from the record, unless they are given (`time_scale`).
2. For each chance of infection, work out an upper bound by the recursion (`reach_bound`).
3. Check the bound against simulated outbreaks from its best nodes, and correct it.
4. Blend the estimates for the different chances of infection.
5. Hold each score to the number of nodes within reach.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.progress import progress
from tempnet._internal.ties import descending_order
from tempnet._internal.types import Floats, Ints
from tempnet.centrality.bound import reach_bound
from tempnet.centrality.time_scale import TimeScale, time_scale, without_strangers
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import SIR, check_outbreak
from tempnet.spreading.sizes import sizes_from


class Budget(NamedTuple):
    """The work allowed at one pair of rates. It is never a time, so every machine agrees."""

    #: For the recursion, in targets × links. Past this, the targets are grouped.
    bound: int
    #: For checking the bound, in tosses that succeed.
    check: float
    #: For simulating from every node in the bound's place.
    simulation: float
    #: With fewer runs than this, such a simulation is too noisy to be worth having.
    fewest_runs: int


#: For rates that the user gave.
THOROUGH = Budget(bound=250_000_000, check=1e8, simulation=1e10, fewest_runs=100)
#: For rates that the record sets. They are guesses, so more work would add little accuracy.
QUICK = Budget(bound=20_000_000, check=1e7, simulation=3e8, fewest_runs=1000)
#: With fewer groups, too many of a node's partners would be in its own, which does not count.
MIN_GROUPS = 32

#: The simulator follows this many sources for the price of one, so we check that many.
SOURCES_AT_ONCE = 64
#: A bound within this many standard errors of the simulation stands as it is.
STANDARD_ERRORS = 4
#: A bound that is this many times too high cannot be trusted to keep the order either.
FAR_TOO_HIGH = 2

#: A check needs enough runs to estimate its own noise, and gains little from very many.
MIN_CHECK_RUNS = 30
MAX_CHECK_RUNS = 500
#: More runs from every node would hardly change the ranking.
MAX_SIMULATION_RUNS = 2000
#: Setting up a node and counting it at the end is about as much work as this many tosses.
WORK_A_NODE = 8
#: Tossing the coins is about as much work as passing on this many sets of 64 outbreaks.
WORK_OF_TOSSING = 10


class Estimate(NamedTuple):
    """Each node's reach at one pair of rates, and how it was found."""

    reach: Floats
    outbreaks_simulated: int


def expected_reach(
    snaps: Snapshots,
    beta: float | None = None,
    gamma: float | None = None,
    start: int | None = None,
) -> Floats:
    """An estimate of how many other nodes an SIR outbreak from each node infects.

    The estimate is `reach_bound`, scaled to agree with seeded outbreaks from its 64 best nodes.
    Where it is over twice too high, outbreaks from every node replace it, unless the network is
    too large for enough runs. A large network's targets are grouped; with no rate given, into
    fewer groups. No score exceeds the number of nodes that journeys can reach.

    Rates that are left out are set by the record: its windows with events are merged into at most
    40 steps, each with γ = 0.2, and the score is a mean over β = 0.01, 0.03, 0.1 and 0.3, weighted
    so that each counts equally. From `rank`, `.attrs["assumed"]` says what was used, and
    `.attrs["outbreaks"]` how many were simulated.

    :param snaps: the `Snapshots`
    :param beta: the chance that a link passes on the infection in one window, as in
        `outbreak_sizes`; with `None`, the record sets it
    :param gamma: the chance that an infectious node recovers in one window; with `None`, the
        record sets it
    :param start: the window in which the outbreak begins; with `None` it begins in any

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> expected_reach(snaps, beta=0.5, gamma=0.2).round(4).tolist()
    [0.375, 0.7, 0.45]
    """
    return described_reach(snaps, beta, gamma, start).to_numpy(copy=True)


def described_reach(
    snaps: Snapshots,
    beta: float | None = None,
    gamma: float | None = None,
    start: int | None = None,
) -> pd.Series:
    """`expected_reach` by label, with what it assumed."""
    check_outbreak(snaps, 0 if beta is None else beta, 0 if gamma is None else gamma, start)
    record = without_strangers(snaps)[start:]
    first_step = None if start is None else 0  # the record now begins where the outbreak does
    budget = QUICK if beta is None and gamma is None else THOROUGH

    scale = time_scale(record, beta, gamma)  # step 1
    estimates = []
    for chance in progress(scale.betas, desc="rates"):
        model = SIR(snaps=scale.steps, beta=chance, gamma=scale.gamma, start=first_step)
        bound = _bound(model, budget)  # step 2
        estimates.append(_corrected(bound, model, budget))  # step 3
    blend = _blend(estimates)  # step 4
    capped = _within_reach(blend, scale.steps)  # step 5

    by_label = dict(zip(record.nodes, capped, strict=True))
    scores = [by_label.get(node, 0.0) for node in snaps.nodes]
    reach = pd.Series(scores, label_index(snaps.nodes), name="score")
    reach.attrs["outbreaks"] = sum(estimate.outbreaks_simulated for estimate in estimates)
    reach.attrs["assumed"] = _assumptions(scale, len(record), start)
    return reach


def _bound(model: SIR, budget: Budget) -> Floats:
    """The bound, with as many groups of targets as we can afford: in a small network, all N."""
    affordable = budget.bound // (len(model.snaps.links.u) + 1)
    groups = min(max(affordable, MIN_GROUPS), model.size)
    # With marks of 1, a middling outbreak hits every group, just as a large one does. With marks
    # that add up to 1 in a group, a node that is infected again and again counts many times. The
    # square root lies between the two, and in trials it did about as well as no groups at all.
    mark = np.sqrt(groups / model.size)
    hits = reach_bound(model.snaps, model.beta, model.gamma, model.start, groups, mark)
    return hits / mark


def _corrected(bound: Floats, model: SIR, budget: Budget) -> Estimate:
    """The bound as it stands, or scaled, or replaced by simulation, as a check of it suggests."""
    best = descending_order(bound)[:SOURCES_AT_ONCE]
    check = _others_infected(model, best, _runs_to_check(model, budget))
    by_run = check.mean(axis=1)
    found = by_run.mean()
    claimed = bound[best].mean()
    if abs(claimed - found) <= _sampling_noise(by_run):
        return Estimate(bound, check.size)

    runs = _runs_from_every_node(model, budget)
    if claimed > FAR_TOO_HIGH * found and runs >= budget.fewest_runs:
        simulated = _others_infected(model, np.arange(model.size), runs)
        return Estimate(simulated.mean(axis=0), check.size + simulated.size)

    # A bound on groups is too low where an outbreak infects several nodes of a group.
    scaled = bound * found / claimed if claimed else bound
    return Estimate(scaled, check.size)


def _blend(estimates: list[Estimate]) -> Floats:
    """The estimates' mean. Each has the weight 1 / its own mean, or the largest would drown all."""
    by_rate = np.array([estimate.reach for estimate in estimates])
    means = np.maximum(by_rate.mean(axis=1), 1e-300)  # never 1/0, even if nothing spreads
    return np.average(by_rate, axis=0, weights=1 / means)


def _others_infected(model: SIR, sources: Ints, runs: int) -> Ints:
    """Simulated outbreak sizes less the source, as runs × sources."""
    return sizes_from(replace(model, runs=runs), sources) - 1


def _within_reach(scores: Floats, steps: Snapshots) -> Floats:
    """The scores, each cut to the number of other nodes that journeys from its node can reach."""
    # A node can reach all its partners. So we need only follow the nodes that claim more.
    partners = (steps.aggregate() > 0).sum(axis=1)
    doubtful = np.flatnonzero(scores > partners)
    capped = scores.copy()
    if len(doubtful):
        certain = SIR(snaps=steps, beta=1, gamma=0, start=0)
        reachable = _others_infected(certain, doubtful, runs=1)[0]
        capped[doubtful] = np.minimum(scores[doubtful], reachable)
    return capped


def _sampling_noise(by_run: Floats) -> float:
    """How far the mean of these runs may lie from the truth by chance alone."""
    runs = len(by_run)
    # Runs that start at different times differ for good reason. The runs come in the order of
    # their starts, so neighbours start close together. Their difference is then noise, with twice
    # the variance of one run.
    variance = np.mean(np.diff(by_run) ** 2) / 2
    standard_error = np.sqrt(variance / runs)
    # Where no run infects anyone the standard error is 0, yet one more run might have.
    return STANDARD_ERRORS * standard_error + 1 / runs


def _work_of_a_run(model: SIR) -> float:
    """The work of following 64 outbreaks once: mostly, the tosses that succeed."""
    infections = 2 * model.beta * len(model.snaps.links.u)  # a link has two directions
    recoveries_a_node = model.gamma * len(model.snaps)
    return infections + model.size * (recoveries_a_node + WORK_A_NODE)


def _runs_to_check(model: SIR, budget: Budget) -> int:
    return int(np.clip(budget.check / _work_of_a_run(model), MIN_CHECK_RUNS, MAX_CHECK_RUNS))


def _runs_from_every_node(model: SIR, budget: Budget) -> int:
    sets_of_sources = model.size / SOURCES_AT_ONCE
    work = _work_of_a_run(model) * (sets_of_sources + WORK_OF_TOSSING)
    return int(min(budget.simulation / work, MAX_SIMULATION_RUNS))


def _assumptions(scale: TimeScale, windows: int, start: int | None) -> str:
    when = "any window" if start is None else f"window {start}"
    betas = ", ".join(f"{beta:.3g}" for beta in scale.betas)
    return (
        f"outbreaks begin in {when}; {windows:,} windows make {len(scale.steps):,} steps, "
        f"each with beta = {betas} and gamma = {scale.gamma:.3g}"
    )
