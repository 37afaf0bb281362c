import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tempnet as tn
from tempnet.forecasting.features import FEATURES, MEMORIES, remember
from tempnet.forecasting.learned import Learner, training_sets

HOUR = 3600


def cut(records, window=1):
    return tn.Events.from_records(records).snapshots(window, origin=0)


def random_records(nodes, windows, events):
    rng = np.random.default_rng(0)
    ends = (nodes * rng.random((2, windows * events)) ** 2).astype(int)
    return list(zip(*ends, rng.random(windows * events) * windows, strict=True))


def test_memories_by_hand():
    # Sixteen events in one slot are worth 2, in the first eighth; the silent window takes no time.
    snaps = cut([("a", "b", 0)] * 16 + [("a", "b", 2.9)])
    _, memories = remember(snaps, [1, 3])
    expected = [2 * 0.5 ** (31 / 16 / h) + 0.5 ** (1 / 16 / h) for h in (0.25, 1, 4, 16)]
    assert memories.values[:, 0] == pytest.approx([*expected, 3, 0])


@pytest.mark.parametrize(("window", "period"), [(6 * HOUR, 24 * HOUR), (24 * HOUR, 168 * HOUR)])
def test_rhythm_looks_one_period_back(window, period):
    snaps = cut([("a", "b", 10), ("c", "d", period - 10)], window)
    assert next(remember(snaps, [len(snaps)])).values[MEMORIES.index("rhythm")].tolist() == [1, 0]


@pytest.mark.parametrize("core", [2000, 70, 1])
@pytest.mark.parametrize("events", [40, 300])
def test_all_pairs_at_once_equal_the_table_of_features(core, events):
    regression = next(Learner(cut(random_records(150, 3, events)), core=core).models([3]))
    features, weights = regression.features, np.random.default_rng(0).normal(size=(2, 21))
    x, y = np.triu_indices(features.size, 1)
    expected = np.where(features.recurs(x, y), *(weights @ features.table(x, y).T))
    np.testing.assert_allclose(features.weighted_sums(weights, 0, features.size)[x, y], expected)
    chances = regression.chances(regression.fit())
    np.testing.assert_allclose(chances.rows(slice(30, 100)), chances.toarray()[30:100])


@pytest.mark.parametrize(("size", "events"), [(100, 400), (300, 10), (300, 2000)])
def test_walks_equal_dense_products(size, events):
    snaps = cut(random_records(size, 2, events) + [(i, i + 1, 0) for i in range(size - 1)])
    u, v, values = next(remember(snaps, [2]))
    ties = np.zeros((size, size))
    ties[u, v] = ties[v, u] = np.sqrt(values[MEMORIES.index("half-life 16")])
    step, pairs = ties / ties.sum(axis=0), np.triu_indices(size, 1)
    table = next(Learner(snaps).models([2])).features.table(*pairs)
    for name, walks in {"2 steps": step @ ties, "3 steps": step @ step @ ties}.items():
        expected = np.log(walks[pairs] / ties.mean() + 0.1)
        np.testing.assert_allclose(table[:, FEATURES.index(("walks", name))], expected)


def test_sample_weights_add_up_to_all_the_pairs():
    snaps = cut(random_records(300, 2, 4000))
    features, (_, u, v, _) = next(Learner(snaps).models([1])).features, snaps.links_in(1)
    recurring, new = training_sets(features, u, v, np.exp(features.node[2] / 2), seed=0)
    assert recurring.sample_weight.sum() == pytest.approx(len(features.u), rel=0.05)
    assert new.sample_weight.sum() == pytest.approx(300 * 299 / 2 - len(features.u), rel=0.05)
    links = sum(part.sample_weight @ part.outcome for part in (recurring, new))
    assert links == pytest.approx(len(u), rel=0.05)


def test_a_feature_left_out_gets_no_weight_and_an_empty_one_is_not_missed():
    regression = next(Learner(cut(random_records(30, 4, 60))).models([4]))
    no_walks = np.array([view != "walks" for view, _ in FEATURES])
    assert (regression.fit(no_walks) != 0)[:, -4:].tolist() == [[False] * 3 + [True]] * 2
    no_rhythm = np.array([memory != "rhythm" for _, memory in FEATURES])
    whole, cut_down = (regression.chances(regression.fit(use)) for use in (None, no_rhythm))
    np.testing.assert_allclose(whole.toarray(), cut_down.toarray())


def test_learns_that_pairs_take_turns():
    # Two sets of pairs alternate, so every method that trusts the recent past is wrong.
    snaps = cut([(i, (i + 1 + t % 2) % 20, t) for t in range(24) for i in range(20)])
    auc = tn.evaluate(snaps, ["learned", "recency"]).query("pairs == 'recurring'")["auc"]
    assert auc.tolist() == [1, 0]


def test_one_snapshot_prefers_frequent_pairs_then_friends_of_friends():
    scores = tn.predict(cut([("a", "b", 0)] * 5 + [("b", "c", 0), ("d", "e", 0)]))
    assert scores["a", "b"] > scores["b", "c"] > scores["a", "c"] > scores["a", "e"] > 0


def test_silence_and_nodes_yet_to_come_change_nothing():
    records = [(a, b, int(t)) for a, b, t in random_records(10, 6, 30)]
    expected = tn.predict(cut(records)).to_numpy()
    paused = [(a, b, t + 3000 * (t > 2)) for a, b, t in records] + [(-1, 3, 3020)]
    np.testing.assert_allclose(tn.predict(cut(paused)[:-1]).to_numpy()[1:, 1:], expected)


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=1, max_size=25))
def test_any_small_history_gives_repeatable_chances(records):
    first, second = (tn.predict(cut(rows)).to_numpy() for rows in (records, records[::-1]))
    assert ((first >= 0) & (first < 1)).all()
    np.testing.assert_array_equal(first, second)


def test_a_network_past_the_dense_limit_is_scored_a_block_at_a_time():
    scores = tn.predict(cut([(i, i + 1, 0) for i in range(0, 50_000, 2)]), core=50)
    assert scores[49_998, 49_999] > scores[49_997, 49_999] > 0


@pytest.mark.parametrize("options", [{"alpha": 0.5}, {"core": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        tn.predict(cut([("a", "b", 0)]), **options)


def test_weights_are_labelled():
    weights = Learner(cut([("a", "b", 0)])).weights()
    assert weights.loc[("pair", "total"), "recurring"] == 0.2
