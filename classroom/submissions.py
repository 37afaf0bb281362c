"""Find each student's notebook in a folder or a zip file of whatever was handed in."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from classroom.assignments import Assignment
from classroom.cells import read_cells
from classroom.downloads import files_in, origins_in, unpack
from classroom.people import Origin, Person
from classroom.restore import Restored, restore


@dataclass
class Submission:
    """One student's work. `work` is None if nothing could be graded, and `problems` says why."""

    student: Person
    file: str = ""
    late: bool = False
    work: Restored | None = None
    problems: list[str] = field(default_factory=list)


def collect(assignment: Assignment, folder: Path) -> list[Submission]:
    """One submission for each person in a Canvas or Moodle export, or in a folder made by hand."""
    if folder.is_file():
        with TemporaryDirectory() as unpacked:
            unpack(folder, Path(unpacked))
            return collect(assignment, Path(unpacked))
    entries: dict[str, dict[Path, Origin]] = defaultdict(dict)
    for entry, origin in origins_in(folder).items():
        origin = origin or Origin(Person(_own_name(entry, assignment)))
        entries[origin.person.key][entry] = origin
    if not entries:
        raise ValueError(f"there are no submissions in {folder}")
    submissions = [_choose(assignment, own, folder) for own in entries.values()]
    return sorted(submissions, key=lambda submission: submission.student.label)


def _own_name(entry: Path, assignment: Assignment) -> str:
    if entry.is_dir():
        return entry.name
    stem = entry.stem.removesuffix(".ipynb")
    return stem.replace(assignment.name, "").strip(" _-.") or stem


def _choose(assignment: Assignment, entries: dict[Path, Origin], folder: Path) -> Submission:
    origins = {path: origin for entry, origin in entries.items() for path in files_in(entry)}
    latest = max(entries.values(), key=lambda origin: origin.upload)
    problems, attempts = [], {}
    if len({origin.person.name for origin in entries.values()}) > 1:
        raise ValueError(
            f"{' and '.join(entry.name for entry in entries)} have one id but different names: "
            "remove the older, or if these are two students, give each a subfolder"
        )
    for path in origins:
        try:
            attempts[path] = restore(assignment, read_cells(path))
        except ValueError as error:
            problems.append(f"{path.name} was not graded: {error}")
    if not attempts:
        return Submission(latest.person, "", latest.late, None, problems or ["the folder is empty"])
    chosen = max(
        attempts, key=lambda p: (attempts[p].answered, origins[p].upload, p.stat().st_mtime)
    )
    file, work = chosen.relative_to(folder).as_posix(), attempts[chosen]
    if len(attempts) > 1:
        problems.append(
            f"{len(attempts)} copies were handed in; graded {file}, "
            "the newest of those with the most answers"
        )
    return Submission(latest.person, file, origins[chosen].late, work, problems + work.problems)
