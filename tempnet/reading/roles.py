"""What a column's name says about its role: source, target, time or count."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tempnet._internal.units import UNITS

_PERSON = "user|person|actor|author|individual|participant|customer|student|member"
_THING = "item|product|movie|film|book|song|page|paper|article|course|tag|group|event|place"
_NODE = f"(?:node|vertex|id|name|protein|gene|[np]|{_PERSON})(?:id)?"
_SUFFIX = "(?:node|user)?(?:id|name|label|address|addr|ip|host|email)?"
#: Words that say which way a link runs.
_SOURCE = "source|src|from|sender|caller|calling|payer|follower|citing|infector"
_TARGET = (
    "target|tgt|trg|dst|dest|destination|to|recipient|receiver"
    "|callee|called|payee|followee|cited|infectee"
)
#: Each role's names as `name_key` writes them, from the surest to the least sure.
ROLE_NAMES = {
    "source": [
        f"(?:{_SOURCE}){_SUFFIX}",
        f"{_NODE}[1aiu]|[iu]|(?:origin|ego|start)(?:node|id)?(?<!start)",
    ],
    "target": [
        f"(?:{_TARGET}){_SUFFIX}",
        f"{_NODE}[2bjv]|[jv]|(?:alter|end)(?:node|id)?(?<!end)",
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


def words_of(name: str) -> list[str]:
    """The words of a name such as "time (min)", "time_ms" or "timeHours"."""
    return re.findall(r"[A-Z]?[a-zµ]+|[A-Z]+", name)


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


def suggestions(names: Sequence[str]) -> list[Suggestion]:
    """As `suggestion`, for a whole header. Beside "u" and no other target, "i" is the item."""
    found = [suggestion(name) for name in names]
    keys = [name_key(name) for name in names]
    if "u" in keys and "i" in keys and not any(role == "target" for role, _ in found):
        found[keys.index("i")] = Suggestion("target", 1)
    return found


def role_of(name: str) -> str:
    """The role that a column's name suggests.

    >>> role_of("node_2"), role_of("colour")
    ('target', '')
    """
    return suggestion(name).role


def end_hinted_by(name: str) -> str:
    """The end that one word of a longer name points to, if any.

    >>> end_hinted_by("SOURCE_FORUM"), end_hinted_by("toAccount"), end_hinted_by("total")
    ('source', 'target', '')
    """
    words = [word.lower() for word in words_of(name)]
    is_source = any(re.fullmatch(f"{_SOURCE}|origin|start", word) for word in words)
    is_target = any(re.fullmatch(f"{_TARGET}|end", word) for word in words)
    if is_source == is_target:
        return ""
    return "source" if is_source else "target"


def are_head_and_tail(one: str, other: str) -> bool:
    """Whether two columns are a link's head and tail, in either order.

    An arc runs from tail to head, and a knowledge graph's triple from head to tail. Files of both
    kinds put the source first.
    """
    names = {re.sub("(?:node|entity)?(?:id)?$", "", name_key(name)) for name in (one, other)}
    return names == {"head", "tail"}


def mirror_each_other(one: str, other: str) -> bool:
    """Whether two names differ only in the word for their end, as "src_page" and "dst_page" do."""
    if {end_hinted_by(one), end_hinted_by(other)} != {"source", "target"}:
        return False
    return _other_words(one) == _other_words(other)


def _other_words(name: str) -> list[str]:
    return [word.lower() for word in words_of(name) if not end_hinted_by(word)]


def is_weight(name: str) -> bool:
    """Whether a static network's column or attribute is named as weights are."""
    return role_of(name) == "count" or name_key(name) in ("value", "strength")


def are_person_and_thing(one: str, other: str) -> bool:
    """Whether the first name is of people and the second of things, as "user" and "item" are."""
    kinds = " ".join(name_key(name).removesuffix("id") for name in (one, other))
    return bool(re.fullmatch(f"({_PERSON}) ({_THING})", kinds))


def sets_people_against_things(one: str, other: str) -> bool:
    """Whether two columns, in either order, are named as a two-mode network's are."""
    return are_person_and_thing(one, other) or are_person_and_thing(other, one)
