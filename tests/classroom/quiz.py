"""A tiny assignment, and what students and their instructor do with it."""

import csv
import json
from copy import deepcopy

import nbformat
from click.testing import CliRunner
from nbformat import v4

from classroom.__main__ import main

SETUP = """\
# BEGIN HIDDEN TESTS
from classroom.hidden import HiddenTest
hidden_test = HiddenTest.seeded_from("seed.txt")
# END HIDDEN TESTS
LIMIT = 99"""
TASK = "def {0}(x):\n    # BEGIN SOLUTION\n    return {1} * x\n    # END SOLUTION"
TEST = """\
assert {0}(1) == {1}, "Try multiplying."
# BEGIN HIDDEN TESTS
hidden_test({0}, lambda x: {1} * x, lambda rng: (rng.integers(LIMIT),), "other numbers")
# END HIDDEN TESTS"""


def cell(name, source, points=None, solution=False, new=v4.new_code_cell):
    role = {"grade_id": name, "grade": points is not None, "solution": solution}
    role |= {"locked": not solution, "task": False, "schema_version": 3}
    role |= {} if points is None else {"points": points}
    return new(source, id=name, metadata={"nbgrader": role})


def write_quiz(sources):
    cells = [
        cell("setup", SETUP, 0),
        cell("double", TASK.format("double", 2), solution=True),
        cell("double-test", TEST.format("double", 2), 3),
        cell("triple", TASK.format("triple", 3), solution=True),
        cell("triple-test", TEST.format("triple", 3), 2),
        cell("question", "Why?", new=v4.new_markdown_cell),
        cell("why", "Because.", 5, solution=True, new=v4.new_markdown_cell),
    ]
    nbformat.write(v4.new_notebook(cells=cells), sources / "1-quiz.ipynb")
    (sources / "seed.txt").write_text("7\n")
    return sources / "1-quiz.ipynb"


def hand_in(quiz, path, **changes):
    """Save the solution, with some cells replaced by no text, another text, or several."""
    notebook = deepcopy(quiz.solution)
    cells = []
    for original in notebook.cells:
        texts = changes.get(original.id.replace("-", "_"), [original.source])
        cells += [{**original, "source": t} if isinstance(t, str) else t for t in texts]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({**notebook, "cells": cells}))


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def grade(quiz, folder, *options):
    out = folder.parent / "out"
    return command("grade", "1", folder, "--sources", quiz.path.parent, "--out", out, *options)


def rows_of(folder, name):
    with (folder.parent / "out" / "1-quiz" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def feedback_for(folder, student):
    return (folder.parent / "out" / "1-quiz" / "feedback" / f"{student}.txt").read_text()


def edit_marks(folder, item, delimiter=",", **fields):
    """As a spreadsheet would: it also turns the student 007 into 7."""
    rows = [
        row | {"student": "7"} | (fields if row["item"] == item else {})
        for row in rows_of(folder, "marks.csv")
    ]
    path = folder.parent / "out" / "1-quiz" / "marks.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))
    return path
