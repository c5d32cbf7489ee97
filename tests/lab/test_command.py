import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_markdown_cell, new_notebook

from helpers.lab import course
from helpers.lab.cli import main

NAMES = ["00_start_here", "03_ellipses", "04_conditionals", "08_em", "09_problems"]
TOUR = ["03_ellipses", "08_em"]


@pytest.fixture
def launches(tmp_path, monkeypatch):
    """The command as installed from a wheel, run in an empty folder; JupyterLab is not started."""
    for folder in ("shipped", "home"):
        (tmp_path / folder).mkdir()
    for name in NAMES:
        cell = new_markdown_cell(name, metadata={"tags": ["tour"] if name in TOUR else []})
        nbformat.write(new_notebook(cells=[cell]), tmp_path / f"shipped/{name}.ipynb")
    monkeypatch.setattr(course, "SHIPPED", tmp_path / "shipped")
    monkeypatch.chdir(tmp_path / "home")
    calls = []

    def record(notebook, lab_options, present, tour):
        calls.append((notebook, lab_options, present, tour))

    monkeypatch.setattr("helpers.lab.launch.launch", record)
    return calls


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ("00_start_here", [], False, False)),
        ("--port 8890 --no-browser", ("00_start_here", ["--port", "8890", "--no-browser"], 0, 0)),
        ("em", ("08_em", [], False, False)),
        ("present 3", ("03_ellipses", [], True, False)),
        ("present notebooks/08_em.ipynb", ("08_em", [], True, False)),
        ("--port 4 present Cond --debug", ("04_conditionals", ["--port", "4", "--debug"], 1, 0)),
        ("present tour", ("03_ellipses", [], True, True)),
        ("present 04 --tour", ("08_em", [], True, True)),
    ],
)
def test_arguments(launches, line, expected):
    main(line.split())
    ((notebook, *rest),) = launches
    assert (notebook.stem, *rest) == expected


def test_an_unknown_name_lists_the_notebooks(launches):
    with pytest.raises(SystemExit, match="no notebook matches '42'") as stop:
        main(["present", "42"])
    assert str(stop.value).split()[-len(NAMES) :] == NAMES


def test_running_again_or_upgrading_keeps_edits(launches):
    main([])
    folder = Path("gaussian-notebooks")
    (folder / "08_em.ipynb").write_text("my work")
    for name in ("08_em", "10_new"):
        (course.SHIPPED / f"{name}.ipynb").write_text("upgraded")
    main([])
    assert (folder / "08_em.ipynb").read_text() == "my work"
    assert (folder / "10_new.ipynb").read_text() == "upgraded"


def test_a_named_folder_is_used_also_from_inside(launches, monkeypatch):
    main(["--folder", "term 1/课"])
    monkeypatch.chdir("term 1/课")
    main([])
    assert [call[0].parent for call in launches] == [Path.cwd()] * 2


def test_a_checkout_is_used_in_place(launches, monkeypatch):
    monkeypatch.setattr(course, "SHIPPED", Path("absent"))
    main([])
    assert launches[0][0].parent == course.CHECKOUT
    assert not list(Path().iterdir())


@pytest.mark.parametrize("shadow", ["helpers.py", "helpers/__init__.py"])
def test_a_shadow_beside_the_notebooks_stops_the_command(launches, shadow):
    path = Path("gaussian-notebooks", shadow)
    path.parent.mkdir(parents=True)
    path.touch()
    with pytest.raises(SystemExit, match="shadows the course's own"):
        main([])


def test_a_shadow_in_the_current_folder_is_reported(launches, capsys):
    Path("helpers.py").touch()
    main([])
    assert "helpers.py shadows" in capsys.readouterr().err
    assert course.find_shadow(course.PACKAGE.parent) is None


def test_the_server_extension_and_the_command_import_no_matplotlib():
    code = "import sys, helpers.lab.cli, helpers.lab.server; exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_wheel_ships_notebooks_slides_and_the_save_hook(tmp_path):
    builder = WheelBuilder(str(course.PACKAGE.parent))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        files = {name.split(".data/data/")[-1] for name in archive.namelist()}
    assert files >= {
        *(f"helpers/notebooks/{path.name}" for path in course.notebooks(course.CHECKOUT)),
        "helpers/lab/static/deck.js",
        "share/jupyter/labextensions/gaussian-lectures/remoteEntry.js",
        "etc/jupyter/jupyter_server_config.d/gaussian-lectures.json",
    }
