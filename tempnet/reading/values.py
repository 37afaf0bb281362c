"""A table of cells, and the labels, counts and times that its columns hold."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tempnet._internal.types import Array, Bools, Floats, Ints, Label
from tempnet._internal.units import UNITS, UNIX_TIMES, packed_format

#: The day of a date: year first, year last, or with the month's name.
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}-\d\d$|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{8}(?=T)"
    r"|(?:[A-Za-z]{3,9},? )?(?:\d\d?[ -][A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?),?[ -](?:\d{4}|\d\d)"
)
DATE = rf"(?:{DAY})(?:$|[T,\s])"
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_MOMENT = (
    r"(?i)^(?P<day>.*?)(?:(?P<clock>[T,\pZ]+\d\d?:\d\d[\d:.,]*|[T ]\d{6}|T\d{4})\pZ?"
    r"(?P<half>[AP]M)? ?(?:Z|UTC|GMT)?(?P<offset>[-+]\d\d:?\d*)?(?: \(\w+\))?)?$"
)
_EXPLODE = "frame.assign(to=frame['to'].str.split(' *[,;] *')).explode('to')"
_PLAIN_INTEGER = re.compile(r"0|[1-9][0-9]{0,99}")
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000", " " * 5, "\u200b\ufeff")
_SPREADSHEET_ERRORS = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"]
_NOBODY = re.compile(r"(?i)-[0-9]+(?:\.0)?|n/?a|nan|null|none|unknown|[-?]")
#: A spreadsheet's day number for 1 January 1970.
_EXCEL_1970 = 25569
_EPOCH = np.datetime64(0, "s")


class ReadingWarning(UserWarning):
    """The file was read, but under an assumption that you should check."""


@dataclass
class Table:
    """Columns numbered from 0, whose index holds the row numbers that `place` understands."""

    cells: pd.DataFrame
    #: The header; empty if there is none.
    names: list[str]
    #: From a row number to words such as "line 7".
    place: Callable[[int], str]
    #: Whether the cells were typed as text. Values from memory are taken as they are.
    typed: bool = True
    comments: list[str] = field(default_factory=list)
    #: What a DataFrame made by `Events.to_frame` remembers about its sides.
    two_mode: bool | None = None
    #: The header's name for each role, once the columns are chosen.
    headings: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def refuse(self, values: pd.Series, bad: Any, problem: str) -> None:
        """Raise an error about the first of the values marked bad, if there is one."""
        if len(rows := np.flatnonzero(bad)):
            first = values.iloc[rows[:1]]
            fault = f"{shorten(repr(first.tolist()[0]))} {problem}"
            raise ValueError(
                f"{self.place(first.index[0])}: the {values.name} "
                + ("is missing" if is_blank(first)[0] else fault)
                + f" (and {len(rows) - 1:,} more like it)" * (len(rows) > 1)
            )

    def report(self) -> tuple[str, ...]:
        """Warn of each doubt, and give all that there is to say about the reading."""
        for doubt in self.doubts:
            warnings.warn(doubt, ReadingWarning, stacklevel=3)
        return (*self.notes, *self.doubts)

    def drop_blank_rows(self) -> None:
        """Leave out the rows with nothing in any cell."""
        # Blank text sorts before "!", and one comparison is quicker than the full test.
        blank = np.full(len(self.cells), not self.typed or (self.cells[0] < "!").any())
        for column in self.cells:
            if blank.any():
                blank &= is_blank(self.cells[column])
        if blank.any():
            self.cells = self.cells[~blank]
            self.notes.append(f"skipped {counted(int(blank.sum()), 'empty row')}")


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 row', '2,000 rows'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, width: int = 60) -> str:
    """Text cut to fit a message, without the characters that would command a terminal."""
    text = text if len(text) <= width else text[: width - 1] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_text(values: pd.Series) -> pd.Series:
    """Any cells as strings without outer spaces; a missing one is empty."""
    return values.astype("string[pyarrow]").fillna("").str.strip()


def is_blank(values: pd.Series) -> Bools:
    """Which cells are missing, empty or only spaces."""
    if pd.api.types.infer_dtype(values) != "string":
        return values.isna().to_numpy()
    trimmed = pc.utf8_trim_whitespace(pa.array(values, from_pandas=True))
    return np.asarray(pc.equal(trimmed, "").fill_null(True))


def kind_of(values: pd.Series) -> str:
    """What most of a column's first cells hold: "number", "date" or "text"."""
    if values.dtype.kind in "iuf":
        return "number"
    texts = [
        text
        for cell in values.array[:30].to_numpy(object, na_value="")
        if (text := str(cell).strip())
    ]
    for kind, pattern in {"date": DATE, "number": rf"(?:{NUMBER}|-?\d+,\d+)$"}.items():
        if 2 * sum(bool(re.match(pattern, text)) for text in texts) >= len(texts) > 0:
            return kind
    return "text"


