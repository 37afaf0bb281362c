"""What a grading folder remembers, so that a forgotten option cannot change a grade."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import nbformat

from classroom.assignments import Assignment, fingerprint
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
    timeout: int = DEFAULT_TIMEOUT
    #: The instructor has said that this source is meant to differ from what was handed out.
    revised: bool = False

    def save(self, out: Path) -> None:
        replace_file(out / _FILE, json.dumps(asdict(self), indent=1))


def earlier_settings(assignment: Assignment, out: Path) -> Settings | None:
    """How the folder was last graded, or None if it is new."""
    if (out / _FILE).exists():
        return _read(out / _FILE)
    # Version 0.1 kept no settings, but its runs show which source it used.
    for path in sorted(out.glob("runs/*.ipynb")):
        run = nbformat.read(path, as_version=4)
        if "digest" in run.metadata:
            tests = fingerprint(run.cells, assignment.seed)
            originals = [cell for cell in run.cells if cell_name(cell)]
            same_text = all(assignment.is_wording(cell_name(c), c.source) for c in originals)
            is_same = same_text and tests == assignment.fingerprint
            return Settings("" if is_same else "another source", tests)
    return None


def check_sources_not_forgotten(
    before: Settings | None, submissions: list[Submission], out: Path
) -> None:
    """With no --sources, stop at any sign that the class was set a private source."""
    advice = "name the right folder with --sources"
    if before is not None:
        if before.sources:
            raise ValueError(f"{out} was graded with {before.sources}: {advice}")
        return
    for submission in submissions:
        if submission.work and submission.work.private:
            raise ValueError(f"{submission.file} was released from a private source: {advice}")
    for path in sorted(out.parent.glob(f"*/{_FILE}")):
        if sources := _read(path).sources:
            raise ValueError(f"{path.parent} was graded with {sources}: {advice}")


def settle(
    assignment: Assignment,
    submissions: list[Submission],
    before: Settings | None,
    *,
    timeout: int | None,
    revised: bool,
) -> Settings:
    """The settings for this run. Stops unless the source is the one that the class was set."""
    sources = str(assignment.path.parent.resolve()) if assignment.is_private else ""
    before = before or Settings(sources, fingerprint="")
    if before.revised and before.sources == sources:
        revised = True
    differing = _released_otherwise(submissions)
    if not differing and before.fingerprint != assignment.fingerprint:
        differing = _changed_alike(submissions)
    if differing and not revised:
        raise ValueError(
            f"most submissions were handed out with another {differing} than {assignment.path} "
            "has: name their source folder with --sources, "
            "or add --revised if you have changed it since"
        )
    return Settings(sources, assignment.fingerprint, timeout or before.timeout, revised)


def _released_otherwise(submissions: list[Submission]) -> str:
    """A cell whose checksum shows that most of the class was given it in another form, or ""."""
    works = [submission.work for submission in submissions if submission.work]
    foreign = [work.foreign[0] for work in works if work.foreign]
    return foreign[0] if len(foreign) > len(works) / 2 else ""


def _changed_alike(submissions: list[Submission]) -> str:
    """A cell with no checksum that has the very same change in most copies, or ""."""
    works = [submission.work for submission in submissions if submission.work]
    changes = Counter(change for work in works for change in sorted(work.unexplained))
    for (name, _), count in changes.items():
        if count > max(1, len(works) / 2):
            return name
    return ""


def _read(path: Path) -> Settings:
    try:
        return Settings(**json.loads(path.read_text(encoding="utf-8")))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{path} is damaged: delete it, and give every option again") from error
