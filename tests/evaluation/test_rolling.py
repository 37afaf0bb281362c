from functools import partial

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from scipy import sparse
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score, roc_auc_score

import tempnet as tn
from tempnet.evaluation.rolling import scored_windows
from tempnet.forecasting import FORECASTERS, baselines, rolling_forecasts


def records(seed, times, nodes=12, events=15):
    rng = np.random.default_rng(seed)
    return [(*rng.integers(nodes, size=2), t + rng.random()) for t in times for _ in range(events)]


def cut(rows):
    return tn.Events.from_records(rows).snapshots(1, origin=0)


SNAPS = cut(records(0, range(10)))


def test_measures_agree_with_scikit_learn():
    results = tn.evaluate(SNAPS, "counts", by_window=True)
    assert results["snapshot"].unique().tolist() == [7, 8, 9]
    assert len(results) == 9
    upper = np.triu_indices(12, 1)
    for row in results.itertuples():
        past = sum(SNAPS[t] for t in range(row.snapshot)).toarray()[upper]
        kind = {"all": past >= 0, "recurring": past > 0, "new": past == 0}[row.pairs]
        truth = SNAPS[row.snapshot].toarray()[upper][kind] > 0
        assert row.auc == pytest.approx(roc_auc_score(truth, past[kind]))
        assert row.average_precision == pytest.approx(average_precision_score(truth, past[kind]))
        assert (row.links, row.base_rate) == pytest.approx((truth.sum(), truth.mean()))


@pytest.mark.parametrize("shift", [0, 1])
def test_reciprocal_ranks_agree_with_counting_and_scipy(shift):
    snaps = cut(records(3, range(3), nodes=150, events=600))
    size = len(snaps.nodes)
    scores = np.random.default_rng(0).integers(-1, 2, (size, size)) * (np.arange(size) > 70)
    scores = np.minimum(scores, scores.T) + shift
    seen, linked = snaps[:2].aggregate().toarray() > 0, snaps[2].toarray() > 0
    for row in tn.evaluate(snaps, lambda _: scores, by_window=True).itertuples():
        kind = {"all": seen | True, "recurring": seen, "new": ~seen}[row.pairs]
        rivals = kind & ~linked & ~np.eye(size, dtype=bool)
        ends = zip(*np.nonzero(linked & kind), strict=True)
        places = [rankdata([-scores[x, y], *-scores[x, rivals[x]]])[0] for x, y in ends]
        assert row.reciprocal_rank == pytest.approx(np.mean(np.reciprocal(places)))
        truth = linked[(pairs := np.triu(kind, 1))]
        assert row.auc == pytest.approx(roc_auc_score(truth, scores[pairs]))
        best = tn.precision_at(scores[pairs][truth], scores[pairs][~truth], 10)
        assert row.precision_at_k == pytest.approx(best)


def test_a_stub_window_does_not_decide_the_mean():
    steady = [(i, i + 1, t) for t in range(3) for i in range(0, 198, 2)]
    row = tn.evaluate(cut([*steady, (0, 2, 3)]), "counts", test_share=0.5).iloc[0]
    assert row["auc"] == pytest.approx(0.995, abs=0.001)
    assert (row["windows"], row["links"], round(row["effective_windows"])) == (2, 100, 1)


def test_an_option_goes_to_the_methods_that_take_it_and_they_still_roll(monkeypatch):
    apart = {"cn": partial(FORECASTERS["cn"], alpha=0.3), "recency": "recency"}
    expected = tn.evaluate(SNAPS, apart)
    pd.testing.assert_frame_equal(tn.evaluate(SNAPS, ["cn", "recency"], alpha=0.3), expected)
    monkeypatch.delattr("tempnet.forecasting.rolling.forecast_matrix")
    assert tn.evaluate(SNAPS, "cn", alpha=0.3)["auc"][0] == expected["auc"][0]


@pytest.mark.parametrize("method", FORECASTERS)
def test_changing_the_future_changes_no_forecast(method):
    past = records(0, range(5))
    expected = tn.predict(cut(past), method).to_numpy()
    for future in (records(1, range(5, 8)), records(2, [5, 7], events=200)):
        _, forecast, _ = map(np.array, rolling_forecasts(cut(past + future), method, [4, 5, 7]))
        np.testing.assert_allclose(forecast, expected, rtol=1e-7, atol=1e-12)


def test_a_readers_function_is_handed_the_past_alone():
    handed = []

    def mine(snaps):
        handed.append((len(snaps), int(snaps.events.time.max())))
        return baselines.counts(snaps)

    results = tn.evaluate(SNAPS, ["counts", mine]).query("method == 'mine'")
    assert handed == [(7, 6), (8, 7), (9, 8)]
    assert not results.filter(like="gain").to_numpy().any()