def read_labels(table: Table, *ends: pd.Series) -> tuple[list[Label], Ints, Ints]:
    """The sources' distinct labels, then the targets', and each row's two positions in them."""
    labels: list[Label] = []
    positions = []
    for values in ends:
        try:
            codes, distinct = pd.factorize(values, use_na_sentinel=False)
        except TypeError:
            raise ValueError(f"each {values.name} must be one label, not a list of them") from None
        is_lost = is_blank(pd.Series(distinct)) | table.typed & distinct.isin(_SPREADSHEET_ERRORS)
        if is_lost.any():
            table.refuse(values, is_lost[codes], "is a spreadsheet's error, not a label")
        codes += len(labels)
        positions.append(codes)
        labels += distinct.to_numpy(object).tolist()
    if table.typed:
        labels = _typed_labels(table, labels, list(zip(ends, positions, strict=True)))
    elif all(isinstance(label, int | float) and label % 1 == 0 for label in labels):
        # NumPy turns integer ids into floats when they share an array with fractional times.
        labels = [int(label) for label in labels]
    return labels, positions[0], positions[1]


def _typed_labels(table: Table, texts: list[str], ends: list[tuple[pd.Series, Ints]]) -> list[Any]:
    """Integers if every label is one, or else text. Each must name one node."""
    if all(map(_PLAIN_INTEGER.fullmatch, texts)):
        return list(map(int, texts))
    # Accents, spaces and invisible marks can each be typed in several ways.
    alike = (t if t.isascii() else normalize("NFC", t).translate(_SPACES) for t in texts)
    texts = [text.strip().rstrip("\0") for text in alike]
    known = set(texts)
    strays = {text for text in known if not (text.removesuffix(".0").isdigit() and text.isascii())}
    parts = {text: re.split(" *[,;] *", text) for text in strays if "," in text or ";" in text}
    lists = {text for text in parts if sum("@" in x or x in known for x in parts[text]) > 1}
    is_nobody = strays < known and len(strays) <= 3 and all(map(_NOBODY.fullmatch, strays))
    rounded = {text for text in strays if "E+" in text and re.fullmatch(NUMBER, text)}
    for suspects, problem in [
        (lists, f"lists several nodes. Split them in pandas, as in {_EXPLODE}"),
        (strays if is_nobody else set(), "may mean nobody. Drop or keep such rows in pandas"),
        (rounded, "seems rounded by a spreadsheet. Mend or keep such ids in pandas"),
    ]:
        for values, rows in ends if suspects else ():
            is_suspect = np.array([text in suspects for text in texts])
            table.refuse(values, is_suspect[rows], f"{problem}, and pass the DataFrame")
    if all(_PLAIN_INTEGER.fullmatch(t.removeprefix("-").removesuffix(".0")) for t in known):
        return [int(text.removesuffix(".0")) for text in texts]
    if 0 < len(strays) <= min(2, len(known) - 3):
        table.doubts.append(f"the labels are integers but for {sorted(strays)}, so all are text")
    return texts


