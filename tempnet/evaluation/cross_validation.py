"""Cross-validation of similarity indices on a static network."""

__lazy_modules__ = ["networkx"]

from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.limits import check_dense
from tempnet._internal.methods import named_methods
from tempnet._internal.progress import progress
from tempnet._internal.types import Label, Sparse
from tempnet.evaluation.holdout import Split, hide_links, separate, split_links
from tempnet.graphs import graph_candidates, weight_matrix
from tempnet.indices import INDICES, Index, check_crosses_sides, reads_weights
from tempnet.network.candidates import Candidates
from tempnet.network.pair_matrix import pair_matrix

COLUMNS = ["method", "fold", "auc", "average_precision", "precision", "L"]


def cross_validate(
    graph: nx.Graph,
    methods: Any,
    folds: int = 10,
    seed: int | None = 0,
    *,
    train_share: float | None = None,
    top: int | Iterable[int] = 10,
    weight: str | None = "weight",
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Deal the links into `folds` parts, and hide each part in turn from the same methods.

    Hidden links are compared with all pairs that have no link in `graph`, isolated nodes' pairs
    included, so the limit is 10,000 nodes. In a two-mode graph only pairs across the sides count.
    There is one row for each method and fold, with `auc`, `average_precision`, and `precision`
    among the `L` best pairs.

    :param graph: a NetworkX graph.
    :param methods: a name or a function, as for `similarity`; a list of them; or a dict from
        display names to them.
    :param folds: the number of parts.
    :param seed: fixes the deal; with None it differs each time.
    :param train_share: if given, each fold is instead a fresh random split that shows this share
        of the links.
    :param top: L, the length of the list; several values give a row each.
    :param weight: the link attribute that holds the weight; with None every link weighs 1.
    :param n_jobs: how many folds run at once; None is one, and −1 uses every core. The result
        is the same.

    >>> import networkx as nx
    >>> cliques = nx.disjoint_union(nx.complete_graph(6), nx.complete_graph(6))
    >>> cross_validate(cliques, "wra", folds=10).auc.tolist() == [1.0] * 10
    True
    """
    indices = named_methods(methods, INDICES)
    cutoffs = list(top) if isinstance(top, Iterable) else [top]
    if not cutoffs:
        raise ValueError("top needs at least one length")
    for cutoff in cutoffs:
        check_count("top", cutoff)

    needs_weights = any(reads_weights(index) for index in indices.values())
    nodes, weights = weight_matrix(graph, weight if needs_weights else None)
    check_dense(len(nodes), "scoring every pair")
    candidates = graph_candidates(graph, nodes)
    for index in indices.values():
        check_crosses_sides(index, candidates)
    if weights.nnz and weights.nnz // 2 == candidates.count():
        raise ValueError("every pair is linked, so there is no unlinked pair to compare with")

    splits = progress(link_folds(weights, folds, seed, train_share), total=folds, unit="fold")
    test = delayed(_test_fold)
    results = Parallel(n_jobs)(test(split, nodes, candidates, indices, cutoffs) for split in splits)
    rows = []
    for name in indices:
        for fold, by_method in enumerate(results):
            rows += [(name, fold, *measures) for measures in by_method[name]]
    return pd.DataFrame(rows, columns=COLUMNS)


def link_folds(
    weights: Sparse, folds: int = 10, seed: int | None = 0, train_share: float | None = None
) -> Iterator[Split]:
    """The splits that `cross_validate` uses. Their hidden parts differ in size by at most one."""
    rng = np.random.default_rng(seed)
    check_count("folds", folds, least=2 if train_share is None else 1)
    if train_share is not None:
        check_fraction("train_share", train_share)
        if train_share in (0, 1):
            raise ValueError("train_share must leave some links to see and some to find")
        return (hide_links(weights, 1 - train_share, rng) for _ in range(folds))

    count = weights.nnz // 2
    if count < folds:
        raise ValueError(f"{folds} folds need at least {folds} links, and there are {count}")
    fold_of_link = rng.permutation(count) % folds
    return (split_links(weights, fold_of_link == fold) for fold in range(folds))


def _test_fold(
    split: Split,
    nodes: list[Label],
    candidates: Candidates,
    indices: dict[str, Index],
    cutoffs: list[int],
) -> dict[str, list[tuple[float, float, float, int]]]:
    """For each method and cutoff: the AUC, the average precision, the precision and the cutoff."""
    measures = {}
    for name, index in indices.items():
        # A copy, so that a method that writes to its input cannot disturb the next.
        scores = pair_matrix(index(split.train.copy()), nodes)
        result = separate(scores, split.test, split.train, candidates=candidates)
        auc = result.auc()
        average = result.average_precision()
        measures[name] = [(auc, average, result.precision_at(cutoff), cutoff) for cutoff in cutoffs]
    return measures
