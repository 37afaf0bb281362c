import os
import time
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet._internal.limits import MAX_SNAPSHOTS

DAY = 86400


def at(*times, **options):
    return tn.Events.from_records([("a", "b", t) for t in times], **options)


def starts(snaps):
    return [f"{start:%Y-%m-%d %H}" for start in snaps.events.as_dates(snaps.starts)]


def test_windows_are_cut_by_time_and_empty_ones_are_kept():
    assert at(0, 0, 0, 5, 10).snapshots(5).activity.tolist() == [3, 1, 1]
    assert at(0, 3).snapshots(1).activity.tolist() == [1, 0, 0, 1]
    assert at(0, 3).snapshots(1, drop_empty=True).starts.tolist() == [0, 3]


@pytest.mark.parametrize(
    "window",
    [
        *["14D", "14d", "2 weeks", "2W", "336h", " 14 Days ", "1w 7d", "1209600", 1209600.0],
        *[timedelta(14), pd.Timedelta("14D"), np.timedelta64(14, "D"), pd.offsets.Day(14)],
    ],
)
def test_spellings_of_a_fortnight(window):
    events = at(5, 5 + 14 * DAY - 1, 5 + 14 * DAY, time_unit="s")
    assert events.snapshots(window).activity.tolist() == [2, 1]


@pytest.mark.parametrize("scale", [1, 10**3, 10**6, 10**9])
def test_unix_times_in_any_unit(scale):
    events = at(*((1700000000 + k * DAY) * scale for k in range(3)))
    assert events.snapshots("1D").activity.tolist() == [1, 1, 1]
    assert starts(events.snapshots("month")) == ["2023-11-01 00"]


def test_nanoseconds_are_exact():
    first = 1_700_000_000_000_000_001
    snaps = at(first, first + DAY * 10**9 - 1, first + DAY * 10**9).snapshots("1D")
    assert snaps.activity.tolist() == [2, 1]
    assert snaps.starts.tolist() == [first, first + DAY * 10**9]
    assert len(snaps.events.between(first + 1, None)) == 2


@pytest.mark.parametrize("width", ["0.1", "0.3", "0.007", "1.1"])
@pytest.mark.parametrize("first", ["0", "-0.7", "1700000000.1"])
def test_fractional_widths_misplace_no_event(width, first):
    typed = [float(Decimal(first) + k * Decimal(width)) for k in range(300)]
    computed = float(first) + float(width) * np.arange(300)
    for times in (typed, computed):
        assert at(*times).snapshots(float(width)).activity.tolist() == [1] * 300


def test_an_event_just_before_a_boundary_stays_before_it():
    assert at(0.0, 0.3 - 1e-12, 0.3).snapshots(0.1).activity.tolist() == [1, 0, 1, 1]
    assert at(0, 2, 3, 5).snapshots(2.5).activity.tolist() == [2, 1, 1]


@pytest.mark.parametrize(
    ("window", "first", "size"),
    [
        *[(name, "2024-02-01 00", 3) for name in ("month", "M", "MS", "1M", "Monthly")],
        ("3M", "2024-02-01 00", 1),
        ("quarter", "2024-01-01 00", 2),
        ("year", "2024-01-01 00", 1),
        ("week", "2024-02-26 00", 6),
        ("day", "2024-02-29 00", 33),
        ("hour", "2024-02-29 22", 747),
    ],
)
def test_calendar_units_start_on_their_boundary(window, first, size):
    snaps = at("2024-02-29 22:30", "2024-04-01 00:00").snapshots(window)
    assert (starts(snaps)[0], len(snaps), snaps.activity.sum()) == (first, size, 2)


@given(st.lists(st.integers(-(10**9), 2 * 10**9), min_size=1, max_size=20))
def test_months_agree_with_pandas(times):
    expected = pd.Series(1, pd.to_datetime(sorted(times), unit="s")).resample("MS").sum()
    assert at(*times, time_unit="s").snapshots("month").activity.tolist() == expected.tolist()


def test_origin():
    assert at(3, 5).snapshots(5, origin=0).activity.tolist() == [1, 1]
    events = at("2024-03-01 22:30", "2024-03-01 23:30")
    assert len(events.snapshots("day", origin="2024-03-01T00:00+01:00")) == 2
    assert events.snapshots("month", origin=date(2024, 1, 1)).activity.tolist() == [0, 0, 2]
    assert len(events.between("2024", "2025")) == 2
    for origin, cause in [("2024-01-15", "start of a month"), ("2025-01-01", "after the first")]:
        with pytest.raises(ValueError, match=cause):
            events.snapshots("month", origin=origin)
    with pytest.raises(ValueError, match="neither a number nor a date"):
        events.snapshots("day", origin="01/02/2024")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_the_machine_zone_changes_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(os.environ, "TZ", "Pacific/Auckland")
        time.tzset()
        events = at("2024-03-01")
        found = events.time[0], events.snapshots("day").starts[0], len(events.between("2024-03-01"))
    time.tzset()
    assert found == (1709251200, 1709251200, 1)


