"""When two scores count as equal, and how scores are put in order."""

from typing import Any

import numpy as np

from tempnet._internal.types import Floats, Ints

#: Relative, because ½ + ⅓ + ⅙ must tie with ⅙ + ⅓ + ½ while 1e-30 must still beat 0.
TIE_TOLERANCE = 1e-12


def tie_band(scores: Any) -> tuple[Any, Any]:
    """The lowest and highest values that tie with each score."""
    shrunk = scores * (1 - TIE_TOLERANCE)
    grown = scores * (1 + TIE_TOLERANCE)
    return np.minimum(shrunk, grown), np.maximum(shrunk, grown)


def tie_levels(scores: Floats) -> Ints:
    """0 for the best scores, 1 for the next best, and so on; tied scores share a level."""
    order = np.argsort(-scores)
    ranked = scores[order]
    lowest_tie, _ = tie_band(ranked[:-1])
    steps_down = ranked[1:] < lowest_tie
    level = np.zeros(len(scores), dtype=np.int64)
    level[order[1:]] = np.cumsum(steps_down)
    return level


def descending_order(scores: Floats) -> Ints:
    """Positions from the highest score down; tied scores keep their given order.

    >>> descending_order(np.array([1 / 2 + 1 / 3 + 1 / 6, 2.0, 1.0])).tolist()
    [1, 0, 2]
    """
    return np.argsort(tie_levels(scores), kind="stable")
