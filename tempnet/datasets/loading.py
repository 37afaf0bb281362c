"""From a dataset's file to its network."""

__lazy_modules__ = ["networkx"]

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from tempnet.datasets.cache import fetch
from tempnet.datasets.registry import dataset_called
from tempnet.network.events import read_events


def load(name: str) -> Any:
    """A dataset by name: `Events`, a weighted `networkx.Graph`, or a table of people.

    :param name: a dataset's name, as ``tempnet fetch --list`` gives it.
    """
    dataset = dataset_called(name)
    path = fetch(name)
    if dataset.format == "events":
        return read_events(path, columns=list(dataset.columns), time_unit="s")
    if dataset.format == "table":
        return pd.read_csv(path, sep="\t", names=dataset.columns, index_col=0).sort_index()
    return static_network(path, dataset.format)


def static_network(path: Path, form: str) -> nx.Graph:
    """The weighted graph in a file of one of the registry's formats."""
    if form == "pajek":
        return _from_pajek(path)
    if form == "gml":
        return _from_gml(path)
    if form == "csv":
        links = pd.read_csv(path, usecols=range(3))
    else:
        links = pd.read_csv(path, usecols=range(3), sep=" ", header=None)
    return _summed([], links.itertuples(index=False))


def _from_pajek(path: Path) -> nx.Graph:
    """The nodes by number. NetworkX's reader goes by name, and refuses a file of several parts."""
    text = path.read_text("latin-1").lower()
    size = int(re.findall(r"(?m)^\*vertices\s+(\d+)", text)[0])
    links = []
    for section in re.findall(r"(?m)^\*(?:arcs|edges)\s*$([^*]*)", text):
        for line in section.splitlines():
            if line.strip():
                u, v, weight = line.split()[:3]
                links.append((int(u), int(v), float(weight)))
    return _summed(range(1, size + 1), links)


def _from_gml(path: Path) -> nx.Graph:
    # NetworkX accepts repeated links only from a file that declares them.
    text = path.read_text("ascii").replace("[", "[ multigraph 1", count=1)
    arcs = nx.parse_gml(text, label="id")
    return _summed(arcs.nodes, arcs.edges(data="value"))


def _summed(nodes: Iterable[int], links: Iterable[tuple[int, int, float]]) -> nx.Graph:
    """An undirected graph in which repeated and opposite links add their weights."""
    graph = nx.empty_graph(nodes)
    for u, v, weight in links:
        earlier = graph[u][v]["weight"] if graph.has_edge(u, v) else 0.0
        graph.add_edge(u, v, weight=earlier + weight)
    return graph
