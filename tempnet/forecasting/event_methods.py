"""The methods for single events that have a name, in the form that `evaluate_events` calls."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_fraction
from tempnet._internal.tick_index import TickIndex
from tempnet._internal.types import Floats, Ints
from tempnet.forecasting.event_model import event_model
from tempnet.forecasting.single_events.timelines import pair_key
from tempnet.network.events import Events
from tempnet.network.labels import label_index

#: From the training set, the whole record and a table of questions to a score for each question.
type EventMethod = Callable[[Events, Events, pd.DataFrame], Any]

#: Stands for the tick of an event that has not happened. Real ticks start at 0.
NEVER = -1


def edgebank(train: Events, events: Events, questions: pd.DataFrame, memory: float = 1.0) -> Floats:
    """1 for an ordered pair that is remembered, and 0 for any other (Poursafaei and others, 2022).

    EdgeBank starts from the training set, and takes in the later events between batches.

    :param train: the training set.
    :param events: the whole record.
    :param questions: a table with the columns `source`, `target` and `batch_start`.
    :param memory: the share of those events, the latest, that it remembers.
    """
    check_fraction("memory", memory)
    is_later = events.time > train.time[-1]
    source = np.append(train.source, events.source[is_later])
    target = np.append(train.target, events.target[is_later])
    time = np.append(train.time, events.time[is_later])

    # With each row as a tick, the memory runs from the row `oldest` to just before `known`.
    known = time.searchsorted(questions["batch_start"])
    oldest = ((1 - memory) * known).astype(int)
    u, v = _positions(events, questions)
    last = _last_tick(pair_key(source, target), np.arange(len(time)), pair_key(u, v), known)
    # Events that share a time are forgotten together.
    oldest = time.searchsorted(time[np.minimum(oldest, known - 1)])
    return (last >= oldest).astype(float)


def recency(train: Events, events: Events, questions: pd.DataFrame) -> Floats:
    """The more recent the pair's last event, in either direction, the higher the score.

    Pairs that have never met come after all those that have, in the order of the target's last
    event, sent or received. Ages are counted in ticks, one for each distinct time in the record.

    :param train: the training set, which this rule does not need.
    :param events: the whole record.
    :param questions: a table with the columns `source`, `target` and `time`.
    """
    times, tick = np.unique(events.time, return_inverse=True)
    now = times.searchsorted(questions["time"])
    u, v = _positions(events, questions)

    # Each event is listed twice, once from each end.
    node = np.append(events.source, events.target)
    partner = np.append(events.target, events.source)
    tick = np.append(tick, tick)
    pair_last = _last_tick(pair_key(node, partner), tick, pair_key(u, v), now)
    target_last = _last_tick(node, tick, v, now)

    # 1 / age is above 0 for a pair that has met, and 1 / age − 1 is never above 0.
    by_pair = 1 / (now - pair_last)
    by_target = np.where(target_last == NEVER, 0, 1 / (now - target_last)) - 1
    return np.where(pair_last == NEVER, by_target, by_pair)


def fitted_event_model(train: Events, events: Events, questions: pd.DataFrame) -> Floats:
    """The scores of an event model that learns its weights from the training set."""
    model = event_model(train).with_events(events)
    return model.score(questions["source"], questions["target"], questions["time"])


EVENT_METHODS: dict[str, EventMethod] = {
    "edgebank": edgebank,
    "recency": recency,
    "event_model": fitted_event_model,
}


def _positions(events: Events, questions: pd.DataFrame) -> tuple[Ints, Ints]:
    """The position among the nodes of each question's source, and of its target."""
    labels = label_index(events.nodes)
    return labels.get_indexer(questions["source"]), labels.get_indexer(questions["target"])


def _last_tick(key: Ints, tick: Ints, wanted: Ints, now: Ints) -> Ints:
    """For each wanted key, the last of its ticks before `now`, or `NEVER`."""
    order = np.lexsort([tick, key])
    start, stop = TickIndex(key[order], tick[order]).before(wanted, now)
    return np.where(stop > start, tick[order][stop - 1], NEVER)
