import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.replication import Claim, Measured, Verdict, claims_of, judge, osam, scorecard

needs_data = pytest.mark.datasets(*osam.SIZES)


def claims_in(*places):
    return [claim for claim in claims_of("osam") if claim.where in places]


def random_events(seed):
    rows = np.random.default_rng(seed).integers([7, 7, 4], size=(60, 3))
    return tn.Events.from_records(rows.tolist())


def test_the_toy_is_reproduced_and_listing_claims_reads_no_data(monkeypatch):
    osam.layers.cache_clear()
    monkeypatch.setattr(tn.datasets, "load", pytest.fail)
    assert scorecard(claims_in("section 3.4"))["verdict"].tolist() == [Verdict.REPRODUCED]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", osam.METHODS)
def test_without_self_loops_the_matrix_is_the_librarys(method, seed):
    snaps = random_events(seed).snapshots(1)
    ours = osam.looped_matrix(snaps, method, omega=1, diagonal=0, degree=0)
    np.testing.assert_allclose(ours.toarray(), tn.supra_adjacency(snaps, method).toarray())


@pytest.mark.parametrize("seed", range(3))
def test_self_loops_count_as_in_networkx(seed):
    events = random_events(seed)
    graphs = [nx.from_pandas_edgelist(rows) for _, rows in events.to_frame().groupby("time")]
    for graph in graphs:
        graph.add_nodes_from(range(7))
    a = [nx.to_numpy_array(graph, range(7)) for graph in graphs]
    blocks = osam.looped_matrix(events.snapshots(1), "osam").toarray().reshape(4, 7, 4, 7)
    for t, graph in enumerate(graphs):
        k = [graph.degree[node] for node in range(7)]
        np.testing.assert_allclose(blocks[t, :, t], a[t] * np.add.outer(k, k))
        for u in {t - 1, t + 1} & {*range(4)}:
            kept = (a[t] * a[u]).sum(axis=1) / np.maximum(a[u].sum(axis=1), 1)
            np.testing.assert_allclose(blocks[t, :, u], np.diag(kept))


def test_an_unknown_model_is_refused():
    with pytest.raises(ValueError, match="ssam"):
        osam.ranking(random_events(0).snapshots(1), "degree")


def test_gains_from_places():
    sizes = pd.Series(np.arange(12.0) ** 2)
    assert osam.GAINS["place"](sizes).tolist() == list(range(1, 13))
    assert osam.GAINS["top ten"](sizes).tolist() == [0, 0, *range(1, 11)]


@pytest.mark.parametrize(
    ("margins", "verdict"),
    [
        ([0.1, 1, 50], Verdict.REPRODUCED),
        ([-0.1, -1, -50], Verdict.NOT_REPRODUCED),
        ([-0.1, 5, 6], Verdict.WITHIN_SPREAD),
        ([0.1, -5, -6], Verdict.WITHIN_SPREAD),
    ],
)
def test_an_order_is_settled_only_if_every_setting_agrees(margins, verdict):
    assert judge(Claim("OSAM", "", "", "a > b"), osam.over_settings(pd.Series(margins))) == verdict


def test_fig_5_is_judged_by_the_order_of_the_nodes(monkeypatch):
    sizes = pd.DataFrame([[9, 7, 6, 1], [5, 7, 6, 8]], columns=[60, 23, 35, 25])
    monkeypatch.setattr(osam.orders, "single_sources", lambda *_: sizes)
    monkeypatch.setattr(osam.orders, "paper_numbers", lambda _: {})
    found = [f(None).tolist() for where, _, f in osam.comparisons("dept3") if where == "Fig. 5"]
    assert found == [[2, -2], [5, -2]]


def test_the_printed_scores_pass_our_test_of_their_order_and_their_reverse_fails(monkeypatch):
    printed = pd.DataFrame(osam.NDCG.values(), columns=osam.METHODS)
    [claim, *_] = claims_in("Table 5")
    for table, verdict in ((printed, Verdict.REPRODUCED), (-printed, Verdict.NOT_REPRODUCED)):
        monkeypatch.setattr(osam.orders, "qualities", lambda *_, table=table: table)
        assert judge(claim, claim.recompute()) == verdict


def test_a_constant_and_another_methods_values_fail():
    lists = claims_in("Table 2", "Table 3", "Table 4")
    wrong = [judge(a, b.printed) for a in lists for b in lists if a is not b]
    numbers = [claim for claim in claims_of("osam") if isinstance(claim.printed, int)]
    wrong += [judge(claim, Measured(100)) for claim in numbers]
    assert set(wrong) == {Verdict.NOT_REPRODUCED}
    values = [claim for claim in claims_in("Table 5") if isinstance(claim.printed, tuple)]
    assert [judge(claim, claim.printed) for claim in values] == [Verdict.NOT_CHECKABLE] * 3


@needs_data
def test_the_lists_match_place_by_place_but_for_two_of_enrons():
    card = scorecard(claims_in("Table 2", "Table 3", "Table 4"))
    misses = card[card["verdict"] != Verdict.REPRODUCED]
    assert len(card) == 9 and misses["recomputed"].tolist() == ["107, 127, 51, 129, 92"]


@needs_data
def test_table_1_differs_only_in_workspaces_events_and_last_day():
    card = scorecard(claims_in("Table 1"))
    slips = card[card["verdict"] != Verdict.REPRODUCED]
    assert slips["verdict"].tolist() == [Verdict.AFTER_ERRATUM, Verdict.NOT_REPRODUCED]
    assert slips["recomputed"].tolist() == ["9827", "5"]


@needs_data
@pytest.mark.parametrize("method", osam.METHODS)
def test_a_real_ranking_matches_a_dense_solver(method):
    snaps = osam.layers("enron")[4:7]
    values, vectors = np.linalg.eig(osam.looped_matrix(snaps, method).toarray())
    expected = np.abs(vectors[:, values.real.argmax()]).reshape(3, -1).mean(axis=0)
    np.testing.assert_allclose(osam.ranking(snaps, method).sort_index(), expected, atol=1e-9)


@needs_data
def test_with_certain_infection_coverage_is_what_time_respecting_paths_reach():
    snaps = osam.layers("workspace")
    reached = np.eye(len(snaps.nodes), dtype=bool)
    for t in range(len(snaps)):
        reached |= snaps.adjacency(t) @ reached > 0
    sizes = osam.single_sources("workspace", osam.Sweep((1.0,), (0.0,), runs=2))
    assert sizes.loc[False, 1.0, 0.0].tolist() == reached.sum(axis=0).tolist()


@needs_data
def test_the_sweep_leaves_out_settings_in_which_the_leaders_tie():
    sweep = osam.Sweep((0.02, 1.0), (0.1,), runs=20)
    assert osam.single_sources("workspace", sweep).index.unique(1).tolist() == [0.02]
