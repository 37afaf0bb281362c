"""Figures with sliders. Every frame is drawn beforehand, so they work with no kernel."""

import base64
import io
import json
from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import product
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from tempnet.plots.shown import Shown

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
    """A figure with sliders.

    :param draw: a function ``draw(figure, *values)`` that draws one frame, and returns a sentence
        with the numbers that it shows. The sentence appears below the frame and is its alt text.
    :param controls: a dict from each slider's label to its values.
    :param start: the values that are shown first; with None, each slider's first.
    :param figsize: the width and height, in inches.
    """
    settings = list(product(*controls.values()))
    first = settings[0] if start is None else tuple(start)
    if first not in settings:
        raise ValueError(f"start must hold one of each slider's values, not {start!r}")
    parts = []
    for name, value in zip(controls, first, strict=True):
        parts.append(_control(name, list(controls[name]), value))
    sentences = []
    for setting in settings:
        figure = Figure(figsize=figsize, layout="constrained", facecolor="white")
        sentence = draw(figure, *setting)
        sentences.append(sentence)
        parts.append(_frame(figure, sentence, is_shown=setting == first))
    parts.append(f'<p aria-live="polite">{escape(sentences[settings.index(first)])}</p>')
    html = f'<div class="explorable" oninput="{_SHOW_FRAME}">{"".join(parts)}</div>'
    return Shown(html, text="\n".join(sentences))


def _control(name: str, values: list[Any], value: Any) -> str:
    current = escape(str(value))
    choices = escape(json.dumps([str(choice) for choice in values]))
    return (
        f'<label style="display:flex;flex-wrap:wrap;gap:.6em;align-items:center">{escape(name)}'
        f'<input type="range" min="0" max="{len(values) - 1}" value="{values.index(value)}" '
        f'autocomplete="off" aria-valuetext="{current}" style="flex:1;max-width:22em" '
        f'data-values="{choices}">'
        f'<span style="min-width:4em">{current}</span></label>'
    )


def _frame(figure: Figure, sentence: str, is_shown: bool) -> str:
    drawing = io.BytesIO()
    # A fixed salt and no date make the same drawing give the same bytes.
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tempnet"}):
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    url = "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()
    display = "block" if is_shown else "none"
    return f'<img alt="{escape(sentence)}" src="{url}" style="display:{display};max-width:100%">'
