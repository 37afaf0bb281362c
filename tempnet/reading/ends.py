"""The two ends of each row, and whether they are two kinds of node, such as users and items."""

import re
from typing import NamedTuple

import pandas as pd

from tempnet._internal.types import Ints, Label
from tempnet.reading.labels import read_labels
from tempnet.reading.request import ColumnRequest
from tempnet.reading.roles import name_key, role_of, sets_people_against_things
from tempnet.reading.table import Table

#: DyGLib numbers a file's items after its users, so under its header shared labels are one node.
_DYGLIB_HEADER = {"u", "i", "ts", "label", "idx"}


class Ends(NamedTuple):
    """Each row's source and target, as positions in `labels`, where a label may occur twice."""

    labels: list[Label]
    source: Ints
    target: Ints
    #: Whether sources and targets are different things, or None where nobody stated it.
    two_mode: bool | None


def read_ends(
    table: Table, cells: dict[str, pd.Series], request: ColumnRequest, two_mode: bool | None
) -> Ends:
    """The nodes in the source and target columns. `two_mode` is what the user said, if anything."""
    sources, targets = read_labels(table, cells["source"], cells["target"])
    share_labels = not set(sources.labels).isdisjoint(targets.labels)
    if two_mode is None:
        two_mode = _stated_two_mode(table, request, share_labels)
    if two_mode and share_labels:
        labels = _kept_apart(table, sources.labels, targets.labels)
    else:
        labels = sources.labels + targets.labels
    return Ends(labels, sources.positions, targets.positions + len(sources.labels), two_mode)


def _stated_two_mode(table: Table, request: ColumnRequest, share_labels: bool) -> bool | None:
    """What the table says about its sides, or None if it says nothing.

    Where the two columns share labels and may or may not mean the same nodes, the user is asked.
    """
    if table.comments and re.match(r"%\s*bip\b", table.comments[0]):
        return True
    source, target = _headings(table)
    is_named = sets_people_against_things(source, target)
    # Labels from memory are the user's own objects, which we rename only when told to.
    if is_named and (table.from_text or not share_labels):
        return True
    if not share_labels:
        return table.two_mode
    if is_named or (_may_be_two_kinds(table) and not request.given):
        raise ValueError(
            f"{source!r} and {target!r} share labels. If they number different things, give "
            "two_mode=True (--two-mode); if the same, two_mode=False (--one-mode)"
        )
    return False if table.two_mode is False else None


def _may_be_two_kinds(table: Table) -> bool:
    """Whether the headings are two kinds of id, or "u" and "i" for user and item."""
    headings = _headings(table)
    if {name_key(heading) for heading in headings} == {"u", "i"}:
        return not set(table.names) >= _DYGLIB_HEADER
    return all(name_key(heading).endswith("id") and not role_of(heading) for heading in headings)


def _kept_apart(table: Table, sources: list[Label], targets: list[Label]) -> list[Label]:
    """The sources' labels and then the targets', each with its column's name in front."""
    source, target = _headings(table)
    if source == target:
        source = "source"
        target = "target"
    labels = [f"{source} {label}" for label in sources]
    labels += [f"{target} {label}" for label in targets]
    table.notes.append(f"kept two kinds of node apart: {labels[0]!r}, {labels[-1]!r}")
    return labels


def _headings(table: Table) -> tuple[str, str]:
    return table.headings.get("source") or "source", table.headings.get("target") or "target"
