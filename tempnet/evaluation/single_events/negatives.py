"""The invented events that real ones are set against: random, historical and inductive."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Ints
from tempnet.forecasting.single_events.timelines import BILLION, pair_key
from tempnet.network.events import Events


def real_events(events: Events, rows: Ints, batch: int) -> pd.DataFrame:
    """These rows of the record, by position, each with its batch's number and first time."""
    number = np.arange(len(rows)) // batch
    time = events.time[rows]
    return pd.DataFrame(
        {
            "source": events.source[rows],
            "target": events.target[rows],
            "time": time,
            "batch_start": time[number * batch],
            "batch": number,
        }
    )


def draw_negatives(events: Events, real: pd.DataFrame, seed: int) -> dict[str, pd.DataFrame]:
    """For each kind, a copy of `real` with other pairs. `topped_up` marks those that fill a gap.

    Every source is one that the record has as a source, and every target likewise, so two-mode
    pairs stay across the sides.
    """
    rng = np.random.default_rng([seed, 1])  # not the stream that drew the held-out nodes
    pairs = _Pairs(events)
    historical = pairs.absent(real, rng, first_seen_from=events.time[0])
    random = real.assign(target=rng.choice(pairs.targets, len(real)), topped_up=False)
    inductive = pairs.absent(real, rng, first_seen_from=real["time"].iloc[0])
    return {"random": random, "historical": historical, "inductive": inductive}


class _Pairs:
    """A record's distinct ordered pairs, each as one number, and when each first occurs."""

    def __init__(self, events: Events) -> None:
        self.time = events.time
        self.sources = np.unique(events.source)
        self.targets = np.unique(events.target)
        key = pair_key(events.source, events.target)
        self.keys, first_row, self.of_row = np.unique(key, return_index=True, return_inverse=True)
        self.first_time = events.time[first_row]

    def absent(
        self, real: pd.DataFrame, rng: np.random.Generator, first_seen_from: float
    ) -> pd.DataFrame:
        """For each batch, pairs that were seen before it and do not occur while it lasts."""
        keys = []
        topped_up = []
        for _, batch in real.groupby("batch"):
            start = batch["time"].iloc[0]
            end = batch["time"].iloc[-1]
            during = slice(self.time.searchsorted(start), self.time.searchsorted(end, "right"))
            is_eligible = (first_seen_from <= self.first_time) & (self.first_time < start)
            is_eligible[self.of_row[during]] = False
            eligible = self.keys[is_eligible]

            drawn = rng.choice(eligible, min(len(batch), len(eligible)), replace=False)
            missing = len(batch) - len(drawn)
            keys += [drawn, self._random_others(batch, missing, rng)]
            topped_up += [False] * len(drawn) + [True] * missing
        source, target = np.divmod(np.concatenate(keys), BILLION)
        return real.assign(source=source, target=target, topped_up=topped_up)

    def _random_others(self, batch: pd.DataFrame, count: int, rng: np.random.Generator) -> Ints:
        """Pairs of any source and any target, but for the batch's own. They repeat only if few."""
        if not count:
            return np.zeros(0, np.int64)
        own = pair_key(batch["source"].to_numpy(), batch["target"].to_numpy())
        possible = len(self.sources) * len(self.targets)
        # Draw enough to spare the batch's own pairs, without listing all the possible ones.
        drawn = rng.choice(possible, min(possible, count + len(own)), replace=False)
        row, column = np.divmod(drawn, len(self.targets))
        keys = pair_key(self.sources[row], self.targets[column])
        others = keys[~np.isin(keys, own)]
        if not len(others):
            raise ValueError(
                f"every possible pair occurs in one batch of {len(batch)} events, so none is left "
                "to be a negative: choose a smaller batch"
            )
        return np.resize(others, count)
