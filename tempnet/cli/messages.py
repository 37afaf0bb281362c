"""The package's messages, reworded for the command line."""

import re

_UNEXPECTED = re.compile(r": got an unexpected keyword argument '(\w+)'")
#: These are arguments wherever they occur.
_SURE_NAMES = "time_unit|test_share|equal_events"
#: These are arguments only before "=", since most are also plain words.
_OTHER_NAMES = "columns|date_format|encoding|alpha"
_VALUE = r"'[^']*'|\[.*?\]|\{.*?\}"
_ARGUMENT = re.compile(
    rf"\b(?P<name>{_SURE_NAMES}|(?:{_OTHER_NAMES})(?==))(?:=(?P<value>{_VALUE})?)?"
)


def as_options(message: str) -> str:
    """A message of the package, with its keyword arguments spelled as command-line options.

    >>> as_options("give time_unit='d' or columns=['time', 'source', 'target']")
    "give --time-unit 'd' or --columns time,source,target"
    """
    message = _UNEXPECTED.sub(r" has no --\1: choose another --method", message)
    return _ARGUMENT.sub(_as_option, message)


def _as_option(argument: re.Match[str]) -> str:
    option = "--" + argument["name"].replace("_", "-")
    value = argument["value"]
    if not value:
        return option
    if value.startswith(("[", "{")):
        value = re.sub(r"[\[\]{}' ]", "", value).replace(":", "=")
    return f"{option} {value}"
