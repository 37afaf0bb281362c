"""Rewrite a notebook so that its tests run apart from the student's names."""

import re

from nbformat import NotebookNode, v4

from classroom.assignments import Assignment
from classroom.roles import bound_names, cell_name, is_setup, is_test


def with_tests_apart(assignment: Assignment, cells: list[NotebookNode]) -> list[NotebookNode]:
    """Move the tests into their own namespace, which takes only the answers from the student's."""
    tests = [cell for cell in assignment.source.cells if is_test(cell)]
    setups = [cell for cell in tests if is_setup(cell)]
    used_by_tests = set(re.findall(r"\w+", " ".join(cell.source for cell in tests)))
    defined_by_tests = assignment.names_defined_in(map(cell_name, tests))
    answers = assignment.names_defined_in(assignment.blanks) & used_by_tests
    answers -= assignment.names_defined_in(map(cell_name, setups))
    provided_by_source = used_by_tests - defined_by_tests - answers

    rewritten = []
    for cell in cells:
        name = cell_name(cell)
        if is_test(cell):
            visible = assignment.wordings[name][0]
            if is_setup(cell):
                # The student's namespace gets a set-up of its own.
                rewritten.append(v4.new_code_cell(visible))
                shared = set()
            else:
                shared = bound_names(visible)
            line = " ".join([*sorted(answers), "->", *sorted(shared)])
            cell.source = f"%%apart {line}\n{cell.source}\n"
        rewritten.append(cell)
        # What a read-only cell provides is taken at once, before the student can reuse its name.
        provided = assignment.names_defined_in([name]) & provided_by_source
        if provided:
            rewritten.append(v4.new_code_cell(f"%apart {' '.join(sorted(provided))}"))
    return rewritten
