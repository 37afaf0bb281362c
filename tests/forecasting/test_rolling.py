"""Work that is carried forward against its plain twin: each forecast made afresh."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet.forecasting import FORECASTERS, forecast_matrix, rolling_forecasts, smoothed_index
from tests.strategies import random_snapshots, snapshots

CARRIED = [
    FORECASTERS["oesmnie"],
    partial(FORECASTERS["oesmnie"], adaptive=False, centrality=False, power=1),
    FORECASTERS["gr"],
    FORECASTERS["cn"],
    partial(FORECASTERS["lp"], epsilon=0.3),
    partial(smoothed_index, index=lambda counts: counts.toarray() + 1),
]


@given(snapshots, st.sampled_from(CARRIED), st.sampled_from([0, 0.3, 1]), st.integers(1, 3))
def test_carried_forecasts_equal_fresh_ones(snaps, method, alpha, step):
    method = partial(method, alpha=alpha)
    lengths = range(1, len(snaps) + 1, step)
    forecasts = list(rolling_forecasts(snaps, method, lengths))
    for length, forecast in zip(lengths, forecasts, strict=True):
        np.testing.assert_allclose(forecast, forecast_matrix(snaps[:length], method), atol=1e-9)


def test_each_snapshot_is_scored_once_and_a_silence_counts_as_one():
    links_seen = []

    def index(counts):
        links_seen.append(counts.nnz // 2)
        return counts.toarray() + 1

    snaps = tn.Events.from_records([(0, 1, 0), (1, 2, 500), (0, 2, 501)]).snapshots(1)
    _, last = rolling_forecasts(snaps, partial(smoothed_index, index=index), [501, 502])
    assert links_seen == [1, 0, 1, 1]
    assert last[0].tolist() == pytest.approx([0, 1, 1.5])


@pytest.mark.parametrize("lengths", [[], [0, 1], [2, 2], [3, 1], [5]])
def test_lengths_that_do_not_increase_within_the_record_are_refused(lengths):
    with pytest.raises(ValueError, match="between 1 and 4"):
        rolling_forecasts(random_snapshots(5, 30, 4), "oesmnie", lengths)


def test_an_unknown_option_is_named():
    method = partial(FORECASTERS["oesmnie"], beta=1)
    with pytest.raises(ValueError, match="beta"):
        rolling_forecasts(random_snapshots(5, 30, 4), method, [2])
