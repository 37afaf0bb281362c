"""From a DataFrame, or a file of text, Parquet or xlsx, to a `Table`."""

import io
import zipfile
from dataclasses import replace

import pandas as pd

from tempnet.reading.delimited import parse_text
from tempnet.reading.files import Contents, File, read_contents
from tempnet.reading.graph_files import GRAPH_FORMATS
from tempnet.reading.request import ColumnRequest
from tempnet.reading.table import Table

type Source = File | pd.DataFrame

_OTHER_FORMATS = {
    (".xls", ".ods", ".numbers"): "save it as .xlsx or CSV",
    (".json", ".jsonl"): "read it with pandas, and pass the DataFrame",
    (".tar", ".tgz", ".bz2", ".xz", ".7z"): "unpack it first",
    (".mtx",): (
        "read it with scipy.io.mmread, and pass the matrix to networkx.from_scipy_sparse_array"
    ),
}


def open_source(source: Source) -> Contents | pd.DataFrame:
    """A file's contents; a DataFrame stands for itself."""
    return source if isinstance(source, pd.DataFrame) else read_contents(source)


def read_table(source: Contents | pd.DataFrame, request: ColumnRequest, encoding: str) -> Table:
    """The source's cells, without blank rows."""
    if isinstance(source, pd.DataFrame):
        table = _from_frame(source)
    else:
        table = _from_contents(source, request, encoding)
    table.drop_blank_rows()
    if table.cells.empty:
        raise ValueError("there are no events or links: the table is empty")
    return table


def _from_frame(frame: pd.DataFrame) -> Table:
    index = frame.index
    index_is_named = any(name is not None for name in index.names)
    if index_is_named or isinstance(index, pd.DatetimeIndex):
        frame = frame.reset_index(allow_duplicates=True)
    has_header = frame.columns.dtype.kind != "i"
    return Table(
        cells=frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True),
        names=[str(name).strip() for name in frame] if has_header else [],
        place_of=lambda row: f"row {index[row]}",
        from_text=False,
        two_mode=frame.attrs.get("two_mode"),
    )


def _from_contents(contents: Contents, request: ColumnRequest, encoding: str) -> Table:
    if contents.suffix in GRAPH_FORMATS:
        raise ValueError(
            f"a {contents.suffix} file holds a graph, not a table of events: use read_graph "
            "(--static), or read it with NetworkX and pass it to convert.from_networkx"
        )
    for suffixes, advice in _OTHER_FORMATS.items():
        if contents.suffix in suffixes:
            raise ValueError(f"{contents.suffix} files are not read here: {advice}")
    if contents.suffix in (".parquet", ".pq"):
        return _from_frame(pd.read_parquet(io.BytesIO(contents.data)))
    if contents.suffix in (".xlsx", ".xlsm"):
        return _from_workbook(contents.data, request)
    return parse_text(contents.text(encoding), request)


def _from_workbook(data: bytes, request: ColumnRequest) -> Table:
    """The largest sheet, put through the same rules as text."""
    try:
        sheets = pd.read_excel(
            io.BytesIO(data),
            sheet_name=None,
            header=None,
            dtype=object,
            na_filter=False,
            engine="openpyxl",
        )
    except (zipfile.BadZipFile, KeyError, SyntaxError) as error:
        raise ValueError(f"the workbook is damaged or is not .xlsx: {error}") from None
    largest = max(sheets, key=lambda name: sheets[name].size)
    # Without line breaks inside cells, line n of the text is row n of the sheet.
    sheet = sheets[largest].replace(r"[\r\n]+", " ", regex=True)
    text = sheet.to_csv(header=False, index=False, lineterminator="\n")
    table = parse_text(text, request, separator=",")
    ignored = [name for name in sheets if name != largest and not sheets[name].empty]
    if ignored:
        table.doubts.append(f"read the sheet {largest!r} and ignored {ignored}")
    return replace(table, place_of=lambda row: table.place_of(row).replace("line", "row"))
