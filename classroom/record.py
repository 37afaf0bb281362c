"""What a grading folder remembers, so that a forgotten option cannot change a grade."""

import hashlib
import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import nbformat

from classroom.assignments import Assignment, fingerprint
from classroom.paths import SOURCES
from classroom.roles import cell_name
from classroom.sheets import replace_file
from classroom.submissions import Submission

DEFAULT_TIMEOUT = 60
_FILE = "settings.json"


@dataclass(frozen=True)
class Settings:
    """How a folder was graded."""

    #: The private source folder, or "" for the book's own.
    sources: str
    #: Of the hidden tests, their points and their seed.
    fingerprint: str
    timeout: int
    #: The instructor has said that this source is meant to differ from what was handed out.
    revised: bool = False

    def save(self, out: Path) -> None:
        replace_file(out / _FILE, json.dumps(asdict(self), indent=1))


def settle(
    assignment: Assignment,
    submissions: list[Submission],
    out: Path,
    *,
    timeout: int | None,
    named_sources: bool,
    revised: bool,
) -> Settings:
    """The settings for this run. Stops unless the source is the one that the class was set."""
    folder, current = assignment.path.parent.resolve(), assignment.fingerprint
    before = _read(out) or _from_runs(assignment, out)
    same_tests = before is not None and before.fingerprint == current
    if before and before.sources and not named_sources:
        raise ValueError(
            f"{out} was graded with {before.sources}: name the right folder with --sources"
        )
    private = "" if folder == SOURCES else str(folder)
    revised |= bool(before and before.revised and before.sources == private)
    if not revised and (cell := _released_otherwise(submissions, by_agreement=not same_tests)):
        raise ValueError(
            f"most submissions were handed out with another {cell} than {assignment.path} has: "
            "name their source folder with --sources, or add --revised if you have changed it since"
        )
    timeout = timeout or (before.timeout if before else DEFAULT_TIMEOUT)
    return Settings(private, current, timeout, revised)


def _released_otherwise(submissions: list[Submission], *, by_agreement: bool) -> str:
    """A cell that most of the class was given in another form, or ""."""
    works = [submission.work for submission in submissions if submission.work]
    foreign = [work.foreign[0] for work in works if work.foreign]
    if len(foreign) > len(works) / 2:
        return foreign[0]
    # Without checksums, the sign is the very same change in most copies.
    changes = Counter(change for work in works for change in sorted(work.unexplained))
    shared = [name for (name, _), count in changes.items() if count > max(1, len(works) / 2)]
    return shared[0] if shared and by_agreement else ""


def _read(out: Path) -> Settings | None:
    if not (path := out / _FILE).exists():
        return None
    try:
        return Settings(**json.loads(path.read_text(encoding="utf-8")))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{path} is damaged: delete it, and give every option again") from error


def _from_runs(assignment: Assignment, out: Path) -> Settings | None:
    """The settings of a folder from version 0.1, which kept them only in each run's digest."""
    runs = (nbformat.read(path, as_version=4) for path in sorted(out.glob("runs/*.ipynb")))
    if not (run := next((run for run in runs if "digest" in run.metadata), None)):
        return None
    cells = run.cells[1:]
    for cell in cells:
        cell.metadata.pop("finished", None)
    text = json.dumps([(cell.source, cell.metadata) for cell in cells], sort_keys=True)
    for timeout in range(1, 3601):
        inputs = f"[{assignment.seed}, {timeout}, {text}]"
        if hashlib.sha256(inputs.encode()).hexdigest() == run.metadata.digest:
            break
    else:
        return Settings("another seed", "", DEFAULT_TIMEOUT)
    tests = fingerprint(cells, assignment.seed)
    is_same = tests == assignment.fingerprint and all(
        assignment.is_wording(name, cell.source) for cell in cells if (name := cell_name(cell))
    )
    return Settings("" if is_same else "another source", tests, timeout)
