"""Brackets on scores take labels, whatever has been done to the scores."""

import numpy as np
import pytest
from scipy import sparse

import tempnet as tn

# The labels are 1 to 4, so a label taken for a position would read another pair.
SNAPS = tn.toys.osam_events().snapshots(1)
COUNTS = SNAPS.aggregate().toarray()
PAIRS = ~np.eye(4, dtype=bool)


@pytest.fixture(params=[100, 4], ids=["held whole", "a row at a time"])
def counts(request, monkeypatch):
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", request.param)
    return tn.predict(SNAPS, "counts")


def added_in_place(a):
    total = a + 0
    total += a
    return total


@pytest.mark.parametrize(
    "operation",
    [
        lambda a: a + 0,
        lambda a: 1 - a,
        lambda a: a * a,
        lambda a: np.float64(2) ** a,
        lambda a: abs(-a) // 2,
        lambda a: a / (a + 1),
        lambda a: a > 2,
        lambda a: (a > 0) & ~(a == 2),
        lambda a: (a > 1) | (COUNTS == 0),
        lambda a: (a > 2) * 5,
        lambda a: a + COUNTS,
        lambda a: COUNTS * a,
        lambda a: a + sparse.csr_array(COUNTS),
        lambda a: sum([a, a, a]),
        lambda a: (a / 7).round(2),
        lambda a: a.clip(max=2).T,
        lambda a: np.round(a / 7, decimals=1),
        lambda a: np.clip(a, 1, 2),
        lambda a: np.where(a > 2, a, -1),
        lambda a: np.maximum(a, 1),
        lambda a: np.isclose(a, 3),
        np.log1p,
        np.transpose,
        added_in_place,
    ],
)
def test_whatever_works_pair_by_pair_keeps_the_labels(counts, operation):
    result = operation(counts)
    expected = operation(COUNTS)
    assert result[1, 3] == result[3, 1] == pytest.approx(expected[0, 2].item())
    assert result.to_numpy().dtype == (bool if expected.dtype == bool else float)
    np.testing.assert_allclose(result.to_numpy()[PAIRS], expected[PAIRS])
    assert not result.to_numpy().diagonal().any()


@pytest.mark.parametrize(
    "operation",
    [
        lambda a: a @ a,
        lambda a: COUNTS @ a,
        lambda a: np.dot(a, a),
        lambda a: a + np.triu(COUNTS),
        lambda a: a * np.arange(4),
        lambda a: divmod(a, 2),
        lambda a: np.add.accumulate(a),
        lambda a: np.clip(a, min=COUNTS),
        lambda a: (a / a).top(),
        lambda a: a[a > 2],
        lambda a: a[1],
        lambda a: a.astype(int),
        lambda a: bool(a > 2),
    ],
)
def test_the_rest_is_refused_and_names_the_way_out(counts, operation):
    with pytest.raises((ValueError, AttributeError), match=r"\.to_numpy\(\)"):
        operation(counts)


@pytest.mark.parametrize(
    "summary",
    [
        np.size,
        np.shape,
        np.asarray,
        np.sum,
        np.triu,
        np.maximum.reduce,
        lambda a: a.max(),
        lambda a: a.mean(axis=0),
        lambda a: np.stack([a, a]),
        lambda a: np.where(a > 2),
        lambda a: np.allclose(a, np.triu(COUNTS)),
        lambda a: (a == a).all(),
        lambda a: np.all(a >= 0),
        lambda a: (a > 0).all(),
        lambda a: COUNTS[a > 1],
    ],
)
def test_numpy_sees_the_whole_array(counts, summary):
    np.testing.assert_array_equal(summary(counts), summary(COUNTS))


def test_a_logarithm_can_be_listed_though_some_scores_are_zero(counts):
    assert np.log(counts).top(6)["score"].tolist() == [*np.log([3, 2, 2, 1]), -np.inf, -np.inf]