def read_numbers(table: Table, values: pd.Series) -> Array:
    """Finite numbers: integers where every one is written as such, and otherwise floats."""
    numbers = _plain_numbers(values)
    if numbers is None:
        texts = as_text(values).str.removeprefix("+")
        # A comma is a decimal mark only if some number shows that it does not mark thousands.
        if (is_decimal := texts.str.fullmatch(r"-?(?:\d+,(?:\d\d?|\d{4,})|0,\d+)")).any():
            mixed = f"has a point, but {texts[is_decimal].iloc[0]!r} has a decimal comma"
            table.refuse(values, texts.str.contains(".", regex=False), mixed)
            texts = texts.str.replace(",", ".")
            table.notes.append(f"read the commas in the {values.name}s as decimal marks")
        table.refuse(values, ~texts.str.fullmatch(NUMBER), "is not a plain number such as 1234.5")
        numbers = np.asarray(_plain_numbers(texts))
    if numbers.dtype.kind == "f":
        table.refuse(values, ~np.isfinite(numbers), "is not a finite number")
    return numbers


def _plain_numbers(values: pd.Series) -> Array | None:
    for kind in ["float64"] if values.dtype.kind == "f" else ["int64", "float64"]:
        with suppress(pa.ArrowException, OverflowError):
            cells = pa.array(values, from_pandas=True)
            if not (cells.null_count or cells.type == pa.bool_() or values.dtype.kind in "mM"):
                return np.array(_cast(cells, kind))
    return None


def _cast(cells: Any, kind: Any) -> Any:
    cells[:100].cast(kind)  # which spares a slow failure on every row
    return cells.cast(kind)


def read_counts(table: Table, values: pd.Series | None) -> Floats:
    """Counts or weights, none of them negative; 1 a row where there is no such column."""
    if values is None:
        return np.ones(len(table.cells))
    counts = read_numbers(table, values).astype(float)
    table.refuse(values, counts < 0, "is negative; leave the column out with columns=")
    if zeros := int((counts == 0).sum()):
        table.notes.append(f"kept only the nodes of {counted(zeros, 'row')} with a count of 0")
    if table.typed and 1 <= counts.min() <= counts.max() < 1000:
        is_pointed = values.str.contains(".", regex=False)
        if not is_pointed.all() and values[is_pointed].str.fullmatch(r" *\d+\.\d{3} *").all():
            # A program that leaves the point out of whole numbers leaves final zeros out too.
            is_padded = is_pointed & values.str.endswith("0")
            table.refuse(values, is_padded, "may mark thousands: remove the point or the last 0")
            for number in values[is_pointed].iloc[:1]:
                table.doubts.append(f"read the point in {number} as a decimal point")
    return counts


def read_times(
    table: Table, values: pd.Series, unit: str | None, date_format: str | None
) -> dict[str, Any]:
    """The time as numbers, with what is known of its time_unit, dated and utc_offset."""
    table.refuse(values, values.isna(), "is missing")
    held = pd.api.types.infer_dtype(values)
    if held.startswith("timedelta"):
        return {"time": _seconds(pd.to_timedelta(values.astype(object))), "time_unit": "s"}
    if date_format == "excel":
        seconds = np.round((read_numbers(table, values) - _EXCEL_1970) * 86400.0)
        return {"time": seconds.astype(np.int64), "time_unit": "s", "dated": True}
    if held == "period":
        return _dated(table, values.dt.start_time)
    if held.startswith("date"):
        return _dated(table, pd.to_datetime(values, utc=values.dtype == object))
    if date_format is None and kind_of(values) == "number":
        times = read_numbers(table, values)
        if unit or not table.typed or not (date_format := packed_format(times)):
            return {"time": times, "time_unit": unit or _unit_stated(table, values, times)}
        if date_format == "%Y%m":
            advice = "give date_format='%Y%m' if so, or else time_unit="
            table.refuse(values, [True], f"may be a year and a month: {advice}")
        table.notes.append(f"read numbers such as {times[0]} as dates; time_unit= keeps numbers")
    # Each distinct text is read once, where it first occurs.
    codes, _ = pd.factorize(values)
    is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
    dates = _read_dates(table, values[is_first], date_format)
    return dates | {"time": dates["time"][codes]}


