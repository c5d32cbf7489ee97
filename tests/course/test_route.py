import re

from tests.course.notebooks import FOLDER, each, read, tagged

TOUR_MINUTES, WELCOME_MINUTES = 80, 3


def route():
    """Each linked file's title, minutes and tour minutes, from the table in notebook 00."""
    prose = "\n".join(cell.source for cell in read(FOLDER / "00_start_here.ipynb").cells)
    rows = re.findall(r"^\| \[(.+)\]\((.+)\) \| (\S+) \| (\S+) \|$", prose, re.MULTILINE)
    return {file: (title, minutes, tour) for title, file, minutes, tour in rows}


def test_the_route_lists_every_later_notebook_in_order():
    assert list(route()) == sorted(path.name for path in FOLDER.glob("0[1-9]_*.ipynb"))


@each("0[1-9]")
def test_the_route_agrees_with_the_opening_cells(path):
    notebook = read(path)
    opening = "\n".join([c.source for c in notebook.cells if c.cell_type == "markdown"][:3])
    stated = re.search(r"(\d+) minutes(?:, or (\d+))?", opening)
    title, minutes, tour = route()[path.name]
    assert opening.splitlines()[0] == f"# {title}"
    assert (minutes, tour) == (stated.groups("–") if stated else ("–", "–"))
    assert (tour != "–") == bool(tagged(notebook, "tour"))


def test_the_tour_fits_one_class():
    minutes = sum(int(tour) for *_, tour in route().values() if tour != "–")
    assert WELCOME_MINUTES + minutes <= TOUR_MINUTES
