"""Dates whose hour, AM or PM, or offset stands in a column of its own."""

import re

import pandas as pd

from tempnet.reading.cells import HOUR_PIECE, as_text, first_text, kind_of
from tempnet.reading.roles import role_of
from tempnet.reading.table import Table

#: Spreadsheets and pandas write this after a date that has no hour.
_MIDNIGHT = " 00:00:00"


def is_hour_piece(values: pd.Series) -> bool:
    """Whether a column holds hours, AM and PM, or offsets."""
    return bool(re.fullmatch(HOUR_PIECE, first_text(values)))


def hour_columns(table: Table, date: int) -> list[int]:
    """The columns that complete the dates in column `date`, in the order to join them."""
    pieces = [column for column in table.cells if is_hour_piece(table.cells[column])]
    if not pieces or kind_of(table.cells[date]) != "date":
        return []
    names = table.names or [""] * table.cells.shape[1]
    has_hour = ":" in first_text(table.cells[date]).removesuffix(_MIDNIGHT)
    named = [column for column in pieces if role_of(names[column]) == "time"]
    chosen = [] if has_hour else named[:1]
    # Spaces split "3/14/2024 3:30 PM" into columns that follow each other and have no names.
    column = (chosen[0] if chosen else date) + 1
    while column in pieces and not names[column]:
        is_hour = first_text(table.cells[column])[0].isdigit()
        if is_hour and (has_hour or chosen):
            break
        chosen.append(column)
        column += 1
    return chosen


def joined(dates: pd.Series, piece: pd.Series) -> pd.Series:
    """Each date with its piece after it."""
    text = as_text(dates).str.removesuffix(_MIDNIGHT) + " " + as_text(piece)
    return text.rename(dates.name)
