"""The text that search.js looks through, one entry a section.

It is a script and not a fetched index, so that search also works in a book opened from disk.
"""

import copy
import json
import re

from bs4 import Tag
from sphinx.application import Sphinx

UNSEARCHED = (
    ".solution, .headerlink, .run-line, #api-index, .viewcode-link, "
    "div.math, details.hide, script, style, form"
)
#: The TeX commands that an excerpt keeps, and how it writes them.
SYMBOLS = {
    "times": "×",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "omega": "ω",
    "tau": "τ",
    "rho": "ρ",
    "lambda": "λ",
    "le": "≤",
    "ge": "≥",
    "ln": "ln",
}


def write_index(app: Sphinx, articles: dict[str, Tag]) -> None:
    entries = []
    for name, article in articles.items():
        entries += _entries(name, article)
    index = f"const SECTIONS = {json.dumps(entries, ensure_ascii=False)};"
    (app.outdir / "sections.js").write_text(index, "utf-8")


def _entries(name: str, article: Tag) -> list[dict[str, str]]:
    article = copy.copy(article)
    for tag in article.select(UNSEARCHED):
        tag.extract()
    for formula in article.select("span.math"):
        formula.string = _plain(formula.text)
    for tag in article.select("td, th, p, li, dt, pre"):
        tag.append(" ")
    page = _words(article.select("h1")[0])
    entries = []
    # Inner parts are taken out first, so that each word belongs to one entry.
    for heading in reversed(article.select("section > :is(h1, h2, h3), dl.py > dt[id]")):
        part = heading.parent.extract() if heading.parent else heading
        anchor = heading.get("id") or part.get("id")
        title = _words(heading.extract())
        if heading.name == "dt":
            title = re.sub(r"^tempnet\.", "tn.", str(anchor))
        url = f"{name}.html#{anchor}"
        entries.append({"page": page, "title": title, "url": url, "text": _words(part)})
    return entries[::-1]


def _plain(tex: str) -> str:
    formula = tex.removeprefix(r"\(").removesuffix(r"\)")
    spelled = re.sub(r"\\([A-Za-z]+)", lambda command: SYMBOLS.get(command[1], ""), formula)
    return re.sub(r"[{}\\_]", "", spelled)


def _words(tag: Tag) -> str:
    return " ".join(tag.text.split())
