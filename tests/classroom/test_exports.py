"""A download from Canvas or Moodle gives one row and one letter for each person.

The names follow Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php.
What goes back follows Canvas's app/models/abstract_assignment.rb and lib/gradebook_importer.rb,
and Moodle's mod/assign/feedback/file/importziplib.php and feedback/offline/importgradeslib.php.
"""

import shutil
from datetime import UTC, datetime
from zipfile import ZipFile

import nbformat
import pytest

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom.assignments import Assignment
from classroom.people import Origin, Person, exported
from classroom.submissions import collect
from tests.classroom.quiz import edit_marks, feedback_for, grade, hand_in, rows_of

ONE, ANONYMOUS = Person("onestudent", "501", "canvas"), Person("anon", "aB3x9", "canvas")
TEAM = Person("team_1", "501", "canvas")
ZOE = Person("Student Zoë", "77", "moodle")


@pytest.mark.parametrize(
    ("name", "origin"),
    [
        ("onestudent_501_9001_1_2_quiz (1).ipynb", Origin(ONE, 9001)),
        ("onestudent_LATE_501_9044_x-1.ipynb", Origin(ONE, 9044, late=True)),
        ("onestudent_501_text.html", Origin(ONE)),
        ("onestudent_LATE_501_link.html", Origin(ONE, late=True)),
        ("anon_aB3x9_9001_x.ipynb", Origin(ANONYMOUS, 9001)),
        ("LATE_anon_aB3x9_9001_x.ipynb", Origin(ANONYMOUS, 9001, late=True)),
        ("学生一_8_9_x.ipynb", Origin(Person("学生一", "8", "canvas"), 9)),
        ("Student Zoë_77_assignsubmission_file", Origin(ZOE)),
        ("Student Zoë_77_assignsubmission_onlinetext_", Origin(ZOE)),
        ("Student Zoë_77_assignsubmission_file_1_2_x.ipynb", Origin(ZOE)),
        ("team_1_501_9001_x.ipynb", Origin(TEAM, 9001)),
        ("team_1_LATE_501_9001_x.ipynb", Origin(TEAM, 9001, late=True)),
        ("onestudent_501_9001_20271234_x.ipynb", Origin(ONE, 9001)),
        ("onestudent_7_120_3_x.ipynb", Origin(Person("onestudent", "7", "canvas"), 120)),
        ("one_1-quiz.ipynb", None),
        ("one_2027_01_04.ipynb", None),
        ("Student One_3_2027_x.ipynb", None),
    ],
)
def test_a_name_says_whose_file_it_is(name, origin):
    assert exported(name) == origin


def letters(folder):
    return sorted(path.stem for path in folder.parent.glob("out/1-quiz/feedback/*"))


def test_marks_follow_a_canvas_student_through_a_resubmission(quiz, tmp_path, no_kernel):
    first, second = tmp_path / "first", tmp_path / "second"
    hand_in(quiz, first / "onestudent_501_9001_x.ipynb")
    hand_in(quiz, first / "onestudent_502_9003_x.ipynb")
    (first / "onestudent_501_9002_x.pdf").write_bytes(b"%PDF")
    (first / "threestudent_503_text.html").write_text("<p>Sorry.</p>")
    grade(quiz, first)
    assert [row["total"] for row in rows_of(first, "grades.csv")] == ["", "", ""]
    assert rows_of(first, "gradebook.csv") == []
    edit_marks(first, "why", mark="4", comment="Good.")

    hand_in(quiz, second / "renamedstudent_LATE_501_9044_x-1.ipynb", why=["Because, again."])
    result = grade(quiz, second)
    assert "renamedstudent_501: why has changed since it was marked" in result.stderr
    assert [row["ID"] for row in rows_of(second, "gradebook.csv")] == ["502"]
    edit_marks(second, "why", mark="4")
    grade(quiz, second)
    rows = [(r["student"], r["id"], r["total"], r["late"]) for r in rows_of(second, "grades.csv")]
    assert rows == [
        ("onestudent", "502", "9", ""),
        ("renamedstudent", "501", "9", "late"),
        ("threestudent", "503", "", ""),
    ]
    assert letters(second) == ["onestudent_502", "renamedstudent_501", "threestudent_503"]
    assert "why: 4/5\n    Good." in feedback_for(second, "renamedstudent_501")
    assert rows_of(second, "gradebook.csv") == [
        {"Student": "onestudent", "ID": "502", "Section": "", "1-quiz": "9"},
        {"Student": "renamedstudent", "ID": "501", "Section": "", "1-quiz": "9"},
    ]
    before = rows_of(second, "gradebook.csv")
    assert "renamedstudent_501: this upload is older than" in grade(quiz, first).stderr
    assert rows_of(first, "gradebook.csv") == before


