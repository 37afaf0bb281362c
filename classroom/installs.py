"""Take out of a student's code whatever would install or remove a package."""

import ast
import re

from IPython.core.inputtransformer2 import TransformerManager

# An installer and its verb with only options between, as a command or as a list of arguments.
_INSTALL = (
    r"\b(?:pip[\d.]*|uv|conda|mamba|micromamba|poetry|apt|apt-get|brew)"
    r"(?:\.main\(\[|['\",]*\s)(?:[\s'\",]*-[\w=-]+)*[\s'\",]*"
    r"(?:install|uninstall|remove|update|upgrade|add|sync)\b"
)
# IPython also accepts a bare "pip install", with no ! or % before it.
_SHELL_LINE = re.compile(rf"^(?:([ \t]*)(?:\w+ *= *)?[!%](?!%).*?)?{_INSTALL}(?:.*\\\n)*.*", re.M)
_LAUNCHERS = re.compile(r"system|run\w*|call|check_\w+|[Pp]open|get\w*output|_?main")


def without_installs(source: str) -> str:
    """The code with `pass` for each such command. Other code is returned as it is."""
    source = _SHELL_LINE.sub(r"\1pass  # an installation was skipped", source)
    if not re.search(_INSTALL, source):
        return source
    try:
        tree = ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError, ValueError:
        return source
    before = ast.unparse(tree)
    after = ast.unparse(_SkipCalls().visit(tree))
    return source if after == before else after


class _SkipCalls(ast.NodeTransformer):
    def visit_Expr(self, node: ast.stmt) -> ast.stmt:
        return ast.Pass() if any(map(_is_installation, ast.walk(node))) else node

    visit_Assign = visit_Expr


def _is_installation(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    function = ast.unparse(node.func).rpartition(".")[2]
    text = ast.unparse(node).replace("\\n", " ")
    return bool(_LAUNCHERS.fullmatch(function) and re.search(_INSTALL, text))
