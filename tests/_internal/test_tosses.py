"""Skipping the failures must look like tossing every coin."""

import numpy as np
import pytest
from scipy.stats import binom, chisquare

from tempnet._internal.tosses import successes


@pytest.mark.parametrize("chance", [0.2, 0.7])
def test_every_pattern_of_four_tosses_is_as_likely_as_it_should_be(chance):
    rng = np.random.default_rng(0)
    trials = 5000
    patterns = [(2 ** successes(4, chance, rng)).sum() for _ in range(trials)]
    heads = np.bitwise_count(np.arange(16))
    expected = trials * chance**heads * (1 - chance) ** (4 - heads)
    assert chisquare(np.bincount(patterns, minlength=16), expected).pvalue > 0.001


def test_many_tosses_are_in_order_and_in_range():
    found = successes(100_000, 0.01, np.random.default_rng(0))
    assert (np.diff(found) > 0).all() and found[0] >= 0 and found[-1] < 100_000
    low, high = binom.interval(0.999, 100_000, 0.01)
    assert low <= len(found) <= high


@pytest.mark.parametrize(("chance", "expected"), [(0, []), (5e-324, []), (1, [0, 1, 2])])
def test_the_extremes(chance, expected):
    assert successes(3, chance, np.random.default_rng(0)).tolist() == expected
