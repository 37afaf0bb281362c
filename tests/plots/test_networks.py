import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import tempnet as tn
from tempnet.plots import layout


@pytest.fixture
def ax():
    return Figure().subplots()


def texts(ax):
    ax.figure.draw_without_rendering()
    return [text.get_text() for text in ax.texts]


def test_links_join_their_nodes_and_carry_their_weights(ax):
    graph = nx.Graph([("b", "a", {"weight": 2.5}), ("b", "c", {"weight": 4})])
    positions = {"a": (0, 0), "b": (1, 0), "c": (1, 2)}
    options = {"link_labels": True, "node_colours": {"c": "red"}}
    drawn = tn.plots.network(graph, None, ax, positions, highlight=["ab", "ac"], **options)
    links, nodes = drawn.collections
    assert [s.tolist() for s in links.get_segments()] == [[[0, 0], [1, 0]], [[1, 0], [1, 2]]]
    assert [to_hex(c) == "#ff0000" for c in nodes.get_facecolors()] == [False, False, True]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--"]
    assert texts(ax) == ["2.5", "4", "a", "b", "c"]


def test_labels_are_not_read_as_mathematics(ax):
    snaps = tn.Events.from_records([("$x^$", "Zoë", 0)]).snapshots(1)
    tn.plots.snapshots(snaps, ax, titles=["$_$"], link_labels={("$x^$", "Zoë"): "$^$"})
    assert texts(ax) == [r"\$^\$", r"\$x^\$", "Zoë", r"\$_\$"]


def test_snapshots_share_one_layout_and_keep_empty_windows(ax):
    snaps = tn.Events.from_records([(1, 2, 0), (2, 3, 0), (3, 4, 2)]).snapshots(1)
    tn.plots.snapshots(snaps, ax, columns=2)
    assert [len(links.get_segments()) for links in ax.collections[::2]] == [2, 0, 1]
    first, *others = (np.asarray(nodes.get_offsets()) for nodes in ax.collections[1::2])
    for other in others:
        np.testing.assert_allclose(other - other[0], first - first[0], atol=1e-12)
        assert np.abs(other[0] - first[0]).max() > 2


def test_a_thousand_nodes_and_hundreds_of_windows(ax):
    snaps = tn.Events.from_records((i, i + 500, i) for i in range(500)).snapshots(1)
    tn.plots.snapshots(snaps, ax)
    assert len(titles := texts(ax)) == 12
    assert (titles[0], titles[-1]) == ("t = 0", "t = 499")


@pytest.mark.parametrize("size", [1, 5, 20, 60])
def test_the_layout_is_repeatable_and_keeps_nodes_apart(size):
    graph = nx.gnm_random_graph(size, size, seed=1)
    reordered = nx.Graph(reversed(list(graph.edges)))
    reordered.add_nodes_from(graph)
    places = np.array(list(layout(graph).values()))
    assert np.array_equal(places, list(layout(reordered).values()))
    assert len(np.unique(places.round(3), axis=0)) == size
    assert np.abs(places).max() <= 1


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (np.ones((2, 3)), {}, "square matrix"),
        (np.ones((2, 2)), {"nodes": "abc"}, "one row a node"),
        (np.ones((2, 2)), {"positions": {0: (0, 0)}}, "no place for the node 1"),
        (np.ones((2, 2)), {"highlight": [(0, 7)]}, "unknown node 7"),
        (nx.path_graph(3001), {}, "too many to lay out"),
    ],
)
def test_bad_input_is_refused(ax, graph, options, cause):
    with pytest.raises(ValueError, match=cause):
        tn.plots.network(graph, ax=ax, **options)
