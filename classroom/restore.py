"""Rebuild a submission: the source's own text and tests around the student's cells."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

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
    #: The pictures in each of those answers, by file name.
    images: dict[str, dict[str, bytes]] = field(default_factory=dict)
    #: The answer cells that hold something of the student's.
    attempted: set[str] = field(default_factory=set)
    #: The cells that are as they were released, but not as this source releases them.
    foreign: list[str] = field(default_factory=list)
    #: The name and text of each read-only cell that differs, with no checksum to say who did it.
    unexplained: set[tuple[str, str]] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)

    @property
    def answered(self) -> int:
        return len(self.attempted)


def restore(assignment: Assignment, handed_in: list[Cell]) -> Restored:
    """Keep the student's answers and added cells; take every other cell from the source."""
    work = Restored()
    copies, added = _sort_out(assignment, handed_in, work)
    above: list[Cell] = added[""]
    _keep(work, above)
    for cell in assignment.source.cells:
        name, typed = cell_name(cell), []
        if is_solution(cell):
            _add_answer(work, assignment, cell, copies[name], above, added[name])
        else:
            typed = _add_original(work, assignment, cell, copies[name])
        _keep(work, added[name])
        above = typed + added[name]
    if work.foreign:
        work.problems.append(f"this copy was handed out with another {', '.join(work.foreign)}")
    return work


def _sort_out(
    assignment: Assignment, handed_in: list[Cell], work: Restored
) -> tuple[dict[str, list[Cell]], dict[str, list[Cell]]]:
    """The student's copies of each released cell, and the cells added after each."""
    names = set(map(cell_name, assignment.source.cells))
    # Some editors drop the metadata, but a read-only cell is still known by its text.
    by_text = {text: name for name, texts in assignment.wordings.items() for text in texts}
    copies, added, latest = defaultdict(list), defaultdict(list), ""
    for cell in handed_in:
        if name := cell.name if cell.name in names else by_text.get(cell.source):
            copies[name].append(cell)
            latest = name
        elif cell.checksum == checksum(cell.source):
            work.foreign.append(cell.name)
        elif cell.source.strip():
            added[latest].append(cell)
    # The assignments open alike, so a few familiar cells are no evidence.
    if not copies.keys() & assignment.blanks.keys() and len(copies) < len(names) / 3:
        raise ValueError(f"it is not a copy of {assignment.name}")
    return copies, added


def _add_original(
    work: Restored, assignment: Assignment, cell: NotebookNode, copies: list[Cell]
) -> list[Cell]:
    """Put back a read-only cell. Returns what the student typed into it, if it is text."""
    name = cell_name(cell)
    differing = [c for c in copies if not assignment.is_wording(name, c.source)]
    edited = [c for c in differing if c.checksum != checksum(c.source)]
    work.unexplained |= {(name, c.source) for c in edited if not c.checksum}
    if len(edited) < len(differing):
        work.foreign.append(name)
    if edited:
        work.problems.append(f"{name} was edited; the original was put back after it")
    elif not copies and cell.cell_type == "code":
        work.problems.append(f"{name} was deleted, and was put back")
    # An edited copy runs as well, since it may hold an import that the answers need.
    _keep(work, edited)
    work.cells.append(deepcopy(cell))
    if cell.cell_type == "code":
        return []
    ours = {line.strip() for text in assignment.wordings[name] for line in text.splitlines()}
    return [copy.without_lines(ours) for copy in edited]


def _add_answer(
    work: Restored,
    assignment: Assignment,
    cell: NotebookNode,
    copies: list[Cell],
    above: list[Cell],
    below: list[Cell],
) -> None:
    name = cell_name(cell)
    answers = [copy for copy in copies if assignment.is_answer(name, copy.source)]
    if not copies:
        work.problems.append(f"the answer cell {name} is missing")
    elif len(copies) > 1:
        work.problems.append(f"{name} appears {len(copies)} times; all were kept, in order")
    _keep(work, answers, cell.cell_type, answer_to=name)
    if is_grade(cell):
        # An answer often spills into the question, or into new cells beside the one provided.
        answers = [c for c in above + answers + below if assignment.is_answer(name, c.source)]
        text = without_image_data("\n\n".join(answer.source for answer in answers))
        work.written[name] = text if text or copies else None
        work.images[name] = {file: data for c in answers for file, data in c.images.items()}
    if answers:
        work.attempted.add(name)


def _keep(work: Restored, cells: list[Cell], cell_type: str = "", **metadata: str) -> None:
    """Add the student's text and pictures. Outputs, tags and points are never trusted."""
    for cell in cells:
        kept = NotebookNode(
            cell_type="markdown", source=cell.source, metadata=NotebookNode(metadata)
        )
        if (cell_type or cell.cell_type) == "code":
            code = without_installs(cell.source)
            kept.update(cell_type="code", source=code, outputs=[], execution_count=None)
            if code != cell.source:
                work.problems.append("a command that installs or removes packages was skipped")
        elif cell.attachments:
            kept.attachments = cell.attachments
        work.cells.append(kept)
