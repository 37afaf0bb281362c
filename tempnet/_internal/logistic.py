"""Weighted examples, and a logistic regression that stays near a prior until they say otherwise."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from tempnet._internal.types import Floats

#: The fit ends when a step would lower the loss by less than about this share of it.
TOLERANCE = 1e-10


class TrainingSet(NamedTuple):
    """Examples to learn from, one a row.

    :param features: a row for each example, and a column for each feature.
    :param outcome: 1 where a link followed, and 0 where none did.
    :param sample_weight: how many examples each row represents.
    :param offset: a part of each row's log-odds that is known, and needs no weight.
    """

    features: Floats
    outcome: Floats
    sample_weight: Floats
    offset: Floats

    @classmethod
    def joined(cls, parts: Iterable[TrainingSet]) -> TrainingSet:
        """The rows of several training sets as one.

        :param parts: training sets with the same columns of features.
        """
        fields = zip(*parts, strict=True)
        return cls(*[np.concatenate(field) for field in fields])


def fit_logistic(
    examples: TrainingSet, prior: Floats, penalty: float, start: Floats | None = None
) -> Floats:
    """The weights w that minimise the log-loss plus penalty/2 · ‖w − prior‖², by Newton's method.

    :param examples: the `TrainingSet` to learn from.
    :param prior: the weights to stay near, one for each feature.
    :param penalty: how firmly the weights are pulled towards `prior`.
    :param start: a first guess at the weights; ``None`` means `prior`. The loss is strictly
        convex, so this changes the time taken and not the answer.

    >>> one_in_four = TrainingSet(np.ones((2, 1)), np.array([1, 0]), np.array([1, 3]), np.zeros(2))
    >>> expit(fit_logistic(one_in_four, np.zeros(1), penalty=1e-9)).round(4).tolist()
    [0.25]
    """
    features, outcome, sample_weight, offset = examples

    def loss(weights: Floats) -> float:
        log_odds = features @ weights + offset
        # This is −ln(chance) where the outcome is 1, and −ln(1 − chance) where it is 0.
        surprise = np.logaddexp(0, log_odds) - outcome * log_odds
        return sample_weight @ surprise + penalty / 2 * np.sum((weights - prior) ** 2)

    weights = prior if start is None else start
    while True:
        chance = expit(features @ weights + offset)
        slope = (sample_weight * (chance - outcome)) @ features + penalty * (weights - prior)
        scaled = features * np.sqrt(sample_weight * chance * (1 - chance))[:, None]
        curvature = scaled.T @ scaled + penalty * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)

        current = loss(weights)
        is_worth_a_step = slope @ step > TOLERANCE * (1 + current)
        if not is_worth_a_step:
            return weights - step
        # Far from the minimum a full step can overshoot.
        while loss(weights - step) > current:
            step /= 2
        weights = weights - step
