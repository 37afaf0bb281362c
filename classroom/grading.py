"""From a submission to its automatic marks, with a reason for each mark lost."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import is_grade

from classroom.assignments import Assignment
from classroom.people import Origin, Person, exported
from classroom.roles import cell_name
from classroom.running import error_in, is_setup, run
from classroom.sheets import replace_file
from classroom.submissions import Submission

_WORTH_A_LOOK = "CellTimeoutError", "MemoryError", "BorrowedAnswerError", "ModuleNotFoundError"


@dataclass
class Item:
    """One test or question. It is pending while it has neither an automatic mark nor a manual."""

    name: str
    out_of: float
    written: bool
    auto: float | None = None
    #: Why the mark was lost, as the run put it, and as the student is told.
    cause: str = ""
    note: str = ""
    answer: str = ""
    images: list[str] = field(default_factory=list)
    manual: float | None = None
    comment: str = ""

    @property
    def mark(self) -> float | None:
        return self.auto if self.manual is None else self.manual


@dataclass
class Result:
    """One student's marks, and whatever an instructor should look at."""

    student: Person
    file: str
    items: list[Item]
    problems: list[str] = field(default_factory=list)
    late: bool = False
    #: Graded from an earlier download, and missing from this one.
    absent: bool = False

    def save(self, path: Path) -> None:
        replace_file(path, json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path) -> Result:
        fields = json.loads(path.read_text(encoding="utf-8"))
        items = [Item(**item) for item in fields["items"]]
        return cls(**fields | {"student": Person(**fields["student"]), "items": items})

    @property
    def origin(self) -> Origin | None:
        """What the platform wrote in the name of the file that was graded."""
        return next(filter(None, map(exported, Path(self.file).parts)), None)

    @property
    def upload(self) -> int:
        return self.origin.upload if self.origin else 0

    @property
    def flags(self) -> list[str]:
        """The problems, and what concerns the instructor alone."""
        return self.problems + self.absent * ["not among these submissions; the earlier one stands"]

    @property
    def pending(self) -> float:
        """The points that still wait for a person."""
        return sum(item.out_of for item in self.items if item.mark is None)

    @property
    def total(self) -> float | None:
        return _sum_marks(self.items)

    def subtotal(self, *, written: bool) -> float | None:
        return _sum_marks([item for item in self.items if item.written == written])


def grade(assignment: Assignment, submission: Submission, timeout: int, out: Path) -> Result:
    """Run one submission, keeping the executed notebook and the pasted pictures under `out`."""
    items = {
        name: Item(name, points, written=name in assignment.blanks)
        for name, points in assignment.points.items()
    }
    problems = [*dict.fromkeys(submission.problems)]
    result = Result(
        submission.student, submission.file, [*items.values()], problems, submission.late
    )
    if (work := submission.work) is None:
        return result

    for name, answer in work.written.items():
        item = items[name]
        item.answer, item.images = answer or "", [*work.images[name]]
        if answer == "":
            item.auto, item.cause, item.note = 0, "not answered", "Not answered"
        for file, data in work.images[name].items():
            (out / "images").mkdir(exist_ok=True)
            (out / "images" / file).write_bytes(data)
    if unanswered := [name for name, answer in work.written.items() if answer == ""]:
        problems.append(f"no answer to {', '.join(unanswered)}")

    saved = out / "runs" / f"{submission.student.label}.ipynb"
    _mark_tests(run(assignment, work.cells, timeout, saved), items, problems, timeout)
    tasks = assignment.blanks.keys() - work.attempted
    stubs = assignment.names_defined_in(tasks)
    for item in items.values():
        missing = re.fullmatch(r"NameError: name '(\w+)' is not defined", item.cause)
        if missing and missing[1] in stubs:
            item.note = f"Not attempted: {missing[1]}"
        elif item.cause == "not attempted":
            item.note = "Not attempted"
    if result.subtotal(written=False) == 0:
        problems.append("no test passed")
    return result


def _mark_tests(
    notebook: NotebookNode, items: dict[str, Item], problems: list[str], timeout: int
) -> None:
    # nbgrader's own rule also fails a cell that prints a warning. Here only an error does.
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        name = cell_name(cell) or cell.metadata.get("answer_to", "a cell that the student added")
        if not cell.metadata.get("finished"):
            problems.append(f"the run stopped at {name}: {notebook.metadata.stopped}")
            return
        kind, message = _error(cell)
        if kind == "CellTimeoutError":
            message = f"did not finish in {timeout} s"
        if kind and is_setup(cell):
            problems.append(f"the set-up failed, so no later test was marked: {message}")
            return
        if kind in _WORTH_A_LOOK or (kind and "answer_to" in cell.metadata):
            problems.append(f"{name}: {message}")
        if is_grade(cell) and (item := items.get(name)):
            item.auto, item.cause, item.note = (0 if kind else item.out_of), message, message


def _error(cell: NotebookNode) -> tuple[str, str]:
    """The kind of error and its message. No traceback, which would show the hidden tests."""
    if (error := error_in(cell)) is None:
        return "", ""
    kind, text = error.ename, error.evalue[:500]
    if kind == "NotImplementedError":
        return kind, "not attempted"
    is_worded_for_students = kind in ("AssertionError", "HiddenTestError", "BorrowedAnswerError")
    return kind, text if text and is_worded_for_students else f"{kind}: {text}".removesuffix(": ")


def _sum_marks(items: list[Item]) -> float | None:
    marks = [item.mark for item in items if item.mark is not None]
    return sum(marks) if len(marks) == len(items) else None
