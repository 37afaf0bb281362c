"""Scores for single directed events, with no windows: a logistic regression on fading memories."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable, is_list_like
from scipy.special import softmax

from tempnet._internal.checks import check_count
from tempnet._internal.logistic import TrainingSet, fit_logistic
from tempnet._internal.progress import progress
from tempnet._internal.ranks import descending_order
from tempnet._internal.timelines import Timelines
from tempnet._internal.types import Floats, Ints, Label
from tempnet.forecasting.features import FLOOR, Features, Memories
from tempnet.network.events import Events
from tempnet.network.labels import label_index, locate, positions_of

#: The model learns from this many of the latest events, each against a few random targets.
EXAMPLES, NEGATIVES, PENALTY = 20_000, 3, 20
#: The one weight that is not learned: negatives that keep the source cannot teach it.
READINESS = 0.4
#: Events scored at a time, which bounds the memory.
BLOCK = 20_000
#: Fresh walks start along this many of the source's latest events.
LATEST = 16
VIEWS = [*(f"memory {n}" for n in range(1, 6)), "total", "recency", "novelty"]
TIMELINES = ["pair", "reply", "source sent", "source received", "source's new pairs"]
TIMELINES += ["target sent", "target received", "target's new pairs"]
BASIC = [f"{timeline}: {view}" for timeline in TIMELINES for view in VIEWS]
BASIC += [f"walks: {view}" for view in ("fresh 2", "fresh 3", "fresh 4", "2 steps", "3 steps")]
BASIC += ["pair: self-loop", "pair: recurring"]
#: Each product of two of these is a feature too.
CROSSED = [f"{timeline}: recency" for timeline in TIMELINES if "new" not in timeline]
CROSSED += [f"{x}: {y}" for x in ("source sent", "target received") for y in ("total", "novelty")]
CROSSED += ["walks: fresh 3", "walks: 2 steps", "walks: 3 steps"]
PRODUCTS = list(combinations_with_replacement(CROSSED, 2))
NAMES = [*BASIC, *map(" × ".join, PRODUCTS), "constant", "readiness"]


def event_model(events: Events, train_until: Any = None, *, seed: int = 0) -> EventModel:
    """Learn who writes to whom, from the events up to and including the time `train_until`.

    Left out, that is all of them. Later events teach the model nothing, but each becomes part of
    the past for the scores after it. The model's clock ticks once at each distinct time in the
    record, so it needs no window or unit. `seed` draws the random targets that it trains against.

    >>> import tempnet as tn
    >>> talk = [("ann", "bob"), ("bob", "ann"), ("cat", "dan"), ("dan", "cat")] * 50
    >>> model = event_model(tn.Events.from_records((*pair, t) for t, pair in enumerate(talk)))
    >>> model.score("ann", ["bob", "dan"], 200).argmax().item()
    0
    >>> model.next_targets("cat", 1)["target"].tolist()
    ['dan']
    """
    _check_events(events)
    check_count("seed", seed, least=0)
    until = np.inf if train_until is None else events.moment(train_until)
    past = events.take(events.time <= until)
    times, tick = np.unique(past.time, return_inverse=True)
    if len(times) < 2:
        raise ValueError("learning needs events at two or more times, up to train_until")
    history = History(past, np.geomspace(4, max(len(times) / 2, 64), 5))
    start = tick.searchsorted(tick[-1] - EXAMPLES)
    rows = np.column_stack([tick, past.source, past.target])[start:]
    tick, u, v = np.unique(rows, axis=0)[-EXAMPLES:].T
    drawn = np.random.default_rng(seed).choice(np.unique(past.target), (len(v), NEGATIVES))
    u, v, tick = u.repeat(1 + NEGATIVES), np.c_[v, drawn].ravel(), tick.repeat(1 + NEGATIVES)
    basic = np.hstack([history.table(u[rows], v[rows], tick[rows]) for rows in _blocks(tick)])
    mean, outcome = basic.mean(axis=1), (np.arange(len(v)) % (1 + NEGATIVES) == 0) * 1.0
    examples = TrainingSet(_expand(basic, mean)[:, :-1], outcome, np.ones(len(v)), np.zeros(len(v)))
    weights = np.append(fit_logistic(examples, np.zeros(len(NAMES) - 1), PENALTY), READINESS)
    model = EventModel(pd.Series(weights, NAMES), mean, history)
    return model if len(past) == len(events) else model.with_events(events)


@dataclass(frozen=True, eq=False, repr=False)
class EventModel:
    """The result of `event_model`: a weight for each feature, and the record that it looks at."""

    weights: pd.Series
    mean: Floats
    history: History

    def score(self, sources: Any, targets: Any, times: Any = np.inf) -> Floats:
        """One score for each event, from the events strictly before its time. Higher is likelier.

        Each argument is a sequence, or one value for all. Times are numbers or dates; left out,
        they follow the record. A node that is not in the record is a newcomer, with no past.
        """
        u, v, tick = self._positions(sources, targets, times)
        return self._scores(u, v, tick, self.weights.to_numpy())

    def features(self, sources: Any, targets: Any, times: Any = np.inf) -> pd.DataFrame:
        """A row for each event, less the training mean. Its score is the row times `weights`."""
        table = self.history.table(*self._positions(sources, targets, times))
        return pd.DataFrame(_expand(table, self.mean), columns=NAMES)

    def next_targets(self, source: Label, k: int = 10, time: Any = np.inf) -> pd.DataFrame:
        """Whom will `source` write to next? The k likeliest targets, each with its chance.

        The chances suppose that it writes at `time`, to one of the other nodes seen by then.
        """
        check_count("k", k, least=0)
        events = self.history.events
        u, past = locate(source, positions_of(events.nodes)), events.between(stop=time)
        v = np.setdiff1d(np.append(past.source, past.target), u)
        tick = self.history.times.searchsorted(np.full(len(v), events.moment(time)))
        # Readiness is about whether the source writes, which is taken as given here.
        odds = self._scores(np.full(len(v), u), v, tick, np.append(self.weights.iloc[:-1], 0))
        best, chance = descending_order(odds)[:k], softmax(odds) if len(v) else odds
        return pd.DataFrame({"target": label_index(events.nodes)[v[best]], "chance": chance[best]})

    def with_events(self, events: Events) -> EventModel:
        """The same weights, looking at another record, such as a longer one."""
        _check_events(events)
        return replace(self, history=History(events, self.history.half_lives))

    def _scores(self, u: Ints, v: Ints, tick: Ints, weights: Floats) -> Floats:
        scores = np.empty(len(u))
        for rows in progress(_blocks(tick), desc="scoring"):
            table = self.history.table(u[rows], v[rows], tick[rows])
            scores[rows] = _expand(table, self.mean) @ weights
        return scores

    def _positions(self, sources: Any, targets: Any, times: Any) -> tuple[Ints, ...]:
        events, position = self.history.events, positions_of(self.history.events.nodes)
        kinds, columns = {isinstance(node, str) for node in position}, []
        for labels in (sources, targets):
            is_one = not is_list_like(labels) or (isinstance(labels, tuple) and labels in position)
            labels = [labels] if is_one else list(labels)
            for x in dict.fromkeys(filter(is_hashable, labels)):
                # A missing value, or "7" for 7, is a mistake and no newcomer.
                if isinstance(x, str) in kinds and pd.isna(x) is not True:
                    position.setdefault(x, len(position))
            columns.append(np.array([locate(x, position) for x in labels], np.int64))
        when, clock = pd.Index(times if is_list_like(times) else [times]), self.history.times
        if when.hasnans:
            raise ValueError("a time is missing")
        if isinstance(when, pd.DatetimeIndex) and events.has_dates:
            dates = events.as_dates(clock)
            when = when.tz_convert(dates.tz) if when.tz else when
            when, clock = (x.tz_localize(None).to_numpy() for x in (when, dates))
        elif when.dtype.kind not in "iuf":
            when = when.map(cache(events.moment))
        columns.append(clock.searchsorted(when))
        if len({len(column) for column in columns} - {1}) > 1:
            raise ValueError("sources, targets and times must be equally long, or single values")
        return np.broadcast_arrays(*columns)

    def __repr__(self) -> str:
        return f"<EventModel: {len(NAMES)} weights, and {len(self.history.events):,} events>"


class History:
    """A record, indexed by tick. The clock ticks once at each distinct time that has an event."""

    def __init__(self, events: Events, half_lives: Floats) -> None:
        self.events, self.half_lives, self.size = events, half_lives, len(events.nodes) + 1
        self.times, tick = np.unique(events.time, return_inverse=True)
        u, v = events.source, events.target
        self.pairs = Timelines(u * self.size + v, tick, half_lives)
        new = np.unique(u * self.size + v, return_index=True)[1]
        roles = (u, tick), (v, tick), (u[new], tick[new]), (v[new], tick[new])
        sent, received, new_from, new_to = (Timelines(*role, half_lives) for role in roles)
        self.as_source, self.as_target = [sent, received, new_from], [sent, received, new_to]

        x, y, tick = (np.append(a[u != v], b[u != v]) for a, b in ((u, v), (v, u), (tick, tick)))
        self.ties = Timelines(x * self.size + y, tick, half_lives[1:4])
        x, y = np.divmod(self.ties.keys.to_numpy()[self.ties.row[1:]], self.size)
        stamps = x * (len(self.times) + 1) + self.ties.tick[1:]
        order = np.argsort(stamps, kind="stable")
        self.contacts, self.partners = stamps[order], y[order]
        self._counted: dict[int, Features] = {}

    def table(self, u: Ints, v: Ints, tick: Ints) -> Floats:
        """A row for each of `BASIC` and a column for each event, from the ticks before its own.

        A position past the last node stands for a newcomer.
        """
        is_loop, (u, v) = u == v, np.minimum([u, v], self.size - 1)
        rows = [_views(self.pairs, key, tick) for key in (u * self.size + v, v * self.size + u)]
        recurs = (rows[0] + rows[1]).any(axis=0)
        rows += [_views(timelines, u, tick) for timelines in self.as_source]
        rows += [_views(timelines, v, tick) for timelines in self.as_target]
        rows += [self._fresh_walks(u, v, tick), self._walks(u, v, tick)]
        return np.vstack([*rows, is_loop, recurs])

    def _fresh_walks(self, u: Ints, v: Ints, tick: Ints) -> Floats:
        """How well the partners in u's latest events remember v."""
        start, stop = (self.contacts.searchsorted(u * (len(self.times) + 1) + t) for t in (0, tick))
        total = np.zeros((len(self.ties.half_lives), len(u)))
        for back in range(1, LATEST + 1):
            rows = np.flatnonzero(stop - back >= start)
            partner = self.partners[stop[rows] - back]
            last, seen = self.ties.before(partner * self.size + v[rows], tick[rows])
            total[:, rows[seen]] += np.sqrt(self.ties.memories(last[seen], tick[rows[seen]]))
        return np.log1p(total)

    def _walks(self, u: Ints, v: Ints, tick: Ints) -> Floats:
        """The learned forecast's walks, counted afresh each time that the record grows by 10%."""
        marks = np.append(0, np.ceil(1.1 ** np.arange(30, 300))).astype(np.int64)
        mark, walks = marks[marks.searchsorted(tick, "right") - 1], np.zeros((2, len(u)))
        for now in np.unique(mark[mark > self.ties.tick[1:].min(initial=marks[-1])]):
            if now not in self._counted:
                keys = self.ties.keys[self.ties.row[self.ties.latest(now)]]
                x, y = np.divmod(keys.to_numpy(), self.size)
                linked = Memories(x[x < y], y[x < y], np.ones((1, len(x) // 2)))
                self._counted = {now: Features(linked, linked.values[0], self.size)}
            table = self._counted[now].table(u[mark == now], v[mark == now])
            walks[:, mark == now] = table[:, -3:-1].T - np.log(FLOOR)
        return walks


def _check_events(events: Events) -> None:
    if not isinstance(events, Events):
        raise ValueError(f"expected Events, as from tn.read_events, not {type(events).__name__}")


def _blocks(tick: Ints) -> list[Ints]:
    return np.split(np.argsort(tick, kind="stable"), range(BLOCK, len(tick), BLOCK))


def _expand(basic: Floats, mean: Floats) -> Floats:
    """From a row for each of `BASIC` to a column for each of `NAMES`."""
    rows = dict(zip(BASIC, basic - mean[:, None], strict=True))
    # A tenth brings the products to the size of the other features, for the penalty's sake.
    products = [rows[a] * rows[b] / 10 for a, b in PRODUCTS]
    readiness = (basic[BASIC.index("pair: total")] > 0) * rows["source sent: recency"]
    return np.array([*rows.values(), *products, np.ones(len(readiness)), readiness]).T


def _views(timelines: Timelines, key: Ints, tick: Ints) -> Floats:
    """One row for each of `VIEWS`. All are 0 for a key with no earlier event."""
    last, seen = timelines.before(key, tick)
    last, views = last[seen], np.zeros((len(VIEWS), len(key)))
    first, now = timelines.first[last], tick[seen]
    nearness = [timelines.half_lives[-1] / (now - timelines.tick[end]) for end in (last, first)]
    values = np.vstack([timelines.memories(last, now), last - first + 1, *nearness])
    views[:, seen] = np.log1p(values / FLOOR)
    return views
