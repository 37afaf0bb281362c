"""The book's look: a colour-blind-safe colour and a printed name for each method."""

import zlib
from itertools import cycle
from typing import Any

import matplotlib as mpl
from cycler import cycler

# Okabe and Ito's palette.
BLUE = "#0072B2"
VERMILION = "#D55E00"
GREEN = "#009E73"
ORANGE = "#E69F00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
BLACK = "#222222"
GREY = "#8C8C8C"
# Four of Paul Tol's muted colours.
INDIGO = "#332288"
WINE = "#882255"
OLIVE = "#999933"
TEAL = "#44AA99"

PALETTE = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INDIGO, WINE, OLIVE, TEAL]
#: For a reader's own methods: no method of the book has these.
SPARE = ["#AA4499", "#8C510A", "#117733", "#6699CC", "#CC6677"]

#: name: (printed name, colour). Each paper's own method is vermilion, ours are blue, and a
#: weighted index shares the colour of its unweighted form.
METHODS = {
    "oesmnie": ("OESMNIE", VERMILION),
    "tbns": ("TBNS", INDIGO),
    "gr": ("GR", WINE),
    "cn": ("CN", SKY),
    "jaccard": ("Jaccard", PURPLE),
    "hpi": ("HPI", TEAL),
    "hdi": ("HDI", OLIVE),
    "aa": ("AA", ORANGE),
    "ra": ("RA", GREEN),
    "pa": ("PA", OLIVE),
    "lp": ("LP", INDIGO),
    "lrw": ("LRW", TEAL),
    "rwr": ("RWR", BLACK),
    "cos+": ("Cos+", GREY),
    "act": ("ACT", WINE),
    "adjacency": ("smoothed adjacency", BLACK),
    "edgebank": ("ever seen", GREY),
    "recency": ("recency", TEAL),
    "counts": ("counts", BLACK),
    "decayed_counts": ("decayed counts", PURPLE),
    "ccni_fcni_ds": ("CCNI-FCNI_DS", VERMILION),
    "wcn": ("WCN", SKY),
    "wjaccard": ("WJaccard", PURPLE),
    "waa": ("WAA", ORANGE),
    "wra": ("WRA", GREEN),
    "wpa": ("WPA", OLIVE),
    "wdijkstra": ("WDijkstra", WINE),
    "stnmp": ("STNMP", INDIGO),
    "tra": ("TRA", TEAL),
    "osam": ("OSAM", VERMILION),
    "ssam": ("SSAM", ORANGE),
    "sam": ("SAM", GREEN),
    "degree": ("summed degree", BLACK),
    "discounted_degree": ("discounted degree", OLIVE),
    "closeness": ("temporal closeness", TEAL),
    "communicability": ("communicability", PURPLE),
    "random": ("random", GREY),
    "learned": ("learned forecast", BLUE),
    "event_model": ("event model", BLUE),
    "reach": ("expected reach", BLUE),
}


def colour(method: str) -> str:
    """The colour that a method has throughout the book; any other name gets a steady one.

    :param method: a method's name.
    """
    if method.lower() in METHODS:
        _, own_colour = METHODS[method.lower()]
        return own_colour
    return SPARE[zlib.crc32(method.encode()) % len(SPARE)]


def distinct_colours(methods: list[str]) -> dict[str, str]:
    """`colour` for the book's methods, and the spare colours in turn for the others."""
    spare = cycle(SPARE)
    return {name: colour(name) if name.lower() in METHODS else next(spare) for name in methods}


def label(method: str) -> str:
    """A method's name as the book prints it.

    :param method: a method's name.
    """
    printed_name, _ = METHODS.get(method.lower(), (method, None))
    return printed_name


def use_style() -> None:
    """Give Matplotlib the book's settings."""
    settings: dict[Any, Any] = {
        "figure.figsize": (7.5, 3.6),
        "figure.dpi": 110,
        # A white card keeps a figure legible on a dark page.
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
        "font.size": 10,
        "axes.titlesize": 10.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=PALETTE),
        "legend.frameon": False,
        "image.cmap": "Blues",
    }
    mpl.rcParams.update(settings)
