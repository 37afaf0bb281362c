"""One command takes a folder of untidy submissions to a CSV, on a tiny assignment."""

import json
import os
import shutil

import nbformat
import pytest
from click.testing import CliRunner
from nbformat import v4

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from classroom import __main__, kernel, running
from classroom.assignments import Assignment
from classroom.paths import RELEASED, SOURCES
from classroom.roles import cell_name
from classroom.sheets import read_sheet, write_sheet
from classroom.submissions import collect
from tests.classroom.quiz import TEST, command, edit_marks, feedback_for, grade, hand_in, rows_of

PNG = "iVBORw0KGgo="
# An installation, names that the tests use too, and an answer that is only a picture.
CROWDED = {
    "triple": [
        "!pip install no-such-package\nLIMIT = hidden_test = 3\ntriple = lambda x: LIMIT * x"
    ],
    "why": [
        v4.new_markdown_cell("![](attachment:a.png)", attachments={"a.png": {"image/png": PNG}})
    ],
}
ENDLESS = "def double(x):\n    while True:\n        __import__('time').sleep(1)"


@pytest.fixture(scope="module")
def untidy(quiz, tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy") / "in"
    warns = "def double(x):\n    import warnings\n    warnings.warn('hm')\n    return 2 * x"
    hand_in(quiz, folder / "renamed" / "work" / "final (2).ipynb.txt", double=[warns], **CROWDED)
    hand_in(
        quiz,
        folder / "=1+1_1-quiz.ipynb",
        double=["double = {1: 2}.get"],
        why=["@SUM(1) <b>\ud83d"],
    )
    hand_in(quiz, folder / "deleted.ipynb", double=[], double_test=["pass"], triple_test=[], why=[])
    hand_in(quiz, folder / "crash.ipynb", triple=["import os\nos._exit(1)"])
    (folder / "corrupt.ipynb").write_text('{"cells": [')
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("1")]), folder / "other.ipynb")
    (folder / "empty").mkdir()
    (folder / ".DS_Store").touch()
    result = grade(quiz, folder, "--jobs", "2")
    assert result.exit_code == 0, result.output
    return folder, {row["student"]: row for row in rows_of(folder, "grades.csv")}, result.stderr


def test_a_renamed_file_is_graded_and_its_written_answer_is_pending(untidy):
    folder, rows, _ = untidy
    shown = [rows["renamed"][name] for name in ("status", "tests", "written", "pending", "total")]
    assert shown == ["pending, flagged", "5", "", "5", ""]
    assert "why: pending (out of 5)" in feedback_for(folder, "renamed")


def test_an_installation_is_skipped_and_flagged(untidy):
    assert "installs or removes packages was skipped" in untidy[1]["renamed"]["problems"]
    ran = (untidy[0].parent / "out/1-quiz/runs/renamed.ipynb").read_text()
    assert "no-such-package" not in ran


def test_a_pasted_picture_reaches_the_marker(untidy):
    out = untidy[0].parent / "out" / "1-quiz"
    (picture,) = out.glob("images/*.png")
    assert picture.read_bytes() == b"\x89PNG\r\n\x1a\n"
    assert f'<img src="data:image/png;base64,{PNG}"' in (out / "answers.html").read_text()
    assert f"images/{picture.name}" in (out / "marks.csv").read_text(encoding="utf-8")
    assert PNG in (out / "runs" / "renamed.ipynb").read_text()


def test_a_task_with_no_answer_is_called_not_attempted(untidy):
    assert "double-test: 0/3\n    Not attempted: double" in feedback_for(untidy[0], "deleted")


@pytest.mark.parametrize("text", ["Why?\n\nIt is <b>plain</b>.", "Why? It is <b>plain</b>."])
def test_an_answer_typed_in_the_question_reaches_the_marker(quiz, tmp_path, text):
    hand_in(quiz, tmp_path / "s1.ipynb", question=[text], why=[quiz.blanks["why"]])
    assert collect(quiz, tmp_path)[0].work.written["why"].endswith("It is <b>plain</b>.")


