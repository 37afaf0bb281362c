"""answers.html holds all that a marker needs, and a student's text stays text there."""

import pytest
from nbformat import v4

from tools.browser import CHROMIUM, chromium

pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")

from bs4 import BeautifulSoup

from classroom.assignments import assignments_in, find_assignment
from classroom.rendering import cell_html, markdown_html
from tests.classroom.quiz import command, grade, hand_in

PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def test_the_rehearsal_in_the_guide_gives_a_page_to_mark_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("solutions")
    trial = tmp_path / "submissions" / "trial"
    trial.mkdir(parents=True)
    (tmp_path / "solutions" / "1-snapshots-and-paths-solution.ipynb").copy_into(trial)
    (find_assignment("1").path.parents[1] / "1-snapshots-and-paths.ipynb").copy_into(trial)
    assert command("grade", "1", "submissions/trial", "--out", "grades/trial").exit_code == 0

    out = tmp_path / "grades" / "trial" / "1-snapshots-and-paths"
    grades = (out / "grades.csv").read_text(encoding="utf-8")
    assert '"solution","","pending","","100","64","","36"' in grades
    assert '"complete, flagged","0","100"' in grades
    assert "Task 3: the fewest hops (test 2): 7/7" in (out / "feedback/solution.txt").read_text()

    first, *others = parsed((out / "answers.html").read_text(encoding="utf-8")).select("section")
    assert len(others) == 2
    assert first.h2.text.startswith("Question 1: persistence and chance")
    assert "The two curves cross" in first.aside.text
    assert first.aside.th.text == "Rubric"
    blank, solved = first.select("article")
    assert "Not answered" in blank.text
    assert solved.math
    assert "$" not in solved.text
    assert "times shuffled" in solved.details.pre.text
    assert solved.details.img["src"].startswith("data:image/")


def test_every_cell_of_every_assignment_has_a_name_of_its_own():
    for assignment in assignments_in():
        titles = list(assignment.titles.values())
        assert len(set(titles)) == len(assignment.source.cells)
        assert not set(titles) & set(assignment.titles)


def test_every_question_and_model_answer_has_its_formulas_drawn():
    for assignment in assignments_in():
        for cell in assignment.source.cells:
            if cell.cell_type == "markdown":
                page = parsed(cell_html(cell))
                assert not set(page.text) & set("$\\"), cell.source


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("if i<p and q>j", "if i<p and q>j"),
        ("<script>go()</script>", "<script>go()</script>"),
        ("unfinished $x^$", "unfinished x^"),
        (r"$\def\a{\a\a}\a$", r"\def\a{\a\a}\a"),
        (r"\begin{aligned}a&=b\\c&=d\end{aligned}", "a=bc=d"),
        ("[my notes](notes.html)", "my notes (notes.html)"),
        ("![](plot.png)", "[a picture that was not handed in: plot.png]"),
        ("![](attachment:lost.png)", "[a picture that was not handed in: attachment:lost.png]"),
    ],
)
def test_nothing_that_a_student_typed_is_lost(typed, shown):
    assert parsed(markdown_html(typed)).text.strip() == shown


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome")
def test_the_page_shows_the_work_but_runs_and_loads_nothing(quiz, tmp_path, server):
    markup = (
        f"<script>document.title = 'ran'</script><img src='{server.address}/a.png'>"
        f"<link rel=stylesheet href='{server.address}/a.css'>"
        f"<iframe src='{server.address}'></iframe>"
    )
    text = f"$x^2$ ![](attachment:my%20plot.gif) ![]({server.address}/b.png)\n\n{markup}"
    pasted = v4.new_markdown_cell(text, attachments={"my plot.gif": {"image/gif": PIXEL}})
    code = f"""\
import pandas as pd
from IPython.display import HTML, Javascript
print("p =", 6 / 100)
display(pd.DataFrame({{"auc": [0.75]}}), HTML({markup!r}), Javascript("document.title = 'ran'"))"""
    hand_in(quiz, tmp_path / "in" / "s1.ipynb", why=[pasted, v4.new_code_cell(code)])
    grade(quiz, tmp_path / "in")
    path = tmp_path / "out" / "1-quiz" / "answers.html"
    # The page's policy is only the second guard, so the first must hold without it.
    path.write_text(path.read_text().replace("Content-Security-Policy", "none"))

    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto(path.as_uri())
        assert page.title() == "1-quiz: written answers"
        assert page.locator("script, link, iframe").count() == 0
        assert page.locator("article math msup").count() == 1
        assert page.locator("article td").inner_text() == "0.75"
        assert "p = 0.06" in page.locator("article").inner_text()
        assert page.locator("article img").first.evaluate("image => image.naturalWidth") == 1
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert server.asked == []
