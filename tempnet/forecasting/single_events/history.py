"""What the past says about an event "u writes to v": the event model's basic features."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Floats
from tempnet.forecasting.single_events.contacts import CountedWalks, FreshWalks, contacts_in
from tempnet.forecasting.single_events.timelines import Timelines, pair_key
from tempnet.network.events import Events


class History:
    """A record's timelines and walks. Its clock ticks once at each distinct time in the record."""

    def __init__(self, events: Events, half_lives: Floats) -> None:
        self.events = events
        self.half_lives = half_lives
        #: The time of each tick.
        self.times, tick = np.unique(events.time, return_inverse=True)
        u = events.source
        v = events.target
        count = events.count
        #: The events, by position and tick.
        self.record = pd.DataFrame({"source": u, "target": v, "tick": tick, "count": count})

        self.pairs = Timelines(pair_key(u, v), tick, count, half_lives)
        self.sent = Timelines(u, tick, count, half_lives)
        self.received = Timelines(v, tick, count, half_lives)

        is_new = ~self.record.duplicated(["source", "target"]).to_numpy()
        once_each = np.ones(is_new.sum())
        self.new_targets = Timelines(u[is_new], tick[is_new], once_each, half_lives)
        self.new_sources = Timelines(v[is_new], tick[is_new], once_each, half_lives)

        contacts = contacts_in(self.record)
        self.fresh_walks = FreshWalks(contacts, half_lives)
        self.counted_walks = CountedWalks(contacts, len(events.nodes))

    def features(self, questions: pd.DataFrame) -> pd.DataFrame:
        """A row for each question's source, target and tick, from the ticks before its own."""
        u = questions["source"].to_numpy()
        v = questions["target"].to_numpy()
        now = questions["tick"].to_numpy()
        groups = {
            "pair": self.pairs.features(pair_key(u, v), now),
            "reply": self.pairs.features(pair_key(v, u), now),
            "source sent": self.sent.features(u, now),
            "source received": self.received.features(u, now),
            "source's new pairs": self.new_targets.features(u, now),
            "target sent": self.sent.features(v, now),
            "target received": self.received.features(v, now),
            "target's new pairs": self.new_sources.features(v, now),
            "walks": self.fresh_walks.features(u, v, now) | self.counted_walks.features(u, v, now),
        }

        columns = {}
        for group, features in groups.items():
            for name, values in features.items():
                columns[f"{group}: {name}"] = values
        columns["pair: self-loop"] = u == v
        columns["pair: recurring"] = (columns["pair: total"] > 0) | (columns["reply: total"] > 0)
        return pd.DataFrame(columns, index=questions.index, dtype=float)
