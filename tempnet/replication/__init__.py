"""The papers' experiments and claims. The chapters and `tempnet replicate` share this code."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.names import look_up
from tempnet.datasets import DatasetUnavailableError
from tempnet.replication import claims, evidence, oesmnie, oesmnie_toy, osam
from tempnet.replication.claims import (
    Claim,
    Erratum,
    Kind,
    Measured,
    Verdict,
    best_rival,
    judge,
    lead,
)

#: True while the book is being tested. Only then do the chapters check their own conclusions.
CHECKING = bool(os.environ.get("TEMPNET_CHECKING"))
PAPERS = {"oesmnie": oesmnie, "evidence": evidence, "osam": osam}
COLUMNS = ["paper", "where", "claim", "printed", "recomputed", "tolerance", "verdict", "note"]
COLUMNS += ["reason", "kind", "headline", "section"]
#: How the note begins when a claim was passed over for want of its dataset.
MISSING_DATA = "Dataset missing: "


def claims_of(*papers: str) -> list[Claim]:
    """The claims of the named papers, or of all three."""
    modules = [look_up(paper, PAPERS, "paper") for paper in papers or PAPERS]
    return [claim for module in modules for claim in module.claims()]


def scorecard(claims: Iterable[Claim] | None = None) -> pd.DataFrame:
    """One row a claim: what was printed, what we recompute, the verdict and its reason.

    A figure after ± is half the width of a 95% interval. A claim whose recomputation fails gets
    the verdict "error", and the others go on.
    """
    chosen = claims_of() if claims is None else claims
    return pd.DataFrame([_row(claim) for claim in chosen], columns=COLUMNS)


def _row(claim: Claim) -> list[str]:
    recomputed, verdict, reason, note = "", Verdict.NOT_CHECKABLE, "", claim.note
    try:
        if claim.recompute is None:
            reason = "There is nothing that we can recompute."
        else:
            result = claim.recompute()
            measured = result if isinstance(result, Measured | tuple) else Measured(float(result))
            verdict, reason = claims.verdict_and_reason(claim, measured)
            recomputed = "margin " * isinstance(claim.printed, str) + _text(measured)
    except DatasetUnavailableError as error:
        reason, note = "Its dataset is missing.", MISSING_DATA + str(error).splitlines()[0]
    except Exception as error:
        verdict, reason = Verdict.ERROR, f"{type(error).__name__}: {error}"
    tolerance = np.format_float_positional(claim.tolerance, trim="-") if claim.recompute else ""
    about = [claim.paper, claim.where, claim.subject, _text(claim.printed), recomputed, tolerance]
    return [*about, verdict.value, note, reason, claim.kind.value, claim.headline, claim.section]


def _text(value: Any) -> str:
    if isinstance(value, Measured):
        return f"{value:z.0f}" if value.value % 1 == 0 and not value.spread else f"{value:z.4f}"
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) else f"{value:g}"
