"""Checks of the numbers that users pass as arguments."""

from numbers import Integral, Real


def check_fraction(name: str, value: float) -> None:
    """Refuse a value outside [0, 1]."""
    if not isinstance(value, Real) or not 0 <= value <= 1:
        raise ValueError(f"{name} must be a number in [0, 1], not {value!r}")


def check_count(name: str, value: int, least: int = 1) -> None:
    """Refuse anything but a whole number that is at least `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
