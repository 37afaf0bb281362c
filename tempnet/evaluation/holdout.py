"""Hold-out tests: hidden links within one network, and the last snapshot of a sequence."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tempnet._internal.checks import check_fraction
from tempnet._internal.limits import check_dense
from tempnet._internal.matrices import symmetric, unweighted, without_loops
from tempnet._internal.types import Bools, Sparse
from tempnet.blockwise import Blockwise, Matrix
from tempnet.evaluation.metrics import Separation
from tempnet.forecasting import Forecaster, forecast_matrix
from tempnet.network.candidates import Candidates
from tempnet.network.scores import Scores
from tempnet.network.snapshots import Snapshots


class Split(NamedTuple):
    """A network's links in two parts: those that a method sees, and those that it must find."""

    train: Sparse
    test: Sparse


def split_links(weights: Any, hidden: Bools) -> Split:
    """Hide the marked links, counted along the rows of the upper triangle."""
    links = without_loops(weights).sorted_indices()
    upper = sparse.triu(links, 1, format="coo")

    def part(chosen: Bools) -> Sparse:
        return symmetric(upper.row[chosen], upper.col[chosen], upper.data[chosen], links.shape[0])

    return Split(train=part(~hidden), test=part(hidden))


def hide_links(weights: Any, share: float = 0.2, seed: Any = 0) -> Split:
    """Hide a random share of the links, with all their events; at least one stays on each side.

    :param weights: a symmetric matrix of link weights, dense or sparse.
    :param share: the share of the links to hide.
    :param seed: a number that fixes the choice, or a NumPy generator.
    """
    check_fraction("share", share)
    count = without_loops(weights).nnz // 2
    if count < 2:
        raise ValueError(f"a split needs at least two links, and there are {count}")
    hidden = min(max(round(share * count), 1), count - 1)
    return split_links(weights, np.random.default_rng(seed).permutation(count) < hidden)


def separate(
    scores: Matrix | Scores,
    test: Sparse,
    train: Sparse | None = None,
    *,
    candidates: Candidates | None = None,
) -> Separation:
    """The scores of the `test` links against those of every pair in neither `test` nor `train`.

    The positives are given along the rows of the upper triangle.

    :param scores: a score for every pair.
    :param test: the matrix of the links to find.
    :param train: the matrix of the links that the method saw. None, as for a forecast, lets
        every pair outside `test` be a negative.
    :param candidates: the pairs to judge, as from `events.candidates()`. With None that is all
        of them or, for the `Scores` of a two-mode network, all those across the sides.
    """
    size = test.shape[0]
    check_dense(size, "scoring every pair")
    if isinstance(scores, Scores):
        candidates = candidates or _across_sides(scores.candidates)
        scores = scores.to_numpy()
    matrix = Blockwise.of(scores)
    if matrix.shape != test.shape:
        raise ValueError(f"the scores cover {matrix.size} nodes, the links {size} nodes")
    hidden = unweighted(test).sorted_indices()
    seen = sparse.csr_array(test.shape) if train is None else unweighted(train)
    if (hidden * seen).nnz:
        raise ValueError("a test link is also a training link; a forecast needs no `train`")

    positives = [np.empty(0)]
    negatives = [np.empty(0)]
    zeros = 0
    for rows, block in matrix.blocks():
        is_judged = np.arange(size) > np.arange(size)[rows, None]  # each pair once
        if candidates:
            is_judged &= candidates.mask(rows)
        links = hidden[rows].nonzero()
        positives.append(block[links][is_judged[links]])
        is_negative = is_judged
        is_negative[links] = False
        is_negative[seen[rows].nonzero()] = False
        # Most scores of a large network are 0, and counting those saves the memory to list them.
        negatives.append(block[is_negative & (block != 0)])
        zeros += int(np.count_nonzero(is_negative)) - len(negatives[-1])
    return Separation(np.concatenate(positives), np.concatenate(negatives), zeros=zeros)


def last_snapshot_test(snaps: Snapshots, method: str | Forecaster, **options: Any) -> Separation:
    """Forecast the last snapshot from the ones before it.

    This is the papers' protocol: it judges the pairs of all the nodes, newcomers too.

    :param snaps: the `Snapshots`.
    :param method: a method's name, or your own function.
    :param options: keyword arguments for the method.

    >>> import tempnet as tn
    >>> last_snapshot_test(tn.toys.osam_events().snapshots(1), "adjacency").base_rate
    0.5
    """
    history, test = split_last(snaps)
    scores = forecast_matrix(history, method, **options)
    return separate(scores, test, candidates=_across_sides(snaps.events.candidates()))


def split_last(snaps: Snapshots) -> tuple[Snapshots, Sparse]:
    """All the snapshots but the last, and the last."""
    if len(snaps) < 2 or not snaps[-1].nnz:
        raise ValueError("the test needs a last snapshot with links, and a snapshot before it")
    return snaps[:-1], snaps[-1]


def _across_sides(candidates: Candidates) -> Candidates | None:
    """The candidates of a two-mode network. In a one-mode network every pair is judged."""
    return None if candidates.side is None else candidates
