"""An assignment's source, and the two copies that nbgrader makes from it."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.utils import is_grade, is_solution

from classroom.digests import checksum, digest
from classroom.hidden import HiddenTest
from classroom.markers import check_markers
from classroom.paths import SEED_FILE, SOURCES
from classroom.roles import bound_names, cell_name, is_test
from classroom.sections import Section, sections_of

_SOLUTION_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_HIDDEN = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*?)END HIDDEN TESTS.*", re.MULTILINE)


@dataclass(frozen=True)
class Assignment:
    """One nbgrader source notebook. The seed of its hidden tests lies beside it."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_private(self) -> bool:
        """Whether this source lies anywhere but in the book's own folder."""
        return self.path.parent.resolve() != SOURCES.resolve()

    @cached_property
    def seed(self) -> int:
        return HiddenTest.seeded_from(self.path.with_name(SEED_FILE)).seed

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.source.cells, self.seed)

    @cached_property
    def marking_scheme(self) -> str:
        """Stands for all that decides a mark: the seed, the points and the source's own code."""
        cells = [cell for cell in self.source.cells if not is_solution(cell)]
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        return digest(self.seed, self.points, code)

    @cached_property
    def source(self) -> NotebookNode:
        notebook = nbformat.read(self.path, as_version=4)
        names = set()
        for number, cell in enumerate(notebook.cells, start=1):
            # A cell added in JupyterLab has no nbgrader id until its author gives it one.
            cell.metadata.setdefault("nbgrader", _read_only(cell.id))
            name = cell_name(cell)
            try:
                MetadataValidator().validate_cell(cell)
                check_markers(cell)
                if name and name in names:
                    raise ValueError("an earlier cell has the same id")
            except (ValueError, ValidationError) as error:
                where = f"{self.path}, cell {number} ({name})"
                raise ValueError(f"{where}: {str(error).splitlines()[0]}") from error
            names.add(name)
        return notebook

    @cached_property
    def student_copy(self) -> NotebookNode:
        """No solutions and no hidden tests; every cell but the answers is read-only."""
        return self._through(
            steps.LockCells, steps.ClearSolutions, steps.ClearHiddenTests, steps.ClearMarkScheme
        )

    @cached_property
    def solution(self) -> NotebookNode:
        """The model answers without the hidden tests, to hand out after the deadline."""
        notebook = self._through(steps.ClearHiddenTests, steps.ClearMarkScheme)
        for cell in notebook.cells:
            cell.source = _SOLUTION_MARKER.sub("", cell.source).rstrip()
        return notebook

    @cached_property
    def points(self) -> dict[str, float]:
        """What each test and each question is worth."""
        graded = filter(is_grade, self.source.cells)
        points = {cell_name(cell): float(cell.metadata.nbgrader.points) for cell in graded}
        return {name: value for name, value in points.items() if value}

    @cached_property
    def blanks(self) -> dict[str, str]:
        """The text that a student finds in each answer cell."""
        answers = filter(is_solution, self.student_copy.cells)
        return {cell_name(cell): cell.source for cell in answers}

    @cached_property
    def wordings(self) -> dict[str, list[str]]:
        """Each read-only cell's released text, then any that its `earlier` metadata lists."""
        return {
            cell_name(cell): [released.source, *cell.metadata.get("earlier", [])]
            for cell, released in zip(self.source.cells, self.student_copy.cells, strict=True)
            if not is_solution(cell)
        }

    @cached_property
    def titles(self) -> dict[str, str]:
        """What a student would call each cell, such as "Task 3: the fewest hops (test 2)"."""
        titles = {}
        for section in sections_of(self.source.cells):
            for cell in section.cells:
                titles[cell_name(cell)] = section.title_of(cell)
        return titles

    def section_of(self, name: str) -> Section:
        """The task or question that a cell belongs to."""
        sections = sections_of(self.source.cells)
        return next(section for section in sections if name in map(cell_name, section.cells))

    def experiment_for(self, question: str) -> list[str]:
        """The read-only code cells between a question and the test or question before it."""
        names: list[str] = []
        for cell in self.source.cells:
            if cell_name(cell) == question:
                break
            if is_grade(cell):
                names = []
            elif cell.cell_type == "code" and not is_solution(cell):
                names.append(cell_name(cell))
        return names

    def names_defined_in(self, cell_names: Iterable[str]) -> set[str]:
        """The global names that these cells of the source bind."""
        wanted = set(cell_names)
        names = set()
        for cell in self.source.cells:
            if cell.cell_type == "code" and cell_name(cell) in wanted:
                names |= bound_names(cell.source)
        return names

    def is_wording(self, name: str, text: str) -> bool:
        """Whether the text, less any hidden test, is what this read-only cell says or once said."""
        visible = _HIDDEN.sub("", text).split()
        return any(visible == wording.split() for wording in self.wordings.get(name, []))

    def is_answer(self, name: str, text: str) -> bool:
        """Whether the text says anything beyond what the cell held at first."""
        return text.split() not in ([], self.blanks[name].split())

    def _through(self, *preprocessors: type) -> NotebookNode:
        notebook = deepcopy(self.source)
        for preprocessor in (*preprocessors, steps.ClearOutput):
            notebook, _ = preprocessor().preprocess(notebook, {})
        for cell in notebook.cells:
            cell.source = cell.source.strip()
            cell.metadata.pop("earlier", None)
            if self.is_private:
                # Copies look the same under any seed, so only this shows a forgotten --sources.
                cell.metadata.private_source = True
            if not is_solution(cell):
                # This tells a student's edit from a copy that another source released.
                cell.metadata.nbgrader.checksum = checksum(cell.source)
        return notebook


def fingerprint(cells: list[NotebookNode], seed: int) -> str:
    """Stands for what the students cannot see: the hidden tests, their points and their seed."""
    tests = [cell for cell in cells if is_test(cell)]
    secrets = [(_HIDDEN.findall(test.source), test.metadata.nbgrader.points) for test in tests]
    return digest(seed, *secrets)


def assignments_in(sources: Path = SOURCES) -> list[Assignment]:
    """Every source notebook in the folder, in order of name."""
    paths = sorted(sources.glob("*.ipynb"))
    if not paths:
        raise ValueError(f"there are no source notebooks in {sources}")
    return [Assignment(path) for path in paths]


def find_assignment(name: str, sources: Path = SOURCES) -> Assignment:
    """The assignment with this name, or with this number at the start of its name."""
    known = assignments_in(sources)
    for assignment in known:
        number = assignment.name.partition("-")[0]
        if name in (assignment.name, assignment.path.name, number):
            return assignment
    choices = ", ".join(assignment.name for assignment in known)
    raise ValueError(f"no assignment {name!r}; choose from {choices}")


def _read_only(name: str) -> NotebookNode:
    flags = {"grade": False, "solution": False, "task": False, "locked": True}
    return nbformat.from_dict({**flags, "grade_id": name, "schema_version": 3})
