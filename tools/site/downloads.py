"""What the site offers for download: each notebook with the package, and all of them at once."""

import re
import shutil
import zipfile
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from bs4 import Tag
from hatchling.builders.wheel import WheelBuilder
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx

from tools.notebooks import CONTENTS, PORTABLE, ROOT
from tools.site.portable import HOW_TO_RUN, Converter, Reference, Target


def write(app: Sphinx, articles: dict[str, Tag]) -> None:
    """Fill the site's `downloads` folder, and the folder that `make lab` copies from."""
    folder = app.outdir / "downloads"
    for stale in (folder, PORTABLE):
        shutil.rmtree(stale, ignore_errors=True)
    shutil.copytree(
        ROOT / "notebooks/assignments",
        PORTABLE / "assignments",
        ignore=shutil.ignore_patterns("source", ".*"),
    )
    chapters = {name: page for name, page in articles.items() if name.startswith("notebooks/")}
    targets = _targets(app, articles)
    references = _references(app, articles)
    for name, page in chapters.items():
        figures = [number.text.strip() for number in page.select("figure .caption-number")]
        source = nbformat.read(ROOT / f"{name}.ipynb", 4)
        notebook = Converter(targets, references, figures).notebook(source)
        nbformat.write(notebook, PORTABLE / _file(name))
    nbformat.write(_contents(app.config.html_title, chapters), PORTABLE / CONTENTS)
    _write_bundles(folder, list(chapters))


def _write_bundles(folder: Path, chapters: list[str]) -> None:
    """A zip for each chapter and one for all the notebooks, each with the package's wheel."""
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    wheel = Path(built)
    bundles = {Path(name).name: [PORTABLE / _file(name)] for name in chapters}
    bundles["all-notebooks"] = sorted(PORTABLE.rglob("*.ipynb"))
    for stem, files in bundles.items():
        with zipfile.ZipFile(folder / f"{stem}.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
            bundle.write(wheel, wheel.name)
            bundle.writestr("requirements.txt", f"./{wheel.name}[notebooks]\n")
            for file in files:
                bundle.write(file, file.relative_to(PORTABLE))


def _file(name: str) -> str:
    return f"{Path(name).name}.ipynb"


def _title(heading: Tag) -> str:
    return re.sub(r"^\d+\. ", "", heading.text.rstrip("#").strip())


def _targets(app: Sphinx, articles: dict[str, Tag]) -> dict[str, Target]:
    """Every label, with the number or title that the site prints for it."""
    targets = {}
    for name, page in articles.items():
        for heading in page.select("section > :is(h1, h2, h3)"):
            target = Target(_title(heading), _link_to(name, heading))
            for anchor in (heading.parent, *heading.find_previous_siblings("span")):
                if anchor:
                    targets[f"{name}#{anchor.get('id')}"] = target
        for number in page.select(".caption-number, .eqno"):
            if owner := number.find_parent(id=True):
                targets[str(owner["id"]).removeprefix("equation-")] = Target(_title(number))
    for label, (name, anchor_id, _) in app.env.domaindata["std"]["labels"].items():
        if f"{name}#{anchor_id}" in targets:
            targets[label] = targets[f"{name}#{anchor_id}"]
    return targets


def _link_to(name: str, heading: Tag) -> str:
    """How a notebook links to a heading. It cannot link to a page that is not a notebook."""
    if not name.startswith("notebooks/"):
        return ""
    if heading.name == "h1":
        return _file(name)
    return _file(name) + "#" + quote(_title(heading).replace(" ", "-"))


def _references(app: Sphinx, articles: dict[str, Tag]) -> dict[str, Reference]:
    references = {}
    domain: Any = app.env.get_domain("cite")
    for citation in domain.citations:
        entry = articles["book/bibliography"].select(f"#{citation.citation_id} p")[0]
        people = citation.entry.persons.get("author") or citation.entry.persons["editor"]
        names = [_surname(person) for person in people]
        authors = " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
        year = citation.entry.fields["year"]
        references[citation.key] = Reference(authors, year, " ".join(entry.text.split()))
    return references


def _surname(person: Any) -> str:
    return " ".join(str(word) for word in person.rich_prelast_names + person.rich_last_names)


def _contents(title: str, chapters: dict[str, Tag]) -> NotebookNode:
    lines = [f"# {title}\n\n{HOW_TO_RUN}"]
    for folder, names in groupby(chapters, key=lambda name: Path(name).parent.name):
        part = folder.lstrip("0123456789-").replace("-", " ").capitalize()
        lines.append(f"\n**{part}**\n")
        for name in names:
            number = re.match(r"\d+", Path(name).name)
            prefix = f"Chapter {int(number[0])}: " if number else ""
            heading = _title(chapters[name].select("h1")[0])
            lines.append(f"- [{prefix}{heading}]({_file(name)})")
    lines.append("\n**Assignments**\n")
    for path in sorted(PORTABLE.glob("assignments/*.ipynb")):
        opening = nbformat.read(path, 4).cells[0].source
        heading = opening.splitlines()[0].lstrip("# ")
        lines.append(f"- [{heading}](assignments/{path.name})")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cell = v4.new_markdown_cell("\n".join(lines), id="contents")
    return v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
