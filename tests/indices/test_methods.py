"""What holds for every index."""

import networkx as nx
import numpy as np
import pytest

import tempnet as tn
from tempnet.indices import INDICES


@pytest.mark.parametrize("name", INDICES)
def test_isolated_nodes_score_zero_and_change_nothing_else(name, monkeypatch):
    weights = nx.to_numpy_array(nx.karate_club_graph())
    linked, padded = np.ix_(*[np.arange(1, 102, 3)] * 2), np.zeros((103, 103))
    padded[linked] = weights
    expected = np.zeros_like(padded)
    expected[linked] = INDICES[name](weights).toarray()
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", 2000)
    np.testing.assert_allclose(INDICES[name](padded).toarray(), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "options"),
    [*((name, {}) for name in INDICES), ("lrw", {"steps": 4}), ("lp", {"epsilon": 0})],
)
def test_a_two_mode_graph_is_scored_across_its_sides_or_refused(name, options):
    south = nx.davis_southern_women_graph()
    nodes, weights = tn.graphs.weight_matrix(south)
    side = np.array([south.nodes[node]["bipartite"] for node in nodes])
    across = INDICES[name](weights, **options).toarray() * (side[:, None] != side)
    if across.any():
        np.testing.assert_allclose(tn.similarity(south, name, **options).to_numpy(), across)
    else:
        with pytest.raises(ValueError, match=r"cannot score across.*'lrw'"):
            tn.similarity(south, name, **options)


def test_the_default_index_suits_a_two_mode_graph():
    path = nx.path_graph(4)
    assert tn.similarity(path).top(1).to_numpy().tolist() == [[0, 2, 0.5]]
    nx.set_node_attributes(path, {node: node % 2 for node in path}, "bipartite")
    # From either end, a walker reaches the other in three steps with chance 1/4, and q = 1/6.
    assert tn.similarity(path).top(5).to_numpy().tolist() == [[0, 3, pytest.approx(1 / 12)]]
