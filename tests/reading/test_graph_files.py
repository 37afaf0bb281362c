import networkx as nx
import pytest
from click.testing import CliRunner

import tempnet as tn
from tempnet.cli import main

WRITERS = {
    "gml": nx.write_gml,
    "gml.gz": nx.write_gml,
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "net": nx.write_pajek,
}


@pytest.fixture
def read(tmp_path):
    def read_text(name, text, **options):
        (tmp_path / name).write_text(text, "utf-8")
        return tn.read_graph(tmp_path / name, **options)

    return read_text


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("labels", [[1, 2, 10, 7], ["Ann Lee", "bo", "Zoë", "idle"]])
def test_what_networkx_writes_is_read_back(tmp_path, suffix, labels):
    a, b, c, _ = labels
    graph = nx.empty_graph(labels, nx.DiGraph)
    graph.add_weighted_edges_from([(a, b, 0.5), (b, a, 1.0), (b, c, 2.0)])
    path = tmp_path / f"ties.{suffix}"
    WRITERS[suffix](graph, path)
    back = tn.read_graph(path)
    assert set(back) == set(labels)
    assert (back[a][b]["weight"], back[b][c]["weight"]) == (1.5, 2)
    assert "links,2" in CliRunner().invoke(main, ["describe", str(path)]).stdout


def test_a_file_keeps_its_sides(tmp_path):
    nx.write_graphml(nx.complete_bipartite_graph(1, 2), tmp_path / "a.graphml")
    assert dict(tn.read_graph(tmp_path / "a.graphml").nodes("bipartite")) == {0: 0, 1: 1, 2: 1}


def test_gml_nodes_without_labels_of_their_own_go_by_id(read):
    gml = "graph [ node [ id 4 {} ] node [ id 5 {} ] edge [ source 4 target 5 ] ]"
    assert list(read("a.gml", gml.format("", ""))) == [4, 5]
    assert list(read("a.gml", gml.format('label "a"', 'label "a"'))) == [4, 5]
    assert list(read("a.gml", gml.format('label "a"', 'label "b"'))) == ["a", "b"]


def test_pajek_comments_are_no_links(read):
    graph = read("a.net", '% by hand\n*Vertices 2\n1 "a"\n2 "b"\n*Edges\n% the ties\n1 2 3\n')
    assert list(graph.edges(data="weight")) == [("a", "b", 3)]
    assert graph.graph["notes"] == ()


TWO_NODES = '*Vertices 2\n1 "a"\n2 "b"\n'
GML_LINK = "edge [ source 0 target 1 ] "


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.gml", f"graph [ node [ id 0 ] node [ id 1 ] {GML_LINK * 2}]", "add 'multigraph 1'"),
        ("a.gml", "1 2\n", "GML"),
        ("a.graphml", "<graphml>", "GraphML"),
        ("a.gexf", "<other/>", "GEXF"),
        ("a.net", "1 2\n", "one '.Vertices N' section"),
        ("a.net", "*Vertices 2\n", "ends too soon"),
        ("a.net", TWO_NODES + "*Arcslist\n1 2 1\n", "not .*arcslist"),
        ("a.paj", TWO_NODES + "*Arcs\n1 2\n*Partition x\n*Vertices 2\n1\n1\n", "not .*partition"),
        ("a.net", '*Vertices 2\n1 "a"\n2 "a"\n*Arcs\n1 2\n', "declares 2 vertices, but names 1"),
    ],
)
def test_what_networkx_cannot_read_rightly_is_refused(read, name, text, cause):
    with pytest.raises(ValueError, match=f"NetworkX cannot read.*{cause}"):
        read(name, text)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.datasets(name)) for name in ("usair", "lesmis")]
)
def test_published_files_agree_with_the_datasets(name):
    from_file = tn.read_graph(tn.datasets.fetch(name))
    dataset = tn.datasets.load(name)
    strengths = [
        sorted(total for _, total in g.degree(weight="weight")) for g in (from_file, dataset)
    ]
    assert strengths[0] == pytest.approx(strengths[1])
