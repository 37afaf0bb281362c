from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import tempnet as tn
from tempnet.blockwise import Blockwise
from tests.strategies import random_snapshots


def use_small_blocks(monkeypatch):
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", 50)


@given(st.integers(0, 1000), st.integers(0, 120), st.booleans(), st.booleans())
def test_top_equals_a_full_sort_with_ties_in_label_order(seed, k, new_only, in_blocks):
    rng = np.random.default_rng(seed)
    matrix, known = rng.integers(-1, 2, (2, 15, 15))
    matrix, known = matrix + matrix.T, (known + known.T) > 0
    pairs = [pair for pair in combinations(range(15), 2) if not (new_only and known[pair])]
    expected = [(*pair, matrix[pair]) for pair in sorted(pairs, key=lambda pair: -matrix[pair])]
    with pytest.MonkeyPatch.context() as monkeypatch:
        if in_blocks:
            use_small_blocks(monkeypatch)
        top = tn.Scores(list(range(15)), matrix, sparse.csr_array(known)).top(k, new_only=new_only)
    assert list(top.itertuples(index=False, name=None)) == expected[:k]


@pytest.mark.parametrize("method", tn.forecasting.FORECASTERS)
def test_every_forecast_is_the_same_in_small_blocks(method, monkeypatch):
    snaps = random_snapshots(24, 130, 5)
    whole = tn.predict(snaps, method).to_numpy()
    assert (whole == whole.T).all() and not whole.diagonal().any() and whole.any()
    use_small_blocks(monkeypatch)
    scores = tn.predict(snaps, method)
    np.testing.assert_allclose(scores.to_numpy(), whole, atol=1e-12)
    assert scores[17, 3] == pytest.approx(whole[17, 3])
    assert scores.top(5)["score"].tolist() == pytest.approx(np.sort(whole, axis=None)[:-11:-2])


def test_changing_the_array_leaves_the_scores_alone():
    scores = tn.Scores([1, 2], np.array([[0, 3], [3, 0]]))
    scores.to_numpy()[:] = 0
    assert scores[1, 2] == 3


def test_a_labelled_table_is_read_by_its_labels():
    table = pd.DataFrame([[0, 1, 2], [1, 0, 3], [2, 3, 0]], index=[*"cba"], columns=[*"cba"])
    assert tn.Scores([*"abc"], table)["a", "b"] == 3


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        (np.zeros((3, 3)), "2×2"),
        (None, "NoneType"),
        (np.array([[0, np.nan], [np.nan, 0]]), "NaN"),
        (np.array([[0, 1], [2, 0]]), "symmetric"),
        (sparse.csr_array([[0, 1], [0, 0]]), "symmetric"),
    ],
)
def test_a_bad_result_of_a_readers_method_is_named(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        tn.Scores([1, 2], matrix)


def test_an_unknown_node_is_named():
    with pytest.raises(ValueError, match="unknown node '1'"):
        tn.Scores([1, 2], np.zeros((2, 2)))["1", 2]


def test_a_dense_result_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="limit is 10,000"):
        Blockwise.of(sparse.eye_array(10_001)).toarray()


def test_a_link_predictor_lists_missing_links_as_networkx_does_and_a_forecast_all_pairs():
    karate = nx.karate_club_graph()
    scores = tn.similarity(karate)
    expected = sorted(score for *_, score in nx.resource_allocation_index(karate))[:-11:-1]
    assert scores.top()["score"].tolist() == pytest.approx(expected)
    assert karate.has_edge(*scores.top(1, new_only=False).iloc[0, :2])
    assert tn.predict(tn.toys.osam_events().snapshots(1), "counts").top(1)["score"][0] == 3


@pytest.mark.parametrize("node", [0, 16, 33])
def test_one_nodes_partners_match_networkx(node, monkeypatch):
    use_small_blocks(monkeypatch)
    karate = nx.karate_club_graph()
    missing = [(node, other) for other in nx.non_neighbors(karate, node)]
    expected = sorted(nx.preferential_attachment(karate, missing), key=lambda r: (-r[2], r[1]))
    top = tn.similarity(karate, "pa").top(5, node=node)
    assert list(top.itertuples(index=False, name=None)) == expected[:5]


def test_sums_and_multiples_of_scores_keep_their_labels():
    snaps = tn.toys.osam_events().snapshots(1)
    counts, recency = tn.predict(snaps, "counts"), tn.predict(snaps, "recency")
    mean = np.float64(0.5) * counts + recency / 2
    assert mean[1, 4] == (2 + 0.5) / 2
    assert mean.top(1).to_numpy().tolist() == [[1, 3, 2]]
    assert mean.top(6, new_only=True)[["source", "target"]].to_numpy().tolist() == [[1, 2], [2, 3]]
    assert (tn.forecasting.counts(snaps) - sum([counts, counts]))[1, 3] == -3
    np.testing.assert_array_equal((counts > 1).to_numpy(), snaps.aggregate().toarray() > 1)


@pytest.mark.parametrize("nodes", ["xyz", "ab"])
def test_scores_for_different_nodes_do_not_add(nodes):
    one, other = (tn.Scores(list(n), np.ones((len(n), len(n)))) for n in ("abc", nodes))
    with pytest.raises(ValueError, match="different nodes"):
        one + other
    with pytest.raises(ValueError, match="different nodes"):
        one * other


def test_arithmetic_on_a_recent_slice_keeps_the_pairs_that_were_silent_in_it():
    records = [("a", "b", 0), ("a", "b", 0), ("a", "c", 0), ("c", "d", 1)]
    snaps = tn.Events.from_records(records).snapshots(1)
    recent = tn.predict(snaps[-1:], "counts")
    assert (recent + 1)["a", "b"] == 1
    assert len((recent + 1).top()) == 1
    for whole in (snaps.aggregate(), tn.forecasting.counts(snaps), tn.predict(snaps, "counts")):
        assert (recent + whole).top(1).to_numpy().tolist() == [["a", "b", 2]]
