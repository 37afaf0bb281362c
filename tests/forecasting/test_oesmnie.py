from functools import reduce

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse.csgraph import shortest_path

import tempnet as tn
from tempnet.eigenvector import eigenvector_centrality
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.forecasting.gravity import gravity_similarity, hop_distances, snapshot_distances
from tempnet.forecasting.oesmnie import entropy_sums
from tempnet.forecasting.smoothing import smooth, smoothing_weights
from tests.strategies import random_snapshots, snapshots

rates = st.floats(0, 1)


def plain_entropy(counts):
    return np.array([stats.entropy(row) if row.any() else 0.0 for row in counts.toarray()])


def plain_gravity(counts, mass, power=2):
    distances = shortest_path(counts, unweighted=True)
    np.fill_diagonal(distances, np.inf)
    return np.where(np.isfinite(distances), np.outer(mass, mass) / distances**power, 0)


def plain_oesmnie(snaps, alpha, entropy=True, centrality=True, power=2, adaptive=True):
    sums = [plain_entropy(counts).sum() for counts in snaps]
    scores = None
    for counts, total in zip(snaps, sums, strict=True):
        mass = entropy * plain_entropy(counts) + centrality * eigenvector_centrality(counts)
        gravity = plain_gravity(counts, mass, power)
        rate = (alpha * total / max(sums) if max(sums) else 0) if adaptive else alpha
        scores = gravity if scores is None else rate * gravity + (1 - rate) * scores
    return scores


@given(snapshots)
def test_entropy_matches_scipy_and_is_at_most_ln_k(snaps):
    for counts, total in zip(snaps, entropy_sums(snaps), strict=True):
        entropy = interaction_entropy(counts)
        np.testing.assert_allclose(entropy, plain_entropy(counts), atol=1e-12)
        assert (entropy <= np.log(np.maximum(np.diff(counts.indptr), 1)) + 1e-12).all()
        assert total == pytest.approx(entropy.sum())


@pytest.mark.parametrize(
    "graph", [nx.path_graph(300), nx.gnm_random_graph(200, 190, seed=0), nx.empty_graph(2)]
)
def test_hop_distances_match_scipy_beyond_255_hops_and_across_components(graph):
    adjacency = nx.to_scipy_sparse_array(graph, dtype=float)
    np.testing.assert_array_equal(hop_distances(adjacency), shortest_path(adjacency.toarray()))


@given(snapshots)
def test_snapshot_distances_match_scipy(snaps):
    for counts, (active, hops) in zip(snaps, snapshot_distances(snaps), strict=True):
        expected = shortest_path(counts, unweighted=True)[np.ix_(active, active)]
        np.testing.assert_array_equal(hops, np.nan_to_num(expected, posinf=0))


def test_gravity_matches_the_formula_on_a_network_of_many_components():
    counts = random_snapshots(500, 600, 1)[0]
    mass = np.random.default_rng(0).random(counts.shape[0])
    expected = plain_gravity(counts, mass)
    np.testing.assert_allclose(gravity_similarity(counts, mass).toarray(), expected)


@given(st.lists(st.tuples(st.floats(-9, 9), rates), min_size=1, max_size=12))
def test_smoothing_equals_its_recursion_and_its_weights_sum_to_one(steps):
    terms, each_rate = zip(*steps, strict=True)
    expected = reduce(lambda s, step: step[1] * step[0] + (1 - step[1]) * s, steps[1:], terms[0])
    assert smooth(terms, each_rate) == pytest.approx(expected, abs=1e-12)
    assert smoothing_weights(each_rate).sum() == pytest.approx(1)


@given(snapshots, rates, st.booleans(), st.booleans(), st.sampled_from([0, 1, 2]), st.booleans())
def test_oesmnie_and_its_ablations_match_plain_loops(snaps, alpha, entropy, central, power, adapt):
    options = {"entropy": entropy, "centrality": central, "power": power, "adaptive": adapt}
    scores = tn.predict(snaps, "oesmnie", alpha=alpha, **options)
    np.testing.assert_allclose(scores.to_numpy(), plain_oesmnie(snaps, alpha, **options), atol=1e-9)


@pytest.mark.parametrize("alpha", [-0.1, 1.5, float("nan"), "0.5"])
@pytest.mark.parametrize("method", ["oesmnie", "tbns", "gr", "cn"])
def test_alpha_outside_the_unit_interval_is_refused(method, alpha):
    with pytest.raises(ValueError, match="alpha must be a number in"):
        tn.predict(random_snapshots(5, 9, 2), method, alpha=alpha)
