"""A window's width, from the ways in which users give it: 20, "7D", "month", a timedelta."""

import re
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tempnet._internal.units import SECONDS_PER, UNITS
from tempnet.network.exact import DURATIONS, as_number, exact, seconds_in

# Capitals matter here, as in pandas: "MS" is the start of a month and "ms" a millisecond.
_MONTHS_IN = {
    **dict.fromkeys(["M", "MS", "ME", "mo", "month", "months"], 1),
    **dict.fromkeys(["q", "qs", "qe", "quarter", "quarters"], 3),
    **dict.fromkeys(["y", "ys", "ye", "yr", "year", "years"], 12),
}
#: A number and a word, such as "12h".
_TERM = r"([-+]?(?:\d+\.?\d*|\.\d+))\s*([^\W\d]+)\s*"


class Width(NamedTuple):
    """How long a window is."""

    length: Fraction
    #: What the length counts; "data" is the unit of the events' own times.
    measure: Literal["data", "seconds", "months"]
    #: Whether it is a bare calendar unit, such as "week", which starts on its own boundary.
    is_calendar_unit: bool = False


def parse_width(window: Any) -> Width:
    """The width that a user means by `window`."""
    if isinstance(window, DURATIONS):
        return Width(seconds_in(window), "seconds")
    number = as_number(window)
    if number is not None:
        return Width(number, "data")
    # A pandas offset gives its text as freqstr.
    text = str(getattr(window, "freqstr", window)).strip()
    is_calendar_unit = text.isalpha()
    if is_calendar_unit:
        noun = re.sub("(?i)daily", "day", text)
        text = "1" + re.sub("(?i)ly$", "", noun)
    terms = _terms(text, window)
    if all(_months_in(word) for _, word in terms):
        months = sum(amount * _months_in(word) for amount, word in terms)
        if months % 1:
            raise ValueError(f"the window {text!r} is not a whole number of months: give days")
        return Width(Fraction(months), "months", is_calendar_unit)
    if all(_seconds_in(word) for _, word in terms):
        seconds = sum(amount * _seconds_in(word) for amount, word in terms)
        return Width(Fraction(seconds), "seconds", is_calendar_unit)
    raise _not_understood(window)


def _terms(text: str, window: Any) -> list[tuple[Fraction, str]]:
    """The amounts and words of text such as "1d 12h". The amounts must have one sign."""
    if not re.fullmatch(f"(?:{_TERM})+", text):
        raise _not_understood(window)
    terms = re.findall(_TERM, text)
    if any(word == "m" for _, word in terms):
        raise ValueError(f"the window {window!r} is ambiguous: write 'min', or 'M' for months")
    if len({amount.startswith("-") for amount, _ in terms}) > 1:
        raise _not_understood(window)
    return [(exact(amount), word) for amount, word in terms]


def _months_in(word: str) -> int:
    """The months in a unit, or 0 if it is not made of months."""
    return _MONTHS_IN.get(word) or _MONTHS_IN.get(word.lower(), 0)


def _seconds_in(word: str) -> Fraction:
    """The seconds in a unit, or 0 if it has no fixed length."""
    if _months_in(word) or word.lower() not in UNITS:
        return Fraction(0)
    return exact(SECONDS_PER[UNITS[word.lower()]])


def _not_understood(window: Any) -> ValueError:
    return ValueError(
        f"cannot understand the window {window!r}: give a duration such as '7D' or '12h', "
        "a calendar unit such as 'week' or 'month', or a number in the data's own unit"
    )
