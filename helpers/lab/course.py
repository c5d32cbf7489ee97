"""Where the notebooks are, and which one a name means."""

import json
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
SHIPPED = PACKAGE / "notebooks"  # a wheel has them here
CHECKOUT = PACKAGE.parent / "notebooks"
DEFAULT_FOLDER = "gaussian-notebooks"


class CourseError(Exception):
    """A problem that the command reports in words, without a traceback."""


def notebooks(folder: Path) -> list[Path]:
    """The numbered notebooks of a folder, in order, without JupyterLab's duplicates of them."""
    return sorted(path for path in folder.glob("[0-9][0-9]_*.ipynb") if "-Copy" not in path.name)


def prepare_folder(folder: Path | None = None) -> Path:
    """The folder to work in, holding every notebook. A file that is there is never touched."""
    originals = notebooks(SHIPPED if SHIPPED.is_dir() else CHECKOUT)
    if folder is None:
        if not SHIPPED.is_dir():
            return CHECKOUT
        # Someone who has stepped into their copy, or into a clone, means that one.
        nearby = (place for place in (Path(), Path("notebooks")) if _holds_any(place, originals))
        folder = next(nearby, Path(DEFAULT_FOLDER))
    folder = folder.expanduser().resolve()
    if folder.is_file():
        raise CourseError(f"{folder} is a file; name a folder for the notebooks with --folder")
    folder.mkdir(parents=True, exist_ok=True)
    for original in originals:
        with suppress(FileExistsError), (folder / original.name).open("xb") as copy:
            copy.write(original.read_bytes())
    return folder


def _holds_any(folder: Path, originals: list[Path]) -> bool:
    return any((folder / original.name).exists() for original in originals)


def find(folder: Path, name: str) -> Path:
    """The notebook meant by a file name, a number (3 or 03) or a part of its name."""
    stem = Path(name).name.removesuffix(".ipynb")
    if (folder / f"{stem}.ipynb").is_file():
        return folder / f"{stem}.ipynb"
    known = notebooks(folder)
    word = stem.lower().zfill(2) if stem.isdigit() else stem.lower()
    # A whole word comes first, so that "em" is 08_em whatever else has those letters.
    matches = [path for path in known if word in path.stem.lower().split("_")]
    matches = matches or [path for path in known if word in path.stem.lower()]
    if len(matches) == 1:
        return matches[0]
    problem = "several notebooks match" if matches else "no notebook matches"
    listing = "".join(f"\n  {path.stem}" for path in matches or known)
    raise CourseError(f"{problem} {name!r}. Choose from:{listing}")


def tour_start(folder: Path, notebook: Path | None = None) -> Path:
    """The first notebook with a slide of the tour, from `notebook` onwards."""
    for path in notebooks(folder):
        if notebook is None or path >= notebook:
            cells = json.loads(path.read_bytes())["cells"]
            if any("tour" in cell["metadata"].get("tags", ()) for cell in cells):
                return path
    raise CourseError(f'no cell is tagged "tour" in {notebook or folder}')


def find_shadow(folder: Path) -> Path | None:
    """A module in `folder` that `import helpers` would find there instead of ours."""
    module, package = folder / "helpers.py", folder / "helpers"
    if (package / "__init__.py").is_file():
        # A clone holds another copy of this very package.
        return None if (package / "lab" / Path(__file__).name).is_file() else package
    return module if module.is_file() else None
