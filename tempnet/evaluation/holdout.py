"""Hold-out tests: hidden links within one network, cross-validation, and the last snapshot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import sparse

from tempnet._internal.checks import check_count, check_fraction
from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import symmetric, without_loops
from tempnet._internal.methods import named_methods
from tempnet._internal.progress import progress
from tempnet._internal.ranks import pair_keys, unlisted_strips
from tempnet._internal.types import Bools, Label, Sparse
from tempnet.blockwise import Blockwise, Matrix
from tempnet.evaluation.metrics import Separation
from tempnet.forecasting import Forecaster, forecast_matrix
from tempnet.graphs import weight_matrix
from tempnet.indices import INDICES, Index, reads_weights
from tempnet.network.pair_matrix import pair_matrix
from tempnet.network.snapshots import Snapshots

if TYPE_CHECKING:
    import networkx as nx

COLUMNS = ["method", "fold", "auc", "average_precision", "precision", "L"]


class Split(NamedTuple):
    """A network's links in two parts: those that a method sees, and those that it must find."""

    train: Sparse
    test: Sparse


def split_links(weights: Any, hidden: Bools) -> Split:
    """Hide the marked links, counted along the rows of the upper triangle."""
    links = without_loops(weights).sorted_indices()
    upper = sparse.triu(links, 1, format="coo")
    train, test = (
        symmetric(upper.row[part], upper.col[part], upper.data[part], links.shape[0])
        for part in (~hidden, hidden)
    )
    return Split(train, test)


def hide_links(weights: Any, share: float = 0.2, seed: Any = 0) -> Split:
    """Hide a random share of the links, with all their events; at least one stays on each side."""
    check_fraction("share", share)
    count = without_loops(weights).nnz // 2
    if count < 2:
        raise ValueError(f"a split needs at least two links, and there are {count}")
    hidden = min(max(round(share * count), 1), count - 1)
    return split_links(weights, np.random.default_rng(seed).permutation(count) < hidden)


def separate(scores: Matrix, test: Sparse, train: Sparse | None = None) -> Separation:
    """The scores of the `test` links against those of every pair in neither `test` nor `train`.

    The positives are given along the rows of the upper triangle.
    """
    check_dense(test.shape[0], "scoring every pair")
    matrix, hidden = Blockwise.of(scores), pair_keys(test)
    if matrix.shape != test.shape:
        raise ValueError(f"the scores cover {matrix.size} nodes, the links {test.shape[0]} nodes")
    seen = hidden[:0] if train is None else pair_keys(train)
    if np.isin(hidden, seen, assume_unique=True).any():
        raise ValueError("a test link is also a training link; a forecast needs no `train`")
    keys, listed = np.sort(np.append(hidden, seen)), np.empty(len(hidden) + len(seen))
    strips = unlisted_strips(matrix, keys, listed)
    negatives = np.concatenate([[], *(strip[strip != 0] for _, strip in strips)])
    zeros = matrix.size * (matrix.size - 1) // 2 - len(keys) - len(negatives)
    return Separation(listed[keys.searchsorted(hidden)], negatives, zeros=zeros)


def last_snapshot_test(snaps: Snapshots, method: str | Forecaster, **options: Any) -> Separation:
    """Forecast the last snapshot from the ones before it.

    >>> import tempnet as tn
    >>> last_snapshot_test(tn.toys.osam_events().snapshots(1), "adjacency").base_rate
    0.5
    """
    history, test = split_last(snaps)
    return separate(forecast_matrix(history, method, **options), test)


def split_last(snaps: Snapshots) -> tuple[Snapshots, Sparse]:
    """All the snapshots but the last, and the last."""
    if len(snaps) < 2 or not snaps[-1].nnz:
        raise ValueError("the test needs a last snapshot with links, and a snapshot before it")
    return snaps[:-1], snaps[-1]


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

    `methods` is a name or function, as for `similarity`, a list of them, or a dict from display
    names to them. Hidden links are compared with all pairs that have no link in `graph`, isolated
    nodes' pairs included, so the limit is 10,000 nodes. With `train_share`, each fold is instead a
    fresh random split that shows that share of the links.

    There is one row for each method and fold, with `auc`, `average_precision`, and `precision`
    among the `L` best pairs. `top` is L; several values give a row each. The result is the same
    for any `n_jobs`.

    >>> import networkx as nx
    >>> cliques = nx.disjoint_union(nx.complete_graph(6), nx.complete_graph(6))
    >>> cross_validate(cliques, "wra", folds=10).auc.tolist() == [1.0] * 10
    True
    """
    indices = named_methods(methods, INDICES)
    cutoffs = list(top) if isinstance(top, Iterable) else [top]
    for cutoff in cutoffs or [0]:
        check_count("top", cutoff)
    needs_weights = any(map(reads_weights, indices.values()))
    nodes, weights = weight_matrix(graph, weight if needs_weights else None)
    check_dense(len(nodes), "scoring every pair")
    if weights.nnz and weights.nnz == len(nodes) * (len(nodes) - 1):
        raise ValueError("every pair is linked, so there is no unlinked pair to compare with")
    splits = link_folds(weights, folds, seed, train_share)
    results = Parallel(n_jobs)(
        delayed(_test_fold)(fold, split, nodes, indices, cutoffs)
        for fold, split in enumerate(progress(splits, total=folds, unit="fold"))
    )
    return pd.DataFrame(
        [row for name in indices for fold in results for row in fold[name]], columns=COLUMNS
    )


def link_folds(
    weights: Sparse, folds: int = 10, seed: int | None = 0, train_share: float | None = None
) -> Iterator[Split]:
    """The splits that `cross_validate` uses. Their hidden parts differ in size by at most one."""
    rng, count = np.random.default_rng(seed), weights.nnz // 2
    check_count("folds", folds, least=2 if train_share is None else 1)
    if train_share is not None:
        check_fraction("train_share", train_share)
        if train_share in (0, 1):
            raise ValueError("train_share must leave some links to see and some to find")
        return (hide_links(weights, 1 - train_share, rng) for _ in range(folds))
    if count < folds:
        raise ValueError(f"{folds} folds need at least {folds} links, and there are {count}")
    fold_of_link = rng.permutation(count) % folds
    return (split_links(weights, fold_of_link == fold) for fold in range(folds))


def _test_fold(
    fold: int, split: Split, nodes: list[Label], indices: dict[str, Index], cutoffs: list[int]
) -> dict[str, list[tuple[Any, ...]]]:
    rows = {}
    for name, index in indices.items():
        # A copy, so that a method that writes to its input cannot disturb the next.
        result = separate(pair_matrix(index(split.train.copy()), nodes), split.test, split.train)
        overall = (name, fold, result.auc(), result.average_precision())
        rows[name] = [(*overall, result.precision_at(cutoff), cutoff) for cutoff in cutoffs]
    return rows
