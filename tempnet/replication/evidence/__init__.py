"""The experiments and claims of the CCNI-FCNI_DS paper, run on our reconstruction of its method."""

from tempnet.replication.evidence.claim_list import claims
from tempnet.replication.evidence.experiments import (
    FUSED,
    METHODS,
    NAMED,
    STAND_INS,
    contest,
    mean_distance,
    means,
    real_networks,
)
