"""From dates written as text to moments in UTC."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tempnet._internal.units import are_unix_times, assumed_unit
from tempnet.reading.cells import as_text, cast
from tempnet.reading.days import in_the_past, read_days
from tempnet.reading.table import Table

EPOCH = np.datetime64(0, "s")
_PARTS = (
    r"(?i)^(?P<day>.*?)"
    r"(?:(?P<hour>[T,\pZ]+\d\d?:\d\d[\d:.,]*|[T ]\d{6}|T\d{4})\pZ?"
    r"(?P<half>[AP]M)? ?(?:Z|UTC|GMT)?"
    r"(?P<offset>[-+]\d\d:?\d*)?"
    r"(?: \(\w+\))?)?$"  # an email's date may end in "(PDT)"
)


class Dates(NamedTuple):
    """Moments in UTC, and how far ahead of UTC each was written."""

    utc: pd.Series
    offsets: pd.Series


def with_own_offsets(stamps: pd.Series) -> Dates:
    """pandas' timestamps, with the offsets of their zone; without a zone, they are in UTC."""
    utc = stamps.dt.tz_convert(None) if stamps.dt.tz else stamps
    return Dates(utc, stamps.dt.tz_localize(None) - utc)


def tell_the_same_time(numbers: pd.Series, dates: pd.Series) -> bool:
    """Whether the numbers are Unix times that the dates spell out, in any zone and either order."""
    unix = pd.to_numeric(as_text(numbers), errors="coerce").to_numpy(float, na_value=np.nan)
    if not np.isfinite(unix).all() or not are_unix_times(unix):
        return False
    moments = pd.to_datetime(unix, unit=assumed_unit(unix), utc=True)
    is_close = np.zeros(len(unix), dtype=bool)
    for day_first in (True, False):
        spelled = pd.to_datetime(
            as_text(dates).to_numpy(), format="mixed", dayfirst=day_first, errors="coerce", utc=True
        )
        is_close |= abs(spelled - moments) <= pd.Timedelta(days=1)
    return bool(is_close.all())


def read_dates(table: Table, values: pd.Series, date_format: str | None) -> Dates:
    """Text as dates: in the given format, or by Arrow in the ISO form, or a part at a time."""
    texts = as_text(values)
    if date_format is not None:
        return _by_format(table, values, texts, date_format)
    with suppress(pa.ArrowInvalid):
        stamps = cast(pa.array(texts), pa.timestamp("us")).to_pandas()
        return with_own_offsets(stamps)
    with suppress(pa.ArrowInvalid):
        stamps = cast(pa.array(texts), pa.timestamp("us", "UTC")).to_pandas()
        return Dates(stamps.dt.tz_convert(None), _final_offsets(texts))
    return _by_parts(table, values, texts)


def _by_format(table: Table, values: pd.Series, texts: pd.Series, date_format: str) -> Dates:
    # pandas would read these two words as the present moment.
    texts = texts.mask(texts.isin(["now", "today"]))
    stamps = pd.to_datetime(texts, format=date_format, errors="coerce", utc=True)
    table.refuse(values, stamps.isna(), f"does not fit date_format={date_format!r}")
    if "%y" in date_format:
        stamps = in_the_past(table, values, stamps)
    if "%z" in date_format:
        return Dates(stamps.dt.tz_convert(None), _final_offsets(texts))
    return with_own_offsets(stamps)


def _by_parts(table: Table, values: pd.Series, texts: pd.Series) -> Dates:
    found = pc.extract_regex(pa.array(texts), _PARTS).to_pandas(types_mapper=pd.ArrowDtype)
    part = {name: as_text(cells).str.upper() for name, cells in found.struct.explode().items()}
    days = read_days(table, values, part["day"], part["hour"].iloc[0])
    hours = _in_24_hours(_since_midnight(part["hour"]), part["half"])
    offsets = _offsets(part["offset"])
    utc = days + hours - offsets
    advice = "if it is a date, give its form, such as date_format='%d/%m/%Y %H:%M'"
    table.refuse(values, utc.isna(), f"is not a number or a date; {advice}")
    has_offset = (part["offset"] != "").to_numpy()
    if has_offset.any() and not texts[~has_offset].str.contains("Z|UTC|GMT").all():
        table.doubts.append("only some dates give an offset: took the others to be in UTC")
    return Dates(utc, offsets)


def _in_24_hours(hours: pd.Series, half: pd.Series) -> pd.Series:
    """The hours with their AM or PM applied. One such as 15:30 AM becomes missing."""
    noon = np.timedelta64(12, "h")
    on_the_dial = hours.where(hours < np.timedelta64(13, "h")) % noon
    hours = hours.mask(half == "AM", on_the_dial)
    return hours.mask(half == "PM", on_the_dial + noon)


def _final_offsets(texts: pd.Series) -> pd.Series:
    """The distinct offsets that end the texts, as durations."""
    endings = pd.Series(texts.str[-len("+01:00") :].unique())
    return _offsets(as_text(endings.str.extract(r"([-+][\d:]+)$")[0]))


def _offsets(texts: pd.Series) -> pd.Series:
    """Offsets such as "+01:00" as durations. Midnight there is that long before UTC's."""
    return -_since_midnight(texts, prefix="00:00")


def _since_midnight(texts: pd.Series, prefix: str = "") -> pd.Series:
    """Hours as durations, by reading each distinct one as part of 1 January 1970."""
    codes, distinct = pd.factorize(texts)
    hours = distinct.str.lstrip("T, \u00a0\u202f").str.replace(",", ".")
    written = (f"1970-01-01 {prefix}" + hours).str.strip()
    stamps = pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True)
    durations = stamps.as_unit("us").tz_convert(None) - EPOCH
    return pd.Series(durations.to_numpy()[codes])
