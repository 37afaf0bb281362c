"""Last touches to each page's HTML."""

from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from tools.site import api

RUN_LINE = (
    '<p class="run-line">To run this page, <a href="{own}">download its notebook</a> with the '
    'package, for a laptop or Colab (<a href="{how}#run-without-a-clone">how</a>).</p>'
)
PRINT_BUTTON = {
    "type": "javascript",
    "label": "print-button",
    "javascript": "window.print()",
    "tooltip": "Print",
    "icon": "fas fa-print",
}
DOWNLOAD_BUTTON = {
    "type": "link",
    "label": "download-button",
    "tooltip": "Download the notebook",
    "icon": "fas fa-download",
}


def finish_page(app: Sphinx, name: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    """Say how to run a notebook, link its code and outputs, and let solutions unfold."""
    if doctree is None:
        return
    body = BeautifulSoup(context["body"], "html.parser")
    for link in body.select(".solution > .admonition-title a"):
        link.unwrap()
    # A cell's output cannot use the book's cross-references, so it names a label instead.
    for link in body.select("a[data-section]"):
        page, anchor = app.env.domaindata["std"]["anonlabels"][link["data-section"]]
        link["href"] = f"{context['pathto'](page)}#{anchor}"
    api.link_names(body, context["pathto"]("book/api"))
    if name == "book/api":
        api.add_index(body)
    buttons = [PRINT_BUTTON]
    if name.startswith("notebooks/") and body.h1:
        download = context["pathto"](f"downloads/{Path(name).name}.zip", 1)
        line = RUN_LINE.format(own=download, how=context["pathto"]("book/getting-started"))
        body.h1.insert_after(BeautifulSoup(line, "html.parser"))
        buttons.insert(0, DOWNLOAD_BUTTON | {"url": download})
    context["body"] = str(body)
    context["header_buttons"] = [button | {"classes": "pst-navbar-icon"} for button in buttons]


def built_articles(app: Sphinx) -> dict[str, Tag]:
    """The text of every built page, in the order of the table of contents."""
    articles = {}
    for name in app.env.collect_relations():
        page = BeautifulSoup((app.outdir / f"{name}.html").read_bytes(), "html.parser")
        articles[name] = page.select("article.bd-article")[0]
    return articles
