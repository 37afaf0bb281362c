import networkx as nx
import pytest

import tempnet as tn
from tempnet.graphs import describe_graph

ROWS = [("a", "b", "2024-03-01")] * 2 + [("b", "a", "2024-03-02"), ("A", "A", "2024-03-12")]


def test_events_say_what_was_read():
    summary = tn.Events.from_records(ROWS).describe()
    expected = {"nodes": 3, "events": 4, "linked pairs": 1, "self-loops": 1, "repeated rows": 1}
    expected |= {"span": "11 days", "longest gap": "10 days, from 2024-03-02 00:00:00"}
    assert {name: summary[name] for name in expected} == expected
    assert "'A' and 'a'" in str(summary)


def test_an_assumed_unit_is_called_so():
    summary = tn.Events.from_records([(1, 2, 0), (1, 2, 365)]).describe()
    assert summary["span"] == "365"
    assert "time_unit" in summary["time"]


def test_snapshots_count_their_empty_windows():
    snaps = tn.Events.from_records(ROWS).snapshots("4D")
    summary = snaps.describe()
    assert (summary["windows"], summary["empty windows"]) == (3, 1)
    assert (summary["window length"], summary["links a window"]) == ("4 days", "0 to 1, median 0")
    assert snaps[:0].describe()["windows"] == snaps[:0].events.describe()["events"] == 0


def test_scores_and_graphs():
    graph = nx.path_graph("abc")
    summary = tn.similarity(graph, "cn").describe()
    assert (summary["pairs"], summary["already linked"]) == (3, 2)
    assert summary["top 1"] == "'a' and 'c': 1"
    assert describe_graph(graph)["links"] == 2


@pytest.mark.parametrize("shown", [lambda e: e, lambda e: tn.predict(e.snapshots(1), "counts")])
def test_labels_stay_text_in_a_notebook(shown):
    html = shown(tn.Events.from_records([("<b>x</b>", "y", 0)]))._repr_html_()
    assert "&lt;b&gt;x" in html
    assert "<b>" not in html
