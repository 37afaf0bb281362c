"""GML, GraphML, GEXF and Pajek files, which NetworkX's own readers turn into graphs."""

__lazy_modules__ = ["networkx"]

import io
import re
from itertools import pairwise
from pathlib import Path

import networkx as nx

from tempnet._internal.words import shorten
from tempnet.reading.files import Contents
from tempnet.reading.labels import PLAIN_INTEGER

GRAPH_FORMATS = {
    ".gml": "GML",
    ".graphml": "GraphML",
    ".gexf": "GEXF",
    ".net": "Pajek",
    ".paj": "Pajek",
}
#: A file that NetworkX's readers cannot follow may raise any of these.
_READER_ERRORS = (ValueError, LookupError, TypeError, AttributeError, SyntaxError, StopIteration)
#: The sections of the Pajek files that NetworkX reads rightly. It takes any others for links.
_PAJEK_SECTIONS = re.compile(
    r"(\*network\b.*\n)?\*vertices (?P<size>\d+)\n(\*(arcs|edges)\n)*(\*matrix\n)?"
)


def is_graph_file(name: str) -> bool:
    """Whether a file's name gives one of these formats."""
    return Path(name.lower().removesuffix(".gz")).suffix in GRAPH_FORMATS


def read_graph_file(contents: Contents, encoding: str) -> nx.Graph:
    """The graph in a file. If all its labels spell integers, they become integers."""
    form = GRAPH_FORMATS[contents.suffix]
    # An XML file names its own encoding.
    text = contents.text(encoding) if form in ("GML", "Pajek") else ""
    try:
        match form:
            case "GML":
                graph = _from_gml(text)
            case "Pajek":
                graph = _from_pajek(text)
            case "GraphML":
                graph = nx.read_graphml(io.BytesIO(contents.data))
            case _:
                graph = nx.read_gexf(io.BytesIO(contents.data))
    except (nx.NetworkXError, *_READER_ERRORS) as error:
        cause = shorten(str(error), 200) or "it ends too soon"
        if form == "GML" and re.match("edge .* is duplicated", cause):
            cause += ". If links may repeat, add 'multigraph 1' after 'graph ['"
        raise ValueError(f"NetworkX cannot read this {form} file: {cause}") from None
    if all(PLAIN_INTEGER.fullmatch(str(node)) for node in graph):
        return nx.relabel_nodes(graph, int)
    return graph


def _from_gml(text: str) -> nx.Graph:
    """The nodes go by their labels if each has its own, and otherwise by their ids."""
    graph = nx.parse_gml(text, label=None)
    labels = nx.get_node_attributes(graph, "label")
    has_own_labels = len({str(label) for label in labels.values()}) == len(graph)
    return nx.relabel_nodes(graph, labels) if has_own_labels else graph


def _from_pajek(text: str) -> nx.Graph:
    headings = [" ".join(line.split()) for line in re.findall(r"(?m)^\*.*", text.lower())]
    sections = _PAJEK_SECTIONS.fullmatch("".join(f"{heading}\n" for heading in headings))
    if not sections:
        found = ", ".join(headings) or "plain text"
        raise ValueError(
            "it must hold one '*Vertices N' section and then plain *Arcs, *Edges or *Matrix, "
            f"not {found}"
        )
    # NetworkX would take a comment among the links for a link.
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("%")]
    for heading, following in pairwise(lines):
        if heading.lower().startswith("*vertices") and following.startswith("*"):
            raise ValueError("it lists no vertices: each needs a line with a label of its own")
    graph = nx.parse_pajek(lines)
    if len(graph) != int(sections["size"]):
        raise ValueError(
            f"it declares {sections['size']} vertices, but names {len(graph)}: each needs a line "
            "with a label of its own"
        )
    return graph
