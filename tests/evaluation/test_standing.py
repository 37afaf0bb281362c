import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tempnet.evaluation.standing import above_and_tied

NEAR = [0.0, -0.0, 1.0, 1 + 1e-15, 1 + 1e-9, 1 - 1e-15, -1.0, 5e-324, 1e-30, np.inf, -np.inf]
values = st.lists(st.sampled_from(NEAR) | st.floats(-1e300, 1e300), min_size=1, max_size=30)


@given(values, values, st.sampled_from([0, 3, 1000]))
def test_ties_agree_with_every_comparison(scores, others, zeros):
    scores = np.array(scores)
    low, high = np.sort([scores * (1 - 1e-12), scores * (1 + 1e-12)], axis=0)[:, :, None]
    rivals = np.append(others, np.zeros(zeros))
    expected = [(rivals > high).sum(axis=1), ((rivals >= low) & (rivals <= high)).sum(axis=1)]
    np.testing.assert_array_equal(above_and_tied(scores, np.array(others), zeros), expected)