def test_a_gap_is_skipped_and_counted():
    snaps = cut(records(0, [*range(9), 40]))
    assert scored_windows(snaps) == [7, 8, 40]
    row = tn.evaluate(snaps, "recency").iloc[0]
    assert (row["pairs"], row["windows"], row["skipped"]) == ("all", 3, 31)


def test_workers_change_nothing():
    methods = {"ours": "learned", "slow": partial(baselines.decayed_counts, alpha=0.1)}

    with parallel_config("threading"):
        shared = tn.evaluate(SNAPS, methods, n_jobs=2)
    pd.testing.assert_frame_equal(shared, tn.evaluate(SNAPS, methods), check_exact=True)


@pytest.mark.parametrize(
    ("snaps", "options", "cause"),
    [
        (SNAPS[:1], {}, "two snapshots"),
        (SNAPS.events, {}, "not Events"),
        ([SNAPS, SNAPS], {}, "or a dict .* not list"),
        ({}, {}, "dict of datasets is empty"),
        ({"good": SNAPS, "short": SNAPS[:1]}, {}, "dataset 'short': .* two snapshots"),
        ({"uncut": SNAPS.events}, {}, "dataset 'uncut': .* not Events"),
        (cut([(0, 1, 0), (2, 3, 1)]), {}, "newcomer"),
        (SNAPS, {"methods": "recent"}, "Did you mean 'recency'"),
        (SNAPS, {"methods": []}, "no methods"),
        (SNAPS, {"methods": None}, "methods must be"),
        (SNAPS, {"test_share": 30}, "test_share"),
        (SNAPS, {"k": 0}, "k must"),
        (SNAPS, {"methods": "recency", "alpha": 0.3}, "takes alpha"),
        (cut([(0, 1, 0), (0, 1, 1)]), {}, "nothing to rank"),
    ],
)
def test_bad_input_is_refused(snaps, options, cause):
    with pytest.raises(ValueError, match=cause):
        tn.evaluate(snaps, **options)


@pytest.mark.parametrize(("index", "option"), [("rwr", {"restart": 0.9}), ("lrw", {"steps": 2})])
def test_an_option_of_an_index_goes_to_that_index_alone(index, option):
    rows = np.random.default_rng(0).integers(0, [30, 30, 4], (200, 3))
    snaps = tn.Events.from_records(rows.tolist()).snapshots(1)
    by_hand = {index: partial(tn.forecasting.smoothed_index, index=index, **option), "ra": "ra"}
    results = tn.evaluate(snaps, [index, "ra"], **option)
    assert results.equals(tn.evaluate(snaps, by_hand))
    assert not results.equals(tn.evaluate(snaps, [index, "ra"]))


def test_newcomers_are_not_ranked_and_their_links_are_counted_apart():
    late = [(100 + i, i % 12, 9.5) for i in range(30)]
    expected = tn.evaluate(SNAPS, "counts")
    results = tn.evaluate(cut(records(0, range(10)) + late), "counts")
    assert set(expected["newcomer_links"]) == {0}
    pd.testing.assert_frame_equal(results, expected.assign(newcomer_links=30))


def test_precision_is_what_a_user_of_the_list_gets_week_by_week():
    # The same twenty pairs link in every window but one, in which two strangers meet.
    steady = [(i, i + 1, t) for t in (0, 1, 2, 4) for i in range(0, 40, 2)]
    results = tn.evaluate(cut([*steady, (0, 2, 3)]), "counts", test_share=0.8).set_index("pairs")
    assert results.loc["all", "precision_at_k"] == pytest.approx(3 / 4)
    assert results.loc["recurring", "precision_at_k"] == pytest.approx(3 / 4)


def test_a_last_window_cut_short_does_not_count_against_the_list():
    steady = [(i, i + 1, t + i / 40) for t in range(5) for i in range(0, 40, 2)]
    row = tn.evaluate(cut([*steady, (0, 1, 5)]), "counts", test_share=0.5).iloc[0]
    assert (row["windows"], row["precision_at_k"]) == (3, 1)


@pytest.mark.parametrize("method", ["learned", "oesmnie", "recency", "cn"])
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_a_forecast_is_judged_alike_whether_dense_or_sparse(method, form):
    rows = np.random.default_rng(0).integers([300, 300, 6], size=(700, 3))
    snaps = tn.Events.from_records(rows.tolist()).snapshots(1)
    methods = {"named": method, "held": lambda past: form(tn.predict(past, method).to_numpy())}
    gains = tn.evaluate(snaps, methods).filter(like="gain")
    np.testing.assert_allclose(gains, 0, atol=1e-7)
