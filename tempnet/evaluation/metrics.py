"""How well scores separate the pairs that link (positives) from those that do not (negatives)."""

from functools import cached_property
from typing import Any

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.ties import tie_band
from tempnet._internal.types import Floats
from tempnet.evaluation.standing import Standing, above_and_tied


class Separation(Standing):
    """Positive and negative scores, compared once so that several measures can share the work.

    :param positive_scores: the scores of the pairs that link.
    :param negative_scores: the scores of the pairs that do not link.
    :param zeros: how many further negatives score 0.
    """

    def __init__(self, positive_scores: Any, negative_scores: Any, *, zeros: int = 0) -> None:
        scores = _checked("positive", positive_scores)
        self._listed = _checked("negative", negative_scores, zeros)
        self._zeros = zeros
        above, tied = above_and_tied(scores, self._listed, zeros)
        super().__init__(scores, above, tied, len(self._listed) + zeros)

    @cached_property
    def positives(self) -> Floats:
        """Every positive score, in increasing order."""
        return np.sort(self.scores)

    @cached_property
    def negatives(self) -> Floats:
        """Every negative score, in increasing order."""
        return np.sort(np.append(self._listed, np.zeros(self._zeros)))


def auc(positive_scores: Any, negative_scores: Any) -> float:
    """The chance that a positive outscores a negative, over all comparisons; ties count a half.

    :param positive_scores: the scores of the pairs that link.
    :param negative_scores: the scores of the pairs that do not link.

    >>> auc([0.9, 0.4], [0.4, 0.1])
    0.875
    """
    return Separation(positive_scores, negative_scores).auc()


def sampled_auc(
    positive_scores: Any, negative_scores: Any, n: int = 10_000, seed: int | None = 0
) -> float:
    """(n′ + n″/2)/n from n random comparisons with n′ wins and n″ ties (OESMNIE, eq. 19).

    :param positive_scores: the scores of the pairs that link.
    :param negative_scores: the scores of the pairs that do not link.
    :param n: the number of comparisons.
    :param seed: fixes the draws; with None they differ each time.
    """
    check_count("n", n)
    scores = Separation(positive_scores, negative_scores)
    rng = np.random.default_rng(seed)
    low, high = tie_band(rng.choice(scores.positives, n))
    negatives = rng.choice(scores.negatives, n)
    wins = np.sum(negatives < low)
    ties = np.sum((negatives >= low) & (negatives <= high))
    return float((wins + ties / 2) / n)


def average_precision(positive_scores: Any, negative_scores: Any) -> float:
    """The mean, over the positives, of the precision among the pairs that score at least as high.

    :param positive_scores: the scores of the pairs that link.
    :param negative_scores: the scores of the pairs that do not link.

    >>> average_precision([3, 1], [2, 1])
    0.75
    """
    return Separation(positive_scores, negative_scores).average_precision()


def precision_at(positive_scores: Any, negative_scores: Any, k: int) -> float:
    """The share of positives among the k best pairs (precision@L), or among all if fewer.

    A tie across the cutoff gives the mean over every way of breaking it.

    :param positive_scores: the scores of the pairs that link.
    :param negative_scores: the scores of the pairs that do not link.
    :param k: how many of the best-scored pairs to take.

    >>> round(precision_at([1], [1, 1], k=1), 4)
    0.3333
    """
    return Separation(positive_scores, negative_scores).precision_at(k)


def _checked(kind: str, given: Any, zeros: int = 0) -> Floats:
    scores = np.array(given, dtype=float).ravel()
    if not len(scores) + zeros:
        raise ValueError(f"there are no {kind} scores to compare")
    return scores
