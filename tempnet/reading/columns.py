"""Which column is the source, the target, the time and the count; in doubt, a question."""

import re

import pandas as pd

from tempnet.reading.by_name import roles_by_name
from tempnet.reading.by_position import roles_by_position
from tempnet.reading.cells import as_text, first_text, is_blank, kind_of
from tempnet.reading.hours import hour_columns, joined
from tempnet.reading.request import ColumnRequest
from tempnet.reading.roles import name_key
from tempnet.reading.table import Table

#: The names of columns that number or classify the rows, and so are no counts.
_SERIAL = r"|unnamed.*|index|idx|row|label|.*id"
_END_TIME = "(?:date|time|t)?(?:end|ended|stop|until|finish|terminus)(?:date|time|at|on)?"
_SWITCHES = [{"+", "-"}, {"add", "remove"}, {"add", "delete"}, {"on", "off"}, {"up", "down"}]


def choose_columns(table: Table, request: ColumnRequest) -> dict[str, pd.Series]:
    """Each role's cells. The table's notes say what was chosen and what was ignored."""
    if table.cells.shape[1] < len(request.needed):
        raise ValueError(f"each row needs a {', a '.join(request.needed)}. {table.preview()}")
    stated = request.stated_columns(table)
    roles = _roles(table, request, stated)
    _note_choice(table, roles, is_stated=bool(stated))

    cells = {role: table.cells[column].rename(role) for role, column in roles.items()}
    used = set(roles.values())
    if request.needs_time:
        for column in hour_columns(table, roles["time"]):
            cells["time"] = joined(cells["time"], table.cells[column])
            used.add(column)
    elif "count" in cells:
        cells["count"] = cells["count"].rename("weight")

    time_was_guessed = request.needs_time and "time" not in stated
    count_is_settled = bool(request.listed) or "count" in stated or "count" in roles
    for column in table.cells:
        if column in used or is_blank(table.cells[column]).all():
            continue
        if time_was_guessed:
            _refuse_lasting_links(table, column)
        _note_ignored(table, column, count_is_settled)
    return cells


def _roles(table: Table, request: ColumnRequest, stated: dict[str, int | None]) -> dict[str, int]:
    """The column of each needed role, and of the count if there is one."""
    if request.listed:
        found = {}
    elif table.names:
        found = roles_by_name(table, request, stated)
    elif stated.keys() >= set(request.needed):
        found = {}
    else:
        found = roles_by_position(table, request)
    roles = {}
    for role in (*request.needed, "count"):
        column = stated.get(role, found.get(role))
        if column is not None:
            roles[role] = column
        elif role != "count":
            raise request.question(table, f"which column is the {role}")
    if len(set(roles.values())) < len(roles):
        raise request.question(table, "which column is the source")
    return roles


def _note_choice(table: Table, roles: dict[str, int], is_stated: bool) -> None:
    if table.names:
        table.headings = {role: table.names[column] for role, column in roles.items()}
    is_obvious = table.headings == {role: role for role in roles}
    if not is_stated and not is_obvious:
        titles = ", ".join(table.title(column) for column in roles.values())
        table.notes.append(f"read columns {titles} as {', '.join(roles)}")


def _note_ignored(table: Table, column: int, count_is_settled: bool) -> None:
    is_serial = _is_named(table, column, _SERIAL)
    if count_is_settled or is_serial or kind_of(table.cells[column]) != "number":
        table.notes.append(f"ignored column {table.title(column)}")
    else:
        advice = "if it holds counts or weights, say so with columns="
        table.doubts.append(f"ignored the numbers in column {table.title(column)}: {advice}")


def _refuse_lasting_links(table: Table, column: int) -> None:
    """Ask about a column that ends links, since an event has only one time."""
    if _is_named(table, column, _END_TIME) or _switches_links(table.cells[column]):
        raise ValueError(
            f"column {table.title(column)} seems to end links, but an event has one time. Make a "
            "row for each step in pandas, as in frame.assign(time=[pd.date_range(a, b) for a, b in "
            "zip(frame.start, frame.end)]).explode('time'). Or take each row as one event, by "
            f"naming the columns with columns=. {table.preview()}"
        )


def _switches_links(values: pd.Series) -> bool:
    """Whether a column holds just two words such as "on" and "off"."""
    # The first cell spares most columns a pass over all their rows.
    if not any(first_text(values).lower() in words for words in _SWITCHES):
        return False
    return set(as_text(values).str.lower()) in _SWITCHES


def _is_named(table: Table, column: int, pattern: str) -> bool:
    return bool(table.names and re.fullmatch(pattern, name_key(table.names[column])))
