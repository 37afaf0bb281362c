"""Which nodes matter in a temporal network."""

from tempnet.centrality.bound import reach_bound
from tempnet.centrality.communicability import dynamic_communicability
from tempnet.centrality.degree import discounted_degree, summed_degree
from tempnet.centrality.leading import leading_eigenpair, log_eigenvector
from tempnet.centrality.ranking import RANKERS, Ranker, rank
from tempnet.centrality.reach import expected_reach
from tempnet.centrality.supra import (
    MODELS,
    couple_layers,
    degree_sums,
    importance,
    kept_neighbours,
    layer_shares,
    supra_adjacency,
    supra_centrality,
)
from tempnet.journeys import temporal_closeness
