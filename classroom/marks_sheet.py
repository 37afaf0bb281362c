"""The layout of marks.csv."""

from pathlib import Path

from classroom.digests import digest
from classroom.sheets import Row, read_sheet

COLUMNS = [
    *["student", "item", "out_of", "auto"],
    *["old_mark", "mark", "comment"],
    *["answer", "version", "key"],
]


def read_marks(path: Path) -> list[Row]:
    """The sheet's rows, if there is a sheet. Those from before version 0.3 have no old marks."""
    return read_sheet(path, COLUMNS, optional=["old_mark"]) if path.exists() else []


def row_key(student_key: str, item_name: str) -> str:
    """Rows are matched by this, since a spreadsheet turns the student 007 into 7.

    The letter in front keeps it from reading digits such as 12e345 as a number.
    """
    return "k" + digest(student_key, item_name)
