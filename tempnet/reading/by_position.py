"""The roles of the columns of a table with no header, judged from a sample of its rows.

Three orders are known, and they differ in where the time is. Each clue about that casts a vote,
and a close vote gives no answer, so that the user is asked.
"""

import numpy as np
import pandas as pd

from tempnet._internal.types import Floats
from tempnet._internal.units import are_unix_times
from tempnet.reading.cells import kind_of
from tempnet.reading.hours import hour_columns
from tempnet.reading.request import ColumnRequest
from tempnet.reading.table import Table

FIRST, SECOND, THIRD, FOURTH = range(4)
#: The orders, by the time's place.
_ORDERS = {
    FIRST: ["time", "source", "target"],  # SocioPatterns
    THIRD: ["source", "target", "time"],  # SNAP
    FOURTH: ["source", "target", "count", "time"],  # KONECT and Network Repository
}
#: Four roles, and up to three pieces of an hour among them.
_COLUMNS_JUDGED = 7
_ROWS_JUDGED = 400

#: A sample of each of the first four places that holds numbers.
type Samples = dict[int, Floats]


def roles_by_position(table: Table, request: ColumnRequest) -> dict[str, int]:
    """Each role's column, or no roles where the order is in doubt."""
    kinds = {
        column: kind_of(table.cells[column]) for column in table.cells.columns[:_COLUMNS_JUDGED]
    }
    dates = [column for column in kinds if kinds[column] == "date"]
    hours = hour_columns(table, dates[0]) if dates else []
    columns = [column for column in kinds if column not in hours][:4]
    step = len(table.cells) // _ROWS_JUDGED + 1
    rows = table.cells.take(np.arange(0, len(table.cells), step))
    samples = {}
    for place, column in enumerate(columns):
        if kinds[column] == "number":
            samples[place] = _numbers_in(rows[column])
    if set(kinds.values()) == {"number"} and _may_be_a_matrix(table.cells):
        advice = "for a matrix, use networkx.from_numpy_array(numpy.loadtxt(file))"
        raise request.question(table, f"whether this lists links or is a matrix; {advice}")

    has_dates = bool(dates) and dates[0] in columns
    time = columns.index(dates[0]) if has_dates else _place_of_time(samples)
    if request.needs_time:
        order = _order_of_events(samples, time)
    elif "count" not in request.mapped and _has_times(table, samples, time):
        raise request.question(table, "whether one column is a time, as read_events needs")
    elif THIRD in samples or table.cells.shape[1] == 3:
        order = ["source", "target", "count"]
    else:
        order = ["source", "target"]
    return dict(zip(order, columns, strict=False))


def _order_of_events(samples: Samples, time: int | None) -> list[str]:
    if time == FOURTH and FIRST in samples and _vote_for_first(samples) <= -2:
        return []  # the nodes seem to follow a row number
    if time == FOURTH and THIRD not in samples:
        return ["source", "target", "_", "time"]
    return [] if time is None else _ORDERS.get(time, [])


def _place_of_time(samples: Samples) -> int | None:
    """Which of the first four places holds the time, if that can be told."""
    unix = [place for place in samples if are_unix_times(samples[place])]
    if unix in ([THIRD], [FOURTH]):
        return unix[0]
    if FIRST in samples:
        vote = _vote_for_first(samples)
        if vote <= -2:
            return FIRST if _may_start_with_time(samples) else None
        if vote < 1:
            return None
    if FOURTH not in samples:
        return THIRD
    if THIRD not in samples:
        return FOURTH
    vote = _vote_for_fourth(samples[THIRD], samples[FOURTH])
    if vote >= 1:
        return FOURTH
    return THIRD if vote <= -2 else None


