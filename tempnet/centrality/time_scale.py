"""The steps and the rates of an outbreak, where the record must set them (chapter 16)."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from tempnet._internal.types import Floats, Ints
from tempnet.network.snapshots import Snapshots

#: The most steps into which a record is cut.
MAX_STEPS = 40
#: Chances of infection in a step, from outbreaks that barely spread to those that sweep a network.
BETAS = (0.01, 0.03, 0.1, 0.3)
#: The chance of recovery in a step. An infection lasts five steps, an eighth of a long record.
GAMMA = 0.2


class TimeScale(NamedTuple):
    """The snapshots to step through, and the chances of infection and of recovery in each."""

    steps: Snapshots
    betas: list[float]
    gamma: float


def time_scale(snaps: Snapshots, beta: float | None, gamma: float | None) -> TimeScale:
    """The rates that were given, which are for one window, and the record's for the others."""
    if not snaps.activity.any():
        return TimeScale(snaps, [beta or 0.0], gamma or 0.0)
    if beta is None and gamma is None:
        return TimeScale(_in_steps(snaps), list(BETAS), GAMMA)

    # A given rate ties us to the user's windows. A missing one is shared out among them, so that
    # over the whole record it has the effect that it would have had in the merged steps.
    if gamma is None:
        snaps = snaps.drop_empty()  # as in the merged steps, nobody recovers in an empty window
        steps_a_window = len(_in_steps(snaps)) / len(snaps)
        gamma = _share_of_chance(GAMMA, steps_a_window)
    if beta is not None:
        return TimeScale(snaps, [beta], gamma)
    merged_links = max(len(_in_steps(snaps).links.u), 1)
    own_links = max(len(snaps.links.u), 1)
    betas = [_share_of_chance(chance, merged_links / own_links) for chance in BETAS]
    return TimeScale(snaps, betas, gamma)


def without_strangers(snaps: Snapshots) -> Snapshots:
    """The same windows without the nodes that have no event, which must not sway a simulation."""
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


def record_steps(snaps: Snapshots) -> Ints:
    """The step that each window falls in. An empty window takes no time.

    Each window with events is a step, unless that makes too many. Then the record is cut into
    parts of equal numbers of events, and a window joins the part that holds its middle event.
    """
    events = snaps.activity
    is_busy = events > 0
    begins_step = is_busy.copy()
    if is_busy.sum() > MAX_STEPS:
        middle_event = events.cumsum() - events / 2
        part = middle_event[is_busy] * MAX_STEPS // events.sum()
        begins_step[is_busy] = np.diff(part, prepend=-1) > 0
    return np.maximum(begins_step.cumsum() - 1, 0)


def step_weights(steps: int, gamma: float, any_start: bool) -> Floats:
    """For each step, the chance that the source of an outbreak is infectious in it.

    The outbreak begins in step 0, or else in any step with equal chance.
    """
    still_infectious = (1.0 - gamma) ** np.arange(steps)
    if any_start:
        # In step t the source may have begun 0, 1, …, t steps ago, each with chance 1 / steps.
        return still_infectious.cumsum() / steps
    return still_infectious


def _in_steps(snaps: Snapshots) -> Snapshots:
    """The windows merged into the record's steps."""
    step_of_window = record_steps(snaps)
    steps = step_of_window[-1] + 1
    step_of_event = step_of_window[snaps.event_layer]
    return Snapshots.from_windows(snaps.events, step_of_event, np.arange(steps + 1))


def _share_of_chance(chance: float, share: float) -> float:
    """The chance for a share of a toss: 1/`share` such tosses succeed as often as the whole one."""
    return 1 - (1 - chance) ** share