def finished_class(quiz, folder, *names):
    """Grade these files, give every written answer 4, and grade them again."""
    for name in names:
        hand_in(quiz, folder / name)
    grade(quiz, folder)
    edit_marks(folder, "why", mark="4")
    return grade(quiz, folder)


def zipped_letters(folder):
    with ZipFile(folder.parent / "out/1-quiz/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_later_upload_with_no_notebook_leaves_the_earlier_one(quiz, tmp_path, no_kernel):
    finished_class(quiz, tmp_path / "first", "onestudent_501_9001_x.ipynb")
    later = tmp_path / "later"
    later.mkdir()
    (later / "onestudent_LATE_501_9044_x.pdf").write_bytes(b"%PDF")
    for _ in range(2):
        grade(quiz, later)
        (row,) = rows_of(later, "grades.csv")
        assert (row["status"], row["total"], row["late"]) == ("complete, flagged", "9", "")
        assert row["problems"].count("the earlier onestudent_501_9001_x.ipynb stands") == 1
        assert rows_of(later, "gradebook.csv")[0]["1-quiz"] == "9"
        assert list(zipped_letters(later)) == ["onestudent_LATE_501_9044_x_feedback.txt"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Student Zoë_77_assignsubmission_file/x.ipynb", "both a Canvas and a Moodle class"),
        ("otherstudent_601_9100_x.ipynb", "holds other students than these"),
        ("otherstudent.ipynb", "holds other students than these"),
    ],
)
def test_a_second_class_stops_and_changes_nothing(quiz, tmp_path, no_kernel, name, reason):
    finished_class(quiz, tmp_path / "first", "onestudent_501_9001_x.ipynb")
    before = {path: path.read_bytes() for path in tmp_path.glob("out/**/*.*")}
    hand_in(quiz, tmp_path / "second" / name)
    assert reason in grade(quiz, tmp_path / "second").stderr
    assert {path: path.read_bytes() for path in tmp_path.glob("out/**/*.*")} == before


def test_late_work_joins_its_class_when_told_to(quiz, tmp_path, no_kernel):
    finished_class(quiz, tmp_path / "first", "onestudent_501_9001_x.ipynb")
    hand_in(quiz, tmp_path / "late" / "twostudent_LATE_502_9100_x.ipynb")
    assert grade(quiz, tmp_path / "late", "--same-class").exit_code == 0
    assert grade(quiz, tmp_path / "late").exit_code == 0
    assert [row["total"] for row in rows_of(tmp_path / "late", "grades.csv")] == ["9", ""]


def test_new_tests_never_leave_an_absent_student_with_old_marks(quiz, tmp_path, no_kernel):
    folder = tmp_path / "in"
    finished_class(quiz, folder, "onestudent_501_9001_x.ipynb", "twostudent_502_9002_x.ipynb")
    (folder / "twostudent_502_9002_x.ipynb").unlink()
    sources = shutil.copytree(quiz.path.parent, tmp_path / "sources")
    (sources / "seed.txt").write_text("8")
    result = grade(Assignment(sources / quiz.path.name), folder)
    assert result.exit_code == 1
    assert "must be graded again: twostudent_502_9002_x.ipynb" in result.stderr


