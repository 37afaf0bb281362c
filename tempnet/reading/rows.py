"""Splitting delimited text into rows of fields: slowly for a few, and by Arrow for them all."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from tempnet._internal.words import counted, shorten


class Row(NamedTuple):
    """A row's fields, and the line of the file that it starts on."""

    line: int
    fields: list[str]


def count_filled(fields: list[str]) -> int:
    """How many of the fields are not blank."""
    return sum(1 for field in fields if field.strip())


def lines_of(text: str) -> Iterator[str]:
    """The lines, with their ends, one at a time."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def rows_of(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    """The rows, one at a time: for the head of a file, and for finding a fault."""
    reader = csv.reader(lines_of(text), delimiter=separator, strict=strict)
    line = 1
    try:
        for fields in reader:
            yield Row(line, fields)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: a quotation mark is not closed ({error})") from None


def split_all(text: str, separator: str, first_line: int, width: int) -> pd.DataFrame:
    """Every row from `first_line` on, as `width` columns of strings."""

    def skip_if_blank(row: arrow_csv.InvalidRow) -> str:
        return "error" if row.text.strip(f"{separator} \t") else "skip"

    start = sum(len(line) for line in islice(lines_of(text), first_line - 1))
    types = {str(column): pa.string() for column in range(width)}
    has_quotes = '"' in text
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(text[start:].encode()),
            arrow_csv.ReadOptions(use_threads=False, column_names=list(types)),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char='"' if has_quotes else False,
                newlines_in_values=has_quotes,
                invalid_row_handler=skip_if_blank,
            ),
            arrow_csv.ConvertOptions(check_utf8=False, column_types=types),
        )
    except pa.ArrowInvalid as error:
        _refuse_uneven_row(text, separator, first_line, width)
        raise ValueError(f"the rows cannot be split: {shorten(str(error))}") from None
    columns = [pd.arrays.ArrowExtensionArray(column) for column in table.columns]
    return pd.DataFrame(dict(enumerate(columns)), copy=False)


def _refuse_uneven_row(text: str, separator: str, first_line: int, width: int) -> None:
    for line, fields in rows_of(text, separator):
        if line >= first_line and len(fields) != width and count_filled(fields):
            raise ValueError(
                f"line {line} has {counted(len(fields), 'field')} where the others have "
                f"{width}: {shorten(separator.join(fields))}"
            ) from None
