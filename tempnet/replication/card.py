"""The scorecard: every claim of the papers, recomputed and judged."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.names import look_up
from tempnet.datasets import DatasetUnavailableError
from tempnet.replication.claims import Claim
from tempnet.replication.evidence import claims as evidence_claims
from tempnet.replication.measured import Measured
from tempnet.replication.oesmnie import claims as oesmnie_claims
from tempnet.replication.osam import claims as osam_claims
from tempnet.replication.verdicts import Verdict, verdict_and_reason

#: The function that lists each paper's claims.
PAPERS: dict[str, Any] = {
    "oesmnie": oesmnie_claims,
    "evidence": evidence_claims,
    "osam": osam_claims,
}
COLUMNS = [
    "paper",
    "where",
    "claim",
    "printed",
    "recomputed",
    "tolerance",
    "verdict",
    "note",
    "reason",
    "kind",
    "headline",
    "section",
]
#: How the note begins when a claim was passed over for want of its dataset.
MISSING_DATA = "Dataset missing: "


def claims_of(*papers: str) -> list[Claim]:
    """The claims of the named papers, or of all three.

    :param papers: any of ``"oesmnie"``, ``"evidence"`` and ``"osam"``.
    """
    claims = []
    for paper in papers or PAPERS:
        list_claims = look_up(paper, PAPERS, "paper")
        claims += list_claims()
    return claims


def scorecard(claims: Iterable[Claim] | None = None) -> pd.DataFrame:
    """One row a claim: what was printed, what we recompute, the verdict and its reason.

    A figure after ± is half the width of a 95% interval. A claim whose recomputation fails gets
    the verdict "error", and the others go on.

    :param claims: the claims to judge; with None, those of all three papers.
    """
    if claims is None:
        claims = claims_of()
    return pd.DataFrame([_row(claim) for claim in claims], columns=COLUMNS)


def _row(claim: Claim) -> dict[str, str]:
    row = {
        "paper": claim.paper,
        "where": claim.where,
        "claim": claim.subject,
        "printed": _text(claim.printed),
        "recomputed": "",
        "tolerance": "",
        "verdict": Verdict.NOT_CHECKABLE.value,
        "note": claim.note,
        "reason": "There is nothing that we can recompute.",
        "kind": claim.kind.value,
        "headline": claim.headline,
        "section": claim.section,
    }
    if claim.recompute is None:
        return row
    row["tolerance"] = np.format_float_positional(claim.tolerance, trim="-")
    try:
        row |= _outcome(claim, claim.recompute())
    except DatasetUnavailableError as error:
        row["reason"] = "Its dataset is missing."
        row["note"] = MISSING_DATA + str(error).splitlines()[0]
    except Exception as error:
        row["verdict"] = Verdict.ERROR.value
        row["reason"] = f"{type(error).__name__}: {error}"
    return row


def _outcome(claim: Claim, result: Any) -> dict[str, str]:
    measured = result if isinstance(result, Measured | tuple) else Measured(float(result))
    verdict, reason = verdict_and_reason(claim, measured)
    is_ordering = isinstance(claim.printed, str)
    recomputed = f"margin {_text(measured)}" if is_ordering else _text(measured)
    return {"recomputed": recomputed, "verdict": verdict.value, "reason": reason}


def _text(value: Any) -> str:
    if isinstance(value, Measured):
        is_count = value.value % 1 == 0 and not value.spread
        return f"{value:z.0f}" if is_count else f"{value:z.4f}"
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) else f"{value:g}"
