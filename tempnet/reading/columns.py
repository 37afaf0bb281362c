"""Which column is the source, the target, the time and the count; in doubt, a question."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.types import Floats
from tempnet._internal.units import SECONDS_PER, UNITS, UNIX_TIMES, assumed_unit
from tempnet.reading.values import Table, as_text, is_blank, kind_of, shorten

#: The pieces that a space may split from a date.
CLOCK = r"\d\d?:\d\d[\d:.]* ?(?:[AaPp][Mm])?(?:Z|[-+]\d\d:?\d\d)?|[AP]M|[-+]\d\d:?[034][05]"
_PERSON = "user|person|actor|author|individual|participant|customer|student|member"
_THING = "item|product|movie|film|book|song|page|paper|article|course|tag|group|event|place"
_NODE = f"(?:node|vertex|id|name|protein|gene|[np]|{_PERSON})(?:id)?"
_SUFFIX = "(?:node|user)?(?:id|name|label|address|email)?"
#: Each role's names, from the surest to the least sure, without capitals, spaces or punctuation.
_NAMES = {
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
    "count": ["counts?|weights?", "w|freq|frequency|n|(?:n|num)(?:contacts|events|messages)"],
}
_END = "(?:date|time|t)?(?:end|ended|stop|until|finish|terminus)(?:date|time|at|on)?"
_CHANGES = [{"+", "-"}, {"add", "remove"}, {"add", "delete"}, {"on", "off"}, {"up", "down"}]
#: The orders of SocioPatterns, of SNAP, and of KONECT and Network Repository, by the time's place.
_LAYOUTS = {0: ["time", "source", "target"], 2: ["source", "target", "time"]}
_LAYOUTS[3] = ["source", "target", "count", "time"]


def name_key(name: str) -> str:
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", name.lower())


def _folded(name: object) -> str:
    return str(name).strip().casefold()


@lru_cache
def role_of(name: str) -> tuple[str, int]:
    """The role that a column's name suggests, and its rank; 0 is the surest.

    >>> role_of("From"), role_of("node_2"), role_of("Date (UTC)"), role_of("colour")
    (('source', 0), ('target', 1), ('time', 1), ('', 0))
    """
    for role, patterns in _NAMES.items():
        for rank, pattern in enumerate(patterns):
            if re.fullmatch(pattern, name_key(name)):
                return role, rank
    return "", 0


def is_weight(name: str) -> bool:
    """Whether a static network's column or attribute is named as weights are."""
    return role_of(name)[0] == "count" or name_key(name) in ("value", "strength")


def sets_people_against_things(one: str, other: str) -> bool:
    """Whether two columns are named as a two-mode network's are, such as "user" and "item"."""
    kinds = " ".join(name_key(name).removesuffix("id") for name in (one, other))
    return bool(re.fullmatch(f"({_PERSON}) ({_THING})|({_THING}) ({_PERSON})", kinds))


class Request:
    """The roles that a reader needs, and what ``columns=`` says: a list, a mapping or text."""

    def __init__(self, needed: tuple[str, ...], columns: Any) -> None:
        if isinstance(columns, str):
            columns = [part.strip() for part in columns.split(",")]
            if all("=" in part for part in columns):
                columns = dict(part.split("=", 1) for part in columns)
        self.needed, self.listed, self.mapped = needed, [], {}
        if isinstance(columns, Mapping):
            self.mapped = {"count" if key == "weight" else key: columns[key] for key in columns}
        elif columns is not None:
            self.listed = [str(name) for name in columns]
        if not self.mapped.keys() <= _NAMES.keys():
            raise ValueError(f"the keys of columns= are {', '.join(_NAMES)}, not {list(columns)}")
        #: Whether the user has said anything about the columns.
        self.given = columns is not None

    def picks_from(self, names: Sequence[str]) -> bool:
        """Whether the list holds names from this header, as opposed to roles in order."""
        return bool(self.listed) and {*map(_folded, self.listed)} <= {*map(_folded, names)}

    def is_header(self, fields: Sequence[str]) -> bool:
        """Whether a row names the columns that are needed."""
        roles = {role_of(field)[0] for field in fields}
        roles |= {r for r, name in self.mapped.items() if _folded(name) in map(_folded, fields)}
        return self.picks_from(fields) or roles >= set(self.needed)


