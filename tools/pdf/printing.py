"""Print the bound book, with its page numbers and bookmarks."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page
from pypdf import PdfReader, PdfWriter

from tools.pdf.binding import Book, Entry

TYPESET = """async () => {
    await MathJax.startup.promise;
    await Promise.allSettled([...document.fonts].map(font => font.load()));
}"""
NUMBER_LINKS = """pages => document.querySelectorAll("a.page-of").forEach(
    link => link.dataset.page = pages[link.hash.slice(1)] + 1
)"""


def print_book(browser: Browser, book: Book, target: Path) -> int:
    """Write the PDF, and return the number of its pages."""
    with TemporaryDirectory() as folder, browser.new_page() as page:
        source = Path(folder, "book.html")
        source.write_text(book.html, "utf-8")
        page.emulate_media(media="print")
        page.goto(source.as_uri(), timeout=0)
        page.evaluate(TYPESET)
        printed = _print_numbered(page)
    pdf = PdfWriter(printed, incremental=True)
    _bookmark(pdf, book.contents, _anchor_pages(printed))
    pdf.add_metadata({"/Title": book.title, "/Author": book.author})
    pdf.page_mode = "/UseOutlines"
    pdf.write(target)
    return len(pdf.pages)


def _print_numbered(page: Page) -> PdfReader:
    """Only printing shows where an anchor falls, so print until the page numbers hold."""
    claimed: dict[str, Any] = {}
    for _ in range(5):
        pdf = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True, print_background=True)))
        actual = _anchor_pages(pdf)
        if actual == claimed:
            return pdf
        page.evaluate(NUMBER_LINKS, actual)
        claimed = actual
    raise RuntimeError("the book's page numbers do not settle")


def _anchor_pages(pdf: PdfReader) -> dict[str, Any]:
    places = pdf.named_destinations.items()
    return {name.lstrip("/"): pdf.get_destination_page_number(place) for name, place in places}


def _bookmark(
    pdf: PdfWriter, entries: list[Entry], pages: dict[str, Any], parent: Any = None
) -> None:
    for entry in entries:
        mark = pdf.add_outline_item(
            title=entry.title, page_number=pages[entry.anchor], parent=parent, is_open=not parent
        )
        _bookmark(pdf, entry.children, pages, mark)
