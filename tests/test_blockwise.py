import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import tempnet as tn
from tempnet import blockwise
from tempnet.blockwise import Blockwise

KARATE = nx.to_numpy_array(nx.karate_club_graph(), weight=None)
LAZY = tn.indices.common_neighbours(KARATE)
DENSE = KARATE @ KARATE * (1 - np.eye(34))


ROW = st.integers(-34, 33)
PART = ROW | st.slices(34) | st.lists(ROW, min_size=3, max_size=3) | st.just(KARATE[0] > 0)


@given(PART | st.tuples(PART, PART) | st.sampled_from([KARATE > 0, np.s_[..., 2], np.s_[None, 2]]))
def test_indexing_agrees_with_numpy(key):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blockwise, "BLOCK_ENTRIES", 100)
        try:
            expected = DENSE[key]
        except IndexError:
            with pytest.raises(IndexError):
                LAZY[key]
        else:
            np.testing.assert_array_equal(LAZY[key], expected, strict=True)


@pytest.mark.parametrize(
    "operation",
    [
        lambda m: 2 * m - m / 4 + -m,
        lambda m: np.float64(3) * m,
        lambda m: sum([m] * 2000),
        lambda m: m + 1,
        lambda m: KARATE - m,
        lambda m: m * m @ KARATE,
        lambda m: m > 2,
        lambda m: m.T.sum(axis=0) / m.max(),
        lambda m: csr_array(KARATE) @ m,
        lambda m: csr_array(KARATE) - m,
        lambda m: m + csr_array(np.triu(KARATE)),
        lambda m: m + csr_array(np.eye(34)),
        np.log1p,
        np.sum,
        np.triu,
    ],
)
def test_arithmetic_agrees_with_numpy(operation):
    np.testing.assert_allclose(operation(LAZY), operation(DENSE))


def test_sums_and_a_few_rows_need_no_dense_array():
    path = nx.to_scipy_sparse_array(nx.path_graph(12_000))
    total = star = tn.indices.adamic_adar(path)
    total += star / 2 + path
    two_steps = 1.5 / np.log(2)
    assert total[0, 2] == pytest.approx(two_steps)
    assert total[5, 3:8] == pytest.approx([two_steps, 1, 0, 1, two_steps])
    assert total[[0, 1], [2, 0]] == pytest.approx([two_steps, 1])
    assert total[:, 0].sum() == total[:1].sum() == pytest.approx(1 + two_steps)
    with pytest.raises(ValueError, match="limit"):
        total[1:]
    with pytest.raises(ValueError, match="limit"):
        np.asarray(total)


def test_the_documented_functions_compose_into_oesmnie():
    snaps, forecasting = tn.toys.oesmnie_events().snapshots(1), tn.forecasting
    rates = forecasting.entropy_rates(forecasting.entropy_sums(snaps), 0.5)
    scores = forecasting.smooth([forecasting.gravity_similarity(c) for c in snaps], rates)
    assert round(scores[0, 2], 4) == 1.2117


SNAPS = tn.toys.osam_events().snapshots(1)


@pytest.mark.parametrize("name", tn.forecasting.FORECASTERS)
def test_a_forecast_is_the_matrix_that_predict_labels(name):
    result = tn.forecasting.FORECASTERS[name](SNAPS)
    expected = tn.predict(SNAPS, name).to_numpy()
    np.testing.assert_allclose((result + 2 * result).toarray(), 3 * expected)
    assert result[0, 2] == pytest.approx(expected[0, 2])
    np.testing.assert_allclose(tn.Scores(SNAPS.nodes, result), expected)


def test_a_readers_method_may_add_forecasts_or_use_a_part_of_the_past():
    counts, edgebank = tn.forecasting.counts, tn.forecasting.edgebank
    # Nodes 1 and 3 meet once in each of the three snapshots.
    assert tn.predict(SNAPS, lambda past: counts(past) + edgebank(past))[1, 3] == 4
    assert tn.predict(SNAPS, lambda past: counts(past[-2:]))[1, 3] == 2


@pytest.mark.filterwarnings("ignore:invalid value", "ignore:divide by zero")
@pytest.mark.parametrize(
    "method",
    [
        lambda past: tn.indices.jaccard(past[-1]) * np.nan,
        lambda past: tn.indices.jaccard(past[-1]) * np.inf,
        lambda past: tn.indices.jaccard(past[-1]) / np.nan,
        lambda past: Blockwise.of(past[-1] * np.nan),
        lambda past: Blockwise.of(np.full((4, 4), np.nan)),
        lambda past: Blockwise.weighted_sum(4, [(np.nan, past[-1])]),
        lambda past: Blockwise(4, lambda rows: np.full((4, 4), np.nan)[rows]),
    ],
)
@pytest.mark.parametrize("call", [tn.predict, tn.evaluate, tn.evaluation.last_snapshot_test])
def test_a_recipe_that_gives_nan_is_refused_as_an_array_is(call, method):
    with pytest.raises(ValueError, match="NaN"):
        call(SNAPS, method)


def test_the_diagonal_is_ignored_and_the_given_array_is_left_alone():
    given = np.where(np.eye(5), np.nan, 1)
    np.testing.assert_array_equal(Blockwise(5, lambda rows: given[rows]), 1 - np.eye(5))
    assert np.isnan(given.diagonal()).all()


def test_rows_of_the_wrong_width_are_refused():
    with pytest.raises(ValueError, match="whole rows"):
        Blockwise(5, lambda rows: np.ones((5, 1))).toarray()


@pytest.mark.parametrize("nodes", [[], [33], [0, 5, 6, 20], list(range(34))])
def test_an_embedded_matrix_is_zero_outside_its_nodes(nodes, monkeypatch):
    monkeypatch.setattr(blockwise, "BLOCK_ENTRIES", 100)
    nodes = np.array(nodes, dtype=int)
    expected = np.zeros((34, 34))
    expected[np.ix_(nodes, nodes)] = DENSE[np.ix_(nodes, nodes)]
    np.testing.assert_array_equal(Blockwise.embed(DENSE[np.ix_(nodes, nodes)], nodes, 34), expected)


def test_a_graph_in_place_of_its_matrix_is_named_as_the_mistake():
    with pytest.raises(ValueError, match="weight_matrix"):
        tn.indices.jaccard(nx.path_graph(3))
