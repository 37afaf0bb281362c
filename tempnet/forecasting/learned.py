"""The learned forecast: two logistic regressions, fitted on the network's own recent past."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.logistic import TrainingSet, fit_logistic, logistic
from tempnet._internal.types import Bools, Floats, Ints
from tempnet.blockwise import Blockwise
from tempnet.forecasting.features import CORE, FEATURES, MEMORIES, Features, remember
from tempnet.network.snapshots import Snapshots

#: How many of the latest windows with links the forecast is trained on.
TRAINING_WINDOWS = 24
#: Draws from each of four groups of pairs: recurring or new, and linked or not.
DRAWS = 1_000
#: The weights before training: more memory, more activity and more walks all favour a link.
PRIOR = {"pair": 0.2, "activity": 0.1, "mismatch": 0.0, "walks": 0.2, "constant": -1.5}
_TIES, _APPEAL = MEMORIES.index("half-life 16"), MEMORIES.index("half-life 4")


def learned(snaps: Snapshots, *, core: int = CORE) -> Blockwise:
    """Each pair's chance of a link in the next window, if that window is as busy as usual.

    The log-odds are a weighted sum of features: the pair's fading memories, its nodes' activity,
    and short walks between them. The weights are learned from the last 24 windows with links,
    one set for recurring pairs and one for new pairs. With one snapshot they are a fixed
    prior, and with no link at all every score is 0. The same input gives the same scores.

    Every pair is scored, but walks are counted among the `core` most active nodes only.

    >>> import tempnet as tn
    >>> tn.predict(tn.toys.osam_events().snapshots(1), "learned").top(1)[["source", "target"]]
       source  target
    0       1       3
    """
    check_count("core", core)
    return Learner(snaps, core).forecast(len(snaps))


class Learner:
    """The learned forecast after any number of snapshots, each made from those alone."""

    def __init__(self, snaps: Snapshots, core: int = CORE) -> None:
        self.snaps, self.core, self.size = snaps, core, len(snaps.nodes)

    def forecast(self, length: int) -> Blockwise:
        """The scores for the snapshot that follows the first `length`."""
        if not (self.snaps.links.layer < length).any():
            return Blockwise.weighted_sum(self.size, [])
        return next(self.rolling([length]))

    def rolling(self, lengths: Iterable[int]) -> Iterator[Blockwise]:
        """`forecast` for each of the increasing lengths, sampling each window's examples once."""
        weights = None
        for regression in self.models(list(lengths)):
            weights = regression.fit(start=weights)
            yield regression.chances(weights)

    def weights(self) -> pd.DataFrame:
        """The weight of each feature in the forecast from all the snapshots."""
        fitted = next(self.models([len(self.snaps)])).fit()
        index = pd.MultiIndex.from_tuples(FEATURES, names=["view", "memory"])
        fitted[1, : len(MEMORIES)] = 0  # a new pair has no memories to weigh
        return pd.DataFrame(fitted.T, index, ["recurring", "new"])

    def models(self, lengths: Sequence[int]) -> Iterator[LinkRegression]:
        """The regression after each of the increasing lengths, ready to be fitted."""
        linked, links = np.unique(self.snaps.links.layer, return_counts=True)
        past = np.searchsorted(linked, lengths)
        if not past[0]:
            raise ValueError("there is no link to learn from")
        # The first window with links has no past, so it gives no examples.
        sampled = set(linked[max(past[0] - TRAINING_WINDOWS, 1) : past[-1]].tolist())
        wanted = dict(zip(lengths, past, strict=True))
        stops = sorted(sampled | set(wanted))
        recent: deque[tuple[TrainingSet, TrainingSet]] = deque(maxlen=TRAINING_WINDOWS)
        for t, memories in zip(stops, remember(self.snaps, stops), strict=True):
            features = Features(memories, memories.values[_TIES], self.size, self.core)
            if t in wanted:
                usual_links = links[: wanted[t]][-TRAINING_WINDOWS:].mean()
                yield LinkRegression(features, list(recent), usual_links)
            if t in sampled:
                _, u, v, _ = self.snaps.links_in(t)
                appeal, seed = np.exp(features.node[_APPEAL] / 2), int(np.searchsorted(linked, t))
                recent.append(training_sets(features, u, v, appeal, seed))