def test_canvas_letters_carry_the_user_and_the_attachment(quiz, tmp_path, no_kernel):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "onestudent_501_9002_figure.pdf").write_bytes(b"%PDF")
    (folder / "pendingstudent_504_9004_x.pdf").write_bytes(b"%PDF")
    names = "onestudent_501_9001_x.ipynb", "team_1_502_9003_link.ipynb", "anon_aB3x9_9005_x.ipynb"
    finished_class(quiz, folder, *names)
    letters = zipped_letters(folder)
    # Canvas ignores a file whose last word starts with "link".
    assert sorted(letters) == [
        "anon_aB3x9_9005_x_feedback.ipynb",
        "onestudent_501_9001_x_feedback.ipynb",
        "team_1_502_9003_link_feedback.ipynb",
    ]
    (cell,) = nbformat.reads(letters["onestudent_501_9001_x_feedback.ipynb"], 4).cells
    assert cell.source == feedback_for(folder, "onestudent_501")
    assert "Total: 9/10" in cell.source


def test_a_letter_that_was_renamed_is_left_alone(quiz, tmp_path, no_kernel):
    finished_class(quiz, tmp_path / "in", "onestudent_501_9001_x.ipynb")
    letter = tmp_path / "out/1-quiz/feedback/onestudent_501.txt"
    renamed = letter.rename(letter.with_name("onestudent_501_9001_x.txt"))
    grade(quiz, tmp_path / "in")
    assert renamed.exists()


def test_moodle_gets_its_letters_and_a_gradebook_dated_by_the_run(quiz, tmp_path, no_kernel):
    folder = tmp_path / "in"
    started = datetime.now(UTC).replace(microsecond=0)
    finished_class(quiz, folder, "~Zoë_Two_77_assignsubmission_file/x.ipynb")
    assert zipped_letters(folder) == {
        "Zoë Two_77_assignsubmission_file_feedback.txt": feedback_for(folder, "~Zoë_Two_77")
    }
    (row,) = rows_of(folder, "gradebook.csv")
    assert started <= datetime.fromisoformat(row["Last modified (grade)"]) <= datetime.now(UTC)


def test_the_later_of_two_uploads_is_graded_even_inside_a_folder(quiz, tmp_path):
    for name in ("onestudent_501_10044_x-1", "onestudent_501_9001_x", "twostudent_502_9003_x"):
        hand_in(quiz, tmp_path / "submissions" / f"{name}.ipynb")
    one, _ = collect(quiz, tmp_path)
    assert (one.student, one.file) == (ONE, "submissions/onestudent_501_10044_x-1.ipynb")


def test_a_moodle_zip_is_graded_as_downloaded(quiz, tmp_path, no_kernel):
    hand_in(quiz, tmp_path / "x.ipynb")
    download = tmp_path / "download.zip"
    with ZipFile(download, "w") as archive:
        archive.write(tmp_path / "x.ipynb", "Student Zoë_77_assignsubmission_file/x.ipynb")
        archive.writestr("Student Zoë_77_assignsubmission_onlinetext/onlinetext.html", "<p>Hi</p>")
    grade(quiz, download)
    edit_marks(download, "why", mark="2.5")
    grade(quiz, download)
    assert letters(download) == ["Student Zoë_77"]
    (row,) = rows_of(download, "gradebook.csv")
    assert (row["Full name"], row["Identifier"], row["Grade"]) == (
        ZOE.name,
        "Participant 77",
        "7.5",
    )


def test_names_that_only_look_like_an_export_never_merge_two_students(quiz, tmp_path):
    for name in ("one_2027_1_x", "two_2027_1_x", "three/lab_1_2_x", "four/lab_1_3_x"):
        hand_in(quiz, tmp_path / f"{name}.ipynb")
    names = [submission.student.label for submission in collect(quiz, tmp_path)]
    assert names == ["four", "one_2027_1_x", "three", "two_2027_1_x"]
    (tmp_path / "two_2027_1_x.ipynb").rename(tmp_path / "two_2027_2_x.ipynb")
    with pytest.raises(ValueError, match="one id but different names"):
        collect(quiz, tmp_path)
