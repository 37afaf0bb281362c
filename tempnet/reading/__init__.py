"""Reading users' files: right, or else an error that names the cause and the remedy.

A source becomes a `Table` of cells, `columns` says which column is which, and `values` turns
the cells into labels, counts and times. `read_events` and `read_graph` build on the result.
"""

import gzip
import io
import os
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeAlias

import pandas as pd

from tempnet.reading.columns import Request, choose_columns
from tempnet.reading.delimited import parse_text
from tempnet.reading.sides import kept_apart, stated_two_mode
from tempnet.reading.values import ReadingWarning, Table, read_counts, read_labels, read_times

type Source = str | os.PathLike[str] | IO[bytes] | pd.DataFrame
_OTHER_FORMATS = {
    ".gml .graphml .gexf .net .paj": "read it with NetworkX, and pass the graph to read_graph",
    ".xls .ods .numbers": "save it as .xlsx or CSV",
    ".json .jsonl": "read it with pandas, and pass the DataFrame",
    ".tar .tgz .bz2 .xz .7z": "unpack it first",
    ".mtx": "read it with scipy.io.mmread, and pass the matrix to networkx.from_scipy_sparse_array",
}


class UnreadableFileError(ValueError, OSError):
    """A file is absent, closed to us or a damaged archive."""


def read_links(
    source: Source, request: Request, encoding: str, two_mode: bool | None
) -> tuple[Table, dict[str, Any]]:
    """The table, and its nodes, source, target and count, with any time still as cells."""
    is_frame = isinstance(source, pd.DataFrame)
    table = _from_frame(source) if is_frame else _from_file(source, request, encoding)
    table.drop_blank_rows()
    if table.cells.empty:
        raise ValueError("there are no events or links: the table is empty")
    cells = choose_columns(table, request)
    labels, u, v = read_labels(table, cells["source"], cells["target"])
    split = u.max() + 1
    share_labels = not set(labels[:split]).isdisjoint(labels[split:])
    if two_mode is None:
        two_mode = stated_two_mode(table, request, share_labels)
    if two_mode and share_labels:
        labels = kept_apart(table, labels[:split], labels[split:])
    links = {"nodes": labels, "source": u, "target": v, "two_mode": two_mode}
    return table, cells | links | {"count": read_counts(table, cells.get("count"))}


def _from_frame(frame: pd.DataFrame) -> Table:
    index = frame.index
    if isinstance(index, pd.DatetimeIndex) or any(name is not None for name in index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [] if frame.columns.dtype.kind == "i" else [str(name).strip() for name in frame]
    cells = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True)
    two_mode = frame.attrs.get("two_mode")
    return Table(cells, names, lambda row: f"row {index[row]}", typed=False, two_mode=two_mode)


def _from_file(source: Any, request: Request, encoding: str) -> Table:
    try:
        suffix, data = _unpacked(source)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise UnreadableFileError(f"cannot read {source}: {reason}") from None
    for suffixes, advice in _OTHER_FORMATS.items():
        if suffix in suffixes.split():
            raise ValueError(f"{suffix} files are not read here: {advice}")
    if suffix in (".parquet", ".pq"):
        return _from_frame(pd.read_parquet(io.BytesIO(data)))
    if suffix in (".xlsx", ".xlsm"):
        return _from_workbook(data, request)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ValueError(
            f"line {line} is not {encoding} text: save the file as UTF-8, or name its encoding, "
            "such as encoding='cp1252' or encoding='utf-16'"
        ) from None
    return parse_text(text.removeprefix("\ufeff"), request)


def _unpacked(source: Any) -> tuple[str, bytes]:
    """The contents of a plain, gzip or zip file, and the suffix that gives their format."""
    if isinstance(source, str | os.PathLike):
        name, data = str(source).lower(), Path(source).expanduser().read_bytes()
    elif isinstance(source, io.BufferedIOBase):
        name, data = "", source.read()
    else:
        raise ValueError(f"expected a file's path or a DataFrame, not a {type(source).__name__}")
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    elif name.endswith(".zip") and data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [Path(name) for name in archive.namelist() if not name.endswith("/")]
            tables = [f.as_posix() for f in files if not f.name.lower().startswith((".", "readme"))]
            if len(tables) != 1:
                raise ValueError(f"{source} must hold one table, not {tables}: unpack it first")
            name, data = tables[0].lower(), archive.read(tables[0])
    return Path(name.removesuffix(".gz")).suffix, data


def _from_workbook(data: bytes, request: Request) -> Table:
    """The largest sheet, put through the same rules as text."""
    try:
        sheets = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (zipfile.BadZipFile, KeyError, SyntaxError) as error:
        raise ValueError(f"the workbook is damaged or is not .xlsx: {error}") from None
    largest = max(sheets, key=lambda name: sheets[name].size)
    sheet = sheets.pop(largest).replace(r"[\r\n]+", " ", regex=True)
    table = parse_text(sheet.to_csv(header=False, index=False, lineterminator="\n"), request, ",")
    if others := [name for name, other in sheets.items() if not other.empty]:
        table.doubts.append(f"read the sheet {largest!r} and ignored {others}")
    return replace(table, place=lambda row: table.place(row).replace("line", "row"))
