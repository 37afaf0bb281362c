"""Expected reach: how many nodes an outbreak from each node would infect."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.outbreaks import SIR, check_outbreak
from tempnet._internal.progress import progress
from tempnet._internal.ranks import descending_order
from tempnet._internal.stack import stack
from tempnet._internal.types import Floats, Ints
from tempnet.centrality.temporal import record_steps
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots

#: The chances of infection and of recovery in one step of the record, where none is given.
BETAS, GAMMA = (0.01, 0.03, 0.1, 0.3), 0.2
#: Targets are grouped so that groups × links stays below this.
MAX_WORK = 250_000_000
#: The chances that one sweep holds at a time: 2 MB of them.
BLOCK_ENTRIES = 2**18


def reach_bound(
    snaps: Snapshots,
    beta: float,
    gamma: float,
    start: int | None = None,
    groups: int | None = None,
) -> Floats:
    """An upper bound on the mean number of other nodes that an SIR outbreak from each infects.

    Let hᵢ(t) be the chance that node i, infectious at snapshot t, goes on to infect a given
    target. Treating its routes as independent gives a recursion that runs backwards in time::

        1 − hᵢ(t) = (1 − (1 − γ) hᵢ(t+1)) · ∏ⱼ (1 − β cⱼ(t+1))

    The product is over the neighbours of i in snapshot t. cⱼ is 1 at the target and hⱼ elsewhere.
    The score adds up hᵢ(`start`), or its mean over all t, over the targets but i. It is exact if
    the links form a forest and none recurs. With `groups`, the nodes are dealt into so many
    groups, each one target. That is quicker, and bounds the number of other groups infected.

    >>> from tempnet import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    >>> reach_bound(snaps, beta=0.5, gamma=0.2, start=0).round(4).tolist()
    [0.75, 0.9, 0.4]
    """
    check_outbreak(snaps, beta, gamma, start)
    layers, size = list(stack(snaps[start:], weighted=False).layers()), len(snaps.nodes)
    check_count("groups", size if groups is None else groups)
    group = np.arange(size) % (groups or size)
    fading = (1.0 - gamma) ** np.arange(len(snaps) + 1)
    # What snapshot t adds to h also counts, faded, for every earlier start.
    weights = fading.cumsum() / max(len(snaps), 1) if start is None else fading
    reach, width = np.zeros(size), max(16, BLOCK_ENTRIES // size)
    for targets in np.split(np.unique(group), range(width, group.max() + 1, width)):
        chances, valid_at = np.zeros((size, len(targets))), np.full(size, len(snaps))
        column = np.where(np.isin(group, targets), group - targets[0], -1)
        # A row is brought up to date only when its node has a link, so idle nodes cost nothing.
        for t, nodes, adjacency in reversed(layers):
            later = chances.take(nodes, axis=0)
            later *= fading[valid_at[nodes, None] - t - 1]
            rows = np.flatnonzero(column[nodes] >= 0)
            at_target, passing = (rows, column[nodes[rows]]), later * -beta
            passing[at_target] = -beta
            # log1p and expm1 keep the digits of tiny chances, which still rank their nodes.
            with np.errstate(divide="ignore"):
                now = adjacency @ np.log1p(passing, out=passing)
            later *= 1 - gamma
            now = np.expm1(now, out=now) * np.subtract(later, 1, out=passing)
            chances[nodes], valid_at[nodes] = np.add(later, now, out=later), t
            now[at_target] = 0
            reach[nodes] += weights[t] * now.sum(axis=1)
    return reach


def expected_reach(
    snaps: Snapshots,
    beta: float | None = None,
    gamma: float | None = None,
    start: int | None = None,
) -> Floats:
    """An estimate of how many other nodes an SIR outbreak from each node infects.

    The outbreak begins in window `start`, or in any window. Rates that you give are chances for
    each window, as in `outbreak_sizes`. Those left out are set by the record: its windows with
    events are merged into at most 40 steps, each with γ = 0.2, and the score is a mean over
    β = 0.01, 0.03, 0.1 and 0.3, weighted so that each counts equally. From `rank`,
    `.attrs["assumed"]` says what was used, and `.attrs["outbreaks"]` how many were simulated.

    The estimate is `reach_bound`, scaled to agree with seeded outbreaks from its 64 best nodes.
    Where it is over twice too high, outbreaks from every node replace it, unless the network is
    too large for a hundred runs. No score exceeds the number of nodes that journeys can reach.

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
    steps, betas, recovery = _fill_in_rates(_without_strangers(snaps)[start:], beta, gamma)
    models = [SIR(steps, b, recovery, start=None if start is None else 0) for b in betas]
    everyone = np.arange(len(steps.nodes))
    within_reach = cache(lambda: SIR(steps, 1, 0, runs=1).sizes_from(everyone)[0] - 1)
    results = [_estimate(model, within_reach) for model in progress(models, desc="rates")]
    estimates, outbreaks = zip(*results, strict=True)
    weights = 1 / np.maximum(np.mean(estimates, axis=1), 1e-300)
    by_label = dict(zip(steps.nodes, weights / weights.sum() @ estimates, strict=True))
    scores = [by_label.get(node, 0.0) for node in snaps.nodes]
    reach = pd.Series(scores, label_index(snaps.nodes), name="score")
    reach.attrs["outbreaks"] = sum(outbreaks)
    reach.attrs["assumed"] = (
        f"outbreaks begin in {'any window' if start is None else f'window {start}'}; "
        f"{len(snaps) - (start or 0):,} windows make {len(steps):,} steps, each with "
        f"beta = {', '.join(f'{b:.3g}' for b in betas)} and gamma = {recovery:.3g}"
    )
    return reach


