"""The weighted indices against loops over NetworkX neighbourhoods."""

from itertools import combinations
from math import log

import networkx as nx
import numpy as np
import pytest

import tempnet as tn
from tempnet.graphs import weight_matrix
from tempnet.indices import INDICES, WEIGHTED

NAMES = [*WEIGHTED, "tra"]


def by_loops(graph, x, y):
    w = nx.to_numpy_array(graph, nodelist=sorted(graph))
    s, shared = w.sum(axis=1), set(graph[x]) & set(graph[y])
    overlap = sum(w[x, z] + w[z, y] for z in shared)

    def q(u, v):
        return w[u, v] / (s[u] + s[v] - w[u, v])

    def triangles(u, v):
        return len(set(graph[u]) & set(graph[v]))

    distance = nx.shortest_path_length(graph, x, weight=lambda u, v, _: 1 / w[u, v])
    return {
        "wcn": overlap,
        "waa": sum((w[x, z] + w[z, y]) / log(1 + s[z]) for z in shared),
        "wra": sum((w[x, z] + w[z, y]) / s[z] for z in shared),
        "wpa": s[x] * s[y],
        "wjaccard": overlap and overlap / (s[x] + s[y]),
        "wdijkstra": 1 / distance.get(y, np.inf),
        "stnmp": sum(q(x, z) * q(z, y) for z in shared)
        + sum(q(x, u) * q(u, v) * q(v, y) for u in graph[x] for v in graph[u] if v in graph[y]),
        "tra": sum((1 + (triangles(x, z) + triangles(z, y)) / 2) / len(graph[z]) for z in shared),
    }


@pytest.mark.parametrize("seed", range(4))
def test_each_index_matches_its_formula(seed):
    graph, rng = nx.gnm_random_graph(11, 8 + 6 * seed, seed), np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {link: rng.lognormal() for link in graph.edges}, "weight")
    scores = {name: tn.similarity(graph, name) for name in NAMES}
    for x, y in combinations(graph, 2):
        for name, expected in by_loops(graph, x, y).items():
            assert scores[name][x, y] == pytest.approx(expected), name


def test_waa_is_finite_where_a_strength_is_near_one():
    graph = nx.Graph([(0, 1, {"weight": 0.6}), (1, 2, {"weight": 0.8})])
    assert tn.similarity(graph, "waa")[0, 2] == pytest.approx(1.5991, abs=5e-5)


@pytest.mark.parametrize("name", NAMES)
def test_small_blocks_give_the_same_scores(name, monkeypatch):
    _, weights = weight_matrix(nx.les_miserables_graph())
    whole = INDICES[name](weights).toarray()
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", 900)
    np.testing.assert_allclose(INDICES[name](weights).toarray(), whole)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [0, 1, 3, 100])
def test_a_network_with_no_links_scores_zero(name, size):
    assert np.array_equal(
        tn.similarity(nx.empty_graph(size), name).to_numpy(), np.zeros((size, size))
    )


def test_too_many_near_pairs_are_refused():
    with pytest.raises(ValueError, match="limit"):
        tn.similarity(nx.star_graph(10_000), "ccni_fcni_ds")


def test_wdijkstra_needs_no_dense_array():
    assert tn.similarity(nx.star_graph(10_000), "wdijkstra")[1, 2] == 0.5
