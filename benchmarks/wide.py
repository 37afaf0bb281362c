"""Every public method, through the library and the command line, on four kinds of input."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

import tempnet as tn
from benchmarks.measure import in_new_process, print_table, timed
from tempnet.centrality import RANKERS

COLUMNS = ["Workspace, 1 day", "Eu-core, 1 day", "Eu-core, 30 days", "synthetic, 7 days"]


def write_synthetic(path: Path, nodes: int = 2000, events: int = 200_000) -> Path:
    """A year of events on a clustered power-law network whose links differ widely in activity."""
    rng = np.random.default_rng(1)
    links = np.array(nx.powerlaw_cluster_graph(nodes, 6, 0.4, seed=1).edges)
    activity = rng.lognormal(0, 1.5, len(links))
    table = pd.DataFrame(rng.choice(links, events, p=activity / activity.sum()))
    table["time"] = 1_700_000_000 + rng.integers(0, 365 * 86400, events)
    table.to_csv(path, index=False, header=["source", "target", "time"])
    return path


def jobs() -> Iterator[tuple[str, Callable[[tn.Snapshots], Any], list[str]]]:
    """Each job's name, its library call and its command, if it has one."""
    yield "describe", tn.Snapshots.describe, ["describe"]
    for name in tn.forecasting.FORECASTERS:
        yield f"predict {name}", partial(_top_pairs, name), ["predict", "--method", name]
    for name in RANKERS:
        yield f"rank {name}", partial(tn.rank, method=name), ["rank", "--method", name]
    for name in ("oesmnie", "learned"):
        command = ["evaluate", "--methods", name]
        yield f"evaluate {name}", partial(tn.evaluate, methods=[name]), command
    yield "outbreak_sizes", partial(tn.outbreak_sizes, beta=0.1, gamma=0.1, start=0), []
    yield "cross_validate ccni_fcni_ds", _cross_validate, []


def _top_pairs(method: str, snaps: tn.Snapshots) -> pd.DataFrame:
    return tn.predict(snaps, method).top(10)


def _cross_validate(snaps: tn.Snapshots) -> pd.DataFrame:
    return tn.cross_validate(nx.from_scipy_sparse_array(snaps.aggregate()), ["ccni_fcni_ds"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        synthetic = write_synthetic(Path(folder, "synthetic.csv"))
        small = tn.datasets.fetch("workspace")
        email = tn.datasets.fetch("eu-core")
        inputs = [(small, "1D"), (email, "1D"), (email, "30D"), (synthetic, "7D")]
        snapshots = [tn.read_events(path).snapshots(window) for path, window in inputs]

        def row(name: str, call: Callable[[tn.Snapshots], Any], command: list[str]) -> list[str]:
            cells = [name]
            for (path, window), snaps in zip(inputs, snapshots, strict=True):
                cells.append(f"{timed(partial(call, snaps), 2, patience=1)[0]:.3f}")
                if command:
                    arguments = ["-m", "tempnet", *command, str(path), "--window", window]
                    cells[-1] += f" ({in_new_process(*arguments)[0]:.1f})"
            return cells

        print_table(["seconds: library (command line)", *COLUMNS], (row(*job) for job in jobs()))
    print(f"`tempnet --help`: {in_new_process('-m', 'tempnet', '--help')[0]:.2f} s\n")
