from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, sem, t

import tempnet as tn
from tempnet.evaluation import kendall_tau, ndcg
from tempnet.evaluation.intervals import jackknife_margin

ROWS = np.random.default_rng(0).integers(0, [30, 30, 8], (120, 3)).tolist()
SNAPS = tn.Events.from_records(ROWS).snapshots(1)
SETTING = {"beta": 0.3, "gamma": 0.2, "runs": 50}
SIMPLE = ["degree", "discounted_degree"]


def test_certain_outbreaks_are_judged_by_what_journeys_reach():
    snaps = SNAPS[:3]
    has_event = snaps.events.candidates().known
    within = tn.journeys.reachability(snaps).sum(axis=1).to_numpy()[has_event] - 1
    degree = tn.centrality.summed_degree(snaps)[has_event]
    methods = {"exact": partial(tn.rank, beta=1, gamma=0, start=0), "count": "degree"}
    results = tn.evaluate_rankings(snaps, methods, beta=1, gamma=0, start=0, runs=10, k=1)
    tau = kendalltau(degree, within).statistic
    assert results["method"].tolist() == ["exact", "count"]
    assert results["tau"].tolist() == pytest.approx([1, tau])
    assert results["ndcg"][1] == pytest.approx(within[degree == degree.max()].mean() / within.max())
    assert results["tau_gain_low"].tolist() == pytest.approx([0, tau - 1])
    assert results["tau_gain_high"].tolist() == pytest.approx([0, tau - 1])


def test_the_default_question_is_that_of_the_default_ranking():
    ranking = tn.rank(SNAPS)
    truths = [
        tn.outbreak_sizes(SNAPS, beta, 0.2, 50, seed=1) - 1 for beta in (0.01, 0.03, 0.1, 0.3)
    ]
    best = tn.evaluate_rankings(SNAPS, runs=50).iloc[0]
    assert best["method"] == "reach"
    assert best["tau"] == pytest.approx(np.mean([kendall_tau(ranking, x) for x in truths]))
    assert best["ndcg"] == pytest.approx(np.mean([ndcg(ranking, x) for x in truths]))


def test_a_later_start_leaves_the_earlier_windows_out():
    relay = tn.Events.from_records([("a", "b", 0), ("b", "c", 1), ("c", "d", 2)]).snapshots(1)
    from_window_1 = {"a": 0, "b": 2, "c": 2, "d": 1}
    results = tn.evaluate_rankings(relay, lambda _: from_window_1, beta=1, gamma=0, start=1)
    assert results["tau"].item() == pytest.approx(1)


def test_a_ranking_is_not_judged_by_its_own_tosses():
    def simulation(snaps):
        return tn.outbreak_sizes(snaps, **SETTING)

    assert tn.evaluate_rankings(SNAPS, simulation, **SETTING)["tau"].item() < 0.9


def test_the_jackknife_of_a_mean_is_the_t_interval():
    values = np.random.default_rng(1).random(10)
    without_one = [np.delete(values, i).mean() for i in range(10)]
    assert jackknife_margin(without_one) == pytest.approx(t.ppf(0.975, 9) * sem(values))


def test_the_intervals_cover_the_mean_lead_and_are_no_wider_than_they_need_be():
    tables = [tn.evaluate_rankings(SNAPS, SIMPLE, seed=seed, **SETTING) for seed in range(30)]
    leads = pd.Series([table["tau"][1] - table["tau"][0] for table in tables])
    low = pd.Series([table["tau_gain_low"][1] for table in tables])
    high = pd.Series([table["tau_gain_high"][1] for table in tables])
    assert ((low < leads.mean()) & (leads.mean() < high)).mean() >= 0.9
    assert (high - low).mean() < 10 * leads.std()


def test_later_nodes_labels_and_the_unit_of_time_change_nothing():
    expected = tn.evaluate_rankings(SNAPS, SIMPLE, **SETTING)
    rows = [*ROWS[::-1], (100, 101, 8)]
    events = tn.Events.from_records((f"n{u:03}", f"n{v:03}", 60 * time) for u, v, time in rows)
    assert tn.evaluate_rankings(events.snapshots(60)[:8], SIMPLE, **SETTING).equals(expected)


def test_several_datasets_share_one_setting_and_can_be_drawn():
    results = tn.evaluate_rankings({"whole": SNAPS, "half": SNAPS[:4]}, SIMPLE, **SETTING)
    assert results["dataset"].tolist() == ["whole", "whole", "half", "half"]
    half = results[2:].drop(columns="dataset").reset_index(drop=True)
    assert half.equals(tn.evaluate_rankings(SNAPS[:4], SIMPLE, **SETTING))
    assert len(tn.plots.comparison(results, "tau")) == 2


def test_an_option_goes_to_the_method_that_takes_it():
    methods = {"count": "degree", "walks": partial(tn.rank, method="communicability", damping=0.1)}
    expected = tn.evaluate_rankings(SNAPS, methods, **SETTING)
    found = tn.evaluate_rankings(
        SNAPS, methods | {"walks": "communicability"}, damping=0.1, **SETTING
    )
    assert found.equals(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"beta": 2}, "beta"),
        ({"beta": 0}, "no outbreak infected anyone"),
        ({"gamma": "fast"}, "gamma"),
        ({"start": 8}, "start"),
        ({"runs": 9}, "runs"),
        ({"k": 0}, "k must"),
        ({"seed": -1}, "seed"),
        ({"methods": "degre"}, "Did you mean 'degree'"),
        ({"methods": {"short": lambda snaps: [1, 2]}}, "method 'short'.*30 scores"),
        ({"colour": "red"}, "colour"),
        ({"snaps": {}}, "empty"),
        ({"snaps": SNAPS.events}, "snapshots"),
        ({"snaps": {"whole": SNAPS, "raw": SNAPS.events}}, "dataset 'raw'"),
        ({"snaps": {"short": SNAPS[:2]}, "start": 5}, "dataset 'short': start"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        tn.evaluate_rankings(**{"snaps": SNAPS, "methods": "degree", "runs": 10} | arguments)


def test_a_huge_network_is_refused_before_any_method_runs():
    pairs = tn.Events.from_records((2 * i, 2 * i + 1, 0) for i in range(5001)).snapshots(1)
    with pytest.raises(ValueError, match="10,002 nodes"):
        tn.evaluate_rankings(pairs, lambda snaps: pytest.fail("the method ran"))
