import networkx as nx
import pytest

import tempnet as tn


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "links.txt").write_text(text, "utf-8")
        return tn.read_graph(tmp_path / "links.txt", **options)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "1 2 0.5\n2 3 4\n",
        "1 2 0,5\n2 3 4,0\n",
        "1 2 0,5\n2 3 4\n",
        "1;2;0,5\n2;3;4\n",
        "Ties\nWeight,Target,Source\n0.5,2,1\n4,3,2\n",
        "source,target,value\n1,2,0.5\n2,3,4\n",
        "% asym\n1 2 0.25\n2 1 0.25\n3 2 4\n3 3 1\n1 3 0\n",
    ],
)
def test_forms_of_one_network(read, text):
    assert sorted(read(text).edges(data="weight")) == [(1, 2, 0.5), (2, 3, 4)]


def test_a_first_link_is_not_mistaken_for_a_header(read):
    assert sorted(read("a b\nb c\n").edges) == [("a", "b"), ("b", "c")]
    assert sorted(read("a,b\nc,d\n").edges) == [("a", "b"), ("c", "d")]
    assert sorted(read("ann bo\ncy di\n").edges) == [("ann", "bo"), ("cy", "di")]
    assert sorted(read("p1 p2\np3 p4\n").edges) == [("p1", "p2"), ("p3", "p4")]
    assert sorted(read("from to\ncy di\n").edges) == [("cy", "di")]
    assert len(read("cat dog\nsun moon\nhot cold\nhead tail\nup down\n").edges) == 5
    assert len(read("Letters from Home,Back to Earth\nUp,Down\n").edges) == 2


@pytest.mark.parametrize("header", ["user,item", "head,tail", "SOURCE_PAGE,TARGET_PAGE"])
def test_a_header_above_text_is_no_link(read, header):
    assert list(read(f"{header}\nann,tea\n").edges) == [("ann", "tea")]


def test_what_was_merged_is_noted(read):
    graph = read("from,to\n1,2\n2,1\n3,3\n")
    assert list(graph) == [1, 2, 3]
    assert "1 self-loop" in graph.graph["notes"][-2]
    assert "1 repeated link" in graph.graph["notes"][-1]


def test_a_comment_shaped_like_a_link_is_warned_of(read):
    with pytest.warns(UserWarning, match="skipped '#go ann' as a comment"):
        assert list(read("ann bo\n#go ann\n")) == ["ann", "bo"]
    assert list(read('ann bo\n"#go" ann\n')) == ["#go", "ann", "bo"]


def test_networkx_graphs_become_simple_and_undirected():
    graph = nx.MultiDiGraph([(1, 2, {"weight": 2}), (2, 1), (1, 2), ("1", "1")])
    graph.add_node((0, 0), colour="red")
    simple = tn.read_graph(graph)
    assert list(simple.edges(data="weight")) == [(1, 2, 4)]
    assert dict(simple.nodes(data=True)) == dict(graph.nodes(data=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 1\n2 3 -1\n", "line 2: the weight '-1' is negative"),
        ("1 2 1\n2 3 inf\n", "line 2: the weight 'inf'"),
        ("1,2,1\n2,3,\n", "line 2: the weight is missing"),
        ("1 2 1\n2 3\n3 4 1\n", "line 2 has 2 fields"),
        ("1 2 {'weight': 3}\n", "networkx.read_edgelist"),
        ("1\n2\n", "needs a source, a target"),
    ],
)
def test_faults_are_named(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.datasets("trainbomb")
def test_a_published_edge_list():
    graph = tn.read_graph(tn.datasets.fetch("trainbomb"))
    assert nx.utils.edges_equal(
        graph.edges(data=True), tn.datasets.load("trainbomb").edges(data=True)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20 7001 7002\n40 7001 7003\n60 7002 7003\n80 7003 7001\n", "is a time.*columns="),
        ("2024-03-01 1 2\n2024-03-02 2 3\n", "is a time"),
        ("1 2 1400000000\n2 3 1400000900\n", "is a time"),
        ("".join(f"{t % 3} {t % 4} {t * 7}\n" for t in range(40)), "is a time"),
        ("0 1 1\n1 0 0\n1 0 0\n", "is a matrix"),
        ("1,2,3,4,5\n" * 5, "is a matrix"),
        ("from,to\nx,y\nfrom,to\ny,z\n", "line 3.*repeats the header"),
    ],
)
def test_what_is_not_an_edge_list_is_asked_about(read, text, cause):
    with pytest.raises(ValueError, match=f"(?s){cause}"):
        read(text)


def test_options_settle_what_the_third_column_is(read):
    text = "1 2 1400000000\n2 1 1400000900\n"
    assert read(text, columns="source,target,_")[1][2]["weight"] == 2
    assert read(text, weight=None)[1][2]["weight"] == 2
    assert read(text, columns="source,target,weight")[1][2]["weight"] == 2800000900
    assert read("from,to,trips\n1,2,7\n", weight="trips")[1][2]["weight"] == 7
    assert len(read("1 2 0.5\n2 3 4\n1 3 1\n").edges) == 3


def test_a_graph_keeps_its_weights_or_is_asked_for_them():
    gml = 'graph [ node [ id 0 label "a" ] node [ id 1 label "b" ] edge [ source 0 target 1 {} ] ]'
    for attributes in ("value 8", "Weight 8", "weight 8 value 1", "year 1832 value 8"):
        assert tn.read_graph(nx.parse_gml(gml.format(attributes)))["a"]["b"]["weight"] == 8
    for attributes in ("scenes 8", "scenes 8 count 2 value 3"):
        graph = nx.parse_gml(gml.format(attributes))
        with pytest.raises(ValueError, match="give weight="):
            tn.read_graph(graph)
        assert tn.read_graph(graph, weight="scenes")["a"]["b"]["weight"] == 8
        assert tn.read_graph(graph, weight=None)["a"]["b"]["weight"] == 1
