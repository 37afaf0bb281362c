"""The cuts in time that part a record into training, validation and test."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.types import Ints
from tempnet.network.events import Events


class EventSplit(NamedTuple):
    """The three parts of a record.

    :param train: the events that a method may learn from.
    :param validation: the row numbers of the events between the two cuts.
    :param test: the row numbers of the events after the second cut.
    """

    train: Events
    validation: Ints
    test: Ints


def split_events(
    events: Events, cuts: Sequence[float] = (0.7, 0.85), held_out: float = 0.1, seed: int = 0
) -> EventSplit:
    """The training set and the two later parts, as `evaluate_events` makes them.

    :param events: the record.
    :param cuts: the quantiles of time at which validation and the test begin. A time on a cut
        belongs to the earlier part.
    :param held_out: the share of the nodes whose events are left out of training. They are drawn
        from the nodes that are active after the first cut.
    :param seed: draws those nodes.

    >>> import tempnet as tn
    >>> events = tn.Events.from_records([("ann", "bob", t) for t in range(20)])
    >>> train, validation, test = tn.evaluation.split_events(events)
    >>> len(train), validation.tolist(), test.tolist()
    (14, [14, 15, 16], [17, 18, 19])
    """
    _check(events, cuts)
    check_fraction("held_out", held_out)
    check_count("seed", seed, least=0)
    cut_times = np.quantile(events.time, cuts, method="lower")
    part = cut_times.searchsorted(events.time)  # 0 for training, 1 for validation, 2 for the test

    nodes = np.union1d(events.source, events.target)
    active_later = np.union1d(events.source[part > 0], events.target[part > 0])
    shuffled = np.random.default_rng(seed).permutation(active_later)
    strangers = shuffled[: int(held_out * len(nodes))]
    has_stranger = np.isin(events.source, strangers) | np.isin(events.target, strangers)

    train = events.take((part == 0) & ~has_stranger)
    return EventSplit(train, np.flatnonzero(part == 1), np.flatnonzero(part == 2))


def _check(events: Events, cuts: Sequence[float]) -> None:
    if not isinstance(events, Events):
        raise ValueError(f"expected Events, as from tn.read_events, not {type(events).__name__}")
    if not len(events):
        raise ValueError("there are no events to split")
    if np.shape(cuts) != (2,):
        raise ValueError(f"cuts must be two quantiles, such as (0.7, 0.85), not {cuts!r}")
    for cut in cuts:
        check_fraction("each of the cuts", cut)
    if cuts[0] > cuts[1]:
        raise ValueError(f"cuts must be in increasing order, not {cuts!r}")
