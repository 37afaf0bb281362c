"""The roles of the columns of a table that has a header."""

from itertools import combinations

from tempnet.reading.cells import is_blank, kind_of
from tempnet.reading.hours import is_hour_piece
from tempnet.reading.request import ColumnRequest
from tempnet.reading.roles import Suggestion, is_weight, sets_people_against_things, suggestion
from tempnet.reading.table import Table


def roles_by_name(
    table: Table, request: ColumnRequest, stated: dict[str, int | None]
) -> dict[str, int]:
    """The columns of those roles that the user did not state and the header does."""
    free = [column for column in table.cells if column not in stated.values()]
    suggested = {column: suggestion(table.names[column]) for column in free}
    if _has_rival_ends(suggested, stated):
        raise request.question(table, "which of several columns hold the nodes")
    found = {}
    for role in (*request.needed, "count"):
        if role not in stated:
            column = _best_column(table, request, suggested, role)
            if column is not None:
                found[role] = column
    unclaimed = [column for column in free if column not in found.values()]
    unclaimed = [column for column in unclaimed if not is_blank(table.cells[column]).all()]
    settled = found.keys() | stated.keys()
    if not settled & {"source", "target"}:
        found |= _ends_without_usual_names(table, unclaimed)
    if "count" not in settled and not request.needs_time:
        weights = [column for column in unclaimed if is_weight(table.names[column])]
        if len(weights) == 1:
            found["count"] = weights[0]
    return found


def _has_rival_ends(suggested: dict[int, Suggestion], stated: dict[str, int | None]) -> bool:
    """Whether a name such as "source" stands beside a pair such as "user1" and "user2"."""
    open_roles = {"source", "target"} - stated.keys()
    ends = {found for found in suggested.values() if found.role in open_roles}
    return ends > {Suggestion("source", 1), Suggestion("target", 1)}


def _best_column(
    table: Table, request: ColumnRequest, suggested: dict[int, Suggestion], role: str
) -> int | None:
    """The column whose name most surely suggests the role."""
    ranks = {column: found.rank for column, found in suggested.items() if found.role == role}
    if role == "time":
        ranks = _time_ranks(table, ranks, list(suggested))
    if not ranks:
        return None
    best = [column for column in ranks if ranks[column] == min(ranks.values())]
    if len(best) > 1:
        raise request.question(table, f"which of several columns is the {role}")
    if role == "time" and len(ranks) > 1:
        table.doubts.append(f"several columns could be the time: took {table.names[best[0]]!r}")
    return best[0]


def _time_ranks(table: Table, ranks: dict[int, int], free: list[int]) -> dict[int, int]:
    """The columns that could be the time. An hour yields to its date, which needs no usual name."""
    dates = [column for column in free if kind_of(table.cells[column]) == "date"]
    if not dates:
        return ranks
    named = {column: ranks[column] for column in ranks if not is_hour_piece(table.cells[column])}
    return named or dict.fromkeys(dates, 0)


def _ends_without_usual_names(table: Table, columns: list[int]) -> dict[str, int]:
    """A column of people and one of things, or else the last two columns if they share labels."""
    pairs = []
    for first, second in combinations(columns, 2):
        if sets_people_against_things(table.names[first], table.names[second]):
            pairs.append({"source": first, "target": second})
    if len(pairs) == 1:
        return pairs[0]
    if len(columns) == 2 and _share_labels(table, *columns):
        return {"source": columns[0], "target": columns[1]}
    return {}


def _share_labels(table: Table, first: int, second: int) -> bool:
    return bool(table.cells[first].isin(table.cells[second]).any())
