import copy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers.lab.course import CourseError
from helpers.lab.refresh import refresh
from helpers.lab.stills import MARK, WIDGET_STATE, WIDGET_VIEW, keep_stills

FIGURE = "from helpers.figures import ellipses\n\nellipses.covariance_explorer()"


def notebook_of(folder, *sources):
    path = folder / "lecture.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def test_refresh_saves_stills_and_then_changes_nothing(tmp_path):
    path = notebook_of(tmp_path, FIGURE, "print(1, flush=True); print(2)")
    assert refresh(path)
    first = path.read_bytes()
    figure, printed = (cell.outputs for cell in nbformat.read(path, 4).cells)
    assert set(figure[0].data) == {"image/png", "text/plain"}
    assert [output.text for output in printed] == ["1\n2\n"]
    assert b"vnd.jupyter.widget" not in first
    assert not refresh(path)
    assert path.read_bytes() == first


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "cell 1 wrote to stderr"),
        ("import ipywidgets; ipywidgets.IntSlider()", "model not found"),
    ],
)
def test_a_failure_leaves_the_file_alone(tmp_path, source, complaint):
    path = notebook_of(tmp_path, source)
    before = path.read_bytes()
    with pytest.raises(CourseError, match=complaint):
        refresh(path)
    assert path.read_bytes() == before


def test_an_edit_made_during_the_run_survives(tmp_path):
    path = notebook_of(tmp_path, "import pathlib; pathlib.Path('lecture.ipynb').write_text('new')")
    with pytest.raises(CourseError, match="edited while it ran"):
        refresh(path)
    assert path.read_text() == "new"


def test_only_our_outputs_lose_their_widget():
    def notebook(our_data):
        outputs = [
            {"data": our_data, "metadata": {MARK: {}}},
            {"data": {WIDGET_VIEW: {}, "image/png": "theirs"}, "metadata": {}},
            {"name": "stdout", "text": "hello"},
        ]
        models = {
            "a": {"model_name": "OutputModel", "state": {"outputs": copy.deepcopy(outputs)}},
            "b": {"model_name": "TheirModel", "state": {"outputs": 3}},
        }
        metadata = {"widgets": {WIDGET_STATE: {"state": models}}}
        return {"cells": [{"outputs": outputs}, {"source": "text"}], "metadata": metadata}

    saved = notebook({WIDGET_VIEW: {}, "image/png": "still"})
    keep_stills(saved)
    assert saved == notebook({"image/png": "still"})
