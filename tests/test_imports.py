"""Imports point one way, as the contributing page draws them."""

import ast
import graphlib

import pytest

from tools.notebooks import ROOT

#: A part may import from its own layer and from those before it.
LAYERS = [
    "_internal",
    "reading",
    "network graphs blockwise datasets toys convert",
    "indices forecasting evidence centrality spreading journeys shuffles eigenvector",
    "evaluation",
    "replication plots",
    "cli __main__",
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "tempnet").rglob("*.py")
}


def layer(module):
    return LAYER[module.split(".")[1]]


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module in FILES:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


TREES = {name: ast.parse(path.read_text("utf-8")) for name, path in FILES.items()}
AT_LOAD = {name: set(imported(tree.body)) for name, tree in TREES.items()}


def test_there_is_no_circle():
    assert len(list(graphlib.TopologicalSorter(AT_LOAD).static_order())) == len(FILES)


# The command line imports late so that --help is quick.
@pytest.mark.parametrize("name", [n for n in FILES if "." in n and not n.startswith("tempnet.cli")])
def test_no_import_points_right_or_hides_in_a_function(name):
    for function in ast.walk(TREES[name]):
        if isinstance(function, ast.FunctionDef):
            assert not list(imported(ast.walk(function)))
    assert not [other for other in AT_LOAD[name] if layer(other) > layer(name)]
