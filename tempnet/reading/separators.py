"""Which character separates the fields of delimited text."""

import csv
import re

import numpy as np

from tempnet.reading.header import is_header
from tempnet.reading.request import ColumnRequest

#: In order of preference. Where none of them serves, spaces do.
_SEPARATORS = "\t;,|"
#: A line such as "1 2 0,5", whose comma is a decimal mark.
_ENDS_IN_DECIMAL_COMMA = re.compile(r"\s*(?:[^\s,;]+\s+){2,}\d+,\d+\s*")
#: The csv module refuses a very long field, and a line's start is enough to judge by.
_LINE_START = 10_000
#: This many characters fit in the processor's cache.
_BLOCK = 100_000


def find_separator(lines: list[str], request: ColumnRequest) -> str:
    """The first separator that gives a header, or else the one that best splits these lines."""
    lines = [line for line in lines if not _ENDS_IN_DECIMAL_COMMA.fullmatch(line)]
    shares = {}
    for separator in _SEPARATORS:
        if not any(separator in line for line in lines):
            continue
        rows = [next(csv.reader([line[:_LINE_START]], delimiter=separator)) for line in lines]
        wide_enough = [row for row in rows if len(row) >= len(request.needed)]
        shares[separator] = len(wide_enough) / len(rows)
        if shares[separator] > 0.25 and any(is_header(row, request) for row in rows[:20]):
            return separator
    if not shares:
        return " "
    best = max(shares, key=lambda separator: shares[separator])
    spaces_split_nothing = all(len(line.split()) == 1 for line in lines)
    return best if shares[best] >= 0.5 or spaces_split_nothing else " "


def tidied(text: str, separator: str) -> str:
    """Text that Arrow can split at single separators."""
    if separator != " ":
        if '"' in text:
            text = re.sub(rf'([{separator}]) +"(?!")', r'\1"', text)
        return text
    if "\t" in text:
        text = text.replace("\t", " ")
    if _has_spare_spaces(text):
        text = re.sub(r"  +", " ", text)
        text = text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")
    return text


def _has_spare_spaces(text: str) -> bool:
    """Whether a space is at either end, or two spaces or line ends touch."""
    if text.startswith(" ") or text.endswith(" "):
        return True
    # NumPy, a block at a time, is several times faster at this than str.find.
    for start in range(0, len(text), _BLOCK):
        block = text[start : start + _BLOCK + 1].encode()
        is_gap = np.frombuffer(block, np.uint8) <= ord(" ")
        if (is_gap[1:] & is_gap[:-1]).any():
            return True
    return False
