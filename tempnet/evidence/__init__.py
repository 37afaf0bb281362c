"""Dempster–Shafer theory, and our reconstruction of the CCNI-FCNI_DS link score.

Our copy of the paper has lost its formulas. Those here are ours, rebuilt from its prose, and
each is a small function that a reader with the original can replace.
"""

from tempnet.evidence.dempster import MassFunction, TotalConflictError, combine, conflict
from tempnet.evidence.fusion import ccni_fcni_ds, fused_belief, link_masses
from tempnet.evidence.influence import (
    current_influence,
    endpoint_weight_influence,
    first_type,
    future_influence,
    high_strength_influence,
    link_weight_influence,
    nearness,
    second_type,
    third_type,
    total_influence,
    unit_mean,
)
from tempnet.toys import artificial_network, artificial_networks
