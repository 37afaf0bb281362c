"""Outputs in HTML that need no kernel and no network: captioned tables and sliders."""

import base64
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from numbers import Integral, Real
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tempnet._internal.console import printable


@dataclass(frozen=True, repr=False)
class Shown:
    """An output that a notebook shows as `html`, and a terminal as `text`."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return printable(self.text)


def table(
    data: Any, caption: str, formats: str | Mapping[Any, str] = "z.3f", *, mark: Any = None
) -> Shown:
    """A DataFrame, or anything that makes one, under a caption. Unnamed row numbers are left out.

    `formats` is one format for all floats, or one for each column that it names. `mark` is a
    mask, of the cells or of the rows, that says which to set in bold.

    >>> aucs = pd.DataFrame({"AUC": [0.9, 0.8]}, ["RA", "CN"])
    >>> table(aucs, "Table 1. Two indices.", ".2f", mark=aucs == aucs.max())
    Table 1. Two indices.
          AUC
    RA  *0.90
    CN   0.80
    """
    frame = pd.DataFrame(data)
    by_column = dict.fromkeys(frame, formats) if isinstance(formats, str) else formats
    cells = frame.astype(object).apply(lambda column: _texts(column, by_column.get(column.name)))
    if isinstance(mark, pd.DataFrame | pd.Series):
        mark = mark.reindex_like(frame) if mark.ndim == 2 else mark.reindex(frame.index)
    marked = np.equal(False if mark is None else np.asarray(mark), True)
    marked = np.broadcast_to(marked.T, cells.shape[::-1]).T
    index = not (isinstance(frame.index, pd.RangeIndex) and frame.index.name is None)
    if index and frame.index.nlevels == frame.columns.nlevels == 1:
        # pandas would give the rows' name a header line of its own.
        cells = cells.rename_axis(index=None, columns=frame.index.name)
    # Control characters stand for the tags until pandas has escaped the user's text.
    html = cells.mask(marked, "\2" + cells + "\3").to_html(
        index=index, border=0, classes="result tex2jax_ignore mathjax_ignore"
    )
    html = html.replace("\2", "<strong>").replace("\3", "</strong>")
    return Shown(
        f'<p class="table-caption">{escape(caption)}</p><div class="table-scroll">{html}</div>',
        f"{caption}\n{cells.mask(marked, '*' + cells).to_string(index=index)}",
    )


def _texts(column: pd.Series, spec: str | None) -> pd.Series:
    # Four digits alone may be a year or an id, which take no comma.
    commas = any(isinstance(x, Integral) and abs(int(x)) >= 10_000 for x in column)
    return column.map(lambda value: _text(value, spec, commas))


def _text(value: Any, spec: str | None, commas: bool) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{value:,}" if commas else str(value)
    if pd.isna(value) is True:
        return "–"
    if isinstance(value, Real):
        return format(value, spec or "z.3f").replace("-", "−")
    return str(value)


# Frames are in the order of itertools.product, so the sliders are the digits of a frame's number.
_SHOW_FRAME = (
    "let n=0;"
    "for(const s of this.querySelectorAll('input')){n=n*(+s.max+1)+ +s.value;"
    "const t=JSON.parse(s.dataset.values)[s.value];"
    "s.setAttribute('aria-valuetext',t);s.nextElementSibling.textContent=t}"
    "const f=this.querySelectorAll('img');"
    "f.forEach((x,i)=>x.style.display=i==n?'block':'none');"
    "this.querySelector('p').textContent=f[n].alt"
)


def slider(
    draw: Callable[..., str],
    controls: Mapping[str, Sequence[Any]],
    *,
    start: Sequence[Any] | None = None,
    figsize: tuple[float, float] = (7.5, 3.2),
) -> Shown:
    """A figure with one slider for each entry of `controls`, which maps a label to its values.

    `draw(figure, *values)` draws one frame and returns a sentence with the numbers that it
    shows. The sentence appears below the frame and is its alt text. `start` gives the values
    that are shown first.
    """
    settings = list(product(*controls.values()))
    first = settings[0] if start is None else tuple(start)
    if first not in settings:
        raise ValueError(f"start must hold one of each slider's values, not {start!r}")
    inputs = [
        f'<label style="display:flex;flex-wrap:wrap;gap:.6em;align-items:center">{escape(name)}'
        f'<input type="range" min="0" max="{len(values) - 1}" value="{list(values).index(value)}" '
        f'autocomplete="off" aria-valuetext="{escape(str(value))}" style="flex:1;max-width:22em" '
        f'data-values="{escape(json.dumps(list(map(str, values))))}">'
        f'<span style="min-width:4em">{escape(str(value))}</span></label>'
        for (name, values), value in zip(controls.items(), first, strict=True)
    ]
    images, readouts = [], []
    for setting in settings:
        figure = Figure(figsize=figsize, layout="constrained", facecolor="white")
        readouts.append(draw(figure, *setting))
        images.append(
            f'<img alt="{escape(readouts[-1])}" src="{_data_url(figure)}" '
            f'style="display:{"block" if setting == first else "none"};max-width:100%">'
        )
    readout = f'<p aria-live="polite">{escape(readouts[settings.index(first)])}</p>'
    body = "".join([*inputs, *images, readout])
    return Shown(
        f'<div class="explorable" oninput="{_SHOW_FRAME}">{body}</div>', "\n".join(readouts)
    )


def _data_url(figure: Figure) -> str:
    drawing = io.BytesIO()
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tempnet"}):
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()
