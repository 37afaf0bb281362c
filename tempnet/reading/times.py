"""From a column of cells to times: numbers in some unit, or dates as seconds since 1970."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tempnet._internal.types import Array
from tempnet._internal.units import EARLIEST_UNIX_TIME, LATEST_UNIX_TIME, UNITS, packed_format
from tempnet.reading.cells import kind_of
from tempnet.reading.dates import EPOCH, Dates, read_dates, with_own_offsets
from tempnet.reading.numbers import read_numbers
from tempnet.reading.roles import words_of
from tempnet.reading.table import Table

#: A spreadsheet's day number for 1 January 1970.
_EXCEL_1970 = 25569


class Times(NamedTuple):
    """Each row's time, and what is known about it. The fields are those of `Events`."""

    time: Array
    time_unit: str | None
    dated: bool = False
    utc_offset: int = 0


def read_times(table: Table, values: pd.Series, unit: str | None, date_format: str | None) -> Times:
    """The times in a column of durations, dates, numbers or text."""
    table.refuse(values, values.isna(), "is missing")
    held = pd.api.types.infer_dtype(values)
    if held.startswith("timedelta"):
        return Times(_seconds(pd.to_timedelta(values.astype(object))), "s")
    if date_format == "excel":
        days = read_numbers(table, values) - _EXCEL_1970
        return Times(np.round(days * 86400.0).astype(np.int64), "s", dated=True)
    if held == "period":
        return _from_dates(table, with_own_offsets(values.dt.start_time))
    if held.startswith("date"):
        stamps = pd.to_datetime(values, utc=values.dtype == object)
        return _from_dates(table, with_own_offsets(stamps))
    if date_format is None and kind_of(values) == "number":
        return _from_numbers(table, values, unit)
    return _from_text(table, values, date_format)


def _from_numbers(table: Table, values: pd.Series, unit: str | None) -> Times:
    numbers = read_numbers(table, values)
    if unit:
        return Times(numbers, unit)
    date_format = packed_format(numbers) if table.from_text else None
    if date_format == "%Y%m":
        advice = "give date_format='%Y%m' if so, or else time_unit="
        table.refuse_first(values, f"may be a year and a month: {advice}")
    if date_format:
        table.notes.append(f"read numbers such as {numbers[0]} as dates; time_unit= keeps numbers")
        return _from_text(table, values, date_format)
    unit = _unit_in_heading(table.headings.get("time", ""), numbers)
    if unit is None and table.from_text:
        _refuse_mixed_units(table, values, numbers)
        _refuse_day_numbers(table, values, numbers)
    return Times(numbers, unit)


def _unit_in_heading(heading: str, numbers: Array) -> str | None:
    """The unit that ends a heading, as in "time (min)" or "timeHours"."""
    words = words_of(heading)
    if not words or len(heading) == 1:
        return None
    unit = UNITS.get(words[-1].lower())
    # A column called "day" may hold each day's Unix time.
    if unit not in ("s", "ms", "us", "ns") and numbers.max() >= EARLIEST_UNIX_TIME:
        return None
    return unit


def _refuse_mixed_units(table: Table, values: pd.Series, numbers: Array) -> None:
    """Ask about Unix times of which some are in seconds and some a thousand times larger."""
    if EARLIEST_UNIX_TIME <= numbers.min() < LATEST_UNIX_TIME <= numbers.max():
        is_large = numbers >= LATEST_UNIX_TIME
        if numbers[is_large].min() >= 1000 * EARLIEST_UNIX_TIME:
            problem = "seems to be in a finer unit than others: mend it, or give time_unit="
            table.refuse(values, is_large, problem)


def _refuse_day_numbers(table: Table, values: pd.Series, numbers: Array) -> None:
    """Ask about fractions, or a column called "date", that a spreadsheet would put in 1970–2040."""
    is_in_range = numbers.min() > _EXCEL_1970 and numbers.max() < 2 * _EXCEL_1970
    is_called_date = "date" in table.headings.get("time", "").lower()
    if is_in_range and (numbers.dtype.kind == "f" or is_called_date):
        advice = "give date_format='excel' if so, or else time_unit="
        table.refuse_first(values, f"may be a spreadsheet's day number: {advice}")


def _from_text(table: Table, values: pd.Series, date_format: str | None) -> Times:
    # Each distinct text is read once, where it first occurs. Codes count up in that order.
    codes, _ = pd.factorize(values)
    is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
    distinct = _from_dates(table, read_dates(table, values[is_first], date_format))
    return distinct._replace(time=distinct.time[codes])


def _from_dates(table: Table, dates: Dates) -> Times:
    """Dates as seconds since 1970. If they all have one offset, that is their zone."""
    if dates.offsets.min() == dates.offsets.max():
        utc_offset = int(dates.offsets.min().total_seconds())
    else:
        utc_offset = 0
        table.notes.append("the dates have several offsets, so days and months are those of UTC")
    return Times(_seconds(dates.utc - EPOCH), "s", dated=True, utc_offset=utc_offset)


def _seconds(elapsed: pd.Series) -> Array:
    """Durations as seconds: whole numbers where they all are."""
    second = np.timedelta64(1, "s")
    whole, rest = np.divmod(elapsed.to_numpy(), second)
    return whole + rest / second if rest.any() else whole