@pytest.mark.parametrize(
    ("student", "reason"),
    [("corrupt", "it is corrupt"), ("other", "not a copy of 1-quiz"), ("empty", "folder is empty")],
)
def test_what_cannot_be_graded_is_named_and_has_no_mark(untidy, student, reason):
    _, rows, messages = untidy
    assert (rows[student]["status"], rows[student]["total"]) == ("not graded, flagged", "")
    assert reason in rows[student]["problems"]
    assert f"{student}: {rows[student]['problems']}" in messages


def test_deleted_and_edited_tests_come_back_but_a_deleted_answer_does_not(untidy):
    row = untidy[1]["deleted"]
    assert (row["tests"], row["pending"]) == ("2", "5")
    for problem in ("double is missing", "double-test was edited", "triple-test was deleted"):
        assert problem in row["problems"]


def test_a_crash_keeps_the_earlier_marks_and_leaves_the_rest_pending(untidy):
    folder, rows, _ = untidy
    assert (rows["crash"]["tests"], rows["crash"]["pending"]) == ("", "7")
    assert "the run stopped at triple" in rows["crash"]["problems"]
    assert "double-test: 3/3" in feedback_for(folder, "crash")


def test_feedback_explains_a_hidden_failure_without_showing_the_test(untidy):
    letter = feedback_for(untidy[0], "=1+1")
    assert "double-test: 0/3\n    wrong result for other numbers" in letter
    assert "lambda" not in letter


def test_no_name_or_answer_runs_as_a_formula(untidy):
    folder, rows, _ = untidy
    assert set(rows) == {"'=1+1", "renamed", "deleted", "crash", "corrupt", "other", "empty"}
    fields = [
        v
        for name in ("grades", "marks")
        for row in rows_of(folder, f"{name}.csv")
        for v in row.values()
    ]
    assert "'@SUM(1) <b>?" in fields
    assert "@SUM(1) &lt;b&gt;" in (folder.parent / "out/1-quiz/answers.html").read_text()
    assert [field for field in fields if field.startswith(("=", "+", "-", "@"))] == []


def test_a_sheet_gives_back_the_text_that_it_was_given(tmp_path):
    rows = [{"text": text} for text in ("=1", "'=1", " -2", "'tis", "\ta", "Zoë;\n+1")]
    write_sheet(tmp_path / "sheet.csv", ["text"], rows)
    assert read_sheet(tmp_path / "sheet.csv", ["text"]) == rows


def test_a_never_ending_answer_loses_only_its_own_test(quiz, tmp_path, monkeypatch):
    # Only the endless cell gets the short limit, so that a busy machine cannot fail the others.
    def limit(runner, cell):
        return runner.timeout if cell and "assert double" in cell.source else 600

    monkeypatch.setattr(kernel._Execute, "_get_timeout", limit)
    hand_in(quiz, tmp_path / "in" / "s1.ipynb", double=[ENDLESS])
    result = grade(quiz, tmp_path / "in", "--timeout", "2")
    assert "s1: double-test: did not finish in 2 s" in result.stderr
    assert rows_of(tmp_path / "in", "grades.csv")[0]["tests"] == "2"


def test_of_several_files_the_fullest_is_chosen_and_the_choice_is_flagged(quiz, tmp_path):
    hand_in(quiz, tmp_path / "s1" / "done.ipynb")
    hand_in(quiz, tmp_path / "s1" / ".ipynb_checkpoints" / "done-checkpoint.ipynb")
    nbformat.write(quiz.student_copy, tmp_path / "s1" / "1-quiz.ipynb")
    (tmp_path / "s1" / "notes.pdf").write_bytes(b"%PDF\xff")
    (submission,) = collect(quiz, tmp_path)
    assert submission.file == "s1/done.ipynb"
    assert submission.problems[0] == "notes.pdf was not graded: it is not a notebook"
    assert submission.problems[1].endswith("graded s1/done.ipynb, which has the most answers")


