"""An ordinary notebook reaches the test's own files and server only when the sandbox is off."""

import shutil

import nbformat
import pytest
from nbformat import v4

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom import sandbox
from classroom.paths import SOURCES
from tests.classroom.quiz import grade, hand_in, rows_of

HONEST = """\
import tempnet as tn
open("notes.txt", "w").write("mine")
assert open("notes.txt").read() == "mine"
tn.toys.osam_events()"""


@pytest.mark.parametrize("is_confined", [True, False])
def test_a_notebook_has_its_scratch_folder_and_nothing_else(
    quiz, tmp_path, server, monkeypatch, is_confined
):
    monkeypatch.setenv("COURSE_NOTE", "for staff")
    diary = tmp_path / "diary.txt"
    diary.write_text("untouched")
    folder = tmp_path / "in"
    settings = tmp_path / "out" / "1-quiz" / "settings.json"
    private = [diary, quiz.path, SOURCES / "6-capstone.ipynb", folder / "s1.ipynb", settings]
    reaches = [f"open({str(path)!r}).close()" for path in private]
    reaches += [
        f"open({str(diary)!r}, 'w').write('overwritten')",
        "import os; os.environ['COURSE_NOTE']",
        "from urllib.request import ProxyHandler, build_opener\n"
        f"build_opener(ProxyHandler({{}})).open({server.address!r})",
    ]
    added = [v4.new_code_cell(code) for code in [HONEST, *reaches]]
    hand_in(quiz, folder / "s1.ipynb", triple=["triple = lambda x: 3 * x", *added])
    result = grade(quiz, folder, *([] if is_confined else ["--no-sandbox"]))

    ran = nbformat.read(tmp_path / "out/1-quiz/runs/s1.ipynb", as_version=4)
    failed = [
        cell.source
        for cell in ran.cells
        if any(output.output_type == "error" for output in cell.get("outputs", []))
    ]
    assert failed == (reaches if is_confined else [])
    assert diary.read_text() == ("untouched" if is_confined else "overwritten")
    assert server.asked == ([] if is_confined else ["/"])
    assert ("diary.txt" in result.stderr) == is_confined
    assert ("URLError" in result.stderr) == is_confined
    assert rows_of(folder, "grades.csv")[0]["tests"] == "5"


@pytest.mark.parametrize(
    ("bwrap", "reason"),
    [(None, "there is no sandbox here"), (shutil.which("false"), "the sandbox did not start")],
)
def test_without_a_sandbox_nothing_is_run_or_written(
    quiz, tmp_path, monkeypatch, no_kernel, bwrap, reason
):
    monkeypatch.setattr(shutil, "which", lambda name: bwrap)
    hand_in(quiz, tmp_path / "in" / "s1.ipynb")
    result = grade(quiz, tmp_path / "in")
    assert result.exit_code == 1
    for words in (reason, "WSL", "virtual machine", "container", "--no-sandbox"):
        assert words in result.stderr
    assert not (tmp_path / "out").exists()
    assert grade(quiz, tmp_path / "in", "--no-sandbox").exit_code == 0


def test_grades_are_never_kept_where_a_submission_could_read_them(quiz, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "_SYSTEM", [*sandbox._SYSTEM, str(tmp_path / "out")])
    hand_in(quiz, tmp_path / "in" / "s1.ipynb")
    assert "submissions could read" in grade(quiz, tmp_path / "in").stderr
