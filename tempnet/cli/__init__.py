"""The `tempnet` command. Nothing heavy is imported until a command runs."""

from tempnet.cli.group import main
