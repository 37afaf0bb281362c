"""The roles of the columns of a table that has a header."""

from collections.abc import Mapping
from itertools import combinations, permutations

from tempnet.reading.cells import is_blank, kind_of
from tempnet.reading.dates import tell_the_same_time
from tempnet.reading.hours import is_hour_piece
from tempnet.reading.request import ColumnRequest
from tempnet.reading.roles import (
    Suggestion,
    are_head_and_tail,
    are_person_and_thing,
    end_hinted_by,
    is_weight,
    name_key,
    suggestions,
)
from tempnet.reading.table import Table

_ROWS_COMPARED = 50


def roles_by_name(
    table: Table, request: ColumnRequest, stated: dict[str, int | None]
) -> dict[str, int]:
    """The columns of those roles that the user did not state and the header does."""
    free = [column for column in table.cells if column not in stated.values()]
    by_header = suggestions(table.names)
    suggested = {column: by_header[column] for column in free}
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
    elif not settled >= {"source", "target"}:
        found |= _other_end(table, unclaimed, {**found, **stated})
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
    for column in list(named):
        if column in dates and _repeats_unix_times(table, column, ranks):
            del named[column]
    return named or dict.fromkeys(dates, 0)


def _repeats_unix_times(table: Table, dates: int, ranks: dict[int, int]) -> bool:
    """Whether a column of dates only spells out a column of Unix times that is named as surely."""
    rows = table.cells.iloc[:: len(table.cells) // _ROWS_COMPARED + 1]
    for column, rank in ranks.items():
        if rank <= ranks[dates] and tell_the_same_time(rows[column], rows[dates]):
            return True
    return False


def _ends_without_usual_names(table: Table, columns: list[int]) -> dict[str, int]:
    """The two of these columns that hold the nodes, if that is beyond doubt."""
    named = []
    for first, second in permutations(columns, 2):
        names = table.names[first], table.names[second]
        if are_person_and_thing(*names) or (first < second and are_head_and_tail(*names)):
            named.append({"source": first, "target": second})
    if len(named) > 1:
        # In "userId, movieId, tag", the nodes are the two that are named as ids.
        named = [ends for ends in named if _are_ids(table, ends)]
    if len(named) == 1:
        return named[0]

    sources = _hinted(table, columns, "source")
    targets = _hinted(table, columns, "target")
    if len(sources) == len(targets) == 1:
        # In "a, b, source_class, target_class", the nodes are a and b.
        others = [column for column in columns if column not in sources + targets]
        if not any(_share_labels(table, *pair) for pair in combinations(others, 2)):
            return {"source": sources[0], "target": targets[0]}

    if len(columns) == 2 and _share_labels(table, *columns):
        first, second = columns
        if second in sources or first in targets:
            return {"source": second, "target": first}
        return {"source": first, "target": second}
    return {}


def _other_end(table: Table, columns: list[int], known: Mapping[str, int | None]) -> dict[str, int]:
    """Beside "sender", a column such as "receiver_account", if the two share labels."""
    role = "target" if "source" in known else "source"
    partner = known.get("source", known.get("target"))
    hinted = _hinted(table, columns, role)
    if partner is not None and len(hinted) == 1 and _share_labels(table, partner, hinted[0]):
        return {role: hinted[0]}
    return {}


def _hinted(table: Table, columns: list[int], role: str) -> list[int]:
    """The columns with a word for this end in their names, but for dates such as "valid_from"."""
    hinted = [column for column in columns if end_hinted_by(table.names[column]) == role]
    return [column for column in hinted if kind_of(table.cells[column]) != "date"]


def _are_ids(table: Table, ends: dict[str, int]) -> bool:
    return all(name_key(table.names[column]).endswith("id") for column in ends.values())


def _share_labels(table: Table, first: int, second: int) -> bool:
    return bool(table.cells[first].isin(table.cells[second]).any())
