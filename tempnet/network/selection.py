"""The nodes that a user picks out, such as the sources of an outbreak."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool, is_float, is_float_dtype, is_numeric_dtype

from tempnet._internal.types import Ints, Label
from tempnet.network.labels import locate, positions_of


def selected_rows(chosen: Any, nodes: list[Label], name: str) -> Ints:
    """The distinct positions in `nodes` of those chosen by the argument called `name`.

    `chosen` is one label, a collection of labels, part of a ranking, or a Series of True and
    False by label. Anything that could mean two things is refused.

    >>> selected_rows(pd.Series({"c": True, "a": False}), ["a", "b", "c"], "immune").tolist()
    [2]
    """
    position = positions_of(nodes)
    is_one_label = isinstance(chosen, Hashable) and chosen in position
    labels = [chosen] if is_one_label else _labels_in(chosen, len(nodes), name)
    rows = []
    for label in labels:
        row = locate(label, position)
        # Python takes True and 1.0 for 1, so a mask or a score could pass for a label.
        if _kind(label) != _kind(nodes[row]):
            raise ValueError(
                f"{name} holds {label}, which is not a label, though it equals the node "
                f"{nodes[row]!r}: give the nodes' labels, not their scores or a mask"
            )
        rows.append(row)
    return np.unique(rows).astype(np.int64)


def _labels_in(chosen: Any, size: int, name: str) -> Iterable[Label]:
    if isinstance(chosen, pd.Series):
        return _labels_in_series(chosen, size, name)
    if isinstance(chosen, pd.DataFrame):
        raise ValueError(f"{name} cannot be a table: give its .index, or one column's .tolist()")
    # NetworkX's graph.nodes is a mapping, but it is also a set of labels.
    if isinstance(chosen, Mapping) and not isinstance(chosen, Set):
        raise ValueError(f"{name} cannot be a dict: give its .keys() or its .values()")
    if isinstance(chosen, str) or not isinstance(chosen, Iterable):
        return [chosen]
    return chosen


def _labels_in_series(chosen: pd.Series, size: int, name: str) -> Iterable[Label]:
    chosen = chosen.infer_objects()
    is_mask = chosen.dtype.kind == "b"
    if is_mask and not chosen.hasnans:
        return chosen.index[chosen]
    is_ranking = chosen.index.name == "node" and is_float_dtype(chosen)
    if is_ranking and (chosen.hasnans or len(chosen) == size > 1):
        raise ValueError(
            f"{name} is a Series of numbers that does not say which nodes are meant: give a part "
            "of a ranking, as in ranking[ranking > 5], or a Series of True and False"
        )
    if is_ranking:
        return chosen.index
    if is_numeric_dtype(chosen) and len(chosen):
        raise ValueError(
            f"{name} is a Series whose labels could be its index or its values: "
            "give its .index or its .tolist()"
        )
    return chosen


def _kind(value: Any) -> str:
    if is_bool(value):
        return "truth value"
    return "float" if is_float(value) else "other"
