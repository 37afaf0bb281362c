"""How well scores separate the pairs that link (positives) from those that do not (negatives)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.ranks import above_and_tied, tie_band, wins
from tempnet._internal.types import Floats, Ints


@dataclass(eq=False, repr=False)
class Standing:
    """All that the measures need: how many negatives beat each positive, and tie with it."""

    _scores: Floats
    _above: Ints
    _tied: Ints
    _negatives: int

    @property
    def base_rate(self) -> float:
        """The share of pairs that are positive: the precision of a random guess."""
        return len(self._scores) / (len(self._scores) + self._negatives)

    def placements(self) -> Floats:
        """For each positive, in the order given, the share of negatives that it outscores."""
        return 1 - (self._above + self._tied / 2) / self._negatives

    def auc(self) -> float:
        """The mean of the placements. See `auc`."""
        comparisons = len(self._scores) * self._negatives
        return float((comparisons - self._above.sum() - self._tied.sum() / 2) / comparisons)

    def average_precision(self) -> float:
        """See `average_precision`."""
        hits = self._among_positives.sum(axis=0)
        return float(np.mean(hits / (hits + self._above + self._tied)))

    def precision_at(self, k: int) -> float:
        """See `precision_at`."""
        check_count("k", k)
        above, tied = self._among_positives + np.array([self._above, self._tied])
        k = min(k, len(self._scores) + self._negatives)
        return math.fsum(np.clip((k - above) / tied, 0, 1)) / k

    @cached_property
    def _among_positives(self) -> Ints:
        return above_and_tied(self._scores, [self._scores], len(self._scores))


class Separation(Standing):
    """Positive and negative scores, compared once so that several measures can share the work.

    Further negatives may come in `ordered`, or as a number of `zeros`.
    """

    def __init__(
        self, positive_scores: Any, negative_scores: Any, *, ordered: Any = (), zeros: int = 0
    ) -> None:
        scores = _checked("positive", 0, positive_scores)
        self.positives, self._zeros = np.sort(scores), zeros
        self._listed = listed = _checked("negative", zeros, negative_scores, ordered)
        chunks = np.array_split(listed, len(listed) // 50_000 + 1)  # each fits in the cache
        above, tied = above_and_tied(scores, chunks, len(listed) + zeros)
        super().__init__(scores, above, tied, len(listed) + zeros)

    @cached_property
    def negatives(self) -> Floats:
        """Every negative score, in increasing order."""
        return np.sort(np.append(self._listed, np.zeros(self._zeros)))


def auc(positive_scores: Any, negative_scores: Any) -> float:
    """The chance that a positive outscores a negative, over all comparisons; ties count a half.

    >>> auc([0.9, 0.4], [0.4, 0.1])
    0.875
    """
    return Separation(positive_scores, negative_scores).auc()


def sampled_auc(
    positive_scores: Any, negative_scores: Any, n: int = 10_000, seed: int | None = 0
) -> float:
    """(n′ + n″/2)/n from n random comparisons with n′ wins and n″ ties (OESMNIE, eq. 19)."""
    check_count("n", n)
    scores, rng = Separation(positive_scores, negative_scores), np.random.default_rng(seed)
    low, high = tie_band(rng.choice(scores.positives, n))
    return float((2 * n - int(wins(rng.choice(scores.negatives, n), low, high).sum())) / (2 * n))


def average_precision(positive_scores: Any, negative_scores: Any) -> float:
    """The mean, over the positives, of the precision among the pairs that score at least as high.

    >>> average_precision([3, 1], [2, 1])
    0.75
    """
    return Separation(positive_scores, negative_scores).average_precision()


def precision_at(positive_scores: Any, negative_scores: Any, k: int) -> float:
    """The share of positives among the k best pairs (precision@L), or among all if fewer.

    A tie across the cutoff gives the mean over every way of breaking it.

    >>> round(precision_at([1], [1, 1], k=1), 4)
    0.3333
    """
    return Separation(positive_scores, negative_scores).precision_at(k)


def _checked(kind: str, unlisted: int, *parts: Any) -> Floats:
    scores = np.concatenate([np.asarray(part, dtype=float) for part in parts], axis=None)
    if not len(scores) + unlisted:
        raise ValueError(f"there are no {kind} scores to compare")
    if np.isnan(scores).any():
        raise ValueError(f"a {kind} score is NaN")
    return scores
