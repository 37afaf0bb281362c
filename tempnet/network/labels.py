"""Users' node labels, and the positions 0…N−1 that the arrays use in their place."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from numbers import Real

import numpy as np
import pandas as pd

from tempnet._internal.limits import MAX_NODES
from tempnet._internal.types import Ints, Label


def sort_labels(labels: Iterable[Label]) -> list[Label]:
    """Labels in order; where they are of mixed kinds, numbers come first."""
    plain = [label.item() if isinstance(label, np.generic) else label for label in labels]
    try:
        return sorted(plain)
    except TypeError:
        return sorted(plain, key=_numbers_first)


def _numbers_first(label: Label) -> tuple[int, Label]:
    return (0, label) if isinstance(label, Real) else (1, repr(label))


def encode_labels(found: list[Label]) -> tuple[list[Label], Ints]:
    """The sorted distinct labels, and the position among them of each label found."""
    nodes = sort_labels(dict.fromkeys(found))
    if len(nodes) > MAX_NODES:
        raise ValueError(f"there are {len(nodes):,} nodes, and the limit is {MAX_NODES:,}")
    position = positions_of(nodes)
    return nodes, np.array([position[label] for label in found], dtype=np.int64)


def positions_of(nodes: Iterable[Label]) -> dict[Label, int]:
    """Each label's row in the matrices."""
    return {label: row for row, label in enumerate(nodes)}


def locate(label: Label, position: Mapping[Label, int]) -> int:
    """The row of one node, or an error that names it."""
    if not isinstance(label, Hashable) or label not in position:
        examples = ", ".join(repr(known) for known in islice(position, 3))
        raise ValueError(f"unknown node {label!r}; the labels look like {examples}")
    return position[label]


def label_index(nodes: list[Label]) -> pd.Index:
    """The labels as a flat pandas index, even where they are tuples."""
    # Left alone, pandas would turn the labels 1 and 2.5 into 1.0 and 2.5.
    is_mixed = len(set(map(type, nodes))) > 1
    return pd.Index(nodes, dtype=object if is_mixed else None, name="node", tupleize_cols=False)
