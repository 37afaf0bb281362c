"""Kernel: when each node first hears each piece of news, if it crosses one link in each window.

Who has heard what is kept as a bit for each piece, so that one OR carries 64 across a link.
"""

from collections.abc import Iterable

import numpy as np

from tempnet._internal.row_merging import row_merger
from tempnet._internal.types import Bools, Floats, Ints


def arrival_times(windows: Iterable[tuple[int, Ints, Ints, Ints]], knows: Bools) -> Floats:
    """The window of each arrival, as nodes × pieces: −1 if known at first, and ∞ if never.

    `knows` marks what each node knows at first. A window is (t, nodes, bounds, neighbours), in
    which `nodes[n]` is linked to `neighbours[bounds[n] : bounds[n + 1]]`.
    """
    pieces = knows.shape[1]
    arrival = np.where(knows, -1, np.inf)
    in_whole_words = np.pad(knows, [(0, 0), (0, -pieces % 64)])
    heard = np.packbits(in_whole_words, axis=1).view(np.uint64)
    for t, nodes, bounds, neighbours in windows:
        order, heard_by_neighbours = row_merger(bounds, neighbours)
        listeners = nodes[order]
        news = heard_by_neighbours(heard) & ~heard[listeners]
        heard[listeners] |= news

        is_news = np.unpackbits(news.view(np.uint8), axis=1, count=pieces).view(np.bool_)
        # This is np.nonzero(is_news), several times faster.
        rows, columns = np.divmod(np.flatnonzero(is_news), pieces)
        arrival[listeners[rows], columns] = t
    return arrival
