"""The columns that a reader needs, and what the user said about them with ``columns=``."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

from tempnet.reading.roles import (
    ROLE_NAMES,
    are_head_and_tail,
    end_hinted_by,
    mirror_each_other,
    role_of,
    sets_people_against_things,
    suggestions,
)
from tempnet.reading.table import Table


class ColumnRequest:
    """The roles that a reader needs, and what ``columns=`` says: a list, a mapping or text."""

    def __init__(self, needed: tuple[str, ...], columns: Any) -> None:
        self.needed = needed
        #: Whether the user has said anything about the columns.
        self.given = columns is not None
        #: The roles in order, or names from the header.
        self.listed: list[str] = []
        #: From a role to its column's name or position, or to nothing.
        self.mapped: dict[str, Any] = {}
        if isinstance(columns, str):
            columns = _parsed(columns)
        if isinstance(columns, Mapping):
            for role, column in columns.items():
                self.mapped["count" if role == "weight" else role] = column
        elif columns is not None:
            self.listed = [str(name) for name in columns]
        if not self.mapped.keys() <= ROLE_NAMES.keys():
            raise ValueError(
                f"the keys of columns= are {', '.join(ROLE_NAMES)}, not {list(columns)}"
            )

    @property
    def needs_time(self) -> bool:
        """Whether the rows are events, as opposed to a static network's links."""
        return "time" in self.needed

    def picks_from(self, names: Sequence[str]) -> bool:
        """Whether the list holds names from this header, as opposed to roles in order."""
        return bool(self.listed) and set(_folded(self.listed)) <= set(_folded(names))

    def is_header(self, fields: Sequence[str]) -> bool:
        """Whether a row names the columns that are needed."""
        roles = {found.role for found in suggestions(fields)}
        if any(_are_both_ends(one, other) for one, other in pairwise(fields)):
            roles |= {"source", "target"}
        if self.needs_time:
            # Without a name for the time, one word is too little: labels have words too.
            roles |= {end_hinted_by(field) for field in fields}
        for role, name in self.mapped.items():
            if _fold(name) in _folded(fields):
                roles.add(role)
        return self.picks_from(fields) or roles >= set(self.needed)

    def stated_columns(self, table: Table) -> dict[str, int | None]:
        """The column of each role that the user gave, or None for a role that is not wanted."""
        stated = self._from_list(table) | self.mapped
        return {role: self._position(table, column) for role, column in stated.items()}

    def question(self, table: Table, doubt: str) -> ValueError:
        """The error that shows the table and asks for ``columns=``."""
        by_name = ", ".join(f"{role!r}: name" for role in self.needed)
        other_way = f", or give columns={{{by_name}}}" if table.names else ""
        return ValueError(
            f"cannot tell {doubt}. {table.preview()}\nName the columns in order, with '_' for one "
            f"to skip, as in columns={list(self.needed)}{other_way}"
        )

    def _from_list(self, table: Table) -> dict[str, Any]:
        """The list, as a mapping from roles to columns."""
        if not self.listed:
            return {}
        roles = [role_of(name) for name in self.listed]
        has_each_once = all(roles.count(role) == 1 for role in self.needed)
        names_the_roles = has_each_once and roles.count("count") <= 1
        if self.picks_from(table.names):
            order = roles if names_the_roles else [*self.needed, "count"]
            return dict(zip(order, self.listed, strict=False))
        if not names_the_roles or len(roles) > table.cells.shape[1]:
            raise self.question(table, f"what columns={self.listed} means")
        return {role: position for position, role in enumerate(roles)}

    def _position(self, table: Table, column: Any) -> int | None:
        if column is None or column == "":
            return None
        if isinstance(column, Integral) and column in table.cells:
            return int(column)
        names = _folded(table.names)
        if names.count(_fold(column)) != 1:
            raise self.question(table, f"which column is called {column!r}")
        return names.index(_fold(column))


def _are_both_ends(one: str, other: str) -> bool:
    tests = (sets_people_against_things, are_head_and_tail, mirror_each_other)
    return any(test(one, other) for test in tests)


def _parsed(text: str) -> list[str] | dict[str, str]:
    """The command line's forms: "time,source,target" and "source=who,target=whom"."""
    parts = [part.strip() for part in text.split(",")]
    if all("=" in part for part in parts):
        return dict(part.split("=", 1) for part in parts)
    return parts


def _fold(name: object) -> str:
    return str(name).strip().casefold()


def _folded(names: Sequence[str]) -> list[str]:
    return [_fold(name) for name in names]
