"""The hidden tests accept the solutions under any seed, and nothing memorised or borrowed."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import nbformat
import numpy as np
import pytest

import tempnet as tn
from classroom.hidden import BorrowedAnswerError, HiddenTest, HiddenTestError, agree
from classroom.paths import SOURCES
from tempnet import auc as innocent_name

each_source = pytest.mark.parametrize("path", sorted(SOURCES.glob("*.ipynb")), ids=lambda p: p.stem)


def load(path, seed, monkeypatch):
    """The solution's namespace, the names of the functions asked for, and the test cells."""
    monkeypatch.setattr(HiddenTest, "seeded_from", lambda _: HiddenTest(seed))
    monkeypatch.setattr(tn.plots, "use_style", lambda: None)
    names, asked, tests = {}, [], {}
    for cell in nbformat.read(path, as_version=4).cells:
        role = cell.metadata.nbgrader
        if cell.cell_type != "code":
            continue
        if role.get("points"):
            if not role.solution:
                tests[role.grade_id] = cell.source
        elif role.grade or role.solution or role.grade_id == "a6-office":
            exec(cell.source, names)
            if role.solution:
                asked.append(cell.source.removeprefix("def ").partition("(")[0])
    return names, asked, tests


@each_source
def test_the_solution_passes_in_another_year(path, monkeypatch):
    names, _, tests = load(path, 1, monkeypatch)
    assert len(tests) >= 6
    for source in tests.values():
        exec(source, names)


@each_source
def test_memorising_the_visible_answers_passes_no_test(path, monkeypatch):
    names, asked, tests = load(path, 2, monkeypatch)
    unseen, honest_call = [], HiddenTest.call

    def memorised(function, seen, *arguments):
        if unseen:
            return pickle.loads(seen[-1])
        result = function(*arguments)
        seen.append(pickle.dumps(result))
        return result

    def hidden_call(function, *arguments):
        unseen.append(True)
        return honest_call(function, *arguments)

    monkeypatch.setattr(HiddenTest, "call", staticmethod(hidden_call))
    names.update({name: partial(memorised, names[name], []) for name in asked})
    for name, source in tests.items():
        unseen.clear()
        with pytest.raises((AssertionError, IndexError, ValueError)):
            exec(source, names)
        assert unseen, f"{name} failed before its hidden part"


def quietly(*scores):
    with suppress(BaseException):
        return tn.auc(*scores)


def in_a_thread(*scores):
    with ThreadPoolExecutor() as pool:
        return pool.submit(tn.auc, *scores).result()


@pytest.mark.parametrize(
    "answer",
    [
        innocent_name,
        partial(tn.auc),
        lambda *scores: __import__("tempnet").auc(*scores),
        lambda *scores: tn.evaluation.metrics.Separation(*scores).auc(),
        quietly,
        in_a_thread,
    ],
)
def test_tempnet_is_noticed_under_any_name(answer):
    with pytest.raises(BorrowedAnswerError, match=r"runs tempnet\."):
        HiddenTest(0)(answer, tn.auc, lambda rng: tuple(rng.random((2, 5))), "scores")


def test_the_inputs_follow_the_seed_and_differ_between_tests():
    def first(seed, about):
        return HiddenTest(seed).generators(about, 1)[0].random()

    assert first(1, "ties") == first(1, "ties")
    assert len({first(1, "ties"), first(2, "ties"), first(1, "gaps")}) == 3


def test_an_answer_cannot_change_what_it_is_compared_with():
    with pytest.raises(HiddenTestError, match="wrong result for lists"):
        HiddenTest(0)(lambda x: x.fill(0) or 0, np.sum, lambda rng: (rng.random(3),), "lists")


def test_agreement_needs_the_shape_but_not_the_type():
    assert agree((1, np.nan, np.inf), np.array([1 + 1e-12, np.nan, np.inf]))
    assert agree({"a": 1}, {"a": 1.0, "b": 0})
    assert not agree(0, [0, 0])
    assert not agree({"a": 1, "b": 1}, {"a": 1})
