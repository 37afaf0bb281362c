"""Two-mode data stays two-mode when it is read, converted, described and shuffled."""

import io
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet import convert, shuffles
from tempnet.graphs import describe_graph, graph_candidates

# The labels of the two sides interleave, so their order cannot stand in for a side.
ROWS = [(1, 2, 0), (3, 2, 0), (3, 4, 1), (5, 4, 2), (1, 2, 2)]
EVENTS = tn.Events.from_records(ROWS, two_mode=True)
SIDES = {1: 0, 3: 0, 5: 0, 2: 1, 4: 1}
DENSE = "".join(f"u{k % 7},m{k % 8},{k}\n" for k in range(56))


def as_file(text):
    return io.BytesIO(text.encode())


def rows_of(events):
    return sorted(events.to_frame().itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("text", "option", "stated", "judged"),
    [
        ("user,item,t\n1,1,0\n", None, True, True),
        ("user,item,t\nann,tea,0\n", None, True, True),
        ("% bip\nann tea 0\n", None, True, True),
        ("from,to,t\nann,tea,0\n", True, True, True),
        ("user,item,t\nann,tea,0\n", False, False, False),
        ("from,to,t\nann,tea,0\n", None, None, False),
        (DENSE, None, None, True),
        (DENSE, False, False, False),
    ],
)
def test_what_says_that_there_are_two_sides(text, option, stated, judged):
    events = tn.read_events(as_file(text), two_mode=option)
    assert (events.two_mode, events.is_two_mode) == (stated, judged)
    assert ("two sides" in events.describe()) == judged
    assert ("two sides" in events.snapshots(1).describe()) == judged

    graph = tn.read_graph(as_file(text), two_mode=option, weight=None)
    sides = nx.get_node_attributes(graph, "bipartite")
    assert sides == nx.get_node_attributes(convert.to_networkx(events), "bipartite")
    assert len(sides) == (len(graph) if judged else 0)
    assert ("two sides" in describe_graph(graph)) == judged


def test_a_frame_states_its_sides_in_its_header():
    assert tn.read_events(pd.DataFrame({"user": ["ann"], "item": ["tea"], "t": [0]})).two_mode


def test_descriptions_count_each_side():
    assert EVENTS.describe()["two sides"] == "3 sources and 2 targets"
    assert describe_graph(convert.to_networkx(EVENTS))["two sides"] == "3 and 2 nodes"


def test_a_graph_keeps_gains_or_loses_its_sides():
    graph = nx.davis_southern_women_graph()
    sides = nx.get_node_attributes(graph, "bipartite")
    assert nx.get_node_attributes(tn.read_graph(graph), "bipartite") == sides
    assert not nx.get_node_attributes(tn.read_graph(graph, two_mode=False), "bipartite")
    assert nx.get_node_attributes(graph, "bipartite") == sides

    arcs = nx.DiGraph(row[:2] for row in ROWS)
    assert not nx.get_node_attributes(tn.read_graph(arcs), "bipartite")
    assert nx.get_node_attributes(tn.read_graph(arcs, two_mode=True), "bipartite") == SIDES
    with pytest.raises(ValueError, match="cannot tell the two sides"):
        tn.read_graph(nx.Graph(arcs), two_mode=True)


def through_scipy(snaps):
    sides = snaps.events.candidates().side
    return convert.from_scipy(convert.to_scipy(snaps), snaps.nodes, sides).events


@pytest.mark.parametrize(
    "there_and_back",
    [
        lambda snaps: convert.from_graphs(convert.to_graphs(snaps)).events,
        lambda snaps: convert.from_networkx_temporal(convert.to_networkx_temporal(snaps)).events,
        lambda snaps: convert.from_networkx(convert.to_networkx(snaps.events)),
        lambda snaps: convert.from_networkx(nx.MultiGraph(convert.to_networkx(snaps.events))),
        lambda snaps: tn.read_events(convert.to_pandas(snaps.events)),
        lambda snaps: tn.read_events(convert.to_pandas(snaps), columns="source,target,start,count"),
        through_scipy,
    ],
)
def test_round_trips_keep_the_sides(there_and_back):
    back = there_and_back(EVENTS.snapshots(1))
    assert back.two_mode is True
    assert rows_of(back) == sorted(ROWS)


def test_round_trips_keep_a_refusal_of_sides():
    events = tn.read_events(as_file(DENSE), two_mode=False)
    assert convert.from_networkx(convert.to_networkx(events)).two_mode is False
    assert convert.from_graphs(convert.to_graphs(events.snapshots(9))).events.two_mode is False
    assert tn.read_events(events.to_frame()).two_mode is False


def test_a_node_with_no_event_has_no_side_and_no_candidate():
    graph = convert.to_networkx(EVENTS.snapshots(1)[:1])
    assert nx.get_node_attributes(graph, "bipartite") == {1: 0, 3: 0, 2: 1}
    assert graph_candidates(graph, sorted(graph)).count() == 2


def test_arcs_that_run_both_ways_are_asked_about():
    graph = convert.to_networkx(EVENTS)
    graph.add_edge(2, 5, time=9)
    with pytest.raises(ValueError, match="both ways"):
        convert.from_networkx(graph)
    assert (5, 2, 9) in rows_of(convert.from_networkx(graph, two_mode=True))
    assert (2, 5, 9) in rows_of(convert.from_networkx(graph, two_mode=False))
    with pytest.raises(ValueError, match="every link must join"):
        convert.from_scipy([np.ones((2, 2))], sides=[0, 1])


@pytest.mark.parametrize(
    "shuffle",
    [
        shuffles.shuffle_times,
        shuffles.shuffle_timelines,
        partial(shuffles.shuffle_timelines, equal_counts=True),
        shuffles.shuffle_links,
    ],
)
def test_shuffled_events_still_run_from_source_to_target(shuffle):
    for seed in range(20):
        shuffled = shuffle(EVENTS, seed)
        assert shuffled.two_mode
        assert {(SIDES[a], SIDES[b]) for a, b, _ in rows_of(shuffled)} == {(0, 1)}
        assert shuffled.describe()["linked pairs"] == 4


def test_shuffled_links_reach_every_pair_across_the_sides():
    pairs = set()
    for seed in range(20):
        pairs |= {row[:2] for row in rows_of(shuffles.shuffle_links(EVENTS, seed))}
    assert len(pairs) == 3 * 2


def test_columns_with_one_name_still_get_different_labels():
    events = tn.read_events(as_file("id,id,t\n1,1,0\n"), two_mode=True)
    assert events.nodes == ["source 1", "target 1"]
