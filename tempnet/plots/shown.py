"""An output in HTML, which needs no kernel and no network, with a plain twin for terminals."""

from dataclasses import dataclass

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
