from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import tempnet as tn
from tempnet.centrality import bound, discounted_degree, expected_reach, reach, reach_bound
from tempnet.cli import main
from tempnet.evaluation.rankings import kendall_tau

ROWS = np.random.default_rng(0).integers(0, [30, 30, 8], (120, 3)).tolist()
SNAPS = tn.Events.from_records(ROWS).snapshots(1)


@pytest.fixture(scope="module")
def school():
    """Conversations of ten ticks among 40 pupils. The least sociable arrive first."""
    rng = np.random.default_rng(2)
    sociable = np.linspace(1, 8, 40)
    pairs = rng.choice(40, (600, 2), p=sociable / sociable.sum())
    talks = [(0, 1, 0), *np.column_stack([pairs, rng.integers(10, 1200, 600)]).tolist()]
    return tn.Events.from_records((u, v, t + k) for u, v, t in talks for k in range(10))


def test_any_window_is_the_mean_over_the_windows():
    each = [reach_bound(SNAPS, 0.3, 0.2, start) for start in range(len(SNAPS))]
    assert reach_bound(SNAPS, 0.3, 0.2) == pytest.approx(np.mean(each, axis=0))
    assert each[3] == pytest.approx(reach_bound(SNAPS[3:], 0.3, 0.2, 0))


def test_blocks_of_targets_change_nothing(monkeypatch):
    whole = reach_bound(SNAPS, 0.3, 0.2)
    monkeypatch.setattr(bound, "BLOCK_ENTRIES", 1)
    assert reach_bound(SNAPS, 0.3, 0.2) == pytest.approx(whole)


def test_certain_infection_counts_the_other_groups_within_reach():
    within = tn.journeys.reachability(SNAPS[:2]).to_numpy()
    groups = [len(set(np.flatnonzero(row) % 7)) - 1 for row in within]
    assert reach_bound(SNAPS[:2], 1, 0, start=0, groups=7).tolist() == groups


def test_a_mark_is_the_chance_that_an_infection_counts():
    # From a, b is infected with chance 1/2 and then c with 1/4. They are in different groups.
    chain = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    assert reach_bound(chain, 0.5, 0, start=0, mark=0.2)[0] == pytest.approx(0.2 * 0.75)
    # Here b and d share a group, which is missed only if neither counts.
    chain = tn.Events.from_records([("a", "b", 0), ("b", "d", 1), ("c", "c", 1)]).snapshots(1)
    assert reach_bound(chain, 1, 0, start=0, groups=2, mark=0.2)[0] == pytest.approx(1 - 0.8**2)


def test_a_tiny_rate_gives_degree_discounted_by_recovery():
    degree = sum(0.7**t * SNAPS.adjacency(t + 2).sum(axis=1) for t in range(6))
    assert expected_reach(SNAPS, 1e-20, 0.3, start=2) * 1e20 == pytest.approx(degree)
    assert discounted_degree(SNAPS, 0.3, start=2) == pytest.approx(degree)


def test_discounted_degree_from_any_window_is_the_mean_over_the_windows():
    each = [discounted_degree(SNAPS, 0.3, start) for start in range(len(SNAPS))]
    assert discounted_degree(SNAPS, 0.3, start=None) == pytest.approx(np.mean(each, axis=0))


@settings(max_examples=25)
@given(
    st.lists(st.tuples(*[st.integers(0, 6)] * 2, st.integers(0, 60)), min_size=1, max_size=70),
    st.sampled_from([None, 0, 0.5, 1]),
    st.sampled_from([None, 0, 0.5, 1]),
    st.sampled_from([None, 0]),
)
def test_no_score_exceeds_what_the_node_can_reach(events, beta, gamma, start):
    snaps = tn.Events.from_records(events).snapshots(1)
    within = tn.journeys.reachability(snaps).sum(axis=1) - 1
    scores = expected_reach(snaps, beta, gamma, start)
    assert (scores >= 0).all() and (scores <= within + 1e-9).all()


