"""How well a ranking of nodes agrees with a ground truth.

Two Series are matched by their labels, and two arrays by position. A Series and an array are
refused, since a ranking is not in the order of the nodes.
"""

from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.ties import tie_levels
from tempnet._internal.types import Floats


def ndcg(scores: Any, gains: Any, k: int = 10) -> float:
    """Normalised discounted cumulative gain of the k best-scored nodes (OSAM, eqs. 9–10).

    DCG@k adds up gain / log₂(place + 1) over the first k places, and NDCG@k divides it by that
    of the best possible order. Tied scores give the mean over every way of breaking the tie.
    If all the gains are 0, so is the result.

    :param scores: each node's score in the ranking.
    :param gains: each node's true worth, which must not be negative.
    :param k: how many of the best-scored nodes count.

    >>> round(ndcg([3, 2, 1], gains=[1, 3, 0], k=2), 4)
    0.7967
    >>> ndcg([1, 1], gains=[4, 0], k=1)
    0.5
    """
    check_count("k", k)
    scores, gains = _matched(scores, gains)
    if gains.min() < 0:
        raise ValueError("NDCG needs gains that are not negative")
    level = tie_levels(scores)
    mean_gain = np.bincount(level, gains) / np.bincount(level)  # nodes that tie share their gains
    discount = 1 / np.log2(np.arange(min(k, len(gains))) + 2)
    found = mean_gain[np.sort(level)[:k]] @ discount
    ideal = np.sort(gains)[::-1][:k] @ discount
    return float(found / ideal) if ideal else 0.0


def kendall_tau(scores: Any, gains: Any) -> float:
    """Kendall's τ-b: pairs of nodes in the same order, less those in opposite orders, as a share.

    It is 1 for the same ranking and −1 for its reverse. The divisor is the geometric mean of the
    numbers of pairs that each side does not tie. If one side ties them all, the result is 0.

    :param scores: each node's score in the ranking.
    :param gains: each node's true worth.

    >>> round(kendall_tau([3, 2, 1], [30, 10, 20]), 4)
    0.3333
    """
    from scipy.stats import kendalltau  # slow to load, and NDCG does not need it

    scores, gains = _matched(scores, gains)
    by_score = tie_levels(scores)
    by_gain = tie_levels(gains)
    if not by_score.any() or not by_gain.any():
        return 0.0
    return float(kendalltau(by_score, by_gain).statistic)


def _matched(scores: Any, gains: Any) -> tuple[Floats, Floats]:
    if isinstance(scores, pd.Series) != isinstance(gains, pd.Series):
        raise ValueError(
            "only one side has node labels, so the two cannot be matched: give the other as "
            "pd.Series(values, snaps.nodes)"
        )
    if isinstance(scores, pd.Series):
        if len(scores) != len(gains) or set(scores.index) != set(gains.index):
            raise ValueError("the scores and the gains must cover the same nodes")
        gains = gains.reindex(scores.index)
    scores = np.asarray(scores, dtype=float)
    gains = np.asarray(gains, dtype=float)
    if scores.ndim != 1 or scores.shape != gains.shape or not len(scores):
        raise ValueError(
            f"one score and one gain are needed for each node, not {scores.shape} and {gains.shape}"
        )
    if not np.isfinite([scores, gains]).all():
        raise ValueError("a score or a gain is NaN or infinite")
    return scores, gains
