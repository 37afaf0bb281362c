from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import tempnet as tn
from tempnet.centrality import MODELS, RANKERS, couple_layers, supra, supra_centrality

TOY = tn.toys.osam_events().snapshots(1)


def snapshots_of(records):
    return tn.Events.from_records(records).snapshots(1)


def random_snapshots(seed, nodes=12, layers=5, events=120):
    rng = np.random.default_rng(seed)
    return snapshots_of(rng.integers(0, [nodes, nodes, layers], (events, 3)).tolist())


def plain_matrix(snaps, model):
    n, layers = len(snaps.nodes), [snaps.adjacency(t).toarray() for t in range(len(snaps))]
    matrix = np.zeros((n * len(snaps),) * 2)
    for t, a in enumerate(layers):
        k = a.sum(axis=1)
        here = slice(t * n, t * n + n)
        matrix[here, here] = a * np.add.outer(k, k) if model == "osam" else a
        for u in {t - 1, t + 1} & set(range(len(snaps))):
            for i in range(n):
                kept, there = a[i] @ layers[u][i], layers[u][i].sum()
                divisor = there if model == "osam" else np.sqrt(k[i] * there)
                matrix[t * n + i, u * n + i] = 1 if model == "sam" else kept and kept / divisor
    return matrix


records = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, 3)), min_size=1)


@given(records, st.sampled_from(list(MODELS)))
def test_matrix_and_eigenvector_of_any_small_network(records, model):
    snaps = snapshots_of(records)
    matrix = plain_matrix(snaps, model)
    np.testing.assert_allclose(tn.supra_adjacency(snaps, model).toarray(), matrix)
    vector = supra_centrality(snaps, model).to_numpy().T.ravel()
    value = np.linalg.eigvals(matrix).real.max()
    np.testing.assert_allclose(matrix @ vector, value * vector, rtol=1e-9)
    assert np.linalg.norm(vector) == pytest.approx(float(matrix.any()))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("vector", ["right", "left", "singular"])
def test_vectors_match_a_dense_solver(model, vector):
    snaps = random_snapshots(1)
    matrix = plain_matrix(snaps, model)
    problem = {"right": matrix, "left": matrix.T, "singular": matrix.T @ matrix}[vector]
    values, vectors = np.linalg.eig(problem)
    expected = np.abs(vectors[:, values.real.argmax()]).reshape(len(snaps), -1).T
    np.testing.assert_allclose(supra_centrality(snaps, model, vector=vector), expected, atol=1e-10)


def test_each_of_120_layers_is_accurate_where_floats_underflow():
    rng = np.random.default_rng(0)
    pairs = [(u, v) for u in range(4) for v in range(u)]
    quiet = [(*pair, t) for t in range(1, 120) for pair in pairs if rng.random() < 0.8]
    hub = [(0, leaf, 0) for leaf in range(1, 150)]
    snaps = snapshots_of(hub + quiet + [(0, 1, t) for t in range(1, 120)])
    entries = tn.supra_adjacency(snaps, "osam").tocoo()
    used, (rows, columns) = np.unique(np.array(entries.coords), return_inverse=True)
    weights = np.vectorize(Decimal)(entries.data)
    with localcontext(prec=30):
        x = np.array([Decimal(int(row == 0)) for row in used])
        for _ in range(330):
            x = 600 * x + np.add.reduceat(weights * x[columns], np.unique(rows, True)[1])
        table = np.zeros(entries.shape[0], dtype=object)
        table[used] = x
        table = table.reshape(len(snaps), -1).T
        assert table[:, -1].sum() / table.sum() < Decimal("1e-330")
        expected = (table / table.sum(axis=0)).astype(float)
    np.testing.assert_allclose(supra_centrality(snaps, per_layer=True), expected, rtol=1e-9)


def test_couplings_may_be_dense_or_sparse():
    above = np.array([[1.0, 0, 0, 2], [0, 3, 0, 0]])
    matrix = couple_layers(TOY, 0, sparse.coo_array(above), 2 * above).toarray()
    assert np.array_equal(matrix, np.diag(above.ravel(), 4) + np.diag(2 * above.ravel(), -4))


def test_twin_layers_apart_share_the_eigenvector():
    layer = [(0, 1), (1, 2), (2, 3), (1, 3)]
    half = [(*pair, 0) for pair in layer] + [(0, 1, 1)]
    table = supra_centrality(snapshots_of(half + [(u, v, t + 3) for u, v, t in half]))
    np.testing.assert_allclose(table[[0, 1]], table[[3, 4]])
    assert table[0].min() > 0 == table[2].max()


