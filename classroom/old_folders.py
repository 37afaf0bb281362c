"""Read what versions 0.1 and 0.2 left in a grading folder.

Version 0.1 kept no settings and no results but its two sheets, and took each file of an export
for a student. Version 0.2 read the Canvas group team_1 as the student team, with the id 1.
"""

from pathlib import Path

from classroom.assignments import Assignment
from classroom.grading import blank_items
from classroom.marks_sheet import read_marks, row_key
from classroom.people import Person, exported
from classroom.results import Item, Result
from classroom.sheets import Row, header_of, read_sheet

_FIRST_COLUMNS = "student status total out_of tests written pending problems file"


def first_grades(out: Path) -> list[Row]:
    """The rows of grades.csv, if version 0.1 wrote it."""
    path = out / "grades.csv"
    if path.exists() and header_of(path) == _FIRST_COLUMNS.split():
        return read_sheet(path, _FIRST_COLUMNS.split())
    return []


def first_results(assignment: Assignment, out: Path, present: set[str]) -> list[Result]:
    """Version 0.1's automatic marks, with a person's last notebook after their other files."""
    grades = first_grades(out)
    marks = {row["key"]: row for row in read_marks(out / "marks.csv")} if grades else {}
    results = []
    for row in grades:
        name = row["student"]
        origin = None if name in present else exported(name)
        result = Result(
            student=origin.person if origin else Person(name),
            file=row["file"],
            items=blank_items(assignment),
            problems=row["problems"].split(" | ") if row["problems"] else [],
            late=bool(origin and origin.late),
        )
        for item in result.items:
            if marked := marks.get(row_key(name, item.name)):
                _fill(item, marked)
        results.append(result)
    return sorted(results, key=lambda result: (bool(result.file), result.upload))


def _fill(item: Item, row: Row) -> None:
    if row["auto"]:
        item.auto = float(row["auto"].replace(",", "."))
    if item.written:
        item.answer = row["answer"]
        item.cause = "not answered" if row["auto"] else ""
    else:
        item.cause = row["answer"]
    item.note = item.cause


def mend_canvas_names(result: Result) -> None:
    """Read again, from the graded file's name, whose it is and where feedback goes."""
    if result.origin and result.upload and not result.reply_to:
        result.student = result.origin.person
        result.reply_to = Path(result.file).name


def old_row_for(result: Result, item: Item, entered: dict[str, Row]) -> str:
    """The key of the row that an earlier version filed this mark under, or ""."""
    candidates = []
    for key, row in entered.items():
        if row["item"] != item.name:
            continue
        if _is_misread_group(row, result.student):
            return key
        origin = exported(row["student"])
        if origin is None or origin.person.key != result.student.key:
            continue
        is_graded_file = origin == result.origin
        is_a_notebook = row["auto"] or row["answer"] or (origin.upload and is_graded_file)
        # The marks that closed the row of a stray PDF must not override those of a notebook.
        if is_a_notebook or not result.file:
            candidates.append((is_graded_file, origin.upload, key))
    return max(candidates)[-1] if candidates else ""


def _is_misread_group(row: Row, student: Person) -> bool:
    name, _, number = student.name.rpartition("_")
    misread = Person(name, number, "canvas")
    return student.platform == "canvas" and row["key"] == row_key(misread.key, row["item"])
