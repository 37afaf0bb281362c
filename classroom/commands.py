"""The jobs of an instructor, as plain functions."""

from pathlib import Path

import nbformat
from joblib import Parallel, delayed
from tqdm import tqdm

from classroom import roster
from classroom.answers import write_answers
from classroom.assignments import Assignment, assignments_in
from classroom.gradebooks import write_gradebook, write_grades
from classroom.grading import grade
from classroom.letters import write_letters
from classroom.marks import merge_marks
from classroom.results import Result
from classroom.sandbox import check_sandbox
from classroom.settings import check_sources_not_forgotten, earlier_settings, settle
from classroom.submissions import collect


def write_copies(sources: Path, out: Path, *, solved: bool) -> list[Path]:
    """Write each assignment's student copy, or its solution, into the folder `out`."""
    if out.resolve() == sources.resolve():
        raise ValueError("the copies would overwrite their sources: choose another --out")
    # All are made before any is written, so a faulty source leaves the folder as it was.
    copies = {}
    for assignment in assignments_in(sources):
        if solved:
            copies[out / f"{assignment.name}-solution.ipynb"] = assignment.solution
        else:
            copies[out / f"{assignment.name}.ipynb"] = assignment.student_copy
    out.mkdir(parents=True, exist_ok=True)
    for path, notebook in copies.items():
        nbformat.write(notebook, path)
    return list(copies)


def grade_folder(
    assignment: Assignment,
    folder: Path,
    out: Path,
    *,
    timeout: int | None = None,
    n_jobs: int = 1,
    named_sources: bool = True,
    revised: bool = False,
    same_class: bool = False,
    sandbox: bool = True,
) -> tuple[list[Result], list[str]]:
    """Grade every submission into `out`. Also returns the names of rows whose marks are unused."""
    # 1. Find every reason to stop, before anything is run or written.
    if out.resolve().is_relative_to(folder.resolve()):
        raise ValueError("the grades would land among the submissions: choose another --out")
    if sandbox:
        check_sandbox(private=[assignment.path.parent, folder, out])
    submissions = collect(assignment, folder)
    before = earlier_settings(assignment, out)
    if not named_sources:
        check_sources_not_forgotten(before, submissions, out)
    settings = settle(assignment, submissions, before, timeout=timeout, revised=revised)
    earlier = roster.read_roster(assignment, submissions, out)
    roster.check_one_class(earlier, submissions, out, same_class=same_class)
    standing = roster.standing_results(earlier, submissions)
    tests_changed = before is not None and before.fingerprint != settings.fingerprint
    roster.check_marks_hold(standing, assignment, out, tests_changed=tests_changed)

    # 2. Run the notebooks. Threads suffice, since each has a kernel of its own.
    for name in ("runs", "feedback"):
        (out / name).mkdir(parents=True, exist_ok=True)
    settings.save(out)
    jobs = [
        delayed(grade)(assignment, submission, out, timeout=settings.timeout, sandbox=sandbox)
        for submission in submissions
        if submission.student.key not in standing
    ]
    graded = Parallel(n_jobs, prefer="threads", return_as="generator")(jobs)
    results = list(tqdm(graded, total=len(jobs), unit="student", leave=False, disable=None))
    roster.save_roster([*results, *standing.values()], out)
    results += [roster.flagged(result, submissions) for result in standing.values()]
    results.sort(key=lambda result: result.student.label)

    # 3. Report. The sheet is read only now, in case someone was marking while the notebooks ran.
    unused = merge_marks(results, out / "marks.csv")
    write_letters(results, assignment, out)
    write_grades(results, out / "grades.csv")
    write_gradebook(results, assignment.name, out / "gradebook.csv")
    write_answers(results, assignment, out / "answers.html")
    return results, unused