def _unit_stated(table: Table, values: pd.Series, times: Array) -> str | None:
    """The unit that the header gives, as in "time (min)"; or a question, if seconds seem wrong."""
    heading, (low, high) = table.headings.get("time", ""), UNIX_TIMES
    words = re.findall(r"[A-Z]?[a-zµ]+|[A-Z]+", heading) or [""]
    unit = UNITS.get(words[-1].lower()) if len(heading) > 1 else None
    # A column called "day" may hold each day's Unix time.
    if unit and (unit in ("s", "ms", "us", "ns") or times.max() < low):
        return unit
    if table.typed and low <= times.min() < high <= times.max():
        is_mixed = (times >= high) & (times[times >= high].min() >= 1000 * low)
        table.refuse(
            values, is_mixed, "seems to be in a finer unit than others: mend it, or give time_unit="
        )
    is_serial = table.typed and _EXCEL_1970 < times.min() <= times.max() < 2 * _EXCEL_1970
    if is_serial and (times.dtype.kind == "f" or "date" in heading.lower()):
        advice = "give date_format='excel' if so, or else time_unit="
        table.refuse(values, [True], f"may be a spreadsheet's day number: {advice}")
    return None


def _read_dates(table: Table, values: pd.Series, date_format: str | None) -> dict[str, Any]:
    """Text as dates: by Arrow in the ISO form, or else by pandas, a part at a time."""
    texts = as_text(values)
    if date_format is not None:
        # pandas would read these two words as the present moment.
        texts = texts.mask(texts.isin(["now", "today"]))
        stamps = pd.to_datetime(texts, format=date_format, errors="coerce", utc=True)
        table.refuse(values, stamps.isna(), f"does not fit date_format={date_format!r}")
        stamps = _in_the_past(table, values, stamps) if "%y" in date_format else stamps
        return _dated(table, stamps, texts if "%z" in date_format else None)
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            stamps = _cast(pa.array(texts), pa.timestamp("us", zone)).to_pandas()
            return _dated(table, stamps, texts if zone else None)
    parts = pc.extract_regex(pa.array(texts), _MOMENT).to_pandas(types_mapper=pd.ArrowDtype).struct
    day, clock, half, offset = (as_text(parts.field(k)).str.upper() for k in range(4))
    hours, noon = _after_1970(" ", clock), np.timedelta64(12, "h")
    dial = hours.where(hours < np.timedelta64(13, "h")) % noon
    hours = hours.mask(half == "AM", dial).mask(half == "PM", dial + noon)
    stamps = _read_days(table, values, day, clock.iloc[0]) + hours + _after_1970(" 00:00", offset)
    advice = "if it is a date, give its form, such as date_format='%d/%m/%Y %H:%M'"
    table.refuse(values, stamps.isna(), f"is not a number or a date; {advice}")
    if (offset != "").any() and not texts[offset.to_numpy() == ""].str.contains("Z|UTC|GMT").all():
        table.doubts.append("only some dates give an offset: took the others to be in UTC")
    return _dated(table, stamps, offset)


def _after_1970(prefix: str, texts: pd.Series) -> pd.Series:
    """Hours or offsets as durations, by reading each distinct one as part of 1 January 1970."""
    codes, distinct = pd.factorize(texts)
    written = f"1970-01-01{prefix}" + distinct.str.lstrip("T, \u00a0\u202f").str.replace(",", ".")
    stamps = pd.to_datetime(written.str.strip(), format="ISO8601", errors="coerce", utc=True)
    return pd.Series((stamps.as_unit("us").tz_convert(None) - _EPOCH).to_numpy()[codes])


