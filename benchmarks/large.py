"""Time and memory on the largest networks, and how they grow with events and snapshots."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import tempnet as tn
from benchmarks.measure import allocated, in_new_process, print_table, timed
from tempnet.forecasting.next_window.features import CORE
from tempnet.indices import INDICES, UNWEIGHTED
from tempnet.network.labels import positions_of

WEEK = 7 * 86400
JOBS: dict[str, Callable[[tn.Snapshots], Any]] = {
    "predict oesmnie": lambda snaps: tn.predict(snaps, "oesmnie").top(100),
    "predict learned": lambda snaps: tn.predict(snaps, "learned").top(100),
    "rank osam": partial(tn.rank, method="osam"),
    "rank reach": partial(tn.rank, method="reach"),
}


def fit_and_test(events: tn.Events) -> Any:
    """The event model, trained on 70% of the events; it scores the last 15%, and as many others."""
    model = tn.event_model(events, events.time[int(0.7 * len(events))])
    test = events.take(slice(int(0.85 * len(events)), None)).to_frame()
    others = np.random.default_rng(0).choice(events.nodes, len(test))
    return [model.score(test["source"], v, test["time"]) for v in (test["target"], others)]


def evaluate_at_random(nodes: int, events: int) -> Any:
    """The default contest on a year of weekly windows, with events between random pairs."""
    rows = np.random.default_rng(0).integers([nodes, nodes, 52], size=(events, 3))
    return tn.evaluate(tn.Events.from_records(rows.tolist()).snapshots(1))


def rank_at_random(nodes: int, events: int) -> Any:
    """The default ranking on a year of weekly windows, among nodes of heavy-tailed activity."""
    rng = np.random.default_rng(0)
    activity = 1 + rng.pareto(1.5, nodes)
    ends = rng.choice(nodes, (events, 2), p=activity / activity.sum())
    table = pd.DataFrame(ends, columns=["source", "target"])
    table["time"] = rng.integers(52, size=events)
    return tn.rank(tn.Events.from_frame(table).snapshots(1))


def largest() -> Iterator[list[str]]:
    """Each job in a process of its own, so that its peak memory is its own."""
    runs = {}
    for job in JOBS:
        command, method = job.split()
        arguments = [command, "mathoverflow", "--window", "30D", "--method", method, "--top", "100"]
        runs[f"MathOverflow: {job}"] = ["-m", "tempnet", *arguments]
    for name in ("collegemsg", "enron-benchmark", "mathoverflow"):
        script = f"import benchmarks.large as b; b.fit_and_test(b.tn.datasets.load({name!r}))"
        runs[f"{tn.datasets.REGISTRY[name].title}: event model"] = ["-c", script]
    for nodes, events in ((3_000, 60_000), (5_000, 100_000)):
        script = f"import benchmarks.large as b; b.evaluate_at_random({nodes}, {events})"
        runs[f"Random, {nodes:,} nodes and {events:,} events: evaluate"] = ["-c", script]
    for nodes, events in ((2_000, 100_000), (75_000, 1_000_000)):
        script = f"import benchmarks.large as b; b.rank_at_random({nodes}, {events})"
        runs[f"Heavy-tailed, {nodes:,} nodes and {events:,} events: rank reach"] = ["-c", script]
    for name in INDICES:
        if name not in UNWEIGHTED:
            script = (
                f"import tempnet as t; t.similarity(t.datasets.load('geom'), {name!r}).top(100)"
            )
            runs[f"Geometry: similarity {name}"] = ["-c", script]
    for job, arguments in runs.items():
        seconds, megabytes = in_new_process(*arguments)
        yield [job, f"{seconds:.1f}", f"{megabytes:,.0f}"]


def cost(job: Callable[[], Any]) -> tuple[float, float]:
    """A job's processor seconds and megabytes."""
    seconds, _ = timed(job, 3, patience=60)
    return seconds, allocated(job)


def growth() -> Iterator[list[str]]:
    """Email-Eu-core against ten copies of it: in the same weeks, and one after another."""
    table = tn.datasets.load("eu-core").to_frame()
    span = (table["time"].max() // WEEK + 1) * WEEK
    larger_tables = []
    for shift in (3600, span):
        copies = [table.assign(time=table["time"] + copy * shift) for copy in range(10)]
        larger_tables.append(pd.concat(copies))

    def from_table(job: Callable[[tn.Snapshots], Any], rows: pd.DataFrame) -> Any:
        return job(tn.Events.from_frame(rows).snapshots(WEEK))

    jobs: dict[str, Callable[[pd.DataFrame], Any]]
    jobs = {name: partial(from_table, job) for name, job in JOBS.items()}
    jobs["event model"] = lambda rows: fit_and_test(tn.Events.from_frame(rows))
    for name, job in jobs.items():
        seconds, memory = cost(partial(job, table))
        cells = [name, f"{seconds:.2f} s, {memory:.0f} MB"]
        for larger in larger_tables:
            more_seconds, more_memory = cost(partial(job, larger))
            cells.append(f"{more_seconds / seconds:.1f}× time, {more_memory / memory:.1f}× memory")
        yield cells


def pruning() -> Iterator[list[int]]:
    """Hits among the top 100 pairs for MathOverflow's last whole window, by size of core."""
    snaps = tn.datasets.load("mathoverflow").snapshots("30D")
    row = positions_of(snaps.nodes)
    for core in (CORE, 2 * CORE):
        top = tn.predict(snaps[:-2], "learned", core=core).top(100)
        counts = snaps[-2][top["source"].map(row), top["target"].map(row)]
        yield [core, int((counts > 0).sum())]


def main() -> None:
    print_table(["job", "seconds", "peak MB"], largest())
    print_table(["job", "Email-Eu-core", "10× events", "10× events and snapshots"], growth())
    print_table(["core", "hits in the top 100"], pruning())
