"""Read from a student's file the little that grading trusts: each cell's text and pictures."""

import re
import warnings
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from classroom.digests import digest

MAX_MEGABYTES = 50
_INLINE_IMAGE = re.compile(r"data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)")
_SUFFIXES = {f"image/{kind}": kind for kind in ("png", "jpeg", "gif", "webp", "bmp")}
_SUFFIXES["image/svg+xml"] = "svg"


@dataclass(frozen=True)
class Cell:
    """One cell as it was handed in."""

    name: str
    #: Where it stood in the student's notebook, counting from 0.
    position: int
    cell_type: str
    source: str
    #: The checksum of the text that was released, if the cell carries one.
    checksum: str
    #: It was released from a source other than the book's own.
    private: bool
    #: The pictures pasted into it, under file names that follow from their content.
    images: dict[str, bytes]
    attachments: dict[str, dict[str, str]]

    def without_lines(self, lines: set[str]) -> Cell:
        """The cell with only its other lines."""
        own = [line for line in self.source.splitlines() if line.strip() not in lines]
        return replace(self, source="\n".join(own))


def read_cells(path: Path) -> list[Cell]:
    """The cells of a notebook. Any name will do: browsers add .txt and .json."""
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"it is larger than {MAX_MEGABYTES} MB")
    unreadable = OSError, ValueError, TypeError, AttributeError, RecursionError
    try:
        # Repeated and missing cell ids draw warnings, and `restore` copes with both.
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.reader.reads(path.read_text(encoding="utf-8-sig"))
        return [_cell(cell, position) for position, cell in enumerate(notebook.cells)]
    except (*unreadable, nbformat.ValidationError) as error:
        fault = "corrupt" if ".ipynb" in path.name else "not a notebook"
        raise ValueError(f"it is {fault}") from error


def _cell(cell: NotebookNode, position: int) -> Cell:
    # JSON can hold half an emoji, which could be neither run nor saved.
    source = cell.source.strip("\n").encode(errors="replace").decode()
    attachments = {}
    if "attachment:" in source:
        for name, bundle in (cell.get("attachments") or {}).items():
            attachments[name] = {kind: str(bundle[kind]) for kind in bundle if kind in _SUFFIXES}
    role = cell.metadata.get("nbgrader", {})
    return Cell(
        name=str(role.get("grade_id", cell.get("id"))),
        position=position,
        cell_type=cell.cell_type,
        source=source,
        checksum=str(role.get("checksum", "")),
        private=bool(cell.metadata.get("private_source")),
        images=_images(source, attachments),
        attachments=attachments,
    )


def _images(source: str, attachments: dict[str, dict[str, str]]) -> dict[str, bytes]:
    encoded: list[tuple[str, str]] = []
    for bundle in attachments.values():
        encoded += bundle.items()
    encoded += _INLINE_IMAGE.findall(source)
    images = {}
    for kind, data in encoded:
        with suppress(ValueError, KeyError):
            images[f"{digest(data)}.{_SUFFIXES[kind]}"] = b64decode(data)
    return images


def without_image_data(text: str) -> str:
    """The text, with each picture that is spelt out in it cut down to a word."""
    return _INLINE_IMAGE.sub("picture", text)
