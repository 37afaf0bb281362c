"""The two logistic regressions of the learned forecast: for recurring pairs, and for new ones."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from tempnet._internal.logistic import TrainingSet, fit_logistic
from tempnet._internal.matrices import entry_rows, symmetric
from tempnet._internal.types import Array, Floats
from tempnet.blockwise import Blockwise
from tempnet.forecasting.next_window.explanation import explanation
from tempnet.forecasting.next_window.features import Features, Name
from tempnet.network.explained import Explained

#: The weights before training: more memory, more activity and more walks all favour a link.
#: The constants bring the chances from a first snapshot near to the links that follow it.
PRIOR = {
    "recurring": {"pair": 0.2, "activity": 0.1, "mismatch": 0.0, "walks": 0.2, "constant": -1.0},
    "new": {"pair": 0.0, "activity": 0.1, "mismatch": 0.0, "walks": 0.2, "constant": 0.0},
}
#: The two parts of λ, the pull towards the prior. One or two windows can easily mislead.
LEAST_PENALTY = 5
SHORT_HISTORY_PENALTY = 1000
#: The offset adds half a link and this many pairs, so that even in a tiny network it is finite,
#: and a first meeting is rarer than a second.
IMAGINED_PAIRS = {"recurring": 1, "new": 20}
#: No chance is higher, since now and then a whole network falls silent, as on a holiday.
CEILING = 0.95
#: Pairs scored at a time: few enough that their features take little memory.
STRIP_PAIRS = 250_000

#: For each kind of pair, the weight of each feature.
type Weights = dict[str, dict[Name, float]]


@dataclass(frozen=True)
class LinkRegression:
    """All that one forecast rests on: today's features, and examples from the windows before."""

    features: Features
    #: Each window's training set of each kind.
    training: list[dict[str, TrainingSet]]
    #: Each kind's η₀, the part of the log-odds that says how busy the network has been.
    offsets: dict[str, float]

    def prior(self) -> Weights:
        """Each feature's weight before training."""
        weights: Weights = {}
        for kind, by_view in PRIOR.items():
            weights[kind] = {(view, memory): by_view[view] for view, memory in self.features.names}
        return weights

    def fit(self, without: Collection[Name] = (), start: Weights | None = None) -> Weights:
        """The best weights θ, leaving out the features `without`. `start` is a first guess.

        With no examples they stay at the prior. `fit_logistic` holds Newton's method.
        """
        is_used = [name not in without for name in self.features.names]
        used = [name for name in self.features.names if name not in without]
        weights = {}
        for kind, prior in self.prior().items():
            theta = np.array([prior[name] for name in used])
            if self.training:
                examples = TrainingSet.joined(window[kind] for window in self.training)
                examples = examples._replace(features=examples.features[:, is_used])
                penalty = LEAST_PENALTY + SHORT_HISTORY_PENALTY / len(self.training) ** 2
                guess = np.array([start[kind][name] for name in used]) if start else None
                theta = fit_logistic(examples, prior=theta, penalty=penalty, start=guess)
            weights[kind] = dict(zip(used, theta.tolist(), strict=True))
        return weights

    def chances(self, weights: Weights) -> Blockwise:
        """Every pair's chance of a link under these weights."""
        features = self.features
        u, v, size = features.u, features.v, features.size
        of_recurring = self._chance("recurring", weights, features.of_pairs(u, v))
        recurring = symmetric(u, v, of_recurring, size)

        def score_rows(rows: slice) -> Floats:
            # Nearly all pairs are new, so we score them all as new and then put the rest right.
            chance = np.empty((rows.stop - rows.start, size))
            height = max(STRIP_PAIRS // size, 1)
            for top in range(0, len(chance), height):
                strip = slice(rows.start + top, min(rows.start + top + height, rows.stop))
                chance[top : top + height] = self._chance("new", weights, features.of_rows(strip))
            have_met = recurring[rows]
            chance[entry_rows(have_met), have_met.indices] = have_met.data
            return chance

        return Explained(size, score_rows, partial(self.explain, weights))

    def explain(self, weights: Weights, u: int, v: int) -> pd.DataFrame:
        """The terms of the log-odds of the pair u < v."""
        pair = np.array([u]), np.array([v])
        kind = "recurring" if self.features.recurs(*pair).item() else "new"
        products = {}
        for name, value in self.features.of_pairs(*pair).items():
            products[name] = weights[kind].get(name, 0) * value.item()
        return explanation(kind, self.offsets[kind], products, CEILING)

    def _chance(self, kind: str, weights: Weights, features: dict[Name, Array]) -> Array:
        """p = 0.95 / (1 + exp(−η)), where η = η₀ + Σ weight · feature."""
        log_odds = np.full_like(features["constant", ""], self.offsets[kind])
        for name, values in features.items():
            log_odds += weights[kind].get(name, 0) * values  # 0 if the fit left it out
        with np.errstate(over="ignore"):  # the chance is then 0, as it should be
            return CEILING / (1 + np.exp(-log_odds))


def offsets(features: Features, links: dict[str, float]) -> dict[str, float]:
    """η₀ = ln(links / pairs) for each kind of pair, given its usual number of `links`."""
    pairs = {"recurring": len(features.u), "new": features.candidates.count() - len(features.u)}
    offsets = {}
    for kind, count in pairs.items():
        offsets[kind] = math.log((links[kind] + 0.5) / (count + IMAGINED_PAIRS[kind]))
    return offsets
