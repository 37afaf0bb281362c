"""From a submission to its automatic marks, with a reason for each mark lost."""

import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from classroom.assignments import Assignment
from classroom.digests import digest
from classroom.restore import Restored
from classroom.results import Item, Result
from classroom.roles import cell_name, is_test
from classroom.running import error_in, run, tests_depend_on
from classroom.submissions import Submission

#: Errors that are flagged in any cell. The last two rows are how the sandbox refuses.
_WORTH_A_LOOK = [
    *["CellTimeoutError", "MemoryError", "BorrowedAnswerError", "ModuleNotFoundError"],
    *["OSError", "FileNotFoundError", "PermissionError"],
    *["ConnectionError", "ConnectionRefusedError", "URLError", "gaierror"],
]
_WORDED_FOR_STUDENTS = "AssertionError", "HiddenTestError", "BorrowedAnswerError"
_RAISE_LEFT_IN = "The code reached a `raise NotImplementedError()` that was left in it"


def grade(
    assignment: Assignment, submission: Submission, out: Path, *, timeout: int, sandbox: bool
) -> Result:
    """Run one submission, keeping the executed notebook and the pasted pictures under `out`."""
    result = Result(
        student=submission.student,
        file=submission.file,
        items=blank_items(assignment),
        problems=list(dict.fromkeys(submission.problems)),
        late=submission.late,
        reply_to=submission.reply_to,
        marking_scheme=assignment.marking_scheme,
    )
    work = submission.work
    if work is None:
        for item in result.items:
            item.basis = digest(submission.sizes)
        return result

    saved = out / "runs" / f"{submission.student.label}.ipynb"
    notebook = run(assignment, work.cells, saved, timeout=timeout, sandbox=sandbox)
    for item in result.items:
        if item.written:
            _take_answer(item, work, notebook, out / "images")
            item.experiment = _outputs_of(assignment.experiment_for(item.name), notebook)
        else:
            item.basis = digest(_code_for(item, assignment, work))
    for name, answer in work.written.items():
        if answer == "":
            result.problems.append(f"no answer to {assignment.titles[name]}")
    _mark_tests(result, assignment, notebook, timeout)
    _name_missing_tasks(result, assignment, work)
    if result.subtotal(written=False) == 0:
        result.problems.append("no test passed")
    return result


def blank_items(assignment: Assignment) -> list[Item]:
    """The assignment's tests and questions, all pending."""
    points = assignment.points
    return [Item(name, points[name], written=name in assignment.blanks) for name in points]


def _take_answer(item: Item, work: Restored, notebook: NotebookNode, images: Path) -> None:
    """Copy a written answer into its item, with what its code printed."""
    if work.written[item.name] == "":
        item.auto = 0
        item.cause = "not answered"
        item.note = "Not answered"
    item.answer = work.written[item.name] or ""
    outputs = {cell.metadata.get("position"): cell.get("outputs") for cell in notebook.cells}
    pictures: dict[str, bytes] = {}
    for cell in work.written_cells[item.name]:
        item.cells.append(
            {
                "cell_type": cell.cell_type,
                "source": cell.source,
                "attachments": cell.attachments,
                "outputs": outputs.get(cell.position) or [],
            }
        )
        pictures |= cell.images
    item.images = list(pictures)
    for name, data in pictures.items():
        images.mkdir(exist_ok=True)
        (images / name).write_bytes(data)


def _outputs_of(names: list[str], notebook: NotebookNode) -> list[dict[str, Any]]:
    outputs = []
    for cell in notebook.cells:
        if cell_name(cell) in names:
            outputs += cell.outputs
    return outputs


def _code_for(item: Item, assignment: Assignment, work: Restored) -> list[str]:
    """The student's code for the task that a test belongs to."""
    section = assignment.section_of(item.name)
    code = []
    is_in_task = not section.title
    for cell in work.cells:
        if cell_name(cell):
            is_in_task = cell in section.cells
        elif is_in_task and cell.cell_type == "code":
            code.append(cell.source)
    return code


def _mark_tests(
    result: Result, assignment: Assignment, notebook: NotebookNode, timeout: int
) -> None:
    # nbgrader's own rule also fails a cell that prints a warning. Here only an error does.
    items = {item.name: item for item in result.items}
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        name = cell_name(cell) or cell.metadata.get("answer_to")
        title = assignment.titles.get(name, "a cell that the student added")
        if not cell.metadata.get("finished"):
            result.problems.append(f"the run stopped at {title}: {notebook.metadata.stopped}")
            return
        kind, cause = _failure(cell, timeout)
        note = _RAISE_LEFT_IN if kind == "NotImplementedError" else cause
        if kind and tests_depend_on(cell):
            result.problems.append(f"the set-up failed, so no later test was marked: {note}")
            return
        if kind in _WORTH_A_LOOK or (kind and "answer_to" in cell.metadata):
            result.problems.append(f"{title}: {note}")
        if is_test(cell) and name in items:
            item = items[name]
            item.auto = 0 if kind else item.out_of
            item.cause = cause
            item.note = note


def _failure(cell: NotebookNode, timeout: int) -> tuple[str, str]:
    """The kind of error and its cause. No traceback, which would show the hidden tests.

    The versions in stored sheets are digests of these words, so rewording one unsettles marks.
    """
    error = error_in(cell)
    if error is None:
        return "", ""
    kind = error.ename
    text = error.evalue[:500]
    if kind == "CellTimeoutError":
        return kind, f"did not finish in {timeout} s"
    if kind == "NotImplementedError":
        return kind, "not attempted"
    if text and kind in _WORDED_FOR_STUDENTS:
        return kind, text
    return kind, f"{kind}: {text}" if text else kind


def _name_missing_tasks(result: Result, assignment: Assignment, work: Restored) -> None:
    """An untouched answer cell is not run, so the tests meet it as an unknown name."""
    unwritten = assignment.names_defined_in(assignment.blanks.keys() - work.attempted)
    for item in result.items:
        missing = re.fullmatch(r"NameError: name '(\w+)' is not defined", item.cause)
        if missing and missing[1] in unwritten:
            item.note = f"Not attempted: {missing[1]}"
