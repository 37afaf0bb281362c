"""The numbers that the OSAM paper prints."""

METHODS = ("sam", "ssam", "osam")

#: Section 3.4, step 3.
TOY_MATRIX = [
    [0, 0, 3, 3, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 0, 3, 4, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0],
    [0, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0.5, 0],
    [0, 0, 0, 1, 4, 3, 0, 0, 0, 0, 0, 0.5],
    [0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 3, 0],
    [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 3],
    [0, 0, 0, 0, 0, 0, 1, 0, 3, 0, 0, 4],
    [0, 0, 0, 0, 0, 0, 0, 0.5, 0, 3, 4, 0],
]
#: Table 1.
SIZES = {
    "enron": {"nodes": 151, "events": 33_124, "layers": 12},
    "dept3": {"nodes": 89, "events": 12_216, "layers": 9},
    "workspace": {"nodes": 92, "events": 9_287, "layers": 10},
}
#: Fig. 2's sources, as places in OSAM's ranking. For Workspace the text names none: these are ours.
SI_PLACES = {
    "enron": (1, 40, 80, 120, 151),
    "dept3": (1, 25, 50, 75, 89),
    "workspace": (1, 25, 50, 75, 92),
}
#: Tables 2–4, for SAM, SSAM and OSAM, in the paper's node numbers.
TOP_FIVE = {
    "enron": ((107, 127, 129, 51, 92), (107, 127, 51, 19, 91), (127, 107, 129, 51, 65)),
    "dept3": ((49, 60, 25, 23, 35), (49, 25, 60, 23, 35), (49, 60, 23, 35, 25)),
    "workspace": ((73, 15, 59, 38, 28), (73, 15, 59, 38, 52), (28, 15, 73, 52, 38)),
}
#: (better, worse) as sources of an outbreak, from the text on Figs. 4–6.
BETTER_SOURCES = {
    "enron": [([127], [107]), ([129], [51]), ([65], [92])],
    "dept3": [([60], [23, 35]), ([23, 35], [25])],
    "workspace": [([28], [73])],
}
#: Table 5, for SAM, SSAM and OSAM.
NDCG = {
    "enron": (0.5556, 0.6074, 0.6481),
    "dept3": (0.3433, 0.4881, 0.6622),
    "workspace": (0.3677, 0.4383, 0.5376),
}

#: Where each dataset's lists, and its outbreaks from single nodes, are printed.
TABLE_OF_TOP_FIVE = {"enron": "Table 2", "dept3": "Table 3", "workspace": "Table 4"}
FIGURE_OF_SOURCES = {"enron": "Fig. 4", "dept3": "Fig. 5", "workspace": "Fig. 6"}
