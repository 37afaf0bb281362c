"""The benchmark's jobs done with igraph, NetworKit, raphtory, reticula and scikit-learn."""

from pathlib import Path
from typing import Any

import igraph
import networkit
import numpy as np
import pyarrow
import raphtory
import reticula
from pyarrow import csv
from scipy import sparse
from sklearn.metrics import roc_auc_score

import tempnet as tn
from tempnet._internal.matrices import active_part
from tempnet._internal.types import Floats, Sparse
from tempnet.forecasting.entropy import interaction_entropy
from tempnet.forecasting.oesmnie import entropy_sums
from tempnet.forecasting.smoothing import entropy_rates, smoothing_weights


def to_igraph(links: Sparse) -> Any:
    return _igraph(links.shape[0], *sparse.triu(links).nonzero())


def to_networkit(links: Sparse) -> Any:
    graph = networkit.Graph(links.shape[0])
    graph.addEdges(tuple(ends.astype(np.uint64) for ends in sparse.triu(links).nonzero()))
    return graph


def to_raphtory(snaps: tn.Snapshots) -> Any:
    """Each link of each snapshot as a contact in both directions, at the snapshot's number."""
    layer, u, v, _ = snaps.links
    return _raphtory(pyarrow.table({"i": np.r_[u, v], "j": np.r_[v, u], "t": np.r_[layer, layer]}))


def raphtory_activity(path: Path, width: int) -> list[int]:
    names = csv.ReadOptions(column_names=["i", "j", "t"])
    spaces = csv.ParseOptions(delimiter=" ")
    graph = _raphtory(csv.read_csv(path, names, spaces))
    return [window.count_temporal_edges() for window in graph.rolling(width)]


def raphtory_outbreak(graph: Any, source: Any, beta: float, gamma: float) -> int:
    seed = int(source)
    rate = -np.log1p(-gamma) if gamma else None
    return len(raphtory.algorithms.temporal_SEIR(graph, [seed], beta, -1, rate, rng_seed=seed))


def raphtory_arrivals(graph: Any, size: int, sources: Any) -> Floats:
    """An infection that is certain and never ends arrives at the earliest moment.

    `temporally_reachable_nodes` would not serve: it crosses several links at one time.
    """
    arrival = np.full((len(sources), size), np.inf)
    for row, source in zip(arrival, sources.tolist(), strict=True):
        for node, state in raphtory.algorithms.temporal_SEIR(graph, [source], 1, -1).items():
            row[node.id] = state["infected"]
    return arrival


def to_reticula(snaps: tn.Snapshots) -> Any:
    layer, u, v, _ = snaps.links
    network = reticula.undirected_temporal_network[reticula.int64, reticula.int64]
    return network(list(zip(u.tolist(), v.tolist(), layer.tolist(), strict=True)))


def reticula_arrivals(network: Any, size: int, sources: Any) -> Floats:
    waiting = reticula.temporal_adjacency.simple[network.edge_type()]()
    arrival = np.full((len(sources), size), np.inf)
    for row, source in zip(arrival, sources.tolist(), strict=True):
        reached = reticula.out_cluster(network, waiting, source, -1)
        for node, spans in reached.interval_sets().items():
            row[node] = next(iter(spans))[0]
    return arrival


def networkit_distances(graph: Any) -> Floats:
    return networkit.distance.APSP(graph).run().getDistances(asarray=True)


def igraph_sam(snaps: tn.Snapshots) -> Floats:
    """R from SAM with ω = 1."""
    size = len(snaps.nodes)
    layer, u, v, _ = snaps.links
    earlier = np.arange(size * (len(snaps) - 1))
    ends = np.r_[layer * size + u, earlier], np.r_[layer * size + v, earlier + size]
    vector = np.array(_igraph(size * len(snaps), *ends).eigenvector_centrality())
    return (vector / np.linalg.norm(vector)).reshape(len(snaps), size).mean(axis=0)


def oesmnie_auc(snaps: tn.Snapshots) -> float:
    """The last-snapshot test. No peer has the entropy or the smoothing, so those are ours."""
    past = snaps[:-1]
    size = len(snaps.nodes)
    weights = smoothing_weights(entropy_rates(entropy_sums(past), 0.5))
    scores = np.zeros((size, size))
    for t in np.flatnonzero(weights):
        active, counts = active_part(past.counts(int(t)))
        centrality = np.array(to_igraph(counts).eigenvector_centrality())
        mass = centrality / np.linalg.norm(centrality) + interaction_entropy(counts)
        distances = networkit_distances(to_networkit(counts))
        np.fill_diagonal(distances, np.inf)
        distances[distances > size] = np.inf
        scores[np.ix_(active, active)] += np.outer(weights[t] * mass, mass) / distances**2
    upper = np.triu_indices(size, 1)
    return roc_auc_score(snaps[-1].toarray()[upper] > 0, scores[upper])


def _igraph(size: int, u: Any, v: Any) -> Any:
    return igraph.Graph(size, np.column_stack([u, v]))


def _raphtory(contacts: Any) -> Any:
    graph = raphtory.Graph()
    graph.load_edges(contacts, time="t", src="i", dst="j")
    return graph
