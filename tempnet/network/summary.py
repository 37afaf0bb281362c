"""A titled list of facts that shows as text in a terminal and as a table in a notebook."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from tempnet._internal.console import printable
from tempnet._internal.types import Array, Ints, Label
from tempnet._internal.words import counted


@dataclass(frozen=True, repr=False)
class Summary(Mapping[str, Any]):
    """The result of ``describe()``. ``summary["nodes"]`` gives one fact.

    >>> Summary("Events", {"nodes": 1200}, ("ignored column 4",))
    Events
      nodes  1,200
      note   ignored column 4
    """

    title: str
    facts: dict[str, Any]
    notes: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> Any:
        return self.facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.facts)

    def __len__(self) -> int:
        return len(self.facts)

    def to_frame(self) -> pd.DataFrame:
        """One row a fact or note."""
        return pd.DataFrame(self._rows(), columns=["property", "value"], dtype=object)

    def __repr__(self) -> str:
        rows = self._shown()
        width = max(len(name) for name, _ in rows) + 4
        fill = partial(textwrap.fill, width=84, subsequent_indent=" " * width)
        lines = [fill(text, initial_indent=f"  {name}".ljust(width)) for name, text in rows]
        return "\n".join([self.title, *lines])

    def __str__(self) -> str:
        return printable(repr(self))

    def _repr_html_(self) -> str:
        left = 'style="text-align: left"'
        rows = "".join(
            f"<tr><th {left}>{escape(name)}</th><td {left}>{escape(text)}</td></tr>"
            for name, text in self._shown()
        )
        # The classes stop MathJax from reading a label's dollar signs as mathematics.
        return (
            '<table class="dataframe tex2jax_ignore mathjax_ignore">'
            f'<thead><tr><th colspan="2" {left}>{escape(self.title)}</th></tr></thead>'
            f"<tbody>{rows}</tbody></table>"
        )

    def _rows(self) -> list[tuple[str, Any]]:
        return list(self.facts.items()) + [("note", note) for note in self.notes]

    def _shown(self) -> list[tuple[str, str]]:
        return [(name, _as_text(value)) for name, value in self._rows()]


def _as_text(value: Any) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)


def node_facts(nodes: list[Label]) -> dict[str, Any]:
    """How many nodes there are, and a few of their labels."""
    shown = [repr(label) for label in nodes[:4]]
    if len(nodes) > 4:
        shown[3:] = ["…", repr(nodes[-1])]
    return {"nodes": len(nodes), "labels": ", ".join(shown)}


def side_facts(source: Ints, target: Ints) -> dict[str, str]:
    """How many nodes each side of two-mode events has."""
    sources = counted(len(np.unique(source)), "source")
    targets = counted(len(np.unique(target)), "target")
    return {"two sides": f"{sources} and {targets}"}


def lookalikes(nodes: list[Label]) -> list[str]:
    """A note on labels that may be one node typed in two ways."""
    spellings = defaultdict(list)
    for label in nodes:
        core = normalize("NFKC", str(label)).casefold().strip(" .").lstrip("0")
        spellings[core].append(label)
    groups = [" and ".join(map(repr, group)) for group in spellings.values() if len(group) > 1]
    if not groups:
        return []
    more = f", and {len(groups) - 3:,} more" if len(groups) > 3 else ""
    return [f"alike, but kept apart: {'; '.join(groups[:3])}{more}"]


def spread(values: Array) -> str:
    """The range and the median, in words."""
    median = plain(np.median(values))
    return f"{plain(values.min()):,} to {plain(values.max()):,}, median {median:,}"


def plain(number: Any) -> int | float:
    """A Python number: an integer if it is whole, and otherwise without rounding noise."""
    return int(number) if number % 1 == 0 else float(f"{number:.12g}")
