"""What instructors and students stored with earlier versions opens whole, to the same marks.

Each archive was written by the version that it is named after: `handout/` with `release`, and
`grades/` with `grade 6 --timeout 90`, run before and after some marks were typed in. The first
is from commit fc6ea8e. The second is from 9376e9d, whose last run was on a later download.
"""

import csv
import shutil
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom import __main__
from classroom.assignments import assignments_in
from classroom.cells import read_cells
from classroom.paths import SOURCES
from classroom.restore import restore

OUT = Path("grades", "6-capstone")


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def unpack(release):
        with tarfile.open(Path(__file__).with_name(f"{release}-release.tar.xz")) as archive:
            archive.extractall(tmp_path, filter="data")
        return tmp_path

    return unpack


def rows(name):
    with (OUT / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def entered():
    marked = (row for row in rows("marks.csv") if row["mark"] or row["comment"])
    return sorted((row["item"], row["mark"], row["comment"]) for row in marked)


def regrade():
    return CliRunner().invoke(__main__.main, ["grade", "6", "submissions"])


@pytest.mark.parametrize("release", ["first", "second"])
def test_an_untouched_handout_is_neither_edited_nor_answered(unpack, release):
    course = unpack(release)
    for assignment in assignments_in():
        work = restore(assignment, read_cells(course / "handout" / assignment.path.name))
        assert (work.problems, work.attempted) == ([], set())
        assert set(work.written.values()) == {""}


def test_a_first_folder_keeps_its_totals_marks_and_comments(unpack):
    unpack("first")
    plain, _, _, resubmitted = rows("grades.csv")
    typed = entered()
    assert (plain["total"], len(typed)) == ("39.5", 8)
    result = regrade()
    assert result.exit_code == 0, result.output

    same, person = rows("grades.csv")
    assert same == plain | {"id": "", "late": ""}
    assert entered() == typed
    # The plan was marked under the first upload, and the report under the second.
    assert (person["id"], person["tests"], person["written"]) == (
        "501",
        resubmitted["tests"],
        "29.5",
    )
    assert "changed since" not in result.stderr
    assert sorted(path.stem for path in OUT.glob("feedback/*")) == ["007", "onestudent_501"]
    letter = (OUT / "feedback" / "onestudent_501.txt").read_text(encoding="utf-8")
    assert "Part 1: the plan: 12.5/15\n    Name the rival." in letter
    assert "where you know why (test 1): 0/8\n    Not attempted" in letter


def test_a_first_folder_keeps_those_whose_notebooks_are_no_longer_there(unpack):
    course = unpack("first")
    for notebook in course.glob("submissions/*.ipynb"):
        notebook.unlink()
    for _ in range(2):
        assert regrade().exit_code == 0
        subtotals = [(row["student"], row["tests"], row["written"]) for row in rows("grades.csv")]
        assert subtotals == [("007", "18", "21.5"), ("onestudent", "30", "29.5")]
    assert "A longer report." in (OUT / "answers.html").read_text(encoding="utf-8")


def test_a_second_folder_keeps_its_marks_and_loses_its_stale_total(unpack):
    unpack("second")
    typed = entered()
    for _ in range(2):
        result = regrade()
        totals = [(r["student"], r["id"], r["tests"], r["total"]) for r in rows("grades.csv")]
        assert totals == [
            ("fourstudent", "504", "15", ""),
            ("onestudent", "501", "18", "41.5"),
            ("team_1", "503", "15", "38.5"),
            ("twostudent", "502", "15", "38.5"),
        ]
        assert "fourstudent_504: a6-q3-report has changed since it was marked 9" in result.stderr
        assert "no submission to match" not in result.stderr
    assert sorted([*entered(), ("a6-q3-report", "9", "")]) == typed
    assert '"timeout": 90' in (OUT / "settings.json").read_text()
    with ZipFile(OUT / "feedback.zip") as archive:
        assert [name.partition("_6-")[0] for name in archive.namelist()] == [
            "onestudent_501_9001",
            "team_1_503_9003",
            "twostudent_502_9002",
        ]
    (picture,) = OUT.glob("images/*")
    assert f'src="images/{picture.name}"' in (OUT / "answers.html").read_text(encoding="utf-8")

    letter = (OUT / "feedback" / "onestudent_501.txt").read_text(encoding="utf-8")
    assert "Task 1: a fair contest (test 1): 3/8\n    The code reached a `raise" in letter
    assert "a6-" not in letter


def test_a_group_that_was_misread_gets_its_id_even_when_absent(unpack, no_kernel):
    (unpack("second") / "submissions" / "team_1_503_9003_6-capstone.ipynb").unlink()
    regrade()
    assert {row["ID"]: row["6-capstone"] for row in rows("gradebook.csv")}["503"] == "38.5"
    assert "1" not in [row["id"] for row in rows("grades.csv")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("blocks of one", "single blocks"),
        ("a fair contest (15", "a contest (15"),
    ],
)
def test_a_folder_that_was_graded_with_another_source_stops(unpack, monkeypatch, old, new):
    changed = shutil.copytree(SOURCES, unpack("first") / "source") / "6-capstone.ipynb"
    changed.write_text(changed.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    monkeypatch.setattr(__main__, "SOURCES", changed.parent)
    before = rows("grades.csv")
    assert "name the right folder with --sources" in regrade().stderr
    assert rows("grades.csv") == before
