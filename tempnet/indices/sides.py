"""Which indices can score a two-mode network, where every link joins its two sides.

A walk with an even number of steps ends on the side where it began. So an index that counts only
such walks, as common neighbours are, gives 0 to every pair that could link.
"""

from collections.abc import Callable, Mapping
from functools import partial
from numbers import Integral
from typing import Any

from tempnet.indices import local, walks, weighted

BUILT_ON_COMMON_NEIGHBOURS = (
    local.common_neighbours,
    local.jaccard,
    local.hub_promoted,
    local.hub_depressed,
    local.adamic_adar,
    local.resource_allocation,
    local.neighbour_gravity,
    weighted.weighted_common_neighbours,
    weighted.weighted_adamic_adar,
    weighted.weighted_resource_allocation,
    weighted.weighted_jaccard,
    weighted.triangle_resource_allocation,
)


def stays_on_one_side(index: Callable[..., Any], options: Mapping[str, Any]) -> bool:
    """Whether this is an index of ours that, with these options, counts even walks alone."""
    if isinstance(index, partial):
        return stays_on_one_side(index.func, {**index.keywords, **options})
    if index is walks.local_random_walk:
        steps = options.get("steps")
        return isinstance(steps, Integral) and steps % 2 == 0
    if index is walks.local_path:
        return options.get("epsilon") == 0
    return index in BUILT_ON_COMMON_NEIGHBOURS


def one_sided(method: Any, advice: str) -> ValueError:
    """The error for a method that cannot score across the sides."""
    while isinstance(method, partial):
        method = method.keywords.get("index", method.func)
    name = getattr(method, "__name__", method)
    return ValueError(
        f"{name} cannot score across the two sides of this two-mode network, since it counts only "
        f"walks that end on the side where they began: {advice}"
    )
