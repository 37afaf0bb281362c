import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tempnet._internal.counting import count_above

AWKWARD = [0.0, -0.0, 1.0, 1 + 1e-15, 1 + 1e-9, 1 - 1e-15, -1.0, 5e-324, 1e-30, np.inf, -np.inf]
numbers = st.lists(st.sampled_from(AWKWARD) | st.floats(-1e300, 1e300), max_size=30).map(np.array)


def plain_count_above(limits, values):
    return (values > limits[:, None]).sum(axis=1)


@given(numbers, numbers)
def test_counts_agree_with_every_comparison(limits, values):
    np.testing.assert_array_equal(count_above(limits, values), plain_count_above(limits, values))


@pytest.mark.parametrize("shift", [0, 1, -1e6])
def test_counts_hold_where_many_values_share_a_bin(shift):
    values = np.random.default_rng(0).lognormal(0, 3, 120_000).round(3) - shift
    limits = np.append(values[:100], values[:100] * (1 + 1e-15))
    np.testing.assert_array_equal(count_above(limits, values), plain_count_above(limits, values))
