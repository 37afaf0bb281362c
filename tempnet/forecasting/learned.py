"""The learned forecast: logistic regression, fitted on the network's own recent past.

1. Keep fading memories of each pair (`memories.py`).
2. Turn them into features (`features.py` and `walks.py`).
3. For each of the last 24 windows, set the features before it beside the links that came in it.
   Those are the examples (`examples.py`).
4. Fit the weights to the examples, and apply them to today's features (`regression.py`).

These files are in the folder `next_window`, but for `walks.py`, which the event model shares.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.logistic import TrainingSet
from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise
from tempnet.forecasting.next_window.examples import training_sets
from tempnet.forecasting.next_window.features import Features
from tempnet.forecasting.next_window.memories import Diary
from tempnet.forecasting.next_window.regression import LinkRegression, offsets
from tempnet.forecasting.walks import CORE
from tempnet.network.history import candidates_before, link_kinds, unrecorded_slots
from tempnet.network.snapshots import Snapshots, check_snapshots

#: How many of the latest windows with links the forecast is trained on.
TRAINING_WINDOWS = 24
#: How many of them say how busy the network is. Few, so that growth and decline show soon.
USUAL_WINDOWS = 6
#: The memory that weighs the links for the walks.
TIES = "half-life 16"


def learned(snaps: Snapshots, *, core: int = CORE) -> Blockwise:
    """Each pair's chance of a link in the next window.

    The log-odds are a weighted sum of features: the pair's fading memories, its nodes' activity,
    and short walks between them. The weights are learned from the last 24 windows with links,
    one set for recurring pairs and one for new pairs. With one snapshot they are a fixed
    prior, and with no link at all every score is 0. The same input gives the same scores.

    If the record stops partway through its last window, the forecast is for the window's length
    of time that follows the last event.

    :param snaps: the `Snapshots`.
    :param core: walks are counted among this many of the most active nodes. Every pair is scored.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "learned").top(1)[["source", "target"]]
       source  target
    0       1       3
    """
    return Learner(snaps, core).forecast(len(snaps))


class Learner:
    """The learned forecast after any number of snapshots, each made from those alone.

    :param snaps: the `Snapshots`.
    :param core: walks are counted among this many of the most active nodes.
    """

    def __init__(self, snaps: Snapshots, core: int = CORE) -> None:
        check_snapshots(snaps)
        check_count("core", core)
        self.snaps = snaps
        self.core = core
        self.diary = Diary(snaps)
        self.link_counts = _link_counts(snaps)
        # One forecast after another asks for nearly the same things again.
        self._features = lru_cache(maxsize=2)(self._features_after)
        self._examples = lru_cache(maxsize=TRAINING_WINDOWS + 1)(self._examples_from)

    def forecast(self, length: int) -> Blockwise:
        """The chances for the snapshot that follows the first `length`.

        :param length: the number of snapshots that the forecast may use.
        """
        if not (self.diary.windows < length).any():  # no link yet
            return Blockwise.zeros(len(self.snaps.nodes))
        regression = self.model(length)
        weights = regression.fit()
        return regression.chances(weights)

    def rolling(self, lengths: Iterable[int]) -> Iterator[Blockwise]:
        """`forecast` for each of the lengths.

        :param lengths: increasing numbers of snapshots that the forecasts may use.
        """
        for length in lengths:
            yield self.forecast(length)

    def weights(self) -> pd.DataFrame:
        """The weight of each feature in the forecast from all the snapshots."""
        weights = self.model(len(self.snaps)).fit()
        return pd.DataFrame(weights).rename_axis(["view", "memory"])

    def model(self, length: int) -> LinkRegression:
        """The regression after the first `length` snapshots, ready to be fitted.

        :param length: the number of snapshots that the forecast may use.
        """
        windows = self.diary.windows[self.diary.windows < length].tolist()
        if not windows:
            raise ValueError("there is no link to learn from")

        # A last window that was cut short adds to the memories, but is no example of a window.
        unrecorded = 0
        if len(windows) > 1 and windows[-1] == length - 1:
            unrecorded = unrecorded_slots(self.snaps, length)
        if unrecorded:
            windows.pop()

        # The first window has no past, so it gives no examples either.
        training = [self._examples(window) for window in windows[1:][-TRAINING_WINDOWS:]]
        features = self._features(length, unrecorded)
        return LinkRegression(features, training, self._offsets(features, windows[-1] + 1))

    def _features_after(self, length: int, unrecorded: int) -> Features:
        memories = self.diary.memories(length, unrecorded)
        return Features(memories, candidates_before(self.snaps, length), TIES, self.core)

    def _examples_from(self, window: int) -> dict[str, TrainingSet]:
        features = self._features(window, 0)
        links = self.snaps.links_in(window)
        seed = int(np.searchsorted(self.diary.windows, window))
        return training_sets(features, links.u, links.v, self._offsets(features, window), seed)

    def _offsets(self, features: Features, length: int) -> dict[str, float]:
        """η₀ of each kind, from its usual number of links in the last of the first `length`."""
        recent = self.diary.windows[self.diary.windows < length][-USUAL_WINDOWS:]
        usual = {kind: float(counts[recent].mean()) for kind, counts in self.link_counts.items()}
        return offsets(features, usual)


def _link_counts(snaps: Snapshots) -> dict[str, Floats]:
    """Each window's number of recurring links and of new ones."""
    window = snaps.links.layer
    is_first = window == window[:1]  # a slice, since there may be no link at all
    kinds = link_kinds(snaps)
    # The first window's links count half for each kind, as there is nothing else to go by.
    recurring = np.where(is_first, 0.5, kinds.recurring)
    new = np.where(is_first, 0.5, kinds.new)
    return {
        "recurring": np.bincount(window, recurring, minlength=len(snaps)),
        "new": np.bincount(window, new, minlength=len(snaps)),
    }
