"""The `%%apart` magic, which runs a test in a namespace that the student's code never touches."""

from typing import Any

from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Register the magic. Its line reads "names to take -> names to give back"."""
    ours: dict[str, Any] = {"__name__": "__main__", "get_ipython": lambda: shell}
    given: dict[str, Any] = {}

    def apart(line: str, cell: str = "") -> None:
        theirs = shell.user_ns
        take, _, give = line.partition("->")
        ours.update({name: theirs[name] for name in take.split() if name in theirs})
        try:
            exec(shell.transform_cell(cell), ours)
        finally:
            # The student's later cells may use a visible example, unless the name is their own.
            for name in ours.keys() & give.split():
                if name not in theirs or (name in given and theirs[name] is given[name]):
                    theirs[name] = ours[name]
                    given[name] = ours[name]

    shell.magics_manager.register_function(apart, "line_cell")
