"""Tables and help print where standard output is not UTF-8."""

import io
import sys

import pytest
from click.testing import CliRunner

import tempnet as tn
from tempnet.cli import main, output

pytestmark = pytest.mark.parametrize("encoding", ["cp1252", "cp850"])


def printed(value, encoding, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", console)
    print(value, flush=True)
    return console.buffer.getvalue().decode(encoding)


def test_a_table_prints(encoding, monkeypatch):
    table = tn.plots.table({"lead": [-0.5]}, "Zoë's τ")
    assert printed(table, encoding, monkeypatch).split() == ["Zoë's", r"\u03c4", "lead", "-0.500"]


def test_a_description_prints(encoding, monkeypatch):
    events = tn.Events.from_records([(letter, "李", 0) for letter in "abcd"])
    assert r"'c', ..., '\u674e'" in printed(events.describe(), encoding, monkeypatch)


def test_every_help_page_prints(encoding):
    for command in ["", *main.commands]:
        assert "Usage" in CliRunner(encoding).invoke(main, f"{command} --help").stdout


def test_labels_print_on_a_terminal(encoding, monkeypatch):
    monkeypatch.setattr(output, "on_terminal", lambda: True)
    line = "rank - --window 1 --method degree"
    result = CliRunner(encoding).invoke(main, line, input="from,to,t\n李,b,0\n".encode())
    assert r"\u674e" in result.stdout