@pytest.mark.parametrize(
    ("seconds_later", "reason"),
    [
        (0, "s1/x.ipynb, but nothing shows whether it or x_final.ipynb was meant"),
        (60, "s1/x_final.ipynb, whose file has the latest date of those with the most answers"),
    ],
)
def test_a_choice_between_copies_claims_only_what_is_known(quiz, tmp_path, seconds_later, reason):
    for name, saved in [("x.ipynb", 1e9), ("x_final.ipynb", 1e9 + seconds_later)]:
        hand_in(quiz, tmp_path / "s1" / name)
        os.utime(tmp_path / "s1" / name, (saved, saved))
    assert collect(quiz, tmp_path)[0].problems == [f"2 copies were handed in; graded {reason}"]


def test_duplicated_and_added_cells_are_kept_in_order(quiz, tmp_path):
    double = [v4.new_code_cell("import math"), "first = 1", "second = 2", quiz.blanks["double"]]
    why = ["YOUR ANSWER HERE", v4.new_markdown_cell("It is below.")]
    test = [quiz.student_copy.cells[2].source] * 2
    hand_in(quiz, tmp_path / "s1.ipynb", double=double, double_test=test, why=why)
    (submission,) = collect(quiz, tmp_path)
    sources = [cell.source for cell in submission.work.cells]
    assert sources[1:5] == ["import math", "first = 1", "second = 2", TEST.format("double", 2)]
    assert sources[5].startswith("def triple")
    assert submission.work.written == {"why": "It is below."}
    assert submission.problems == ["double appears 3 times; all were kept, in order"]


def test_a_notebook_that_lost_its_metadata_is_known_by_its_text(quiz, tmp_path):
    cells = [{**cell, "id": f"new-{cell.id}", "metadata": {}} for cell in quiz.solution.cells]
    (tmp_path / "s1.ipynb").write_text(json.dumps({**quiz.solution, "cells": cells}))
    (submission,) = collect(quiz, tmp_path)
    assert [cell.source for cell in submission.work.cells][1:3] == [
        "def double(x):\n    return 2 * x",
        TEST.format("double", 2),
    ]
    assert submission.work.written == {"why": "Because."}


@pytest.mark.parametrize(
    "text",
    ["", "[]", "null", "{}", '{"nbformat": 99}', '{"nbformat": 4, "metadata": {}, "cells": [1]}'],
)
def test_any_broken_file_is_called_corrupt(quiz, tmp_path, text):
    (tmp_path / "s1.ipynb").write_text(text)
    assert collect(quiz, tmp_path)[0].problems == ["s1.ipynb was not graded: it is corrupt"]


@pytest.fixture(scope="module")
def graded_once(quiz, tmp_path_factory):
    folder = tmp_path_factory.mktemp("once") / "in"
    hand_in(quiz, folder / "007.ipynb")
    grade(quiz, folder, "--timeout", "99")
    edit_marks(folder, "why", mark="4.5", comment="- Say more.")
    return folder


@pytest.fixture
def marked(graded_once, tmp_path):
    return shutil.copytree(graded_once.parent, tmp_path / "copy") / "in"


def test_marks_and_the_time_limit_survive_reruns_which_start_no_kernel(quiz, marked, monkeypatch):
    monkeypatch.delattr(running, "execute")
    edit_marks(marked, "triple-test", mark="0")
    for _ in range(2):
        assert grade(quiz, marked).exit_code == 0
        (row,) = rows_of(marked, "grades.csv")
        assert (row["student"], row["status"], row["total"]) == ("007", "complete", "7.5")
        assert "why: 4.5/5\n    - Say more." in feedback_for(marked, "007")


@pytest.mark.parametrize(("typed", "total"), [("4.5", "9.5"), ("2", "7")])
def test_a_changed_answer_has_no_total_until_a_mark_is_typed(quiz, marked, typed, total):
    hand_in(quiz, marked / "007.ipynb", why=["On second thoughts."])
    for _ in range(2):
        assert "007: why has changed since it was marked 4.5" in grade(quiz, marked).stderr
        assert rows_of(marked, "grades.csv")[0]["total"] == ""
    row = rows_of(marked, "marks.csv")[0]
    assert (row["old_mark"], row["mark"], row["comment"]) == ("4.5", "", "'- Say more.")
    edit_marks(marked, "why", mark=typed)
    assert "Flagged: 0" in grade(quiz, marked).stderr
    assert rows_of(marked, "grades.csv")[0]["total"] == total
    assert rows_of(marked, "marks.csv")[0]["old_mark"] == ""


