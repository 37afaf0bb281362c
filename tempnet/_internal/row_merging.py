"""Kernel: for each group of rows in a table, merge its rows into one.

This is how searches, journeys and outbreaks cross all their links at once: a node's group is its
neighbours. It does the work of `merge.reduceat(rows[members], bounds[:-1])`, several times faster.
"""

from collections.abc import Callable

import numpy as np

from tempnet._internal.types import Array, Ints

#: Fewer groups than this are not worth a step of their own.
FEW_GROUPS = 80


def row_merger(
    bounds: Ints, members: Ints, merge: np.ufunc = np.bitwise_or
) -> tuple[Ints, Callable[[Array], Array]]:
    """The groups' numbers, largest group first, and a function that merges rows in that order.

    Group g is `members[bounds[g] : bounds[g + 1]]`, and no group is empty.
    """
    sizes = bounds[1:] - bounds[:-1]
    # Small unsigned integers sort fastest, and ~ reverses their order.
    small_sizes = sizes.astype(np.min_scalar_type(sizes.max(initial=0)))
    order = (~small_sizes).argsort(kind="stable")
    first = bounds[order]

    # In this order the groups that have a j-th member come first, and one step serves them all.
    larger_than = len(sizes) - np.bincount(sizes, minlength=2).cumsum()
    depth = np.count_nonzero(larger_than > FEW_GROUPS) or 1
    steps = [members[j:].take(first[: larger_than[j]]) for j in range(depth)]

    # The few groups that are larger still have a tail of members, which is left to `reduceat`.
    tail_sizes = sizes[order[: larger_than[depth]]] - depth
    tail_starts = tail_sizes.cumsum() - tail_sizes
    shifts = (first[: len(tail_sizes)] - tail_starts).repeat(tail_sizes)
    tails = members[depth:].take(shifts + np.arange(len(shifts)))

    def merged(rows: Array) -> Array:
        total = rows.take(steps[0], axis=0)
        for step in steps[1:]:
            head = total[: len(step)]
            merge(head, rows.take(step, axis=0), out=head)
        head = total[: len(tail_sizes)]
        merge(head, merge.reduceat(rows.take(tails, axis=0), tail_starts), out=head)
        return total

    return order, merged
