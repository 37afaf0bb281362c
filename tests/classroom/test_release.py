"""The committed student copies are current, and give nothing away."""

import re
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner

from tools.notebooks import SITE

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom.__main__ import main
from classroom.assignments import assignments_in
from classroom.paths import RELEASED, ROOT
from classroom.roles import cell_name

ASSIGNMENTS = assignments_in()
each_assignment = pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda a: a.name)
REGION = r"# BEGIN {0}\n(.*?)# END {0}"


def text_of(path):
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


def secrets(assignment, kind):
    """The longer lines that occur only inside regions of this kind."""
    text, pattern = text_of(assignment.path), re.compile(REGION.format(kind), re.DOTALL)
    lines = {line.strip() for region in pattern.findall(text) for line in region.splitlines()}
    outside = pattern.sub("", text)
    return {line for line in lines if len(line) > 20 and line not in outside}


def test_the_student_copies_are_current(tmp_path):
    assert CliRunner().invoke(main, ["release", "--out", tmp_path]).exit_code == 0
    fresh, committed = (
        {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}
        for folder in (tmp_path, RELEASED)
    )
    assert len(fresh) == 6
    assert fresh == committed, "run `python -m classroom release`"


@each_assignment
def test_a_student_copy_holds_no_solution_and_no_hidden_test(assignment):
    path = RELEASED / assignment.path.name
    text, hidden = (
        text_of(path),
        secrets(assignment, "SOLUTION") | secrets(assignment, "HIDDEN TESTS"),
    )
    assert len(hidden) > 30
    assert [line for line in hidden if line in text] == []
    assert not re.search("BEGIN|hidden_test|classroom|nbgrader|seed.txt", text)
    for cell in nbformat.read(path, as_version=4).cells:
        assert not cell.get("outputs")
        if cell.metadata.nbgrader.solution:
            assert cell.source.endswith(("YOUR ANSWER HERE", "raise NotImplementedError()"))


def test_the_solutions_hold_the_answers_but_no_hidden_test(tmp_path):
    assert CliRunner().invoke(main, ["solutions", "--out", tmp_path]).exit_code == 0
    for assignment in ASSIGNMENTS:
        text = text_of(tmp_path / f"{assignment.name}-solution.ipynb")
        assert all(line in text for line in secrets(assignment, "SOLUTION"))
        assert not any(line in text for line in secrets(assignment, "HIDDEN TESTS"))


@each_assignment
def test_the_points_in_the_text_are_the_points_awarded(assignment):
    stated, awarded = [], []
    for cell in assignment.source.cells:
        if heading := re.search(
            r"^#+ (?:Task|Question|Part) .*\((\d+) points\)", cell.source, re.M
        ):
            stated.append(int(heading[1]))
            awarded.append(0)
        elif points := assignment.points.get(cell_name(cell)):
            awarded[-1] += points
        if rubric := re.findall(r"\| (?:(\d+) × )?(\d+) \|$", cell.source, re.M):
            assert sum(int(times or 1) * int(each) for times, each in rubric) == stated[-1]
    assert stated == awarded
    assert sum(awarded) == 100
    assert text_of(assignment.path).count("| Rubric |") == 3


def test_the_book_offers_every_student_copy_and_no_source():
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "book").glob("*.md"))
    offered = re.findall(r"\{download\}`[^`]*<\.\./(notebooks/assignments/[^>]*)>", pages)
    assert {ROOT / path for path in offered} == set(RELEASED.glob("*.ipynb"))


@pytest.mark.skipif(not (SITE / "index.html").exists(), reason="needs the book: run `make book`")
def test_the_built_site_holds_the_student_copies_and_nothing_secret():
    downloads = {path.name for path in SITE.glob("_downloads/*/*.ipynb")}
    assert downloads >= {assignment.path.name for assignment in ASSIGNMENTS}
    # Every source, and no student copy or page, loads its seed with this call.
    assert all("HiddenTest.seeded_from" in text_of(assignment.path) for assignment in ASSIGNMENTS)
    files = [path for path in SITE.rglob("*") if path.is_file()]
    assert [path for path in files if b"seeded_from" in path.read_bytes()] == []
    assert [path for path in files if path.name.endswith("-solution.ipynb")] == []


def test_a_release_cannot_overwrite_the_sources(tmp_path):
    source = tmp_path / "1-private.ipynb"
    source.write_bytes(ASSIGNMENTS[0].path.read_bytes())
    result = CliRunner().invoke(main, ["release", "--sources", tmp_path, "--out", tmp_path])
    assert result.exit_code == 1
    assert "would overwrite their sources" in result.stderr
    assert source.read_bytes() == ASSIGNMENTS[0].path.read_bytes()


@pytest.mark.parametrize("command", ["release", "solutions"])
def test_private_copies_need_a_folder_of_their_own(quiz, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("classroom.__main__.RELEASED", tmp_path)
    result = CliRunner().invoke(main, [command, "--sources", quiz.path.parent])
    assert result.exit_code == 1
    assert "name a folder with --out" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST", "1 (setup): '# BEGIN HIDDEN TEST' should read"),
        ("HIDDEN TESTS", "hiden tests", "should read BEGIN HIDDEN TESTS"),
        ("HIDDEN TESTS", "SECRET", "1 (setup): hidden_test is used outside"),
        ("# END HIDDEN TESTS", "", "1 (setup): BEGIN HIDDEN TESTS has no END"),
        ("# END SOLUTION", "", "2 (double): BEGIN SOLUTION has no END SOLUTION"),
        ("# BEGIN SOLUTION", "", "2 (double): END SOLUTION has no BEGIN SOLUTION"),
        ("END SOLUTION", "BEGIN SOLUTION", "2 (double): BEGIN SOLUTION has no END"),
        ('"solution": true', '"solution": false', "2 (double): BEGIN SOLUTION needs a cell"),
        (
            '"grade_id": "triple"',
            '"grade_id": "double"',
            "4 (double): an earlier cell has the same",
        ),
        ('"points": 3', '"points": -3', "cell 3 (double-test): "),
    ],
)
def test_a_faulty_source_gets_one_line_and_no_release(quiz, tmp_path, right, wrong, message):
    (tmp_path / "0-sound.ipynb").write_text(quiz.path.read_text())
    (tmp_path / "1-quiz.ipynb").write_text(quiz.path.read_text().replace(right, wrong))
    result = CliRunner().invoke(main, ["release", "--sources", tmp_path, "--out", tmp_path / "out"])
    (line,) = result.stderr.splitlines()
    assert "1-quiz.ipynb, cell" in line
    assert message in line
    assert not (tmp_path / "out").exists()


def test_the_package_runs_as_a_command():
    shown = subprocess.check_output([sys.executable, "-m", "classroom", "--help"], cwd=ROOT)
    assert b"grade" in shown
