"""A table of cells, which can say where in its file a row is and what was assumed about it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tempnet._internal.words import counted, shorten
from tempnet.reading.cells import is_blank


class ReadingWarning(UserWarning):
    """The file was read, but under an assumption that you should check."""


@dataclass
class Table:
    """Columns numbered from 0, whose index holds the row numbers that `place_of` understands."""

    cells: pd.DataFrame
    #: The header; empty if there is none.
    names: list[str]
    #: From a row number to words such as "line 7".
    place_of: Callable[[int], str]
    #: Whether the cells were written as text. Values from memory are taken as they are.
    from_text: bool = True
    comments: list[str] = field(default_factory=list)
    #: What a DataFrame made by `Events.to_frame` remembers about its sides.
    two_mode: bool | None = None
    #: The header's name for each role, once the columns are chosen.
    headings: dict[str, str] = field(default_factory=dict)
    #: What was skipped, ignored or chosen.
    notes: list[str] = field(default_factory=list)
    #: The assumptions that deserve a warning.
    doubts: list[str] = field(default_factory=list)

    def title(self, column: int) -> str:
        """A column as messages call it: by its name, or else by its number from 1."""
        if self.names and self.names[column]:
            return repr(self.names[column])
        return str(column + 1)

    def preview(self) -> str:
        """The header and the first rows, for the end of a question."""
        rows = self.cells.head(3).to_numpy(object).tolist()
        if self.names:
            rows.insert(0, self.names)
        lines = [shorten(" | ".join(map(str, row)), 100) for row in rows]
        return "The table starts:\n  " + "\n  ".join(lines)

    def refuse(self, values: pd.Series, is_bad: ArrayLike, problem: str) -> None:
        """Raise an error about the first of the values marked bad, if there is one."""
        bad_rows = np.flatnonzero(is_bad)
        if len(bad_rows) > 1:
            self.refuse_first(values.iloc[bad_rows], problem, more=len(bad_rows) - 1)
        if len(bad_rows) == 1:
            self.refuse_first(values.iloc[bad_rows], problem)

    def refuse_first(self, values: pd.Series, problem: str, more: int = 0) -> NoReturn:
        """Raise an error about the first of the values."""
        first = values.iloc[:1]
        if is_blank(first)[0]:
            fault = "is missing"
        else:
            fault = f"{shorten(repr(first.tolist()[0]))} {problem}"
        others = f" (and {more:,} more like it)" if more else ""
        raise ValueError(f"{self.place_of(first.index[0])}: the {values.name} {fault}{others}")

    def report(self) -> tuple[str, ...]:
        """Warn of each doubt, and give all that there is to say about the reading."""
        for doubt in self.doubts:
            warnings.warn(doubt, ReadingWarning, stacklevel=3)
        return (*self.notes, *self.doubts)

    def drop_blank_rows(self) -> None:
        """Leave out the rows with nothing in any cell."""
        # Blank text sorts before "!", and one comparison is quicker than the full test.
        if self.from_text and not (self.cells[0] < "!").any():
            return
        blank = np.ones(len(self.cells), dtype=bool)
        for column in self.cells:
            blank &= is_blank(self.cells[column])
            if not blank.any():
                return
        if blank.any():
            self.cells = self.cells[~blank]
            self.notes.append(f"skipped {counted(int(blank.sum()), 'empty row')}")
