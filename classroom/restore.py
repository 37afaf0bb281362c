"""Rebuild a submission: the source's own text and tests around the student's cells."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from classroom.assignments import Assignment
from classroom.cells import Cell, without_image_data
from classroom.digests import checksum
from classroom.installs import without_installs
from classroom.roles import cell_name


@dataclass
class Restored:
    """A notebook that is ready to run, and what was learned in rebuilding it."""

    cells: list[NotebookNode] = field(default_factory=list)
    #: The answer to each question that a person marks: "" if left blank, None if it is missing.
    written: dict[str, str | None] = field(default_factory=dict)
    #: The student's cells that make up each of those answers.
    written_cells: dict[str, list[Cell]] = field(default_factory=dict)
    #: The answer cells that hold something of the student's.
    attempted: set[str] = field(default_factory=set)
    #: The cells that are as they were released, but not as this source releases them.
    foreign: list[str] = field(default_factory=list)
    #: The name and text of each read-only cell that differs, with no checksum to say who did it.
    unexplained: set[tuple[str, str]] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    #: The copy was released from a source other than the book's own.
    private: bool = False


def restore(assignment: Assignment, handed_in: list[Cell]) -> Restored:
    """Keep the student's answers and added cells; take every other cell from the source."""
    work = Restored(private=any(cell.private for cell in handed_in))
    copies, added_after = _sort_out(assignment, handed_in, work)
    above = added_after[""]
    _keep(work, above)
    for cell in assignment.source.cells:
        name = cell_name(cell)
        below = added_after[name]
        typed_into = []
        if is_solution(cell):
            answers = _add_answer(work, assignment, cell, copies[name])
            if is_grade(cell):
                # An answer often spills into the question, or into new cells beside its own.
                _note_written(work, assignment, name, above + answers + below, bool(copies[name]))
        else:
            typed_into = _add_original(work, assignment, cell, copies[name])
        _keep(work, below)
        above = typed_into + below
    if work.foreign:
        titles = [assignment.titles.get(name, name) for name in work.foreign]
        work.problems.append(f"this copy was handed out with another {', '.join(titles)}")
    return work


def _sort_out(
    assignment: Assignment, handed_in: list[Cell], work: Restored
) -> tuple[dict[str, list[Cell]], dict[str, list[Cell]]]:
    """The student's copies of each released cell, and the cells added after each."""
    names = set(map(cell_name, assignment.source.cells))
    # Some editors drop the metadata, but a read-only cell is still known by its text.
    name_by_text = {text: name for name, texts in assignment.wordings.items() for text in texts}
    copies = defaultdict(list)
    added_after = defaultdict(list)
    latest = ""
    for cell in handed_in:
        name = cell.name if cell.name in names else name_by_text.get(cell.source)
        if name:
            copies[name].append(cell)
            latest = name
        elif cell.checksum == checksum(cell.source):
            work.foreign.append(cell.name)
        elif cell.source.strip():
            added_after[latest].append(cell)
    # The assignments open alike, so a few familiar cells are no evidence.
    has_an_answer_cell = any(name in copies for name in assignment.blanks)
    if not has_an_answer_cell and len(copies) < len(names) / 3:
        raise ValueError(f"it is not a copy of {assignment.name}")
    return copies, added_after


def _add_original(
    work: Restored, assignment: Assignment, cell: NotebookNode, copies: list[Cell]
) -> list[Cell]:
    """Put back a read-only cell. Returns what the student typed into it, if it is text."""
    name = cell_name(cell)
    title = assignment.titles[name]
    differing = [copy for copy in copies if not assignment.is_wording(name, copy.source)]
    edited = [copy for copy in differing if copy.checksum != checksum(copy.source)]
    work.unexplained |= {(name, copy.source) for copy in edited if not copy.checksum}
    if len(edited) < len(differing):
        work.foreign.append(name)
    if edited:
        work.problems.append(f"{title} was edited; the original was put back after it")
    elif not copies and cell.cell_type == "code":
        work.problems.append(f"{title} was deleted, and was put back")
    # An edited copy runs as well, since it may hold an import that the answers need.
    _keep(work, edited)
    work.cells.append(deepcopy(cell))
    if cell.cell_type == "code":
        return []
    our_lines = {line.strip() for text in assignment.wordings[name] for line in text.splitlines()}
    return [copy.without_lines(our_lines) for copy in edited]


def _add_answer(
    work: Restored, assignment: Assignment, cell: NotebookNode, copies: list[Cell]
) -> list[Cell]:
    """Keep and return the copies of an answer cell that hold something of the student's."""
    name = cell_name(cell)
    title = assignment.titles[name]
    if not copies:
        work.problems.append(f"the answer cell for {title} is missing")
    elif len(copies) > 1:
        work.problems.append(f"{title} appears {len(copies)} times; all were kept, in order")
    answers = []
    for copy in copies:
        if assignment.is_answer(name, copy.source):
            answers.append(replace(copy, cell_type=cell.cell_type))
            work.attempted.add(name)
    _keep(work, answers, answer_to=name)
    return answers


def _note_written(
    work: Restored, assignment: Assignment, name: str, nearby: list[Cell], has_own_cell: bool
) -> None:
    """Record the answer to a question that a person marks."""
    cells = [cell for cell in nearby if assignment.is_answer(name, cell.source)]
    text = without_image_data("\n\n".join(cell.source for cell in cells))
    work.written[name] = text if text or has_own_cell else None
    work.written_cells[name] = cells
    if cells:
        work.attempted.add(name)


def _keep(work: Restored, cells: list[Cell], **metadata: str) -> None:
    """Add the student's text and pictures. Outputs, tags and points are never trusted."""
    for cell in cells:
        kept = NotebookNode(cell_type="markdown", source=cell.source)
        kept.metadata = NotebookNode(metadata, position=cell.position)
        if cell.cell_type == "code":
            code = without_installs(cell.source)
            kept.update(cell_type="code", source=code, outputs=[], execution_count=None)
            if code != cell.source:
                work.problems.append("a command that installs or removes packages was skipped")
        elif cell.attachments:
            kept.attachments = cell.attachments
        work.cells.append(kept)
