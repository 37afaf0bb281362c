"""marks.csv: the sheet in which a person enters marks, and which regrading never loses."""

import re
from pathlib import Path

from classroom.digests import digest
from classroom.marks_sheet import COLUMNS, read_marks, row_key
from classroom.old_folders import old_row_for
from classroom.results import Item, Result
from classroom.sheets import Row, delimiter_of, write_sheet

#: A spreadsheet's cell holds about 32,000 characters.
MAX_ANSWER = 30_000


def merge_marks(results: list[Result], path: Path) -> list[str]:
    """Apply the sheet's marks to the results, and bring the sheet up to date.

    Returns the students named in marked rows that belong to no result. Those rows are kept.
    """
    pairs = [(result, item) for result in results for item in result.items]
    # Questions come first, and one at a time, which is the fair order to mark them in.
    pairs.sort(key=lambda pair: (not pair[1].written, pair[1].name))
    entered = _entered(path)
    own_keys = {row_key(result.student.key, item.name) for result, item in pairs}
    unclaimed = {key: row for key, row in entered.items() if key not in own_keys}

    rows = []
    for result, item in pairs:
        key = row_key(result.student.key, item.name)
        typed = entered.get(key) or unclaimed.pop(old_row_for(result, item, unclaimed), None)
        old_mark = _apply(typed, item, path) if typed else ""
        if item.unconfirmed:
            result.notices.append(
                f"{item.name} has changed since it was marked {old_mark}: type its mark again"
            )
        rows.append(
            {
                "student": result.student.label,
                "item": item.name,
                "out_of": item.out_of,
                "auto": item.auto,
                "old_mark": old_mark,
                "mark": item.manual,
                "comment": item.comment,
                "answer": _shown(item),
                "version": _version(item),
                "key": key,
            }
        )
    delimiter = delimiter_of(path) if path.exists() else ","
    write_sheet(path, COLUMNS, [*rows, *unclaimed.values()], delimiter)
    return sorted({row["student"] for row in unclaimed.values()})


def _apply(typed: Row, item: Item, path: Path) -> str:
    """Give the item its mark and comment. Returns a mark that was given to other work, or ""."""
    mark = _mark(typed, item, path)
    item.comment = typed["comment"]
    if mark is None:
        old_mark = typed["old_mark"].strip()
    elif _version(item).startswith(typed["version"]):
        item.manual = mark
        old_mark = ""
    else:
        old_mark = typed["mark"].strip()
    item.unconfirmed = bool(old_mark)
    return old_mark


def _version(item: Item) -> str:
    """Stands for the work that a mark is given to. Older sheets hold only the first part."""
    return "v" + digest(item.answer, item.cause, *item.images) + item.basis


def _shown(item: Item) -> str:
    text = item.answer if item.written else item.note
    if len(text) > MAX_ANSWER:
        text = f"{text[:MAX_ANSWER]} [the rest is in answers.html]"
    return text + "".join(f"\n[see images/{name}, or answers.html]" for name in item.images)


def _entered(path: Path) -> dict[str, Row]:
    """The rows that hold something of a person's, by key."""
    entered: dict[str, Row] = {}
    for row in read_marks(path):
        if not any(row[column].strip() for column in ("old_mark", "mark", "comment")):
            continue
        if not row["key"] or row["key"] in entered:
            raise ValueError(
                f"{path}: the row for {row['student']}, {row['item']} has no key of its own; "
                "enter marks in the existing rows"
            )
        entered[row["key"]] = row
    return entered


def _mark(row: Row, item: Item, path: Path) -> float | None:
    text = row["mark"].strip()
    if not text:
        return None
    if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", text):
        mark = float(text.replace(",", "."))
        if mark <= item.out_of:
            return mark
    raise ValueError(
        f"{path}: the mark {text!r} for {row['student']}, {item.name} "
        f"must be a number from 0 to {item.out_of:g}"
    )
