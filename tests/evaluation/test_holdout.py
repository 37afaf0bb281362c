import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import average_precision_score, roc_auc_score

import tempnet as tn
from tempnet import blockwise
from tempnet.evaluation.cross_validation import link_folds
from tempnet.evaluation.holdout import hide_links, last_snapshot_test, separate
from tempnet.graphs import weight_matrix

KARATE_WEIGHTS = nx.to_scipy_sparse_array(nx.karate_club_graph())
#: The score of the pair x < y reads as the digits "xy".
NAMED = np.array([[10 * min(x, y) + max(x, y) for y in range(4)] for x in range(4)])


def links(*pairs):
    graph = nx.empty_graph(4)
    graph.add_edges_from(pairs)
    return nx.to_scipy_sparse_array(graph)


@pytest.mark.parametrize("entries", [4, 100])
def test_true_links_are_never_negatives(entries, monkeypatch):
    monkeypatch.setattr(blockwise, "BLOCK_ENTRIES", entries)
    result = separate(NAMED, links((0, 2)), links((0, 1), (1, 2), (2, 3)))
    assert (result.positives.tolist(), result.negatives.tolist()) == ([2], [3, 13])


def test_a_split_shares_out_whole_links():
    train, test = hide_links(KARATE_WEIGHTS)
    assert (train.nnz // 2, test.nnz // 2) == (62, 16)
    assert not train.multiply(test).nnz
    assert not (train + test != KARATE_WEIGHTS).nnz
    assert not (test != test.T).nnz
    assert not (test != hide_links(KARATE_WEIGHTS.toarray(), seed=0).test).nnz


def test_every_link_is_as_likely_to_be_hidden():
    path = links((0, 1), (1, 2), (2, 3))
    hidden = sum(hide_links(path, 1 / 3, seed).test for seed in range(150))
    assert sparse.triu(hidden).data.tolist() == pytest.approx([50] * 3, abs=20)


@pytest.mark.parametrize(("share", "hidden"), [(0, 1), (1, 77)])
def test_each_side_keeps_a_link(share, hidden):
    assert hide_links(KARATE_WEIGHTS, share).test.nnz == 2 * hidden


def test_a_forecaster_sees_nothing_of_the_last_snapshot():
    records = [(0, 1, 0), (1, 2, 1), (0, 1, 2), (2, 3, 2)]
    seen = []

    def spy(history):
        seen.append((len(history), history.events.time.tolist(), history.aggregate().sum()))
        return NAMED

    result = last_snapshot_test(tn.Events.from_records(records).snapshots(1), spy)
    assert seen == [(2, [0, 1], 4)]
    assert (result.positives.tolist(), result.negatives.tolist()) == ([1, 23], [2, 3, 12, 13])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hide_links(links((0, 1))), "at least two links"),
        (lambda: hide_links(KARATE_WEIGHTS, 20), "share"),
        (lambda: separate(NAMED, KARATE_WEIGHTS), "34 nodes"),
        (lambda: separate(NAMED, links((0, 1)), links((0, 1), (1, 2))), "also a training link"),
        (lambda: last_snapshot_test(tn.toys.osam_events().snapshots(9), "cn"), "snapshot before"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


KARATE = nx.karate_club_graph()
_, WEIGHTS = weight_matrix(KARATE)


def test_each_link_is_hidden_exactly_once():
    folds = list(link_folds(WEIGHTS))
    assert (sum(fold.test for fold in folds) != WEIGHTS).nnz == 0
    assert all((fold.train + fold.test != WEIGHTS).nnz == 0 for fold in folds)
    assert {fold.test.nnz // 2 for fold in folds} == {7, 8}


def test_other_shares_draw_fresh_splits():
    folds = list(link_folds(WEIGHTS, folds=3, train_share=0.7))
    assert [fold.train.nnz // 2 for fold in folds] == [55] * 3
    assert (folds[0].test != folds[1].test).nnz


def test_measures_match_scikit_learn():
    table = tn.cross_validate(KARATE, ["wpa"], folds=3, seed=5)
    for row, (train, test) in zip(table.itertuples(), link_folds(WEIGHTS, 3, 5), strict=True):
        unknown = np.triu(train.toarray() == 0, 1)
        truth = test.toarray()[unknown] > 0
        scores = np.outer(train.sum(axis=1), train.sum(axis=1))[unknown]
        assert row.auc == pytest.approx(roc_auc_score(truth, scores))
        assert row.average_precision == pytest.approx(average_precision_score(truth, scores))


def test_an_oracle_has_the_precision_that_the_hidden_links_allow():
    table = tn.cross_validate(KARATE, {"oracle": lambda seen: WEIGHTS - seen}, 6, top=[10, 26])
    assert table.groupby("L")["precision"].mean().to_dict() == {10: 1, 26: 0.5}
    assert table["fold"].tolist() == np.repeat(range(6), 2).tolist()


def test_a_method_sees_no_hidden_link_and_cannot_disturb_another():
    def echo(seen):
        scores = seen.copy()
        seen.data[:] = 0
        return scores

    table = tn.cross_validate(KARATE, [echo, "wra"], folds=3).set_index("method")
    assert table.loc["echo", "auc"].tolist() == [0.5] * 3
    assert table.loc["wra", "auc"].tolist() == tn.cross_validate(KARATE, "wra", 3)["auc"].tolist()


def test_results_depend_on_the_seed_but_not_on_workers_or_insertion_order():
    methods = ["ccni_fcni_ds", "ra"]
    expected = tn.cross_validate(KARATE, methods, folds=4)
    reversed_graph = nx.Graph(list(KARATE.edges(data=True))[::-1])
    with joblib.parallel_config("threading"):
        parallel = tn.cross_validate(reversed_graph, methods, folds=4, n_jobs=2)
    pd.testing.assert_frame_equal(parallel, expected)
    assert not tn.cross_validate(KARATE, methods, folds=4, seed=1).equals(expected)


def test_unweighted_methods_pass_over_bad_weights():
    graph = KARATE.copy()
    graph[0][1]["weight"] = -1
    assert tn.cross_validate(graph, "ra", 2).equals(tn.cross_validate(KARATE, "ra", 2))
    with pytest.raises(ValueError, match="between 0 and 1"):
        tn.cross_validate(graph, ["ra", "wra"])


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"folds": 1}, "folds"),
        ({"folds": 79}, "at least 79 links"),
        ({"train_share": 1}, "train_share"),
        ({"train_share": 80}, "train_share"),
        ({"top": []}, "top"),
        ({"top": [10, 0]}, "top"),
        ({"methods": "wraa"}, "Did you mean"),
        ({"methods": lambda w: np.eye(2)}, "34×34"),
        ({"graph": nx.complete_graph(6)}, "every pair is linked"),
        ({"graph": nx.empty_graph(10_001)}, "limit"),
    ],
)
def test_bad_input(bad, message):
    with pytest.raises(ValueError, match=message):
        tn.cross_validate(**{"graph": KARATE, "methods": "wra"} | bad)