def choose_columns(table: Table, request: Request) -> dict[str, pd.Series]:
    """Each role's column. The table's notes say what was chosen and what was ignored."""
    if table.cells.shape[1] < len(request.needed):
        raise ValueError(f"each row needs a {', a '.join(request.needed)}.{_preview(table)}")
    chosen = stated = _stated(table, request)
    if not request.listed and table.names:
        chosen = _by_name(table, request, stated)
    elif not request.listed and not stated.keys() >= set(request.needed):
        chosen = _by_position(table, request) | stated
    roles = {r: chosen[r] for r in (*request.needed, "count") if chosen.get(r, -1) >= 0}
    missing = [role for role in request.needed if role not in roles]
    if missing or len(used := set(roles.values())) < len(roles):
        raise _unclear(table, request, f"which column is the {(missing or ['source'])[0]}")
    titles = [repr((table.names and table.names[k]) or k + 1) for k in table.cells]
    table.headings = {role: table.names[k] for role, k in roles.items() if table.names}
    if not stated and table.headings != {role: role for role in roles}:
        found = ", ".join(titles[k] for k in roles.values())
        table.notes.append(f"read columns {found} as {', '.join(roles)}")
    cells = {role: table.cells[k].rename(role) for role, k in roles.items()}
    for k in _clock_columns(table, roles["time"]) if "time" in roles else ():
        day = as_text(cells["time"]).str.removesuffix(" 00:00:00")
        cells["time"] = (day + " " + as_text(table.cells[k])).rename("time")
        used.add(k)
    for k in (k for k in table.cells if k not in used and not is_blank(table.cells[k]).all()):
        name = name_key(table.names[k]) if table.names else "?"
        if "time" in roles and not (request.listed or "time" in stated):
            _refuse_lasting_links(table, name, table.cells[k], titles[k])
        is_serial = re.fullmatch(r"|unnamed.*|index|row|.*id", name)
        if request.listed or "count" in chosen or is_serial or kind_of(table.cells[k]) != "number":
            table.notes.append(f"ignored column {titles[k]}")
        else:
            advice = "if it holds counts or weights, say so with columns="
            table.doubts.append(f"ignored the numbers in column {titles[k]}: {advice}")
    if "count" in roles and "time" not in roles:
        cells["count"] = cells["count"].rename("weight")
    return cells


def _stated(table: Table, request: Request) -> dict[str, int]:
    """The positions that the user gave. A role mapped to nothing gets -1."""
    roles = [role_of(name)[0] for name in request.listed]
    has_roles = all(roles.count(role) == 1 for role in request.needed) and roles.count("count") < 2
    named: dict[str, Any] = request.mapped
    if request.picks_from(table.names):
        order = roles if has_roles else [*request.needed, "count"]
        named = dict(zip(order, request.listed, strict=False)) | named
    elif request.listed:
        if not has_roles or len(roles) > table.cells.shape[1]:
            raise _unclear(table, request, f"what columns={request.listed} means")
        named = {role: k for k, role in enumerate(roles)} | named
    names, stated = list(map(_folded, table.names)), {}
    for role, name in named.items():
        if name is None or name == "":
            stated[role] = -1
        elif isinstance(name, Integral) and name in table.cells:
            stated[role] = int(name)
        elif names.count(_folded(name)) == 1:
            stated[role] = names.index(_folded(name))
        else:
            raise _unclear(table, request, f"which column is called {name!r}")
    return stated


def _by_name(table: Table, request: Request, stated: dict[str, int]) -> dict[str, int]:
    chosen = dict(stated)
    free = {k: role_of(name) for k, name in enumerate(table.names) if k not in stated.values()}
    ends = {found for found in free.values() if found[0] in {"source", "target"} - {*stated}}
    if ends > {("source", 1), ("target", 1)}:
        raise _unclear(table, request, "which of several columns hold the nodes")
    for role in (role for role in (*request.needed, "count") if role not in stated):
        ranks = {k: rank for k, (name, rank) in free.items() if name == role}
        if role == "time" and (dates := [k for k in free if kind_of(table.cells[k]) == "date"]):
            ranks = {k: rank for k, rank in ranks.items() if not _is_clock(table, k)}
            ranks = ranks or dict.fromkeys(dates, 0)
        best = [k for k in ranks if ranks[k] == min(ranks.values())]
        if len(best) > 1:
            raise _unclear(table, request, f"which of several columns is the {role}")
        if role == "time" and len(ranks) > 1:
            table.doubts.append(f"several columns could be the time: took {table.names[best[0]]!r}")
        chosen[role] = best[0] if best else -1
    left = [k for k in free if k not in chosen.values() and not is_blank(table.cells[k]).all()]
    if chosen["source"] == chosen["target"] == -1:
        names = table.names
        pairs = [
            (j, k)
            for j, k in combinations(left, 2)
            if sets_people_against_things(names[j], names[k])
        ]
        if len(pairs) == 1:
            chosen["source"], chosen["target"] = pairs[0]
        # Two columns that share labels need no names.
        elif len(left) == 2 and table.cells[left[0]].isin(table.cells[left[1]]).any():
            chosen["source"], chosen["target"] = left
    weights = [k for k in left if is_weight(table.names[k]) and "time" not in request.needed]
    if chosen["count"] < 0 and len(weights) == 1:
        chosen["count"] = weights[0]
    return {role: k for role, k in chosen.items() if k >= 0} | stated


