"""Find each student's notebook among whatever was handed in."""

from collections import defaultdict
from collections.abc import Mapping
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
    #: The size of each file that was handed in, by name.
    sizes: dict[str, int] = field(default_factory=dict)
    #: On Canvas, the name and number of the last notebook uploaded, or else of the last file.
    reply_to: str = ""
    upload: int = 0


def collect(assignment: Assignment, folder: Path) -> list[Submission]:
    """One submission for each person in a Canvas or Moodle export, or in a folder made by hand."""
    if folder.is_file():
        with TemporaryDirectory() as unpacked:
            unpack(folder, Path(unpacked))
            return collect(assignment, Path(unpacked))
    entries_by_person: dict[str, dict[Path, Origin]] = defaultdict(dict)
    for entry, origin in origins_in(folder).items():
        origin = origin or Origin(Person(_own_name(entry, assignment)))
        entries_by_person[origin.person.key][entry] = origin
    if not entries_by_person:
        raise ValueError(f"there are no submissions in {folder}")
    submissions = [_submission(assignment, own, folder) for own in entries_by_person.values()]
    return sorted(submissions, key=lambda submission: submission.student.label)


def _own_name(entry: Path, assignment: Assignment) -> str:
    if entry.is_dir():
        return entry.name
    stem = entry.stem.removesuffix(".ipynb")
    return stem.replace(assignment.name, "").strip(" _-.") or stem


def _submission(assignment: Assignment, entries: dict[Path, Origin], folder: Path) -> Submission:
    if len({origin.person.name for origin in entries.values()}) > 1:
        raise ValueError(
            f"{' and '.join(entry.name for entry in entries)} have one id but different names: "
            "remove the older, or if these are two students, give each a subfolder"
        )
    latest = max(entries.values(), key=lambda origin: origin.upload)
    submission = Submission(latest.person, late=latest.late)
    origins: dict[Path, Origin] = {}
    for entry, origin in entries.items():
        origins |= dict.fromkeys(files_in(entry), origin)
    if not origins:
        submission.problems.append("the folder is empty")
        return submission

    notebooks = {}
    for path in origins:
        submission.sizes[path.name] = path.lstat().st_size
        try:
            notebooks[path] = restore(assignment, read_cells(path))
        except ValueError as error:
            submission.problems.append(f"{path.name} was not graded: {error}")
    last = max(notebooks or origins, key=lambda path: origins[path].upload)
    if origins[last].upload:
        submission.reply_to = last.name
        submission.upload = origins[last].upload
    if notebooks:
        chosen, reason = _choose(notebooks, origins)
        submission.file = chosen.relative_to(folder).as_posix()
        submission.late = origins[chosen].late
        submission.work = notebooks[chosen]
        if len(notebooks) > 1:
            choice = f"{len(notebooks)} copies were handed in; graded {submission.file}, {reason}"
            submission.problems.append(choice)
        submission.problems += submission.work.problems
    return submission


def _choose(notebooks: dict[Path, Restored], origins: dict[Path, Origin]) -> tuple[Path, str]:
    """The copy to grade, and the evidence that settled it."""
    answers = {path: len(work.attempted) for path, work in notebooks.items()}
    uploads = {path: origins[path].upload for path in notebooks}
    dates = {path: path.stat().st_mtime for path in notebooks}
    candidates = list(notebooks)
    evidence: list[tuple[Mapping[Path, float], str]] = [
        (answers, "which has the most answers"),
        (uploads, "the last uploaded of those with the most answers"),
        (dates, "whose file has the latest date of those with the most answers"),
    ]
    for scores, reason in evidence:
        best = max(scores[path] for path in candidates)
        candidates = [path for path in candidates if scores[path] == best]
        if len(candidates) == 1:
            return candidates[0], reason
    rivals = ", ".join(path.name for path in candidates[1:])
    return candidates[0], f"but nothing shows whether it or {rivals} was meant"