def _read_days(table: Table, values: pd.Series, texts: pd.Series, clock: str) -> pd.Series:
    """Days in any form that leaves no doubt about which number is the month."""
    codes, distinct = pd.factorize(texts)
    days = pd.Series(distinct, dtype=object).str.replace(r"\s+", " ", regex=True)
    days = days.where(days.str.fullmatch(rf"{DAY}|\d{{8}}"), "")
    parts = days.str.extract(r"^(\d\d?)([-/.])(\d\d?)[-/.]").fillna("0")
    one, two = (parts[k].astype(int).to_numpy()[codes] for k in (0, 2))
    is_short, form = ~days.str.contains(r"\d{4}"), "mixed"
    if one.any():
        rest = ("%y" if is_short[0] else "%Y") + ["", " %H:%M", " %H:%M:%S"][clock.count(":") % 3]
        day_first, month_first = (
            f"date_format={parts[1].min().join([*order, rest])!r}"
            for order in (("%d", "%m"), ("%m", "%d"))
        )
        # A spreadsheet that has converted only some dates has usually swapped day and month.
        table.refuse(values, one == 0, "is not a date in the others' form")
        if two.max() > 12:
            table.refuse(values, one > 12, "has the day first, but others have the month first")
        elif one.max() <= 12:
            advice = f"give {day_first} or {month_first}"
            table.refuse(values, one != two, f"could have the day or the month first: {advice}")
        elif is_short[0]:
            advice = f"give {day_first} if the day is first"
            table.refuse(values, one > 12, f"could have the day or the year first: {advice}")
        order, form = ("month, day", "%m/%d/%Y") if two.max() > 12 else ("day, month", "%d/%m/%Y")
        days = days.str.replace("[-.]", "/", regex=True)
        table.notes.append(f"read the dates as {order}, year")
    days = days.mask(is_short, days.str.replace(r"(\d\d)$", r"20\1", regex=True))
    parsed = pd.to_datetime(days, format=form, errors="coerce")
    stamps = pd.Series(parsed.dt.as_unit("us").to_numpy()[codes])
    return _in_the_past(table, values, stamps) if (is_short & (days != "")).any() else stamps


def _in_the_past(table: Table, values: pd.Series, stamps: pd.Series) -> pd.Series:
    """Dates with years of two digits, in the latest century that puts none in the future."""
    is_future = stamps > pd.Timestamp.now(stamps.dt.tz) + pd.Timedelta(days=1)
    past = stamps.mask(is_future, stamps - pd.DateOffset(years=100))
    if (past.max() - past.min()).days > max((stamps.max() - stamps.min()).days + 1, 90 * 365):
        table.refuse(values, is_future, "is in the future or a century ago: write the year in full")
    return past


def _dated(table: Table, stamps: pd.Series, texts: pd.Series | None = None) -> dict[str, Any]:
    """Dates as seconds since 1970. One offset throughout, in them or `texts`, is their zone."""
    utc = stamps.dt.tz_convert(None) if stamps.dt.tz else stamps
    shifts = stamps.dt.tz_localize(None) - utc
    if texts is not None:
        endings = pd.Series(texts.str[-6:].unique()).str.extract(r"([-+][\d:]+)$")[0]
        shifts = -_after_1970(" 00:00", as_text(endings))
    offset = int(shifts.min().total_seconds()) if shifts.min() == shifts.max() else None
    if offset is None:
        table.notes.append("the dates have several offsets, so days and months are those of UTC")
    time = _seconds(utc - _EPOCH)
    return {"time": time, "time_unit": "s", "dated": True, "utc_offset": offset or 0}


def _seconds(elapsed: pd.Series) -> Array:
    """Durations as seconds: whole numbers where they all are."""
    second = np.timedelta64(1, "s")
    whole, rest = np.divmod(elapsed.to_numpy(), second)
    return whole + rest / second if rest.any() else whole
