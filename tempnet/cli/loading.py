"""From a command's FILE and options to its network."""

import sys
from pathlib import Path
from typing import Any

import click

import tempnet as tn
from tempnet.cli.options import given
from tempnet.cli.output import note, working


def load(file: str, static: bool = False, **reading: Any) -> Any:
    """The network in a file, on standard input ("-"), or else in the dataset of that name."""
    from tempnet.reading.graph_files import is_graph_file

    options = given(**reading)
    path = Path(file).expanduser()
    if not path.is_file() and file.lower() in tn.datasets.REGISTRY:
        return _load_dataset(file, options)
    if file != "-" and not path.exists():
        raise ValueError(f"no file or dataset is called {file!r}; see `tempnet fetch --list`")
    is_static = static or is_graph_file(file)
    if is_static and options.keys() & {"time_unit", "date_format"}:
        raise click.UsageError("a static network has no times")
    source = sys.stdin.buffer if file == "-" else file
    with working("reading"):
        if is_static:
            return tn.read_graph(source, **options)
        return tn.read_events(source, **options)


def _load_dataset(name: str, options: dict[str, Any]) -> Any:
    if options:
        raise click.UsageError(f"{name!r} is a dataset, which takes no options for reading")
    if tn.datasets.REGISTRY[name.lower()].format == "table":
        raise ValueError(f"{name!r} is a table of people, not a network")
    with working("loading"):
        return tn.datasets.load(name)


def load_snapshots(
    window: str | None,
    equal_events: int | None,
    origin: str | None,
    drop_empty: bool,
    **reading: Any,
) -> tn.Snapshots:
    """The file's snapshots, after a word on what was read."""
    from tempnet.network.summary import lookalikes

    if (window is None) == (equal_events is None):
        raise click.UsageError("give either --window or --equal-events")
    events = load(**reading)
    if not isinstance(events, tn.Events):
        raise ValueError(f"{reading['file']!r} is a static network: it has no times to cut")
    for text in (*events.notes, *lookalikes(events.nodes)):
        note(f"Note: {text}")
    snaps = events.snapshots(
        window, origin=origin, drop_empty=drop_empty, equal_events=equal_events
    )
    facts = snaps.describe()
    note(
        f"Events: {len(events):,}. Nodes: {facts['nodes']:,}. Windows of {facts['window length']}: "
        f"{len(snaps):,} ({facts['empty windows']:,} empty), until {facts['until']}."
    )
    return snaps
