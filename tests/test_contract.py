"""What every registered forecast and index must do, whatever its formula.

No test here knows a right answer. Each changes something that must not matter, or gives a method
data in which there is nothing to find. Rankings and the event model have contracts of their own.
"""

from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.forecasting import FORECASTERS, rolling_forecasts
from tempnet.indices import INDICES

HOUR = 3600
DAY = 24 * HOUR
#: The days that a forecast sees.
PAST = 6
#: Four standard errors of an AUC from 1,000 links that owe nothing to the scores.
AUC_NOISE = 4 / np.sqrt(12 * 1000)

forecasts = pytest.mark.parametrize("method", FORECASTERS)
indices = pytest.mark.parametrize("method", INDICES)
modes = pytest.mark.parametrize("two_mode", [False, True], ids=["one-mode", "two-mode"])


@cache
def record(two_mode):
    """Nine days with busy and quiet nodes. Odd labels, which sort among the rest, come late."""
    rng = np.random.default_rng(0)
    time = np.sort(rng.integers(9 * DAY // 900, size=500)) * 900
    ends = 2 * (30 * rng.random((2, 500)) ** 2).astype(int)
    ends += (time >= PAST * DAY) & (rng.random((2, 500)) < 0.3)
    return pd.DataFrame({"source": ends[0], "target": ends[1] + 100 * two_mode, "time": time})


def past_of(two_mode):
    return record(two_mode).query(f"time < {PAST * DAY}")


def cut(table, two_mode, window=DAY, **options):
    events = tn.read_events(table, two_mode=two_mode, **options)
    return events.snapshots(window, origin=0)


def renamed(labels):
    """New names, in another order."""
    return {label: f"n{(label * 37) % 211}" for label in labels}


def by_label(scores):
    return pd.DataFrame(scores.to_numpy(), scores.nodes, scores.nodes)


def assert_alike(scores, expected):
    found = scores.loc[expected.index, expected.columns]
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-9)


def unless_refused(call, two_mode):
    """The result, or None from a method that says it cannot score across the sides."""
    try:
        return call()
    except ValueError as error:
        if not (two_mode and "two-mode" in str(error)):
            raise
    return None


def forecast(table, method, two_mode, **options):
    return by_label(tn.predict(cut(table, two_mode, **options), method))


@forecasts
@modes
def test_a_forecast_rests_on_the_past_alone_whatever_its_labels_order_and_unit(method, two_mode):
    past = past_of(two_mode)
    expected = unless_refused(lambda: forecast(past, method, two_mode), two_mode)
    if expected is None:
        assert method != "learned"
        return
    assert expected.to_numpy().any(), "a method that scores nothing must say so"

    longer = cut(record(two_mode), two_mode)
    scores = tn.predict(longer[:PAST], method)
    assert len(scores.nodes) > len(expected)
    assert_alike(by_label(scores), expected)

    listed = scores.top(10_000)
    assert {*listed["source"], *listed["target"]} == set(expected.index)
    if two_mode:
        assert ((listed["source"] < 100) & (listed["target"] >= 100)).all()

    _, rolled, _ = rolling_forecasts(longer, method, [PAST - 2, PAST, PAST + 2])
    rolled = rolled.toarray() * longer[:PAST].events.candidates().mask()
    assert_alike(pd.DataFrame(rolled, longer.nodes, longer.nodes), expected)

    names = renamed(expected.index)
    relabelled = past.assign(source=past["source"].map(names), target=past["target"].map(names))
    assert_alike(forecast(relabelled, method, two_mode), expected.rename(names).T.rename(names))

    assert_alike(forecast(past.sample(frac=1, random_state=0), method, two_mode), expected)

    in_hours = past.assign(time=past["time"] / HOUR)
    assert_alike(forecast(in_hours, method, two_mode, window=24), expected)
    in_millis = past.assign(time=past["time"] * 1000)
    assert_alike(forecast(in_millis, method, two_mode, window="1D", time_unit="ms"), expected)


def test_where_the_learned_forecast_samples_labels_move_a_chance_by_less_than_a_fiftieth():
    # Its draws follow the nodes' activity, and only among nodes with equal activity their labels.
    rng = np.random.default_rng(0)
    ends = (400 * rng.random((2, 1500)) ** 3).astype(int)
    table = pd.DataFrame({"source": ends[0], "target": ends[1], "time": rng.integers(6, size=1500)})
    expected = forecast(table, "learned", False, window=1)
    mirrored = table.assign(source=-table["source"], target=-table["target"])
    found = forecast(mirrored, "learned", False, window=1).iloc[::-1, ::-1]
    assert abs(found.to_numpy() - expected.to_numpy()).max() < 0.02


@modes
def test_a_later_future_changes_no_evaluation(two_mode):
    shorter = cut(record(two_mode).query(f"time < {8 * DAY}"), two_mode)
    longer = cut(record(two_mode), two_mode)
    expected = tn.evaluate(shorter, test_share=3 / 8, by_window=True)
    found = tn.evaluate(longer, test_share=4 / 9, by_window=True).query("snapshot < 8")
    pd.testing.assert_frame_equal(found.reset_index(drop=True), expected, rtol=1e-6)


@cache
def noise(two_mode, events):
    """Events between random pairs. A third of the nodes are not there until the last day."""
    rng = np.random.default_rng(1)
    day = rng.integers(5, size=events)
    ends = rng.integers(np.where(day < 4, 100, 150), size=(2, events))
    return pd.DataFrame({"source": ends[0], "target": ends[1] + 1000 * two_mode, "time": day})


@forecasts
@modes
def test_no_forecast_finds_anything_in_noise(method, two_mode):
    snaps = cut(noise(two_mode, 4000), two_mode, window=1)
    results = unless_refused(lambda: tn.evaluate(snaps, method, test_share=0.4), two_mode)
    if results is not None:
        assert results["pairs"].tolist() == ["all", "new", "recurring"]
        standard_error = 1 / np.sqrt(12 * results["links"])
        assert (abs(results["auc"] - 0.5) < 4 * standard_error).all()


def graph_of(table, two_mode):
    return tn.read_graph(table[["source", "target"]], two_mode=two_mode)


@indices
@modes
def test_an_index_ignores_labels_order_and_nodes_with_no_link(method, two_mode):
    graph = graph_of(past_of(two_mode), two_mode)
    expected = unless_refused(lambda: by_label(tn.similarity(graph, method)), two_mode)
    if expected is None:
        return
    assert expected.to_numpy().any(), "a method that scores nothing must say so"

    names = renamed(graph)
    relabelled = by_label(tn.similarity(nx.relabel_nodes(graph, names), method))
    assert_alike(relabelled, expected.rename(names).T.rename(names))

    reordered = graph_of(past_of(two_mode).sample(frac=1, random_state=0), two_mode)
    assert_alike(by_label(tn.similarity(reordered, method)), expected)

    graph.add_nodes_from([1, 7, 33], **({"bipartite": 0} if two_mode else {}))
    scores = tn.similarity(graph, method)
    assert_alike(by_label(scores), expected)
    if two_mode:
        listed = scores.top(10_000)
        assert ((listed["source"] < 100) & (listed["target"] >= 100)).all()


@indices
@modes
def test_no_index_finds_anything_in_noise(method, two_mode):
    graph = graph_of(noise(two_mode, 1600).query("time < 4"), two_mode)
    assert graph.number_of_edges() > 1000
    results = unless_refused(lambda: tn.cross_validate(graph, method, folds=5), two_mode)
    if results is not None:
        assert results["auc"].mean() == pytest.approx(0.5, abs=AUC_NOISE)


def test_the_contract_catches_a_method_that_uses_the_future(monkeypatch):
    def crowd(snaps):
        return tn.forecasting.counts(snaps).toarray() / len(snaps.nodes)

    monkeypatch.setitem(FORECASTERS, "crowd", crowd)
    with pytest.raises(AssertionError):
        test_a_forecast_rests_on_the_past_alone_whatever_its_labels_order_and_unit("crowd", False)