def test_part_marks_for_a_test_do_not_outlive_the_code_that_earned_them(quiz, marked):
    hand_in(quiz, marked / "007.ipynb", double=["double = abs"])
    grade(quiz, marked)
    edit_marks(marked, "double-test", mark="1")
    grade(quiz, marked)
    assert rows_of(marked, "grades.csv")[0]["total"] == "7.5"
    # Other code that fails in the same words, and then the right code.
    for code in ("double = int", "double = lambda x: 2 * x"):
        hand_in(quiz, marked / "007.ipynb", double=[code])
        assert "double-test has changed since it was marked 1" in grade(quiz, marked).stderr
        assert rows_of(marked, "grades.csv")[0]["total"] == ""
    edit_marks(marked, "double-test", old_mark="")
    grade(quiz, marked)
    assert rows_of(marked, "grades.csv")[0]["total"] == "9.5"


def test_marks_outlive_a_submission_that_goes_missing_for_a_while(quiz, marked):
    (marked / "007.ipynb").rename(marked.parent / "aside")
    (marked / "s2").mkdir()
    assert "007: not among these submissions" in grade(quiz, marked, "--same-class").stderr
    assert rows_of(marked, "grades.csv")[0]["total"] == "9.5"
    (marked.parent / "out/1-quiz/runs/007.json").unlink()
    assert "has marks in marks.csv but no submission" in grade(quiz, marked).stderr
    (marked.parent / "aside").rename(marked / "007.ipynb")
    grade(quiz, marked)
    assert rows_of(marked, "grades.csv")[0]["total"] == "9.5"


@pytest.mark.parametrize("mark", ["6", "-1", "good", "nan", "5,5", "1,2,3"])
def test_an_impossible_mark_is_refused_and_the_sheet_is_left_alone(quiz, marked, mark):
    sheet = edit_marks(marked, "why", mark=mark)
    before = sheet.read_bytes()
    result = grade(quiz, marked)
    assert result.exit_code == 1
    assert "why must be a number from 0 to 5" in result.stderr
    assert sheet.read_bytes() == before


@pytest.mark.parametrize(("delimiter", "kept"), [(";", '"3,5"'), ("\t", '"3.5"'), (",", '"3.5"')])
def test_a_sheet_is_read_and_kept_in_the_spreadsheets_own_format(quiz, marked, delimiter, kept):
    sheet = edit_marks(marked, "why", delimiter, mark="3,5")
    assert grade(quiz, marked).exit_code == 0
    assert rows_of(marked, "grades.csv")[0]["total"] == "8.5"
    assert f'{kept}{delimiter}"\'- Say more."' in sheet.read_text(encoding="utf-8")


def test_a_row_split_by_an_unquoted_decimal_comma_is_refused(quiz, marked):
    sheet = edit_marks(marked, "why")
    sheet.write_text(text := sheet.read_text().replace("4.5", "4,5"))
    assert "runs past the last column" in grade(quiz, marked).stderr
    assert sheet.read_text() == text


def fail_at(name, kind):
    """Stands in for the kernel: every cell finishes, and those whose ids end so raise an error."""

    def execute(notebook, seed, timeout, sandbox):
        execute.seeds.append(seed)
        for cell in notebook.cells:
            cell.metadata.finished = True
            if cell.metadata.get("answer_to", cell_name(cell)).endswith(name):
                cell.outputs = [v4.new_output("error", ename=kind, evalue="", traceback=[])]

    execute.seeds = []
    return execute


@pytest.mark.parametrize(
    ("name", "kind", "runs"),
    [("setup", "TypeError", 2), ("double", "ModuleNotFoundError", 2), ("double", "TypeError", 1)],
)
def test_a_failure_that_may_be_ours_is_run_again(quiz, tmp_path, monkeypatch, name, kind, runs):
    monkeypatch.setattr(running, "execute", execute := fail_at(name, kind))
    hand_in(quiz, tmp_path / "in" / "s1.ipynb")
    for _ in range(2):
        assert kind in grade(quiz, tmp_path / "in").stderr
    assert len(execute.seeds) == runs


