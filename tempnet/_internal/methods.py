"""Methods as users give them: by name or as their own functions, with keyword options."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import Parameter, signature
from typing import Any

from tempnet._internal.names import look_up


def method_function(method: str | Callable[..., Any], known: Mapping[str, Any]) -> Any:
    """The function behind a method's name; a reader's own function stands for itself."""
    return method if callable(method) else look_up(method, known, "method")


def apply_method(method: Any, known: Mapping[str, Any], network: Any, options: Any) -> Any:
    """The result of a named method or a reader's function, if it takes these options."""
    function = method_function(method, known)
    try:
        signature(function).bind(network, **options)
    except TypeError as error:
        raise ValueError(f"{getattr(method, '__name__', method)}: {error}") from None
    return function(network, **options)


def named_methods(methods: Any, known: Mapping[str, Any]) -> dict[str, Any]:
    """One method, a list of them or a mapping, as a mapping from display name to function."""
    if isinstance(methods, str) or callable(methods):
        methods = [methods]
    if not isinstance(methods, Iterable):
        raise ValueError(f"methods must be a name, a function or several of them, not {methods!r}")
    if not isinstance(methods, Mapping):
        methods = _by_name(methods)
    if not methods:
        raise ValueError("no methods were given")
    return {name: method_function(method, known) for name, method in methods.items()}


def with_options(methods: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Each option bound to the methods that name it, or else to those that take any option."""
    parameters = {name: _parameters(method) for name, method in methods.items()}
    bound = dict(methods)
    for option, value in options.items():
        takers = [name for name in methods if option in parameters[name]]
        if not takers:
            takers = [name for name in methods if _takes_any_option(parameters[name])]
        if not takers:
            raise ValueError(f"none of these methods takes {option}={value!r}")
        for name in takers:
            bound[name] = partial(bound[name], **{option: value})
    return bound


def _by_name(methods: Any) -> dict[str, Any]:
    named = {}
    for method in methods:
        name = _display_name(method)
        if name in named:
            raise ValueError(f"two methods are called {name!r}: pass a dict from names to methods")
        named[name] = method
    return named


def _display_name(method: Any) -> str:
    if isinstance(method, str):
        return method
    function = method.func if isinstance(method, partial) else method
    return getattr(function, "__name__", "method")


def _parameters(method: Callable[..., Any]) -> dict[str, Parameter]:
    """A method's parameters. A smoothed index takes those of its index too."""
    parameters = dict(signature(method).parameters)
    index = method.keywords.get("index") if isinstance(method, partial) else None
    if callable(index):
        parameters |= signature(index).parameters
    return parameters


def _takes_any_option(parameters: Mapping[str, Parameter]) -> bool:
    return any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters.values())
