"""Questions for the event model: from a user's labels and times to positions and ticks."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable, is_list_like

from tempnet._internal.types import Ints, Label
from tempnet.forecasting.single_events.history import History
from tempnet.network.events import Events
from tempnet.network.labels import locate, positions_of

#: Questions answered at a time, which bounds the memory.
BLOCK = 20_000


def read_questions(history: History, sources: Any, targets: Any, times: Any) -> pd.DataFrame:
    """A table of source, target and tick. Each argument is a sequence, or one value for all."""
    position = positions_of(history.events.nodes)
    sources = _listed(sources, position)
    targets = _listed(targets, position)
    position = _with_newcomers(position, sources + targets)

    u = np.array([locate(label, position) for label in sources], np.int64)
    v = np.array([locate(label, position) for label in targets], np.int64)
    _check_side(history.events, u, "source")
    _check_side(history.events, v, "target")
    tick = _ticks(history, times)
    if len({len(u), len(v), len(tick)} - {1}) > 1:
        raise ValueError("sources, targets and times must be equally long, or single values")
    u, v, tick = np.broadcast_arrays(u, v, tick)
    return pd.DataFrame({"source": u, "target": v, "tick": tick})


def next_target_questions(history: History, source: Label, time: Any) -> pd.DataFrame:
    """A question for each node that the source could write to, as far as is known at that time."""
    events = history.events
    past = events.between(stop=time)
    u = locate(source, positions_of(events.nodes))
    # A record may show its two sides only after that time, or only until some later event.
    _check_side(events, np.array([u]), "source")
    _check_side(past, np.array([u]), "source")

    seen = past.target if past.is_two_mode else np.append(past.source, past.target)
    targets = np.setdiff1d(seen, u)
    tick = history.times.searchsorted(events.moment(time))
    return pd.DataFrame({"source": u, "target": targets, "tick": tick})


def in_blocks(questions: pd.DataFrame) -> list[pd.DataFrame]:
    """The questions in blocks, in order of time, so that walks are counted once for each tick."""
    in_order = questions.sort_values("tick", kind="stable")
    return [in_order.iloc[start : start + BLOCK] for start in range(0, len(in_order), BLOCK)]


def _listed(labels: Any, position: dict[Label, int]) -> list[Label]:
    """One label or a sequence of them, as a list. A tuple may be one node's label."""
    is_one_label = not is_list_like(labels) or (isinstance(labels, tuple) and labels in position)
    return [labels] if is_one_label else list(labels)


def _with_newcomers(position: dict[Label, int], labels: list[Label]) -> dict[Label, int]:
    """The positions, with a further one for each label that is not in the record."""
    kinds = {isinstance(node, str) for node in position}
    extended = dict(position)
    for label in dict.fromkeys(filter(is_hashable, labels)):
        # A missing value, or "7" for 7, is a mistake and no newcomer.
        is_missing = pd.isna(label) is True
        is_of_a_known_kind = isinstance(label, str) in kinds
        if is_of_a_known_kind and not is_missing:
            extended.setdefault(label, len(extended))
    return extended


def _check_side(events: Events, nodes: Ints, role: str) -> None:
    """In two-mode events, refuse a target in the role of source, or a source in that of target."""
    if not events.is_two_mode:
        return
    other_side = events.target if role == "source" else events.source
    misplaced = nodes[np.isin(nodes, other_side)]
    if len(misplaced):
        raise ValueError(
            f"{events.nodes[misplaced[0]]!r} cannot be a {role}: these events are two-mode, and it "
            "is on the other side. If any node could write to any other, read the events with "
            "two_mode=False"
        )


def _ticks(history: History, times: Any) -> Ints:
    """For each time, the number of ticks that came strictly before it."""
    events = history.events
    asked = pd.Index(times if is_list_like(times) else [times])
    if asked.hasnans:
        raise ValueError("a time is missing")
    if asked.dtype.kind in "iuf":
        return history.times.searchsorted(asked)
    if isinstance(asked, pd.DatetimeIndex) and events.has_dates:
        # A column of dates is compared as it is, since reading each one alone is slow.
        clock = events.as_dates(history.times)
        if asked.tz:
            asked = asked.tz_convert(clock.tz)
        return clock.tz_localize(None).to_numpy().searchsorted(asked.tz_localize(None).to_numpy())
    return history.times.searchsorted(asked.map(cache(events.moment)))
