"""Judge one forecast by the links of the window that it was made for."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet._internal.types import Bools, Floats, Ints, Sparse
from tempnet.blockwise import Blockwise
from tempnet.evaluation.rivals import Contest, Pairs, against_listed, against_marked
from tempnet.evaluation.standing import Standing
from tempnet.network.history import candidates_before
from tempnet.network.snapshots import Snapshots

MEASURES = ("auc", "average_precision", "precision_at_k", "reciprocal_rank")
#: With more scores than this share of all pairs, an array is quicker to judge than a list.
SPARSE_SHARE = 0.05


class Window:
    """What happened in window t, to the pairs of the nodes that had been seen before it.

    A pair u < v is named here by its key, u · N + v.
    """

    def __init__(self, snaps: Snapshots, t: int) -> None:
        self.t = t
        self.size = len(snaps.nodes)
        self.candidates = candidates_before(snaps, t)
        layer, u, v, _ = snaps.links
        keys = u * self.size + v
        is_candidate = self.candidates.allows(u, v)

        met_before = pd.unique(keys[layer < t])
        self.links = keys[(layer == t) & is_candidate]
        self.newcomer_links = int(np.sum((layer == t) & ~is_candidate))
        self.recurs = np.isin(self.links, met_before, assume_unique=True)
        #: The pairs that were linked before, and not now.
        self.lapsed = np.setdiff1d(met_before, self.links, assume_unique=True)

    def judge(self, forecast: Blockwise, k: int) -> list[dict[str, Any]]:
        """A row of measures for each kind of pair that there is: all, recurring and new."""
        scores = _whole_matrix(forecast)
        links = self._pairs(self.links, scores)
        lapsed = self._pairs(self.lapsed, scores)
        against_lapsed = against_listed(links, lapsed, zeros=np.zeros(self.size, dtype=int))
        against_new = self._against_new_pairs(links, scores)
        kinds = {
            "all": (np.ones(len(self.links), dtype=bool), [against_lapsed, against_new]),
            "recurring": (self.recurs, [against_lapsed]),
            "new": (~self.recurs, [against_new]),
        }
        rows = []
        for kind, (is_of_kind, contests) in kinds.items():
            if is_of_kind.any() or any(contest.rivals for contest in contests):
                about = {"pairs": kind, "snapshot": self.t, "links": int(is_of_kind.sum())}
                measures = _measures(links.scores, is_of_kind, contests, k)
                rows.append(about | measures | {"newcomer_links": self.newcomer_links})
        return rows

    def _against_new_pairs(self, links: Pairs, scores: Floats | Sparse) -> Contest:
        """The links against the candidates that have never met, and did not meet now."""
        have_met = np.append(self.lapsed, self.links)
        u, v = np.divmod(have_met, self.size)
        if isinstance(scores, np.ndarray):
            is_rival = self.candidates.mask()
            is_rival[u, v] = False
            is_rival[v, u] = False
            return against_marked(links, scores, is_rival)

        # A sparse forecast gives most pairs 0, and those need only be counted.
        x, y = (ends.astype(np.int64) for ends in scores.nonzero())
        scored = (x * self.size + y)[(x < y) & self.candidates.allows(x, y)]
        rivals = self._pairs(np.setdiff1d(scored, have_met, assume_unique=True), scores)
        others = np.bincount(np.concatenate([u, v, rivals.u, rivals.v]), minlength=self.size)
        return against_listed(links, rivals, zeros=self.candidates.partners() - others)

    def _pairs(self, keys: Ints, scores: Floats | Sparse) -> Pairs:
        u, v = np.divmod(keys, self.size)
        return Pairs(u, v, scores[u, v] if len(keys) else np.empty(0))


def _whole_matrix(forecast: Blockwise) -> Floats | Sparse:
    """The N×N scores, which stay sparse only if nearly all of them are 0."""
    scores = forecast.score_rows(slice(0, forecast.size))
    if not sparse.issparse(scores):
        return np.asarray(scores, dtype=float)
    scores = sparse.csr_array(scores, dtype=float, copy=True)
    if scores.nnz > SPARSE_SHARE * forecast.size**2:
        return scores.toarray()
    scores.sum_duplicates()
    return scores


def _measures(scores: Floats, chosen: Bools, contests: list[Contest], k: int) -> dict[str, float]:
    """The measures of the chosen links. If no pair linked or all did, there is only a precision."""
    rivals = sum(contest.rivals for contest in contests)
    if not chosen.any() or not rivals:
        return {"precision_at_k": float(chosen.any())}
    above = np.sum([contest.above[chosen] for contest in contests], axis=0)
    tied = np.sum([contest.tied[chosen] for contest in contests], axis=0)
    ahead = np.sum([contest.ahead[:, chosen] for contest in contests], axis=0)
    standing = Standing(scores[chosen], above, tied, rivals)
    return {
        "base_rate": standing.base_rate,
        "auc": standing.auc(),
        "average_precision": standing.average_precision(),
        "precision_at_k": standing.precision_at(k),
        "reciprocal_rank": float(np.mean(1 / (1 + ahead))),
    }
