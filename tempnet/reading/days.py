"""The day of a written date, in any form that leaves no doubt about which number is the month."""

import pandas as pd

from tempnet._internal.types import Ints
from tempnet.reading.cells import DAY
from tempnet.reading.table import Table

_DAY_FIRST = "%d/%m/%Y"
_MONTH_FIRST = "%m/%d/%Y"
#: The start of a date that ends in its year, such as 14/03/2024.
_TWO_NUMBERS = r"^(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)[-/.]"


def read_days(table: Table, values: pd.Series, texts: pd.Series, first_hour: str) -> pd.Series:
    """Each day's midnight, or NaT. `texts` are the days in `values`, without their hours."""
    codes, distinct = pd.factorize(texts)
    days = pd.Series(distinct, dtype=object).str.replace(r"\s+", " ", regex=True)
    days = days.where(days.str.fullmatch(rf"{DAY}|\d{{8}}"), "")
    has_short_year = ~days.str.contains(r"\d{4}")

    start = days.str.extract(_TWO_NUMBERS).fillna("0")
    first = start["first"].astype(int).to_numpy()[codes]
    second = start["second"].astype(int).to_numpy()[codes]
    form = "mixed"
    if first.any():
        advice = _date_formats(start["mark"].min(), has_short_year[0], first_hour)
        form = _order_of_day_and_month(table, values, first, second, advice)
        if form == _DAY_FIRST and has_short_year[0]:
            problem = f"could have the day or the year first: give {advice[0]} if the day is first"
            table.refuse(values, first > 12, problem)
        days = days.str.replace("[-.]", "/", regex=True)

    days = days.mask(has_short_year, days.str.replace(r"(\d\d)$", r"20\1", regex=True))
    midnights = pd.to_datetime(days, format=form, errors="coerce").dt.as_unit("us")
    stamps = pd.Series(midnights.to_numpy()[codes])
    if (has_short_year & (days != "")).any():
        return in_the_past(table, values, stamps)
    return stamps


def in_the_past(table: Table, values: pd.Series, stamps: pd.Series) -> pd.Series:
    """Dates with years of two digits, in the latest century that puts none in the future."""
    tomorrow = pd.Timestamp.now(stamps.dt.tz) + pd.Timedelta(days=1)
    is_future = stamps > tomorrow
    moved = stamps.mask(is_future, stamps - pd.DateOffset(years=100))
    days_before = (stamps.max() - stamps.min()).days
    days_after = (moved.max() - moved.min()).days
    # A record that now spans a lifetime more likely ran a little way into the future.
    if days_after > days_before + 1 and days_after > 90 * 365:
        table.refuse(values, is_future, "is in the future or a century ago: write the year in full")
    return moved


def _order_of_day_and_month(
    table: Table, values: pd.Series, first: Ints, second: Ints, advice: tuple[str, str]
) -> str:
    """The dates' format, which a number above 12 settles."""
    # A spreadsheet that has converted only some dates has usually swapped day and month.
    table.refuse(values, first == 0, "is not a date in the others' form")
    if second.max() > 12:
        table.refuse(values, first > 12, "has the day first, but others have the month first")
        table.notes.append("read the dates as month, day, year")
        return _MONTH_FIRST
    if first.max() <= 12:
        problem = f"could have the day or the month first: give {advice[0]} or {advice[1]}"
        table.refuse(values, first != second, problem)
    table.notes.append("read the dates as day, month, year")
    return _DAY_FIRST


def _date_formats(mark: str, has_short_year: bool, hour: str) -> tuple[str, str]:
    """The options that would read such dates with the day first, and with the month first."""
    year = "%y" if has_short_year else "%Y"
    clock = {1: " %H:%M", 2: " %H:%M:%S"}.get(hour.count(":"), "")
    day_first = mark.join(["%d", "%m", year]) + clock
    month_first = mark.join(["%m", "%d", year]) + clock
    return f"date_format={day_first!r}", f"date_format={month_first!r}"
