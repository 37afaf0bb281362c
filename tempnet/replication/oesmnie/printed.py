"""The settings and numbers that the OESMNIE paper prints."""

from typing import NamedTuple

from tempnet._internal.words import counted
from tempnet.datasets import REGISTRY


class Setting(NamedTuple):
    """A dataset's name in the registry, and a window length in days.

    >>> print(Setting("dept3", 7))
    Emaildept3, 7 days
    """

    dataset: str
    days: int

    def __str__(self) -> str:
        return f"{REGISTRY[self.dataset].title}, {counted(self.days, 'day')}"


#: dataset: (nodes, events, days). Workspace's span is printed as 24 June to 3 July.
TABLE_2 = {"workspace": (92, 9287, 10), "dept3": (89, 12_216, 802), "eu-core": (986, 332_334, 803)}
#: The number of snapshots.
TABLE_3 = {
    Setting("workspace", 1): 10,
    Setting("workspace", 2): 5,
    Setting("dept3", 7): 115,
    Setting("dept3", 30): 27,
    Setting("dept3", 120): 7,
    Setting("eu-core", 7): 115,
    Setting("eu-core", 30): 27,
    Setting("eu-core", 120): 7,
}
SETTINGS = tuple(TABLE_3)
SEVEN = ("oesmnie", "gr", "cn", "aa", "jaccard", "pa", "ra")
#: The AUC for hidden links within one snapshot, in the order of SEVEN.
TABLE_4 = {
    Setting("workspace", 1): (0.8772, 0.7229, 0.7219, 0.7254, 0.7010, 0.7348, 0.7249),
    Setting("workspace", 2): (0.8928, 0.7300, 0.7213, 0.7284, 0.7661, 0.6730, 0.7264),
    Setting("eu-core", 7): (0.8856, 0.7898, 0.7457, 0.7327, 0.7620, 0.8717, 0.7787),
    Setting("eu-core", 30): (0.9118, 0.8676, 0.8683, 0.8438, 0.8654, 0.8740, 0.8741),
    Setting("eu-core", 120): (0.9148, 0.9063, 0.9287, 0.8932, 0.9235, 0.8837, 0.9353),
}
#: OESMNIE's "highest scores" in section 4.4. That the dataset is Emaildept3 is our inference.
FIGURE_7 = {Setting("dept3", 7): 0.9181, Setting("dept3", 30): 0.9384}
#: Our copy does not name Fig. 7's eight methods. We take Table 4's seven over time, and TBNS.
EIGHT = (*SEVEN, "tbns")
ALPHAS = tuple(tenths / 10 for tenths in range(1, 10))
#: Where each dataset's rates W, and its AUCs over α, are drawn.
FIGURE_OF_RATES = {"workspace": "Fig. 8", "dept3": "Fig. 9", "eu-core": "Fig. 10"}
FIGURE_OVER_ALPHA = {"workspace": "Fig. 11", "dept3": "Fig. 12", "eu-core": "Fig. 13"}
