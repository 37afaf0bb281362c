"""The totals: a table for the instructor, and one for Canvas or Moodle to import."""

from datetime import UTC, datetime
from pathlib import Path

from classroom.results import Result
from classroom.sheets import write_sheet


def write_grades(results: list[Result], path: Path) -> None:
    """One row a student. A sum stays empty until every mark in it is known."""
    rows = [
        {
            "student": result.student.name,
            "id": result.student.id,
            "status": _status(result),
            "total": result.total,
            "out_of": result.out_of,
            "tests": result.subtotal(written=False),
            "written": result.subtotal(written=True),
            "pending": result.pending,
            "late": "late" if result.late else "",
            "problems": " | ".join(result.flags),
            "file": result.file,
        }
        for result in results
    ]
    write_sheet(path, list(rows[0]), rows)


def write_gradebook(results: list[Result], assignment: str, path: Path) -> None:
    """The finished totals, under the headers that Canvas's or Moodle's import looks for."""
    platforms = {result.student.platform for result in results} - {""}
    # An empty total would erase a grade, and an anonymous id could be taken for someone else's.
    finished = [result for result in results if result.total is not None and result.student.id]
    named = [result for result in finished if result.student.name != "anon"]
    if platforms == {"canvas"}:
        columns = ["Student", "ID", "Section", assignment]
        rows = [(result.student.name, result.student.id, "", result.total) for result in named]
    elif platforms == {"moodle"}:
        # Moodle skips anyone whose grade it has changed since the time in their row.
        now = datetime.now(UTC).isoformat(timespec="seconds")
        columns = ["Full name", "Identifier", "Last modified (grade)", "Grade"]
        rows = [
            (result.student.name, f"Participant {result.student.id}", now, result.total)
            for result in finished
        ]
    else:
        path.unlink(missing_ok=True)
        return
    labelled = [dict(zip(columns, row, strict=True)) for row in rows]
    write_sheet(path, columns, labelled, encoding="utf-8")


def _status(result: Result) -> str:
    """Where the marking stands, and whether the problems column needs reading."""
    if not result.pending:
        stage = "complete"
    elif all(item.auto is None and item.manual is None for item in result.items):
        stage = "not graded"
    else:
        stage = "pending"
    return f"{stage}, flagged" if result.flags else stage
