import numpy as np
import pytest

from tempnet._internal.row_merging import row_merger


@pytest.mark.parametrize("merge", [np.bitwise_or, np.minimum])
@pytest.mark.parametrize("groups", [0, 1, 5, 80, 81, 2000])
def test_merging_in_slices_equals_merging_group_by_group(groups, merge):
    rng = np.random.default_rng(groups)
    bounds = np.append(0, rng.zipf(1.6, groups).clip(max=700).cumsum())
    members, rows = rng.integers(0, 900, bounds[-1]), 1 << rng.integers(0, 62, (900, 3))
    order, merged = row_merger(bounds, members, merge)
    expected = [merge.reduce(rows[members[bounds[g] : bounds[g + 1]]]).tolist() for g in order]
    assert sorted(order) == list(range(groups))
    assert merged(rows).tolist() == expected
