"""The rules by which a NetworkX graph becomes weights."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest

import tempnet as tn
from tempnet._internal.weights import positive_weights
from tempnet.graphs import weight_matrix
from tempnet.indices import UNWEIGHTED, WEIGHTED

UNUSABLE = [0, -1.5, np.nan, np.inf, None, "3", 1j, [1]]


def path_with(weight):
    return nx.Graph([("a", "b", {"weight": 2}), ("b", "c", {"weight": weight})])


@pytest.mark.parametrize("weight", UNUSABLE)
def test_an_unusable_weight_names_its_link(weight):
    for method in WEIGHTED:
        with pytest.raises(ValueError, match="link between 'b' and 'c' has weight"):
            tn.similarity(path_with(weight), method)


@pytest.mark.parametrize("weight", UNUSABLE)
def test_an_unweighted_index_never_reads_weights(weight):
    for method in ["cn", "tra", partial(UNWEIGHTED["lp"], epsilon=0.1)]:
        assert tn.similarity(path_with(weight), method)["a", "c"] > 0
    assert tn.similarity(path_with(weight), "wcn", weight=None)["a", "c"] == 2


@pytest.mark.parametrize("weight", [3, np.float32(3), np.int8(3), Fraction(3), Decimal(3)])
def test_any_kind_of_real_number_will_do(weight):
    assert tn.similarity(path_with(weight), "wcn")["a", "c"] == 5


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_opposite_and_repeated_links_add_up(kind):
    graph = kind([(1, 0, {"weight": 2}), (0, 1, {"weight": 0.5}), (1, 2)])
    assert weight_matrix(graph)[1].toarray().tolist() == [[0, 2.5, 0], [2.5, 0, 1], [0, 1, 0]]


def test_a_negative_weight_cannot_hide_in_a_sum():
    with pytest.raises(ValueError, match="weight -1"):
        weight_matrix(nx.MultiGraph([(0, 1, {"weight": 2}), (0, 1, {"weight": -1})]))


def test_loops_and_isolated_nodes_keep_their_rows_and_add_no_link():
    graph = nx.Graph([(2, 2, {"weight": -1})])
    graph.add_node(1)
    nodes, weights = weight_matrix(graph)
    assert (nodes, weights.shape, weights.nnz) == ([1, 2], (2, 2), 0)


def test_another_attribute_can_hold_the_weights_but_must_exist():
    graph = nx.Graph([(0, 1, {"trips": 4}), (1, 2, {"trips": 5})])
    assert tn.similarity(graph, "wcn", weight="trips")[0, 2] == 9
    with pytest.raises(ValueError, match="no link has an attribute called 'trip'"):
        tn.similarity(graph, "wcn", weight="trip")


@pytest.mark.parametrize("thing", [None, "links.csv", [(0, 1)], np.eye(2), tn.toys.osam_events()])
def test_other_things_are_not_graphs(thing):
    with pytest.raises(ValueError, match=r"must be a networkx\.Graph"):
        tn.similarity(thing)


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_a_matrix_is_checked_too(weight):
    with pytest.raises(ValueError, match="between 1 and 2"):
        positive_weights([[0, 1, 0], [1, 0, weight], [0, weight, 0]])