@dataclass(frozen=True)
class LinkRegression:
    """All that one forecast rests on: today's features, and examples from the windows before."""

    features: Features
    #: One (recurring, new) pair of training sets for each window.
    training: list[tuple[TrainingSet, TrainingSet]]
    usual_links: float

    def fit(self, use: Bools | None = None, start: Floats | None = None) -> Floats:
        """Two rows of weights, for recurring and for new pairs. Features not in `use` get 0."""
        columns = slice(None) if use is None else use
        prior = np.repeat(list(PRIOR.values()), [len(self.features.pair)] * 3 + [2, 1])
        weights = np.tile(prior if use is None else prior * use, (2, 1))
        for kind, parts in enumerate(zip(*self.training, strict=True)):
            table, *rest = TrainingSet.joined(parts)
            examples = TrainingSet(table[:, columns], *rest)
            guess = None if start is None else start[kind, columns]
            penalty = 5 + 1000 / len(parts) ** 2  # one or two windows can easily mislead
            weights[kind, columns] = fit_logistic(examples, prior[columns], penalty, guess)
        return weights

    def chances(self, weights: Floats) -> Blockwise:
        """Every pair's chance of a link under the weights."""
        features, shifted = self.features, weights.copy()
        shifted[:, -1] += _offsets(features, self.usual_links)

        def score_rows(rows: slice) -> Floats:
            start, stop = rows.start, rows.stop
            block = np.zeros((stop - start, features.size))
            upper = np.triu(logistic(features.weighted_sums(shifted, start, stop)), 1)
            block[:, start:] = upper
            block[:, start:stop] += upper[:, : stop - start].T
            for row in range(start, stop) if start else ():
                x, y = np.arange(start), np.full(start, row)
                recurring, new = shifted @ features.table(x, y).T
                block[row - start, x] = logistic(np.where(features.recurs(x, y), recurring, new))
            return block

        return Blockwise(features.size, score_rows)


def training_sets(
    features: Features, u: Ints, v: Ints, appeal: Floats, seed: int
) -> tuple[TrainingSet, TrainingSet]:
    """Examples of recurring pairs and of new pairs, given that the links (u, v) came next.

    Large groups are sampled, and a row's sample weight is 1 / (its chance of being drawn). Nodes
    with more `appeal` are drawn more often: their pairs are the hard ones to tell apart.
    Nodes that have not been seen yet are left out, as only the future says that they exist.
    """
    rng, size, known = np.random.default_rng(seed), features.size, features.known
    keys, recurs = u * size + v, features.recurs(u, v)
    share = np.zeros(size)
    share[known] = appeal[known] / appeal[known].sum()

    def sample(group: Ints) -> tuple[Ints, Floats]:
        if len(group) <= DRAWS:
            return group, np.ones(len(group))
        weight = share[group // size] * share[group % size]
        drawn = np.unique(rng.choice(len(group), DRAWS, p=weight / weight.sum()))
        return group[drawn], _sample_weight(weight[drawn] / weight.sum())

    # The new pairs that stayed unlinked are too many to list, so we draw their two ends.
    x, y = np.sort(rng.choice(known, (2, DRAWS), p=share[known]), axis=0)
    drawn = np.unique((x * size + y)[(x < y) & ~features.recurs(x, y)])
    drawn = drawn[~np.isin(drawn, keys, assume_unique=True)]
    strangers = drawn, _sample_weight(2 * share[drawn // size] * share[drawn % size])
    lapsed = sample(np.delete(features.keys, features.keys.searchsorted(keys[recurs])))
    met = ~recurs & (share[u] > 0) & (share[v] > 0)

    def rows(linked: tuple[Ints, Floats], idle: tuple[Ints, Floats], offset: float) -> TrainingSet:
        pairs, count = np.append(linked[0], idle[0]), np.append(linked[1], idle[1])
        outcome = np.repeat([1.0, 0.0], [len(linked[0]), len(idle[0])])
        table = features.table(pairs // size, pairs % size)
        return TrainingSet(table, outcome, count, np.full(len(pairs), offset))

    old, new = _offsets(features, len(keys))
    return rows(sample(keys[recurs]), lapsed, old), rows(sample(keys[met]), strangers, new)


def _offsets(features: Features, links: float) -> Floats:
    """ln(links / pairs), for the pairs linked before and for all pairs of the nodes seen so far."""
    known = len(features.known)
    return np.log(links / np.array([len(features.keys), known * (known - 1) / 2]))


def _sample_weight(chance_a_draw: Floats) -> Floats:
    return -1 / np.expm1(DRAWS * np.log1p(-chance_a_draw))
