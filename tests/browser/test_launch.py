"""What a student meets under plain `jupyter lab`, and under the command."""

import json

import nbformat

from helpers.lab.stills import WIDGET_VIEW
from tests.browser.lab import open_lab, write_notebook
from tests.browser.slides import COMMAND

OWN_HOOK = """
def stamp(model, **_):
    if model["type"] == "notebook":
        model["content"]["metadata"]["stamped"] = True

c.ContentsManager.pre_save_hook = stamp
"""


def test_a_saved_notebook_reopens_with_pictures_and_the_students_own_work(tmp_path):
    path = tmp_path / "mine.ipynb"
    figure = "from helpers.figures import ellipses\n\nellipses.covariance_explorer()"
    write_notebook(path, figure, "import ipywidgets\nipywidgets.IntSlider()", "print('mine')")
    (tmp_path / "jupyter_server_config.py").write_text(OWN_HOOK)
    with open_lab(tmp_path, env={"JUPYTER_CONFIG_PATH": str(tmp_path)}) as lab:
        lab.open(path.name)
        lab.run_all()
        lab.command("docmanager:save")
        lab.page.locator(".gl-stage[data-frames]").wait_for(state="attached")

        saved = nbformat.read(path, 4)
        ours, theirs, printed = (cell.outputs[0] for cell in saved.cells)
        assert set(ours.data) == {"image/png", "text/plain"}
        assert WIDGET_VIEW in theirs.data
        assert printed.text == "mine\n"
        assert saved.metadata.stamped

        lab.open(path.name)
        lab.page.locator(".jp-Cell").first.locator(".jp-RenderedImage img").wait_for()


def test_the_notebook_says_when_helpers_is_shadowed(lab, tmp_path):
    (tmp_path / "week").mkdir()
    (tmp_path / "week/helpers.py").touch()
    write_notebook(tmp_path / "week/lecture.ipynb", "from helpers.figures import dice")
    lab.open("week/lecture.ipynb")
    assert "shadows" in lab.page.locator(".Toastify__toast").inner_text()


def test_the_command_opens_the_first_notebook_in_this_python(tmp_path):
    stranger = tmp_path / "data/kernels/python3"
    stranger.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Stranger", "language": "python"}
    (stranger / "kernel.json").write_text(json.dumps(spec))
    command = (*COMMAND, "--folder", "course")
    with open_lab(tmp_path, command, {"JUPYTER_PATH": str(tmp_path / "data")}) as lab:
        assert lab.server.opened_path.startswith("/lab/tree/00_start_here.ipynb")
        assert lab.page.request.get(f"{lab.server.url}/api/contents").status == 403
        lab.visit(lab.server.opened_path)
        assert lab.evaluate("os.getcwd()", "import os, helpers") == str(tmp_path / "course")
        assert lab.page.locator(".gl-deck, .Toastify__toast, .jp-Dialog").count() == 0
        assert not list((lab.server.home / "JUPYTER_CONFIG").rglob("*.json"))
        assert lab.outside_requests == []
