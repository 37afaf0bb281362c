"""tempnet beside its peers on Email-Eu-core. A job counts only if the answers agree.

Each side starts from its own kind of graph object, built beforehand.
"""

import gzip
import tempfile
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
from sklearn.metrics import roc_auc_score

import tempnet as tn
from benchmarks import rivals
from benchmarks.measure import milliseconds, print_table, timed
from tempnet._internal.matrices import active_part
from tempnet.eigenvector import snapshot_centralities
from tempnet.evaluation.holdout import last_snapshot_test
from tempnet.forecasting.gravity import snapshot_distances
from tempnet.indices.local import adamic_adar

assert_close = partial(np.testing.assert_allclose, atol=1e-9, rtol=0)


@dataclass(frozen=True)
class Job:
    name: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    check: Callable[[Any, Any], None] = assert_close
    #: The peer does one part in this many of the work, and its time is scaled up.
    scale: float = 1


def reading(folder: Path) -> Job:
    path = folder / "events.txt"
    path.write_bytes(gzip.decompress(tn.datasets.fetch("eu-core").read_bytes()))
    return Job(
        "read the text file and cut snapshots",
        lambda: tn.read_events(path).snapshots("7D").activity,
        {"raphtory": lambda: rivals.raphtory_activity(path, 7 * 86400)},
    )


def pair_scores(weeks: tn.Snapshots) -> Job:
    links = weeks.aggregate()
    graph = rivals.to_igraph(links)
    return Job(
        "Adamic–Adar, all pairs",
        lambda: adamic_adar(links).toarray(),
        {"igraph": graph.similarity_inverse_log_weighted},
        lambda ours, theirs: assert_close(np.triu(ours, 1), np.triu(theirs, 1)),
    )


def per_snapshot(weeks: tn.Snapshots) -> Iterator[Job]:
    parts = {t: active_part(counts) for t, counts in enumerate(weeks) if counts.nnz}
    igraphs = [rivals.to_igraph(part) for _, part in parts.values()]
    networkits = [rivals.to_networkit(part) for _, part in parts.values()]

    def same_distances(ours: list[Any], theirs: list[Any]) -> None:
        for t, distances in zip(parts, theirs, strict=True):
            assert_close(ours[t][1], np.where(np.less(distances, 1e9), distances, 0))

    def same_centralities(ours: Any, theirs: list[Any]) -> None:
        for (t, (active, _)), vector in zip(parts.items(), theirs, strict=True):
            assert_close(ours[active, t], vector / np.linalg.norm(vector))

    yield Job(
        "hop distances, every snapshot",
        lambda: list(snapshot_distances(weeks)),
        {
            "igraph": lambda: [graph.distances() for graph in igraphs],
            "NetworKit": lambda: [rivals.networkit_distances(graph) for graph in networkits],
        },
        same_distances,
    )
    yield Job(
        "eigenvector centrality, every snapshot",
        lambda: snapshot_centralities(weeks),
        {"igraph": lambda: [graph.eigenvector_centrality() for graph in igraphs]},
        same_centralities,
    )


def supra_centrality(months: tn.Snapshots) -> Job:
    return Job(
        "SAM with 30-day layers, build and solve",
        lambda: tn.rank(months, "sam", omega=1).sort_index().to_numpy(),
        {"igraph": lambda: rivals.igraph_sam(months)},
    )


def spreading(weeks: tn.Snapshots, beta: float = 0.1, gamma: float = 0.1) -> Job:
    graph = rivals.to_raphtory(weeks)
    sources = np.arange(0, len(weeks.nodes), 5)

    def same_without_chance(*_: Any) -> None:
        # raphtory recovers in continuous time, so the models coincide only where nobody recovers.
        ours = tn.outbreak_sizes(weeks, beta=1, gamma=0, runs=1, start=0).to_numpy()[sources]
        assert_close(ours, [rivals.raphtory_outbreak(graph, s, 1, 0) for s in sources])

    return Job(
        "SIR, every source × 100 runs",
        lambda: tn.outbreak_sizes(weeks, beta=beta, gamma=gamma, runs=100, seed=0, start=0),
        {"raphtory": lambda: [rivals.raphtory_outbreak(graph, s, beta, gamma) for s in sources]},
        same_without_chance,
        scale=100 * len(weeks.nodes) / len(sources),
    )


def arrivals(weeks: tn.Snapshots) -> Job:
    size = len(weeks.nodes)
    graph = rivals.to_raphtory(weeks)
    network = rivals.to_reticula(weeks)
    sources = np.arange(0, size, 10)
    return Job(
        "earliest arrival, all pairs",
        lambda: tn.journeys.earliest_arrival(weeks),
        {
            "raphtory": lambda: rivals.raphtory_arrivals(graph, size, sources),
            "reticula": lambda: rivals.reticula_arrivals(network, size, sources),
        },
        lambda ours, theirs: assert_close(ours.to_numpy()[sources], theirs),
        scale=size / len(sources),
    )


def scoring(weeks: tn.Snapshots) -> Iterator[Job]:
    upper = np.triu_indices(len(weeks.nodes), 1)
    scores = tn.predict(weeks[:-1], "oesmnie").to_numpy()[upper]
    linked = weeks[-1].toarray()[upper] > 0
    # scikit-learn lets rounding split ties, which moves the AUC a little.
    same_auc = partial(np.testing.assert_allclose, atol=1e-6)
    yield Job(
        "exact AUC, all pairs",
        lambda: tn.auc(scores[linked], scores[~linked]),
        {"scikit-learn": lambda: roc_auc_score(linked, scores)},
        same_auc,
    )
    yield Job(
        "OESMNIE end to end, with AUC",
        lambda: last_snapshot_test(weeks, "oesmnie").auc(),
        {"NetworKit + igraph + scikit-learn": lambda: rivals.oesmnie_auc(weeks)},
        # igraph leaves rounding noise where the centrality is 0, which also splits ties.
        partial(np.testing.assert_allclose, atol=2e-3),
    )


def run(job: Job) -> Iterator[list[str]]:
    ours, answer = timed(job.ours)
    for name, peer in job.peers.items():
        seconds, theirs = timed(peer)
        job.check(answer, theirs)
        seconds *= job.scale
        yield [job.name, name, milliseconds(seconds), milliseconds(ours), f"{seconds / ours:,.1f}×"]


def main() -> None:
    pyarrow.set_cpu_count(1)
    warnings.filterwarnings("ignore", "(?s).*eigenvector centralit", RuntimeWarning)
    events = tn.datasets.load("eu-core")
    weeks = events.snapshots("7D")
    with tempfile.TemporaryDirectory() as folder:
        jobs = [reading(Path(folder)), pair_scores(weeks), *per_snapshot(weeks)]
        jobs += [supra_centrality(events.snapshots("30D")), spreading(weeks), arrivals(weeks)]
        jobs += scoring(weeks)
        header = ["job", "peer", "peer, ms", "tempnet, ms", "ratio"]
        print_table(header, (row for job in jobs for row in run(job)))
