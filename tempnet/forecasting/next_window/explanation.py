"""One pair's chance, taken apart into the terms of its log-odds."""

import pandas as pd
from scipy.special import expit, logit

from tempnet.forecasting.next_window.features import Name

#: What the features of each view say. One view's memories overlap, so they are told together.
WORDS = {
    "pair": "their own past contact",
    "activity": "how busy the two are",
    "mismatch": "one being busier than the other",
    "2 steps": "their partners in common",
    "3 steps": "contact between their partners",
}


def explanation(
    kind: str, offset: float, products: dict[Name, float], ceiling: float
) -> pd.DataFrame:
    """The terms in words, given each feature's weight times its value in `products`."""
    start = offset
    effects = dict.fromkeys(WORDS.values(), 0.0)
    for (view, memory), product in products.items():
        if view == "constant":
            start += product
        else:
            effects[WORDS[memory if view == "walks" else view]] += product
    if kind == "new":
        del effects[WORDS["pair"]]

    terms = {f"starting point for a {kind} pair": start}
    for words in sorted(effects, key=lambda words: -abs(effects[words])):
        terms[words] = effects[words]
    # The ceiling multiplies the chance. As a change of log-odds, it is one more term.
    log_odds = sum(terms.values())
    terms["the risk that the network falls silent"] = logit(ceiling * expit(log_odds)) - log_odds

    table = pd.DataFrame({"term": list(terms), "log_odds": list(terms.values())})
    table["chance_so_far"] = expit(table["log_odds"].cumsum())
    return table