def _without_strangers(snaps: Snapshots) -> Snapshots:
    """The same windows, without the nodes that have no event in them."""
    events = snaps.events
    known = events.candidates().known
    if known.all() or not known.any():
        return snaps
    position = np.cumsum(known) - 1
    nodes = list(compress(events.nodes, known))
    fewer = replace(
        events, nodes=nodes, source=position[events.source], target=position[events.target]
    )
    return Snapshots.from_windows(fewer, snaps.event_layer, np.arange(len(snaps) + 1))


def _fill_in_rates(
    snaps: Snapshots, beta: float | None, gamma: float | None
) -> tuple[Snapshots, list[float], float]:
    """The snapshots to step through, and the chances of infection and recovery in each."""
    if not snaps.activity.any():
        return snaps, [beta or 0.0], gamma or 0.0
    step = record_steps(snaps)
    merged = Snapshots.from_windows(snaps.events, step[snaps.event_layer], np.arange(step[-1] + 2))
    if gamma is None and beta is None:
        return merged, list(BETAS), GAMMA
    # One rate ties us to the user's windows, and the other is shared out among them.
    if gamma is None:
        snaps = snaps.drop_empty()
        gamma = 1 - (1 - GAMMA) ** (len(merged) / len(snaps))
    share = max(len(merged.links.u), 1) / max(len(snaps.links.u), 1)
    return snaps, [1 - (1 - b) ** share for b in BETAS] if beta is None else [beta], gamma


def _estimate(model: SIR, within_reach: Callable[[], Ints]) -> tuple[Floats, int]:
    """The reach at one pair of rates, and the number of outbreaks simulated to find it."""
    snaps, size, links = model.snaps, model.size, len(model.snaps.links.u)
    groups = min(size, max(64, MAX_WORK // (links + 1)))
    bound = reach_bound(snaps, model.beta, model.gamma, model.start, groups)
    # Runs are rationed by their work, never by the clock, so every machine gives one answer.
    work = 2 * model.beta * links + size * (model.gamma * len(snaps) + 8)
    best = descending_order(bound)[:64]
    sizes = replace(model, runs=int(np.clip(1e8 / work, 30, 500))).sizes_from(best) - 1
    found, claimed = sizes.mean(axis=1), bound[best].mean()
    # Neighbouring runs start close together, so their differences show the noise alone.
    noise = np.sqrt(np.mean(np.diff(found) ** 2) / 2 / len(found))
    if abs(claimed - found.mean()) <= 4 * noise + 1 / len(found):
        return bound, sizes.size
    runs = int(min(2000, 1e10 / (work * (size / 64 + 10))))
    if claimed > 2 * found.mean() and runs >= 100:
        simulated = replace(model, runs=runs).sizes_from(np.arange(size)) - 1
        return simulated.mean(axis=0), sizes.size + simulated.size
    scaled = bound * found.mean() / claimed if claimed else bound
    return np.minimum(scaled, within_reach()) if found.mean() > claimed else scaled, sizes.size
