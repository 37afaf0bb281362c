"""From a column of cells to node labels."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from tempnet._internal.types import Ints, Label
from tempnet.reading.cells import NUMBER, is_blank
from tempnet.reading.table import Table

PLAIN_INTEGER = re.compile(r"0|[1-9][0-9]{0,99}")
#: Other spaces become the usual one, and invisible marks go.
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000", " " * 5, "\u200b\ufeff")
_SPREADSHEET_ERRORS = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"]
_NOBODY = re.compile(r"(?i)-[0-9]+(?:\.0)?|n/?a|nan|null|none|unknown|[-?]")
_EXPLODE = "frame.assign(to=frame['to'].str.split(' *[,;] *')).explode('to')"


class LabelColumn(NamedTuple):
    """A column of nodes: its cells, its distinct labels, and each row's position among those."""

    cells: pd.Series
    labels: list[Label]
    positions: Ints


def read_labels(table: Table, *ends: pd.Series) -> list[LabelColumn]:
    """The columns' labels: integers if every one of them is, and otherwise as they were given."""
    columns = [_distinct(table, cells) for cells in ends]
    if table.from_text:
        return _from_text(table, columns)
    # NumPy turns integer ids into floats when they share an array with fractional times.
    if all(isinstance(label, int | float) and label % 1 == 0 for label in _all_labels(columns)):
        return _converted(columns, int)
    return columns


def _distinct(table: Table, cells: pd.Series) -> LabelColumn:
    try:
        positions, distinct = pd.factorize(cells, use_na_sentinel=False)
    except TypeError:
        raise ValueError(f"each {cells.name} must be one label, not a list of them") from None
    is_lost = is_blank(pd.Series(distinct))
    if table.from_text:
        is_lost = is_lost | distinct.isin(_SPREADSHEET_ERRORS)
    if is_lost.any():
        table.refuse(cells, is_lost[positions], "is a spreadsheet's error, not a label")
    return LabelColumn(cells, distinct.to_numpy(object).tolist(), positions)


def _from_text(table: Table, columns: list[LabelColumn]) -> list[LabelColumn]:
    if all(map(PLAIN_INTEGER.fullmatch, _all_labels(columns))):
        return _converted(columns, int)
    columns = _converted(columns, _one_spelling)
    texts = set(_all_labels(columns))
    non_integers = {text for text in texts if not _is_digits(text.removesuffix(".0"))}
    _refuse_labels_of_no_single_node(table, columns, texts, non_integers)
    if all(PLAIN_INTEGER.fullmatch(text.removeprefix("-").removesuffix(".0")) for text in texts):
        return _converted(columns, lambda text: int(text.removesuffix(".0")))
    integers = len(texts) - len(non_integers)
    if len(non_integers) in (1, 2) and integers >= 3:
        table.doubts.append(
            f"the labels are integers but for {sorted(non_integers)}, so all are text"
        )
    return columns


def _one_spelling(text: str) -> str:
    """Accents, spaces and invisible marks can each be typed in several ways."""
    if not text.isascii():
        text = normalize("NFC", text).translate(_SPACES)
    return text.strip().rstrip("\0")


def _is_digits(text: str) -> bool:
    return text.isdigit() and text.isascii()


def _refuse_labels_of_no_single_node(
    table: Table, columns: list[LabelColumn], texts: set[str], non_integers: set[str]
) -> None:
    lists = {text for text in non_integers if _lists_nodes(text, texts)}
    _refuse(table, columns, lists, f"lists several nodes. Split them in pandas, as in {_EXPLODE}")

    are_few_among_integers = non_integers < texts and len(non_integers) <= 3
    if are_few_among_integers and all(map(_NOBODY.fullmatch, non_integers)):
        _refuse(table, columns, non_integers, "may mean nobody. Drop or keep such rows in pandas")

    rounded = {text for text in non_integers if "E+" in text and re.fullmatch(NUMBER, text)}
    problem = "seems rounded by a spreadsheet. Mend or keep such ids in pandas"
    _refuse(table, columns, rounded, problem)


def _lists_nodes(text: str, known: set[str]) -> bool:
    """Whether commas or semicolons part several addresses, or several of the other labels."""
    if "," not in text and ";" not in text:
        return False
    nodes = [part for part in re.split(" *[,;] *", text) if "@" in part or part in known]
    return len(nodes) > 1


def _refuse(table: Table, columns: list[LabelColumn], suspects: set[str], problem: str) -> None:
    if not suspects:
        return
    for cells, labels, positions in columns:
        is_suspect = np.array([label in suspects for label in labels])
        table.refuse(cells, is_suspect[positions], f"{problem}, and pass the DataFrame")


def _all_labels(columns: list[LabelColumn]) -> list[Label]:
    return [label for column in columns for label in column.labels]


def _converted(columns: list[LabelColumn], convert: Callable[[Any], Label]) -> list[LabelColumn]:
    return [column._replace(labels=list(map(convert, column.labels))) for column in columns]
