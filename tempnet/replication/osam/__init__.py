"""The experiments and claims of the OSAM paper (Liu, Zhang, Zhang, Zhang and Bao, 2022)."""

from tempnet.replication.osam.claim_list import claims
from tempnet.replication.osam.experiments import GAINS, Sweep, qualities, single_sources
from tempnet.replication.osam.orders import comparisons, over_settings
from tempnet.replication.osam.printed import (
    BETTER_SOURCES,
    METHODS,
    NDCG,
    SI_PLACES,
    SIZES,
    TOP_FIVE,
    TOY_MATRIX,
)
from tempnet.replication.osam.rankings import layers, looped_matrix, paper_numbers, ranking
