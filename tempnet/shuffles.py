"""Null models: random copies of a temporal network that keep some properties and lose the rest.

A link's timeline is the list of its events. A row that stands for several events moves as one.
In a two-mode network, every event still runs from a source to a target.
"""

from dataclasses import replace

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.types import Bools, Ints
from tempnet.network.events import Events


def shuffle_times(events: Events, seed: int = 0) -> Events:
    """Deal the times out to the events at random.

    This keeps each link's number of events and the rhythm of the whole, and breaks up bursts.

    :param events: an `Events`.
    :param seed: the seed of the random numbers.

    >>> events = Events.from_records([("a", "b", 0), ("a", "b", 1), ("b", "c", 9)])
    >>> shuffle_times(events).time.tolist()
    [0, 1, 9]
    """
    rng = _generator(events, seed)
    return replace(events, time=rng.permutation(events.time))


def shuffle_timelines(events: Events, seed: int = 0, *, equal_counts: bool = False) -> Events:
    """Deal whole timelines out to the links at random. Self-loops stay where they are.

    This keeps which pairs are linked and the bursts in each timeline, and loses the timing
    between neighbouring links.

    :param events: an `Events`.
    :param seed: the seed of the random numbers.
    :param equal_counts: whether to swap only between links with equal numbers of events, so that
        each link keeps its number.
    """
    rng = _generator(events, seed)
    links, link_of_event = _links(events)
    if equal_counts:
        group = np.bincount(link_of_event, events.count[events.source != events.target])
    else:
        group = np.zeros(len(links))
    # Both orders list the links group by group, so a timeline never leaves its group.
    in_order = np.argsort(group, kind="stable")
    at_random = np.lexsort([rng.random(len(links)), group])
    new_links = np.empty_like(links)
    new_links[in_order] = links[at_random]
    return _moved(events, new_links[link_of_event])


def shuffle_links(events: Events, seed: int = 0) -> Events:
    """Move each link, with its timeline, to a random pair of its own. Self-loops stay.

    This keeps the number of links and their bursts, and loses hubs and communities.

    :param events: an `Events`.
    :param seed: the seed of the random numbers.
    """
    rng = _generator(events, seed)
    links, link_of_event = _links(events)
    if events.is_two_mode:
        new_links = _pairs_across(
            np.unique(events.source), np.unique(events.target), len(links), rng
        )
    else:
        new_links = _pairs_among(len(events.nodes), len(links), rng)
    return _moved(events, new_links[link_of_event])


def _generator(events: Events, seed: int) -> np.random.Generator:
    if not isinstance(events, Events):
        raise ValueError("a shuffle takes Events: shuffle first, and then cut the snapshots")
    check_count("seed", seed, least=0)
    return np.random.default_rng(seed)


def _pairs_among(size: int, how_many: int, rng: np.random.Generator) -> Ints:
    """Different random pairs (u, v) with u < v < size, one a row."""
    # Pair (u, v) has the number v(v − 1)/2 + u.
    number = rng.choice(size * (size - 1) // 2, how_many, replace=False)
    v = ((1 + np.sqrt(1 + 8 * number)) // 2).astype(np.int64)
    u = number - v * (v - 1) // 2
    return np.column_stack([u, v])


def _pairs_across(sources: Ints, targets: Ints, how_many: int, rng: np.random.Generator) -> Ints:
    """Different random pairs of a source and a target, one a row."""
    number = rng.choice(len(sources) * len(targets), how_many, replace=False)
    row, column = np.divmod(number, len(targets))
    return np.column_stack([sources[row], targets[column]])


def _runs_backwards(events: Events) -> Bools:
    """Which events run against their link. A link starts at its source side, or its lower node."""
    if events.is_two_mode:
        return np.zeros(len(events), dtype=bool)
    return events.source > events.target


def _links(events: Events) -> tuple[Ints, Ints]:
    """The links, as rows of two ends, and the link of each event that is not a self-loop."""
    backwards = _runs_backwards(events)
    start = np.where(backwards, events.target, events.source)
    end = np.where(backwards, events.source, events.target)
    size = len(events.nodes)
    keys = start * size + end
    link_keys, link_of_event = np.unique(keys[start != end], return_inverse=True)
    return np.column_stack(np.divmod(link_keys, size)), link_of_event


def _moved(events: Events, new_links: Ints) -> Events:
    """The events on their new links. Two that ran in opposite directions still do."""
    is_link = events.source != events.target
    backwards = _runs_backwards(events)[is_link]
    start, end = new_links.T
    source = events.source.copy()
    target = events.target.copy()
    source[is_link] = np.where(backwards, end, start)
    target[is_link] = np.where(backwards, start, end)
    return replace(events, source=source, target=target)
