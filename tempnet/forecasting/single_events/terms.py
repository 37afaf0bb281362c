"""One score's many terms, summed into a few that have plain names."""

import pandas as pd

#: What each group of features is about. A feature's name begins with its group.
WORDS = {
    "pair": "source's events to target",
    "reply": "target's events to source",
    "source sent": "all that the source sent",
    "source received": "all that the source received",
    "source's new pairs": "source's new partners",
    "target sent": "all that the target sent",
    "target received": "all that the target received",
    "target's new pairs": "target's new partners",
    "walks": "paths through other nodes",
    "readiness": "source still active, in an old pair",
    "constant": "baseline",
}


def summed_terms(terms: pd.Series) -> pd.DataFrame:
    """A row for each group, largest effect first, from each feature's value times its weight."""
    sums = dict.fromkeys(WORDS.values(), 0.0)
    for feature, term in terms.items():
        # A product is shared equally between the groups of its two factors.
        factors = str(feature).split(" × ")
        for factor in factors:
            group = factor.partition(":")[0]
            sums[WORDS[group]] += term / len(factors)
    table = pd.DataFrame(sums.items(), columns=["term", "log_odds"])
    return table.sort_values("log_odds", key=abs, ascending=False, kind="stable", ignore_index=True)
