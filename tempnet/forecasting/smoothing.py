"""Exponential smoothing: folding a sequence into one value that favours its recent terms."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.matrices import ratio
from tempnet._internal.types import Floats


def entropy_rates(entropy_sums: Any, alpha: float) -> Floats:
    """W (eq. 12): α times each snapshot's entropy sum over the largest; 0 if that is 0.

    :param entropy_sums: each snapshot's total interaction entropy.
    :param alpha: the smoothing rate α, in [0, 1]; a larger one forgets faster.

    >>> entropy_rates([2.0, 1.0, 0.0], alpha=0.5).tolist()
    [0.5, 0.25, 0.0]
    """
    check_fraction("alpha", alpha)
    return alpha * ratio(entropy_sums, np.max(entropy_sums))


def smoothing_weights(rates: Any) -> Floats:
    """Each term's weight once S ← W · term + (1 − W) · S is unrolled. The weights sum to 1.

    A term enters at its own rate W, and each later step keeps 1 − W of it.

    :param rates: the rate W of each term, oldest first.

    >>> smoothing_weights([0.5, 0.5, 0.5]).tolist()
    [0.25, 0.25, 0.5]
    """
    rates = np.array(rates, dtype=float)
    for rate in (rates.min(), rates.max()):
        check_fraction("a smoothing rate", float(rate))
    rates[0] = 1  # the first term starts S off

    newest_first = rates[::-1]
    kept_by_later_steps = np.cumprod(np.append(1, 1 - newest_first[:-1]))  # the newest has none
    weights = newest_first * kept_by_later_steps
    return weights[::-1]


def smooth(terms: Sequence[Any], rates: Any) -> Any:
    """The last S of S ← W · term + (1 − W) · S, where S starts as the first term.

    Chapter 7 unrolls that into a weighted mean of the terms, which is how it is computed here.

    :param terms: numbers or matrices, oldest first.
    :param rates: one rate α (eq. 5), or a rate W for each term (eq. 13).

    >>> float(smooth([4, 0, 2], 0.5))
    2.0
    """
    if not len(terms):
        raise ValueError("there is nothing to smooth")
    if callable(rates):
        raise ValueError("rates must be one number, or a number for each term")
    weights = smoothing_weights(np.broadcast_to(rates, len(terms)))
    return sum(weight * term for weight, term in zip(weights, terms, strict=True) if weight)


def fixed_weights(length: int, alpha: float) -> Floats:
    """The weights of `length` snapshots that are smoothed at the one rate α (eq. 5)."""
    check_fraction("alpha", alpha)
    return smoothing_weights(np.full(length, alpha))


def decay_weights(length: int, alpha: float) -> Floats:
    """The weights of `length` snapshots, when each step back in time costs a factor 1 − α.

    >>> decay_weights(3, alpha=0.5).tolist()
    [0.25, 0.5, 1.0]
    """
    check_fraction("alpha", alpha)
    age = np.arange(length)[::-1]
    return (1.0 - alpha) ** age
