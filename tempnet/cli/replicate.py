"""The command that recomputes the book's scorecard."""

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

    PAPER is oesmnie, evidence or osam; the default is all three, which takes a few minutes.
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
    _note_totals(card)
    missing = card[card["note"].str.startswith(tn.replication.MISSING_DATA)]
    if len(missing):
        _note_missing(missing)
        raise ValueError(f"{len(missing)} of the claims went unchecked for want of a dataset")
    broken = (card["verdict"] == "error").sum()
    if broken:
        raise ValueError(f"{broken} of the checks broke: --verdict error lists them")


def _note_totals(card: pd.DataFrame) -> None:
    for (paper, kind), rows in card.groupby(["paper", "kind"], sort=False):
        totals = []
        for verdict in tn.replication.Verdict:
            count = (rows["verdict"] == verdict.value).sum()
            if count:
                totals.append(f"{count} {verdict}")
        note(f"{paper}, {kind}: {', '.join(totals)}.")


def _note_missing(missing: pd.DataFrame) -> None:
    for reason, rows in missing.groupby("note", sort=False):
        note(f"\n{reason}")
        for row in rows.itertuples():
            note(f"  {row.paper}, {row.where}: {row.claim}")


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

    def wrapped(text: str, indent: int) -> str:
        return textwrap.fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * 6)

    lines = []
    for paper, rows in card.groupby("paper", sort=False):
        lines += ["", click.style(paper, bold=True)]
        for row in rows.itertuples():
            ours = f"; recomputed {row.recomputed}" if row.recomputed else ""
            lines.append(wrapped(f"{row.where}: {row.claim}", 2))
            lines.append(wrapped(f"{row.verdict.upper()}: printed {row.printed}{ours}", 4))
            lines.append(wrapped(f"{row.reason} {row.note}", 4))
    return "\n".join([*lines[1:], ""])
