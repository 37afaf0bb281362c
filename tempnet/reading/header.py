"""Telling a file's titles, its header and its data apart, from its first rows."""

import re
from collections import Counter
from typing import NamedTuple

from tempnet._internal.words import counted, shorten
from tempnet.reading.cells import DATE, HOUR_PIECE
from tempnet.reading.request import ColumnRequest
from tempnet.reading.roles import role_of
from tempnet.reading.rows import Row, count_filled

#: A field that is a number or a date, and so is no column's name.
_VALUE = re.compile(rf"\s*(?:[-+]?\.?\d[\d.,eE+-]*\s*$|{DATE})")
_MAX_TITLE_ROWS = 30


class Parts(NamedTuple):
    """The first rows of a file, in their three parts."""

    titles: list[Row]
    header: Row | None
    body: list[Row]


def find_parts(rows: list[Row], request: ColumnRequest) -> Parts:
    """Split the rows at a header with usual names, or else after any titles."""
    for k, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if is_header(row.fields, request):
            parts = Parts(rows[:k], row, rows[k + 1 :])
            if request.needs_time or not _is_a_link(row, parts.titles, parts.body):
                return parts
    width = usual_width(None, rows)
    k = 0
    while k < len(rows) - 1 and _is_title(rows[k].fields, width, len(request.needed)):
        k += 1
    if _is_unusual_header(rows[k], rows[k + 1 :], len(request.needed)):
        return Parts(rows[:k], rows[k], rows[k + 1 :])
    return Parts(rows[:k], None, rows[k:])


def is_header(fields: list[str], request: ColumnRequest) -> bool:
    """Whether the fields name the columns that are needed, and are not data."""
    return not _has_value(fields[:3]) and request.is_header(fields)


def usual_width(header: Row | None, body: list[Row]) -> int:
    """The commonest number of fields that some row of the body has; the earliest, in a tie."""
    widths = [len(row.fields) for row in body]
    if header and len(header.fields) in widths:
        widths.insert(0, len(header.fields))
    return Counter(widths).most_common(1)[0][0]


def column_names(header: Row, body: list[Row], width: int, request: ColumnRequest) -> list[str]:
    """The header's names, one a column."""
    names = [name.strip() for name in header.fields]
    full_rows = [row.fields for row in body if len(row.fields) == width]
    columns = [list(column) for column in zip(*full_rows, strict=True)]
    for k, column in enumerate(columns):
        # A space splits the hour from its date, and a trailing separator adds an empty column.
        is_hour = re.fullmatch(HOUR_PIECE, column[0])
        is_trailing = k >= len(names) and not count_filled(column)
        if len(names) < width and (is_hour or is_trailing):
            names.insert(k, "")
    # R writes no name above its row names, which shifts every other name by one.
    may_be_shifted = len(names) == width - 1 and len(set(columns[0])) == len(columns[0])
    relies_on_names = request.mapped or request.picks_from(names)
    is_settled = request.given and not (may_be_shifted and relies_on_names)
    if (len(names) < width and not is_settled) or any(names[width:]):
        roles = ["_", *request.needed] if may_be_shifted else [*request.needed, "_"]
        raise ValueError(
            f"the header has {counted(len(names), 'name')}, but line {body[0].line} has "
            f"{counted(len(body[0].fields), 'field')}: {shorten(' | '.join(names))}. Mend it, or "
            f"give the roles in order, with '_' for a column to skip: columns={roles}"
        )
    return names[:width] + [""] * (width - len(names))


def names_in_comments(comments: list[str], width: int, request: ColumnRequest) -> list[str]:
    """A header written as a comment, as in ``# FromNodeId ToNodeId Time``."""
    for comment in comments:
        names = re.split(r"[\s,;|]+", comment.strip("\t #%"))
        if len(names) == width and request.is_header(names) and role_of(names[0]):
            return names
    return []


def _is_a_link(row: Row, above: list[Row], body: list[Row]) -> bool:
    """Whether a row such as "p1 p2" is data: links come before it, or nodes are named that way."""
    like_rows_above = [other for other in above if count_filled(other.fields) == len(row.fields)]
    if len(like_rows_above) >= 3:
        return True
    stems_below: set[str] = set()
    for other in body:
        if other.fields != row.fields:
            stems_below.update(_stem(field) for field in other.fields)
    return any(_stem(field) in stems_below for field in row.fields[:2])


def _is_title(fields: list[str], width: int, needed: int) -> bool:
    """Whether a leading line is prose, as opposed to a header or a damaged row."""
    words = " ".join(fields).split()
    if words[0].startswith(("#", "%")) and len(fields) != width:
        return True
    if _has_value(words[:2]) or (len(fields) == width and count_filled(fields) > 1):
        return False
    if count_filled(fields) == 1:
        return len(words) > 1 or needed > 2
    # Where spaces separate the fields, a title falls apart into words.
    return len(words) == len(fields) > width and not _has_value(fields[:width])


def _is_unusual_header(row: Row, body: list[Row], needed: int) -> bool:
    """Whether a row of words stands above rows that mostly hold a number or a date."""
    if _has_value(row.fields) or count_filled(row.fields) < needed:
        return False
    rows_with_values = sum(1 for other in body if _has_value(other.fields))
    return 2 * rows_with_values > len(body)


def _stem(label: str) -> str:
    """A label without its final digits; all integers have one stem."""
    return label.strip().rstrip("0123456789") or "0"


def _has_value(fields: list[str]) -> bool:
    return any(_VALUE.match(field) for field in fields)