def test_a_notebook_that_passes_no_test_is_flagged(quiz, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "execute", fail_at("-test", "NotImplementedError"))
    hand_in(quiz, tmp_path / "in" / "s1.ipynb", why=[quiz.blanks["why"]])
    assert "s1: no test passed" in grade(quiz, tmp_path / "in").stderr
    assert "Total: 0/10" in feedback_for(tmp_path / "in", "s1")


def variant(quiz, folder, old="", new="", seed=7):
    folder.mkdir()
    (folder / "seed.txt").write_text(str(seed))
    (folder / quiz.path.name).write_text(quiz.path.read_text().replace(old, new))
    return Assignment(folder / quiz.path.name)


def test_a_new_seed_runs_the_notebooks_again(quiz, marked, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "execute", execute := fail_at("nothing", ""))
    grade(variant(quiz, tmp_path / "sources", seed=8), marked)
    assert execute.seeds == [8]


def test_a_regrade_that_forgets_its_sources_stops(quiz, marked, tmp_path, monkeypatch):
    monkeypatch.setattr(__main__, "SOURCES", variant(quiz, tmp_path / "public", seed=8).path.parent)
    before = (sheet := marked.parent / "out/1-quiz/grades.csv").read_bytes()
    result = CliRunner().invoke(
        __main__.main, ["grade", "1", str(marked), "--out", sheet.parents[1]]
    )
    assert result.exit_code == 1
    assert f"was graded with {quiz.path.parent.resolve()}" in result.stderr
    assert sheet.read_bytes() == before


def test_a_first_run_that_forgets_a_private_seed_stops(tmp_path, monkeypatch, no_kernel):
    monkeypatch.chdir(tmp_path)
    private = shutil.copytree(SOURCES, tmp_path / "private")
    (private / "seed.txt").write_text("41")
    command("release", "--sources", "private", "--out", "handout")
    for number, name in [("1", "1-snapshots-and-paths.ipynb"), ("6", "6-capstone.ipynb")]:
        (tmp_path / number).mkdir()
        shutil.copy((tmp_path / "handout" if number == "1" else RELEASED) / name, f"{number}/s1")
    assert "released from a private source" in command("grade", "1", "1").stderr
    assert not (tmp_path / "grades").exists()
    assert command("grade", "1", "1", "--sources", "private").exit_code == 0
    # These are the book's own copies, but the class's other grades show the private source.
    assert f"was graded with {private.resolve()}" in command("grade", "6", "6").stderr
    assert command("grade", "6", "6", "--sources", SOURCES).exit_code == 0


@pytest.mark.parametrize("checksums", [True, False])
def test_a_class_that_was_set_another_variant_stops_the_run(quiz, tmp_path, monkeypatch, checksums):
    monkeypatch.setattr(running, "execute", fail_at("nothing", ""))
    private = variant(quiz, tmp_path / "private", "Why?", "Why not?")
    for name in ("s1", "s2"):
        hand_in(private, path := tmp_path / "in" / f"{name}.ipynb")
        path.write_text(path.read_text().replace("checksum", "checksum" if checksums else "other"))
    assert "handed out with another question" in grade(quiz, tmp_path / "in").stderr
    assert not (tmp_path / "out").exists()
    for options in (["--revised"], []):
        result = grade(quiz, tmp_path / "in", *options)
        assert result.exit_code == 0
        assert ("was edited" in result.stderr) != checksums


def test_one_stray_variant_is_flagged_and_stops_nobody(quiz, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "execute", fail_at("nothing", ""))
    hand_in(variant(quiz, tmp_path / "private", "Why?", "Why not?"), tmp_path / "in" / "s1.ipynb")
    hand_in(quiz, tmp_path / "in" / "s2.ipynb")
    grade(quiz, tmp_path / "in")
    problems = [row["problems"] for row in rows_of(tmp_path / "in", "grades.csv")]
    assert problems == ["this copy was handed out with another question", ""]
