"""Users' arguments: checked, looked up by name and passed on, with the messages that users see."""

import difflib
import sys
from collections.abc import Callable, Mapping
from functools import partial
from inspect import signature
from numbers import Integral, Real
from typing import Any

MAX_SNAPSHOTS = 100_000
MAX_NODES = 5_000_000
#: A dense N×N array of this size takes 0.8 GB.
MAX_DENSE_NODES = 10_000


def check_fraction(name: str, value: float) -> None:
    """Refuse a value outside [0, 1]."""
    if not isinstance(value, Real) or not 0 <= value <= 1:
        raise ValueError(f"{name} must be a number in [0, 1], not {value!r}")


def check_count(name: str, value: int, least: int = 1) -> None:
    """Refuse anything but a whole number that is at least `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_dense(size: int, purpose: str, advice: str = "use a smaller network") -> None:
    """Refuse to build a dense size×size array that is past the limit."""
    if size > MAX_DENSE_NODES:
        raise ValueError(
            f"{purpose} needs a dense array for {size:,} nodes, and the limit is "
            f"{MAX_DENSE_NODES:,}: {advice}"
        )


def look_up(name: object, known: Mapping[str, Any], kind: str) -> Any:
    """The entry called `name` in any letter case, or an error that lists the choices."""
    key = str(name).strip().lower()
    if key in known:
        return known[key]
    hint = "".join(f" Did you mean {near!r}?" for near in difflib.get_close_matches(key, known, 1))
    raise ValueError(f"unknown {kind} {name!r}.{hint} Choose from: {', '.join(known)}")


def method_function(method: str | Callable[..., Any], known: Mapping[str, Any]) -> Any:
    """The function behind a method's name; a reader's own function stands for itself."""
    return method if callable(method) else look_up(method, known, "method")


def named_methods(methods: Any, known: Mapping[str, Any]) -> dict[str, Any]:
    """One method, a list of them or a mapping, as a mapping from display name to function."""
    named = dict(methods) if isinstance(methods, Mapping) else {}
    listed = [methods] if isinstance(methods, str) or callable(methods) else methods
    for method in () if named else listed:
        function = getattr(method, "func", method)
        name = method if isinstance(method, str) else getattr(function, "__name__", "method")
        if name in named:
            raise ValueError(f"two methods are called {name!r}: pass a dict from names to methods")
        named[name] = method
    if not named:
        raise ValueError("no methods were given")
    return {name: method_function(method, known) for name, method in named.items()}


def apply_method(method: Any, known: Mapping[str, Any], network: Any, options: Any) -> Any:
    """The result of a named method or a reader's function, if it takes these options."""
    function = method_function(method, known)
    try:
        signature(function).bind(network, **options)
    except TypeError as error:
        raise ValueError(f"{getattr(method, '__name__', method)}: {error}") from None
    return function(network, **options)


def with_options(methods: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Each option bound to the methods that name it, or else to those that take any option."""
    methods = dict(methods)
    takes = {name: dict(signature(method).parameters) for name, method in methods.items()}
    for name, method in methods.items():  # a smoothed index takes the index's options too
        if callable(index := getattr(method, "keywords", {}).get("index")):
            takes[name] |= signature(index).parameters
    for option, value in options.items():
        takers = [name for name in methods if option in takes[name]] or [
            name for name in methods if any(p.kind is p.VAR_KEYWORD for p in takes[name].values())
        ]
        if not takers:
            raise ValueError(f"none of these methods takes {option}={value!r}")
        methods |= {name: partial(methods[name], **{option: value}) for name in takers}
    return methods


def progress(items: Any = None, **options: Any) -> Any:
    """A progress bar that shows in a terminal or a notebook, once the work proves slow."""
    from tqdm import tqdm

    if not (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")):
        options["disable"] = True
    return tqdm(items, leave=False, delay=0.5, **options)
