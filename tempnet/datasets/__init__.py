"""The real networks of the book, downloaded on first use and verified on every use."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from tempnet._internal.names import look_up
from tempnet.datasets.download import (
    REGISTRY,
    Dataset,
    DatasetUnavailableError,
    cache_folder,
    fetch,
    is_local,
)
from tempnet.network.events import read_events


def load(name: str) -> Any:
    """A dataset by name: `Events`, a weighted `networkx.Graph`, or a table of people."""
    dataset = look_up(name, REGISTRY, "dataset")
    path = fetch(name)
    if dataset.format == "events":
        return read_events(path, columns=list(dataset.columns), time_unit="s")
    if dataset.format == "table":
        return pd.read_csv(path, sep="\t", names=dataset.columns, index_col=0).sort_index()
    return _static_network(path, dataset.format)


def _static_network(path: Path, form: str) -> Any:
    """An undirected graph in which repeated and opposite links add their weights."""
    import networkx as nx  # here, so that temporal work does not wait for it

    # NetworkX's own readers refuse several of these files.
    if form == "pajek":
        text = path.read_text("latin-1").lower()
        nodes = range(1, int(re.findall(r"(?m)^\*vertices\s+(\d+)", text)[0]) + 1)
        lines = "".join(re.findall(r"(?m)^\*(?:arcs|edges)\s*$([^*]*)", text)).splitlines()
        links = [(int(u), int(v), float(w)) for u, v, w, *_ in filter(None, map(str.split, lines))]
    elif form == "gml":
        arcs = nx.parse_gml(path.read_text("ascii").replace("[", "[ multigraph 1", 1), label="id")
        nodes, links = arcs.nodes, arcs.edges(data="value")
    else:
        layout = {"csv": {}, "edges": {"sep": " ", "header": None}}[form]
        nodes, links = range(0), pd.read_csv(path, usecols=range(3), **layout).itertuples(False)
    graph = nx.empty_graph(nodes)
    for u, v, weight in links:
        graph.add_edge(u, v, weight=graph.get_edge_data(u, v, {"weight": 0.0})["weight"] + weight)
    return graph
