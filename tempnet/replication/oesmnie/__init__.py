"""OESMNIE (Tian et al. 2023): the printed results, its two experiments, and its claims."""

from tempnet.replication.oesmnie.claim_list import claims
from tempnet.replication.oesmnie.experiments import (
    hidden_link_runs,
    last_snapshot_runs,
    lead_over_links,
    mean_over_links,
    printed_scatter,
    rate_correlation,
    snapshots_of,
    steadiness,
    without_stubs,
)
from tempnet.replication.oesmnie.printed import (
    ALPHAS,
    EIGHT,
    FIGURE_7,
    SETTINGS,
    SEVEN,
    TABLE_2,
    TABLE_3,
    TABLE_4,
    Setting,
)
