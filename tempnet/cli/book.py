"""The commands that serve the book: its scorecard and its datasets."""

from __future__ import annotations

import os
import shutil
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

import tempnet as tn
from tempnet._internal.names import look_up
from tempnet._internal.progress import progress
from tempnet.cli.output import note, show

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("papers", nargs=-1, metavar="[PAPER]...")
@click.option(
    "--verdict",
    "verdicts",
    multiple=True,
    metavar="WORDS",
    help="List only the claims with this verdict, such as not-reproduced. May be repeated.",
)
def replicate(papers: tuple[str, ...], verdicts: tuple[str, ...]) -> None:
    """Recompute and judge the papers' claims.

    PAPER is oesmnie, evidence or osam; the default is all three, which takes a minute or two.
    The exit code is 1 if a dataset was missing or a check broke, whatever the verdicts.

    \b
    Examples:
      tempnet replicate osam > osam.csv
      tempnet replicate oesmnie --verdict not-reproduced --verdict not-checkable
    """
    import pandas as pd

    known = {verdict.value: verdict.value for verdict in tn.replication.Verdict}
    wanted = [look_up(words.replace("-", " "), known, "verdict") for words in verdicts or known]
    card = pd.concat(_judged(tn.replication.claims_of(*papers)), ignore_index=True)
    chosen = card[card["verdict"].isin(wanted)]
    show(chosen, _readable(chosen))
    for (paper, kind), rows in card.groupby(["paper", "kind"], sort=False):
        counts = rows["verdict"].value_counts()
        note(f"{paper}, {kind}: {', '.join(f'{counts[v]} {v}' for v in known if v in counts)}.")
    missing = card[card["note"].str.startswith(tn.replication.MISSING_DATA)]
    for reason, rows in missing.groupby("note", sort=False):
        note(f"\n{reason}")
        for paper, where, claim in rows[["paper", "where", "claim"]].itertuples(index=False):
            note(f"  {paper}, {where}: {claim}")
    if len(missing):
        raise ValueError(f"{len(missing)} of the claims went unchecked for want of a dataset")
    if broken := (card["verdict"] == "error").sum():
        raise ValueError(f"{broken} of the checks broke: --verdict error lists them")


def _judged(claims: list[tn.replication.Claim]) -> Iterator[pd.DataFrame]:
    """Each claim's row. Once a download has failed, the others use what is on disk."""
    was_online = not os.environ.get("TEMPNET_OFFLINE")
    try:
        for claim in progress(claims, desc="recomputing", unit="claim"):
            row = tn.replication.scorecard([claim])
            if was_online and row["note"].iloc[0].startswith(tn.replication.MISSING_DATA):
                os.environ["TEMPNET_OFFLINE"] = "1"
            yield row
    finally:
        if was_online:
            os.environ.pop("TEMPNET_OFFLINE", None)


def _readable(card: pd.DataFrame) -> str:
    """The scorecard as short paragraphs, since its table is too wide for a terminal."""
    width = max(min(shutil.get_terminal_size().columns, 100), 40)

    def wrapped(text: str, first: int) -> str:
        return textwrap.fill(text, width, initial_indent=" " * first, subsequent_indent=" " * 6)

    lines = []
    for paper, rows in card.groupby("paper", sort=False):
        lines += ["", click.style(paper, bold=True)]
        for row in rows.itertuples():
            ours = f"; recomputed {row.recomputed}" if row.recomputed else ""
            lines += [wrapped(f"{row.where}: {row.claim}", 2)]
            lines += [wrapped(f"{row.verdict.upper()}: printed {row.printed}{ours}", 4)]
            lines += [wrapped(f"{row.reason} {row.note}", 4)]
    return "\n".join([*lines[1:], ""])


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--list", "list_only", is_flag=True, help="List the datasets; download nothing.")
def fetch(names: tuple[str, ...], list_only: bool) -> None:
    """Download datasets, for later use offline.

    The default is all of them. Prints the path of each verified file. TEMPNET_CACHE names the
    folder to keep them in, and TEMPNET_DATA a folder to look in first.

    \b
    Examples:
      tempnet fetch --list
      tempnet fetch workspace enron
    """
    import pandas as pd

    registry = tn.datasets.REGISTRY
    chosen = [look_up(name, registry, "dataset") for name in names or registry]
    if list_only:
        rows = [(d.name, tn.datasets.is_local(d.name), d.description) for d in chosen]
        show(pd.DataFrame(rows, columns=["dataset", "on_disk", "description"]))
        return
    paths, failures = [], []
    for dataset in progress(chosen, desc="fetching", unit="dataset"):
        try:
            paths.append((dataset.name, str(tn.datasets.fetch(dataset.name))))
        except tn.datasets.DatasetUnavailableError as error:
            failures.append(str(error))
    show(pd.DataFrame(paths, columns=["dataset", "path"]))
    if failures:
        note("\n".join(failures))
        raise ValueError(f"{len(failures)} of {len(chosen)} datasets could not be fetched")
