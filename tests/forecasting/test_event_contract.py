"""What must never change the event model's answers, and what it must not find in noise."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.forecasting.single_events import contacts

KINDS = ["one-mode", "two-mode", "nearly two-mode"]
#: Nodes have even numbers, which leaves room for newcomers between them.
NODES = np.arange(0, 60, 2)


def record(kind, rows=500, ticks=None):
    """Events in which each source favours one target. With few `ticks`, many times tie."""
    rng = np.random.default_rng(0)
    sources = NODES[:24] if kind == "one-mode" else NODES[:10]
    targets = NODES[4:] if kind == "one-mode" else NODES[10:]
    source = rng.choice(sources, rows)
    favourite = targets[source % len(targets)]
    target = np.where(rng.random(rows) < 0.4, favourite, rng.choice(targets, rows))
    if kind == "nearly two-mode":
        target[100] = sources[1]
    time = np.arange(rows) if ticks is None else np.sort(rng.integers(ticks, size=rows))
    count = rng.integers(1, 4, rows)
    return pd.DataFrame({"source": source, "target": target, "time": time, "count": count})


def fit(frame, train_until=None):
    return tn.event_model(tn.Events.from_frame(frame), train_until)


def answers(model, time=np.inf, name=int):
    """The scores of some pairs, and node 0's chances. `name` gives each node's label."""
    pairs = pd.merge(pd.Series(NODES[:10], name="u"), pd.Series(NODES[10:], name="v"), "cross")
    scores = model.score(pairs["u"].map(name), pairs["v"].map(name), time)
    listed = model.next_targets(name(0), 999, time).set_index("target")["chance"]
    chances = listed.reindex([name(node) for node in NODES], fill_value=0).to_numpy()
    assert chances.sum() == pytest.approx(1)
    return scores, chances


def assert_same(found, expected):
    np.testing.assert_allclose(np.concatenate(found), np.concatenate(expected), atol=1e-8)


def relabelled(frame, name):
    return frame.assign(source=frame["source"].map(name), target=frame["target"].map(name))


def reversed_name(node):
    return f"node {99 - node}"


@pytest.fixture(scope="module", params=KINDS)
def frame(request):
    return record(request.param, ticks=40)


@pytest.fixture(scope="module")
def expected(frame):
    return answers(fit(frame))


def test_future_events_and_nodes_change_nothing(frame, expected):
    # Odd labels are new. These events also end any division into two sides.
    rows = np.random.default_rng(1).integers([0, 0, 40, 1], [60, 60, 50, 9], (300, 4))
    longer = pd.concat([frame, pd.DataFrame(rows, columns=frame.columns)])
    assert_same(answers(fit(longer, train_until=39), time=40), expected)


def test_labels_change_nothing(frame, expected):
    assert_same(answers(fit(relabelled(frame, reversed_name)), name=reversed_name), expected)


def test_labels_do_not_choose_the_core_of_a_large_network(monkeypatch):
    monkeypatch.setattr(contacts, "Walks", partial(contacts.Walks, core=15))
    frame = record("one-mode")
    found = answers(fit(relabelled(frame, reversed_name)), name=reversed_name)
    assert_same(found, answers(fit(frame)))


@pytest.mark.parametrize("unit", [3600, 1 / 24])
def test_the_unit_of_time_changes_nothing(frame, unit):
    model = fit(frame.assign(time=frame["time"] * unit), train_until=29.5 * unit)
    assert_same(answers(model, 34.5 * unit), answers(fit(frame, 29.5), 34.5))


def test_a_count_means_as_many_rows(frame, expected):
    repeated = frame.loc[frame.index.repeat(frame["count"])].drop(columns="count")
    assert_same(answers(fit(repeated)), expected)


@pytest.mark.parametrize("kind", KINDS)
def test_the_order_of_rows_with_different_times_changes_nothing(kind):
    frame = record(kind)
    assert_same(answers(fit(frame.sample(frac=1, random_state=0))), answers(fit(frame)))


def test_the_order_of_rows_with_tied_times_changes_only_the_draw(frame, expected):
    """It decides which random targets are drawn, as the seed does.

    So scores and chances may move, in root mean square, up to twice as far as the furthest of
    four other seeds moves them. For given weights, they may not move at all.
    """

    def distances(model):
        pairs = zip(answers(model), expected, strict=True)
        return np.array([np.sqrt(np.mean((found - wanted) ** 2)) for found, wanted in pairs])

    events = tn.Events.from_frame(frame)
    shuffled = tn.Events.from_frame(frame.sample(frac=1, random_state=0))
    noise = np.max([distances(tn.event_model(events, seed=seed)) for seed in range(1, 5)], axis=0)
    assert (distances(tn.event_model(shuffled)) < 2 * noise).all()
    assert_same(answers(tn.event_model(events).with_events(shuffled)), expected)


@pytest.mark.parametrize("two_mode", [False, True])
def test_noise_earns_an_auc_of_a_half(two_mode):
    rng = np.random.default_rng(0)
    source = rng.integers(40, size=3000)
    target = rng.integers(40, size=3000) + (40 if two_mode else 0)
    time = np.arange(3000) // 3
    model = fit(pd.DataFrame({"source": source, "target": target, "time": time}), time[1499])
    assert model.history.events.is_two_mode == two_mode

    later = slice(1500, None)
    real = model.score(source[later], target[later], time[later])
    invented = model.score(source[later], rng.choice(np.unique(target), 1500), time[later])
    # The standard error of an AUC from 1,500 scores of each kind is 0.011.
    assert tn.auc(real, invented) == pytest.approx(0.5, abs=0.035)
