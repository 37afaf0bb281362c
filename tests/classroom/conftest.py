"""Fixtures that play the part of students. They import nbgrader only when they are used."""

from copy import deepcopy
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import nbformat
import pytest

from tests.classroom.quiz import write_quiz


@pytest.fixture(scope="session")
def quiz(tmp_path_factory):
    from classroom.assignments import Assignment

    return Assignment(write_quiz(tmp_path_factory.mktemp("sources")))


@pytest.fixture
def no_kernel(monkeypatch):
    """Every test passes at once: what matters here is whose marks they are."""

    def execute(notebook, seed, timeout, sandbox):
        for cell in notebook.cells:
            cell.metadata.finished = True

    monkeypatch.setattr("classroom.running.execute", execute)


@pytest.fixture
def server():
    """A loopback server, with its `address` and the paths that were `asked` for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response_only(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        server.address = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def mark_two_students(tmp_path_factory):
    """Grade the solution among clashing names, and the solution with typical mistakes put in."""
    pytest.importorskip("nbgrader", reason="needs nbgrader: run `make instructor`")
    from classroom.assignments import find_assignment
    from classroom.commands import grade_folder
    from classroom.roles import bound_names, is_test

    def check(number, mistakes, tests_failed):
        assignment, folder = find_assignment(number), tmp_path_factory.mktemp("submissions")
        mistaken = deepcopy(assignment.solution)
        for right, wrong in mistakes.items():
            (cell,) = (cell for cell in mistaken.cells if right in cell.source)
            cell.source = cell.source.replace(right, wrong)
        nbformat.write(mistaken, folder / "mistaken.ipynb")
        solution = deepcopy(assignment.solution)
        pairs = zip(assignment.source.cells, solution.cells, strict=True)
        tests = [(whole, visible) for whole, visible in pairs if is_test(whole)]
        hidden = set().union(*(bound_names(a.source) - bound_names(b.source) for a, b in tests))
        assert len(hidden) > 3
        # Before each test the student takes every hidden name, and the checker's too.
        clash = " = ".join([*hidden, "check", "None"])
        for _, visible in tests[1:]:
            solution.cells.insert(solution.cells.index(visible), nbformat.v4.new_code_cell(clash))
        nbformat.write(solution, folder / "solved.ipynb")
        out = tmp_path_factory.mktemp("grades")
        (partial, solved), _ = grade_folder(assignment, folder, out, timeout=600)

        tests = [item for item in solved.items if not item.written]
        assert [(item.auto, item.note) for item in tests] == [(item.out_of, "") for item in tests]
        assert solved.problems == []
        assert solved.subtotal(written=False) + solved.pending == 100
        ran = nbformat.read(out / "runs" / "solved.ipynb", as_version=4)
        outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
        assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []

        failed = {item.name.partition("-")[2] for item in partial.items if item.auto == 0}
        assert failed == tests_failed
        assert 0 < partial.subtotal(written=False) < solved.subtotal(written=False)

    return check
