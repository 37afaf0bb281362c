"""Every dataset against counts that were taken from its file without this package."""

import re
from pathlib import PurePosixPath

import networkx as nx
import numpy as np
import pytest

from tempnet import datasets
from tempnet.datasets.loading import static_network

#: name: nodes, events, linked pairs, self-loops, first time, last time
TEMPORAL = {
    "workspace": (92, 9827, 755, 0, 28820, 1016440),
    "dept3": (89, 12216, 973, 0, 0, 69317577),
    "dept1": (309, 61046, 1938, 0, 0, 69444618),
    "eu-core": (986, 332334, 16064, 0, 0, 69459254),
    "enron": (151, 50572, 1526, 3484, 926389620, 1024674019),
    "enron-benchmark": (184, 125235, 2097, 16410, 0, 113740399),
    "collegemsg": (1899, 59835, 13838, 0, 1082040961, 1098777142),
    "hospital": (75, 32424, 1139, 0, 140, 347640),
    "high-school": (327, 188508, 5818, 0, 1385982020, 1386345580),
    "malawi": (86, 102293, 347, 0, 0, 1155800),
    "high-school-2011": (126, 28561, 1709, 1, 54120, 326450),
    "high-school-2012": (180, 45047, 2220, 0, 1353303380, 1354032880),
    "mathoverflow": (24818, 506550, 187986, 116109, 1254192988, 1457262355),
}
#: name: nodes, isolated nodes, links, and the range of weights where no links were merged
STATIC = {
    "usair": (332, 0, 2126, (0.0009, 0.5326)),
    "netscience": (1589, 128, 2742, (0.0526, 4.75)),
    "trainbomb": (64, 0, 243, (1, 4)),
    "sandi": (86, 0, 124, (1, 7)),
    "sparrows": (52, 0, 454, None),
    "celegans": (297, 0, 2148, None),
    "lesmis": (77, 0, 254, (1, 31)),
    "geom": (7343, 1185, 11898, (1, 77)),
    "florida-bay": (128, 0, 2075, None),
    "world-cup": (35, 0, 118, (1, 12)),
}
#: name: rows, groups, the events that they describe
PEOPLE = {"workspace-people": (92, 5, "workspace"), "high-school-people": (329, 9, "high-school")}


def needing(names):
    return [pytest.param(name, marks=pytest.mark.datasets(name)) for name in names]


def test_every_dataset_is_counted_here():
    assert {*TEMPORAL, *STATIC, *PEOPLE} == set(datasets.REGISTRY)


@pytest.mark.parametrize("dataset", datasets.REGISTRY.values(), ids=datasets.REGISTRY)
def test_an_entry_is_complete(dataset):
    assert re.fullmatch("[0-9a-f]{64}", dataset.sha256)
    assert dataset.citation and dataset.licence and dataset.urls
    # A download is unpacked if need be, but never packed.
    if (suffix := PurePosixPath(dataset.file).suffix) in (".gz", ".zip"):
        assert all(url.endswith(suffix) for url in dataset.urls)


@pytest.mark.parametrize("name", needing(TEMPORAL))
def test_temporal_counts(name):
    events = datasets.load(name)
    pairs = events.snapshots("10000D").aggregate().nnz // 2
    loops = np.sum(events.source == events.target)
    assert (len(events.nodes), len(events), pairs, loops, *events.time[[0, -1]]) == TEMPORAL[name]
    assert all(type(node) is int for node in events.nodes)


@pytest.mark.parametrize("name", needing(STATIC))
def test_static_counts(name):
    graph = datasets.load(name)
    *counts, extremes = STATIC[name]
    assert type(graph) is nx.Graph
    assert [len(graph), nx.number_of_isolates(graph), graph.number_of_edges()] == counts
    weights = [weight for *_, weight in graph.edges(data="weight")]
    assert min(weights) > 0
    if extremes:
        assert (min(weights), max(weights)) == pytest.approx(extremes, abs=1e-4)


@pytest.mark.datasets(*PEOPLE, "workspace", "high-school")
@pytest.mark.parametrize("name", PEOPLE)
def test_everyone_has_a_group(name):
    rows, groups, contacts = PEOPLE[name]
    people = datasets.load(name)
    assert (len(people), people.iloc[:, 0].nunique()) == (rows, groups)
    assert set(datasets.load(contacts).nodes) <= set(people.index)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("csv", "from,to,weight\n1,2,1.5\n2,1,2\n2,3,4\n1,2,1\n"),
        ("edges", "1 2 1.5 2009\n2 1 2 2009\n2 3 4 2010\n1 2 1 2010\n"),
        ("pajek", '*Vertices 3\n1 "é"\n*Arcs\n1 2 1.5\n2 1 2\n*Edges\n2 3 4\n1 2 1\n'),
        (
            "gml",
            "graph [ directed 1 node [ id 1 ] node [ id 2 ] node [ id 3 ] "
            "edge [ source 1 target 2 value 1.5 ] edge [ source 2 target 1 value 2 ] "
            "edge [ source 2 target 3 value 4 ] edge [ source 1 target 2 value 1 ] ]",
        ),
    ],
)
def test_repeated_and_opposite_links_add_up(form, text, tmp_path):
    (path := tmp_path / "network").write_text(text, "latin-1")
    assert sorted(static_network(path, form).edges(data="weight")) == [(1, 2, 4.5), (2, 3, 4)]


def test_an_unknown_name_gets_a_hint():
    with pytest.raises(ValueError, match="Did you mean 'workspace'"):
        datasets.load("workplace")
