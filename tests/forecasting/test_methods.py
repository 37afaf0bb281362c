"""`predict` scores and lists only the pairs that could link."""

from functools import partial

import numpy as np
import pytest

import tempnet as tn
from tempnet.forecasting import FORECASTERS, forecast_matrix, rolling_forecasts

rng = np.random.default_rng(0)
#: Even nodes meet in windows 0 to 3. The odd ones, which sort among them, first appear in window 4.
PAST = (rng.integers([10, 10, 4], size=(60, 3)) * [2, 2, 1]).tolist()
FUTURE = [(node, node + 2, 4) for node in range(1, 40, 2)]
SLICED = tn.Events.from_records(PAST + FUTURE).snapshots(1)[:4]
SHORTER = tn.Events.from_records(PAST).snapshots(1)

SHOPPING = [(f"user {u}", f"item {i}", t) for u, i, t in rng.integers([12, 9, 3], size=(150, 3))]
TWO_MODE = tn.Events.from_records(SHOPPING).snapshots(1)
IS_USER = np.array([node.startswith("user") for node in TWO_MODE.nodes])
ACROSS = IS_USER[:, None] != IS_USER


@pytest.mark.parametrize("method", FORECASTERS)
def test_nodes_that_only_the_future_knows_change_nothing(method):
    scores = tn.predict(SLICED, method)
    seen = np.isin(scores.nodes, SHORTER.nodes)
    expected = np.zeros(scores.shape)
    expected[np.ix_(seen, seen)] = tn.predict(SHORTER, method).to_numpy()
    assert scores.nodes == SLICED.nodes
    np.testing.assert_allclose(scores.to_numpy(), expected, atol=1e-9)


@pytest.mark.parametrize("block_entries", [10_000, 100])
@pytest.mark.parametrize("score", [-1, 0, 1])
def test_a_stranger_is_never_listed(score, block_entries, monkeypatch):
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", block_entries)
    scores = tn.predict(SLICED, lambda past: np.full(past[0].shape, score))
    assert scores[0, 1] == 0
    assert (scores + 1)[0, 1] == 1  # as in the array, so that adding a constant moves no AUC
    for shown in (scores, scores + 1, -scores):
        listed = shown.top(1000)
        assert len(listed) == 45
        assert {*listed["source"], *listed["target"]} == set(SHORTER.nodes)
    assert scores.top(1000, node=0)["target"].tolist() == SHORTER.nodes[1:]
    with pytest.raises(ValueError, match="1 has no event yet"):
        scores.top(node=1)


def test_a_sum_covers_the_nodes_that_either_forecast_knows():
    whole = tn.Events.from_records(PAST + FUTURE).snapshots(1)
    total = tn.predict(SLICED, lambda past: np.ones(past[0].shape)) + tn.predict(whole, "counts")
    assert total[1, 3] == 1
    assert total.top(1, node=1)["target"].tolist() == [3]


def test_the_papers_protocol_keeps_every_node():
    assert forecast_matrix(SLICED, lambda past: np.ones(past[0].shape))[0, 1] == 1


@pytest.mark.parametrize(
    "method",
    [
        *FORECASTERS,
        partial(FORECASTERS["lrw"], steps=2),
        partial(FORECASTERS["lp"], epsilon=0),
        partial(tn.forecasting.smoothed_index, index="aa"),
    ],
)
def test_two_mode_data_is_scored_across_its_sides_or_refused(method):
    if forecast_matrix(TWO_MODE, method).toarray()[ACROSS].any():
        scores = tn.predict(TWO_MODE, method)
        listed = (scores + scores).top(1000)
        assert not scores.to_numpy()[~ACROSS].any()
        assert len(listed) == 12 * 9
        assert listed["source"].str.startswith("item").all()
        assert listed["target"].str.startswith("user").all()
    else:
        with pytest.raises(ValueError, match=r"cannot score across.*'learned'"):
            tn.predict(TWO_MODE, method)
        with pytest.raises(ValueError, match="cannot score across"):
            rolling_forecasts(TWO_MODE, method, [2, 3])
