"""OESMNIE's worked example (eqs. 14–18), recomputed from the toy network's events."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tempnet import forecasting
from tempnet.eigenvector import eigenvector_centrality
from tempnet.network.labels import positions_of
from tempnet.replication.claims import Claim, Erratum, Kind
from tempnet.toys import oesmnie_events

#: The smoothing rate of the worked example.
ALPHA = 0.5
#: quantity: (equation, its printed value in each of the three snapshots).
PRINTED = {
    "I(1)": (14, (0.974, 0.0, 0.562)),
    "I(3)": (14, (0.693, 0.693, 0.0)),
    "e(1)": (15, (0.612, 0.372, 0.602)),
    "e(3)": (15, (0.523, 0.602, 0.372)),
    "M(1)": (15, (1.586, 0.372, 1.164)),
    "M(3)": (15, (1.216, 1.295, 0.372)),
    "G(1,3)": (16, (1.929, 0.963, 0.433)),
    "entropy sum": (17, (2.168, 1.329, 1.125)),
    "W": (17, (0.5, 0.3075, 0.2595)),
    "S(1,3)": (18, (1.929, 1.633, 1.3216)),
}
#: The rates as eq. 18 uses them. The middle one differs from eq. 17's.
RATES_IN_EQ_18 = (0.5, 0.3065, 0.2595)
#: We chose the toy's counts to give these, so agreement on them is no test of the paper.
FITTED = ("I(1)", "I(3)", "e(1)", "e(3)", "entropy sum")


def smoothing_lines(
    similarities: Sequence[float], rates: Sequence[float], decimals: int | None = None
) -> list[float]:
    """The lines of eq. 18: S after each snapshot.

    With `decimals`, each line is rounded before the next one uses it, as in print.

    >>> round(smoothing_lines([1.929, 0.963, 0.433], [0.5, 0.3065, 0.2595], decimals=3)[-1], 4)
    1.3216
    """
    lines = [float(similarities[0])]
    for similarity, rate in zip(similarities[1:], rates[1:], strict=True):
        carried = lines[-1] if decimals is None else round(lines[-1], decimals)
        lines.append(float(forecasting.smooth([carried, similarity], rate)))
    return lines


def toy_lines() -> pd.DataFrame:
    """Each value in eqs. 14–18: its equation, quantity, snapshot t, printed and computed value.

    >>> toy_lines().round(4).iloc[-1].to_dict()
    {'equation': 18, 'quantity': 'S(1,3)', 't': 2, 'printed': 1.3216, 'computed': 1.2117}
    """
    snaps = oesmnie_events().snapshots(1)
    row = positions_of(snaps.nodes)
    formulas: dict[str, Callable[..., Any]] = {
        "I": forecasting.interaction_entropy,
        "e": eigenvector_centrality,
        "M": forecasting.node_mass,
    }
    values = {}
    for symbol, formula in formulas.items():
        for node in (1, 3):
            values[f"{symbol}({node})"] = [formula(counts)[row[node]] for counts in snaps]
    gravities = [forecasting.gravity_similarity(counts).toarray() for counts in snaps]
    values["G(1,3)"] = [gravity[row[1], row[3]] for gravity in gravities]
    values["entropy sum"] = list(forecasting.entropy_sums(snaps))
    values["W"] = list(forecasting.entropy_rates(np.array(values["entropy sum"]), ALPHA))
    values["S(1,3)"] = smoothing_lines(values["G(1,3)"], values["W"])
    rows = []
    for quantity, (equation, printed) in PRINTED.items():
        for t in range(len(snaps)):
            rows.append((equation, quantity, t, printed[t], values[quantity][t]))
    return pd.DataFrame(rows, columns=["equation", "quantity", "t", "printed", "computed"])


def claims() -> Iterator[Claim]:
    """A claim for each value that the example computes."""
    _, masses_of_1 = PRINTED["M(1)"]
    _, masses_of_3 = PRINTED["M(3)"]
    products = np.multiply(masses_of_1, masses_of_3).tolist()
    mended = smoothing_lines(products, RATES_IN_EQ_18)
    slip = "Eq. 16 prints twice the product 0.372 × 1.295, and eq. 18 follows from that."
    errata = {
        ("G(1,3)", 1): Erratum(products[1], slip),
        ("W", 1): Erratum(RATES_IN_EQ_18[1], "Eq. 18 uses the right value, 0.3065."),
        ("S(1,3)", 1): Erratum(mended[1], slip),
        ("S(1,3)", 2): Erratum(mended[2], slip),
    }
    chapters = {14: "ch-entropy", 15: "ch-gravity", 16: "ch-gravity"}
    for equation, quantity, t, printed, computed in toy_lines().itertuples(index=False):
        if t == 0 and quantity in ("W", "S(1,3)"):
            continue  # These only repeat α and G.
        yield Claim(
            "OESMNIE",
            where=f"eq. {equation}",
            subject=f"Toy: {quantity} at t = {t}",
            printed=printed,
            recompute=partial(float, computed),
            # The paper multiplies two rounded masses to get G and S, which doubles the rounding.
            tolerance=1e-3 if equation in (16, 18) else 5e-4,
            erratum=errata.get((quantity, t)),
            kind=Kind.TOY,
            section=chapters.get(equation, "ch-smoothing"),
            unfair="We fitted our toy network to this value." if quantity in FITTED else "",
        )
