"""When scores tie, how they are ordered, and how many of very many beat each of a few."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tempnet._internal.matrices import symmetric, with_values
from tempnet._internal.types import Array, Bools, Floats, Ints, Sparse
from tempnet.blockwise import Blockwise

#: Relative, because ½ + ⅓ + ⅙ must tie with ⅙ + ⅓ + ½ while 1e-30 must still beat 0.
TIE_TOLERANCE = 1e-12
#: Rows worked on at a time: they stay in the cache, and a column of `wins` sums within a byte.
STRIP = 64


def tie_band(scores: Any) -> tuple[Any, Any]:
    """The lowest and highest values that tie with each score."""
    shrunk, grown = scores * (1 - TIE_TOLERANCE), scores * (1 + TIE_TOLERANCE)
    return np.minimum(shrunk, grown), np.maximum(shrunk, grown)


def descending_order(scores: Floats) -> Ints:
    """Positions from the highest score down; tied scores keep their given order.

    >>> descending_order(np.array([1 / 2 + 1 / 3 + 1 / 6, 2.0, 1.0])).tolist()
    [1, 0, 2]
    """
    return np.argsort(tie_levels(scores), kind="stable")


def tie_levels(scores: Floats) -> Ints:
    """0 for the best scores, 1 for the next best, and so on; tied scores share a level."""
    order = np.argsort(-scores)
    ranked = scores[order]
    level = np.zeros(len(scores), dtype=np.int64)
    level[order[1:]] = np.cumsum(ranked[1:] < tie_band(ranked[:-1])[0])
    return level


def above_and_tied(scores: Floats, chunks: Iterable[Floats], total: int) -> Ints:
    """For each score, how many of `total` values lie above it (row 0) and tie with it (row 1).

    The chunks hold every value but 0; the number of zeros follows from `total`. A positive float's
    leading bits name a narrow bin, and only values that share a bin with a score are sorted.
    """
    band = np.array(tie_band(scores))
    bits = (band[band > 0] if (band > 0).any() else np.ones(1)).view(np.int64)
    shift = max(int(np.ptp(bits)).bit_length() - min(int(total).bit_length() - 1, 18), 1)
    first, last = (bits.min() >> shift) - 1, (bits.max() >> shift) + 1

    def bins_of(values: Array) -> Ints:
        bins = values.view(np.int64) >> shift
        bins -= first
        return bins.clip(0, last - first, out=bins).ravel()

    counts, close, positive = np.zeros(last - first + 1, np.uint32), [np.empty(0)], 0
    is_close, has_low = np.bincount(bins_of(bits), minlength=len(counts)) > 0, (scores <= 0).any()
    for values in chunks:
        np.add.at(counts, bins := bins_of(values), np.uint32(1))
        close.append(values.compress(is_close.take(bins, mode="clip")))
        if has_low:  # the first bin mixes the signs, which then matter
            close.append(values[values < 0])
            positive += int(np.count_nonzero(values > 0))
    counts[0] = max(positive - int(counts[1:].sum()), 0)
    ordered = np.sort(np.concatenate(close))
    beyond = (counts * ~is_close)[::-1].cumsum(dtype=np.int64)[::-1]
    zeros = total - beyond[0] - len(ordered)
    above = beyond[bins_of(band[1])] - ordered.searchsorted(band[1], "right") + zeros * (scores < 0)
    level = beyond[bins_of(band[0])] - ordered.searchsorted(band[0]) + zeros * (scores <= 0)
    return np.array([above + len(ordered), level - above])


def pair_keys(links: Sparse) -> Ints:
    """u · N + v for each link u < v, in increasing order."""
    u, v = links.nonzero()
    return np.sort((u.astype(np.int64) * links.shape[0] + v)[u < v])


def unlisted_strips(matrix: Blockwise, keys: Ints, listed: Floats) -> Iterator[tuple[int, Floats]]:
    """The strips of a matrix's upper triangle that are not all 0, with their first rows.

    On the way, the scores of the pairs in the sorted `keys` move out of the strips into `listed`.
    """
    whole, size = matrix.toarray(), matrix.size
    u, v = np.divmod(keys, size)
    for top in range(0, size, STRIP):
        strip = np.triu(whole[top : top + STRIP, top:], 1)
        here = slice(*u.searchsorted([top, top + STRIP]))
        cells = u[here] - top, v[here] - top
        listed[here], strip[cells] = strip[cells], 0
        if strip.any():
            yield top, strip


def link_standings(matrix: Blockwise, keys: Ints, is_link: Bools) -> tuple[Floats, Ints, Floats]:
    """The marked pairs of `keys` against the rest of `keys` (kind 0) and all other pairs (kind 1).

    Gives their scores, `above_and_tied` for each kind, and as [kind, end, link] the number of
    pairs at the same node that beat them, where a tie counts a half.
    """
    whole, size = matrix.toarray(), matrix.size
    (u, v), listed = np.divmod(keys, size), np.empty(len(keys))
    own, idle = whole[u[is_link], v[is_link]], np.flatnonzero(~is_link)
    order = np.argsort(ends := np.append(u[is_link], v[is_link]))
    ends, band = ends[order], np.tile(tie_band(own), 2)[:, order]
    # Every other pair is first taken to score 0, so that strips of zeros can be skipped.
    by_zero = wins(np.zeros(1), *band).astype(float)
    rivals = by_zero * (size - 1 - np.bincount(np.append(u, v), minlength=size)[ends])

    def strips() -> Iterator[Floats]:
        for top, strip in unlisted_strips(Blockwise.of(whole), keys, listed):
            first, last = ends.searchsorted([top, top + len(strip)])
            beats = wins(strip[ends[first:last] - top], *band[:, first:last, None])
            rivals[first:last] += beats.sum(1, np.uint16) - by_zero[first:last] * (size - top)
            beats = wins(strip.take(ends[first:] - top, axis=1), *band[:, first:])
            rivals[first:] += beats.sum(0, np.uint8) - by_zero[first:] * len(strip)
            yield strip

    others = above_and_tied(own, strips(), size * (size - 1) // 2 - len(keys))
    near = symmetric(u[idle], v[idle], listed[idle], size)[ends]  # zeros stay stored
    beats = wins(near.data, *(limit.repeat(np.diff(near.indptr)) for limit in band))
    lapsed = with_values(near, beats).sum(axis=1)
    at_ends = np.array([lapsed, rivals])[:, order.argsort()].reshape(2, 2, -1) / 2
    return own, np.array([above_and_tied(own, [listed[idle]], len(idle)), others]), at_ends


def wins(scores: Floats, low: Floats, high: Floats) -> Array:
    """2 for a score above the band, 1 for one within it, and 0 for one below."""
    return (scores > high).view(np.uint8) + (scores >= low).view(np.uint8)
