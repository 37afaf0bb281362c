"""CCNI-FCNI_DS's experiment: cross-validation of eight methods on many static networks."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx
import pandas as pd
from joblib import Parallel, delayed
from scipy.sparse.csgraph import shortest_path

from tempnet import datasets
from tempnet.evaluation import cross_validate
from tempnet.indices import WEIGHTED

FUSED = "ccni_fcni_ds"
#: The paper's method and its seven rivals.
METHODS = tuple(WEIGHTED)
#: Four of the paper's nine networks, matched by name only.
NAMED = ("usair", "netscience", "trainbomb", "sandi")
#: These fill the places of the five that we could not identify.
STAND_INS = ("sparrows", "celegans", "lesmis", "florida-bay", "world-cup")


def real_networks(names: Iterable[str] = NAMED + STAND_INS) -> dict[str, nx.Graph]:
    """Static datasets by title, without isolated nodes (section 4.1). Stand-ins are marked †."""
    networks = {}
    for name in names:
        graph = datasets.load(name)
        if not isinstance(graph, nx.Graph):
            raise ValueError(f"{name!r} is not a static network, such as {', '.join(NAMED)}")
        graph.remove_nodes_from(list(nx.isolates(graph)))
        title = datasets.REGISTRY[name].title
        networks[title if name in NAMED else f"{title} †"] = graph
    return networks


def mean_distance(graph: nx.Graph) -> float:
    """The mean number of hops between two nodes of the largest component."""
    largest = list(max(nx.connected_components(graph), key=len))
    hops = shortest_path(nx.to_scipy_sparse_array(graph, largest), unweighted=True)
    return float(hops[hops > 0].mean())


def contest(
    networks: Mapping[Any, nx.Graph], methods: Any = METHODS, **options: Any
) -> pd.DataFrame:
    """`cross_validate` with these options on each network, whose name and size join its rows.

    Inside `joblib.parallel_config(n_jobs=...)` workers take whole networks, with the same results.
    """
    jobs = []
    for graph in networks.values():
        jobs.append(delayed(cross_validate)(graph, methods=methods, n_jobs=1, **options))
    tables = []
    for (name, graph), table in zip(networks.items(), Parallel()(jobs), strict=True):
        tables.append(table.assign(network=str(name), nodes=len(graph)))
    return pd.concat(tables, ignore_index=True)


def means(runs: pd.DataFrame, measure: str, by: Any = "fold") -> pd.DataFrame:
    """The mean of a measure, with a row for each value of `by` and a column for each method."""
    return runs.pivot_table(measure, index=by, columns="method", sort=False)
