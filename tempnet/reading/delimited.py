"""From delimited text to a `Table`.

Lines are blanked but never removed, so that a message can give the line's number in the file.
"""

import re
from itertools import islice

from tempnet._internal.words import counted, shorten
from tempnet.reading.header import Parts, column_names, find_parts, names_in_comments, usual_width
from tempnet.reading.request import ColumnRequest
from tempnet.reading.rows import Row, count_filled, lines_of, rows_of, split_all
from tempnet.reading.separators import find_separator, tidied
from tempnet.reading.table import Table

#: The layout is worked out from this many lines.
_HEAD = 100
#: A line that opens with # or %, unless a word follows at once and a value comes later.
_COMMENT = re.compile(r"\n[ \t]*(?:[#%](?!\w.*[ \t,;|]\"?-?\d)|```).*")
#: A line such as "1 2 {'weight': 3}", as NetworkX writes them.
_LINK_WITH_ATTRIBUTES = re.compile(r"\S+ \S+ \{.*\}\s*")
#: A line of the older MovieLens files, such as "1::1193::5::978300760".
_DOUBLE_COLONS = re.compile(r"\d+::\d+(?:::[\d.]+)*\s*")


def parse_text(text: str, request: ColumnRequest, separator: str | None = None) -> Table:
    """Split text into a table of strings. With no `separator`, one is found."""
    text, comments = _without_comments(text)
    lines = list(islice(filter(str.strip, lines_of(text)), _HEAD))
    if lines and _LINK_WITH_ATTRIBUTES.fullmatch(lines[0]):
        raise ValueError("read this with networkx.read_edgelist, and pass the graph to read_graph")
    if lines and _DOUBLE_COLONS.fullmatch(lines[0]):
        raise ValueError(
            "'::' separates these fields: read them with pandas.read_csv(path, sep='::', "
            "engine='python', names=[…]), and pass the DataFrame"
        )
    separator = separator or find_separator(lines, request)
    text = tidied(text, separator)

    parts = _first_rows(text, separator, request)
    first_line = parts.body[0].line
    width = usual_width(parts.header, parts.body)
    if parts.header:
        names = column_names(parts.header, parts.body, width, request)
    else:
        names = names_in_comments(comments[:_HEAD], width, request)

    def place_of(number: int) -> str:
        rows = rows_of(text, separator)
        kept = (row for row in rows if row.line >= first_line and len(row.fields) == width)
        return f"line {next(islice(kept, number, None)).line}"

    table = Table(split_all(text, separator, first_line, width), names, place_of, comments=comments)
    if parts.header:
        _refuse_repeated_header(table, parts.header)
    _note_skipped_lines(table, parts, request)
    _doubt_comments_shaped_like_rows(table, separator, request)
    _doubt_open_quotation(table, text, separator, first_line)
    return table


def _without_comments(text: str) -> tuple[str, list[str]]:
    """The text with its comment lines blanked, and those comments."""
    if not any(sign in text for sign in "#%`"):
        return text, []
    # The pattern starts with a line end, which makes the search quick.
    text = "\n" + text
    comments = [comment.strip() for comment in _COMMENT.findall(text)]
    return _COMMENT.sub("\n", text)[1:], comments


def _first_rows(text: str, separator: str, request: ColumnRequest) -> Parts:
    filled_rows = (row for row in rows_of(text, separator) if count_filled(row.fields))
    rows = list(islice(filled_rows, _HEAD))
    if rows:
        parts = find_parts(rows, request)
        if parts.body:
            return parts
    raise ValueError("there are no events or links: the table is empty")


def _refuse_repeated_header(table: Table, header: Row) -> None:
    is_repeat = table.cells[0] == header.fields[0]
    if is_repeat.any():
        is_repeat &= table.cells[1] == header.fields[1]
        table.refuse(
            table.cells[0].rename("name"), is_repeat, "repeats the header: remove the line"
        )


def _note_skipped_lines(table: Table, parts: Parts, request: ColumnRequest) -> None:
    if table.comments:
        table.notes.append(f"skipped {counted(len(table.comments), 'comment line')}")
    if parts.header and not request.is_header(parts.header.fields):
        table.notes.append(f"took line {parts.header.line} for a header")
    if parts.titles:
        table.notes.append(f"skipped {counted(len(parts.titles), 'line')} above the table")


def _doubt_comments_shaped_like_rows(table: Table, separator: str, request: ColumnRequest) -> None:
    for comment in table.comments:
        fields = comment.split(separator)
        starts_like_a_tag = re.match(r".\w", comment)
        is_as_wide = len(fields) == table.cells.shape[1]
        if starts_like_a_tag and is_as_wide and not request.is_header(fields):
            advice = "if a row, quote its first label"
            table.doubts.append(f"skipped {shorten(comment)!r} as a comment: {advice}")
            return


def _doubt_open_quotation(table: Table, text: str, separator: str, first_line: int) -> None:
    """A stray quotation mark would swallow the rows after it."""
    left_open = rf'(?m)(?:^|[{separator}])"(?:[^"\n]|"")*+$'
    if '"' not in text or not re.search(left_open, text):
        return
    # Every row is read first, so that a quotation that never closes is refused.
    for line, fields in list(rows_of(text, separator, strict=True)):
        if line >= first_line and "\n" in "".join(fields):
            table.doubts.append(f"line {line} opens a quotation that runs on to a later line")
            return
