"""Where each part of the extension joins the build."""

from typing import Any

from sphinx.application import Sphinx

from tools.site import api, downloads, pages, search, slides


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("autodoc-process-docstring", api.complete_docstring)
    app.connect("autodoc-process-signature", api.name_defaults)
    app.connect("html-page-context", pages.finish_page, priority=600)
    app.connect("build-finished", _write_extras)
    return {"parallel_read_safe": True}


def _write_extras(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        articles = pages.built_articles(app)
        downloads.write(app, articles)
        search.write_index(app, articles)
        slides.write(app, articles)