def test_forward_coupling_of_equal_layers_leaves_only_the_last():
    snaps = snapshots_of([(u, v, t) for t in range(50) for u, v in [(0, 1), (0, 2)]])
    table = supra_centrality(snaps, lambda snaps: couple_layers(snaps, 1, above=0, below=1))
    np.testing.assert_allclose(table[49], [0.5**0.5, 0.5, 0.5])
    assert not table.iloc[:, :49].any(axis=None)


def test_strong_coupling_gives_a_sine_in_time_and_a_weighted_aggregate():
    snaps = random_snapshots(2)
    sine = np.sin(np.pi * np.arange(1, 6) / 6)
    blend = sum(s**2 * snaps.adjacency(t).toarray() for t, s in enumerate(sine))
    expected = np.outer(np.abs(np.linalg.eigh(blend)[1][:, -1]), sine / np.linalg.norm(sine))
    np.testing.assert_allclose(supra_centrality(snaps, "sam", omega=1e4), expected, atol=1e-4)


@pytest.mark.parametrize("method", RANKERS)
class TestEveryRanking:
    def test_shape_order_and_repeatability(self, method):
        snaps = random_snapshots(3)
        ranking = tn.rank(snaps, method)
        assert (ranking.name, ranking.index.name) == ("score", "node")
        assert sorted(ranking.index) == snaps.nodes
        assert ranking.is_monotonic_decreasing
        pd.testing.assert_series_equal(ranking, tn.rank(snaps, method), check_exact=True)

    def test_hub_first_and_isolated_node_last(self, method):
        star = [("hub", leaf, t) for leaf in "dcba" for t in (0, 2)]
        order = tn.rank(snapshots_of([*star, ("alone", "alone", 0)]), method).index
        assert (order[0], order[-1]) == ("hub", "alone")

    @pytest.mark.parametrize("last", [0, 2])
    def test_with_no_links_all_tie(self, method, last):
        ranking = tn.rank(snapshots_of([("b", "b", 0), ("a", "a", last)]), method)
        assert ranking.index.tolist() == ["a", "b"]
        assert ranking["a"] == pytest.approx(ranking["b"])


@pytest.mark.parametrize("model", MODELS)
def test_one_layer_and_ties_by_label(model):
    ranking = tn.rank(snapshots_of([(9, leaf, 0) for leaf in (7, 3, 20, 1)]), model)
    assert ranking.index.tolist() == [9, 1, 3, 7, 20]
    np.testing.assert_allclose(ranking, [0.5**0.5, *[8**-0.5] * 4])


@pytest.mark.parametrize(
    "scores", [[0, 5, 5, 9], {4: 9, 3: 5, 2: 5, 1: 0}, pd.Series([9, 5, 5, 0], [4, 3, 2, 1])]
)
def test_a_readers_function(scores):
    ranking = tn.rank(TOY, lambda snaps, given: given, given=scores)
    assert list(ranking.items()) == [(4, 9), (2, 5), (3, 5), (1, 0)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tn.rank(TOY, "osm"), "Did you mean 'osam'"),
        (lambda: tn.rank(TOY[:0], "osam"), "at least one snapshot"),
        (lambda: tn.supra_adjacency(TOY.events), "at least one snapshot"),
        (lambda: tn.rank(TOY, "sam", omega=-1), "omega must be"),
        (lambda: tn.rank(TOY, "sam", omega=np.nan), "omega must be"),
        (lambda: tn.rank(TOY, "osam", omega=1), "omega"),
        (lambda: tn.rank(TOY, "osam", vector="top"), "unknown vector"),
        (lambda: tn.rank(TOY, lambda snaps: [1, 2]), "must return 4 scores"),
        (lambda: tn.rank(TOY, lambda snaps: {1: 2.0}), "node 2 no finite score"),
        (lambda: tn.supra_adjacency(TOY, lambda snaps: np.eye(4)), "12×12"),
        (lambda: couple_layers(TOY, [1, 2], 0, 0), r"weights must .* \(8,\)"),
        (lambda: couple_layers(TOY, 1, sparse.eye_array(4), 0), r"above must .* \(2, 4\)"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COUPLINGS"])
def test_size_limits(monkeypatch, limit):
    monkeypatch.setattr(supra, limit, 5)
    with pytest.raises(ValueError, match="use longer windows"):
        tn.rank(TOY, "sam")
