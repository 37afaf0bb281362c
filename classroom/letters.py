"""A letter for each student, and a zip of them that Canvas or Moodle takes as it is."""

from pathlib import Path
from textwrap import indent
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat import v4

from classroom.assignments import Assignment
from classroom.results import Result, score_text
from classroom.sheets import replace_file


def write_letters(results: list[Result], assignment: Assignment, out: Path) -> None:
    """Write feedback/, and feedback.zip with the finished letters of a platform's students."""
    uploads = {}
    for result in results:
        text = letter(result, assignment)
        replace_file(out / "feedback" / f"{result.student.label}.txt", text)
        if result.total is None:
            continue
        if result.student.platform == "moodle":
            uploads[_moodle_name(result)] = text
        elif result.reply_to:
            # Canvas shows the letter under the name of the upload, so it must open as one.
            upload = Path(result.reply_to)
            if upload.suffix == ".ipynb":
                notebook = v4.new_notebook(cells=[v4.new_raw_cell(text, id="feedback")])
                uploads[f"{upload.stem}_feedback.ipynb"] = nbformat.writes(notebook)
            else:
                uploads[f"{upload.stem}_feedback.txt"] = text
        elif result.student.platform == "canvas":
            result.notices.append("uploaded no file for Canvas to attach a letter to: send it")

    (out / "feedback.zip").unlink(missing_ok=True)
    if uploads:
        with ZipFile(out / "feedback.zip", "w", ZIP_DEFLATED) as archive:
            for name, text in uploads.items():
                archive.writestr(name, text.encode(errors="replace"))


def letter(result: Result, assignment: Assignment) -> str:
    """Plain text for the student: each mark, and the reason where one was lost."""
    lines = [
        f"{assignment.name}: feedback for {result.student.full_name}",
        f"Total: {score_text(result.total, result.out_of)}",
        "",
    ]
    for item in result.items:
        title = assignment.titles.get(item.name, item.name)
        lines.append(f"{title}: {score_text(item.mark, item.out_of)}")
        lines += [indent(text, "    ") for text in (item.note, item.comment) if text]
    if result.problems:
        lines += ["", "About what was handed in:"]
        lines += [f"- {text}" for text in result.problems]
    return "\n".join(lines) + "\n"


def _moodle_name(result: Result) -> str:
    """Moodle reads the id after the first underscore, and skips names that start with . or ~."""
    name = result.student.name.replace("_", " ").lstrip(".~")
    return f"{name}_{result.student.id}_assignsubmission_file_feedback.txt"
