"""Which model a call means: outbreaks step through snapshots, and run in real time on events."""

from typing import Any

from tempnet.network.events import Events
from tempnet.network.snapshots import Snapshots
from tempnet.spreading.model import SIR
from tempnet.spreading.real_time import RealTimeSIR

#: The chance of recovery in a step where none is given, as in chapter 13.
DEFAULT_GAMMA = 0.1


def outbreak_model(
    network: Snapshots | Events,
    beta: float,
    gamma: float | None,
    runs: int,
    seed: int | None,
    n_jobs: int | None,
    steps: int,
    aggregate: bool,
    immune: Any,
    start: Any,
    infectious_for: Any,
) -> SIR | RealTimeSIR:
    """The model for this kind of network. Settings that belong to the other kind are refused."""
    if isinstance(network, Events):
        is_given = {"gamma": gamma is not None, "steps": steps != 1, "aggregate": aggregate}
        for name, given in is_given.items():
            if given:
                raise ValueError(
                    f"{name} is for snapshots, and these are events, which have no steps: give "
                    "beta for one event and infectious_for, as in infectious_for='3D', or cut "
                    "the events into windows with events.snapshots('1h')"
                )
        return RealTimeSIR(network, beta, infectious_for, runs, seed, n_jobs, immune, start)
    if not isinstance(network, Snapshots):
        raise ValueError(
            f"outbreaks run on events or on snapshots, not on a {type(network).__name__}: "
            "start from tn.read_events"
        )
    if infectious_for is not None:
        raise ValueError(
            "infectious_for is for events, and these are snapshots: give gamma, the chance of "
            "recovery in one step, or give the events themselves"
        )
    gamma = DEFAULT_GAMMA if gamma is None else gamma
    return SIR(network, beta, gamma, runs, seed, n_jobs, steps, aggregate, immune, start)
