"""Where each positive stands among the negatives. Every measure follows from that."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tempnet._internal.checks import check_count
from tempnet._internal.counting import count_above
from tempnet._internal.ties import tie_band
from tempnet._internal.types import Floats, Ints


def above_and_tied(scores: Floats, others: Floats, zeros: int = 0) -> tuple[Ints, Ints]:
    """How many `others` beat each score, and how many tie with it. `zeros` more others are 0."""
    if np.isnan(scores).any() or np.isnan(others).any():
        raise ValueError("a score is NaN, so it cannot be ranked")
    low, high = tie_band(scores)
    just_below = np.nextafter(low, -np.inf)
    above, at_least = np.split(count_above(np.append(high, just_below), others), 2)
    at_least[low == -np.inf] = len(others)  # no float lies just below −∞
    return above + zeros * (scores < 0), at_least - above + zeros * (scores == 0)


@dataclass(eq=False, repr=False)
class Standing:
    """The positives' `scores`, and how many negatives are `above` each and `tied` with it."""

    scores: Floats
    above: Ints
    tied: Ints
    negative_count: int

    @property
    def base_rate(self) -> float:
        """The share of pairs that are positive: the precision of a random guess."""
        return len(self.scores) / (len(self.scores) + self.negative_count)

    def placements(self) -> Floats:
        """For each positive, in the order given, the share of negatives that it outscores."""
        return 1 - (self.above + self.tied / 2) / self.negative_count

    def auc(self) -> float:
        """The mean of the placements. See `auc`."""
        comparisons = len(self.scores) * self.negative_count
        lost = self.above.sum() + self.tied.sum() / 2
        return float((comparisons - lost) / comparisons)

    def average_precision(self) -> float:
        """See `average_precision`."""
        positives_above, positives_tied = self._among_positives
        hits = positives_above + positives_tied
        misses = self.above + self.tied
        return float(np.mean(hits / (hits + misses)))

    def precision_at(self, k: int) -> float:
        """See `precision_at`.

        :param k: how many of the best-scored pairs to take.
        """
        check_count("k", k)
        k = min(k, len(self.scores) + self.negative_count)
        positives_above, positives_tied = self._among_positives
        places_left = k - (positives_above + self.above)
        chance_of_a_place = np.clip(places_left / (positives_tied + self.tied), 0, 1)
        return math.fsum(chance_of_a_place) / k

    @cached_property
    def _among_positives(self) -> tuple[Ints, Ints]:
        return above_and_tied(self.scores, self.scores)
