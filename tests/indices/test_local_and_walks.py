"""The 13 indices of OESMNIE's Table 1, against NetworkX, closed forms and dense formulas."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet import blockwise
from tempnet.indices import UNWEIGHTED

GRAPHS = {
    "karate": nx.karate_club_graph(),
    "bipartite": nx.Graph(nx.complete_bipartite_graph(2, 4).edges),
    "pieces": nx.disjoint_union_all(
        [nx.path_graph(4), nx.empty_graph(2), nx.lollipop_graph(4, 2), nx.path_graph(2)]
    ),
}
every_index = pytest.mark.parametrize("name", UNWEIGHTED)
every_graph = pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)


def textbook(name, graph):
    """One index from sets of neighbours and dense matrices; `graph` has the nodes 0…N−1."""
    size, k = len(graph), graph.degree
    A = nx.to_numpy_array(graph, range(size), weight=None)
    P = A / np.maximum(A.sum(axis=1, keepdims=True), 1)
    walk = np.linalg.matrix_power(P, 3)
    restart = 0.1 * np.linalg.inv(np.eye(size) - 0.9 * P)
    L = np.linalg.pinv(np.diag(A.sum(axis=1)) - A, 1e-10)
    formula = {
        "cn": lambda x, y, Z: len(Z),
        "jaccard": lambda x, y, Z: len(Z) / len({*graph[x], *graph[y]}),
        "hpi": lambda x, y, Z: len(Z) / min(k[x], k[y]),
        "hdi": lambda x, y, Z: len(Z) / max(k[x], k[y]),
        "aa": lambda x, y, Z: sum(1 / np.log(k[z]) for z in Z),
        "ra": lambda x, y, Z: sum(1 / k[z] for z in Z),
        "pa": lambda x, y, Z: k[x] * k[y],
        "gr": lambda x, y, Z: sum(k[x] * k[z] * k[z] * k[y] / 4 for z in Z),
        "lp": lambda x, y, Z: A[x] @ A[y] + 0.01 * A[x] @ A @ A[y],
        "lrw": lambda x, y, Z: (k[x] * walk[x, y] + k[y] * walk[y, x]) / A.sum(),
        "rwr": lambda x, y, Z: restart[x, y] + restart[y, x],
        "cos+": lambda x, y, Z: L[x, y] / np.sqrt(L[x, x] * L[y, y]),
        "act": lambda x, y, Z: 1 / (L[x, x] + L[y, y] - 2 * L[x, y]),
    }[name]
    S = np.zeros((size, size))
    for part in [graph] if name == "pa" else nx.connected_components(graph):
        for x, y in combinations(part, 2):
            S[x, y] = S[y, x] = formula(x, y, {*graph[x]} & {*graph[y]})
    return S


def scores(graph, name, **options):
    return tn.similarity(graph, name, **options).to_numpy()


@every_index
@every_graph
def test_the_dense_formula(name, graph):
    np.testing.assert_allclose(scores(graph, name), textbook(name, graph), atol=1e-10)


@given(st.sampled_from(list(UNWEIGHTED)), st.integers(1, 9), st.floats(0, 1), st.integers(0, 99))
def test_the_dense_formula_on_random_graphs(name, size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    np.testing.assert_allclose(scores(graph, name), textbook(name, graph), atol=1e-10)


@every_index
def test_small_blocks_change_nothing(name, monkeypatch):
    monkeypatch.setattr(blockwise, "BLOCK_ENTRIES", 30)
    graph = GRAPHS["pieces"]
    result = UNWEIGHTED[name](nx.to_scipy_sparse_array(graph)).toarray()
    np.testing.assert_allclose(result, textbook(name, graph), atol=1e-10)


@every_graph
@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("jaccard", nx.jaccard_coefficient),
        ("aa", nx.adamic_adar_index),
        ("ra", nx.resource_allocation_index),
        ("pa", nx.preferential_attachment),
    ],
)
def test_networkx_local_indices(name, peer, graph):
    x, y, expected = zip(*peer(graph, list(combinations(graph, 2))), strict=True)
    np.testing.assert_allclose(scores(graph, name)[x, y], expected)


def test_networkx_resistance_and_pagerank():
    graph = GRAPHS["karate"]
    resistance = nx.resistance_distance(graph, 0, 33)
    assert scores(graph, "act")[0, 33] == pytest.approx(1 / resistance)
    there, back = (
        nx.pagerank(graph, 0.7, {x: 1}, tol=1e-13, weight=None)[y] for x, y in [(0, 33), (33, 0)]
    )
    assert scores(graph, "rwr", restart=0.3)[0, 33] == pytest.approx(there + back)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("cn", {}, 3),
        ("jaccard", {}, 3 / 5),
        ("aa", {}, 3 / np.log(4)),
        ("ra", {}, 3 / 4),
        ("gr", {}, 3 * 4**4 / 4),
        ("lp", {"epsilon": 0.5}, 3 + 13 / 2),
        ("lrw", {"steps": 1}, 2 / 20),
        ("lrw", {"steps": 60}, 2 / 25),
        ("rwr", {"restart": 1}, 0),
        ("cos+", {}, -1 / 4),
        ("act", {}, 5 / 2),
    ],
)
def test_closed_forms_on_five_mutual_neighbours(name, options, expected):
    assert scores(nx.complete_graph(5), name, **options)[0, 1] == pytest.approx(expected)


@every_index
def test_weights_loops_and_labels_do_not_matter(name):
    plain = GRAPHS["pieces"]
    untidy = nx.Graph()
    untidy.add_nodes_from(str(node) for node in reversed(list(plain)))
    untidy.add_weighted_edges_from((str(u), str(v), 0.5 + u) for u, v in [*plain.edges, (1, 1)])
    result, (x, y) = tn.similarity(untidy, name), np.triu_indices(len(plain), 1)
    found = [result[str(u), str(v)] for u, v in zip(x, y, strict=True)]
    np.testing.assert_allclose(found, scores(plain, name)[x, y], atol=1e-12)


def test_a_self_loop_is_no_common_neighbour():
    result = tn.similarity(nx.Graph([(0, 1), (1, 2), (1, 1)]), "aa")
    assert (round(result[0, 2], 4), result[0, 1]) == (1.4427, 0)


@every_index
def test_no_links_score_zero(name):
    assert not scores(nx.empty_graph(3), name).any()


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [("lp", "epsilon", -1), ("lrw", "steps", 0), ("rwr", "restart", 0), ("rwr", "restart", 2)],
)
def test_a_bad_option_is_named(name, option, value):
    with pytest.raises(ValueError, match=option):
        scores(nx.path_graph(3), name, **{option: value})