def _by_position(table: Table, request: Request) -> dict[str, int]:
    """The roles in a table with no header, or none where the order is in doubt."""
    kinds = {k: kind_of(table.cells[k]) for k in table.cells.columns[:7]}
    dates = [k for k in kinds if kinds[k] == "date"]
    clocks = _clock_columns(table, dates[0]) if dates else []
    places = [k for k in kinds if k not in clocks][:4]
    rows = table.cells.take(np.arange(0, len(table.cells), len(table.cells) // 400 + 1))
    numbers = {n: _numbers(rows[k]) for n, k in enumerate(places) if kinds[k] == "number"}
    time = places.index(dates[0]) if dates and dates[0] in places else _time_column(numbers)
    size, width = table.cells.shape
    is_square = size == width > 2 and set(kinds.values()) == {"number"}
    # Three or four links can make a square by chance, but seldom with zeros on its diagonal.
    if is_square and (width > 4 or not _numbers(pd.Series(rows.to_numpy().diagonal())).any()):
        advice = "for a matrix, use networkx.from_numpy_array(numpy.loadtxt(file))"
        raise _unclear(table, request, f"whether this lists links or is a matrix; {advice}")
    order = _LAYOUTS.get(time, [])
    if "time" not in request.needed:
        if _has_times(table, numbers, time) and "count" not in request.mapped:
            raise _unclear(table, request, "whether one column is a time, as read_events needs")
        order = ["source", "target", "count"][: 2 + (2 in numbers or width == 3)]
    elif time == 3 and 2 not in numbers:
        order = ["source", "target", "_", "time"]
    if time == 3 and 0 in numbers and _ends_vote(numbers) <= -2 and "time" in order:
        return {}  # the nodes seem to follow a row number
    return dict(zip(order, places, strict=False))


def _time_column(numbers: dict[int, Floats]) -> int:
    """Which of the first four columns holds the time, or -1, from those that hold numbers."""
    unix = [k for k in numbers if _is_unix(numbers[k])]
    if unix in ([2], [3]):
        return unix[0]
    if 0 in numbers and (vote := _ends_vote(numbers)) < 1:
        if vote > -2 or 1 not in numbers:
            return 0 if vote <= -2 else -1
        # Ids can be as large as times, so size alone never puts the time first.
        is_larger = _size(numbers[0]) > _size(numbers[1])
        are_ends = _shared(numbers[1], numbers[2]) * len(numbers[1]) >= 1
        return 0 if are_ends or _is_rising(numbers[0]) or not is_larger else -1
    if 2 not in numbers or 3 not in numbers:
        return 3 if 3 in numbers else 2
    # Against times, weights are small, often all 1, seldom 0, and in no order.
    both = numbers[2], numbers[3]
    third, fourth = (int(x.min() <= 0) + _is_rising(x) - 2 * int((x == 1).all()) for x in both)
    vote = fourth - third + _strength(_size(numbers[3]) - _size(numbers[2]), 1, 3)
    return 3 if vote >= 1 else 2 if vote <= -2 else -1


def _ends_vote(numbers: dict[int, Floats]) -> int:
    """The second column is always a node: above 0 if its partner is the first, else the third."""
    if 1 not in numbers or 2 not in numbers:
        return 2 if 1 in numbers else 0 if 2 in numbers else -2
    first, middle, third = numbers[0], numbers[1], numbers[2]
    gaps = [abs(_size(x) - _size(middle)) for x in (first, third)]
    shared = _shared(first, middle) - _shared(third, middle)
    clock = [_is_rising(x) + 2 * int((x % 1).any()) for x in (first, third)]
    overlap = _strength(shared, 0.25, 0.5 if len(middle) >= 20 else 2)
    return _strength(gaps[1] - gaps[0], 0.7, 2) + overlap + clock[1] - clock[0]


def _has_times(table: Table, numbers: dict[int, Floats], time: int) -> bool:
    """Whether a supposed edge list starts with a time, or has one in place of its weights."""
    if time == 0 and table.cells.shape[1] > 2:
        return not {0, 1} <= numbers.keys() or _shared(numbers[0], numbers[1]) < 0.05
    if 2 not in numbers or _is_unix(numbers[2]):
        return 2 in numbers
    # A list of weighted links has little reason to give a pair twice.
    is_varied = len(np.unique(numbers[2])) > 20 and not (numbers[2] % 1).any()
    return time == 2 and is_varied and bool(table.cells.duplicated([0, 1]).any())


def _numbers(values: pd.Series) -> Floats:
    """The cells that are numbers. The others are refused later, with their line."""
    texts = [str(cell).replace(",", ".") for cell in values.to_numpy(object)]
    numbers = np.asarray(pd.to_numeric(texts, errors="coerce"), dtype=float)
    return numbers[np.isfinite(numbers)] if np.isfinite(numbers).any() else np.zeros(1)


def _strength(evidence: float, weak: float, strong: float) -> int:
    return int(np.sign(evidence)) * (int(abs(evidence) >= weak) + int(abs(evidence) >= strong))


def _size(numbers: Floats) -> float:
    return float(np.log10(max(np.abs(numbers).max(), 1)))


def _shared(one: Floats, other: Floats) -> float:
    return len(np.intersect1d(one, other)) / len(np.union1d(one, other))


def _is_rising(numbers: Floats) -> int:
    falls = np.diff(numbers) < 0
    return int(not len(falls) or (numbers[-1] > numbers[0] and falls.mean() <= 0.02))


def _is_unix(numbers: Floats) -> bool:
    seconds = np.median(numbers) * SECONDS_PER[assumed_unit(numbers)]
    return bool(UNIX_TIMES[0] <= seconds < UNIX_TIMES[1] / 4)


def _is_clock(table: Table, column: int) -> bool:
    return bool(re.fullmatch(CLOCK, str(table.cells[column].iloc[0]).strip()))


def _clock_columns(table: Table, date: int) -> list[int]:
    """The columns that hold the hour, AM or PM, and the offset of a date."""
    clocks = [k for k in table.cells if _is_clock(table, k)]
    if not clocks or kind_of(table.cells[date]) != "date":
        return []
    names = table.names or [""] * table.cells.shape[1]
    has_hour = ":" in str(table.cells[date].iloc[0]).removesuffix(" 00:00:00")
    pieces = [k for k in clocks if role_of(names[k])[0] == "time" and not has_hour][:1]
    while (after := (pieces or [date])[-1] + 1) in clocks and not names[after]:
        if (has_hour or pieces) and str(table.cells[after].iloc[0]).strip()[0].isdigit():
            break
        pieces.append(after)
    return pieces


def _refuse_lasting_links(table: Table, name: str, values: pd.Series, title: str) -> None:
    """Ask about a column that ends links, since an event has only one time."""
    is_change = any(_folded(values.iloc[0]) in pair for pair in _CHANGES)
    if (is_change and set(as_text(values).str.lower()) in _CHANGES) or re.fullmatch(_END, name):
        raise ValueError(
            f"column {title} seems to end links, but an event has one time. Make a row for each "
            "step in pandas, as in frame.assign(time=[pd.date_range(a, b) for a, b in "
            "zip(frame.start, frame.end)]).explode('time'). Or take each row as one event, by "
            f"naming the columns with columns=.{_preview(table)}"
        )


def _preview(table: Table) -> str:
    rows = [table.names] * bool(table.names) + table.cells.head(3).to_numpy(object).tolist()
    lines = (shorten(" | ".join(map(str, row)), 100) for row in rows)
    return " The table starts:\n  " + "\n  ".join(lines)


def _unclear(table: Table, request: Request, question: str) -> ValueError:
    by_name = ", ".join(f"{role!r}: name" for role in request.needed)
    other_way = f", or give columns={{{by_name}}}" if table.names else ""
    return ValueError(
        f"cannot tell {question}.{_preview(table)}\nName the columns in order, with '_' for one to "
        f"skip, as in columns={list(request.needed)}{other_way}"
    )
