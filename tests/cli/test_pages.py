"""The examples on the pages about reading and the command line, and in the help, are true."""

import doctest
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import tempnet as tn
from tempnet._internal import limits
from tempnet.cli import main, output

BOOK = Path(__file__).parents[2] / "book"
READING, COMMANDS = ((BOOK / f"{p}.md").read_text("utf-8") for p in ("reading", "command-line"))


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def unprinted_examples():
    helps = [command.help for command in (main, *main.commands.values())]
    lines = re.findall(r"(?m)^\s*tempnet ([^>\n]*)", "\n".join(blocks(COMMANDS, "bash") + helps))
    for line in sorted(set(map(str.strip, lines))):
        names = [word for word in line.split() if word in tn.datasets.REGISTRY]
        yield pytest.param(line, marks=pytest.mark.datasets(*names))


@pytest.fixture(autouse=True)
def files_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"(?s):caption: (\S+)\n\n(.*?)```", READING + COMMANDS):
        Path(name).write_text(text, "utf-8")


def test_python_examples():
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(READING, "pycon")), {}, "reading.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("session", blocks(COMMANDS, "console"), ids=lambda text: text.split()[2])
def test_terminal_examples(session, monkeypatch):
    monkeypatch.setattr(output, "on_terminal", lambda: True)
    command, shown = session.removeprefix("$ tempnet ").split("\n", 1)
    assert CliRunner().invoke(main, command).output.split() == shown.split()


@pytest.mark.parametrize("line", list(unprinted_examples()))
def test_other_examples_succeed(line, monkeypatch):
    # The whole scorecard has its own test; a paper's first claim shows that the command works.
    claims_of = tn.replication.claims_of
    monkeypatch.setattr(tn.replication, "claims_of", lambda *papers: claims_of(*papers)[:1])
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 0, result.output
    assert result.stdout.count("\n") > 1


def test_every_option_and_limit_is_documented():
    for name, command in main.commands.items():
        assert f"## {name}\n" in COMMANDS
        for option in (option for param in command.params for option in param.opts):
            assert f"`{option}`" in COMMANDS or not option.startswith("--")
    for limit in (limits.MAX_SNAPSHOTS, limits.MAX_NODES, limits.MAX_DENSE_NODES):
        assert f"| {limit:,} |" in READING
