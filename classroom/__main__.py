"""python -m classroom release|solutions|grade"""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from classroom.paths import RELEASED, SOURCES

# nbgrader takes seconds to load, so each command imports what it needs and --help stays quick.

EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
sources_option = click.option(
    "--sources",
    type=EXISTING_FOLDER,
    help="The source notebooks and seed.txt.  [default: notebooks/assignments/source]",
)


class Commands(click.Group):
    """Reports a user's mistake in one line, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if not (find_spec("nbgrader") and find_spec("latex2mathml")):
            raise click.ClickException("this needs `pip install -r requirements-instructor.txt`")
        try:
            return super().invoke(ctx)
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
def main() -> None:
    """Release the book's assignments, and grade what comes back."""


def _write_copies(sources: Path | None, out: Path | None, usual: Path, *, solved: bool) -> None:
    from classroom.commands import write_copies

    if out is None and sources and sources.resolve() != SOURCES:
        raise ValueError(f"name a folder with --out: these copies would replace those in {usual}")
    for path in write_copies(sources or SOURCES, out or usual, solved=solved):
        click.echo(path)


@main.command()
@sources_option
@click.option("--out", type=FOLDER, help="Needed with --sources.  [default: notebooks/assignments]")
def release(sources: Path | None, out: Path | None) -> None:
    """Write the student copies: no solutions, no hidden tests."""
    _write_copies(sources, out, RELEASED, solved=False)


@main.command()
@sources_option
@click.option("--out", type=FOLDER, help="Needed with --sources.  [default: solutions]")
def solutions(sources: Path | None, out: Path | None) -> None:
    """Write the model answers, without the hidden tests."""
    _write_copies(sources, out, Path("solutions"), solved=True)


@main.command(epilog="Example: python -m classroom grade 3 submissions/week-3.zip")
@click.argument("assignment")
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@sources_option
@click.option("--out", type=FOLDER, default="grades", show_default=True)
@click.option(
    "--timeout", type=click.IntRange(1), help="Seconds for a cell.  [default: as last time, or 60]"
)
@click.option(
    "--jobs", type=click.IntRange(1), default=1, show_default=True, help="Notebooks run at once."
)
@click.option("--revised", is_flag=True, help="You changed the source after handing it out.")
@click.option("--same-class", is_flag=True, help="These students belong with those in OUT.")
@click.option(
    "--no-sandbox", is_flag=True, help="Run students' code as you, with your files and network."
)
def grade(
    assignment: str,
    submissions: Path,
    sources: Path | None,
    out: Path,
    timeout: int | None,
    jobs: int,
    revised: bool,
    same_class: bool,
    no_sandbox: bool,
) -> None:
    """Grade SUBMISSIONS for ASSIGNMENT, a number or a name.

    SUBMISSIONS is a Canvas or Moodle download, zipped or not, or a folder with a subfolder or a
    file for each student. Their code runs in a sandbox, which needs bubblewrap. Enter manual
    marks in OUT/ASSIGNMENT/marks.csv, then run this again.
    """
    from classroom.assignments import find_assignment
    from classroom.commands import grade_folder

    chosen = find_assignment(assignment, sources or SOURCES)
    out /= chosen.name
    results, unused = grade_folder(
        chosen,
        submissions,
        out,
        timeout=timeout,
        n_jobs=jobs,
        named_sources=sources is not None,
        revised=revised,
        same_class=same_class,
        sandbox=not no_sandbox,
    )
    tell = partial(click.echo, err=True)
    flagged = [result for result in results if result.flags]
    for result in flagged:
        for text in result.flags:
            tell(f"{result.student.label}: {text}")
    for name in unused:
        tell(f"{name}: has marks in marks.csv but no submission to match; they were kept")
    tell(f"Graded with the tests and the seed in {chosen.path.parent}.")
    tell(f"Students: {len(results)}. Flagged: {len(flagged)}.")
    waiting = sum(item.mark is None for result in results for item in result.items)
    if waiting:
        tell(f"Marks pending: {waiting}. Enter them in {out / 'marks.csv'} and run again.")
    click.echo(out / "grades.csv")


if __name__ == "__main__":
    main(prog_name="python -m classroom")
