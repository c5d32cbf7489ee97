import re

from nbclient import NotebookClient

from helpers.exercises import check, find
from tests.course.notebooks import FOLDER, each, read, tagged


def number_of(cell):
    return re.search(r'check\("([\d.]+)"', cell.source)[1]


def reply_of(cell):
    return cell.outputs[-1]["data"]["text/plain"]


@each("0[1-8]")
def test_at_least_four_of_both_kinds_wait_untouched(path):
    cells = tagged(read(path), "exercise")
    assert len(cells) >= 4
    assert {bool(find(number_of(cell)).cases) for cell in cells} == {True, False}
    assert {reply_of(cell) for cell in cells} == {"Not attempted yet."}


@each("0[1-8]")
def test_each_printed_solution_passes(path):
    notebook = read(path)
    exercises = tagged(notebook, "exercise")
    for cell, solution in zip(exercises, tagged(notebook, "solution"), strict=True):
        assert solution.source.startswith("<details>")
        (code,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
        cell.source = code + cell.source.splitlines()[-1]
    NotebookClient(notebook, resources={"metadata": {"path": FOLDER}}).execute()
    assert [reply_of(cell) for cell in exercises if not reply_of(cell).startswith("Right.")] == []


@each("0[1-8]")
def test_each_named_mistake_fails_with_its_own_hint(path):
    for number in map(number_of, tagged(read(path), "exercise")):
        exercise = find(number)
        assert exercise.mistakes, number
        for mistake in exercise.mistakes:
            verdict = check(number, mistake.answer if exercise.cases else mistake.answer())
            assert not verdict
            assert verdict.message == f"This looks like {mistake.name}. {mistake.hint}"
