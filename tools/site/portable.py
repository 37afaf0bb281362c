"""A chapter as stock Jupyter shows it: the book's markup becomes plain Markdown."""

import copy
import re
from dataclasses import dataclass, field
from itertools import batched

from nbformat import NotebookNode, v4

HOW_TO_RUN = (
    "*Downloaded this? Run `pip install -r requirements.txt` in the folder that it came in. In "
    "Colab, upload that folder's `requirements.txt` and `.whl` file, and run "
    "`%pip install -r requirements.txt` in a new cell.*"
)
SLIDER = "*Run the next cell to make its slider move.*"
_FENCE = re.compile(
    r"(?ms)^(?P<colons>:{3,})\{(?P<kind>[\w:-]+)\} ?(?P<title>[^\n]*)\n"
    r"(?P<options>(?::\w+:[^\n]*\n)*)"
    r"(?P<body>.*?)^(?P=colons)$"
)
_SOLUTION_MARK = re.compile(r"(?ms)^:::\{solution-(?:start|end)\} ?(\S*)\n.*?^:::$")
_DISPLAY = re.compile(r"(?ms)^\$\$\n?(?P<formula>.*?)\n?\$\$(?: \((?P<label>[\w-]+)\))?$")
_SECTION = re.compile(r'data-section="(?P<label>[\w-]+)"')
_LINK = re.compile(r"\[(?P<words>[^\[\]]*)\]\(#(?P<label>[\w-]+)\)")
#: {role}`words <label>` or {role}`label`.
_ROLE = re.compile(
    r"\{(?P<role>[a-z:]+)\}`(?:(?P<words>[^`]*?) ?<(?P<label>[^`<>]+)>|(?P<bare_label>[^`]+))`"
)
_LABEL_LINE = re.compile(r"(?m)^\([\w-]+\)=\n")
_DEFINITION = re.compile(r"(?m)^(.+)\n: ")


@dataclass(frozen=True)
class Target:
    """What a label is called in the book, and where a notebook can find it, if it can."""

    name: str
    link: str = ""


@dataclass(frozen=True)
class Reference:
    authors: str
    year: str
    entry: str


@dataclass
class Converter:
    """Converts one notebook. `figures` holds its figures' numbers, in order."""

    targets: dict[str, Target]
    references: dict[str, Reference]
    figures: list[str]
    cited: set[str] = field(default_factory=set)

    def notebook(self, source: NotebookNode) -> NotebookNode:
        """The text, then the solutions under a collapsed heading, then the references."""
        text, solutions = self._text_and_solutions(source)
        text[0].source = text[0].source.replace("\n", f"\n\n{HOW_TO_RUN}\n", 1)
        if solutions:
            folded = {"jp-MarkdownHeadingCollapsed": True, "id": "solutions"}
            text += [v4.new_markdown_cell("## Solutions", metadata=folded), *solutions]
        if self.cited:
            entries = sorted(f"- {self.references[key].entry}" for key in self.cited)
            text.append(v4.new_markdown_cell("\n".join(["## References\n", *entries])))
        for number, cell in enumerate(text):
            cell.id = f"cell-{number}"
        metadata = {name: source.metadata[name] for name in ("kernelspec", "language_info")}
        metadata["colab"] = {"collapsed_sections": ["solutions"]}
        return v4.new_notebook(cells=text, metadata=metadata)

    def markdown(self, text: str) -> str:
        """MyST text as the Markdown that every notebook program reads."""
        text = _LABEL_LINE.sub("", text)
        text = _DEFINITION.sub(r"**\1**: ", text)
        text = _DISPLAY.sub(self._equation, text)
        text = _FENCE.sub(self._box, text)
        text = _LINK.sub(lambda link: self._link(link["words"], link["label"]), text)
        return _ROLE.sub(self._role, text).strip()

    def _text_and_solutions(
        self, source: NotebookNode
    ) -> tuple[list[NotebookNode], list[NotebookNode]]:
        text: list[NotebookNode] = []
        solutions: list[NotebookNode] = []
        current = text
        for cell in source.cells:
            if cell.cell_type == "code":
                current.extend(self._code(cell))
                continue
            # Prose comes first and after each mark. A solution's first mark holds its label.
            opening, *rest = _SOLUTION_MARK.split(cell.source)
            current.extend(self._prose(opening))
            for label, prose in batched(rest, 2, strict=True):
                current = solutions if label else text
                if label:
                    current.extend(self._prose(f"### Solution to {self.targets[label].name}"))
                current.extend(self._prose(prose))
        return text, solutions

    def _prose(self, text: str) -> list[NotebookNode]:
        return [v4.new_markdown_cell(self.markdown(text))] if text.strip() else []

    def _code(self, source: NotebookNode) -> list[NotebookNode]:
        """A code cell, with any words that go before or after it. A check is left out."""
        tags = set(source.metadata.get("tags", []))
        if "check" in tags:
            return []
        cell = copy.deepcopy(source)
        for output in cell.outputs:
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = _SECTION.sub(self._href, output.data["text/html"])
        caption = cell.metadata.get("mystnb", {}).get("figure", {}).get("caption")
        number = self.figures.pop(0) if caption and cell.outputs else ""
        cell.metadata = {"tags": ["parameters"]} if "parameters" in tags else {}
        if tags & {"hide-input", "remove-input", "remove-cell"}:
            # Jupyter shows a folded cell's first line, and Colab takes it for a title.
            cell.source = f"# @title Code for {number or 'the display below'}\n{cell.source}"
            cell.metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
        cells = [cell]
        if "explorable" in tags:
            cells.insert(0, v4.new_markdown_cell(SLIDER))
        if caption:
            cells.append(v4.new_markdown_cell(f"**{number}** {self.markdown(caption)}"))
        return cells

    def _href(self, section: re.Match[str]) -> str:
        return f'href="{self.targets[section["label"]].link}"'

    def _equation(self, display: re.Match[str]) -> str:
        # On one line, a formula survives inside a block quotation.
        formula = " ".join(display["formula"].split())
        if display["label"]:
            number = self.targets[display["label"]].name.strip("()")
            formula += r" \tag{" + number + "}"
        return f"$${formula}$$"

    def _box(self, fence: re.Match[str]) -> str:
        heading = fence["title"] or fence["kind"].removeprefix("prf:").capitalize()
        if label := re.search(r":label: (\S+)", fence["options"]):
            name = self.targets[label[1]].name
            heading = f"{name} ({fence['title']})" if fence["title"] else name
        body = _FENCE.sub(self._box, fence["body"]).strip()
        if "dropdown" in fence["options"] or fence["kind"] == "dropdown":
            return f"<details><summary>{heading}</summary>\n\n{body}\n\n</details>"
        lines = f"**{heading}**\n\n{body}".split("\n")
        return "\n".join(f"> {line}".rstrip() for line in lines)

    def _link(self, words: str, label: str) -> str:
        target = self.targets.get(label, Target(label))  # Sphinx reports a missing label
        words = words or target.name
        return f"[{words}]({target.link})" if target.link else words

    def _role(self, match: re.Match[str]) -> str:
        label = match["label"] or match["bare_label"]
        if not match["role"].startswith("cite"):
            return self._link(match["words"] or "", label)
        keys = [key.strip() for key in label.split(",")]
        self.cited.update(self.references.keys() & keys)
        works = [self.references[key] for key in keys if key in self.references]
        if match["role"] == "cite:t":
            return ", ".join(f"{work.authors} ({work.year})" for work in works)
        citations = "; ".join(f"{work.authors}, {work.year}" for work in works)
        return f"({citations})"
