"""Kernel: which of many independent coin tosses succeed.

The result has the distribution of `np.flatnonzero(rng.random(tosses) < chance)`. Drawing the gaps
between the successes skips the failures, which are most of the tosses.
"""

import numpy as np

from tempnet._internal.types import Ints


def successes(tosses: int, chance: float, rng: np.random.Generator) -> Ints:
    """The numbers of the tosses that succeed, in increasing order."""
    if chance == 0:
        return np.arange(0)
    if chance == 1:
        return np.arange(tosses)
    # An exponential wait at this rate, rounded up, is the number of tosses until a success.
    rate = -float(np.log1p(-chance))
    past_the_end = rate * (tosses + 1)  # a longer wait could overflow an integer
    found = np.array([-1])
    while found[-1] < tosses - 1:
        expected = (tosses - int(found[-1])) * chance
        # With three standard deviations to spare, one draw is nearly always enough.
        waits = rng.standard_exponential(int(expected + 3 * expected**0.5) + 1)
        gaps = (np.minimum(waits, past_the_end) / rate).astype(np.int64) + 1
        found = np.concatenate([found, found[-1] + gaps.cumsum()])
    return found[1 : found.searchsorted(tosses)]
