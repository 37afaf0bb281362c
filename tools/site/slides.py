"""Slide decks for lectures, which take their figures, tables and equations from the built book."""

import copy
import re
from html import escape
from typing import NamedTuple
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from tools.notebooks import ROOT

SOURCES = sorted((ROOT / "book/lectures").glob("*.md"))
MINUTES = 50
#: From a deck to the top of the site.
UP = "../../"
PAGE = """<!doctype html>
<html lang="en-GB" data-theme="light">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="{up}_static/pygments.css">
<link rel="stylesheet" href="{up}_static/slides.css">
<script defer src="{up}_static/slides.js"></script>
<script defer src="{up}_static/mathjax/tex-chtml.js"></script>
</head>
<body>
{slides}
</body>
</html>
"""
SLIDE = """<section class="slide" id="slide-{number}">
{body}
<footer><a href="../lectures.html">{name}</a><span>{part}</span>{number} / {count}</footer>
</section>"""


class Place(NamedTuple):
    """Where a label is in the built book."""

    page: str
    article: Tag
    tag: Tag


def write(app: Sphinx, articles: dict[str, Tag]) -> None:
    """Write each deck beside the page that lists them."""
    folder = app.outdir / "book/lectures"
    folder.mkdir(exist_ok=True)
    labels = places(articles)
    for number, source in enumerate(SOURCES, 1):
        try:
            html = deck(f"Lecture {number}", source.read_text("utf-8"), labels)
        except ValueError as error:
            raise ExtensionError(f"{source.relative_to(ROOT)}: {error}") from None
        (folder / f"{source.stem}.html").write_text(html, "utf-8")


def places(articles: dict[str, Tag]) -> dict[str, Place]:
    found = {}
    for name, article in articles.items():
        for tag in article.find_all(id=True):
            label = str(tag["id"]).removeprefix("equation-")
            found[label] = Place(f"{name}.html", article, tag)
    return found


def deck(name: str, source: str, labels: dict[str, Place]) -> str:
    """One deck as a page of HTML. The lectures page describes the form of `source`."""
    text = _parse(source)
    for image in text.select("p > img"):
        item = _borrow(str(image["src"]), str(image["alt"]), labels)
        image.find_parents("p")[0].replace_with(item)
    for answer in text.find_all("blockquote"):
        answer.name = "details"
        answer.insert(0, _html("<summary>Answer</summary>"))
    (title, opening), *rest = _sections(text)
    plan = _plan([heading.text for heading, _ in rest if heading.name == "h1"])
    # Each slide is the part that it belongs to, and its body.
    slides = [("", f"{title}{opening}"), ("", plan)]
    part = ""
    for heading, body in rest:
        if heading.name == "h1":
            part = escape(heading.text)
        else:
            slides.append((part, f"{heading}{body}"))
    html = []
    for number, (part, body) in enumerate(slides, 1):
        html.append(SLIDE.format(number=number, body=body, name=name, part=part, count=len(slides)))
    return PAGE.format(title=escape(f"{name}: {title.text}"), up=UP, slides="\n".join(html))


def _html(text: str) -> BeautifulSoup:
    return BeautifulSoup(text, "html.parser")


def _parse(source: str) -> BeautifulSoup:
    markdown = MarkdownIt(options_update={"highlight": _coloured, "typographer": True})
    markdown.enable("smartquotes")
    markdown.use(dollarmath_plugin, renderer=lambda tex, _: rf"\({escape(tex)}\)")
    return _html(markdown.render(source))


def _coloured(code: str, language: str, _: str) -> str:
    spans = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    return f'<pre class="highlight">{spans}</pre>'


def _sections(text: BeautifulSoup) -> list[tuple[Tag, str]]:
    """Each heading, with the HTML that follows it."""
    sections: list[tuple[Tag, list[str]]] = []
    for tag in text.find_all(recursive=False):
        if tag.name in ("h1", "h2"):
            sections.append((tag, []))
        else:
            sections[-1][1].append(str(tag))
    return [(heading, "".join(body)) for heading, body in sections]


def _plan(parts: list[str]) -> str:
    rows = []
    clock = 0
    for part in parts:
        timed = re.fullmatch(r"(?P<title>.+) \((?P<minutes>\d+) min\)", part)
        if not timed:
            raise ValueError(f"the part {part!r} must end with its length, as in '(5 min)'")
        start = clock
        clock += int(timed["minutes"])
        rows.append(f"<tr><td>{start}–{clock} min</td><th>{escape(timed['title'])}</th></tr>")
    if clock != MINUTES:
        raise ValueError(f"the parts take {clock} minutes, and a lecture has {MINUTES}")
    return f'<h2>Plan</h2><table class="plan">{"".join(rows)}</table>'


def _borrow(label: str, words: str, labels: dict[str, Place]) -> Tag:
    """A copy of one item of a chapter, whose number links back to it."""
    place = labels.get(label)
    found = _matches(place, words) if place else []
    if len(found) != 1:
        raise ValueError(f"![{words}]({label}) matches {len(found)} items of the book, not one")
    original = found[0]
    page, article, _ = labels[label]
    item = _core_path(original, article) if words == "Core path" else copy.copy(original)
    for link in item.select(".headerlink"):
        link.decompose()
    for attribute in ("href", "src"):
        for tag in item.select(f"[{attribute}]"):
            url = str(tag[attribute])
            if not url.startswith(("data:", "http")):
                tag[attribute] = UP + urljoin(page, url)
    anchor = original.get("id") or original.find_parents("section")[0]["id"]
    for number in item.select(".caption-number, .eqno, .table-caption"):
        number.string = number.text
        number.contents[0].wrap(_html("").new_tag("a", href=f"{UP}{page}#{anchor}"))
    if rows := len(item.select("tr")):
        item["style"] = f"--rows: {rows}"
    return item


def _matches(place: Place, words: str) -> list[Tag]:
    if not words:
        return [place.tag]
    if words == "slider":
        return list(place.article.find_all(class_="explorable"))
    if words == "Core path":
        return [tag for tag in place.article.find_all("strong") if tag.text == "Core path:"]
    # A table is known by its caption, since its number moves when another is added.
    captions = place.article.find_all(class_="table-caption")
    return [caption.find_parents("div")[0] for caption in captions if words in caption.text]


def _core_path(start: Tag, article: Tag) -> Tag:
    title = escape(article.select("h1")[0].text.rstrip("#"))
    sentence = "".join(map(str, start.next_siblings))
    paragraph = f'<p><a href=""><strong>{title}</strong></a><br>{start}{sentence}</p>'
    return _html(paragraph).select("p")[0]
