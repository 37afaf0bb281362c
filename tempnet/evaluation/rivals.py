"""Set a window's links against their rivals: the pairs that could have linked, and did not."""

from typing import NamedTuple

import numpy as np

from tempnet._internal.matrices import entry_rows, symmetric
from tempnet._internal.ties import tie_band
from tempnet._internal.types import Bools, Floats, Ints
from tempnet.evaluation.standing import above_and_tied

#: Links set against their nodes' rows at a time: few enough to stay in the processor's cache.
BATCH = 32


class Pairs(NamedTuple):
    """Some pairs u < v, and their scores."""

    u: Ints
    v: Ints
    scores: Floats


class Contest(NamedTuple):
    """How each link fared against one group of rivals."""

    #: The number of rivals.
    rivals: int
    #: How many of them beat the link, and how many tie with it.
    above: Ints
    tied: Ints
    #: How many rivals at its node u beat it (row 0), and at its node v (row 1). A tie is a half.
    ahead: Floats


def against_marked(links: Pairs, scores: Floats, is_rival: Bools) -> Contest:
    """The links against the pairs marked in the N×N `is_rival`, whose N×N `scores` are given."""
    rival_scores = scores[np.triu(is_rival)]
    above, tied = above_and_tied(links.scores, rival_scores)

    ahead = np.zeros((2, len(links.scores)))
    for start in range(0, len(links.scores), BATCH):
        batch = slice(start, start + BATCH)
        low, high = tie_band(links.scores[batch, None])
        for end, nodes in enumerate([links.u[batch], links.v[batch]]):
            rows = scores[nodes]
            beats = _count_in_rows(is_rival[nodes] & (rows > high))
            beats_or_ties = _count_in_rows(is_rival[nodes] & (rows >= low))
            ahead[end, batch] = (beats + beats_or_ties) / 2
    return Contest(len(rival_scores), above, tied, ahead)


def against_listed(links: Pairs, rivals: Pairs, zeros: Ints) -> Contest:
    """The links against the listed `rivals`, and `zeros[i]` more at each node i that score 0."""
    zero_pairs = int(zeros.sum()) // 2
    above, tied = above_and_tied(links.scores, rivals.scores, zero_pairs)

    by_node = symmetric(rivals.u, rivals.v, rivals.scores, len(zeros))  # a listed 0 stays stored
    ahead = np.zeros((2, len(links.scores)))
    for end, nodes in enumerate([links.u, links.v]):
        near = by_node[nodes]
        link = entry_rows(near)
        listed_ahead = np.bincount(link, _points(near.data, links.scores[link]), len(nodes))
        ahead[end] = listed_ahead + zeros[nodes] * _points(np.zeros(1), links.scores)
    return Contest(len(rivals.u) + zero_pairs, above, tied, ahead)


def _points(rival_scores: Floats, link_scores: Floats) -> Floats:
    """1 where the rival beats the link, a half where they tie, and 0 where it loses."""
    low, high = tie_band(link_scores)
    return (rival_scores > high) / 2 + (rival_scores >= low) / 2


def _count_in_rows(marks: Bools) -> Ints:
    # Short integers add up several times faster, and a row has at most 10,000 entries.
    return marks.sum(axis=1, dtype=np.uint16)
