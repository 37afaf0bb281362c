"""An assignment's tasks and questions, under the names that its headings give them."""

import re
from dataclasses import dataclass, field

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from classroom.roles import cell_name, is_setup, is_test

_HEADING = re.compile(r"^#+ +(?P<title>.+?)(?: *\([\d.]+ points?\))? *$", re.MULTILINE)
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)


@dataclass
class Section:
    """The source's cells from one heading to the next."""

    title: str
    cells: list[NotebookNode] = field(default_factory=list)

    def title_of(self, cell: NotebookNode) -> str:
        """What a student would call the cell. Without a heading, there is only its id."""
        if not self.title:
            return cell_name(cell)
        tests = [other for other in self.cells if is_test(other) and not is_setup(other)]
        answers = [other for other in self.cells if is_solution(other)]
        if cell in tests:
            return f"{self.title} (test {tests.index(cell) + 1})"
        if answers == [cell]:
            return self.title
        if cell in answers:
            return f"{self.title} (answer {answers.index(cell) + 1})"
        return f"{self.title} (cell {self.cells.index(cell) + 1})"


def sections_of(cells: list[NotebookNode]) -> list[Section]:
    """Cut the cells at each heading, other than one in a model answer."""
    sections = [Section("")]
    for cell in cells:
        if cell.cell_type == "markdown" and not is_solution(cell):
            headings = _HEADING.findall(_CODE_BLOCK.sub("", cell.source))
            if headings:
                sections.append(Section(headings[-1]))
        sections[-1].cells.append(cell)
    return sections
