"""The part that a cell plays in an assignment."""

import symtable

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution


def cell_name(cell: NotebookNode) -> str:
    """The cell's nbgrader id, or "" if it has none."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_test(cell: NotebookNode) -> bool:
    """Whether the cell is marked automatically."""
    return cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)


def is_setup(cell: NotebookNode) -> bool:
    """Whether the cell prepares the tests. It is a test that is worth nothing."""
    return is_test(cell) and not cell.metadata.nbgrader.points


def bound_names(code: str) -> set[str]:
    """The global names that the code assigns, defines or imports."""
    try:
        python = TransformerManager().transform_cell(code)
        symbols = symtable.symtable(python, "cell", "exec").get_symbols()
    except SyntaxError:
        return set()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
