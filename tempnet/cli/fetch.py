"""The command that downloads the book's datasets."""

import click

import tempnet as tn
from tempnet._internal.names import look_up
from tempnet._internal.progress import progress
from tempnet.cli.output import note, show


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--list", "list_only", is_flag=True, help="List the datasets; download nothing.")
def fetch(names: tuple[str, ...], list_only: bool) -> None:
    """Download datasets, for later use offline.

    The default is all of them. Prints the path of each verified file. TEMPNET_CACHE names the
    folder to keep them in, and TEMPNET_DATA a folder to look in first.

    \b
    Examples:
      tempnet fetch --list
      tempnet fetch workspace enron
    """
    import pandas as pd

    registry = tn.datasets.REGISTRY
    chosen = [look_up(name, registry, "dataset") for name in names or registry]
    if list_only:
        rows = []
        for dataset in chosen:
            rows.append((dataset.name, tn.datasets.is_local(dataset.name), dataset.description))
        show(pd.DataFrame(rows, columns=["dataset", "on_disk", "description"]))
        return
    paths = []
    failures = []
    for dataset in progress(chosen, desc="fetching", unit="dataset"):
        try:
            paths.append((dataset.name, str(tn.datasets.fetch(dataset.name))))
        except tn.datasets.DatasetUnavailableError as error:
            failures.append(str(error))
    show(pd.DataFrame(paths, columns=["dataset", "path"]))
    if failures:
        note("\n".join(failures))
        raise ValueError(f"{len(failures)} of {len(chosen)} datasets could not be fetched")
