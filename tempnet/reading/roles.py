"""What a column's name says about its role: source, target, time or count."""

import re
from functools import lru_cache
from typing import NamedTuple

from tempnet._internal.units import UNITS

_PERSON = "user|person|actor|author|individual|participant|customer|student|member"
_THING = "item|product|movie|film|book|song|page|paper|article|course|tag|group|event|place"
_NODE = f"(?:node|vertex|id|name|protein|gene|[np]|{_PERSON})(?:id)?"
_SUFFIX = "(?:node|user)?(?:id|name|label|address|email)?"
#: Each role's names as `name_key` writes them, from the surest to the least sure.
ROLE_NAMES = {
    "source": [
        f"(?:source|src|from|sender|caller){_SUFFIX}",
        f"{_NODE}[1aiu]|[iu]|(?:origin|ego|tail|start)(?:node|id)?(?<!start)",
    ],
    "target": [
        f"(?:target|tgt|trg|dst|dest|destination|to|recipient|receiver|callee){_SUFFIX}",
        f"{_NODE}[2bjv]|[jv]|(?:alter|head|end)(?:node|id)?(?<!end)",
    ],
    "time": [
        f"(?:time|timestamp|datetime|ts|t)(?:utc|{'|'.join(UNITS)})?|unix(?:time|ts)?|epoch",
        "date|when|(?:event|contact|start|sent)(?:time|date)|start|sent|(?:sent|created)(?:at|on)",
        "seconds?|minutes?|hours?|days?|weeks?|months?|years?|(?:time)?step|period|snapshot|round",
    ],
    "count": [
        "counts?|weights?",
        "w|freq|frequency|n|(?:n|num)(?:contacts|events|messages)",
    ],
}


class Suggestion(NamedTuple):
    """The role that a name suggests, which is empty if it suggests none."""

    role: str
    #: 0 is the surest.
    rank: int


def name_key(name: str) -> str:
    """A name without capitals, spaces, punctuation or anything in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", name.lower())


@lru_cache
def suggestion(name: str) -> Suggestion:
    """The role that a column's name suggests, and how surely.

    >>> suggestion("From"), suggestion("Date (UTC)")
    (Suggestion(role='source', rank=0), Suggestion(role='time', rank=1))
    """
    for role, patterns in ROLE_NAMES.items():
        for rank, pattern in enumerate(patterns):
            if re.fullmatch(pattern, name_key(name)):
                return Suggestion(role, rank)
    return Suggestion("", 0)


def role_of(name: str) -> str:
    """The role that a column's name suggests.

    >>> role_of("node_2"), role_of("colour")
    ('target', '')
    """
    return suggestion(name).role


def is_weight(name: str) -> bool:
    """Whether a static network's column or attribute is named as weights are."""
    return role_of(name) == "count" or name_key(name) in ("value", "strength")


def sets_people_against_things(one: str, other: str) -> bool:
    """Whether two columns are named as a two-mode network's are, such as "user" and "item"."""
    kinds = " ".join(name_key(name).removesuffix("id") for name in (one, other))
    return bool(re.fullmatch(f"({_PERSON}) ({_THING})|({_THING}) ({_PERSON})", kinds))
