"""Similarity indices: scores for the pairs of nodes in one static network."""

from tempnet.evidence.fusion import ccni_fcni_ds
from tempnet.indices.local import (
    adamic_adar,
    common_neighbours,
    hub_depressed,
    hub_promoted,
    jaccard,
    neighbour_gravity,
    preferential_attachment,
    resource_allocation,
)
from tempnet.indices.methods import (
    INDICES,
    UNWEIGHTED,
    WEIGHTED,
    Index,
    check_crosses_sides,
    reads_weights,
    similarity,
)
from tempnet.indices.walks import (
    average_commute_time,
    laplacian_cosine,
    local_path,
    local_random_walk,
    random_walk_with_restart,
)
from tempnet.indices.weighted import (
    multipath_similarity,
    triangle_resource_allocation,
    weighted_adamic_adar,
    weighted_common_neighbours,
    weighted_dijkstra,
    weighted_jaccard,
    weighted_preferential_attachment,
    weighted_resource_allocation,
)