@pytest.mark.parametrize(
    ("window", "cause"),
    [
        *[(w, "longer than 0") for w in (0, -1, "0D", "-7D", "0", "0M", timedelta(0))],
        *[(w, "cannot understand") for w in ("soon", "", True, np.nan, np.inf, [7], "7 x")],
        ("1m", "ambiguous"),
        ("1.5M", "whole number of months"),
        *[(w, f"limit is {MAX_SNAPSHOTS:,}") for w in ("1s", 1e-300, "1ns")],
    ],
)
def test_bad_windows_are_refused(window, cause):
    with pytest.raises(ValueError, match=cause):
        at("2022-01-01", "2024-01-01").snapshots(window)


@pytest.mark.parametrize("window", ["7D", "month", "week"])
@pytest.mark.parametrize("times", [(0, 365), (1999, 2024), (202301, 202412), (45352.4, 45400.5)])
def test_an_implausible_assumed_unit_is_refused(times, window):
    with pytest.raises(ValueError, match="time_unit"):
        at(*times).snapshots(window)


def test_a_stated_unit_settles_it():
    assert len(at(0, 365, time_unit="days").snapshots("7D")) == 53
    assert len(at(0, 365, time_unit="s").snapshots("7D")) == 1
    assert len(at(1999, 2024, date_format="%Y").snapshots("year")) == 26
    assert len(at(1999, 2024).snapshots(1)) == 26
    with pytest.raises(ValueError, match="unknown time_unit"):
        at(0, time_unit="m")


def test_numbers_in_memory_are_never_taken_for_packed_dates():
    assert len(at(20001010, 20001020).snapshots(10)) == 2
    with pytest.raises(ValueError, match="date_format='%Y%m%d'"):
        at(20240131, 20250201).snapshots("1h")
    assert len(at(20240131, 20240201, date_format="%Y%m%d").snapshots("1D")) == 2


@pytest.mark.parametrize("offset", ["+01:00", "-08:00", "+05:30"])
@pytest.mark.parametrize("form", [str, pd.Timestamp, "%Y-%m-%dT%H:%M%z"])
def test_one_offset_throughout_is_the_calendar(offset, form):
    texts = [f"2024-{day}{offset}" for day in ("01-01T00:00", "01-01T23:59", "03-01T00:00")]
    events = at(*map(form, texts)) if callable(form) else at(*texts, date_format=form)
    assert events.time[0] == pd.Timestamp(texts[0]).timestamp()
    assert starts(events.snapshots("month")) == [f"2024-0{month}-01 00" for month in "123"]
    assert events.snapshots("day").activity[0] == len(events.between("2024", "2024-01-02")) == 2
    assert starts(events.snapshots("week"))[0] == "2024-01-01 00"
    assert events.describe()["first"] == "2024-01-01 00:00:00"
    assert events.describe()["time"] == f"dates, in UTC{offset}"


def test_only_dates_and_unix_times_count_as_dates():
    assert at("1651-03-04").has_dates and at(1700000000).has_dates and at(17 * 10**11).has_dates
    assert not at(5000).has_dates and not at(5000, time_unit="d").has_dates


@given(st.integers(1, 60), st.integers(1, 60))
def test_equal_events_puts_event_i_in_window_i_t_over_n(extra, windows):
    n = windows + extra - 1
    events = tn.Events.from_records([(0, 1, i * i) for i in range(n)])
    snaps = events.snapshots(equal_events=windows)
    assert snaps.event_layer.tolist() == [i * windows // n for i in range(n)]
    assert (snaps.starts[snaps.event_layer] <= events.time).all()
    assert (events.time < snaps.ends[snaps.event_layer]).all()


def test_equal_events_keeps_simultaneous_events_together_and_weighs_counts():
    tied = tn.Events.from_records([(0, 1, 0.5), (0, 2, 1.5), (0, 3, 1.5), (0, 4, 2.5)])
    assert tied.snapshots(equal_events=2).activity.tolist() == [1, 3]
    table = pd.DataFrame({"source": 0, "target": 1, "time": range(4), "count": [3, 1, 1, 1]})
    assert tn.Events.from_frame(table).snapshots(equal_events=2).activity.tolist() == [3, 3]


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([0, 1, 2, 2, 2, 2, 2, 2, 3], [2, 6, 1]),
        ([0, 0, 0, 0, 0, 0, 0, 1, 2], [7, 1, 1]),
        ([0, 1, 2, 2, 2, 2, 2, 2, 2], [1, 1, 7]),
    ],
)
def test_equal_events_makes_room_around_a_crowded_time(times, expected):
    events = tn.Events.from_records([(0, 1, time) for time in times])
    assert events.snapshots(equal_events=3).activity.tolist() == expected


@given(st.lists(st.integers(0, 9), min_size=1), st.data())
def test_equal_events_fills_as_many_windows_as_there_are_times(times, data):
    windows = data.draw(st.integers(1, len(set(times))))
    snaps = tn.Events.from_records([(0, 1, time) for time in times]).snapshots(equal_events=windows)
    assert np.count_nonzero(snaps.activity) == len(snaps) == windows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either a window"),
        ({"window": 1, "equal_events": 2}, "either a window"),
        ({"equal_events": 2, "origin": 0}, "origin"),
        ({"equal_events": 1.5}, "whole number"),
        ({"equal_events": 3}, "share a time"),
    ],
)
def test_equal_events_refuses_what_it_cannot_do(options, message):
    with pytest.raises(ValueError, match=message):
        tn.Events.from_records([(0, 1, 0), (0, 2, 0), (0, 3, 1)]).snapshots(**options)