def test_grouped_targets_are_not_fooled_by_a_busy_couple(monkeypatch):
    monkeypatch.setattr(reach, "THOROUGH", reach.THOROUGH._replace(bound=1))
    crowd = np.random.default_rng(0).integers(0, [400, 400, 30], (4000, 3)).tolist()
    couple = [(500, 501, t) for t in range(30)]
    snaps = tn.Events.from_records([*crowd, *couple, (501, 0, 29)]).snapshots(1)
    scores = tn.rank(snaps, beta=0.6, gamma=0.1)
    assert scores[[500, 501]].max() <= 2 and scores.iloc[0] > 64
    simulated = tn.outbreak_sizes(snaps, 0.6, 0.1, runs=300) - 1
    assert scores.mean() == pytest.approx(simulated.mean(), rel=0.2)


def test_a_grouped_default_keeps_the_order_and_stays_within_reach(monkeypatch):
    rng = np.random.default_rng(0)
    activity = rng.pareto(1.5, 600) + 1
    pairs = rng.choice(600, (12_000, 2), p=activity / activity.sum())
    crowd = np.column_stack([pairs, rng.integers(30, size=12_000)]).tolist()
    family = [(u, v, t) for u, v in combinations(range(700, 704), 2) for t in range(30)]
    snaps = tn.Events.from_records(crowd + family).snapshots(1)
    ungrouped = tn.rank(snaps)
    monkeypatch.setattr(reach, "QUICK", reach.QUICK._replace(bound=1))
    grouped = tn.rank(snaps)
    assert 0.95 < kendall_tau(grouped, ungrouped) < 1
    assert grouped[[700, 701, 702, 703]].max() <= 3


@pytest.mark.parametrize("method", ["reach", "discounted_degree"])
def test_a_stray_time_does_not_decide_the_ranking(method):
    star = [("b", leaf, 2000 + t) for t, leaf in enumerate("acde")]
    ranking = tn.rank(tn.Events.from_records([*star, ("d", "e", 0)]).snapshots(1), method)
    assert ranking.index[0] == "b" and ranking.iloc[-1] > 0.1 * ranking.iloc[0]


def test_the_window_length_hardly_changes_the_ranking(school):
    fine, coarse = tn.rank(school.snapshots(1)), tn.rank(school.snapshots(50))
    assert kendall_tau(fine, coarse) > 0.85
    assert fine.index.get_loc(0) > 30


@pytest.mark.parametrize(("window", "start"), [(1, 500), (50, 0), (50, None)])
def test_given_rates_are_those_of_the_simulation(school, window, start):
    snaps = school.snapshots(window)
    simulated = tn.outbreak_sizes(snaps, 0.2, 0.1, runs=2000, seed=5, start=start) - 1
    scores = expected_reach(snaps, 0.2, 0.1, start)
    assert abs(scores - simulated).sum() < 0.15 * simulated.sum()


def test_one_given_rate_keeps_its_meaning():
    snaps = tn.Events.from_records([("a", "a", 0), ("b", "c", 1000)]).snapshots(1)
    assert expected_reach(snaps, beta=0.5, start=0).tolist() == [0, 0.4, 0.4]
    at_once, waited = (expected_reach(snaps, gamma=0.1, start=t)[1] for t in (1000, 0))
    assert waited / at_once == pytest.approx(0.9**1000, rel=1e-9, abs=0)
    assert not expected_reach(snaps[:5]).any() and not expected_reach(snaps[1:5]).any()


def test_the_command_line_says_what_it_assumed(tmp_path):
    path = tmp_path / "chain.csv"
    path.write_text("source,target,time\na,b,0\nb,c,1\nc,d,2\n")
    options = "--window 1 --beta 0.5 --gamma 0.25 --start 1 --top 1"
    result = CliRunner().invoke(main, ["rank", str(path), *options.split()])
    assert result.stdout == "node,score\nc,0.875\n"
    assert "begin in window 1" in result.stderr and "beta = 0.5 and gamma = 0.25" in result.stderr
    assert "any window" in tn.rank(SNAPS).attrs["assumed"]


@pytest.mark.parametrize("bad", [{"beta": -0.1}, {"gamma": 2}, {"beta": "high"}, {"start": 8}])
def test_bad_options_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        expected_reach(SNAPS, **bad)
