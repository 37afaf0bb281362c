"""The examples that one window gives the learned forecast. Large groups of pairs are sampled."""

from typing import NamedTuple

import numpy as np

from tempnet._internal.logistic import TrainingSet
from tempnet._internal.types import Floats, Ints
from tempnet.forecasting.next_window.features import Features

#: Draws from each of four groups of pairs: recurring or new, and linked or not.
DRAWS = 1_000
#: A network with no more nodes than this is not sampled at all.
FEW_NODES = 100


class Sample(NamedTuple):
    """Some pairs u < v of a group, and how many pairs of the group each one represents."""

    u: Ints
    v: Ints
    represents: Floats


def training_sets(
    features: Features, u: Ints, v: Ints, offsets: dict[str, float], seed: int
) -> dict[str, TrainingSet]:
    """Examples of "recurring" and of "new" pairs, given that the links (u, v) came next.

    Newcomers' links are left out, as only the future says that those nodes exist.
    """
    is_candidate = features.candidates.allows(u, v)
    u = u[is_candidate]
    v = v[is_candidate]
    recurs = features.recurs(u, v)
    link_keys = u * features.size + v
    lapsed = ~np.isin(features.keys, link_keys, assume_unique=True)

    sampler = Sampler(features, seed)
    kept = sampler.from_list(u[recurs], v[recurs])
    dropped = sampler.from_list(features.u[lapsed], features.v[lapsed])
    met = sampler.from_list(u[~recurs], v[~recurs])
    apart = sampler.from_all_but(np.append(features.keys, link_keys[~recurs]))
    return {
        "recurring": _examples(features, kept, dropped, offsets["recurring"]),
        "new": _examples(features, met, apart, offsets["new"]),
    }


def _examples(features: Features, linked: Sample, unlinked: Sample, offset: float) -> TrainingSet:
    u = np.append(linked.u, unlinked.u)
    v = np.append(linked.v, unlinked.v)
    return TrainingSet(
        features=np.column_stack(list(features.of_pairs(u, v).values())),
        outcome=np.append(np.ones(len(linked.u)), np.zeros(len(unlinked.u))),
        sample_weight=np.append(linked.represents, unlinked.represents),
        offset=np.full(len(u), offset),
    )


class Sampler:
    """Draws pairs, and those of busy nodes more often: they are the hard ones to tell apart."""

    def __init__(self, features: Features, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.candidates = features.candidates
        self.size = features.size
        self.is_small = self.candidates.known.sum() <= FEW_NODES
        levels = np.array(list(features.node_level.values()))
        activity = np.exp(levels.mean(axis=0))  # 1 for a node of average activity
        # The square root favours busy nodes, and still leaves the quiet ones some draws.
        appeal = np.sqrt(activity) * self.candidates.known
        #: Each node's chance of being drawn.
        self.share = appeal / appeal.sum()
        # A seed picks places in a list. If the nodes were listed by label, new labels would change
        # the sample. So we list them by their levels, and note each node's place in that list.
        self.in_order = np.lexsort(levels.round(9))
        self.place = np.argsort(self.in_order)

    def from_list(self, u: Ints, v: Ints) -> Sample:
        """A sample of the listed pairs, or all of them if they are few."""
        if self.is_small or len(u) <= DRAWS:
            return Sample(u, v, np.ones(len(u)))
        chance = self.share[u] * self.share[v]
        chance /= chance.sum()
        earlier_place = np.minimum(self.place[u], self.place[v])
        later_place = np.maximum(self.place[u], self.place[v])
        pairs_in_order = np.argsort(later_place * self.size + earlier_place)
        drawn = np.unique(self.rng.choice(pairs_in_order, DRAWS, p=chance[pairs_in_order]))
        return Sample(u[drawn], v[drawn], _represents(chance[drawn]))

    def from_all_but(self, keys: Ints) -> Sample:
        """A sample of the candidates whose u · N + v is not in `keys`."""
        if self.is_small:
            known = np.flatnonzero(self.candidates.known)
            first, second = np.triu_indices(len(known), 1)  # every pair, once
            ends = np.array([known[first], known[second]])
        else:
            # They are too many to list, so we draw their two ends.
            ends = self.rng.choice(self.in_order, (2, DRAWS), p=self.share[self.in_order])
        drawn = np.unique(ends.min(axis=0) * self.size + ends.max(axis=0))
        u, v = np.divmod(np.setdiff1d(drawn, keys, assume_unique=True), self.size)
        is_candidate = self.candidates.allows(u, v)
        u = u[is_candidate]
        v = v[is_candidate]
        if self.is_small:
            return Sample(u, v, np.ones(len(u)))
        chance = 2 * self.share[u] * self.share[v]  # either end may be drawn first
        return Sample(u, v, _represents(chance))


def _represents(chance_in_one_draw: Floats) -> Floats:
    """1 / (the chance of being drawn at least once)."""
    return 1 / (1 - (1 - chance_in_one_draw) ** DRAWS)
