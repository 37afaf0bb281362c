"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

_FORMULA = r"'*\s*[=+\-@]|'*[\t\r]"
_ADDED_APOSTROPHE = re.compile(f"^'(?={_FORMULA})")

type Row = dict[str, str]


def replace_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    draft = path.with_suffix(".part")
    draft.write_text(text, encoding=encoding, errors="replace", newline="")
    draft.replace(path)


def write_sheet(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    delimiter: str = ",",
    encoding: str = "utf-8-sig",
) -> None:
    """Write the rows. Semicolons go with decimal commas, as in the spreadsheets that use them."""
    decimal_point = "," if delimiter == ";" else "."
    text = io.StringIO()
    # Quoting every field stops a spreadsheet from splitting one at a semicolon or a tab.
    writer = csv.DictWriter(text, columns, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in rows:
        writer.writerow({column: _field(row.get(column), decimal_point) for column in columns})
    replace_file(path, text.getvalue(), encoding)


def delimiter_of(path: Path) -> str:
    """The comma, semicolon or tab that separates the header's names."""
    with path.open(encoding="utf-8", errors="replace") as file:
        return max(",;\t", key=file.readline().count)


def header_of(path: Path) -> list[str]:
    """The names of the columns."""
    with path.open(newline="", encoding="utf-8-sig", errors="replace") as file:
        return next(csv.reader(file, delimiter=delimiter_of(path)), [])


def read_sheet(path: Path, columns: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows as text, without the apostrophes that `write_sheet` added."""
    advice = "save it as CSV in UTF-8, with its header row"
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            reader = csv.DictReader(file, restkey="", restval="", delimiter=delimiter_of(path))
            header = reader.fieldnames or []
            rows = list(reader)
    except (UnicodeDecodeError, csv.Error) as error:
        raise ValueError(f"{path} cannot be read: {advice}") from error
    for name in columns:
        if name not in header and name not in optional:
            raise ValueError(f"{path} has no column {name!r}: {advice}")
    for name in header:
        if name and name not in columns:
            raise ValueError(f"{path} cannot keep your column {name!r}: move it elsewhere")
    unescaped = []
    for number, row in enumerate(rows, start=2):
        if any(row.get("", "")):
            raise ValueError(f"{path}: row {number} runs past the last column; {advice}")
        unescaped.append({name: _ADDED_APOSTROPHE.sub("", row.get(name, "")) for name in columns})
    return unescaped


def _field(value: object, decimal_point: str) -> str:
    if isinstance(value, float):
        return f"{value:g}".replace(".", decimal_point)
    text = "" if value is None else str(value)
    return f"'{text}" if re.match(_FORMULA, text) else text
