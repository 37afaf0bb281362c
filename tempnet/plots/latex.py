"""A table of texts as LaTeX, for the package booktabs."""

import re

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from tempnet._internal.types import Bools


def latex_table(
    cells: pd.DataFrame, caption: str, is_bold: Bools, is_number: list[bool], shows_index: bool
) -> str:
    """A floating table with a caption. Columns of numbers are set to the right."""
    cells = cells.map(_escaped)
    cells = cells.mask(is_bold, r"\textbf{" + cells + "}")
    cells.index = _escaped_labels(cells.index)
    cells.columns = _escaped_labels(cells.columns)

    styler = cells.style
    alignment = "".join("r" if numeric else "l" for numeric in is_number)
    if shows_index:
        alignment = "l" * cells.index.nlevels + alignment
    else:
        styler = styler.hide(axis="index")
    return styler.to_latex(
        column_format=alignment,
        caption=_escaped(re.sub(r"^Table [\d.]+ ", "", caption)),  # LaTeX numbers it
        position_float="centering",
        hrules=True,
        multirow_align="naive",  # which needs no further package
    )


def _escaped(text: object) -> str:
    """Text that LaTeX prints as typed, with commands for symbols such as τ and ±."""
    one_line = " ".join(str(text).split())
    # A minus sign and a bar print rightly only as mathematics.
    pieces = [unicode_to_latex(piece, unknown_char_warning=False) for piece in one_line.split("−")]
    escaped = "$-$".join(pieces).replace("|", "$|$")
    # At the start of a row, either of these would be read as part of the line break before it.
    return "{}" + escaped if escaped.startswith(("[", "*")) else escaped


def _escaped_labels(labels: pd.Index) -> pd.Index:
    names = [None if name is None else _escaped(name) for name in labels.names]
    levels = [labels.get_level_values(level).map(_escaped) for level in range(labels.nlevels)]
    if len(levels) == 1:
        return levels[0].rename(names[0])
    return pd.MultiIndex.from_arrays(levels, names=names)