def _vote_for_first(samples: Samples) -> int:
    """The second place is always a node: above 0 if its partner is the first, else the third."""
    if SECOND not in samples:
        return 0 if THIRD in samples else -2
    if THIRD not in samples:
        return 2
    first = samples[FIRST]
    second = samples[SECOND]
    third = samples[THIRD]
    # Two columns of nodes have numbers of one size, and share many of them.
    size_lead = abs(_digits(third) - _digits(second)) - abs(_digits(first) - _digits(second))
    size_vote = _vote(size_lead, weak=0.7, strong=2)
    overlap_lead = _overlap(first, second) - _overlap(third, second)
    has_enough_rows = len(second) >= 20
    overlap_vote = _vote(overlap_lead, weak=0.25, strong=0.5 if has_enough_rows else np.inf)
    return size_vote + overlap_vote + _unlike_nodes(third) - _unlike_nodes(first)


def _unlike_nodes(numbers: Floats) -> int:
    """Against nodes, times tend to rise and may be fractional."""
    has_fractions = bool((numbers % 1).any())
    return int(_is_rising(numbers)) + 2 * int(has_fractions)


def _may_start_with_time(samples: Samples) -> bool:
    """Ids can be as large as times, so size alone never puts the time first."""
    if SECOND not in samples:
        return True
    is_larger = _digits(samples[FIRST]) > _digits(samples[SECOND])
    others_are_ends = _overlap(samples[SECOND], samples[THIRD]) * len(samples[SECOND]) >= 1
    return others_are_ends or _is_rising(samples[FIRST]) or not is_larger


def _vote_for_fourth(third: Floats, fourth: Floats) -> int:
    """Above 0 if the fourth place is more like a time, and the third more like a weight."""
    size_vote = _vote(_digits(fourth) - _digits(third), weak=1, strong=3)
    return size_vote + _unlike_weights(fourth) - _unlike_weights(third)


def _unlike_weights(numbers: Floats) -> int:
    """Against times, weights are seldom 0, in no order, and often all 1."""
    reaches_zero = bool(numbers.min() <= 0)
    is_all_ones = bool((numbers == 1).all())
    return int(reaches_zero) + int(_is_rising(numbers)) - 2 * int(is_all_ones)


def _has_times(table: Table, samples: Samples, time: int | None) -> bool:
    """Whether a supposed edge list starts with a time, or has one in place of its weights."""
    if time == FIRST and table.cells.shape[1] > 2:
        if FIRST not in samples or SECOND not in samples:
            return True
        return _overlap(samples[FIRST], samples[SECOND]) < 0.05
    if THIRD not in samples:
        return False
    third = samples[THIRD]
    if are_unix_times(third):
        return True
    # A list of weighted links has little reason to give a pair twice.
    is_varied = len(np.unique(third)) > 20 and not (third % 1).any()
    return time == THIRD and is_varied and bool(table.cells.duplicated([0, 1]).any())


def _may_be_a_matrix(cells: pd.DataFrame) -> bool:
    height, width = cells.shape
    if height != width or width <= 2:
        return False
    if width > 4:
        return True
    # Three or four links can make a square by chance, but seldom with zeros on its diagonal.
    diagonal = pd.Series(cells.to_numpy().diagonal())
    return not _numbers_in(diagonal).any()


def _numbers_in(values: pd.Series) -> Floats:
    """The cells that are numbers. The others are refused later, with their line."""
    texts = [str(cell).replace(",", ".") for cell in values.to_numpy(object)]
    numbers = np.asarray(pd.to_numeric(texts, errors="coerce"), dtype=float)
    finite = numbers[np.isfinite(numbers)]
    return finite if len(finite) else np.zeros(1)


def _vote(evidence: float, weak: float, strong: float) -> int:
    """0, 1 or 2 as the evidence is slight, weak or strong, with its sign."""
    strength = int(abs(evidence) >= weak) + int(abs(evidence) >= strong)
    return strength if evidence > 0 else -strength


def _digits(numbers: Floats) -> float:
    """The logarithm of the largest number."""
    return float(np.log10(max(np.abs(numbers).max(), 1)))


def _overlap(one: Floats, other: Floats) -> float:
    """The share of the distinct numbers that are in both."""
    return len(np.intersect1d(one, other)) / len(np.union1d(one, other))


def _is_rising(numbers: Floats) -> bool:
    if len(numbers) < 2:
        return True
    falls = np.diff(numbers) < 0
    return bool(numbers[-1] > numbers[0] and falls.mean() <= 0.02)
