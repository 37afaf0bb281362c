"""Kernel: for each of a few limits, how many of very many values are greater.

Sorting the values would do, but on a processor without AVX it takes six times as long.
"""

import numpy as np

from tempnet._internal.types import Floats, Ints

#: At most 2¹⁸ bins and this many values at a time, so that both stay in the processor's cache.
BIN_BITS = 18
CHUNK = 50_000


def count_above(limits: Floats, values: Floats) -> Ints:
    """For each limit, the number of values that are greater. Neither array may hold NaN.

    >>> count_above(np.array([-1.0, 0.0, 2.0]), np.array([3.0, 0.0, 2.0, -2.0])).tolist()
    [3, 2, 1]
    """
    counts = np.zeros(len(limits), dtype=np.int64)
    if (limits > 0).any():
        counts[limits > 0] = _count_in_bins(limits[limits > 0], values)
    if (limits == 0).any():
        counts[limits == 0] = np.count_nonzero(values > 0)
    if (limits < 0).any():
        negatives = np.sort(values[values < 0])
        counts[limits < 0] = len(values) - negatives.searchsorted(limits[limits < 0], "right")
    return counts


def _count_in_bins(limits: Floats, values: Floats) -> Ints:
    """`count_above` for positive limits. Only values that share a bin with a limit are sorted."""
    # Read as integers, positive floats keep their order, so their leading bits name a narrow bin.
    limit_bits = limits.view(np.int64)
    bin_bits = min(len(values).bit_length(), BIN_BITS)
    shift = max(int(np.ptp(limit_bits)).bit_length() - bin_bits, 1)
    # The first bin takes all that is below the limits, and the last all that is above.
    first = (limit_bits.min() >> shift) - 1
    last = (limit_bits.max() >> shift) + 1

    def bins_of(numbers: Floats) -> Ints:
        bins = numbers.view(np.int64) >> shift
        bins -= first
        return bins.clip(0, last - first, out=bins)

    in_bin = np.zeros(last - first + 1, dtype=np.uint32)
    has_limit = np.zeros(len(in_bin), dtype=bool)
    has_limit[bins_of(limits)] = True
    close = [np.empty(0)]
    for start in range(0, len(values), CHUNK):
        chunk = values[start : start + CHUNK]
        bins = bins_of(chunk)
        np.add.at(in_bin, bins, np.uint32(1))
        close.append(chunk.compress(has_limit.take(bins)))

    in_bin[has_limit] = 0
    in_later_bins = in_bin[::-1].cumsum(dtype=np.int64)[::-1]
    ordered = np.sort(np.concatenate(close))
    return in_later_bins[bins_of(limits)] + len(ordered) - ordered.searchsorted(limits, "right")
