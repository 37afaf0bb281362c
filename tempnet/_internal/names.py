"""Finding an entry by the name that a user typed."""

import difflib
from collections.abc import Mapping
from typing import Any


def look_up(name: object, known: Mapping[str, Any], kind: str) -> Any:
    """The entry called `name` in any letter case, or an error that lists the choices."""
    key = str(name).strip().lower()
    if key in known:
        return known[key]
    nearest = difflib.get_close_matches(key, known, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise ValueError(f"unknown {kind} {name!r}.{hint} Choose from: {', '.join(known)}")
