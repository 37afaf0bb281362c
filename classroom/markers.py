"""Check the lines that mark what a release must leave out."""

from difflib import get_close_matches

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution, is_task

#: Each kind of region, the test that its cell must pass, and nbgrader's name for such a cell.
_REGIONS = {
    "SOLUTION": (is_solution, "an answer"),
    "HIDDEN TESTS": (is_grade, "an autograder test"),
    "MARK SCHEME": (is_task, "a manually graded task"),
}
_MARKERS = [f"{edge} {region}" for region in _REGIONS for edge in ("BEGIN", "END")]


def check_markers(cell: NotebookNode) -> None:
    """Refuse a marker that is misspelt, unpaired or in the wrong kind of cell."""
    open_region = ""
    for line in cell.source.splitlines():
        marker = next((marker for marker in _MARKERS if marker in line), "")
        edge, _, region = marker.partition(" ")
        is_hidden_test = cell.cell_type == "code" and line.lstrip().startswith("hidden_test")
        if edge == "BEGIN":
            if open_region:
                break
            open_region = region
            has_role, role = _REGIONS[region]
            if not has_role(cell):
                raise ValueError(f"{marker} needs a cell that is marked as {role}")
        elif edge == "END":
            if region != open_region:
                raise ValueError(f"{marker} has no BEGIN {region}")
            open_region = ""
        elif meant := _marker_resembling(line):
            raise ValueError(f"{line.strip()!r} should read {meant}")
        elif is_hidden_test and not open_region:
            raise ValueError("hidden_test is used outside BEGIN HIDDEN TESTS and END HIDDEN TESTS")
    if open_region:
        raise ValueError(f"BEGIN {open_region} has no END {open_region}")


def _marker_resembling(line: str) -> str:
    """The marker that a comment was probably meant to be, or ""."""
    if not line.lstrip().startswith(("#", "=")):
        return ""
    matches = get_close_matches(line.strip("#= \t").upper(), _MARKERS, n=1, cutoff=0.87)
    return matches[0] if matches else ""
