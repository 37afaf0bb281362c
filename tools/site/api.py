"""What makes the API page a reference: parameters, runnable examples, an index and links."""

import builtins
import doctest
import inspect
import pkgutil
import re
import symtable
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.util import logging

from tools.notebooks import ROOT
from tools.site.chapters import chapter_of

PAGE = (ROOT / "book/api.md").read_text("utf-8")
HIDDEN_SIGNATURES = set(re.findall(r"autoclass:: (\w+)\(\)", PAGE))


def complete_docstring(
    _: Sphinx, what: str, name: str, thing: Any, __: Any, lines: list[str]
) -> None:
    """Add the chapter and the imports that the examples need, and ask for any missing parameter."""
    if what not in ("function", "class", "method"):
        return
    text = "\n".join(lines)
    for parameter in _parameters(thing):
        if f":param {parameter}:" not in text:
            logging.getLogger(__name__).warning(f"the docstring of {name} lacks {parameter}")

    description, prompt, examples = text.partition(">>>")
    parts = [description.rstrip()]
    if what != "method" and (chapter := chapter_of(name)):
        if ":param" not in text:
            parts.append("")  # a list of fields starts after a blank line
        parts.append(f":In the book: :ref:`{chapter}`")
    parts += ["", *_imports(text, thing), prompt + examples]
    lines[:] = "\n".join(parts).split("\n")


def name_defaults(*arguments: Any) -> tuple[str, str] | None:
    """Show a default that is a function by its name."""
    *_, signature, returns = arguments
    return signature and (re.sub(r"<function (\w+)>", r"\1", signature), returns)


def _parameters(thing: Any) -> list[str]:
    if getattr(thing, "__name__", "") not in HIDDEN_SIGNATURES:
        with suppress(ValueError):
            names = inspect.signature(thing).parameters
            return [name for name in names if name != "self" and not name.startswith("_")]
    return []


def _imports(docstring: str, thing: Any) -> Iterator[str]:
    """A doctest sees its module's names; a reader who pastes it needs them imported."""
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(docstring))
    scope = symtable.symtable(code, "example", "exec")
    bound = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
    used = {name for table in (scope, *scope.get_children()) for name in table.get_identifiers()}
    module = vars(sys.modules[thing.__module__])
    for name in sorted(used & module.keys() - bound - vars(builtins).keys()):
        value = module[name]
        if inspect.ismodule(value):
            yield f">>> import {value.__name__} as {name}"
        else:
            homes = ("tempnet", ".".join(thing.__module__.split(".")[:2]), value.__module__)
            home = next(h for h in homes if getattr(sys.modules[h], name, None) is value)
            yield f">>> from {home} import {name}"


def add_index(body: BeautifulSoup) -> None:
    """Fill the page's index with every function and class, in alphabetical order."""
    entries = body.select("dl.function > dt[id], dl.class > dt[id]")
    for name in sorted((str(e["id"]) for e in entries), key=lambda n: n.split(".")[-1].lower()):
        link = body.new_tag("a", href=f"#{name}", string=name.split(".")[-1])
        body.select("#api-index")[0].extend([link, " "])


def link_names(body: BeautifulSoup, api_page: str) -> None:
    """Turn each documented `tn.` name in a page's code into a link to its entry."""
    entries = {id(pkgutil.resolve_name(":".join(path))): ".".join(path) for path in documented()}
    for start in body.select(".cell_input span.n"):
        parts: list[Tag] = [start]
        while start.text == "tn" and (dot := parts[-1].next_sibling) and dot.text == ".":
            parts += parts[-1].find_next_siblings("span", limit=2)
            with suppress(AttributeError, ImportError):
                name = "tempnet:" + "".join(part.text for part in parts[2:])
                if entry := entries.get(id(pkgutil.resolve_name(name))):
                    parts[-1].wrap(body.new_tag("a", href=f"{api_page}#{entry}"))
                    break


def documented() -> Iterator[tuple[str, str]]:
    """The module and name of each function and class on the API page."""
    module = ""
    for directive, name in re.findall(r"\.\. (\w+):: ([\w.]+)", PAGE):
        if directive == "currentmodule":
            module = name
        else:
            yield module, name
