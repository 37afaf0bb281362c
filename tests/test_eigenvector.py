import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import tempnet as tn
from tempnet.eigenvector import eigenvector_centrality, snapshot_centralities
from tests.strategies import random_snapshots, snapshots
from tests.twins import projected_ones


def centrality(graph):
    return eigenvector_centrality(nx.to_scipy_sparse_array(graph))


def assert_matches_dense_solver(snaps):
    expected = [projected_ones(snaps.adjacency(t).toarray()) for t in range(len(snaps))]
    np.testing.assert_allclose(snapshot_centralities(snaps).T, expected, atol=1e-9, rtol=0)


def test_a_repeated_eigenvalue_is_shared_evenly_on_every_call():
    graph = nx.Graph([(0, 1), (1, 2), (3, 4), (4, 5)])
    assert centrality(graph).round(4).tolist() == [0.3536, 0.5, 0.3536] * 2
    assert centrality(graph).tolist() == centrality(graph).tolist()


def test_a_star_does_not_oscillate():
    assert centrality(nx.star_graph(4)).round(4).tolist() == [0.7071] + [0.3536] * 4


@pytest.mark.parametrize("size", [20, 60, 400])
def test_a_path_has_the_sine_profile(size):
    sine = np.sqrt(2 / (size + 1)) * np.sin(np.pi * np.arange(1, size + 1) / (size + 1))
    np.testing.assert_allclose(centrality(nx.path_graph(size)), sine, atol=1e-9, rtol=0)


@pytest.mark.parametrize(
    "graph",
    [
        nx.disjoint_union(nx.cycle_graph(40), nx.star_graph(4)),
        nx.disjoint_union(nx.star_graph(49), nx.complete_graph(8)),
        nx.complete_bipartite_graph(30, 7),
        nx.lollipop_graph(20, 40),
        nx.barbell_graph(15, 2),
        nx.random_labeled_tree(300, seed=1),
        nx.empty_graph(3),
    ],
)
def test_awkward_graphs_match_a_dense_solver(graph):
    expected = projected_ones(nx.to_numpy_array(graph))
    np.testing.assert_allclose(centrality(graph), expected, atol=1e-9, rtol=0)


@given(snapshots)
def test_small_snapshots_match_a_dense_solver(snaps):
    assert_matches_dense_solver(snaps)


@pytest.mark.parametrize("events", [1500, 2500, 12_000])
def test_many_sparse_snapshots_match_a_dense_solver(events, monkeypatch):
    monkeypatch.setattr("tempnet._internal.batched_solver.BATCH_ROWS", 1000)
    assert_matches_dense_solver(random_snapshots(120, events, 25))


@pytest.mark.datasets("dept3")
def test_every_week_of_real_email_matches_a_dense_solver():
    assert_matches_dense_solver(tn.datasets.load("dept3").snapshots("7D"))
