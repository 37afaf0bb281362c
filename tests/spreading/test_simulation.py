from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config

import tempnet as tn
from tempnet.spreading import model, outbreak_curve, outbreak_runs, outbreak_states, removal_runs

GRAPHS = [[(0, 1), (0, 2), (1, 2)], [(1, 3), (2, 3), (0, 1)], [], [(3, 4), (0, 4), (1, 2)]]
SNAPS = tn.Events.from_records((*p, t) for t, g in enumerate(GRAPHS) for p in g).snapshots(1)
UNION = sorted({pair for graph in GRAPHS for pair in graph})


def random_snaps(size, events, windows=6):
    rng = np.random.default_rng(1)
    rows = rng.integers(0, [size, size, windows], (events, 3))
    return tn.Events.from_records(rows.tolist()).snapshots(1)


@pytest.mark.parametrize(
    ("beta", "gamma", "options", "graphs"),
    [
        (0.5, 0, {}, GRAPHS),
        (0.6, 0.3, {}, GRAPHS),
        (0.8, 1, {}, GRAPHS),
        (0.3, 0.2, {"steps": 2}, [graph for graph in GRAPHS for _ in range(2)]),
        (0.3, 0.4, {"aggregate": True}, [UNION] * 4),
    ],
)
def test_every_source_matches_exact_enumeration(exact_sizes, beta, gamma, options, graphs):
    runs = outbreak_runs(SNAPS, beta, gamma, runs=20_000, start=0, **options)
    exact = [exact_sizes(graphs, range(5), {source}, beta, gamma)[-1] for source in range(5)]
    assert (abs(runs.mean() - exact) <= 4 * runs.sem() + 1e-12).all()


def test_a_curve_from_a_set_matches_exact_enumeration(exact_sizes):
    curve = outbreak_curve(SNAPS, {0, 3}, 0.5, 0.3, runs=20_000)
    exact = exact_sizes(GRAPHS, range(5), {0, 3}, 0.5, 0.3)
    assert (abs(curve["size"] - exact) <= 4 * curve["error"]).all()
    assert curve["infectious"][1] == pytest.approx(2 * 0.7 + 2 * 0.5, abs=0.03)


def test_two_infectious_neighbours_give_three_quarters():
    snaps = tn.Events.from_records([("a", "c", 0), ("b", "c", 0)]).snapshots(1)
    end = outbreak_curve(snaps, ["a", "b"], 0.5, 0, runs=20_000).iloc[-1]
    assert end["size"] == pytest.approx(2.75, abs=0.015)
    assert end["error"] == pytest.approx(np.sqrt(0.75 * 0.25 / 20_000), rel=0.05)


def test_absent_nodes_keep_their_state():
    snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    assert tn.outbreak_sizes(snaps, 1, gamma=0, start=0).to_dict() == {"a": 3, "b": 3, "c": 2}
    assert tn.outbreak_sizes(snaps, 1, gamma=1, start=0).to_dict() == {"a": 3, "b": 2, "c": 1}
    assert tn.outbreak_sizes(snaps[:0]).tolist() == [1, 1, 1]


@pytest.mark.parametrize("words", [model.RUN_WORDS, 256])
def test_certain_infection_is_reachability_across_words_and_blocks(monkeypatch, words):
    monkeypatch.setattr(model, "RUN_WORDS", words)
    snaps = random_snaps(300, 1500)
    reached = np.eye(len(snaps.nodes))
    for counts in snaps:
        reached = np.sign(reached + reached @ counts)
    assert tn.outbreak_sizes(snaps, 1, 0, runs=2, start=0).tolist() == reached.sum(axis=1).tolist()


def test_a_hub_hears_all_its_neighbours():
    snaps = tn.Events.from_records((0, leaf, t) for leaf in range(1, 200) for t in (0, 1))
    assert set(tn.outbreak_sizes(snaps.snapshots(1), 1, 0, runs=1, start=0)) == {200}


@pytest.mark.parametrize("beta", [0, 5e-324, 1e-30])
def test_a_vanishing_rate_infects_nobody(beta):
    assert set(tn.outbreak_sizes(SNAPS, beta, gamma=beta)) == {1}


def test_the_seed_alone_fixes_the_result(monkeypatch):
    monkeypatch.setattr(model, "BATCH_WORDS", 256)
    snaps = random_snaps(70, 400)
    alone = outbreak_runs(snaps, 0.4, runs=9, seed=3)
    with parallel_config("threading"):
        pd.testing.assert_frame_equal(alone, outbreak_runs(snaps, 0.4, runs=9, seed=3, n_jobs=2))
    assert not alone.equals(outbreak_runs(snaps, 0.4, runs=9, seed=4))
    assert not alone.duplicated().any()


