"""What instructors and students stored with version 0.1 still opens whole, to the same totals.

That version wrote the archive: `handout/` with `release`, and `grades/` with
`grade 6 submissions --timeout 90`, run before and after some marks were typed in.
"""

import csv
import shutil
import tarfile
from pathlib import Path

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
def course(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("first-release.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def rows(name):
    with (OUT / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def entered():
    marked = (row for row in rows("marks.csv") if row["mark"] or row["comment"])
    return sorted((row["item"], row["mark"], row["comment"]) for row in marked)


def regrade():
    return CliRunner().invoke(__main__.main, ["grade", "6", "submissions"])


def test_an_untouched_handout_is_neither_edited_nor_answered(course):
    for assignment in assignments_in():
        work = restore(assignment, read_cells(course / "handout" / assignment.path.name))
        assert (work.problems, work.attempted) == ([], set())
        assert set(work.written.values()) == {""}


def test_a_grading_folder_keeps_its_totals_marks_and_comments(course):
    (plain, _, _, resubmitted), typed = rows("grades.csv"), entered()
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
    assert "a6-q1-plan: 12.5/15\n    Name the rival." in letter
    assert "a6-rota-found: 0/8\n    Not attempted" in letter
    assert '"timeout": 90' in (OUT / "settings.json").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("seed.txt", "\n", "1\n"),
        ("6-capstone.ipynb", "blocks of one", "single blocks"),
        ("6-capstone.ipynb", "a fair contest (15", "a contest (15"),
    ],
)
def test_a_folder_that_was_graded_with_another_source_stops(course, monkeypatch, file, old, new):
    changed = shutil.copytree(SOURCES, course / "source") / file
    changed.write_text(changed.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    monkeypatch.setattr(__main__, "SOURCES", changed.parent)
    before = rows("grades.csv")
    assert "name the right folder with --sources" in regrade().stderr
    assert rows("grades.csv") == before
