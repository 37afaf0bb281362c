import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tempnet as tn
from tempnet.forecasting import Diary, Learner, training_sets

#: The networks seen during design, with their windows.
SEEN = {"workspace": "1D", "dept3": "7D", "collegemsg": "7D", "hospital": "4h"}
SEEN |= {"dept1": "7D", "eu-core": "7D", "enron": "30D", "high-school": "4h"}


def cut(records, window=1):
    return tn.Events.from_records(records).snapshots(window, origin=0)


def random_records(nodes, windows, events):
    rng = np.random.default_rng(0)
    ends = (nodes * rng.random((2, windows * events)) ** 2).astype(int)
    return list(zip(*ends, rng.random(windows * events) * windows, strict=True))


def friendships(busyness):
    """Fixed pairs, some much closer than others, that meet as often as each window is busy."""
    rng = np.random.default_rng(0)
    pairs = rng.integers(120, size=(900, 2))
    closeness = rng.lognormal(-2, 2, len(pairs)).clip(max=20)
    records = []
    for window, busy in enumerate(busyness):
        meetings = pairs.repeat(rng.poisson(busy * closeness), axis=0)
        records += [(a, b, window + rng.random()) for a, b in meetings.tolist()]
    return records


def outcomes(snaps):
    """The chance and the outcome of each candidate pair in the test windows."""
    windows = tn.evaluation.scored_windows(snaps)
    chances = []
    linked = []
    for t, forecast in zip(windows, Learner(snaps).rolling(windows), strict=True):
        pairs = np.triu(snaps[:t].events.candidates().mask())
        chances.append(forecast.toarray()[pairs])
        linked.append(snaps[t].toarray()[pairs] > 0)
    return np.concatenate(chances), np.concatenate(linked)


def test_memories_by_hand():
    # Sixteen events in one slot are worth 2, in the first eighth; the silent window takes no time.
    memories = Diary(cut([("a", "b", 0)] * 16 + [("a", "b", 2.9)])).memories(3)
    expected = [2 * 0.5 ** (31 / 16 / h) + 0.5 ** (1 / 16 / h) for h in (0.25, 1, 4, 16)]
    assert np.concatenate(list(memories.values.values())) == pytest.approx([*expected, 3])


@pytest.mark.parametrize("core", [2000, 70, 1])
@pytest.mark.parametrize("events", [40, 3000])
def test_whole_rows_of_chances_equal_the_formula_pair_by_pair(core, events):
    regression = Learner(cut(random_records(500, 3, events)), core).model(3)
    features = regression.features
    weights = regression.fit()
    u, v = np.triu_indices(features.size, 1)
    table = features.of_pairs(u, v)
    log_odds = {
        kind: regression.offsets[kind] + sum(weights[kind][name] * table[name] for name in table)
        for kind in weights
    }
    chosen = np.where(features.recurs(u, v), log_odds["recurring"], log_odds["new"])
    chances = regression.chances(weights)
    np.testing.assert_allclose(chances.toarray()[u, v], 0.95 / (1 + np.exp(-chosen)), rtol=1e-5)
    np.testing.assert_array_equal(chances.rows(slice(30, 100)), chances.toarray()[30:100])


def test_sample_weights_add_up_to_all_the_pairs():
    snaps = cut(random_records(300, 2, 4000))
    regression = Learner(snaps).model(1)
    _, u, v, _ = snaps.links_in(1)
    recurring, new = training_sets(regression.features, u, v, regression.offsets, seed=0).values()
    met = len(regression.features.u)
    assert recurring.sample_weight.sum() == pytest.approx(met, rel=0.05)
    assert new.sample_weight.sum() == pytest.approx(300 * 299 / 2 - met, rel=0.05)
    links = sum(part.sample_weight @ part.outcome for part in (recurring, new))
    assert links == pytest.approx(len(u), rel=0.05)


def test_a_feature_left_out_gets_no_weight():
    regression = Learner(cut(random_records(30, 4, 60))).model(4)
    walks = {("walks", "2 steps"), ("walks", "3 steps")}
    assert regression.fit()["new"].keys() - regression.fit(without=walks)["new"].keys() == walks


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


@pytest.mark.parametrize("growth", [0.85, 1, 1.15])
def test_the_chances_add_up_to_the_links_that_come_in_a_network_that_grows_or_fades(growth):
    chances, linked = outcomes(cut(friendships(growth ** np.arange(-12.0, 12))))
    assert 1 / 1.5 < chances.sum() / linked.sum() < 1.5


def test_a_last_window_cut_short_is_not_taken_for_a_quiet_one():
    records = friendships([1] * 12)
    whole = tn.predict(cut([row for row in records if row[2] < 11])).to_numpy()
    cut_short = tn.predict(cut([row for row in records if row[2] < 11.05])).to_numpy()
    assert cut_short.sum() / whole.sum() == pytest.approx(1, abs=0.05)
    assert (cut_short > 0.8).sum() / (whole > 0.8).sum() == pytest.approx(1, abs=0.15)


@pytest.mark.datasets(*SEEN)
def test_the_chances_mean_what_they_say_on_the_seen_networks():
    too_high_by = []
    for name, window in SEEN.items():
        chances, linked = outcomes(tn.datasets.load(name).snapshots(window))
        assert 1 / 1.5 < chances.sum() / linked.sum() < 1.5, name
        too_high_by.append(chances[chances > 0.6].mean() - linked[chances > 0.6].mean())
    assert abs(np.mean(too_high_by)) < 0.05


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
    assert weights.loc[("pair", "total")].to_dict() == {"recurring": 0.2, "new": 0}
