"""Bring a download together with the students whom a grading folder already holds."""

from copy import deepcopy
from pathlib import Path

from classroom import old_folders
from classroom.assignments import Assignment
from classroom.results import Result
from classroom.submissions import Submission

type Roster = dict[str, Result]


def read_roster(assignment: Assignment, submissions: list[Submission], out: Path) -> Roster:
    """The earlier results, by the student's key."""
    present = {submission.student.key for submission in submissions}
    results = old_folders.first_results(assignment, out, present)
    results += [Result.load(path) for path in sorted(out.glob("runs/*.json"))]
    roster = {}
    for result in results:
        old_folders.mend_canvas_names(result)
        # A stray file with no owner is forgotten once it has been taken away.
        if result.file or result.student.id:
            roster[result.student.key] = result
    return roster


def check_one_class(
    roster: Roster, submissions: list[Submission], out: Path, *, same_class: bool
) -> None:
    """Stop if these submissions seem to come from another class than the folder's."""
    platforms_before = {result.student.platform for result in roster.values()} - {""}
    platforms_now = {submission.student.platform for submission in submissions} - {""}
    if len(platforms_before | platforms_now) > 1 and platforms_now - platforms_before:
        raise ValueError(
            f"{out} would hold both a Canvas and a Moodle class: give each its own --out"
        )
    shared = sum(submission.student.key in roster for submission in submissions)
    if shared < min(len(roster), len(submissions)) / 2 and not same_class:
        raise ValueError(
            f"{out} holds other students than these. For another class, name another folder "
            "with --out; for late work from the same class, add --same-class"
        )


def standing_results(roster: Roster, submissions: list[Submission]) -> Roster:
    """The earlier results that this download does not replace."""
    handed_in = {submission.student.key: submission for submission in submissions}
    standing = {}
    for key, earlier in roster.items():
        now = handed_in.get(key)
        if now is None:
            standing[key] = earlier
        elif earlier.file and (now.work is None or 0 < now.upload < earlier.upload):
            standing[key] = earlier
            # Canvas attaches feedback only to a file of the student's current submission.
            if now.upload > earlier.upload:
                earlier.reply_to = now.reply_to
    return standing


def check_marks_hold(
    standing: Roster, assignment: Assignment, out: Path, *, tests_changed: bool
) -> None:
    """Stop if a result was marked by other tests, and its notebook is not here to run again."""
    outdated = []
    for result in standing.values():
        if result.marking_scheme:
            is_outdated = result.marking_scheme != assignment.marking_scheme
        else:
            is_outdated = tests_changed
        if result.file and is_outdated:
            outdated.append(result.file)
    if outdated:
        raise ValueError(
            "the tests, the points or the seed have changed, so these must be graded again: "
            f"{', '.join(outdated)}. Put them among the submissions, "
            f"or drop a student by deleting their .json file in {out / 'runs'}"
        )


def flagged(earlier: Result, submissions: list[Submission]) -> Result:
    """A standing result, with the reason that it stands."""
    result = deepcopy(earlier)
    handed_in = {submission.student.key: submission for submission in submissions}
    now = handed_in.get(result.student.key)
    if now is None:
        result.notices.append("not among these submissions; the earlier one stands")
    elif now.work is None:
        result.problems += now.problems
        result.problems.append(f"this upload has no notebook, so the earlier {result.file} stands")
    else:
        result.notices.append(f"this upload is older than {result.file}, which stands")
    return result


def save_roster(results: list[Result], out: Path) -> None:
    """Store the results, and clear away what was filed under a name that is no longer in use."""
    labels_before = {path.stem for path in out.glob("runs/*.json")}
    labels_before |= {row["student"] for row in old_folders.first_grades(out)}
    for result in results:
        result.save(out / "runs" / f"{result.student.label}.json")
    for label in labels_before - {result.student.label for result in results}:
        (out / "runs" / f"{label}.json").unlink(missing_ok=True)
        (out / "feedback" / f"{label}.txt").unlink(missing_ok=True)
