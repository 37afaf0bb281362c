"""marks.csv: the sheet in which a person enters marks, and which regrading never loses."""

import re
from pathlib import Path

from classroom.digests import digest
from classroom.grading import Item, Result
from classroom.people import exported
from classroom.sheets import delimiter_of, read_sheet, write_sheet

COLUMNS = ["student", "item", "out_of", "auto", "mark", "comment", "answer", "version", "key"]
#: A spreadsheet's cell holds about 32,000 characters.
MAX_ANSWER = 30_000

Row = dict[str, str]


def merge_marks(results: list[Result], path: Path) -> list[str]:
    """Apply the sheet's marks to the results, and bring the sheet up to date.

    Returns the students named in marked rows that belong to no result. Those rows are kept.
    """
    entered = _entered(path)
    own = {key: entered.pop(key, None) for r in results for key in (_key(r, i) for i in r.items)}
    rows = []
    for result in results:
        for item in result.items:
            key, label = _key(result, item), result.student.label
            row = {"student": label, "item": item.name, "key": key, "answer": _shown(item)}
            row["version"] = "v" + digest(item.answer, item.cause, *item.images)
            if old := own[key] or _adopt(entered, result, item):
                item.manual, item.comment = _mark(old, item, path), old["comment"]
                if item.manual is not None and old["version"] not in ("", row["version"]):
                    result.problems.append(f"{item.name} has changed since it was marked")
                    row["version"] = old["version"]
            marks = {"out_of": item.out_of, "auto": item.auto, "mark": item.manual}
            rows.append((not item.written, item.name, {**row, **marks, "comment": item.comment}))
    # Questions come first, and one at a time, which is the fair order to mark them in.
    rows.sort(key=lambda entry: entry[:2])
    delimiter = delimiter_of(path) if path.exists() else ","
    write_sheet(path, COLUMNS, [*(row for *_, row in rows), *entered.values()], delimiter)
    return sorted({row["student"] for row in entered.values()})


def _key(result: Result, item: Item) -> str:
    """Rows are matched by this, since a spreadsheet turns the student 007 into 7.

    The letter in front keeps it from reading digits such as 12e345 as a number.
    """
    return "k" + digest(result.student.key, item.name)


def _shown(item: Item) -> str:
    text = item.answer if item.written else item.note
    if len(text) > MAX_ANSWER:
        text = f"{text[:MAX_ANSWER]} [the rest is in answers.html]"
    return text + "".join(f"\n[see images/{name}, or answers.html]" for name in item.images)


def _adopt(entered: dict[str, Row], result: Result, item: Item) -> Row | None:
    """Take over a row that version 0.1 filed under one of this person's exported files."""
    graded, candidates = result.origin, []
    for key, row in entered.items():
        origin = exported(row["student"])
        if not origin or (origin.person.key, row["item"]) != (result.student.key, item.name):
            continue
        # The marks that closed the row of a stray PDF must not override those of a notebook.
        if row["auto"] or row["answer"] or not result.file or (origin.upload and origin == graded):
            candidates.append((origin == graded, origin.upload, key))
    return entered.pop(max(candidates)[-1]) if candidates else None


def _entered(path: Path) -> dict[str, Row]:
    entered: dict[str, Row] = {}
    for row in read_sheet(path, COLUMNS) if path.exists() else []:
        if not (row["mark"].strip() or row["comment"].strip()):
            continue
        if not row["key"] or row["key"] in entered:
            raise ValueError(
                f"{path}: the row for {row['student']}, {row['item']} has no key of its own; "
                "enter marks in the existing rows"
            )
        entered[row["key"]] = row
    return entered


def _mark(row: Row, item: Item, path: Path) -> float | None:
    if not (text := row["mark"].strip()):
        return None
    is_number = re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", text)
    if is_number and (mark := float(text.replace(",", "."))) <= item.out_of:
        return mark
    raise ValueError(
        f"{path}: the mark {text!r} for {row['student']}, {item.name} "
        f"must be a number from 0 to {item.out_of:g}"
    )
