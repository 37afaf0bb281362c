"""The site's pages as one HTML document, with contents in front and solutions at the back."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urljoin

import yaml
from bs4 import BeautifulSoup, Tag
from jinja2 import Template

from tools.notebooks import ROOT, SITE

TEMPLATE = Template(Path(__file__).with_name("book.html").read_text("utf-8"), autoescape=True)


@dataclass(frozen=True)
class Entry:
    """A line of the contents, and a bookmark: a part, a chapter or a section."""

    title: str
    anchor: str
    children: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class Book:
    title: str
    author: str
    html: str
    contents: list[Entry]


def table_of_contents() -> dict[str, list[str]]:
    """The pages of each part. Those of the part with no caption stand alone."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    parts = {"": [toc["root"]]}
    for part in toc["parts"]:
        parts[part["caption"]] = [page["file"] for page in part["chapters"]]
    return parts


def bind(parts: dict[str, list[str]]) -> Book:
    """Join the named pages, with their links leading to one another."""
    paths = {name: SITE / f"{name}.html" for part in parts.values() for name in part}
    pages = {name: _read(path) for name, path in paths.items()}
    articles = {name: page.select("article.bd-article")[0] for name, page in pages.items()}
    _join_links({paths[name].as_uri(): article for name, article in articles.items()})

    contents: list[Entry] = []
    for caption, names in parts.items():
        chapters = [_chapter(articles[name]) for name in names]
        if caption:
            contents.append(Entry(caption, chapters[0].anchor, chapters))
        else:
            contents += chapters
    solutions = _gather_solutions(list(articles.values()))
    contents.append(_chapter(solutions))

    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    html = TEMPLATE.render(
        config=config,
        head=_styles_and_mathjax(list(pages.values())),
        picture=(SITE / "_static/temporal-network.svg").as_uri(),
        contents=contents,
        articles=[(_chapter(page).title, page) for page in (*articles.values(), solutions)],
    )
    return Book(config["title"], config["author"], html, contents)


def _html(text: str) -> BeautifulSoup:
    return BeautifulSoup(text, "html.parser")


def _read(path: Path) -> BeautifulSoup:
    """A page with whole addresses, without its controls, and with its folded notes open."""
    page = _html(path.read_text("utf-8"))
    for tag in page.select(".bd-sidebar-primary, .headerlink, .run-line, details.hide"):
        tag.extract()
    for attribute in ("href", "src"):
        for tag in page.select(f"[{attribute}]"):
            tag[attribute] = urljoin(path.as_uri(), str(tag[attribute]))
    for note in page.select("details"):
        note["open"] = ""
    for index in page.select("#api-index"):
        index["class"] = "index"
        for link in index.select("a"):
            link["class"] = "page-of"
    return page


def _styles_and_mathjax(pages: list[BeautifulSoup]) -> list[str]:
    wanted = "link[rel=stylesheet], script[src*=mathjax], script:-soup-contains('window.MathJax =')"
    tags = []
    for page in pages:
        tags += [str(tag) for tag in page.select(wanted)]
    return list(dict.fromkeys(tags))


def _join_links(articles: dict[str, Tag]) -> None:
    """Make links lead within the one document. A link to what is not printed becomes plain text."""
    anchors = _rename_anchors(articles)
    for article in articles.values():
        for link in article.select("a[href^='file:']"):
            address = unquote(str(link["href"])).rstrip("#")
            if address in anchors:
                link["href"] = f"#{anchors[address]}"
            else:
                link.unwrap()


def _rename_anchors(articles: dict[str, Tag]) -> dict[str, str]:
    """Give every anchor a name of its own, and map the old addresses to the new names."""
    anchors = {}
    numbers = count()
    for address, article in articles.items():
        for tag in article.select("[id]"):
            place = _place_for_anchor(tag)
            old = tag.attrs.pop("id")
            new = place.attrs.setdefault("id", f"at-{next(numbers)}")
            anchors[f"{unquote(address)}#{old}"] = str(new)
        anchors[unquote(address)] = str(article.select("h1")[0]["id"])
    return anchors


def _place_for_anchor(tag: Tag) -> Tag:
    """A section's anchor moves to its heading, since the section may open on the page before."""
    section = tag.parent if tag.name == "span" and tag.parent else tag
    heading = section.select_one(":scope > :is(h1, h2, h3)")
    if heading and tag not in heading.find_next_siblings("span"):
        return heading
    return tag


def _chapter(article: Tag) -> Entry:
    sections = [Entry(heading.text, str(heading["id"])) for heading in article.select("h2[id]")]
    heading = article.select("h1")[0]
    return Entry(heading.text, str(heading["id"]), sections)


def _gather_solutions(articles: list[Tag]) -> Tag:
    """Move the solutions to a chapter of their own, and point each pair at one another."""
    soup = _html('<article class="bd-article"><h1 id="solutions">Solutions</h1></article>')
    back = soup.select("article")[0]
    for article in articles:
        chapter = _chapter(article)
        solutions = article.select(".solution")
        if solutions:
            back.append(soup.new_tag("h2", id=f"solutions-{chapter.anchor}", string=chapter.title))
        for solution in solutions:
            exercise = solution.find_all_previous(class_="exercise", limit=1)[0]
            _point_at(exercise, solution, "solution")
            _point_at(solution, exercise, "exercise")
            back.append(solution)
    return back


def _point_at(box: Tag, other: Tag, words: str) -> None:
    link = f'<a class="page-of" href="#{other["id"]}">{words} on page </a>'
    box.select(".admonition-title")[0].append(_html(link))