@given(st.floats(0, 1), st.floats(0, 1), st.integers(0, 99))
def test_states_move_forwards_and_infection_needs_a_neighbour(beta, gamma, seed):
    states = outbreak_states(SNAPS, 0, beta, gamma, seed).to_numpy()
    for t, (before, after) in enumerate(pairwise(states)):
        assert set(before + after) <= {"SS", "SI", "II", "IR", "RR"}
        exposed = SNAPS[t] @ (before == "I") > 0
        assert exposed[before + after == "SI"].all()


def test_a_tuple_can_be_a_label():
    snaps = tn.Events.from_records([((0, 0), (0, 1), 0)]).snapshots(1)
    assert outbreak_curve(snaps, (0, 1), 1, 0)["size"].tolist() == [1, 2]


@pytest.mark.parametrize(
    "bad",
    [
        {"beta": 1.5},
        {"gamma": float("nan")},
        {"runs": 0},
        {"steps": 0.5},
        {"seed": -1},
        {"start": 4},
        {"start": -1},
        {"start": "first"},
    ],
)
def test_bad_options_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        tn.outbreak_sizes(SNAPS, **bad)


@pytest.mark.parametrize(("sources", "cause"), [([], "at least one"), ("zed", "node 'zed'")])
def test_bad_sources_are_named(sources, cause):
    with pytest.raises(ValueError, match=cause):
        outbreak_curve(SNAPS, sources)


@pytest.mark.parametrize("removed", [0, 3])
def test_reach_lost_matches_exact_enumeration(exact_sizes, removed):
    exact = 0
    for chosen in product([False, True], repeat=5):
        sources = set(np.flatnonzero(chosen))
        whole, without = (
            exact_sizes(GRAPHS, range(5), sources, 0.6, 0.3, immune)[-1]
            for immune in ([], [removed])
        )
        exact += 0.2 ** len(sources) * 0.8 ** (5 - len(sources)) * (whole - without)
    losses = removal_runs(SNAPS, 0.6, 0.3, runs=20_000, source_share=0.2, start=0)[removed]
    assert abs(losses.mean() - exact) < 4 * losses.sem()


@pytest.mark.parametrize("start", [0, 1, 3, None])
@pytest.mark.parametrize("immune", [[], [1], [2, 0, 2]])
def test_starts_and_immunity_match_exact_enumeration(exact_sizes, start, immune):
    starts = range(len(GRAPHS)) if start is None else [start]
    exact = [
        np.mean([exact_sizes(GRAPHS[t:], range(5), {i}, 0.6, 0.3, set(immune))[-1] for t in starts])
        for i in range(5)
    ]
    options = {"runs": 10_000, "start": start, "immune": immune}
    runs = outbreak_runs(SNAPS, 0.6, 0.3, **options)
    assert (abs(runs.mean() - exact) <= 4 * runs.sem() + 1e-12).all()
    end = outbreak_curve(SNAPS, 3, 0.6, 0.3, **options).iloc[-1]
    assert abs(end["size"] - exact[3]) <= 4 * end["error"]


def test_sizes_and_the_default_ranking_ask_about_any_start():
    chain = tn.Events.from_records([("a", "b", 0), ("b", "c", 1)]).snapshots(1)
    others = tn.outbreak_sizes(chain, 0.5, 0.2, runs=20_000) - 1
    assert others.tolist() == pytest.approx([0.375, 0.7, 0.45], abs=0.02)
    assert others.to_dict() == pytest.approx(
        tn.rank(chain, beta=0.5, gamma=0.2).to_dict(), abs=0.02
    )


@pytest.mark.parametrize("simulate", [outbreak_runs, removal_runs])
def test_runs_start_at_any_time_by_default(simulate):
    by_default = simulate(SNAPS, 0.6, 0.3)
    assert by_default.equals(simulate(SNAPS, 0.6, 0.3, start=None))
    assert not by_default.equals(simulate(SNAPS, 0.6, 0.3, start=0))


def test_nobody_is_infected_before_the_start():
    curve = outbreak_curve(SNAPS, iter([0]), 1, 0, start=3, steps=2)
    assert curve["size"].tolist() == [0] * 6 + [1, 2, 3]
    states = outbreak_states(SNAPS, 0, 1, 0, start=1, immune=4)
    assert ["".join(row) for row in states.to_numpy()] == [
        "SSSSR",
        "ISSSR",
        "IISSR",
        "IISSR",
        "IIISR",
    ]


def test_removing_an_immune_node_prevents_nothing():
    lost = removal_runs(SNAPS, source_share=1, immune=[2]).mean()
    assert lost.tolist() == [1, 1, 0, 1, 1]


def test_unknown_immune_nodes_and_other_inputs_are_refused():
    with pytest.raises(ValueError, match="node 'zed'"):
        tn.outbreak_sizes(SNAPS, immune=["zed"])
    with pytest.raises(ValueError, match="on events or on snapshots"):
        tn.outbreak_sizes(SNAPS.events.to_frame())
