"""A download from Canvas or Moodle gives one row and one letter for each person.

The names follow Canvas's lib/content_zipper.rb and Moodle's mod/assign/classes/downloader.php.
"""

from zipfile import ZipFile

import pytest

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom import running
from classroom.people import Origin, Person, exported
from classroom.submissions import collect
from tests.classroom.quiz import edit_marks, feedback_for, grade, hand_in, rows_of

ONE, ANONYMOUS = Person("onestudent", "501", "canvas"), Person("anon", "aB3x9", "canvas")
ZOE = Person("Student Zoë", "77", "moodle")


@pytest.fixture
def no_kernel(monkeypatch):
    """Every test passes at once: what matters here is whose marks they are."""

    def execute(notebook, seed, timeout):
        for cell in notebook.cells:
            cell.metadata.finished = True

    monkeypatch.setattr(running, "_execute", execute)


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
    assert "onestudent_501: this upload is older than renamedstudent" in grade(quiz, first).stderr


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
