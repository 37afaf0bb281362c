"""Exponential smoothing: folding a sequence into one value that favours its recent terms."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tempnet._internal.checks import check_fraction
from tempnet._internal.matrices import ratio
from tempnet._internal.types import Floats
from tempnet.forecasting.blend import Blend, unroll


def entropy_rates(entropy_sums: Any, alpha: float) -> Floats:
    """W (eq. 12): α times each snapshot's entropy sum over the largest; 0 if that is 0.

    >>> entropy_rates([2.0, 1.0, 0.0], alpha=0.5).tolist()
    [0.5, 0.25, 0.0]
    """
    check_fraction("alpha", alpha)
    return alpha * ratio(entropy_sums, np.max(entropy_sums))


def smoothing_steps(rates: Any) -> tuple[Floats, Floats]:
    """(keep, gain) in S ← keep · S + gain · X (eqs. 5 and 13). The first term starts S off."""
    gain = np.array(rates, dtype=float)
    for rate in (gain.min(), gain.max()):
        check_fraction("a smoothing rate", float(rate))
    gain[0] = 1
    return 1 - gain, gain


def smoothing_weights(rates: Any) -> Floats:
    """Each term's weight in the smoothed value. The weights sum to 1.

    >>> smoothing_weights([0.5, 0.5, 0.5]).tolist()
    [0.25, 0.25, 0.5]
    """
    return unroll(*smoothing_steps(rates))


def smooth(terms: Sequence[Any], rates: Any) -> Any:
    """Smooth numbers or matrices with one rate α (eq. 5) or a rate W for each term (eq. 13).

    Matrices' rates may depend on how many of them are known: if `rates` is a function of that
    number, the result is a `Blend`, which gives the smoothed value after any number of terms.

    >>> float(smooth([4, 0, 2], 0.5))
    2.0
    """
    if not len(terms):
        raise ValueError("there is nothing to smooth")
    if callable(rates):
        size, term = np.shape(terms[0])[0], terms.__getitem__
        return Blend(size, term, lambda n: smoothing_steps(rates(n)), length=len(terms))
    weights = smoothing_weights(np.broadcast_to(rates, len(terms)))
    return sum(weight * term for weight, term in zip(weights, terms, strict=True))
