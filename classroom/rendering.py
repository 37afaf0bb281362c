"""Turn cells and outputs into HTML that runs nothing and loads nothing."""

import re
from base64 import b64encode
from html import escape
from typing import Any
from urllib.parse import quote

from latex2mathml.converter import convert
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from turbohtml.clean import Policy, sanitize

_TAGS = """
    p div span br hr pre code blockquote b i u s em strong del sub sup small img
    h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption thead tbody tfoot tr th td
    math mrow mi mn mo mtext mspace mstyle mpadded mphantom menclose mfrac msqrt mroot
    msub msup msubsup munder mover munderover mtable mtr mtd
"""
_ATTRIBUTES = """
    src alt start colspan rowspan display displaystyle mathvariant linethickness columnalign
    stretchy fence form accent movablelimits minsize maxsize lspace rspace width
"""
#: The only pictures that are shown: those spelt out in the page, and those in our own folder.
_OWN_PICTURE = re.compile(r"data:image/|images/[0-9a-f]{12}\.[a-z]+$")
#: The tags that count inside a sentence. Elsewhere, as in "i<p and q>j", the < is only a sign.
_INLINE_TAG = re.compile(r"</?(br|sub|sup) ?/?>|<img ")
_DEFINES_A_MACRO = re.compile(r"\\(def|(re)?newcommand|(re)?newenvironment)")


def cell_html(cell: dict[str, Any]) -> str:
    """A cell of Markdown, or one of code with its outputs."""
    if cell["cell_type"] == "code":
        return _preformatted(cell["source"], "code") + outputs_html(cell.get("outputs", []))
    text = cell["source"]
    for name, bundle in cell.get("attachments", {}).items():
        spellings = f"{re.escape(name)}|{re.escape(quote(name))}"
        for kind, data in bundle.items():
            pieces = re.split(rf"attachment:(?:{spellings})(?![\w.-])", text)
            text = _data_address(kind, data).join(pieces)
    return markdown_html(text)


def markdown_html(text: str) -> str:
    """Markdown as Jupyter reads it. Any tag that could act is shown as the text that it is."""
    return _harmless(MarkdownWithMath(_Renderer(escape=False)).render(text))


def outputs_html(outputs: list[dict[str, Any]]) -> str:
    """What a cell printed or drew, each in the richest form that is safe."""
    return "".join(map(_output_html, outputs))


def _output_html(output: dict[str, Any]) -> str:
    if output["output_type"] == "stream":
        return _preformatted(output["text"], "output")
    if output["output_type"] == "error":
        return _preformatted(f"{output['ename']}: {output['evalue']}", "output")
    data = output["data"]
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            is_text = kind == "image/svg+xml"
            encoded = b64encode(data[kind].encode()).decode() if is_text else data[kind]
            return f'<img src="{escape(_data_address(kind, encoded))}" alt="A figure">'
    if "text/html" in data:
        return _harmless(data["text/html"])
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return markdown_html(data[kind])
    return _preformatted(data.get("text/plain", ""), "output")


def _preformatted(text: str, kind: str) -> str:
    return f'<pre class="{kind}">{escape(strip_ansi(text))}</pre>'


def _data_address(kind: str, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"


def _harmless(html: str) -> str:
    policy = Policy(
        tags=frozenset(_TAGS.split()),
        attributes={"*": frozenset(_ATTRIBUTES.split())},
        url_schemes=frozenset({"data"}),
        attribute_filter=_without_outside_pictures,
        remove_with_content=frozenset({"style"}),  # pandas puts one before each table
    )
    return sanitize(html, policy)


def _without_outside_pictures(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "src" and not _OWN_PICTURE.match(value) else value


def _mathml(latex: str, display: str) -> str:
    """The formula as MathML, which browsers draw with no script, or else as it was typed."""
    as_typed = f"<code>{escape(latex)}</code>"
    # This runs outside the sandbox, and a macro can expand without end.
    if _DEFINES_A_MACRO.search(latex):
        return as_typed
    try:
        # The converter knows `aligned` only by its other name.
        return convert(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # its errors share no other base class
        return as_typed


class _Renderer(IPythonRenderer):
    """nbconvert's Markdown, with MathML for formulas and plain text for addresses."""

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return f"<h4>{text}</h4>"  # the page's own headings stand above

    def inline_html(self, html: str) -> str:
        return html if _INLINE_TAG.match(html) else escape(html)

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if _OWN_PICTURE.match(url):
            return f'<img src="{escape(url)}" alt="A pasted picture">'
        return f"<em>[a picture that was not handed in: {escape(url)}]</em>"
