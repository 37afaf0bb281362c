"""answers.html: the page that written answers are marked from, one question at a time."""

from html import escape
from pathlib import Path
from string import Template

from nbgrader.utils import is_solution

from classroom.assignments import Assignment
from classroom.rendering import cell_html, markdown_html, outputs_html
from classroom.results import Item, Result, score_text
from classroom.roles import cell_name
from classroom.sheets import replace_file

_TEMPLATE = Path(__file__).with_name("answers.html")


def write_answers(results: list[Result], assignment: Assignment, path: Path) -> None:
    """Each question with its rubric and model answer, and beside it every student's answer."""
    links = []
    sections = []
    for name in assignment.points:
        if name not in assignment.blanks:
            continue
        title = escape(assignment.titles[name])
        links.append(f'<li><a href="#{escape(name)}">{title}</a></li>')
        sections.append(f'<section id="{escape(name)}">')
        sections.append(f"<h2>{title} <small>{escape(name)}</small></h2>")
        sections.append(f"<aside>{_question(assignment, name)}</aside><div>")
        for result in results:
            sections += [_answer(result, item) for item in result.items if item.name == name]
        sections.append("</div></section>")
    page = Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        title=escape(f"{assignment.name}: written answers"),
        links="\n".join(links),
        sections="\n".join(sections),
    )
    replace_file(path, page)


def _question(assignment: Assignment, name: str) -> str:
    """The text that leads up to an answer cell, and the model answer."""
    section = assignment.section_of(name)
    parts = []
    for cell in section.cells:
        if cell_name(cell) == name:
            parts.append(_folded("Model answer", cell_html(cell)))
            break
        if cell.cell_type == "markdown" and not is_solution(cell):
            parts.append(cell_html(cell))
    return "".join(parts)


def _answer(result: Result, item: Item) -> str:
    if item.cells:
        body = "".join(map(cell_html, item.cells))
    elif item.answer:
        # A result from before version 0.3 kept only the text and the pictures.
        pictures = [f"![](images/{name})" for name in item.images]
        body = markdown_html("\n\n".join([item.answer, *pictures]))
    else:
        body = f"<p><em>{escape(item.note or 'No answer was found')}.</em></p>"
    if item.experiment:
        body += _folded("This student's outputs above the question", outputs_html(item.experiment))
    score = score_text(item.mark, item.out_of)
    if item.unconfirmed:
        score += ", changed since it was marked"
    heading = f"{escape(result.student.label)} <small>{score}</small>"
    return f"<article><h3>{heading}</h3>{body}</article>"


def _folded(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"
