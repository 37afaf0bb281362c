"""`immune=` and `sources` mean the nodes that the user meant, or are refused."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.spreading import outbreak_states

PATH = tn.Events.from_records([(0, 1, 0), (1, 2, 1), (2, 3, 2), (3, 4, 3)]).snapshots(1)
#: Node 1 leads with the score 2, which is also the label of a node.
DEGREE = tn.rank(PATH, "degree")


def immune_nodes(chosen, snaps=PATH):
    sizes = tn.outbreak_sizes(snaps, runs=1, immune=chosen)
    return sizes.index[sizes == 0].tolist()


def source_nodes(chosen, snaps=PATH):
    at_first = outbreak_states(snaps, chosen).loc[0]
    return at_first.index[at_first == "I"].tolist()


@pytest.mark.parametrize("picked", [immune_nodes, source_nodes])
class TestBothArguments:
    @pytest.mark.parametrize(
        ("chosen", "meant"),
        [
            (1, [1]),
            (np.array([3, 1, 3]), [1, 3]),
            (nx.path_graph(2).nodes, [0, 1]),
            (DEGREE.index[:2], [1, 2]),
            (DEGREE.head(1), [1]),
            (DEGREE < 2, [0, 4]),
            ((DEGREE < 2).astype(object), [0, 4]),
            ((DEGREE < 2).astype("boolean"), [0, 4]),
        ],
    )
    def test_the_nodes_meant(self, picked, chosen, meant):
        assert picked(chosen) == meant

    @pytest.mark.parametrize(
        ("chosen", "advice"),
        [
            (True, "not their scores or a mask"),
            ([False, False, False, True, True], "not their scores or a mask"),
            ((DEGREE < 2).to_numpy(), "not their scores or a mask"),
            (DEGREE.head(1).to_numpy(), "not their scores or a mask"),
            ((DEGREE < 2).astype(int), "its .index or its .tolist"),
            (pd.Series({1: 2}), "its .index or its .tolist"),
            (pd.Series([True, None], dtype="boolean"), "its .index or its .tolist"),
            ({1: True, 2: False}, "cannot be a dict"),
            (pd.DataFrame([[3, 4]]), "cannot be a table"),
        ],
    )
    def test_what_could_mean_two_things_is_refused(self, picked, chosen, advice):
        with pytest.raises(ValueError, match=advice):
            picked(chosen)

    def test_a_column_of_names_holds_labels(self, picked):
        snaps = tn.Events.from_records([("ann", "bob", 0)]).snapshots(1)
        assert picked(pd.Series(["bob"]), snaps) == ["bob"]

    def test_floats_can_be_labels(self, picked):
        snaps = tn.Events.from_records([(0.5, 1.5, 0)]).snapshots(1)
        assert picked([1.5], snaps) == [1.5]


def test_numbers_for_every_node_do_not_say_who_is_immune():
    snaps = tn.toys.osam_events().snapshots(1)
    ranking = tn.rank(snaps, "degree")
    for unclear in (ranking.where(ranking > 4), (ranking > 4).astype(float)):
        with pytest.raises(ValueError, match="which nodes are meant"):
            tn.outbreak_sizes(snaps, immune=unclear)
