"""Captioned tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from tempnet._internal.types import Bools
from tempnet.plots.latex import latex_table
from tempnet.plots.shown import Shown

_USUAL_FORMAT = "z.3f"
# Control characters stand for the tags until pandas has escaped the user's text.
_START_BOLD = "\2"
_END_BOLD = "\3"


@dataclass(frozen=True, repr=False)
class Table(Shown):
    """The result of `table`. It shows itself in a notebook or a terminal."""

    _latex: Callable[[], str]

    def to_latex(self) -> str:
        """The table as LaTeX, with its caption and bold cells. It needs the package booktabs."""
        return self._latex()


def table(
    data: Any, caption: str, formats: str | Mapping[Any, str] = _USUAL_FORMAT, *, mark: Any = None
) -> Table:
    """A table under a caption. Unnamed row numbers are left out, and `.to_latex()` gives LaTeX.

    :param data: a DataFrame, or anything that makes one.
    :param caption: the text above the table.
    :param formats: a format for all floats, such as ``".2f"``, or a dict from columns to formats.
    :param mark: a mask of the cells or rows to set in bold; with None, nothing is.

    >>> aucs = pd.DataFrame({"AUC": [0.9, 0.8]}, ["RA", "CN"])
    >>> table(aucs, "Table 1. Two indices.", ".2f", mark=aucs == aucs.max())
    Table 1. Two indices.
          AUC
    RA  *0.90
    CN   0.80
    """
    frame = pd.DataFrame(data)
    format_of = dict.fromkeys(frame, formats) if isinstance(formats, str) else formats
    cells = frame.astype(object).apply(lambda column: _texts(column, format_of.get(column.name)))
    is_marked = _marked_cells(frame, mark)
    shows_index = not isinstance(frame.index, pd.RangeIndex) or frame.index.name is not None
    if shows_index and frame.index.nlevels == frame.columns.nlevels == 1:
        # pandas would give the rows' name a header line of its own.
        cells = cells.rename_axis(index=None, columns=frame.index.name)

    bold = cells.mask(is_marked, _START_BOLD + cells + _END_BOLD)
    html = bold.to_html(index=shows_index, border=0, classes="result tex2jax_ignore mathjax_ignore")
    html = html.replace(_START_BOLD, "<strong>").replace(_END_BOLD, "</strong>")
    starred = cells.mask(is_marked, "*" + cells)
    heading = f'<p class="table-caption">{escape(caption)}</p>'
    is_number = [is_numeric_dtype(dtype) for dtype in frame.dtypes]
    return Table(
        html=f'{heading}<div class="table-scroll">{html}</div>',
        text=f"{caption}\n{starred.to_string(index=shows_index)}",
        _latex=partial(latex_table, cells, caption, is_marked, is_number, shows_index),
    )


def _marked_cells(frame: pd.DataFrame, mark: Any) -> Bools:
    if isinstance(mark, pd.DataFrame):
        mark = mark.reindex_like(frame)
    elif isinstance(mark, pd.Series):
        mark = mark.reindex(frame.index)
    mask = np.asarray(False if mark is None else mark)
    if mask.ndim == 1:
        mask = mask[:, None]
    # A label that the mask lacks has become NaN, which is not True.
    return np.broadcast_to(np.equal(mask, True), frame.shape)


def _texts(column: pd.Series, spec: str | None) -> pd.Series:
    # Four digits alone may be a year or an id, which take no comma.
    commas = any(isinstance(value, Integral) and abs(int(value)) >= 10_000 for value in column)
    return column.map(lambda value: _text(value, spec or _USUAL_FORMAT, commas))


def _text(value: Any, spec: str, commas: bool) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}" if commas else str(value)
    if pd.isna(value) is True:
        return "–"
    if isinstance(value, Real):
        return format(value, spec).replace("-", "−")
    return str(value)
